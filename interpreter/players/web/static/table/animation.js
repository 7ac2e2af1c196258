// Shows the change from one view to the next: cards travel and turn, and numbers say by how much.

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

/** Pairs of `{ from, to }`, each with a card's `key`, `name` and `zone`. A card that was not there has no `from`. */
function cardMoves(before, after) {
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
  return [...found, ...arrivals.map((to) => ({ to }))];
}

/** Runs `redraw`, marks each number that has changed, and flies each card from where it lay in the view `before`. */
export function withAnimation(board, before, after, step, redraw) {
  if (!before || before === after) return redraw();
  const isWanted = setting("animate") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const [starts, numbers] = [isWanted && centres(board), counters(board)];
  redraw();
  for (const [key, { element, value }] of counters(board)) {
    const change = value - (numbers.get(key)?.value ?? value);
    if (change === 0) continue;
    element.dataset.delta = change > 0 ? `+${change}` : `−${-change}`;
    if (isWanted) element.animate({ scale: [1.7, 1] }, TIMING);
  }
  if (isWanted) fly(before, after, step, starts, centres(board));
}

function fly(before, after, step, starts, ends) {
  // A card that comes from a pile whose size is not shown starts at the pile that the step names.
  const named = step?.kind === "moved" && after.zones.find(({ title }) => title === step.zones[0]);
  let moved = 0;
  for (const { from = { zone: named?.key, name: null }, to } of cardMoves(before, after)) {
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

/** Each number on the board, by its holder and name. Two cards alike in one zone are left out. */
function counters(board) {
  const keyOf = (element) => `${element.closest("[data-holder]").dataset.holder} ${element.dataset.counter}`;
  const alike = [...Map.groupBy(board.querySelectorAll("[data-counter]"), keyOf)].filter(([, elements]) => elements.length === 1);
  return new Map(alike.map(([key, [element]]) => [key, { element, value: Number(element.dataset.value) }]));
}

function centres(board) {
  return new Map(
    [...board.querySelectorAll("[data-place]")].map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [element.dataset.place, { element, x: x + width / 2, y: y + height / 2 }];
    }),
  );
}
