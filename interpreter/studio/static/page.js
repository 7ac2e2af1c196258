// Starts the studio's page: the game's editor beside its table and reports.

import { el, fill } from "/static/dom.js";
import { Refusal } from "/static/server.js";
import { recall } from "/static/storage.js";
import { STUDIO_WORDS as WORDS } from "/static/words.js";
import { drawToolbar } from "./toolbar.js";
import { cardsPanel } from "./cards/panel.js";
import { changesPanel } from "./changes.js";
import { Draft } from "./draft.js";
import { examplesPanel } from "./examples.js";
import { playtestPanel } from "./playtest.js";
import { QuestionsPanel } from "./questions.js";
import { Saving } from "./saving.js";
import { TablePanel } from "./table.js";
import { tabbed } from "./tabs.js";
import { guarded, clearError, showError } from "./errors.js";
import { EditorPane } from "./editor-pane.js";

async function openStudio() {
  if (!recall("owner")) throw new Refusal(WORDS.OWNER_ONLY);
  const draft = new Draft(decodeURIComponent(location.pathname.split("/").at(-1)));
  const saving = new Saving(draft);
  const opened = await draft.open();
  await saving.recover();
  const editorPane = await EditorPane.open(draft, opened);
  const table = new TablePanel(draft, editorPane);
  const playFrom = guarded(async ({ name, namesakes }) => {
    await table.play({ example: name, namesakes }, WORDS.FROM_EXAMPLE(name));
    tabs.show(table);
  });
  const panels = [
    table,
    cardsPanel(draft, editorPane, opened.has_bundle),
    examplesPanel(draft, editorPane, playFrom),
    playtestPanel(draft),
    changesPanel(draft, saving, editorPane),
    new QuestionsPanel(draft, editorPane),
  ];
  const tabs = tabbed(panels);

  drawToolbar(document.getElementById("bar"), draft, saving, editorPane);
  fill(document.querySelector("main"), editorPane.element, opened.is_part ? el("p.findings", {}, WORDS.ABOUT_PART) : tabs.element);
  editorPane.element.addEventListener("needed", () => delete tabs.element.dataset.wide);
  draft.addEventListener("edit", clearError);
  draft.addEventListener("error", ({ detail }) => showError(detail));
  await draft.check(true).finally(() => saving.watch());
  if (!draft.hasErrors && !opened.is_part) await table.play({});
}

openStudio().catch(showError);
