// The order in which a hand is held. Its order in the game is unchanged.

import { isIndexed } from "../card.js";
import { numbersOf, suitOf } from "../deck.js";
import { LOCALE } from "../words.js";

/** By the looks `group` and `order`. Without them, playing cards go by suit and number, and others by corner, or else by colour and first number. */
export function sortedHand(cards) {
  const keyed = cards.map((card) => ({ card, key: keyOf(card) }));
  return keyed.sort((one, other) => compare(one.key, other.key)).map(({ card }) => card);
}

function keyOf(card) {
  if (card.name === null) return [0];
  const { group, order, corner, colour } = card.look;
  const isSaid = group !== undefined || order !== undefined;
  const printed = numbersOf(card).map((column) => column.printed);
  if (!isIndexed(card)) return [1, group ?? (isSaid || corner != null ? "" : (colour ?? "")), order ?? corner ?? printed[0] ?? "", card.name];
  const rank = /^\d+$/.test(corner) && printed.length === 0 ? corner : printed[0];
  return [1, group ?? (isSaid ? "" : suitOf(card)), order ?? rank ?? Infinity, suitOf(card), ...printed, card.name];
}

function compare(one, other) {
  for (const [index, part] of one.entries()) {
    const [left, right] = [part, other[index] ?? ""];
    const areNumbers = left !== "" && right !== "" && !Number.isNaN(left - right);
    const difference = areNumbers ? left - right : String(left).localeCompare(String(right), LOCALE, { numeric: true });
    if (difference !== 0) return difference;
  }
  return 0;
}
