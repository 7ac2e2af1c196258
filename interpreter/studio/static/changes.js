// The Changes panel: the report of `diff` on the draft against an earlier version, and the way back to one.

import { button, el, fill, select } from "/static/dom.js";
import { STUDIO_WORDS as WORDS, timeOf } from "/static/words.js";
import { guarded } from "./errors.js";
import { botsField, chosenBot } from "./playtest.js";
import { Report, facts, failureElement, foldedList } from "./report.js";
import { followRun, pageElement } from "./run.js";
import { SettingsFields } from "./settings.js";

const SECONDS = [5, 20, 120];
const MAX_UNFOLDED = 2;

const section = (title, ...content) => el("section.stack", {}, el("h2", {}, title), content);

export function changesPanel(draft, saving, editorPane) {
  const settings = new SettingsFields(draft, WORDS.AUTOMATIC, WORDS.AUTOMATIC);
  const bots = botsField();
  const time = select(SECONDS.map((seconds) => [seconds, WORDS.SECONDS(seconds)]), 20);
  const versions = el("select", { onchange: () => report.refresh() });
  const goBack = button(WORDS.GO_BACK, guarded(goBackToVersion));
  const wentBack = el("span.row", { role: "status" });
  const history = el("div.history", { hidden: true }, el("label.row", {}, WORDS.COMPARE_WITH, versions), goBack, wentBack);
  const fields = [history, settings.element, el("label.row", {}, WORDS.BOTS, bots), el("label.row", {}, WORDS.TIME, time)];
  const report = new Report(draft, WORDS.CHANGES, WORDS.COMPARE, write, { fields });
  /** The number of the version in the latest report. */
  let compared = null;
  const chosen = () => saving.versions.find(({ number }) => number === (Number(versions.value) || compared));

  function drawVersions() {
    const { value } = versions;
    const options = saving.versions.map((each) => el("option", { value: each.number }, `${each.number}. ${WORDS.VERSION_CAUSES[each.cause]}, ${timeOf(1000 * each.at)}`));
    fill(versions, el("option", { value: "" }, WORDS.BEFORE_LAST_CHANGE), options).value = value;
    if (versions.selectedIndex < 0) versions.value = "";
    history.hidden = options.length === 0;
    goBack.disabled = !chosen();
  }

  async function goBackToVersion() {
    const [version, { revision }] = [chosen(), draft];
    await saving.goBack(version.number);
    const undo = () => draft.undo() && report.refresh();
    fill(wentBack, draft.revision === revision ? WORDS.ALREADY_THERE : [WORDS.WENT_BACK(version.number), button(WORDS.UNDO, undo)]);
    versions.value = "";
    report.refresh();
  }

  /** What the designer's text was made from stands in for a file that has changed under it. */
  function baseline() {
    if (versions.value) return { number: Number(versions.value) };
    const { conflicts, edits } = draft.texts;
    return { since: saving.since, bases: Object.fromEntries(conflicts.map((key) => [key, edits.get(key).base.text ?? ""])) };
  }

  async function write(text, show) {
    show();
    await saving.listVersions();
    const both = { text, ...baseline() };
    const { changes, examples_broken: broken, version } = await draft.request("changes", both);
    compared = version?.number ?? null;
    drawVersions();
    const outside = [...saving.changedOutside].filter((path) => changes.some(({ file }) => file.split("#")[0] === path));
    const theirs = outside.filter((path) => !draft.texts.conflicts.includes(draft.keyOf(path)));
    const basis = version ? WORDS.COMPARED_WITH[version.cause]({ number: version.number, time: timeOf(1000 * version.at) }) : WORDS.COMPARED_WITH_SAVED;
    const against = el("p.muted", {}, basis, theirs.length > 0 && ` ${WORDS.CHANGED_OUTSIDE(theirs)}`);
    if (changes.length === 0) return show(el("div", {}, el("p", {}, WORDS.NO_CHANGES), against));
    const summary = [
      section(WORDS.WHAT_CHANGED, against, el("ul.entries", {}, changes.map(changeElement))),
      section(WORDS.BROKEN, brokenList(broken)),
    ];
    const [verdict, charts] = [el("div.stack"), el("div")];
    if (!show(summary, section(WORDS.IN_PLAY, verdict, charts))) return;
    const body = { ...both, ...settings.chosen, bot: chosenBot(bots), seconds: Number(time.value) };
    const showEarlyVerdict = (data) => {
      fill(verdict, data.played && el("p.played", {}, data.played), findingsElement(data), verdictElement(data));
      return WORDS.CHARTING;
    };
    const { data, page } = await followRun(draft, "compare", body, WORDS.COMPARING(body.seconds), (bar) => fill(charts, bar), showEarlyVerdict);
    // The page opens with what was played, and with the findings in more detail.
    fill(verdict, data ? verdictElement(data) : el("p", {}, WORDS.STOPPED_EARLY));
    fill(charts, page && pageElement(page, WORDS.CHANGES_REPORT, data.file));
  }

  function place({ version, file, line }) {
    const path = file === draft.main ? undefined : file;
    if (version !== "new") return el("span.muted", {}, path ? WORDS.OLD_LINE_IN_FILE({ file: path, line }) : WORDS.OLD_LINE(line));
    if (draft.read(file) === undefined) return el("span.muted", {}, file);
    return editorPane.lineLink(line, path && WORDS.LINE_IN_FILE({ file, line }), path);
  }

  function changeElement(change) {
    const lines = change.lines.map(({ version, text }) => (version === "old" ? el("del", {}, `− ${text}`) : el("ins", {}, `+ ${text}`)));
    return el("li", {}, el("p", {}, change.text, " ", place(change)), lines.length > 0 && el("pre", {}, lines));
  }

  function brokenList(broken) {
    if (broken.length === 0) return el("p", {}, WORDS.NONE_BROKEN);
    const list = el("ul.entries", {}, broken.map(brokenElement));
    return el("details", { open: broken.length <= MAX_UNFOLDED }, el("summary", {}, WORDS.BROKEN_COUNT(broken.length)), list);
  }

  function brokenElement(example) {
    return el("li", {}, editorPane.lineLink(example.line, example.name), failureElement(example, editorPane));
  }

  function findingsElement({ sentences }) {
    return sentences.length > 0 && el("ul.entries", {}, sentences.map((text) => el("li", {}, text)));
  }

  function verdictElement({ same_play: isSame, flags, games, games_unlike: unlike, first_divergence: found, interrupted }) {
    if (isSame) return el("p", {}, WORDS.SAME_PLAY);
    if (!found && interrupted) return !games && el("p", {}, WORDS.STOPPED_EARLY);
    if (!found && !games) return el("p", {}, flags ? WORDS.NO_GAME_ENDED : WORDS.NO_TABLE);
    if (!found) return el("p", {}, unlike ? WORDS.NOT_TRACED : WORDS.NO_DIVERGENCE);
    const test = found.condition;
    const why = test !== null && [WORDS.WHY, test.holds === "old" ? WORDS.HELD_BEFORE(test.text) : WORDS.HOLDS_NOW(test.text), " ", place({ ...test, version: "new" })];
    const cause = found.line !== null && [found.certain ? WORDS.CERTAIN_CAUSE : WORDS.LIKELY_CAUSE, found.change, " ", place(found)];
    return el(
      "div",
      {},
      el("p", {}, found.moves.length ? WORDS.DIVERGENCE({ subject: found.subject, count: found.moves.length }) : WORDS.DIVERGENCE_AT_START(found.subject)),
      facts([WORDS.BEFORE, found.old], [WORDS.AFTER, found.new], why, cause),
      found.moves.length > 0 && foldedList(WORDS.THE_MOVES, found.moves.map(({ seat, label }) => WORDS.MOVE({ seat: seat + 1, label }))),
    );
  }

  draft.addEventListener("versions", drawVersions);
  draft.addEventListener("check", () => settings.draw());
  draft.addEventListener("edit", () => fill(wentBack));
  versions.addEventListener("change", drawVersions);
  return report;
}
