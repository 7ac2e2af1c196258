// The bar above the studio: the title, whether the text is saved, and the ways to save it.

import { closeDialog, openDialog } from "/static/dialog.js";
import { button, el, fill, mainButton } from "/static/dom.js";
import { guarded } from "./errors.js";
import { WORDS } from "./words.js";

const POLL_FILE_MS = 3000;

export function drawToolbar(bar, draft, editorPane) {
  const title = bar.querySelector("h1");
  const state = el("p.state", { role: "status" });
  const contents = el("select", { "aria-label": WORDS.goTo, onchange: goToChosen }, el("option", {}, WORDS.goTo));
  const save = guarded(async (how) => {
    closeDialog();
    const onDisk = await draft.save(how);
    if (onDisk) showConflict(onDisk);
  });
  const tidy = guarded(async () => {
    const text = await draft.validText();
    const tidied = await draft.request("format", { text });
    if (text === draft.text) editorPane.setText(tidied.text);
  });
  const discard = guarded(async () => load(await draft.request("read")));
  const discardButton = button(WORDS.discard, () =>
    openDialog(WORDS.discard, el("p", {}, WORDS.aboutDiscard), mainButton(WORDS.discard, discard)),
  );
  const othersButton = button("", showOtherVersions);
  const saveButton = mainButton(WORDS.save, () => save());

  function load(file) {
    closeDialog();
    editorPane.setText(file.text);
    draft.adopt(file);
  }

  function showConflict(onDisk) {
    const buttons = [
      mainButton(WORDS.keepBoth, () => save({ asCopy: true })),
      button(WORDS.keepMine, () => save({ version: onDisk.version })),
      onDisk.text && button(WORDS.keepTheirs, () => load(onDisk)),
    ];
    openDialog(WORDS.outdated, el("p", {}, WORDS.conflict), el("div.row", {}, buttons));
  }

  function showOtherVersions() {
    const open = (version) => {
      closeDialog();
      draft.switchTo(version, (text) => editorPane.setText(text));
    };
    const buttons = draft.otherVersions.map((version) => button(WORDS.openVersion(version.at), () => open(version)));
    openDialog(WORDS.otherVersions(buttons.length), el("p", {}, WORDS.aboutOtherVersions), el("div.row", {}, buttons));
  }

  function goToChosen() {
    const line = Number(contents.value);
    contents.selectedIndex = 0;
    editorPane.goTo(line);
  }

  function drawState() {
    const { isOutdated, isRecovered, isUnsaved, saved } = draft;
    const savedText = saved.bundled ? WORDS.bundled : WORDS.saved(saved.file);
    const pending = isOutdated ? WORDS.outdated : isUnsaved && (isRecovered ? WORDS.recovered : WORDS.unsaved);
    if (state.textContent !== (pending || savedText)) state.textContent = state.title = pending || savedText;
    state.dataset.tone = pending ? "wary" : "";
    const others = draft.otherVersions.length;
    othersButton.hidden = !others;
    othersButton.textContent = WORDS.otherVersions(others);
    discardButton.hidden = !isUnsaved;
    saveButton.textContent = saved.bundled ? WORDS.saveCopy : WORDS.save;
  }

  function drawOutline() {
    const { outline } = draft.checked;
    title.textContent = outline.title || WORDS.rulebook;
    document.title = WORDS.studio(title.textContent);
    const groups = new Map();
    for (const { noun, name, line } of outline.contents) {
      if (!groups.has(noun)) groups.set(noun, el("optgroup", { label: noun }));
      groups.get(noun).append(el("option", { value: line }, name));
    }
    fill(contents, contents.firstChild, [...groups.values()]);
  }

  async function pollFile() {
    // If the server is down, the next thing that the designer does will say so.
    const file = !document.hidden && (await draft.newerFile().catch(() => null));
    if (file) load(file);
    setTimeout(pollFile, POLL_FILE_MS);
  }

  bar.append(state, othersButton, contents, button(WORDS.tidy, tidy, { title: WORDS.aboutTidy }), discardButton, saveButton);
  draft.addEventListener("edit", drawState);
  draft.addEventListener("file", drawState);
  draft.addEventListener("check", drawOutline);
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });
  drawState();
  setTimeout(pollFile, POLL_FILE_MS);
}
