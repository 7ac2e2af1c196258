// The Questions panel: lists the rulings, measures what their answers do, and writes the author's answers into the text.

import { button, el, fill } from "/static/dom.js";
import { QUESTION_WORDS as WORDS, STUDIO_WORDS as STUDIO, worded } from "/static/words.js";
import { guarded } from "./errors.js";
import { botsField, chosenBot } from "./playtest.js";
import { Question } from "./question.js";
import { followRun } from "./run.js";
import { SettingsFields } from "./settings.js";

export class QuestionsPanel {
  title = WORDS.QUESTIONS;
  #draft;
  #editorPane;
  #settings;
  #bots = botsField();
  #list = el("div.stack");
  #outcome = el("div.outcome", { role: "status", tabindex: -1 });
  #progress = el("div.outcome");
  #note = el("p.note", { role: "status" });
  #measureAll = button(WORDS.MEASURE_ALL, () => this.#measure(null));
  #settleAll = button(WORDS.SETTLE_ALL, () => this.#settle([...this.#questions.values()], false));
  /** By name and answers, so that a choice and its figures outlast an edit of anything else. */
  #questions = new Map();
  #order = [];
  #edits = 0;
  /** The number of edits at which the details were asked for, and at which each question was measured. */
  #describedAt = null;
  #measuredAt = new WeakMap();
  #isDescribing = false;
  #isMeasuring = false;
  #wasStopped = false;
  #settle = guarded((questions, keep) => this.#rewrite(questions, keep));
  #measure = guarded((question) => this.#runBots(question));
  #describe = guarded(() => this.#fetchDetails());

  constructor(draft, editorPane) {
    [this.#draft, this.#editorPane, this.#settings] = [draft, editorPane, new SettingsFields(draft)];
    const tools = el("div.tools", {}, this.#measureAll, this.#settings.element, el("label.row", {}, STUDIO.BOTS, this.#bots));
    this.element = el("div.report.questions", {}, tools, this.#progress, this.#outcome, el("div.findings", { tabindex: 0 }, this.#list));
    draft.addEventListener("check", () => this.#follow());
    draft.addEventListener("edit", () => {
      this.#edits += 1;
      fill(this.#outcome);
    });
  }

  shown() {
    this.#describe();
  }

  #follow() {
    const actions = { measure: this.#measure, settle: this.#settle };
    const questions = this.#draft.checked.outline.rulings.map((ruling) => {
      const key = JSON.stringify([ruling.name, ruling.answers, ruling.range, ruling.decided]);
      return [key, Object.assign(this.#questions.get(key) ?? new Question(ruling, this.#editorPane, actions), { ruling })];
    });
    this.#questions = new Map(questions);
    this.#settings.draw();
    this.#draw();
    this.#describe();
  }

  #draw() {
    const all = [...this.#questions.values()];
    const [open, decided] = [false, true].map((state) => all.filter(({ ruling }) => ruling.decided === state));
    const order = [...open.sort(Question.byImpact), ...decided];
    const measured = open.filter(({ impact }) => impact);
    for (const question of all) question.draw();
    const measurable = all.map(({ measureButton }) => measureButton).filter(Boolean);
    for (const each of [this.#measureAll, ...measurable]) each.disabled = this.#isMeasuring || measurable.length === 0;
    this.#settleAll.disabled = all.length === 0;
    const notes = [
      all.length ? WORDS.ABOUT : WORDS.NONE,
      this.#isDescribing && all.some(({ details }) => !details) && WORDS.READING,
      measured.length > 1 && WORDS.RANKED,
      this.#wasStopped && WORDS.STOPPED,
      measured.some((each) => this.#measuredAt.get(each) !== this.#edits) && WORDS.STALE,
    ];
    this.#note.textContent = notes.filter(Boolean).join(" ");
    if (this.#list.hasChildNodes() && order.length === this.#order.length && order.every((each, n) => each === this.#order[n])) return;
    this.#order = order;
    const section = (title, some, note) => el("section.stack", {}, el("div.head", {}, el("h2", {}, title), note && this.#settleAll), note, el("ul.entries", {}, some.map(({ element }) => element)));
    fill(this.#list, section(open.length ? WORDS.OPEN(open.length) : WORDS.NONE_OPEN, open, this.#note), decided.length > 0 && section(WORDS.DECIDED, decided));
  }

  /** One request at a time, only while the panel shows, and for a text that has no error. */
  async #fetchDetails() {
    const [draft, edits] = [this.#draft, this.#edits];
    const isWanted = this.element.offsetParent !== null && this.#questions.size > 0 && draft.checked && !draft.hasErrors;
    if (!isWanted || this.#isDescribing || this.#describedAt === edits) return;
    [this.#isDescribing, this.#describedAt] = [true, edits];
    this.#draw();
    try {
      const { questions } = await draft.request("answers", { text: draft.text });
      for (const each of edits === this.#edits ? this.#questions.values() : []) {
        each.details = questions.find(({ name }) => name === each.ruling.name) ?? null;
      }
    } finally {
      this.#isDescribing = false;
      this.#draw();
    }
    await this.#fetchDetails();
  }

  async #runBots(question) {
    const [text, edits] = [await this.#draft.validText(), this.#edits];
    const [asked, ruling] = [[...this.#questions.values()], question?.ruling.name ?? null];
    const body = { text, ruling, bot: chosenBot(this.#bots), ...this.#settings.chosen };
    const doing = ruling ? WORDS.MEASURING(worded(ruling, "option")) : WORDS.MEASURING_ALL;
    this.#isMeasuring = true;
    this.#draw();
    try {
      const { data } = await followRun(this.#draft, "impact", body, doing, (bar) => fill(this.#progress, bar));
      this.#wasStopped = data?.interrupted ?? true;
      for (const impact of data?.questions ?? []) {
        const measured = asked.find((each) => each.ruling.name === impact.name);
        if (measured) this.#measuredAt.set(Object.assign(measured, { impact }), edits);
      }
    } finally {
      this.#isMeasuring = false;
      fill(this.#progress);
      this.#draw();
    }
    if (question) question.element.scrollIntoView({ block: "nearest" });
    else this.#list.parentElement.scrollTo(0, 0);
  }

  async #rewrite(questions, keep) {
    const [before, edits] = [await this.#draft.validText(), this.#edits];
    const answers = Object.fromEntries(questions.map(({ ruling, answer }) => [ruling.name, answer]));
    fill(this.#outcome, el("p", {}, WORDS.SETTLING));
    const { text, lines } = await this.#draft.request("settle", { text: before, answers, keep }).finally(() => fill(this.#outcome));
    if (edits !== this.#edits) return fill(this.#outcome, el("p", {}, WORDS.EDITED_MEANWHILE));
    const isChanged = text !== null && text !== before;
    if (isChanged) this.#editorPane.setText(text);
    const said = el("p", { "data-tone": text === null && "bad" }, lines.join("\n"));
    fill(this.#outcome, said, isChanged && button(WORDS.UNDO, () => this.#editorPane.setText(before)));
    this.#outcome.focus();
  }
}
