// The tables to carry on and the finished ones: all of them for the owner, and for a guest, those that this browser sat at.

import { closeDialog, openDialog } from "../dialog.js";
import { button, el, fill, mainButton } from "../dom.js";
import { Refusal, fetchVisited, removeTable, tableLink } from "../server.js";
import { forget, names, recall, remember } from "../storage.js";
import { WORDS, dateOf, versionName, whoWins } from "../words.js";
import { troubleLine } from "./requests.js";
import { hostToken } from "./setup.js";

const SHOWN_AT_FIRST = matchMedia("(width < 600px)").matches ? 3 : 8;
const ASKED_AT_ONCE = 100;

/** The headings of the lists that are shown in full. They stay so when the lobby is drawn again. */
const expanded = new Set();

const ownToken = (id) => recall(`seat:${id}`) ?? recall(`host:${id}`);

export async function visitedTables() {
  const ids = [...new Set([...names("seat:"), ...names("host:")].map((name) => name.slice(name.indexOf(":") + 1)))];
  const tables = [];
  for (let first = 0; first < ids.length; first += ASKED_AT_ONCE) {
    const tokens = Object.fromEntries(ids.slice(first, first + ASKED_AT_ONCE).map((id) => [id, ownToken(id)]));
    tables.push(...(await fetchVisited(tokens)).tables);
  }
  return { tables: tables.sort((one, other) => other.created.localeCompare(one.created)), damaged: 0 };
}

/** `rulebooks` has each rulebook as it is now, by its file. `changed()` is called after a removal. */
export function tableLists({ tables, damaged }, rulebooks, owner, changed) {
  const list = (heading, some) => {
    const item = (table) => {
      const { names, version } = rulebooks.get(table.rulebook) ?? {};
      const title = new Map(Object.entries(names?.title ?? {})).get(table.title) ?? table.title;
      return tableItem({ ...table, title }, version, owner, changed);
    };
    const shown = expanded.has(heading) ? some : some.slice(0, SHOWN_AT_FIRST);
    const items = el("ul.boxes", {}, shown.map(item));
    const showAll = () => {
      expanded.add(heading);
      fill(items, some.map(item));
      more.remove();
      items.children[SHOWN_AT_FIRST].querySelector("a").focus();
    };
    const more = some.length > shown.length && button(WORDS.SHOW_ALL(some.length), showAll);
    return some.length > 0 && el("section", {}, el("h2", {}, heading), items, more);
  };
  return [
    list(WORDS.YOUR_TABLES, tables.filter(({ over }) => !over)),
    list(WORDS.FINISHED_TABLES, tables.filter(({ over }) => over)),
    damaged > 0 && el("p.trouble", {}, WORDS.DAMAGED(damaged)),
  ];
}

/** Among several people, a browser that has never sat there is not handed anybody's cards. */
function resumeToken({ id, tokens, one_screen: oneScreen }) {
  if (!tokens) return ownToken(id);
  const people = tokens.seats.filter(Boolean);
  if (oneScreen || people.length < 2) return hostToken(tokens, true);
  return recall(`seat:${id}`) ?? (oneScreen === false ? tokens.host : tokens.screen);
}

function resultOf({ over, winners, conceded, names }) {
  const named = (seats) => seats.map((seat) => names[seat]);
  if (!winners) return over ? WORDS.FINISHED : WORDS.IN_PLAY;
  return [conceded.length > 0 && WORDS.CONCEDED_BY(named(conceded)), whoWins(named(winners))].filter(Boolean).join(" ");
}

function tableItem(table, current, owner, changed) {
  const { id, title, names, tokens, version, created } = table;
  const date = dateOf(created);
  const remove = () => confirmRemoval(table, owner, changed);
  return el(
    "li",
    {},
    el(
      "a.table-link",
      { href: tableLink(id, resumeToken(table)), onclick: () => tokens && remember(`host:${id}`, tokens.host) },
      el("b", {}, title),
      el("span", {}, resultOf(table)),
      el("span.muted", {}, names.join(", ")),
      el("span.muted", {}, [date, version && versionName(version, current)].filter(Boolean).join(" · ")),
    ),
    el("button.remove", { type: "button", "aria-label": WORDS.REMOVE_ONE({ title, date }), onclick: remove }, WORDS.REMOVE),
  );
}

function confirmRemoval({ id, title, created }, owner, changed) {
  const trouble = troubleLine();
  const remove = async ({ detail }) => {
    if (detail > 1) return; // The rest of a double click that opened the dialog.
    try {
      if (owner) await removeTable(id, owner);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return fill(trouble, error.message);
    }
    for (const role of ["seat", "host"]) forget(`${role}:${id}`);
    closeDialog();
    changed();
  };
  openDialog(
    WORDS.REMOVE_ONE({ title, date: dateOf(created) }),
    el("p", {}, owner ? WORDS.CONFIRM_REMOVE : WORDS.CONFIRM_FORGET),
    trouble,
    el("div.row", {}, mainButton(WORDS.REMOVE, remove), button(WORDS.CANCEL, closeDialog)),
  );
}
