// The game's story, grouped by turn. Each line opens to show its cause.

import { el, fill } from "../dom.js";
import { WORDS } from "../words.js";

const NEAR_THE_END_PX = 60;

export class Log {
  #list = el("ol");
  #pending = el("ol.pending");
  #scroller = el("div.scroller", { role: "log", "aria-label": WORDS.LOG, tabindex: 0 }, this.#list, this.#pending);
  #shown = new Map();
  #askReasons;
  element = el("section.log", {}, el("h2", {}, WORDS.LOG), this.#scroller);

  constructor(askReasons) {
    this.#askReasons = askReasons;
    this.#scroller.addEventListener("keydown", (event) => this.#walk(event));
  }

  /** The last telling of each line counts. Lines that stay are left alone, so none is read aloud twice. */
  draw(tellings, pending) {
    const lines = new Map([...tellings].map(([line, text, heading]) => [line, { text, heading }]));
    const scroller = this.#scroller;
    const follows = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_THE_END_PX;
    for (const [number, { text, heading, item }] of this.#shown) {
      if (lines.get(number)?.text === text && lines.get(number).heading === heading) continue;
      item.remove();
      this.#shown.delete(number);
    }
    let previous = null;
    for (const [number, { text, heading }] of lines) {
      if (!this.#shown.has(number)) {
        const item = this.#line(number, text, heading);
        this.#shown.set(number, { text, heading, item });
        if (previous) previous.after(item);
        else this.#list.prepend(item);
      }
      previous = this.#shown.get(number).item;
    }
    fill(this.#pending, pending.map((text) => el("li", {}, text)));
    if (follows) scroller.scrollTop = scroller.scrollHeight;
  }

  showReasons({ line, steps }) {
    const reasons = this.#shown.get(line)?.item.querySelector(".reasons");
    if (!reasons) return;
    fill(reasons, steps.length ? steps.map(reasonElement) : el("li", {}, WORDS.NO_REASONS));
    // A long cause must not push its own line out of sight.
    for (const each of [reasons, reasons.previousSibling]) each.scrollIntoView({ block: "nearest" });
  }

  #line(number, text, heading) {
    const toggle = ({ currentTarget: line }) => {
      const opens = !line.nextSibling;
      line.setAttribute("aria-expanded", opens);
      if (!opens) return line.nextSibling.remove();
      line.after(el("ol.reasons"));
      this.#askReasons(number);
    };
    const button = el("button.line", { type: "button", tabindex: -1, "aria-expanded": "false", onclick: toggle }, text);
    return el(heading === null ? "li" : "li.opens-group", {}, heading && el("h3", {}, heading), button);
  }

  /** The log is one stop for Tab, however long it grows. The arrow keys walk its lines. */
  #walk(event) {
    const direction = { ArrowUp: "previousSibling", ArrowDown: "nextSibling" }[event.key];
    if (!direction) return;
    event.preventDefault();
    const item = event.target.closest(".line")?.parentElement;
    (item ? item[direction] : this.#list.lastChild)?.querySelector(".line").focus();
  }
}

function reasonElement({ text, file, line, rule, because }) {
  return el(
    "li",
    {},
    text && el("p", {}, text),
    rule && el("code", {}, rule),
    line > 0 && el("span.muted", {}, file ? WORDS.LINE_IN_FILE({ file, line }) : WORDS.LINE(line)),
    because.length > 0 && el("ol.reasons", {}, because.map(reasonElement)),
  );
}
