// The chat: what people have said, and a field to answer in.

import { button, el, fill } from "../dom.js";
import { WORDS } from "../words.js";

export class Chat {
  #lines = el("div.scroller", { role: "log", "aria-label": WORDS.chat, tabindex: 0 });

  /** `say(text)` resolves to whether the server took it. What it refuses stays in the field. */
  constructor(say) {
    const field = el("input", { "aria-label": WORDS.sayPlaceholder, placeholder: WORDS.sayPlaceholder, maxlength: 1000 });
    const send = async (event) => {
      event.preventDefault();
      if (field.value.trim() && (await say(field.value))) field.value = "";
    };
    const form = el("form", { onsubmit: send }, field, button(WORDS.say, null, { type: "submit" }));
    this.element = el("section.chat", {}, el("h2", {}, WORDS.chat), this.#lines, form);
  }

  clear() {
    fill(this.#lines);
  }

  add(lines) {
    this.#lines.append(...lines.map(({ name, text }) => el("p", {}, el("b", {}, name), " ", text)));
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
