// Shows a suggested move: its text, the button that asks for one, and the marks on its cards.

import { button, el } from "../dom.js";
import { WORDS } from "../words.js";

export function suggestionText(suggestion) {
  if (!suggestion) return "";
  if (!suggestion.picks) return WORDS.SUGGESTING;
  const said = WORDS.SUGGESTION(suggestion.picks.map(({ label }) => label).reduce((first, next) => WORDS.THEN({ first, next })));
  const tried = suggestion.picks.findLast(({ wins }) => wins !== null);
  return tried ? `${said} ${WORDS.OUTLOOK(tried.wins)}` : said;
}

export function suggestButton(handlers) {
  return button(el("span", {}, WORDS.SUGGEST), handlers.suggest, { "data-suggest": true, "data-minor": "?", "aria-label": WORDS.SUGGEST, "data-focus": "suggest", "aria-keyshortcuts": "S" });
}

/** The attributes of a card, zone or button. The style sheet writes the word on it. */
export function suggestedMarks(isSuggested) {
  return isSuggested ? { "data-suggested": WORDS.SUGGESTED, "aria-describedby": "suggestion" } : {};
}
