// The chat: what people have said, and a field to answer in.

import { button, el, fill } from "../dom.js";
import { WORDS } from "../words.js";

export class Chat {
  #lines = el("div.scroller", { role: "log", "aria-label": WORDS.CHAT, tabindex: 0 });

  #isInSight = false;
  #unread = 0;
  #hasHistory = false;
  #onUnread;
  #onEvent;

  /** `say(text)` resolves to whether the server took it. What it refuses stays in the field. `onEvent(text, isNew)` is told what happens at the table. */
  constructor(say, onUnread, onEvent) {
    this.#onEvent = onEvent;
    this.#onUnread = onUnread;
    const field = el("input", { "aria-label": WORDS.SAY_PLACEHOLDER, placeholder: WORDS.SAY_PLACEHOLDER, maxlength: 1000 });
    const send = async (event) => {
      event.preventDefault();
      const text = field.value;
      if (!text.trim()) return;
      field.value = ""; // At once, so that a double click says it once.
      if (!(await say(text))) field.value ||= text;
    };
    const form = el("form", { onsubmit: send }, field, button(WORDS.SAY, null, { type: "submit" }));
    this.element = el("section.chat", {}, el("h2", {}, WORDS.CHAT), this.#lines, form);
    new IntersectionObserver((entries) => {
      this.#isInSight = entries.at(-1).isIntersecting;
      if (this.#isInSight) this.#setUnread(0);
    }).observe(form);
  }

  clear() {
    fill(this.#lines);
    this.#hasHistory = false;
  }

  add(lines) {
    this.#lines.append(...lines.map(({ name, text }) => (name ? el("p", {}, el("b", {}, name), " ", text) : el("p.muted", {}, text))));
    const isAllEvents = lines.length > 0 && lines.every(({ name }) => !name);
    if (isAllEvents) this.#onEvent(lines.at(-1).text, this.#hasHistory);
    this.#lines.scrollTop = this.#lines.scrollHeight;
    if (this.#hasHistory && !this.#isInSight) this.#setUnread(this.#unread + lines.length);
    this.#hasHistory = true;
  }

  #setUnread(count) {
    this.#unread = count;
    this.#onUnread(count);
  }
}
