// The Questions panel, which lists the rulings and writes the author's answers into the text.

import { button, el, fill, select } from "/static/dom.js";
import { worded } from "/static/words.js";
import { guarded } from "./errors.js";
import { WORDS } from "./words.js";

export class QuestionsPanel {
  title = WORDS.questions;
  #draft;
  #editorPane;
  #list = el("div.stack");
  #outcome = el("div.outcome", { role: "status", tabindex: -1 });
  #settleAll;
  /** The field of each ruling, by its name and answers, so that a choice outlasts an edit. */
  #fields = new Map();
  #rulings = [];
  #settle = guarded((rulings, keep) => this.#rewrite(rulings, keep));

  constructor(draft, editorPane) {
    [this.#draft, this.#editorPane] = [draft, editorPane];
    this.#settleAll = button(WORDS.settleAll, () => this.#settle(this.#rulings, false));
    const tools = el("div.tools", {}, this.#settleAll, el("p.note", {}, WORDS.aboutQuestions));
    this.element = el("div.report", {}, tools, this.#outcome, el("div.findings", { tabindex: 0 }, this.#list));
    draft.addEventListener("check", () => this.#draw());
    draft.addEventListener("edit", () => fill(this.#outcome));
  }

  #draw() {
    const { rulings } = this.#draft.checked.outline;
    if (this.#list.hasChildNodes() && JSON.stringify(rulings) === JSON.stringify(this.#rulings)) return;
    this.#rulings = rulings;
    const [open, decided] = [false, true].map((state) => rulings.filter((each) => each.decided === state));
    const section = (title, some) => el("section.stack", {}, el("h2", {}, title), el("ul.entries", {}, some.map((each) => this.#row(each))));
    this.#settleAll.disabled = rulings.length === 0;
    fill(this.#list, section(WORDS.openQuestions(open.length), open), decided.length > 0 && section(WORDS.decidedQuestions, decided));
  }

  #field({ name, answers, range }) {
    const key = JSON.stringify([name, answers, range]);
    if (!this.#fields.has(key)) {
      const label = { "aria-label": WORDS.answerTo(worded(name)) };
      const number = range && el("input", { type: "number", min: range[0], max: range[1], value: answers[0], ...label });
      this.#fields.set(key, number || select(answers.map((answer) => [answer, worded(answer)]), answers[0], label));
    }
    return this.#fields.get(key);
  }

  #row(ruling) {
    const name = worded(ruling.name);
    const act = (label, keep) => button(label, () => this.#settle([ruling], keep), { "aria-label": `${label} ${name}` });
    const link = ruling.line ? this.#editorPane.lineLink(ruling.line, name) : el("span", {}, name);
    const head = el("div.head", {}, link, this.#field(ruling), act(WORDS.decide, true), act(WORDS.settle, false));
    return el("li.question", {}, head, el("p.muted", {}, ruling.question));
  }

  async #rewrite(rulings, keep) {
    const before = await this.#draft.validText();
    const answers = Object.fromEntries(rulings.map((each) => [each.name, this.#field(each).value]));
    fill(this.#outcome, el("p", {}, WORDS.settling));
    const { text, lines } = await this.#draft.request("settle", { text: before, answers, keep }).finally(() => fill(this.#outcome));
    if (before !== this.#draft.text) return fill(this.#outcome, el("p", {}, WORDS.editedMeanwhile));
    const isChanged = text !== null && text !== before;
    if (isChanged) this.#editorPane.setText(text);
    const said = el("p", { "data-tone": text === null && "bad" }, lines.join("\n"));
    fill(this.#outcome, said, isChanged && button(WORDS.undo, () => this.#editorPane.setText(before)));
    this.#outcome.focus();
  }
}
