// Animates cards from their places in one view to their places in the next.

import { setting } from "../storage.js";

const TIMING = { duration: 380, easing: "cubic-bezier(0.2, 0.7, 0.2, 1)", fill: "backwards" };
const STAGGER_MS = 35;
const MAX_DELAY_MS = 350;

/** Views name places, not cards, so a card is taken to be the likeliest one that has gone. */
const MATCH_RULES = [
  (old, now) => old.zone === now.zone && old.name === now.name,
  (old, now) => old.name !== null && old.name === now.name,
  (old, now) => old.zone === now.zone && (old.name === null || now.name === null),
  (old, now) => old.owner === now.owner && (old.name === null || now.name === null),
  (old, now) => old.name === null || now.name === null,
];

const cardsOf = (view) =>
  view.zones.flatMap((zone) => zone.cards.map(({ key, name }) => ({ key, name, zone: zone.key, owner: zone.owner })));

/** Pairs of `{ from, to }`, each with a card's `key`, `name` and `zone`. */
export function cardMoves(before, after) {
  const unmatched = cardsOf(before);
  const found = [];
  let arrivals = cardsOf(after);
  for (const isLike of MATCH_RULES) {
    arrivals = arrivals.filter((to) => {
      const index = unmatched.findIndex((from) => isLike(from, to));
      if (index >= 0) found.push({ from: unmatched.splice(index, 1)[0], to });
      return index < 0;
    });
  }
  return found;
}

/** Runs `redraw`, then flies each card from where it lay in the view `before`. */
export function withAnimation(board, before, after, redraw) {
  const isWanted = setting("animate") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (!isWanted || !before || before === after) return redraw();
  const starts = centres(board);
  redraw();
  const ends = centres(board);
  let moved = 0;
  for (const { from, to } of cardMoves(before, after)) {
    const [start, end] = [starts.get(from.key) ?? starts.get(from.zone), ends.get(to.key)];
    if (!start || !end) continue;
    const [x, y] = [start.x - end.x, start.y - end.y];
    const [travels, flips] = [from.zone !== to.zone, from.name !== to.name];
    if (!flips && Math.hypot(x, y) < 2) continue;
    const zIndex = travels ? 20 : "auto";
    const keyframes = [
      { transform: `translate(${x}px, ${y}px) scaleX(${flips ? 0.1 : 1})`, zIndex },
      { transform: "none", zIndex },
    ];
    const delay = travels ? Math.min(moved++ * STAGGER_MS, MAX_DELAY_MS) : 0;
    end.element.closest(".slot").animate(keyframes, { ...TIMING, delay });
  }
}

function centres(board) {
  return new Map(
    [...board.querySelectorAll("[data-place]")].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [element.dataset.place, { element, x: x + width / 2, y: y + height / 2 }];
    }),
  );
}
