// Draws the board: the seats round the table's own zones, scaled to fit the window.

import { el, fill } from "../dom.js";
import { WORDS } from "../words.js";
import { captionElement } from "./caption.js";
import { seatElement } from "./seat.js";
import { tracksElement } from "./tracks.js";
import { isWorthDrawing, zoneElement } from "./zone.js";

const SCALES = [1.3, 1.15, 1, 0.9, 0.8, 0.72, 0.64, 0.56];
const ROOM_TO_GROW = 0.84;

export function drawBoard(board, scene) {
  const { players } = scene.view;
  const clockwise = players.map((_, step) => seatElement(players[(scene.bottom + step) % players.length], scene));
  const [own, ...others] = clockwise;
  const perSide = others.length > 2 ? Math.floor((others.length - 1) / 2) : 0;
  const left = others.splice(0, perSide);
  const right = others.splice(others.length - perSide);
  fill(
    board,
    el(
      "div.layout",
      { "data-alone": players.length === 1, "data-crowded": perSide > 0 },
      perSide > 0 && el("div.side.left", {}, left),
      el("div.far", {}, others),
      perSide > 0 && el("div.side.right", {}, right),
      middle(scene),
      el("div.near", {}, own),
    ),
  );
  fitBoard(board);
}

function middle(scene) {
  const { view } = scene;
  const zones = view.zones.filter((zone) => zone.owner === null && !zone.host && isWorthDrawing(zone, scene));
  const tracks = view.tracks
    .filter((track) => track.owner === null)
    .map((track) => (track.team === null ? track : { ...track, name: `${WORDS.team(track.team)} ${track.name}` }));
  return el(
    "div.middle",
    { role: "group", "aria-label": WORDS.table },
    tracksElement(tracks, view.traits),
    el("div.zones", {}, zones.map((zone) => zoneElement(zone, scene)), captionElement(scene)),
  );
}

/** Shrinks the cards until the table fits. They grow only with room to spare, so sizes stay calm. */
export function fitBoard(board) {
  const layout = board.firstElementChild;
  if (!layout) return;
  const fullness = (size) => {
    board.dataset.size = size;
    board.style.setProperty("--scale", SCALES[size]);
    layout.dataset.measuring = "";
    const share = layout.offsetHeight / board.clientHeight;
    delete layout.dataset.measuring;
    return share;
  };
  let size = Number(board.dataset.size ?? 0);
  while (size > 0 && fullness(size) < ROOM_TO_GROW) size -= 1;
  while (fullness(size) > 1 && size < SCALES.length - 1) size += 1;
}
