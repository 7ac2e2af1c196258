// The Playtest panel: the report of `simulate` on the draft.

import { el, select } from "/static/dom.js";
import { LOCALE, STUDIO_WORDS as WORDS } from "/static/words.js";
import { Report } from "./report.js";
import { followRun, pageElement } from "./run.js";
import { SettingsFields } from "./settings.js";

const GAMES = [50, 200, 1000, 5000, 20_000];

export const botsField = () => select(Object.entries(WORDS.BOT_NAMES), "skilled");

/** Null leaves the choice to the server, as a command with no bot named does. */
export const chosenBot = ({ value }) => (value === "skilled" ? null : value);

export function playtestPanel(draft) {
  const settings = new SettingsFields(draft);
  const bots = botsField();
  const games = select([["", WORDS.USUAL_GAMES], ...GAMES.map((count) => [count, count.toLocaleString(LOCALE)])], "");
  const fields = [settings.element, el("label.row", {}, WORDS.BOTS, bots), el("label.row", {}, WORDS.GAMES, games)];
  draft.addEventListener("check", () => settings.draw());

  async function write(text, show) {
    const body = { text, bot: chosenBot(bots), games: Number(games.value) || null, ...settings.chosen };
    const { revision } = draft;
    const { data, page } = await followRun(draft, "playtest", body, body.games ? WORDS.PLAYTESTING_GAMES(body.games) : WORDS.PLAYTESTING, show);
    if (data) draft.fire("playtest", { revision, cards: data.cards });
    show(page ? pageElement(page, WORDS.PLAYTEST_REPORT, data.file) : el("p", {}, WORDS.STOPPED_EARLY));
  }

  return new Report(draft, WORDS.PLAYTEST, WORDS.RUN_PLAYTEST, write, { fields, intro: [WORDS.ABOUT_PLAYTEST, WORDS.ABOUT_PLAYTEST_BOTS] });
}
