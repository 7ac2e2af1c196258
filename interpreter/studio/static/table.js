// The Table panel: the table's own page in a frame, under the buttons that start and replay a game.

import { closeDialog, openDialog } from "/static/dialog.js";
import { button, el, fill, mainButton } from "/static/dom.js";
import { tableLink } from "/static/server.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";
import { SettingsFields } from "./settings.js";
import { guarded } from "./errors.js";

export class TablePanel {
  title = WORDS.TABLE;
  #draft;
  #editorPane;
  #stage = el("div.stage");
  #note = el("p.note", { role: "status" });
  #replay = button(WORDS.REPLAY, guarded(() => this.#replayGame()));
  #keep = button(WORDS.KEEP_MOMENT, () => this.#askName());
  /** The game that is shown: its `frame`, the `revision` of its rules, and a `note` on how it began. */
  #game = null;
  #settings;
  #openHands = el("input", { type: "checkbox" });

  constructor(draft, editorPane) {
    [this.#draft, this.#editorPane, this.#settings] = [draft, editorPane, new SettingsFields(draft)];
    const buttons = el("div.row", {}, button(WORDS.NEW_GAME, guarded(() => this.#askSettings())), this.#replay, this.#keep);
    this.element = el("div.playtest", {}, el("div.tools", {}, buttons, this.#note), this.#stage);
    draft.addEventListener("edit", () => this.#draw());
    this.#draw();
  }

  async play(body, note = WORDS.CURRENT_RULES) {
    const text = await this.#draft.validText();
    const { revision } = this.#draft;
    this.#showGame(await this.#draft.request("play", { text, ...body }), revision, note);
  }

  /** Read from the frame, since a rematch moves it on to another table. */
  get #tableId() {
    const { frame, id } = this.#game;
    return frame.contentWindow.location.pathname.match(/^\/table\/(.+)/)?.[1] ?? id;
  }

  async #replayGame() {
    const text = await this.#draft.validText();
    const { revision } = this.#draft;
    const replayed = await this.#draft.request("replay", { text, table: this.#tableId });
    this.#showGame(replayed, revision, replayNote(replayed));
  }

  #showGame({ id, token }, revision, note) {
    const frame = el("iframe", { title: WORDS.TABLE, src: tableLink(id, token) });
    this.#game = { id, frame, revision, note };
    fill(this.#stage, frame);
    this.#draw();
  }

  #draw() {
    const game = this.#game;
    const isStale = game !== null && game.revision !== this.#draft.revision;
    const note = isStale ? WORDS.OLDER_RULES : (game?.note ?? WORDS.NO_GAME);
    if (this.#note.textContent !== note) this.#note.textContent = note;
    this.#replay.disabled = !isStale;
    this.#replay.toggleAttribute("data-main", isStale);
    this.#keep.disabled = game === null;
  }

  async #askSettings() {
    await this.#draft.validText();
    this.#settings.draw();
    const fields = [this.#settings.element, el("label.row", {}, this.#openHands, WORDS.OPEN_HANDS)];
    openForm(WORDS.NEW_GAME, fields, WORDS.DEAL, () => this.play({ ...this.#settings.chosen, open_hands: this.#openHands.checked }));
  }

  #askName() {
    const name = el("input", { required: true, maxlength: 200, autofocus: true });
    const fields = [el("p", {}, WORDS.ABOUT_MOMENT), el("label.stack", {}, WORDS.EXAMPLE_NAME, name)];
    openForm(WORDS.KEEP_MOMENT, fields, WORDS.ADD, async () => {
      const example = await this.#draft.request("moment", { table: this.#tableId, name: name.value });
      const wasCurrent = this.#game.revision === this.#draft.revision;
      this.#editorPane.append(example.text);
      if (wasCurrent) this.#game.revision = this.#draft.revision; // One more example changes no rule.
      this.#draw();
    });
  }
}

function openForm(title, fields, verb, work) {
  const onsubmit = (event) => {
    event.preventDefault();
    closeDialog();
    guarded(work)();
  };
  openDialog(title, el("form.stack", { onsubmit }, fields, mainButton(verb, null, { type: "submit" })));
}

function replayNote({ made, moves, stopped, is_same_deal: isSameDeal }) {
  if (!moves) return isSameDeal ? WORDS.SAME_DEAL : WORDS.DEAL_DIFFERS;
  const partly = stopped && WORDS.REPLAY_STOPPED({ made, count: moves, player: stopped.player, label: stopped.label, reason: stopped.reason });
  return isSameDeal ? partly || WORDS.REPLAYED_UNDER_NEW_RULES(moves) : `${WORDS.DEAL_DIFFERS} ${partly || WORDS.REPLAYED(moves)}`;
}
