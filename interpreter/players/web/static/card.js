// Draws the face or the back of a card. Its `face` says what stands where, and styles/card.css lays it out.

import { shadesOf } from "./colours.js";
import { el } from "./dom.js";
import { WORDS, labelled, named, worded } from "./words.js";

const PLAIN_INK = "#23262e";
const MAX_PIPS = 2;

/** Whether it is drawn like a playing card, and so can be fanned. */
export const isIndexed = (card) => card.face?.layout === "playing";

export function cardFace(card) {
  if (card.name === null) return el("span.card.back");
  const drawn = isIndexed(card) ? indexed(card) : written(card);
  const colour = CSS.supports("color", card.face.colour) ? card.face.colour : PLAIN_INK;
  for (const [name, shade] of Object.entries({ colour, ...shadesOf(colour) })) drawn.style.setProperty(`--${name}`, shade);
  if (card.face.language) drawn.lang = card.face.language;
  return drawn;
}

/** What play has put on a card: its tracks, the traits given to it, and what it stands for. */
export function cardMarks(card) {
  const isShown = (track) => ![0, false, null].includes(track.value) || track.display;
  const marks = [
    card.stands_for && { text: WORDS.STANDS_FOR(card.stands_for) },
    card.face_down && card.name !== null && { text: WORDS.FACE_DOWN },
    ...card.tracks.filter(isShown).map((track) => ({ text: fact({ ...track, name: named(track.name, "track") }), track })),
    ...card.traits.filter((trait) => trait.given).map((trait) => ({ text: trait.name })),
  ];
  return marks.filter(Boolean);
}

/** The whole card in one line, for a screen reader. */
export function cardAriaLabel(card) {
  const { type = [], cost = [], stats = [], text = [] } = card.face ?? {};
  const figures = [...cost.map((each) => ({ ...each, name: each.name || WORDS.CARD_COST })), ...stats].map(fact);
  const corner = card.face && !isIndexed(card) && card.look.corner ? [card.look.corner] : [];
  const rules = text.map(({ name, text }) => (name ? labelled(name, text) : text));
  const turned = card.look.turned ? [WORDS.TURNED] : [];
  return [card.name ?? WORDS.HIDDEN_CARD, ...corner, ...type, ...figures, ...cardMarks(card).map(({ text }) => text), ...turned, ...rules].join(", ");
}

function indexed(card) {
  const { corner, emoji } = card.look;
  const stats = card.face.stats.slice(0, MAX_PIPS);
  const pip = ({ text, change }) => el("i.card-pip", { "data-change": change }, text);
  return el(
    "span.card.indexed",
    {},
    el("span.card-index", {}, el("b", {}, corner), emoji && el("span", {}, emoji), stats.map(pip)),
    art(card) ?? el("span.card-art", {}, corner),
    el(
      "span.card-foot",
      { dir: "auto" },
      el("span.card-name", {}, card.name),
      card.face.type.length > 0 && el("span.card-extra.card-words", {}, card.face.type.join(" · ")),
      stats.map(({ name, text }) => el("span.card-extra", {}, `${text} ${name}`)),
    ),
  );
}

/** The card takes the direction of its name, and each paragraph that of its own words. */
function written(card) {
  const { corner, emoji } = card.look;
  const { cost, type, text, flavour, stats } = card.face;
  const rule = ({ name, text }) => el("span", { dir: "auto" }, name && [el("b", { dir: "auto" }, name), " "], el("span.card-rule", {}, lines(text)));
  return el(
    "span.card.written",
    { dir: "auto" },
    el(
      "span.card-head",
      {},
      cost.map((each) => el("span.card-cost", { dir: "auto", "data-change": each.change }, number(each), cost.length > 1 && el("span", {}, each.name))),
      el("span.card-name", {}, card.name),
      corner && el("b.card-corner", { dir: "auto" }, corner),
    ),
    art(card) ?? el("span.card-art.monogram", {}, initial(card.name)),
    type.length > 0 && el("span.card-kind", { dir: "auto", "data-emoji": emoji }, type.join(" · ")),
    el("span.card-text", {}, text.map(rule)),
    flavour.map((words) => el("span.card-flavour", { dir: "auto" }, lines(words))),
    el("span.card-stats", {}, stats.map(stat)),
  );
}

/** The first line runs on from a trait's name. A gap sets each other one apart from a line that only wraps. */
function lines(text) {
  const [first, ...others] = text.split("\n");
  return [first, others.map((line) => el("span.card-line", { dir: "auto" }, line))];
}

function art({ look }) {
  if (look.picture) return el("span.card-art", {}, el("img", { src: look.picture, alt: "", draggable: "false" }));
  return look.emoji ? el("span.card-art", {}, look.emoji) : null;
}

function stat(figure) {
  const letters = [...figure.name];
  return el(
    "span.card-stat",
    { "data-change": figure.change },
    number(figure),
    el("span", { "data-short": letters.slice(0, letters.length > 4 ? 3 : 4).join("") }, el("span", {}, figure.name)),
  );
}

const number = ({ name, text, value }) => el("b", { dir: "auto", ...(typeof value === "number" && { "data-counter": name, "data-value": value }) }, text);
const initial = (name) => /^\P{M}\p{M}*/u.exec(name)?.[0];
const fact = ({ name, value, text }) => (value === true ? worded(name) : `${worded(name)} ${text}`);
