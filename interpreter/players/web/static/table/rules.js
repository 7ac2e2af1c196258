// The rules dialog: how to play, the table's settings, and the rulebook's text.

import { openDialog } from "../dialog.js";
import { el } from "../dom.js";
import { passages } from "../passages.js";
import { WORDS, worded } from "../words.js";

export function openRules({ title, rules, settings }, text) {
  const facts = Object.entries(settings.options).map(([name, value]) => [el("dt", {}, worded(name, "option")), el("dd", {}, worded(value, "answer"))]);
  openDialog(
    title,
    passages(rules),
    facts.length > 0 && el("details", {}, el("summary", {}, WORDS.SETTINGS), el("dl.facts", {}, facts)),
    el("details", {}, el("summary", {}, WORDS.RULEBOOK_TEXT), el("pre", {}, text)),
  );
}
