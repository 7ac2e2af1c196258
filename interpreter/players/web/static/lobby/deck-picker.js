// A seat's deck in the form that opens a table: one of the rulebook's, or a pasted list.

import { el, fill } from "../dom.js";
import { WORDS, named } from "../words.js";

export function deckPicker(seat) {
  const choice = el("select", { "aria-label": WORDS.SEAT_DECK(seat + 1), onchange: () => (list.hidden = !isPasted()) });
  const list = el("textarea", { "aria-label": WORDS.SEAT_DECK_LIST(seat + 1), placeholder: WORDS.DECK_PLACEHOLDER, rows: 6, hidden: true });
  const row = el("div.seat-deck", { hidden: true }, choice, list);
  const isPasted = () => choice.selectedIndex === choice.length - 1;
  let offered = null;
  return {
    row,
    /** `names` are the rulebook's decks, or null if players bring none. The choice stays if it can. */
    offer(names) {
      row.hidden = names === null;
      if (names === null || JSON.stringify(names) === offered) return;
      const before = choice.value;
      offered = JSON.stringify(names);
      const entries = [["", names.length ? WORDS.ANY_DECK : WORDS.NO_DECK], ...names.map((name) => [name, WORDS.DECK(named(name, "deck"))]), ["\n", WORDS.PASTE_DECK]];
      fill(choice, entries.map(([value, label]) => el("option", { value, selected: value === before }, label)));
    },
    read: () => (row.hidden ? {} : isPasted() ? { decklist: list.value } : { deck: choice.value || undefined }),
  };
}
