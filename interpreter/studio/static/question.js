// One ruling: its answers side by side, each with its words, its rules and its measured effect.

import { button, el, fill } from "/static/dom.js";
import { QUESTION_WORDS as WORDS, STUDIO_WORDS as STUDIO, worded } from "/static/words.js";

const BUNDLED = "(bundled)/";
const RULES_SHOWN = 2;
/** The least shift of some figure, in standard deviations, that earns each label. They are Cohen's. */
const [LARGE, MEDIUM] = [0.8, 0.5];

export class Question {
  /** `ruling` is that of the outline. `details` and `impact` are null until the server has sent them. */
  ruling;
  details = null;
  impact = null;
  element = el("li.question");
  #chosen;
  #number;
  #editorPane;
  #buttons;
  #drawn;

  constructor(ruling, editorPane, { measure, settle }) {
    [this.ruling, this.#editorPane, this.#chosen] = [ruling, editorPane, ruling.answers[0]];
    const { name, range, answers } = ruling;
    const act = (label, action) => button(label, action, { "aria-label": `${label} ${worded(name, "option")}` });
    const canMeasure = !ruling.decided && (answers.length > 1 || range);
    this.measureButton = canMeasure ? act(WORDS.MEASURE, () => measure(this)) : null;
    this.#buttons = [this.measureButton, act(WORDS.DECIDE, () => settle([this], true)), act(WORDS.SETTLE, () => settle([this], false))];
    this.#number = range && el("input", { type: "number", min: range[0], max: range[1], oninput: () => this.#choose(this.#number.value) });
  }

  get answer() {
    return this.#chosen;
  }

  /** Sorts as the server does: by the largest shift, then by the share of games that differ. */
  static byImpact(first, second) {
    const [a, b] = [first, second].map(({ impact }) => impact?.weight ?? [-1]);
    return a.map((weight, n) => (b[n] ?? 0) - weight).find(Boolean) ?? 0;
  }

  draw() {
    const { ruling, details, impact } = this;
    const state = JSON.stringify([ruling, details, impact]);
    if (state === this.#drawn) return this.element;
    this.#drawn = state;
    const name = worded(ruling.name, "option");
    const title = el("h3", {}, ruling.line ? this.#editorPane.lineLink(ruling.line, name) : name);
    const size = impact && sizeOf(impact.weight);
    const answers = details?.answers ?? ruling.answers.map((answer) => ({ answer }));
    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    fill(
      this.element,
      el("div.head", {}, title, size && el("span.badge", { "data-size": size }, WORDS.SIZES[size]), el("div.actions", {}, this.#buttons)),
      el("p", {}, details?.question ?? ruling.question),
      el("div.answers", { role: "radiogroup", "aria-label": WORDS.ANSWER_TO(name) }, answers.map((each) => this.#answerCard(each))),
      this.#number && el("label.row", {}, WORDS.ANOTHER_NUMBER({ least: ruling.range[0], most: ruling.range[1] }), this.#number),
      details?.shared.length > 0 && el("details", {}, el("summary", {}, WORDS.READ_BY), details.shared.map((each) => this.#passage(each))),
    );
    if (focused) (focused.isConnected ? focused : this.element.querySelector(":checked"))?.focus({ preventScroll: true });
    return this.element;
  }

  #choose(answer) {
    this.#chosen = answer || this.ruling.answers[0];
    for (const radio of this.element.querySelectorAll("[type=radio]")) radio.checked = radio.value === this.#chosen;
    if (this.#number && this.#number.value !== answer) this.#number.value = "";
  }

  #answerCard({ answer, description = [], rules = [], examples = [] }) {
    const { name, answers } = this.ruling;
    const radio = el("input", { type: "radio", name: `ruling ${name}`, value: answer, checked: answer === this.#chosen, onchange: () => this.#choose(answer) });
    const hasWords = (each) => each.description.length + each.rules.length > 0;
    const isBare = !hasWords({ description, rules }) && this.details?.answers.some(hasWords);
    const [shown, more] = [rules.slice(0, RULES_SHOWN), rules.slice(RULES_SHOWN)].map((some) => some.map((each) => this.#passage(each)));
    return el(
      "div.answer",
      {},
      el("div.row", {}, el("label.row", {}, radio, el("b", {}, worded(answer, "answer"))), answer === answers[0] && el("span.badge", {}, WORDS.PLAYED_NOW)),
      description.length > 0 && el("p.says", {}, description.join(" ")),
      isBare && el("p.note", {}, WORDS.NO_RULE_OF_ITS_OWN),
      answers.length === 1 && !this.#number && !this.ruling.decided && el("p.note", {}, WORDS.ONLY_ANSWER),
      shown,
      more.length > 0 && el("details", {}, el("summary", {}, WORDS.MORE_RULES(more.length)), more),
      examples.length > 0 && el("details", {}, el("summary", {}, STUDIO.EXAMPLE_COUNT(examples.length)), examples.map((each) => el("p.note", {}, each))),
      this.#effect(answer),
    );
  }

  #passage({ file, line, within, text }) {
    const label = file ? STUDIO.LINE_IN_FILE({ file, line }) : STUDIO.LINE(line);
    const place = file.startsWith(BUNDLED) ? label : this.#editorPane.lineLink(line, label, file || undefined);
    return el("div.passage", {}, el("p.note", {}, el("span", {}, within && WORDS.WITHIN(within)), place), el("pre", {}, text));
  }

  #effect(answer) {
    const found = this.impact?.answers.find((each) => each.answer === answer);
    if (!found) return null;
    const lines = [el("p", {}, WORDS.AGAINST({ answer: worded(this.impact.default, "answer"), finding: found.finding })), el("ul", {}, found.shifts.map((shift) => el("li", {}, shift)))];
    return el("div.effect", {}, lines, found.setup && el("p.note", {}, found.setup));
  }
}

function sizeOf([shift, unlike]) {
  if (shift > 0) return shift >= LARGE ? "large" : shift >= MEDIUM ? "medium" : "small";
  return unlike > 0 ? "games" : "none";
}
