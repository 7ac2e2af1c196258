// The lobby's games, in groups, with a search by words and by the number of players.

import { el, fill, select } from "../dom.js";
import { WORDS } from "../words.js";

const GROUPS = ["own", "parts", "original", "alone", "two", "more"];

/** `draw(rulebook)` gives the list item of a game. */
export function catalogue(rulebooks, draw) {
  const most = Math.max(...rulebooks.map(({ players }) => players[1]));
  const counts = Array.from({ length: most }, (_, fewer) => [fewer + 1, WORDS.FOR_PLAYERS(fewer + 1)]);
  const search = el("input", { type: "search", "aria-label": WORDS.SEARCH, placeholder: WORDS.SEARCH, oninput: show });
  const players = select([[0, WORDS.ANY_PLAYERS], ...counts], 0, { "aria-label": WORDS.ANY_PLAYERS, onchange: show });
  const groups = el("div.groups");
  const noMatch = el("p", { role: "status" });

  function show() {
    const [words, count] = [plain(search.value).split(/\s+/), Number(players.value)];
    const found = rulebooks.filter(({ title, name, description, presets, usedBy, players: [least, most] }) => {
      const text = plain([title, name, description, ...presets.map((preset) => preset.name)].join(" "));
      return words.every((word) => text.includes(word)) && (count === 0 || (!usedBy && least <= count && count <= most));
    });
    const grouped = Map.groupBy(found, groupOf);
    const section = (group) =>
      el("section", {}, el("h3", {}, WORDS.GROUPS[group]), el("ul.boxes", {}, grouped.get(group).map(draw)));
    fill(groups, GROUPS.filter((group) => grouped.has(group)).map(section));
    fill(noMatch, found.length === 0 && WORDS.NO_MATCH);
  }

  show();
  return [rulebooks.length > 1 && el("search.row", {}, search, players), noMatch, groups];
}

/** In lower case, and without accents. */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function groupOf({ origin, usedBy, players: [, most] }) {
  if (usedBy) return "parts";
  if (GROUPS.includes(origin)) return origin;
  return most === 1 ? "alone" : most === 2 ? "two" : "more";
}
