// The fields that choose a preset and a number of players.

import { el, fill, select } from "/static/dom.js";
import { STUDIO_WORDS as WORDS, worded } from "/static/words.js";

export class SettingsFields {
  element = el("div.settings");
  #draft;
  #players = null;
  #preset = null;
  #drawnFor = null;
  #unchosen;

  /** The labels say what happens if no preset, or no number of players, is chosen. */
  constructor(draft, noPreset = WORDS.NO_PRESET, noPlayers = WORDS.USUAL_PLAYERS) {
    [this.#draft, this.#unchosen] = [draft, { noPreset, noPlayers }];
    this.draw();
  }

  get chosen() {
    return { players: Number(this.#players?.value) || null, preset: this.#preset?.value || null };
  }

  /** Follows the latest check of the text, and keeps what was chosen if it is still offered. */
  draw() {
    const outline = this.#draft.checked?.outline;
    const offered = JSON.stringify([outline?.players, outline?.presets]);
    if (!outline || offered === this.#drawnFor) return;
    const { players: [least, most], presets } = outline;
    const counts = Array.from({ length: most - least + 1 }, (_, more) => [least + more, least + more]);
    const players = select([["", this.#unchosen.noPlayers], ...counts], this.chosen.players);
    const preset = select([["", this.#unchosen.noPreset], ...presets.map(({ name }) => [name, worded(name, "preset")])], this.chosen.preset);
    preset.onchange = () => (players.value = presets[preset.selectedIndex - 1]?.players ?? "");
    [this.#players, this.#preset, this.#drawnFor] = [players, preset, offered];
    fill(
      this.element,
      presets.length > 0 && el("label.row", {}, WORDS.PRESET, preset),
      most > least && el("label.row", {}, WORDS.PLAYERS, players),
    );
  }
}
