// The caption in the middle of the board, with the newest lines of the log.
//
// A trick can be completed and gathered up within one move, so that no view ever holds all of it.
// The caption therefore keeps the cards that have just left the table.

import { cardFace } from "../card.js";
import { el } from "../dom.js";
import { WORDS } from "../words.js";

const MAX_LINES = 3;
const MAX_CARDS = 6;

export function captionElement({ latest, justGone }) {
  if (latest.length === 0) return null;
  return el(
    "div.latest",
    { "aria-hidden": "true" },
    justGone.length > 0 && el("div.gone", {}, el("div", {}, justGone.map(cardFace)), WORDS.justGone),
    el("div", {}, latest.slice(-MAX_LINES).map((line) => el("p", {}, line))),
  );
}

/** The cards that lay open in the view `before`, or that the new lines name, and are out of sight. */
export function cardsJustGone(before, after, faces) {
  const names = (cards) => cards.map(({ name }) => name).filter((name) => faces.has(name));
  const open = before.zones.filter((zone) => zone.sight === "public" && !zone.stacked).flatMap((zone) => zone.cards);
  const showing = ({ stacked, owner, cards }) => (!stacked ? cards : owner === null ? cards.slice(-1) : []);
  const inSight = new Set(names(after.zones.flatMap(showing)));
  const seen = new Set([...names(open), ...namesIn(after.log, [...faces.keys()])]);
  const gone = [...seen].filter((name) => !inSight.has(name));
  // A long list is a deal or a shuffle, not a play.
  return gone.length > MAX_CARDS ? [] : gone.map((name) => faces.get(name));
}

/** The names that the lines hold as whole words, in order. "Red 12" does not name "Red 1". */
function namesIn(lines, names) {
  const text = lines.join("\n");
  const held = names.filter((name) => name && text.includes(name));
  if (held.length === 0) return [];
  const longestFirst = held.sort((one, other) => other.length - one.length);
  const either = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  return [...new Set(text.match(new RegExp(`(?<![\\p{L}\\p{N}])(?:${either})(?![\\p{L}\\p{N}])`, "gu")))];
}
