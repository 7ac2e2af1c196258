// The frame of a report on a draft: it is worked out when shown, and says when it has gone stale.

import { button, el, fill } from "/static/dom.js";
import { Refusal } from "/static/server.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";
import { showError } from "./errors.js";

export class Report {
  #draft;
  #write;
  #isManual;
  #body = el("div.stack");
  #note = el("p.note", { role: "status" });
  /** The latest run: the `revision` of the draft that it is about, and whether it `isDone`. */
  #run = null;

  /**
   * `write(text, show)` calls `show` with the content, again each time that there is more. It returns false once a later run has begun.
   * A report with an `intro` shows that, and waits for its button. `fields` stand by the button.
   */
  constructor(draft, title, again, write, { fields, intro } = {}) {
    [this.#draft, this.title, this.#write, this.#isManual] = [draft, title, write, Boolean(intro)];
    const tools = el("div.tools", {}, fields, button(again, () => this.refresh(), { "data-main": this.#isManual }), this.#note);
    fill(this.#body, intro?.map((text) => el("p", {}, text)));
    this.element = el("div.report", {}, tools, el("div.findings", { tabindex: 0 }, this.#body));
    draft.addEventListener("edit", () => this.#drawNote());
  }

  async shown() {
    await this.#draft.sync().catch(showError);
    if (!this.#isCurrent && !this.#isManual) this.refresh();
  }

  async refresh() {
    const run = (this.#run = { revision: this.#draft.revision, isDone: false });
    const show = (...content) => run === this.#run && fill(this.#body, content);
    this.#drawNote();
    try {
      const text = await this.#draft.validText();
      run.revision = this.#draft.revision;
      await this.#write(text, show);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show(el("p.trouble", {}, error.message));
    }
    run.isDone = true;
    this.#drawNote();
  }

  get #isCurrent() {
    return this.#run?.revision === this.#draft.revision;
  }

  #drawNote() {
    if (!this.#run) return;
    const note = !this.#run.isDone ? WORDS.WORKING : this.#isCurrent ? "" : WORDS.STALE;
    if (this.#note.textContent !== note) this.#note.textContent = note;
  }
}

/** Pairs of a term and its content. */
export const facts = (...pairs) => el("dl", {}, pairs.filter(Boolean).map(([term, ...content]) => [el("dt", {}, term), el("dd", {}, content)]));

export function failureElement({ cause, failed_at: line, expected, happened, values, log = [] }, editorPane) {
  const found = values.map(({ text, value }) => WORDS.VALUE({ text, value })).join(", ") || happened;
  return [
    cause && el("p", {}, WORDS.CAUSES[cause]),
    facts([WORDS.EXPECTED, el("code", {}, expected), " ", editorPane.lineLink(line)], [WORDS.HAPPENED, found]),
    log.length > 0 && foldedList(WORDS.LAST_LINES, log),
  ];
}

export const foldedList = (summary, lines) =>
  el("details", {}, el("summary", {}, summary), el("ol", {}, lines.map((line) => el("li", {}, line))));
