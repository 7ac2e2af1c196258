// A scene in, the felt out: seats round the table's own zones, scaled to fit the window.

import { el, fill } from "../dom.js";
import { WORDS } from "../words.js";
import { latestElement } from "./latest.js";
import { seatElement } from "./seat.js";
import { tracksElement } from "./tracks.js";
import { isWorthDrawing, zoneElement } from "./zone.js";

const SCALES = [1.3, 1.15, 1, 0.9, 0.8, 0.72, 0.64, 0.56];
const ROOM_TO_GROW = 0.84;

export function drawFelt(felt, scene) {
  const { players } = scene.view;
  const clockwise = players.map((_, step) => seatElement(players[(scene.bottom + step) % players.length], scene));
  const [own, ...others] = clockwise;
  const perSide = others.length > 2 ? Math.floor((others.length - 1) / 2) : 0;
  const left = others.splice(0, perSide);
  const right = others.splice(others.length - perSide);
  fill(
    felt,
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
  fitFelt(felt);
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
    el("div.zones", {}, zones.map((zone) => zoneElement(zone, scene)), latestElement(scene)),
  );
}

/** Shrinks the cards until the table fits. They grow only with room to spare, so sizes stay calm. */
export function fitFelt(felt) {
  const layout = felt.firstElementChild;
  if (!layout) return;
  const fullness = (size) => {
    felt.dataset.size = size;
    felt.style.setProperty("--scale", SCALES[size]);
    layout.dataset.measuring = "";
    const share = layout.offsetHeight / felt.clientHeight;
    delete layout.dataset.measuring;
    return share;
  };
  let size = Number(felt.dataset.size ?? 0);
  while (size > 0 && fullness(size) < ROOM_TO_GROW) size -= 1;
  while (fullness(size) > 1 && size < SCALES.length - 1) size += 1;
}
