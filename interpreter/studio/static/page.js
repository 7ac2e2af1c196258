// The studio's page: its address in, the rulebook's editor beside its table and reports out.

import { fill } from "/static/dom.js";
import { Refusal } from "/static/server.js";
import { recall } from "/static/storage.js";
import { drawBar } from "./bar.js";
import { changesPanel } from "./changes.js";
import { Draft } from "./draft.js";
import { examplesPanel } from "./examples.js";
import { playtestPanel } from "./playtest.js";
import { TablePanel } from "./table.js";
import { tabbed } from "./tabs.js";
import { attempt, clearTrouble, tell } from "./trouble.js";
import { WORDS } from "./words.js";
import { Writing } from "./writing.js";

async function openStudio() {
  if (!recall("owner")) throw new Refusal(WORDS.ownerOnly);
  const draft = new Draft(decodeURIComponent(location.pathname.split("/").at(-1)));
  const writing = await Writing.open(draft, await draft.open());
  const table = new TablePanel(draft, writing);
  const playFrom = attempt(async ({ name }) => {
    await table.play({ example: name }, WORDS.fromExample(name));
    tabs.show(table);
  });
  const tabs = tabbed([table, examplesPanel(draft, writing, playFrom), playtestPanel(draft), changesPanel(draft, writing)]);

  drawBar(document.getElementById("bar"), draft, writing);
  fill(document.querySelector("main"), writing.element, tabs.element);
  draft.addEventListener("edit", clearTrouble);
  draft.addEventListener("trouble", ({ detail }) => tell(detail));
  await draft.check(true);
  if (!draft.hasErrors) await table.play({});
}

openStudio().catch(tell);
