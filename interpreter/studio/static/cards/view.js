// Lays the model's table out for the grid: its columns, the order of its rows, and what each cell shows.

import { cardFace } from "/static/card.js";
import { el, fill } from "/static/dom.js";
import { GRID_WORDS as WORDS, LOCALE } from "/static/words.js";

const [LETTER_WIDTH, MIN_WIDTH, MAX_WIDTH] = [8.5, 72, 380];
const MEASURED_ROWS = 200;
const { compare } = new Intl.Collator(LOCALE, { numeric: true });

export class SheetView {
  /** `{key, title, width, editable, text(row)}`. Those of the file have their `index` in it. */
  columns = [];
  /** The row at each position. */
  order = [];
  /** The deck being built, and the latest playtest: `{revision, cards}`. */
  deck = null;
  playtest = null;
  #model;
  #draft;
  #sorting = null;
  #shape;
  #faults = [];

  constructor(model, draft) {
    [this.#model, this.#draft] = [model, draft];
  }

  /** An empty row follows the last, to type or paste in. */
  get size() {
    return this.order.length + (this.#model.table.place ? 1 : 0);
  }

  get isSorted() {
    return this.#sorting !== null;
  }

  rowAt(position) {
    return this.order[position] ?? this.order.length;
  }

  columnOf(index) {
    return this.columns.find((each) => each.index === index) ?? this.columns[0];
  }

  faultsAt(row, column) {
    return this.#faults.filter((fault) => fault.row === row && (!column || fault.key === column.key));
  }

  figuresOf(row) {
    return this.playtest?.cards.get(this.#model.nameOf(row));
  }

  face(row) {
    const card = this.#model.faces.get(this.#model.nameOf(row));
    const picture = card?.look.picture && this.#draft.pictureUrl(card.look.picture);
    return card && cardFace({ ...card, look: { ...card.look, picture } });
  }

  /** Ascending, then descending, then as in the file. With no column, as in the file. */
  sort(column) {
    const was = column && column.key === this.#sorting?.key ? this.#sorting.sign : 0;
    [this.#sorting, this.order] = [column && was >= 0 ? { key: column.key, sign: was ? -1 : 1 } : null, []];
  }

  update() {
    const { table, faults } = this.#model;
    const { rows } = table.sheet;
    this.columns = [...this.#deckColumns(), ...this.#ownColumns(), ...this.#figureColumns()];
    const sorted = this.columns.find(({ key }) => key === this.#sorting?.key);
    if (sorted) sorted.sorted = this.#sorting.sign > 0 ? "up" : "down";
    else this.#sorting = null;
    // A row stays where it is while it is edited, and a new one stays last.
    if (sorted && this.order.length > 0 && rows.length >= this.order.length && this.#shape === this.#model.shape) {
      while (this.order.length < rows.length) this.order.push(this.order.length);
    } else this.order = sorted ? this.#sorted(sorted) : [...rows.keys()];
    this.#shape = this.#model.shape;

    const rowsByName = this.deck && new Map(rows.map((_, row) => [this.#model.nameOf(row), row]));
    this.#faults = faults.map((fault) =>
      this.deck && fault.deck === this.deck.name ? { ...fault, row: rowsByName.get(fault.card), key: "deck" } : { ...fault, key: `c${fault.column}` },
    );
  }

  draw(element, position, column) {
    const row = this.rowAt(position);
    const { sheet } = this.#model.table;
    const isNew = row >= sheet.rows.length;
    const faults = this.faultsAt(row, column);
    const text = column && !isNew ? column.text(row) : "";
    Object.assign(element.dataset, { fault: faults[0]?.severity ?? "", look: column?.look ?? "" });
    element.title = faults.map(({ message, hint }) => `${message} ${hint}`).join("\n") || (text.length > 20 ? text : "");
    if (!column) fill(element, el("span.sheet-number", {}, isNew ? "+" : row + sheet.first_row), el("span.sheet-face", { "aria-hidden": "true" }, this.face(row)));
    else if (isNew) fill(element, column.index === (sheet.name_column ?? 0) && el("span.sheet-hint", {}, WORDS.NEW_ROW));
    else fill(element, text.replaceAll("\n", " ↵ "));
  }

  #sorted(column) {
    const texts = this.#model.table.sheet.rows.map((_, row) => column.text(row));
    const numbers = texts.map((text, row) => column.number?.(row) ?? Number(text));
    const difference = (a, b) => (Number.isNaN(numbers[a] - numbers[b]) ? compare(texts[a], texts[b]) : numbers[a] - numbers[b]);
    return [...texts.keys()].sort((a, b) => !texts[a] - !texts[b] || this.#sorting.sign * difference(a, b));
  }

  #ownColumns() {
    const { table } = this.#model;
    return table.sheet.headings.map((title, index) => {
      const lengths = table.sheet.rows.slice(0, MEASURED_ROWS).map((row) => row[index].length);
      const least = index === table.sheet.name_column && table.place ? WORDS.NEW_ROW.length * 0.8 : 0;
      const text = (row) => table.sheet.rows[row]?.[index] ?? "";
      return { key: `c${index}`, index, title, width: widthFor(title.length + 3, least, ...lengths), editable: Boolean(table.place), text };
    });
  }

  #deckColumns() {
    const { deck } = this;
    if (!deck || !this.#model.table.of_cards) return [];
    const title = WORDS.IN_DECK(deck.name);
    const text = (row) => String(Object.hasOwn(deck.counts, this.#model.nameOf(row)) ? deck.counts[this.#model.nameOf(row)] || "" : "");
    return [{ key: "deck", title, width: widthFor(title.length + 3), editable: Boolean(deck.place), text, look: "deck" }];
  }

  #figureColumns() {
    if (!this.playtest || !this.#model.table.of_cards) return [];
    const look = this.playtest.revision === this.#draft.revision ? "figure" : "stale";
    return [["used", 84], ["effect", 210]].map(([key, width]) => ({
      ...{ key, title: WORDS.FIGURES[key], width, editable: false, look },
      text: (row) => this.figuresOf(row)?.[key]?.text ?? "",
      number: (row) => this.figuresOf(row)?.[key]?.value,
    }));
  }
}

const widthFor = (...lengths) => Math.round(Math.min(Math.max(Math.max(...lengths) * LETTER_WIDTH + 20, MIN_WIDTH), MAX_WIDTH));
