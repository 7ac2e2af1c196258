// A draft in, the panel that plays it out: the table's own page, under the buttons of a playtest.

import { closeDialog, openDialog } from "/static/dialog.js";
import { button, el, fill, mainButton } from "/static/dom.js";
import { tableLink } from "/static/server.js";
import { SettingsFields } from "./settings.js";
import { attempt } from "./trouble.js";
import { WORDS } from "./words.js";

export class TablePanel {
  title = WORDS.table;
  #draft;
  #writing;
  #stage = el("div.stage");
  #note = el("p.note", { role: "status" });
  #replay = button(WORDS.replay, attempt(() => this.#replayGame()));
  #keep = button(WORDS.keepMoment, () => this.#askName());
  /** The game on the stage: its `frame`, the `text` of its rules, and a `note` on how it began. */
  #game = null;
  #settings;
  #openHands = el("input", { type: "checkbox" });

  constructor(draft, writing) {
    [this.#draft, this.#writing, this.#settings] = [draft, writing, new SettingsFields(draft)];
    const buttons = el("div.row", {}, button(WORDS.newGame, attempt(() => this.#askSettings())), this.#replay, this.#keep);
    this.element = el("div.playtest", {}, el("div.tools", {}, buttons, this.#note), this.#stage);
    draft.addEventListener("edit", () => this.#draw());
    this.#draw();
  }

  async play(asked, note = WORDS.currentRules) {
    const text = await this.#draft.soundText();
    this.#seat(await this.#draft.ask("play", { text, ...asked }), text, note);
  }

  /** Read from the frame, since a rematch moves it on to another table. */
  get #tableId() {
    const { frame, id } = this.#game;
    return frame.contentWindow.location.pathname.match(/^\/table\/(.+)/)?.[1] ?? id;
  }

  async #replayGame() {
    const text = await this.#draft.soundText();
    const replayed = await this.#draft.ask("replay", { text, table: this.#tableId });
    this.#seat(replayed, text, replayed.stopped ? WORDS.replayStopped(replayed) : WORDS.replayed(replayed.moves));
  }

  #seat({ id, token }, text, note) {
    const frame = el("iframe", { title: WORDS.table, src: tableLink(id, token) });
    this.#game = { id, frame, text, note };
    fill(this.#stage, frame);
    this.#draw();
  }

  #draw() {
    const game = this.#game;
    const isBehind = game !== null && game.text !== this.#draft.text;
    const note = isBehind ? WORDS.olderRules : (game?.note ?? WORDS.noGame);
    if (this.#note.textContent !== note) this.#note.textContent = note;
    this.#replay.disabled = !isBehind;
    this.#replay.toggleAttribute("data-main", isBehind);
    this.#keep.disabled = game === null;
  }

  async #askSettings() {
    await this.#draft.soundText();
    this.#settings.draw();
    const fields = [this.#settings.element, el("label.row", {}, this.#openHands, WORDS.openHands)];
    openForm(WORDS.newGame, fields, WORDS.deal, () => this.play({ ...this.#settings.chosen, open_hands: this.#openHands.checked }));
  }

  #askName() {
    const name = el("input", { required: true, maxlength: 200, autofocus: true });
    const fields = [el("p", {}, WORDS.aboutMoment), el("label.stack", {}, WORDS.exampleName, name)];
    openForm(WORDS.keepMoment, fields, WORDS.add, async () => {
      const example = await this.#draft.ask("moment", { table: this.#tableId, name: name.value });
      const wasCurrent = this.#game.text === this.#draft.text;
      this.#writing.append(example.text);
      if (wasCurrent) this.#game.text = this.#draft.text; // One more example changes no rule.
      this.#draw();
    });
  }
}

function openForm(title, fields, verb, work) {
  const onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    attempt(work)();
  };
  openDialog(title, el("form.stack", { onsubmit }, fields, mainButton(verb, null, { type: "submit" })));
}
