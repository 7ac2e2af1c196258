// Puts the Cards panel together: its tools, the grid, the selected card, and the problems.

import { button, el, fill } from "/static/dom.js";
import { GRID_WORDS as WORDS } from "/static/words.js";
import { guarded, showError } from "../errors.js";
import { Actions } from "./actions.js";
import { DeckBuilder } from "./decks.js";
import { Grid } from "./grid.js";
import { CardsModel } from "./model.js";
import { SheetView } from "./view.js";

/** Leaves alone what has not changed, since a button that is replaced loses a click. */
function redraw(element, ...children) {
  const drawn = fill(element.cloneNode(), children);
  if (!drawn.isEqualNode(element)) fill(element, [...drawn.childNodes]);
}

export class CardsEditor {
  #element;
  #draft;
  #editorPane;
  #model;
  #view;
  #grid;
  #actions;
  #decks;
  #sheet = el("div.sheet");
  #tables = el("select", { onchange: () => this.#model.open(this.#tables.value) });
  #tools = el("fieldset.sheet-tools");
  #undo = button(WORDS.UNDO, this.#action(() => this.#actions.undo()));
  #note = el("p.note");
  #spoken = el("p.spoken", { "aria-live": "polite" });
  #card = el("section.selected-card");
  #summary = el("p.summary", { role: "status" });
  #problemList = el("ul.problems");
  #problems = el("footer.sheet-problems", {}, this.#summary, this.#problemList);
  #picker = el("input", { type: "file", accept: "image/*", hidden: true, onchange: this.#action(() => this.#pick()) });
  #drawnTitle;

  static async open(element, draft, editorPane) {
    const editor = new CardsEditor(element, draft, editorPane);
    await editor.#openGrid();
    return editor;
  }

  constructor(element, draft, editorPane) {
    [this.#element, this.#draft, this.#editorPane] = [element, draft, editorPane];
    this.#model = new CardsModel(draft, () => this.#isShown);
    this.#view = new SheetView(this.#model, draft);
    this.#decks = new DeckBuilder(this.#model, () => this.#draw());
    const act = (label, name, said = label) => button(label, this.#action(() => this.#actions[name]()), { "aria-label": said });
    fill(
      this.#tools,
      act(WORDS.ADD_CARD, "addCard"),
      el("span.sheet-tools", {}, WORDS.ROW, act(WORDS.INSERT, "insertRow", WORDS.INSERT_ROW), act(WORDS.REMOVE, "removeRows", WORDS.REMOVE_ROWS)),
      el(
        "span.sheet-tools",
        {},
        WORDS.COLUMN,
        act(WORDS.ADD, "addColumn", WORDS.ADD_COLUMN),
        act(WORDS.RENAME, "renameColumn", WORDS.RENAME_COLUMN),
        act(WORDS.REMOVE, "removeColumns", WORDS.REMOVE_COLUMNS),
      ),
    );
    const history = el("span.sheet-tools", {}, this.#undo, button(WORDS.REDO, this.#action(() => draft.redo())));
    const tables = el("span.sheet-tools", {}, el("label.row", {}, WORDS.TABLE, this.#tables), act(WORDS.NEW_TABLE, "newTable"));
    const side = el("div.sheet-side", { tabindex: 0 }, this.#card, this.#decks.element, this.#picker);
    const body = el("div.sheet-body", {}, el("div.sheet-main", {}, this.#note, el("div.sheet-frame", {}, this.#sheet), this.#problems), side);
    fill(element, el("div.tools", {}, tables, this.#tools, history, this.#decks.tools), body, this.#spoken);
  }

  shown() {
    this.#model.follow();
  }

  showFigures({ revision, cards }) {
    this.#view.playtest = { revision, cards: new Map(cards.map((card) => [card.name, card])) };
    this.#draw();
  }

  get #isShown() {
    return this.#element.offsetParent !== null;
  }

  async #openGrid() {
    const view = this.#view;
    this.#grid = await Grid.open(this.#sheet, {
      draw: (...cell) => this.#model.table && view.draw(...cell),
      text: (position, column) => column.text(view.rowAt(position)),
      canEdit: () => this.#model.canEdit,
      typed: (position, column, text) => this.#actions.fill([position], [column], text),
      selected: () => this.#grid && this.#drawSelected(),
      sort: (column) => (view.sort(column), this.#draw()),
    });
    this.#actions = new Actions(this.#draft, this.#model, view, this.#grid);
    this.#model.addEventListener("change", () => this.#draw());
    this.#model.addEventListener("error", ({ detail }) => showError(detail));
    this.#listen();
  }

  /** A handler that shows its refusal, and leaves the keyboard in the grid. */
  #action(work) {
    return guarded(async (event) => {
      await work(event);
      if (!document.activeElement.matches("textarea")) this.#grid.focus();
    });
  }

  #listen() {
    const actions = this.#actions;
    const undo = this.#action(({ shiftKey, key }) => (shiftKey || key === "y" ? this.#draft.redo() : actions.undo()));
    const clear = this.#action(() => actions.clear());
    this.#element.addEventListener("keydown", (event) => {
      const isInGrid = this.#sheet.contains(event.target);
      if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key.toLowerCase())) undo(event);
      else if (isInGrid && ["Delete", "Backspace"].includes(event.key)) clear();
      else if (isInGrid && event.key === "Escape") this.#undo.focus();
      else return;
      event.preventDefault();
    });

    // A browser sends these to the page's selection, which may be anywhere.
    const onClipboard = (name, work) =>
      document.addEventListener(name, (event) => {
        if (!this.#model.table || !this.#isShown || document.activeElement.closest("input, textarea, dialog, .editor")) return;
        if (name !== "paste" && !this.#sheet.contains(document.activeElement)) return;
        event.preventDefault();
        this.#action(work)(event.clipboardData);
      });
    onClipboard("copy", (data) => data.setData("text/plain", actions.copy()));
    onClipboard("cut", (data) => (data.setData("text/plain", actions.copy()), actions.clear()));
    // Excel puts a picture of the cells beside their text.
    onClipboard("paste", (data) => (data.getData("text/plain") ? actions.paste(data.getData("text/plain")) : data.files[0] && actions.addPicture(data.files[0])));

    const drop = this.#action((event) => actions.addPicture(event.dataTransfer.files[0], this.#grid.positionAt(event)));
    this.#element.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    this.#element.addEventListener("drop", (event) => {
      if (event.dataTransfer.files.length === 0 || !this.#model.table) return;
      event.preventDefault();
      event.stopPropagation();
      drop(event);
    });
  }

  #pick() {
    const [file] = this.#picker.files;
    this.#picker.value = "";
    return file && this.#actions.addPicture(file);
  }

  #draw() {
    const [{ table, titles }, view] = [this.#model, this.#view];
    if (!this.#isShown) return;
    if (titles.join("\n") !== [...this.#tables.options].map(({ value }) => value).join("\n")) {
      fill(this.#tables, titles.map((title) => el("option", { value: title }, title)));
    }
    const isOther = table?.title !== this.#drawnTitle;
    this.#drawnTitle = table?.title;
    this.#tools.disabled = !table?.place;
    this.#element.ariaBusy = !this.#model.isChecked;
    if (table) {
      if (isOther) view.sort(null);
      view.deck = this.#decks.deck;
      view.update();
      this.#grid.show(view.columns, view.size);
      this.#sheet.ariaLabel = WORDS.GRID_OF(table.title);
      if (this.#model.isChecked) this.#tables.value = table.title;
      // On the empty row, so that a first paste replaces nothing.
      if (isOther) this.#grid.select(table.place ? view.order.length : 0, view.columnOf(table.sheet.name_column ?? 0), false);
    } else this.#grid.show([], 0);
    const about = table && [WORDS.IN_FILE({ count: table.sheet.rows.length, file: table.file }), table.note, view.isSorted && WORDS.SORTED];
    this.#note.textContent = about ? about.filter(Boolean).join(" · ") : this.#model.isChecked ? WORDS.NO_TABLES : "";
    this.#drawSelected();
    this.#drawProblems();
  }

  #drawSelected() {
    const [{ table }, view] = [this.#model, this.#view];
    const { positions: [position], columns: [column] } = this.#grid.selection;
    const row = table ? view.order[position] : undefined;
    redraw(this.#spoken, column && row !== undefined && WORDS.CELL_OF({ card: this.#model.nameOf(row), column: column.title, text: column.text(row) }));
    this.#decks.draw(row !== undefined && table.of_cards && this.#model.nameOf(row));
    if (row === undefined) return fill(this.#card, table && [WORDS.SELECT_CARD, table.place && WORDS.PASTE_HINT].map((text) => text && el("p.note", {}, text)));
    const picture = table.place && [button(WORDS.CHOOSE_PICTURE, () => this.#picker.click()), el("p.note", {}, WORDS.DROP_HINT)];
    const face = view.face(row) ?? (this.#model.hasRuleErrors && el("p.note", {}, WORDS.NO_FACE));
    const faults = view.faultsAt(row).filter(({ deck }) => !deck).map(({ message, hint }) => el("p", { "data-tone": "bad" }, `${message} ${hint}`));
    redraw(this.#card, table.of_cards && face, !view.deck && [faults, table.of_cards && [this.#figures(row), picture]]);
  }

  #figures(row) {
    const [{ playtest }, figures] = [this.#view, this.#view.figuresOf(row)];
    if (!figures) return el("p.note", {}, playtest ? WORDS.NOT_PLAYED : WORDS.NO_PLAYTEST);
    return [
      el("p", {}, WORDS.USED_IN(figures.used.text)),
      figures.effect && el("p", {}, WORDS.EFFECT_OF(figures.effect.text)),
      playtest.revision !== this.#draft.revision && el("p.note", {}, WORDS.STALE_PLAYTEST),
    ];
  }

  #drawProblems() {
    const { faults, isChecked } = this.#model;
    const tone = isChecked && (faults.length === 0 ? "good" : faults[0].severity === "error" ? "bad" : "wary");
    this.#summary.dataset.tone = tone || "";
    redraw(this.#summary, !isChecked ? WORDS.CHECKING : faults.length ? WORDS.PROBLEMS(faults.length) : WORDS.NO_PROBLEMS);
    redraw(this.#problemList, faults.map((fault) => this.#problem(fault)));
  }

  #problem({ file, line, message, hint, row, column, fix, deck }) {
    const view = this.#view;
    const link = (label, onclick) => el("button.link", { type: "button", onclick }, label);
    const goTo = this.#action(() => this.#grid.select(Math.max(view.order.indexOf(row), 0), view.columnOf(column)));
    const mend = this.#action(() =>
      row < 0 ? this.#model.reshape({ verb: "rename_column", columns: [column], text: fix }) : this.#model.set([row], [column], fix),
    );
    const place =
      row !== null
        ? link(row < 0 ? WORDS.AT_HEADINGS : WORDS.AT_ROW(row + this.#model.table.sheet.first_row), goTo)
        : deck !== null
          ? link(deck, () => this.#decks.choose(deck))
          : this.#editorPane.lineLink(line, WORDS.AT_LINE({ file, line }), file);
    return el("li", { "data-cell": `${row} ${column}` }, place, el("p", {}, `${message} ${hint}`), fix !== null && button(WORDS.CHANGE_TO(fix), mend, { disabled: !this.#model.isChecked }));
  }
}
