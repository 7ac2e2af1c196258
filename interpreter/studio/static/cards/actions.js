// What the designer can do to the selected cells: type, clear, copy, paste, reshape the table, and add a picture.

import { Refusal } from "/static/server.js";
import { GRID_WORDS as WORDS } from "/static/words.js";
import { askName } from "./ask.js";

const cellText = (text) => (/[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export class Actions {
  #draft;
  #model;
  #view;
  #grid;

  constructor(draft, model, view, grid) {
    [this.#draft, this.#model, this.#view, this.#grid] = [draft, model, view, grid];
  }

  /** Gives each of those cells the same text. */
  fill(positions, columns, text) {
    if (!this.#model.canEdit) return;
    const [rows, own] = [positions.map((each) => this.#view.rowAt(each)), indexes(columns)];
    if (own.length > 0) this.#editable.set(rows, own, text);
    else if (columns[0]?.key === "deck") this.#count(rows, () => text);
  }

  clear() {
    const { positions, columns } = this.#grid.selection;
    this.fill(positions, columns, "");
  }

  /** The selection, as a spreadsheet puts it on the clipboard. */
  copy() {
    const { positions, columns } = this.#grid.selection;
    const rows = positions.filter((each) => each < this.#view.order.length).map((each) => this.#view.rowAt(each));
    return rows.map((row) => columns.map((column) => cellText(column.text(row))).join("\t")).join("\n");
  }

  async paste(text) {
    const { positions, columns } = this.#grid.selection;
    const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
    if (lines.length === 1 && !/\t|^"/.test(text)) return this.fill(positions, columns, lines[0]);
    const rows = this.#view.order.slice(positions[0]);
    if (columns[0]?.key === "deck" && !text.includes("\t")) return this.#count(rows.slice(0, lines.length), (n) => lines[n]);
    const { length } = this.#view.order;
    await this.#reshape({ verb: "paste", rows, columns: [indexes(columns)[0] ?? 0], text });
    if (this.#view.order.length > length) this.#grid.select(this.#view.order.indexOf(length), this.#nameColumn);
  }

  addCard() {
    this.#grid.select(this.#view.order.length, this.#nameColumn);
  }

  async insertRow() {
    const [row] = this.#rows;
    this.#view.sort(null);
    if (await this.#reshape({ verb: "insert_row", rows: [row] })) this.#grid.select(row, this.#nameColumn);
  }

  removeRows() {
    return this.#reshape({ verb: "remove_rows", rows: this.#rows });
  }

  async addColumn() {
    const at = this.#model.table.sheet.headings.length;
    const text = await askName(WORDS.ADD_COLUMN, WORDS.HEADING);
    if (text && (await this.#reshape({ verb: "insert_column", columns: [at], text }))) this.#grid.select(0, this.#view.columnOf(at));
  }

  async renameColumn() {
    const columns = indexes(this.#grid.selection.columns).slice(0, 1);
    const text = columns.length > 0 && (await askName(WORDS.RENAME_COLUMN, WORDS.HEADING, this.#view.columnOf(columns[0]).title));
    if (text) await this.#reshape({ verb: "rename_column", columns, text });
  }

  removeColumns() {
    return this.#reshape({ verb: "remove_columns", columns: indexes(this.#grid.selection.columns) });
  }

  /** Keeps the picture in the game's folder, and names it in the row. A table with no column for it gets one. */
  async addPicture(file, position = this.#grid.selection.positions[0]) {
    const [row, { title, pictures }] = [this.#view.order[position], this.#editable.table];
    if (row === undefined) throw new Refusal(WORDS.NO_ROW);
    if (pictures === null) throw new Refusal(WORDS.PICTURES_BY_RULE);
    const name = this.#model.nameOf(row);
    const text = await this.#draft.addPicture(file);
    await this.#model.settled();
    const { table } = this.#model;
    if (table.title !== title || this.#model.nameOf(row) !== name) throw new Refusal(WORDS.CHANGED_MEANWHILE);
    const at = table.sheet.headings.indexOf(table.pictures);
    const columns = [at < 0 ? table.sheet.headings.length : at];
    const column = at < 0 ? [{ verb: "insert_column", columns, text: table.pictures }] : [];
    await this.#reshape(...column, { verb: "set", rows: [row], columns, text });
    this.#grid.select(this.#view.order.indexOf(row), this.#view.columnOf(columns[0]));
  }

  async newTable() {
    const name = await askName(WORDS.NEW_TABLE, WORDS.TABLE_NAME);
    if (!name) return;
    if (!/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name)) throw new Refusal(WORDS.BAD_TABLE_NAME);
    this.#draft.replace({ [this.#draft.main]: `${this.#draft.text.trimEnd()}\n\n# ${WORDS.ABOUT_NEW_TABLE(name)}\ncards ${name}\n  | name |\n` });
    await this.#model.open(name.replaceAll("_", " "));
  }

  undo() {
    if (!this.#draft.undo()) throw new Refusal(WORDS.CANNOT_UNDO);
  }

  get #rows() {
    return this.#grid.selection.positions.map((each) => this.#view.rowAt(each));
  }

  get #nameColumn() {
    return this.#view.columnOf(this.#model.table.sheet.name_column ?? 0);
  }

  /** The model, unless its table is only shown. */
  get #editable() {
    if (!this.#model.table.place) throw new Refusal(this.#model.table.note);
    return this.#model;
  }

  #reshape(...edits) {
    return this.#model.canEdit && this.#editable.reshape(...edits);
  }

  #count(rows, textOf) {
    const { deck } = this.#view;
    if (!deck.place) throw new Refusal(this.#model.decks.note);
    const counts = rows.map((row, n) => [this.#model.nameOf(row), textOf(n)]).filter(([name]) => name);
    return this.#model.setCounts(deck, Object.fromEntries(counts));
  }
}

const indexes = (columns) => columns.flatMap(({ index }) => index ?? []);
