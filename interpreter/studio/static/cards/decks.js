// Builds a deck: chooses it, and lists its cards with the rules of a deck that it breaks.

import { button, el, fill, select } from "/static/dom.js";
import { Refusal } from "/static/server.js";
import { GRID_WORDS as WORDS } from "/static/words.js";
import { guarded } from "../errors.js";
import { askName } from "./ask.js";

const plain = (name) => name.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");

export class DeckBuilder {
  tools = el("span.sheet-tools");
  #heading = el("h2");
  #list = el("ul");
  #verdict = el("div.deck-verdict", { tabindex: 0 });
  element = el("section.deck-summary", { hidden: true }, this.#heading, this.#list, this.#verdict);
  #model;
  #changed;
  #name = "";
  /** The chosen deck while it has no card, and so is in no file. */
  #empty = null;
  #offered;

  constructor(model, changed) {
    [this.#model, this.#changed] = [model, changed];
  }

  get deck() {
    const { decks } = this.#model;
    if (!decks || !this.#name) return null;
    const listed = decks.lists.find(({ name }) => name === this.#name);
    if (listed) this.#empty = null;
    const place = decks.folder ? { file: `${decks.folder}/${this.#name}.txt` } : decks.place;
    return listed ?? (this.#empty ??= { name: this.#name, counts: {}, place });
  }

  choose(name) {
    [this.#name, this.#empty] = [name, null];
    fill(this.#list);
    this.#changed();
  }

  /** `selected` is the name of the selected card, which is listed even with no copy. */
  draw(selected) {
    this.#drawTools();
    const { deck } = this;
    this.element.hidden = !deck;
    if (!deck) return;
    const counts = new Map(Object.entries(deck.counts).filter(([, copies]) => copies > 0));
    const size = [...counts.values()].reduce((sum, copies) => sum + copies, 0);
    const faults = this.#model.faults.filter((fault) => fault.deck === deck.name);
    const verdict = size === 0 ? WORDS.DECK_IS_EMPTY : !this.#model.isChecked ? WORDS.CHECKING : faults.length === 0 && WORDS.DECK_IS_LEGAL;
    if (selected && !counts.has(selected)) counts.set(selected, 0);
    this.#heading.textContent = WORDS.DECK_SIZE({ deck: deck.name, count: size });
    fill(
      this.#verdict,
      verdict && el("p", { "data-tone": verdict === WORDS.DECK_IS_LEGAL && "good" }, verdict),
      faults.map(({ message }) => el("p", { "data-tone": "bad" }, message)),
      !deck.place && el("p.note", {}, this.#model.decks.note),
    );
    this.#drawList(counts, selected, Boolean(deck.place));
  }

  /** A line keeps its elements and its place, so that no click on + or − is lost. */
  #drawList(counts, selected, isEditable) {
    const lines = new Map([...this.#list.children].map((line) => [line.dataset.card, line]));
    for (const [card, line] of lines) if (!counts.has(card)) line.remove();
    for (const [card, copies] of counts) {
      const line = lines.get(card) ?? this.#list.appendChild(this.#line(card));
      const [fewer, count, more] = line.children;
      [fewer.disabled, count.textContent, more.disabled] = [!isEditable || copies === 0, copies, !isEditable];
      if (card === selected && !line.ariaCurrent) line.scrollIntoView({ block: "nearest" });
      line.ariaCurrent = card === selected || null;
    }
  }

  #line(card) {
    const count = el("b");
    const step = (sign, label, by) =>
      button(sign, () => this.#model.setCounts(this.deck, { [card]: String(Number(count.textContent) + by) }), { "aria-label": label });
    return el("li", { "data-card": card }, step("−", WORDS.ONE_FEWER(card), -1), count, step("+", WORDS.ONE_MORE(card), 1), el("span", { dir: "auto" }, card));
  }

  #drawTools() {
    const { decks } = this.#model;
    const names = decks && [...new Set(["", ...decks.lists.map(({ name }) => name), this.#name])];
    const offered = JSON.stringify([names, this.#name, decks?.note]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    if (!names) return fill(this.tools);
    const hadFocus = this.tools.contains(document.activeElement);
    const field = select(names.map((name) => [name, name || WORDS.NO_DECK]), this.#name, { onchange: () => this.choose(field.value) });
    fill(this.tools, el("label.row", {}, WORDS.DECK, field), button(WORDS.NEW_DECK, guarded(() => this.#begin()), { disabled: Boolean(decks.note) }));
    if (hadFocus) field.focus();
  }

  async #begin() {
    const name = (await askName(WORDS.NEW_DECK, WORDS.DECK_NAME)).replace(/\s+/g, " ");
    if (!name) return;
    if (/[/\\:*?"<>|#]|^[.~]/.test(name) || !/[\p{L}\p{N}]/u.test(name)) throw new Refusal(WORDS.BAD_DECK_NAME);
    this.choose(this.#model.decks.lists.find((each) => plain(each.name) === plain(name))?.name ?? name);
  }
}
