// The table that the grid shows. It follows the draft, and sends each edit to the server, which gives the file's new text.

import { Refusal } from "/static/server.js";
import { GRID_WORDS as WORDS } from "/static/words.js";

const FACES_MS = 300;

/** Fires "change" when there is something new to draw, and "error" with a refusal. */
export class CardsModel extends EventTarget {
  titles = [];
  /** `{title, of_cards, file, sheet, place, note, names, pictures}`, or null. */
  table = null;
  /** `{lists, place, folder, note}`, or null if the game has no `decks`. */
  decks = null;
  faults = [];
  /** The view of each card by its name, from the latest text that had no error. */
  faces = new Map();
  /** Grows whenever rows may have moved. */
  shape = 0;
  #draft;
  #isShown;
  #title = null;
  /** The text that `table.sheet` was read from. */
  #content;
  #revision = null;
  #facesOf = null;
  #facesTimer;
  #isDrawingFaces = false;
  #queue = Promise.resolve();
  #pending = 0;
  #reshaping = 0;
  #failures = 0;
  #isWriting = false;

  constructor(draft, isShown) {
    super();
    [this.#draft, this.#isShown] = [draft, isShown];
    draft.addEventListener("edit", () => isShown() && this.follow());
    draft.addEventListener("check", () => isShown() && this.#load().catch((error) => this.#fail(error)));
  }

  /** Whether `faults` are those of the text as it is. */
  get isChecked() {
    return this.#revision === this.#draft.revision && this.#pending === 0;
  }

  /** Errors outside the decks, with which no card can be drawn. */
  get hasRuleErrors() {
    return this.faults.some(({ severity, deck }) => severity === "error" && deck === null);
  }

  /** Not while rows may be about to move. */
  get canEdit() {
    return this.#reshaping === 0;
  }

  nameOf(row) {
    const { names, sheet } = this.table;
    return names?.[row] ?? sheet.rows[row]?.[sheet.name_column] ?? "";
  }

  open(title) {
    this.#title = title;
    return this.follow();
  }

  /** Catches up with the draft: the cells at once, and their faults when it has been checked. */
  async follow() {
    const { table } = this;
    const content = table?.place && this.#draft.read(table.file);
    if (!this.#isWriting && content && content !== this.#content) this.#send([], true);
    this.#changed();
    await (this.#draft.checked ? this.#load() : this.#draft.check(false)).catch((error) => this.#fail(error));
  }

  /** Resolves once the edits so far have been made, and the table read again. */
  async settled() {
    await this.#queue;
    while (!this.#draft.checked) await this.#draft.check(false);
    await this.#load();
  }

  /** Sets cells. They show at once, so that typing can go on. */
  set(rows, columns, text) {
    const { sheet, names } = this.table;
    for (const row of rows.filter((each) => text.trim() || each < sheet.rows.length)) {
      sheet.rows[row] ??= sheet.headings.map(() => "");
      for (const column of columns) sheet.rows[row][column] = text.trim();
      if (names && columns.includes(sheet.name_column)) names[row] = null;
    }
    return this.#send([{ verb: "set", rows, columns, text }], false);
  }

  /** Makes edits that may move rows or columns. */
  reshape(...edits) {
    return this.#send(edits, true);
  }

  /** `counts` are texts as typed, by card. */
  setCounts(deck, counts) {
    for (const [card, text] of Object.entries(counts)) deck.counts[card] = Number(text) || 0;
    const cards = this.table.sheet.rows.map((_, row) => this.nameOf(row));
    return this.#inTurn(false, async () => {
      await this.#draft.load([this.#draft.keyOf(deck.place.file)]);
      await this.#rewrite("deck", deck.place, { deck: deck.name, counts, cards });
    });
  }

  #send(edits, reshapes) {
    const { table } = this;
    return this.#inTurn(reshapes, async () => {
      const content = this.#draft.read(table.file);
      if (edits.length > 0 && content !== this.#content) throw new Refusal(WORDS.CHANGED_MEANWHILE);
      const reading = this.#rewrite("cells", table.place, { edits });
      // A table that has gone is no refusal: the check that follows says what there is.
      const reply = await (edits.length > 0 ? reading : reading.catch(() => null));
      if (!reply) return;
      if (edits.length === 0) this.#content = content;
      if (reshapes) [table.names, this.faults, this.shape] = [null, this.faults.filter(({ row }) => row === null), this.shape + 1];
      if (reshapes || this.#pending === 1) table.sheet = reply.sheet;
    });
  }

  async #rewrite(verb, place, body) {
    const content = this.#draft.read(place.file) ?? "";
    const reply = await this.#draft.request(verb, { content, place, ...body });
    if ((this.#draft.read(place.file) ?? "") !== content) throw new Refusal(WORDS.CHANGED_MEANWHILE);
    if (body.edits?.length === 0) return reply;
    if (place.file === this.table.file && content === this.#content) this.#content = reply.text;
    this.#isWriting = true;
    this.#draft.replace({ [place.file]: reply.text });
    this.#isWriting = false;
    return reply;
  }

  /**
   * Resolves to whether the work was done. After a refusal, what was waiting is dropped: its rows may not exist.
   * It takes its turn with saves, so that Ctrl+S just after typing saves what was typed.
   */
  #inTurn(reshapes, work) {
    const failures = this.#failures;
    [this.#pending, this.#reshaping] = [this.#pending + 1, this.#reshaping + reshapes];
    this.#changed();
    this.#queue = this.#draft.inTurn(async () => {
      try {
        if (failures === this.#failures) await work();
      } catch (error) {
        this.#failures += 1;
        this.#fail(error);
      }
      [this.#pending, this.#reshaping] = [this.#pending - 1, this.#reshaping - reshapes];
      this.#changed();
      if (this.#pending === 0 && this.#draft.checked) this.#load().catch((error) => this.#fail(error));
      return failures === this.#failures;
    });
    return this.#queue;
  }

  async #load() {
    const [draft, title] = [this.#draft, this.#title];
    const { revision } = draft;
    const { titles, table, decks, faults } = await draft.request("cards", { text: draft.text, table: title });
    if (revision !== draft.revision || title !== this.#title || this.#pending > 0) return;
    if (table?.title !== this.table?.title) this.faces = new Map();
    Object.assign(this, { titles, table, decks, faults });
    [this.#revision, this.#title, this.#content] = [revision, table?.title ?? null, table && draft.read(table.file)];
    this.#changed();
    this.#askForFaces();
  }

  #askForFaces() {
    clearTimeout(this.#facesTimer);
    this.#facesTimer = setTimeout(() => this.#loadFaces().catch((error) => this.#fail(error)), this.faces.size && FACES_MS);
  }

  /** One request at a time, since a long list takes seconds to compile. */
  async #loadFaces() {
    const [draft, title] = [this.#draft, this.#title];
    const wanted = `${draft.revision} ${title}`;
    if (this.#isDrawingFaces || !this.isChecked || this.hasRuleErrors || !this.table?.of_cards || !this.#isShown()) return;
    if (wanted === this.#facesOf && this.faces.size > 0) return;
    this.#isDrawingFaces = true;
    const { cards } = await draft.request("faces", { text: draft.text, table: title }).finally(() => (this.#isDrawingFaces = false));
    if (cards && title === this.#title) [this.faces, this.#facesOf] = [new Map(cards.map((card) => [card.name, card])), wanted];
    this.#changed();
    if (wanted !== `${draft.revision} ${this.#title}`) this.#askForFaces();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  #fail(detail) {
    this.dispatchEvent(new CustomEvent("error", { detail }));
  }
}
