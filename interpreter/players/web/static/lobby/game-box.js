// A game in the lobby: the box that opens a table, and under it, what the owner can do with the game.

import { el } from "../dom.js";
import { HOME_WORDS, PRINT_WORDS, WORDS, labelled, playerRange } from "../words.js";
import { openPlaytests } from "./playtests.js";
import { openPrint } from "./print.js";

export const studioLink = (name) => `/studio/${encodeURIComponent(name)}`;

/** `open(rulebook)` is called when it is picked, and `openMenu(rulebook)` when the owner asks for more. */
export function gameBox(rulebook, open, owner, openMenu) {
  const { title, name, file, folder, origin, description, tables, usedBy } = rulebook;
  const notes = tables.reduce((sum, table) => sum + table.notes, 0);
  const played = WORDS.PLAYTESTS([WORDS.GAME_COUNT(tables.length), notes && WORDS.NOTE_COUNT(notes)].filter(Boolean).join(", "));
  const tool = (label, onclick) => el("button", { type: "button", "aria-label": labelled(label, title), onclick }, label);
  return el(
    "li",
    {},
    el(
      "button.box",
      { type: "button", "data-rulebook": name, onclick: () => open(rulebook) },
      el("b", {}, title || name),
      // Two files may have one title.
      ["own", "mine"].includes(origin) && el("span.place", {}, folder ? `${folder}/${file}` : file),
      el("span", {}, description),
      el("small", {}, caption(rulebook)),
    ),
    owner &&
      el(
        "div.tools",
        {},
        el("a", { href: studioLink(usedBy?.[0]?.name ?? name), "aria-label": WORDS.EDIT_ONE(title || name) }, WORDS.EDIT),
        !usedBy && tool(PRINT_WORDS.PRINT, () => openPrint(rulebook)),
        (!usedBy || origin === "mine") && tool(HOME_WORDS.MORE, () => openMenu(rulebook)),
      ),
    owner && tables.length > 0 && el("button.playtests", { type: "button", onclick: () => openPlaytests(rulebook, owner) }, played),
  );
}

function caption({ usedBy, errors, players }) {
  if (usedBy) return usedBy.length ? WORDS.PART_OF(usedBy.map(({ title }) => title)) : WORDS.UNUSED_PART;
  return errors.length ? WORDS.ERRORS(errors.length) : playerRange(...players);
}
