// The owner's dialog on a rulebook's real games: the players' notes, and the report beside the bots' figures.

import { openDialog } from "../dialog.js";
import { el, fill, select } from "../dom.js";
import { Refusal, fetchPlaytests, fetchReport } from "../server.js";
import { WORDS, dateOf, labelled, notePlace, versionName } from "../words.js";

export async function openPlaytests({ title, file, version }, owner) {
  const [head, report] = [el("div.stack"), el("div.stack", { role: "status" })];
  openDialog(WORDS.PLAYTESTS_OF(title), head, report);
  let latest = null;

  /** Shows what `work` gives, or its refusal, unless something else has been asked for since. */
  async function show(work) {
    const asked = (latest = {});
    fill(report, el("p.muted", {}, WORDS.REPORTING));
    const content = await work().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return el("p.trouble", {}, error.message);
    });
    if (asked === latest) fill(report, content);
  }

  const reportOn = async (key) => summary(await fetchReport(file, key, owner));
  await show(async () => {
    const { groups, notes } = await fetchPlaytests(file, owner);
    if (groups.length === 0) return el("p", {}, WORDS.NO_PEOPLE);
    const first = groups.find((group) => group.version === version) ?? groups[0];
    const choices = groups.map((group) => [group.key, groupName(group, version)]);
    const onchange = ({ target }) => show(() => reportOn(target.value));
    fill(
      head,
      notes.length > 0 && el("section", {}, el("h3", {}, WORDS.NOTES), el("ul.notes", {}, notes.map((note) => noteItem(note, version)))),
      el("label.stack", {}, el("h3", {}, WORDS.WHICH_GAMES), select(choices, first.key, { onchange })),
    );
    return reportOn(first.key);
  });
}

function groupName({ version, players, preset, differences, games }, current) {
  const settings = [versionName(version, current), WORDS.PLAYER_COUNT(players), preset, ...Object.entries(differences).map((pair) => pair.join(" = "))];
  return labelled(WORDS.GAME_COUNT(games), settings.filter(Boolean).join(", "));
}

function noteItem(note, current) {
  const { table, number, token, text, played, version, over } = note;
  const about = [notePlace(note), dateOf(played), versionName(version, current), !over && WORDS.SHOWS_HAND];
  const link = el("a", { href: `/table/${table}?note=${number}#${token}` }, text);
  return el("li", {}, link, el("p.muted", {}, about.filter(Boolean).join(" · ")));
}

function summary({ about, findings, headings, rows, page }) {
  const row = ([name, ...cells]) => el("tr", {}, el("th", { scope: "row" }, name), cells.map((cell) => el("td", {}, cell)));
  const head = el("thead", {}, el("tr", {}, headings.map((heading) => el("th", { scope: "col" }, heading))));
  return [
    el("p.muted", {}, about.join(" ")),
    rows.length > 0 && el("div.rule-table.figures", { tabindex: 0, role: "group", "aria-label": headings[0] }, el("table", {}, head, el("tbody", {}, rows.map(row)))),
    el("ul.findings", {}, findings.map((finding) => el("li", {}, finding))),
    el("a", { href: page, target: "_blank" }, WORDS.WHOLE_REPORT),
  ];
}
