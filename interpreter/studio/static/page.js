// Starts the studio's page: the rulebook's editor beside its table and reports.

import { fill } from "/static/dom.js";
import { Refusal } from "/static/server.js";
import { recall } from "/static/storage.js";
import { drawToolbar } from "./toolbar.js";
import { changesPanel } from "./changes.js";
import { Draft } from "./draft.js";
import { examplesPanel } from "./examples.js";
import { playtestPanel } from "./playtest.js";
import { QuestionsPanel } from "./questions.js";
import { TablePanel } from "./table.js";
import { tabbed } from "./tabs.js";
import { guarded, clearError, showError } from "./errors.js";
import { WORDS } from "./words.js";
import { EditorPane } from "./editor-pane.js";

async function openStudio() {
  if (!recall("owner")) throw new Refusal(WORDS.ownerOnly);
  const draft = new Draft(decodeURIComponent(location.pathname.split("/").at(-1)));
  const editorPane = await EditorPane.open(draft, await draft.open());
  const table = new TablePanel(draft, editorPane);
  const playFrom = guarded(async ({ name }) => {
    await table.play({ example: name }, WORDS.fromExample(name));
    tabs.show(table);
  });
  const reports = [examplesPanel(draft, editorPane, playFrom), playtestPanel(draft), changesPanel(draft, editorPane)];
  const tabs = tabbed([table, ...reports, new QuestionsPanel(draft, editorPane)]);

  drawToolbar(document.getElementById("bar"), draft, editorPane);
  fill(document.querySelector("main"), editorPane.element, tabs.element);
  draft.addEventListener("edit", clearError);
  draft.addEventListener("error", ({ detail }) => showError(detail));
  await draft.check(true);
  if (!draft.hasErrors) await table.play({});
}

openStudio().catch(showError);
