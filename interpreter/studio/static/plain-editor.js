// A plain text area, for installs where CodeMirror could not be bundled.

import { el } from "/static/dom.js";
import { WORDS } from "./words.js";

export class PlainEditor {
  element = el("textarea.editor", { "aria-label": WORDS.rulebook, spellcheck: "false", wrap: "off" });

  constructor(draft) {
    this.element.value = draft.text;
    this.element.addEventListener("input", () => draft.edit(this.element.value));
  }

  replace({ from, to, text }) {
    this.element.setRangeText(text, from, to);
    this.element.dispatchEvent(new Event("input"));
  }

  mark(faults) {
    this.element.ariaInvalid = faults.some(({ severity }) => severity === "error");
  }

  show(at) {
    const { element } = this;
    const lines = element.value.slice(0, at).split("\n").length;
    element.setSelectionRange(at, at);
    element.focus();
    element.scrollTop = lines * parseFloat(getComputedStyle(element).lineHeight) - element.clientHeight / 2;
  }
}
