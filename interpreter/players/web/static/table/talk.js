// What people say at the table in, the list of it and a field to answer in out.

import { button, el, fill } from "../dom.js";
import { WORDS } from "../words.js";

export class Talk {
  #lines = el("div.scroller", { role: "log", "aria-label": WORDS.talk, tabindex: 0 });

  /** `say(text)` resolves to whether the server took it. What it refuses stays in the field. */
  constructor(say) {
    const field = el("input", { "aria-label": WORDS.sayPlaceholder, placeholder: WORDS.sayPlaceholder, maxlength: 1000 });
    const send = async (event) => {
      event.preventDefault();
      if (field.value.trim() && (await say(field.value))) field.value = "";
    };
    const form = el("form", { onsubmit: send }, field, button(WORDS.say, null, { type: "submit" }));
    this.element = el("section.talk", {}, el("h2", {}, WORDS.talk), this.#lines, form);
  }

  clear() {
    fill(this.#lines);
  }

  add(lines) {
    this.#lines.append(...lines.map(({ name, text }) => el("p", {}, el("b", {}, name), " ", text)));
    this.#lines.scrollTop = this.#lines.scrollHeight;
  }
}
