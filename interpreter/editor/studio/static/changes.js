// A draft in, the panel that tells what it changes from the saved file out: the report of `diff`.

import { button, el } from "/static/dom.js";
import { Report, facts, failureElement, listBehind } from "./report.js";
import { WORDS } from "./words.js";

const FIRST_SECONDS = 5;
const LONGER_SECONDS = 30;
const MOST_UNFOLDED = 2;

const section = (title, ...content) => el("section.stack", {}, el("h2", {}, title), content);

export function changesPanel(draft, writing) {
  const report = new Report(draft, WORDS.changes, WORDS.compare, comparing(FIRST_SECONDS));

  function comparing(seconds) {
    return async (text, show) => {
      const { changes, examples_broken: broken } = await draft.ask("changes", { text });
      if (changes.length === 0) return show(el("p", {}, WORDS.noChanges));
      const glance = [
        section(WORDS.whatChanged, el("ul.entries", {}, changes.map(changeElement))),
        section(WORDS.broken, brokenList(broken)),
      ];
      show(glance, section(WORDS.inPlay, el("p", {}, WORDS.playing(seconds))));
      const played = await draft.ask("compare", { text, seconds });
      const longer = () => report.refresh(comparing(LONGER_SECONDS));
      const more = played.games > 0 && el("p", {}, button(WORDS.playLonger(LONGER_SECONDS), longer));
      show(glance, section(WORDS.inPlay, verdictElement(played), figuresElement(played), more));
    };
  }

  function place({ version, file, line }) {
    if (!draft.saved.file.endsWith(file)) return el("span.muted", {}, file);
    return version === "new" ? writing.lineLink(line) : el("span.muted", {}, WORDS.oldLine(line));
  }

  function changeElement(change) {
    const lines = change.lines.map(({ version, text }) => (version === "old" ? el("del", {}, `− ${text}`) : el("ins", {}, `+ ${text}`)));
    return el("li", {}, el("p", {}, change.text, " ", place(change)), lines.length > 0 && el("pre", {}, lines));
  }

  function brokenList(broken) {
    if (broken.length === 0) return el("p", {}, WORDS.noneBroken);
    const list = el("ul.entries", {}, broken.map(brokenElement));
    return el("details", { open: broken.length <= MOST_UNFOLDED }, el("summary", {}, WORDS.brokenCount(broken.length)), list);
  }

  function brokenElement(example) {
    return el("li", {}, writing.lineLink(example.line, example.name), failureElement(example, writing));
  }

  function verdictElement({ same_play: isSame, games, games_unlike: unlike, first_divergence: found }) {
    if (isSame || !games) return el("p", {}, isSame ? WORDS.samePlay : WORDS.noTable);
    if (!found) return el("p", {}, unlike ? WORDS.notTraced : WORDS.noDivergence);
    const cause = found.line !== null && [WORDS.cause(found.certain), found.change, " ", place(found)];
    return el(
      "div",
      {},
      el("p", {}, WORDS.divergence(found.subject, found.moves.length)),
      facts([WORDS.before, found.old], [WORDS.after, found.new], cause),
      found.moves.length > 0 && listBehind(WORDS.theMoves, found.moves.map(({ seat, label }) => WORDS.move(seat, label))),
    );
  }

  return report;
}

function figuresElement({ games, games_unlike: unlike, metrics }) {
  if (!games) return null;
  const headings = WORDS.figureHeadings.map((heading) => el("th", { scope: "col" }, heading));
  return el("table", {}, el("caption", {}, WORDS.played(games, unlike)), el("tr", {}, headings), metrics.map(figureRow));
}

function figureRow({ label, is_rate: isRate, old, new: now, interval, verdict, significant }) {
  const style = { style: isRate ? "percent" : "decimal", maximumFractionDigits: 1, minimumFractionDigits: 1 };
  const shift = interval?.map((bound) => bound.toLocaleString("en", { ...style, signDisplay: "exceptZero" }));
  const cells = [...[old, now].map((value) => value.toLocaleString("en", style)), shift && WORDS.interval(...shift), WORDS.verdicts[verdict]];
  return el("tr", { "data-tone": significant && "wary" }, el("th", { scope: "row" }, label), cells.map((cell) => el("td", {}, cell)));
}
