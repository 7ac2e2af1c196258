// The pages' words in the reader's language, which the server takes from interpreter/catalogue/pages/, and the phrases that pages share.

import sent from "/catalogues.js";
import { compiled } from "./templates.js";

export const { language: LANGUAGE, languages: LANGUAGES } = sent;
export const LOCALE = LANGUAGE.code === "en" ? "en-GB" : LANGUAGE.code;
export const {
  table: WORDS,
  my_games: HOME_WORDS,
  printing: PRINT_WORDS,
  studio: STUDIO_WORDS,
  questions: QUESTION_WORDS,
  grid: GRID_WORDS,
} = compiled(sent.catalogues, LOCALE, LANGUAGE);

let rulebookNames = {};

/** Takes the translated names of the rulebook that is on show: `{sort: {name: shown}}`. */
export function useNames(names = {}) {
  rulebookNames = names;
}

/** A name of the rulebook, in the reader's language. `sort` is such as "zone" or "option". */
export function named(name, sort) {
  const [names, spaced] = [rulebookNames[sort] ?? {}, name.replaceAll("_", " ")];
  return Object.hasOwn(names, spaced) ? names[spaced] : name;
}

/** A name or a value, as it is shown on its own: `to_21` is "To 21". With a `sort`, it is translated. */
export function worded(value, sort = null) {
  if (typeof value === "boolean") return value ? WORDS.YES : WORDS.NO;
  return named(String(value), sort).replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
}

export const listed = (names) => new Intl.ListFormat(LOCALE).format(names);
export const labelled = (label, text) => WORDS.LABELLED({ label, text });
export const dateOf = (day) => new Date(day.length > 10 ? day : `${day}T12:00Z`).toLocaleDateString(LOCALE, { dateStyle: "medium" });
export const timeOf = (milliseconds) => new Date(milliseconds).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "medium" });
export const playerRange = (least, most) => (least === most ? WORDS.PLAYER_COUNT(most) : WORDS.PLAYER_RANGE({ least, most }));
export const whoWins = (names) => (names.length ? WORDS.WINS(names) : WORDS.NOBODY_WINS);

export function versionName(version, current) {
  if (!current) return WORDS.VERSION(version);
  return current === version ? WORDS.CURRENT_VERSION(version) : WORDS.EARLIER_VERSION(version);
}

export function notePlace({ name, step, taken_back: takenBack }) {
  if (takenBack) return WORDS.NOTE_TAKEN_BACK(name);
  return step ? WORDS.NOTE_AFTER_MOVE({ name, step }) : WORDS.NOTE_AT_DEAL(name);
}

export function botName(kind) {
  const [name, budget] = kind.split(":");
  return (WORDS.BOTS[name] ?? worded(name)) + (budget ? ` (${budget})` : "");
}
