// A spreadsheet's grid, on Tabulator. It holds no data: it asks its `source` to draw each cell that is in sight.

import { el, fill } from "/static/dom.js";
import { GRID_WORDS as WORDS } from "/static/words.js";

const ROW_HEIGHT = 40;

/**
 * A row goes by its `position` on the screen. A column is `{key, title, width, editable}`.
 * `source` has `draw(element, position, column)`, with no column for the row's header, `text(position, column)`,
 * `canEdit()`, `typed(position, column, text)`, `selected()` and `sort(column)`.
 */
export class Grid {
  #table;
  #source;
  #element;
  #columns = [];
  #size = 0;
  #shape = "";
  #widths = new Map();
  #version = 0;
  #isEditing = false;
  /** What `show` was given while a cell was being edited, since a new shape would close its editor. */
  #waiting = null;

  static async open(element, source) {
    const { Tabulator } = await import("../bundle/tabulator.js");
    const grid = new Grid(Tabulator, element, source);
    await new Promise((resolve) => grid.#table.on("tableBuilt", resolve));
    // Tabulator leaves the element that has the focus without a role, which no child of a grid may be.
    element.removeAttribute("aria-owns");
    element.querySelector(".tabulator-table").removeAttribute("role");
    grid.#holder.role = "rowgroup";
    return grid;
  }

  constructor(Tabulator, element, source) {
    [this.#element, this.#source] = [element, source];
    this.#table = new Tabulator(element, {
      height: "100%",
      rowHeight: ROW_HEIGHT,
      columns: [],
      data: [],
      rowHeader: { field: "id", title: WORDS.ROW, frozen: true, resizable: false, width: 84, formatter: (cell) => this.#cell(cell, -1) },
      editTriggerEvent: "dblclick",
      selectableRange: 1,
      selectableRangeColumns: true,
      selectableRangeRows: true,
      selectableRangeAutoFocus: false,
      selectableRangeBlurEditOnNavigate: true,
      selectableRangeCommitEditOnNavigate: true,
    });
    this.#table.on("scrollVertical", () => this.#paint());
    this.#table.on("renderComplete", () => this.#paint());
    this.#table.on("columnResized", (column) => this.#widths.set(column.getField(), column.getWidth()));
    for (const name of ["rangeAdded", "rangeChanged"]) this.#table.on(name, () => queueMicrotask(() => source.selected()));
    element.addEventListener("keydown", (event) => this.#editByTyping(event));
    element.addEventListener("mouseup", () => this.#isEditing || this.focus());
  }

  /** `{positions, columns}` */
  get selection() {
    const [range] = this.#table.getRanges();
    if (!range || this.#size === 0) return { positions: [], columns: [] };
    const [top, bottom] = [range.getTopEdge(), Math.min(range.getBottomEdge(), this.#size - 1)];
    const positions = Array.from({ length: bottom - top + 1 }, (_, n) => top + n);
    return { positions, columns: this.#columns.slice(Math.max(range.getLeftEdge() - 1, 0), range.getRightEdge()) };
  }

  show(columns, size) {
    this.#version += 1;
    const shape = JSON.stringify(columns.map(({ key, title, editable, sorted }) => [key, title, editable, sorted]));
    const isAlike = shape === this.#shape;
    this.#waiting = this.#isEditing && !(isAlike && size === this.#size) ? [columns, size] : null;
    if (this.#waiting) return this.#paint();
    const { positions: [position = 0], columns: [column] } = this.selection;
    const at = Math.max(this.#columns.indexOf(column), 0);
    const before = this.#size;
    [this.#columns, this.#shape, this.#size] = [columns, shape, size];
    if (isAlike && size === before + 1) this.#table.addRow({ id: before });
    else if (!isAlike || size !== before) {
      const { scrollTop, scrollLeft } = this.#holder;
      if (!isAlike) this.#table.setColumns(columns.map((each, n) => this.#definition(each, n)));
      this.#table.replaceData(Array.from({ length: size }, (_, id) => ({ id })));
      Object.assign(this.#holder, { scrollTop, scrollLeft });
      this.select(position, columns.find(({ key, title }) => key === column?.key && title === column.title) ?? columns[at] ?? columns.at(-1), false);
    }
    this.#paint();
  }

  select(position, column, scrolls = true) {
    const row = this.#size > 0 && this.#table.getRow(Math.min(position, this.#size - 1));
    if (!row || !column) return;
    if (scrolls && !this.#table.getRows("visible").slice(1, -1).includes(row)) row.scrollTo("center", true).catch(() => {});
    const cell = row.getCell(column.key);
    this.#table.getRanges()[0].setBounds(cell, cell);
    if (scrolls) cell.getElement().scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#source.selected();
  }

  focus() {
    this.#holder.focus({ preventScroll: true });
  }

  /** The position of the row under a mouse event, if any. */
  positionAt({ target }) {
    const position = target.closest(".tabulator-row")?.querySelector("[data-position]")?.dataset.position;
    return position && Number(position);
  }

  get #holder() {
    return this.#element.querySelector(".tabulator-tableholder");
  }

  #definition(column, n) {
    const onmousedown = (event) => event.stopPropagation();
    const sort = { type: "button", "aria-label": WORDS.SORT_BY(column.title), "data-sorted": column.sorted, onmousedown };
    return {
      field: column.key,
      width: this.#widths.get(column.key) ?? column.width,
      title: "",
      titleFormatter: () =>
        el("span.sheet-heading", {}, el("span", { dir: "auto" }, column.title), el("button.sheet-sort", { ...sort, onclick: () => this.#source.sort(this.#columns[n]) })),
      formatter: (cell) => this.#cell(cell, n),
      editable: () => column.editable && this.#source.canEdit(),
      editor: (cell, onRendered, _, cancel) => this.#editor(cell.getData().id, this.#columns[n], onRendered, cancel),
    };
  }

  /** An element, since Tabulator would take a string for HTML. */
  #cell(cell, n) {
    return this.#draw(el("span.sheet-cell", { "data-position": cell.getData().id, "data-column": n, dir: n < 0 ? null : "auto" }));
  }

  #draw(element) {
    const [position, n] = [Number(element.dataset.position), Number(element.dataset.column)];
    element.dataset.version = this.#version;
    if (n < 0 || this.#columns[n]) this.#source.draw(fill(element), position, this.#columns[n]);
    return element;
  }

  #paint() {
    for (const element of this.#element.querySelectorAll(`.sheet-cell:not([data-version="${this.#version}"])`)) this.#draw(element);
  }

  #editor(position, column, onRendered, cancel) {
    const field = el("textarea.sheet-editor", { "aria-label": WORDS.EDIT_CELL(column.title), dir: "auto", spellcheck: "false" });
    field.value = this.#source.text(position, column);
    const before = field.value;
    const close = (keeps) => {
      if (!this.#isEditing) return;
      this.#isEditing = false;
      cancel();
      if (keeps && field.value !== before) this.#source.typed(position, column, field.value);
      if (this.#waiting) this.show(...this.#waiting);
    };
    field.addEventListener("blur", () => close(true));
    field.addEventListener("keydown", (event) => {
      if (event.key === "Tab" || ((event.ctrlKey || event.metaKey) && event.key === "s")) return close(true);
      event.stopPropagation();
      if (event.isComposing) return;
      if (event.key === "Escape") close(false);
      if (event.key !== "Enter") return;
      event.preventDefault();
      if (event.altKey || event.ctrlKey || event.metaKey) field.setRangeText("\n", field.selectionStart, field.selectionEnd, "end");
      else close(true);
    });
    onRendered(() => {
      this.#isEditing = true;
      field.focus();
      field.setSelectionRange(before.length, before.length);
    });
    return field;
  }

  /** The key goes on into the editor, where it replaces the text. */
  #editByTyping(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    const isLetter = ([...key].length === 1 || ["Dead", "Process"].includes(key)) && !metaKey && (!ctrlKey || altKey);
    const { positions: [position], columns: [column] } = this.selection;
    if (this.#isEditing || !column || event.target.matches("button") || !(isLetter || key === "F2")) return;
    this.#table.getRow(position).getCell(column.key).edit();
    if (this.#isEditing && isLetter) document.activeElement.select();
  }
}
