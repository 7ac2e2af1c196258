// The editor above its list of problems. Other panels change the text and move the cursor through it.

import { button, el, fill } from "/static/dom.js";
import { PlainEditor } from "./plain-editor.js";
import { WORDS } from "./words.js";

const MAX_PROBLEMS = 50;

export class EditorPane {
  #draft;
  #editor;
  #summary = el("p.summary", { role: "status" }, WORDS.checking);
  #problems = el("ul.problems", { "aria-label": WORDS.problems });

  static async open(draft, { has_bundle: hasBundle, highlighting }) {
    if (!hasBundle) return new EditorPane(draft, new PlainEditor(draft));
    const { CodeEditor } = await import("./code-editor.js");
    return new EditorPane(draft, new CodeEditor(draft, highlighting));
  }

  constructor(draft, editor) {
    [this.#draft, this.#editor] = [draft, editor];
    this.element = el("section.editor-pane", {}, editor.element, el("footer", {}, this.#summary, this.#problems));
    draft.addEventListener("check", () => this.#drawProblems());
    // Their places are those of the text before the edit.
    draft.addEventListener("edit", () => (this.#problems.inert = true));
  }

  goTo(line) {
    const above = this.#draft.text.split("\n").slice(0, line - 1);
    this.#editor.show(Math.min(this.#draft.text.length, above.reduce((at, text) => at + text.length + 1, 0)));
  }

  lineLink(line, label = WORDS.line(line)) {
    return el("button.link", { type: "button", onclick: () => this.goTo(line) }, label);
  }

  /** Replaces only the lines that differ, so that the rest stays where it is on the screen. */
  setText(text) {
    const [old, next] = [this.#draft.text, text].map((each) => each.split(/(?<=\n)/));
    let from = 0;
    while (old.length && old[0] === next[0]) {
      from += old.shift().length;
      next.shift();
    }
    while (old.length && old.at(-1) === next.at(-1)) [old, next].forEach((lines) => lines.pop());
    this.#editor.replace({ from, to: from + old.join("").length, text: next.join("") });
  }

  append(block) {
    const before = `${this.#draft.text.trimEnd()}\n\n`;
    this.setText(before + block);
    this.#editor.show(before.length);
  }

  #drawProblems() {
    const { faults } = this.#draft.checked;
    const errors = faults.filter(({ severity }) => severity === "error");
    const warnings = faults.filter(({ severity }) => severity !== "error");
    this.#editor.mark(faults);
    this.#problems.inert = false;
    this.#summary.textContent = WORDS.problemCount(errors.length, warnings.length) || WORDS.noProblems;
    this.#summary.dataset.tone = errors.length ? "bad" : warnings.length ? "wary" : "good";
    fill(this.#problems, [...errors, ...warnings].slice(0, MAX_PROBLEMS).map((fault) => this.#problem(fault)));
  }

  #problem({ from, line, message, hint, fix }) {
    const applyFix = () => {
      this.#editor.replace(fix);
      this.#editor.show(fix.from + fix.text.length);
    };
    return el(
      "li",
      {},
      el("button.link", { type: "button", onclick: () => this.#editor.show(from) }, WORDS.line(line)),
      el("p", {}, message, " ", el("span.muted", {}, hint)),
      fix && button(fix.label, applyFix),
    );
  }
}
