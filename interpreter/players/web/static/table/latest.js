// The newest lines of the log in, a caption for the middle of the table out.
//
// A card can be shown and gathered up within one move, so that no view ever holds it. The caption
// draws the cards that its lines name, unless they are still in sight.

import { cardFace } from "../card.js";
import { el } from "../dom.js";
import { WORDS } from "../words.js";

const MOST_LINES = 3;
const MOST_CARDS = 6;

export function latestElement({ view, latest, faces }) {
  if (latest.length === 0) return null;
  const inSight = new Set(view.zones.flatMap((zone) => zone.cards.slice(zone.stacked ? -1 : 0)).map((card) => card.name));
  const gone = namesIn(latest, [...faces.keys()]).filter((name) => !inSight.has(name));
  // A long list is a deal or a shuffle, not a play.
  const cards = gone.length > MOST_CARDS ? [] : gone.map((name) => cardFace(faces.get(name)));
  return el(
    "div.latest",
    { "aria-hidden": "true", title: WORDS.latest },
    cards.length > 0 && el("div.latest-cards", {}, cards),
    el("div", {}, latest.slice(-MOST_LINES).map((line) => el("p", {}, line))),
  );
}

/** The names that the lines hold as whole words, in order. "Red 12" does not name "Red 1". */
export function namesIn(lines, names) {
  const text = lines.join("\n");
  const held = names.filter((name) => name && text.includes(name));
  if (held.length === 0) return [];
  const longestFirst = held.sort((one, other) => other.length - one.length);
  const either = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  return [...new Set(text.match(new RegExp(`(?<![\\p{L}\\p{N}])(?:${either})(?![\\p{L}\\p{N}])`, "gu")))];
}
