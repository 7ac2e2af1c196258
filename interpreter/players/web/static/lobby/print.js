// The dialog that prints a game, or one of its decks. The studio opens it too, so it uses only base.css.

import { openDialog } from "../dialog.js";
import { el, fill, mainButton, select } from "../dom.js";
import { Refusal, askHome } from "../server.js";
import { recall, remember } from "../storage.js";
import { PRINT_WORDS as WORDS, WORDS as TABLE_WORDS, named, useNames, worded } from "../words.js";
import { download, once, troubleLine } from "./requests.js";

const BLEED_MM = 3;
const LETTER_REGIONS = ["US", "CA", "MX", "PH", "CL", "CO", "VE"];

/** `unsaved` is the studio's `{text, files}`, to print in place of what is saved. */
export function openPrint({ name, title }, unsaved = {}) {
  const usualPaper = LETTER_REGIONS.includes(navigator.language.split("-").at(-1)) ? "letter" : "a4";
  const format = select(Object.entries(WORDS.FORMATS), "pdf");
  const paper = select(Object.entries(WORDS.PAPERS), recall("paper", usualPaper));
  const preset = select([], null, { onchange: () => offer({ players: undefined }) });
  const players = select([], null, { onchange: () => offer() });
  const content = select([], null);
  const [backs, bleed] = [el("input", { type: "checkbox" }), el("input", { type: "checkbox" })];
  const [trouble, result] = [troubleLine(), el("div.stack", { role: "status" })];
  const submit = mainButton(WORDS.DOWNLOAD, null, { type: "submit", disabled: true });
  let decks = [];
  let latest = null;

  const settings = () => ({ name, ...unsaved, preset: preset.value || undefined, players: Number(players.value) || undefined });
  const ask = (verb, more) => askHome(verb, { ...settings(), ...more }, recall("owner"));
  const show = (control, isShown) => (control.closest("label").hidden = !isShown);

  /** The decks, and the cards too, may depend on the preset and on the number of players. */
  async function offer(more) {
    const asked = (latest = {});
    const found = await ask("print-choices", more).catch((error) => {
      if (error instanceof Refusal) return error;
      throw error;
    });
    if (asked !== latest) return;
    submit.disabled = found instanceof Refusal;
    fill(trouble, submit.disabled && found.message);
    if (submit.disabled) return;
    useNames(found.names);
    const [least, chosen, most] = found.players;
    setOptions(preset, [["", TABLE_WORDS.NO_PRESET], ...found.presets.map((each) => [each, worded(each, "preset")])]);
    setOptions(players, Array.from({ length: most - least + 1 }, (_, more) => [least + more, least + more]), chosen);
    decks = found.decks;
    showWhatApplies();
  }

  function showWhatApplies() {
    const isPdf = format.value === "pdf";
    const whole = isPdf && paper.value !== "card" ? [["", WORDS.EVERYTHING], ["cards", WORDS.ALL_CARDS], ["rules", WORDS.RULES]] : [["", WORDS.ALL_CARDS]];
    setOptions(content, [...whole, ...decks.map((deck) => [`deck:${deck}`, TABLE_WORDS.DECK(named(deck, "deck"))])]);
    for (const control of [preset, players, content]) show(control, control.length > 1);
    show(paper, isPdf);
    show(backs, format.value !== "tts" && content.value !== "rules");
    show(bleed, format.value !== "tts" && content.value !== "rules");
  }

  async function print() {
    const isOn = (box) => box.checked && !box.closest("label").hidden;
    const deck = content.value.startsWith("deck:") ? content.value.slice("deck:".length) : undefined;
    const only = (deck === undefined && content.value) || undefined;
    remember("paper", paper.value);
    fill(result, el("p.muted", {}, WORDS.WORKING));
    const asked = { format: format.value, paper: paper.value, deck, only, backs: isOn(backs), bleed: isOn(bleed) ? BLEED_MM : 0 };
    const reply = await ask("print", asked).finally(() => fill(result));
    const isOnSheets = asked.format === "pdf" && asked.paper !== "card" && only !== "rules";
    fill(result, el("p", {}, WORDS.READY, " ", download(reply), ".", isOnSheets && [" ", WORDS.ACTUAL_SIZE]), reply.notes.map((note) => el("p.muted", {}, note)));
  }

  const field = (label, control) => el("label.pair", {}, el("span", {}, label), control);
  const tick = (label, box) => el("label", {}, box, " ", label);
  const fields = [field(WORDS.FORMAT, format), field(WORDS.CONTENT, content), field(TABLE_WORDS.PRESET, preset), field(TABLE_WORDS.PLAYERS, players)];
  const layout = [field(WORDS.PAPER, paper), tick(WORDS.BACKS, backs), tick(WORDS.BLEED(BLEED_MM), bleed)];
  openDialog(WORDS.PRINT_ONE(title), el("form.stack", { onsubmit: once(trouble, print), onchange: showWhatApplies }, fields, layout, trouble, submit, result));
  showWhatApplies();
  offer();
}

/** The choice stays if it is still offered. */
function setOptions(control, options, chosen = control.value) {
  fill(control, options.map(([value, label]) => el("option", { value: String(value), selected: String(value) === String(chosen) }, label)));
}
