// Draws the board: the seats round the table's own zones, in as much detail as the window has room for.

import { isIndexed } from "../card.js";
import { el, fill } from "../dom.js";
import { WORDS, named } from "../words.js";
import { seatElement } from "./seat.js";
import { tracksElement } from "./tracks.js";
import { zonesElement, zonesToDraw } from "./zone.js";

/**
 * From the roomiest to the tightest: the cards' scale, whose text is printed, and what else is left out.
 * Letters never shrink. `subject` is the zones that the question is about.
 */
const LEVELS = [
  [1.3, "all", 0],
  [1.15, "all", 0],
  [1, "all", 0],
  [0.9, "all", 1],
  [0.9, "subject", 0],
  [0.8, "subject", 1],
  [0.72, "subject", 2],
  [0.8, "none", 1],
  [0.72, "none", 1],
  [0.64, "none", 2],
  [0.56, "none", 2],
  [0.56, "none", 3],
];
const ROOM_TO_GROW = 0.92;

export function drawBoard(board, scene) {
  const { players, zones } = scene.view;
  const clockwise = players.map((_, step) => seatElement(players[(scene.bottom + step) % players.length], scene));
  const [own, ...others] = clockwise;
  // Cards with text, and rows of zones, need the whole width of the table.
  const widest = Math.max(...zones.map(({ grid }) => grid?.columns ?? 0), 0);
  const hasText = zones.some((zone) => zone.cards.some((card) => card.name !== null && !isIndexed(card)));
  const isWide = widest > 0 || hasText;
  const perSide = others.length > 2 && !isWide ? Math.floor((others.length - 1) / 2) : 0;
  const left = others.splice(0, perSide);
  const right = others.splice(others.length - perSide);
  fill(
    board,
    el(
      "div.layout",
      { "data-alone": players.length === 1, "data-crowded": players.length > 3, "data-wide": isWide, "data-has-text": hasText, "data-gridded": widest > 0, "--widest": widest },
      perSide > 0 && el("div.side.left", {}, left),
      el("div.far", {}, others),
      perSide > 0 && el("div.side.right", {}, right),
      middle(scene),
      el("div.near", {}, own),
      el("div.arrows", { "aria-hidden": "true" }),
    ),
  );
}

function middle(scene) {
  const { view } = scene;
  const tracks = view.tracks
    .filter((track) => track.owner === null)
    .map((track) => (track.team === null ? track : { ...track, name: `${WORDS.TEAM(track.team + 1)} ${named(track.name, "track")}` }));
  return el(
    "div.middle",
    { role: "group", "aria-label": WORDS.TABLE, "data-holder": "table" },
    tracksElement(tracks, view.traits),
    zonesElement("div.zones", zonesToDraw(null, scene), scene),
  );
}

/** Takes the roomiest level that fits. It goes back up only if it `mayGrow`, with room to spare, so sizes stay calm. */
export function fitBoard(board, mayGrow) {
  const layout = board.firstElementChild;
  if (!layout) return;
  const current = Number(board.dataset.level ?? 0);
  layout.dataset.measuring = "";
  for (let level = mayGrow ? 0 : current; level < LEVELS.length; level += 1) {
    const [scale, text, lean] = LEVELS[level];
    Object.assign(board.dataset, { level, text, lean: ["", "art", "art piles", "art piles hand"][lean] });
    board.style.setProperty("--scale", scale);
    if (layout.offsetHeight <= board.clientHeight * (level < current ? ROOM_TO_GROW : 1)) break;
  }
  delete layout.dataset.measuring;
}
