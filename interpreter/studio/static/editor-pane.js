// The game's files, one at a time, above its list of problems. Other panels move the cursor through it.

import { button, el, fill } from "/static/dom.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";
import { PlainEditor } from "./plain-editor.js";

const MAX_PROBLEMS = 50;

const isRules = (key) => key === "" || key.toLowerCase().endsWith(".rules");

export class EditorPane {
  #draft;
  #makeEditor;
  /** By the key of its file. Each keeps its own cursor and undo. */
  #editors = new Map();
  #key = "";
  #picker = el("select", { "aria-label": WORDS.FILE, onchange: () => this.#open(this.#picker.value) });
  #header = el("header", { hidden: true }, this.#picker);
  #preview = el("div.editor.preview");
  #summary = el("p.summary", { role: "status" }, WORDS.CHECKING);
  #problems = el("ul.problems", { "aria-label": WORDS.PROBLEMS });

  static async open(draft, { has_bundle: hasBundle, highlighting }) {
    if (!hasBundle) return new EditorPane(draft, (file) => new PlainEditor(file));
    const { CodeEditor } = await import("./code-editor.js");
    return new EditorPane(draft, (file) => new CodeEditor(file, highlighting));
  }

  constructor(draft, makeEditor) {
    [this.#draft, this.#makeEditor] = [draft, makeEditor];
    this.element = el("section.editor-pane", {}, this.#header, this.#preview, el("footer", {}, this.#summary, this.#problems));
    draft.addEventListener("check", () => this.#drawProblems());
    draft.addEventListener("file", () => this.#open(this.#key));
    draft.addEventListener("edit", ({ detail }) => {
      this.#problems.inert = true; // Their places are those of the text before the edit.
      for (const path of detail.paths) this.#follow(draft.keyOf(path));
      this.#open(this.#key);
    });
    this.#open("");
  }

  /** The part that is shown, or else the rulebook. */
  get rulesPath() {
    return this.#draft.pathOf(isRules(this.#key) ? this.#key : "");
  }

  goTo(line, path = this.#draft.main) {
    this.#show(path, lineRange(this.#draft.read(path) ?? "", line).from);
  }

  lineLink(line, label = WORDS.LINE(line), path = undefined) {
    return el("button.link", { type: "button", onclick: () => this.goTo(line, path) }, label);
  }

  setText(text) {
    this.#draft.replace({ [this.#draft.main]: text });
  }

  append(block) {
    const before = `${this.#draft.text.trimEnd()}\n\n`;
    this.setText(before + block);
    this.#show(this.#draft.main, before.length);
  }

  #show(path, at) {
    this.element.dispatchEvent(new Event("needed"));
    this.#open(this.#draft.keyOf(path));
    this.#editors.get(this.#key)?.show(at);
  }

  #open(wanted) {
    const [draft, { files }] = [this.#draft, this.#draft];
    const file = files.find(({ path }) => draft.keyOf(path) === wanted) ?? files[0];
    const key = (this.#key = draft.keyOf(file.path));
    const isText = draft.read(file.path) !== undefined;
    if (isText && !this.#editors.has(key)) this.#addEditor(key);
    for (const [its, { element }] of this.#editors) element.hidden = !isText || its !== key;
    this.#preview.hidden = isText;
    fill(this.#preview, !isText && (file.url ? el("img", { src: file.url, alt: file.path }) : el("p", {}, file.kind === "workbook" ? WORDS.IS_WORKBOOK(file.path) : WORDS.NOT_TEXT(file.path))));
    this.#drawPicker(files);
  }

  #addEditor(key) {
    const draft = this.#draft;
    const editor = this.#makeEditor({
      label: key || WORDS.RULEBOOK,
      text: draft.texts.read(key),
      onEdit: (text) => draft.edit(text, draft.pathOf(key)),
      ask: isRules(key) && ((verb, at) => draft.request(verb, { text: draft.texts.read(key), at, part: key || null })),
    });
    this.#editors.set(key, editor);
    this.#preview.before(editor.element);
    if (draft.checked) this.#mark(key);
  }

  #drawPicker(files) {
    const draft = this.#draft;
    const groups = new Map();
    for (const { path, kind } of files) {
      const key = draft.keyOf(path);
      if (!groups.has(kind)) groups.set(kind, el("optgroup", { label: WORDS.KINDS[kind] }));
      groups.get(kind).append(el("option", { value: key }, draft.texts.edits.has(key) ? WORDS.EDITED(path) : path));
    }
    fill(this.#picker, [...groups.values()]).value = this.#key;
    this.#header.hidden = files.length === 1;
  }

  /** Replaces only the lines that differ, so that the rest stays where it is on the screen. */
  #follow(key) {
    const [editor, text] = [this.#editors.get(key), this.#draft.texts.read(key)];
    if (!editor || text === undefined || editor.text === text) return;
    const [old, next] = [editor.text, text].map((each) => each.split(/(?<=\n)/));
    let same = 0;
    while (same < old.length && old[same] === next[same]) same += 1;
    const from = old.splice(0, same).join("").length;
    next.splice(0, same);
    while (old.length && old.at(-1) === next.at(-1)) [old, next].forEach((lines) => lines.pop());
    editor.replace({ from, to: from + old.join("").length, text: next.join("") });
  }

  #mark(key) {
    const editor = this.#editors.get(key);
    const own = this.#draft.checked.faults.filter(({ file }) => this.#draft.keyOf(file) === key);
    const { text } = editor;
    const fits = ({ to }) => to <= text.length; // The file may have changed on disk a moment ago.
    editor.mark(isRules(key) ? own.filter(fits) : own.map((fault) => ({ ...fault, ...lineRange(text, fault.line) })));
  }

  #drawProblems() {
    const { faults } = this.#draft.checked;
    const errors = faults.filter(({ severity }) => severity === "error");
    const warnings = faults.filter(({ severity }) => severity !== "error");
    for (const key of this.#editors.keys()) this.#mark(key);
    this.#problems.inert = false;
    const counts = [errors.length && WORDS.ERROR_COUNT(errors.length), warnings.length && WORDS.WARNING_COUNT(warnings.length)];
    this.#summary.textContent = counts.filter(Boolean).join(", ") || WORDS.NO_PROBLEMS;
    this.#summary.dataset.tone = errors.length ? "bad" : warnings.length ? "wary" : "good";
    fill(this.#problems, [...errors, ...warnings].slice(0, MAX_PROBLEMS).map((fault) => this.#problem(fault)));
  }

  #problem(fault) {
    const { file, from, line, message, hint, fix } = fault;
    const draft = this.#draft;
    const applyFix = () => {
      const text = draft.read(file);
      draft.replace({ [file]: text.slice(0, fix.from) + fix.text + text.slice(fix.to) });
      this.#show(file, fix.from + fix.text.length);
    };
    const go = () => (isRules(draft.keyOf(file)) ? this.#show(file, from) : this.goTo(line, file));
    return el(
      "li",
      {},
      el("button.link", { type: "button", onclick: go }, file === draft.main ? WORDS.LINE(line) : placeInFile(fault)),
      el("p", {}, message, " ", el("span.muted", {}, hint)),
      fix && button(fix.label, applyFix),
    );
  }
}

function lineRange(text, line) {
  const lines = text.split("\n", line);
  const to = lines.join("\n").length;
  return { from: to - (lines.at(-1)?.length ?? 0), to };
}

function placeInFile({ file: name, sheet, cell, line }) {
  const file = [name, sheet].filter(Boolean).join(", ");
  return cell ? WORDS.ROW_IN_FILE({ file, row: cell[0] }) : WORDS.LINE_IN_FILE({ file, line });
}
