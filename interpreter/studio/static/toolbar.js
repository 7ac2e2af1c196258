// The bar above the studio: the title, whether the game is saved, and the ways to save it.

import { closeDialog, openDialog } from "/static/dialog.js";
import { button, el, fill, mainButton } from "/static/dom.js";
import { languageSwitch } from "/static/language.js";
import { openPrint } from "/static/lobby/print.js";
import { PRINT_WORDS, STUDIO_WORDS as WORDS, timeOf } from "/static/words.js";
import { guarded } from "./errors.js";

export function drawToolbar(bar, draft, saving, editorPane) {
  const title = bar.querySelector("h1");
  const state = el("p.state", { role: "status" });
  const contents = el("select", { "aria-label": WORDS.GO_TO, onchange: goToChosen }, el("option", {}, WORDS.GO_TO));
  const inDialog = (work) =>
    guarded((...given) => {
      closeDialog();
      return work(...given);
    });
  const save = inDialog(async (overwrite) => (await saving.save(overwrite)) || showConflict());
  const discard = inDialog((keys) => saving.discard(keys));
  const tidy = guarded(async () => {
    await draft.validText();
    const path = editorPane.rulesPath;
    const text = draft.read(path);
    const tidied = await draft.request("format", { text });
    if (text === draft.read(path)) draft.replace({ [path]: tidied.text });
  });
  const print = guarded(async () => {
    const text = await draft.validText();
    openPrint({ name: draft.name, title: title.textContent }, { text, files: draft.unsavedFiles });
  });
  const discardButton = button(WORDS.DISCARD, () =>
    openDialog(WORDS.DISCARD, el("p", {}, WORDS.ABOUT_DISCARD, !draft.place.bundled && [" ", WORDS.DISCARDED_IS_KEPT]), mainButton(WORDS.DISCARD, () => discard())),
  );
  const othersButton = button("", showOtherDrafts);
  const saveButton = mainButton(WORDS.SAVE, () => save());
  const outdated = () => WORDS.OUTDATED(draft.texts.conflicts.map((key) => draft.pathOf(key)));

  function showConflict() {
    const { conflicts, disk } = draft.texts;
    const buttons = [
      mainButton(WORDS.KEEP_MINE, () => save(true)),
      conflicts.every((key) => disk.get(key).text) && button(WORDS.KEEP_THEIRS, () => discard(conflicts)),
    ];
    openDialog(outdated(), el("p", {}, WORDS.CONFLICT), el("div.row", {}, buttons));
  }

  function showOtherDrafts() {
    const buttons = saving.otherDrafts.map((other) => button(other.at ? WORDS.OPEN_VERSION(timeOf(other.at)) : WORDS.OPEN_EARLIER, inDialog(() => saving.switchTo(other))));
    openDialog(WORDS.OTHER_VERSIONS(buttons.length), el("p", {}, WORDS.ABOUT_OTHER_VERSIONS), el("div.row", {}, buttons));
  }

  function goToChosen() {
    const line = Number(contents.value);
    contents.selectedIndex = 0;
    editorPane.goTo(line);
  }

  function drawState() {
    const { isRecovered, isUnsaved, otherDrafts } = saving;
    const { bundled, file } = draft.place;
    const pending = draft.texts.conflicts.length ? outdated() : isUnsaved && (isRecovered ? WORDS.RECOVERED : WORDS.UNSAVED);
    const said = pending || (bundled ? WORDS.BUNDLED : WORDS.SAVED(file));
    if (state.textContent !== said) state.textContent = state.title = said;
    state.dataset.tone = pending ? "wary" : "";
    othersButton.hidden = otherDrafts.length === 0;
    othersButton.textContent = WORDS.OTHER_VERSIONS(otherDrafts.length);
    discardButton.hidden = !isUnsaved;
    saveButton.textContent = bundled ? WORDS.SAVE_COPY : WORDS.SAVE;
  }

  function drawOutline() {
    const { outline } = draft.checked;
    title.textContent = outline.title || draft.main;
    document.title = WORDS.TITLE(title.textContent);
    const groups = new Map();
    for (const { noun, name, line } of outline.contents) {
      if (!groups.has(noun)) groups.set(noun, el("optgroup", { label: noun }));
      groups.get(noun).append(el("option", { value: line }, name));
    }
    fill(contents, contents.firstChild, [...groups.values()]);
  }

  function saveOnKey(event) {
    if (event.key?.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  }

  bar.append(state, othersButton, languageSwitch(), contents, button(WORDS.TIDY, tidy, { title: WORDS.ABOUT_TIDY }), button(PRINT_WORDS.PRINT, print), discardButton, saveButton);
  draft.addEventListener("edit", drawState);
  draft.addEventListener("file", drawState);
  draft.addEventListener("check", drawOutline);
  addEventListener("keydown", saveOnKey);
  // The table and the reports are frames, whose keys never reach this page.
  document.addEventListener("load", ({ target }) => target.contentWindow?.addEventListener("keydown", saveOnKey), true);
  drawState();
}
