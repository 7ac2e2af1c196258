// The CodeMirror editor, with marked faults, completion and hover.

import { el } from "/static/dom.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";
import * as cm from "./bundle/codemirror.js";
import { highlighting } from "./highlighting.js";

const WORD_SO_FAR = /^[\p{L}\p{M}\p{N}_]*$/u;

const THEME = cm.EditorView.theme(
  {
    "&": { height: "100%", fontSize: "13px" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
    ".cm-gutters": { border: "none", background: "var(--room)", color: "#9aa39c" },
    ".cm-content": { minWidth: "0" },
    ".cell-edge": { color: "#9aa39c" },
    ".cm-line:has(.cell-edge)": { whiteSpace: "pre" },
    ".cm-activeLine": { background: "#ffffff0d" },
    ".cm-tooltip, .cm-panels": { border: "1px solid var(--line)", background: "var(--raised)", fontFamily: "var(--sans)" },
    ".cm-completionDetail": { color: "var(--muted)", fontStyle: "normal" },
    "[aria-selected] .cm-completionDetail": { color: "inherit" },
    ".cm-diagnostic, .about": { maxWidth: "34rem", padding: "8px 12px" },
    ".about pre": { margin: "0", font: "12.5px var(--mono)", whiteSpace: "pre-wrap" },
    ".about p": { margin: "4px 0 0" },
  },
  { dark: true },
);

export class CodeEditor {
  element = el("div.editor");
  #view;

  /** `ask(verb, at)` asks the server about a place in rules. A list has none. */
  constructor({ label, text, onEdit, ask }, language) {
    // In a shadow root, CodeMirror styles itself without the inline sheet that the server forbids.
    const root = this.element.attachShadow({ mode: "open" });
    const keys = [{ key: "Tab", run: takeSuggestion }, cm.indentWithTab, ...cm.defaultKeymap];
    const forRules = [
      highlighting(language),
      cm.EditorView.lineWrapping,
      // With nothing selected, Enter starts a new line.
      cm.autocompletion({ override: [(context) => complete(ask, context)], icons: false, selectOnOpen: false }),
      cm.hoverTooltip((view, at) => hover(ask, at)),
    ];
    this.#view = new cm.EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        THEME,
        cm.EditorState.phrases.of(WORDS.EDITOR_PHRASES),
        ask ? forRules : [],
        cm.lintGutter(),
        cm.lineNumbers(),
        cm.highlightActiveLine(),
        cm.history(),
        cm.search({ top: true }),
        cm.keymap.of([...keys, ...cm.historyKeymap, ...cm.searchKeymap]),
        cm.EditorView.contentAttributes.of({ "aria-label": label, tabindex: 0 }),
        cm.EditorView.domEventHandlers({ beforeinput: insertLines }),
        cm.EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
      ],
    });
    // The list of problems opens upwards, and must not cover the line being typed.
    new ResizeObserver(() => this.#view.hasFocus && this.#view.dispatch({ scrollIntoView: true })).observe(this.element);
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  replace({ from, to, text }) {
    this.#view.dispatch({ changes: { from, to, insert: text } });
  }

  mark(faults) {
    const marks = faults.map(({ from, to, severity, message, hint }) => ({
      from,
      to,
      severity,
      message: `${message}\n${hint}`.trim(),
    }));
    this.#view.dispatch(cm.setDiagnostics(this.#view.state, marks));
  }

  show(at) {
    const effects = cm.EditorView.scrollIntoView(at, { y: "center" });
    this.#view.dispatch({ selection: { anchor: at }, effects });
    this.#view.focus();
  }
}

/** Takes the selected suggestion, or else the first. */
const takeSuggestion = (view) => cm.acceptCompletion(view) || (cm.moveCompletionSelection(true)(view) && (cm.acceptCompletion(view), true));

/** A failure here is not shown: the check of the same edit fails too, and says why. */
const ignoringErrors = (request) => request.catch(() => null);

async function complete(ask, context) {
  if (!context.explicit && !context.matchBefore(/[\p{L}_.]/u)) return null;
  const found = await ignoringErrors(ask("complete", context.pos));
  if (!found?.word) return null;
  const options = found.offers.map((offer, rank) => ({ ...offer, sortText: String(rank).padStart(5, "0") }));
  return { from: found.word.from, options, validFor: WORD_SO_FAR };
}

async function hover(ask, at) {
  const found = await ignoringErrors(ask("hover", at));
  if (!found) return null;
  const { from, to, code, note } = found;
  const dom = el("div.about", {}, code && el("pre", {}, code), note && el("p", {}, note));
  return { pos: from, end: to, create: () => ({ dom }) };
}

/** Dictation, or a phone's keyboard, may give several lines at once. Read back from a half-drawn text, they join two others. */
function insertLines({ inputType, data }, view) {
  if (inputType !== "insertText" || !data?.includes("\n")) return false;
  view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.paste" });
  return true;
}
