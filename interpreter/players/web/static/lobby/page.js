// The lobby page: this visitor's tables, and the server's rulebooks.

import { openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { languageSwitch } from "../language.js";
import { Refusal, fetchHome, fetchLobby, fetchMyGames, fetchTables } from "../server.js";
import { forget, recall, remember } from "../storage.js";
import { LOCALE, WORDS } from "../words.js";
import { catalogue } from "./catalogue.js";
import { gameBox } from "./game-box.js";
import { MyGames } from "./my-games.js";
import { tableLists, visitedTables } from "./my-tables.js";
import { setupForm } from "./setup.js";

const [trouble, mySection, tableSection, rulebookSection] = ["trouble", "mine", "tables", "rulebooks"].map((id) => document.getElementById(id));
const myGames = new MyGames(mySection, refresh);

/** Gives the rulebooks with their tables and parts, and a function that draws one. */
function boxesOf({ rulebooks, ...bots }, owner, tables) {
  const open = (rulebook) => {
    const { title, name, errors, usedBy } = rulebook;
    const faults = [el("p", {}, WORDS.MEND_FIRST), errors.map((error) => el("pre.trouble", {}, error))];
    openDialog(title || name, usedBy ? el("p", {}, WORDS.ABOUT_PART) : errors.length ? faults : setupForm(rulebook, bots, owner));
  };
  const described = rulebooks.map((each) => ({
    ...each,
    tables: each === firstWith(each.file, rulebooks) ? tables.filter(({ rulebook }) => rulebook === each.file) : [],
    usedBy: each.part_of && rulebooks.filter(({ name }) => each.part_of.includes(name)),
  }));
  return [described, (rulebook) => gameBox(rulebook, open, owner, (game) => myGames.openMenu(game))];
}

function showMyGames([rulebooks, draw]) {
  const games = rulebooks.filter(({ usedBy }) => !usedBy?.length); // Their parts are in their studios.
  myGames.showGames(games.sort((one, other) => one.title.localeCompare(other.title, LOCALE, { numeric: true })).map(draw));
}

function showOtherGames([rulebooks, draw]) {
  const others = rulebooks.filter(({ origin }) => origin !== "mine");
  fill(rulebookSection, el("h2", {}, others.length ? WORDS.CHOOSE_GAME : WORDS.NO_RULEBOOKS), others.length > 0 && catalogue(others, draw));
}

/** A table names only its file. One that is served comes before a bundled one of the same name. */
const firstWith = (file, rulebooks) => rulebooks.find((each) => each.file === file);

function showTables(listing, rulebooks, owner) {
  const current = new Map(rulebooks.map(({ file }) => [file, firstWith(file, rulebooks)]));
  tableSection.hidden = listing.tables.length + listing.damaged === 0;
  fill(tableSection, tableLists(listing, current, owner, refresh));
}

/** The owner's token leaves the address bar, so that the lobby's address is safe to pass on. */
function ownerToken() {
  const given = new URLSearchParams(location.hash.slice(1)).get("owner");
  if (given) {
    remember("owner", given);
    history.replaceState(null, "", location.pathname);
  }
  return recall("owner");
}

async function ownedTables(token) {
  try {
    return await fetchTables(token);
  } catch (error) {
    if (error.code !== "owner-only") throw error;
    forget("owner");
    trouble.textContent = WORDS.STALE_OWNER;
    return null;
  }
}

async function showLobby() {
  const token = ownerToken();
  const owned = token && (await ownedTables(token));
  const [listing, owner] = owned ? [owned, token] : [await visitedTables(), null];
  if (owner) myGames.show(await fetchHome(owner), owner);
  if (!rulebookSection.hasChildNodes()) {
    // Reading the rulebooks may take seconds, and a table or one of My games can be opened meanwhile.
    showTables(listing, [], owner);
    fill(rulebookSection, el("h2", {}, WORDS.READING_RULEBOOKS));
  }
  if (owner) showMyGames(boxesOf(await fetchMyGames(owner), owner, listing.tables));
  const lobby = await fetchLobby(owner);
  showTables(listing, lobby.rulebooks, owner);
  showOtherGames(boxesOf(lobby, owner, listing.tables));
}

function refresh() {
  return showLobby().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    trouble.textContent = error.message;
  });
}

document.querySelector("body > header").append(languageSwitch());
refresh();
// The browser's Back button may bring the page back as it was before a game was begun.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
