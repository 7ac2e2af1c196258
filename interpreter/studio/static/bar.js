// A draft in, the bar above the studio out: its title, whether it is saved, and the ways to save it.

import { closeDialog, openDialog } from "/static/dialog.js";
import { button, el, fill, mainButton } from "/static/dom.js";
import { attempt } from "./trouble.js";
import { WORDS } from "./words.js";

const LOOK_AT_DISK_MS = 3000;

export function drawBar(bar, draft, writing) {
  const title = bar.querySelector("h1");
  const state = el("p.state", { role: "status" });
  const contents = el("select", { "aria-label": WORDS.goTo, onchange: goToChosen }, el("option", {}, WORDS.goTo));
  const save = attempt(async (how) => {
    closeDialog();
    const onDisk = await draft.save(how);
    if (onDisk) offerWaysOut(onDisk);
  });
  const tidy = attempt(async () => {
    const text = await draft.soundText();
    const tidied = await draft.ask("format", { text });
    if (text === draft.text) writing.setText(tidied.text);
  });
  const discard = attempt(async () => load(await draft.ask("read")));
  const discardButton = button(WORDS.discard, () =>
    openDialog(WORDS.discard, el("p", {}, WORDS.aboutDiscard), mainButton(WORDS.discard, discard)),
  );
  const othersButton = button("", offerOthers);
  const saveButton = mainButton(WORDS.save, () => save());

  function load(file) {
    closeDialog();
    writing.setText(file.text);
    draft.adopt(file);
  }

  function offerWaysOut(onDisk) {
    const ways = [
      mainButton(WORDS.keepBoth, () => save({ asCopy: true })),
      button(WORDS.keepMine, () => save({ version: onDisk.version })),
      onDisk.text && button(WORDS.keepTheirs, () => load(onDisk)),
    ];
    openDialog(WORDS.outdated, el("p", {}, WORDS.conflict), el("div.row", {}, ways));
  }

  function offerOthers() {
    const open = (version) => {
      closeDialog();
      draft.switchTo(version, (text) => writing.setText(text));
    };
    const ways = draft.otherVersions.map((version) => button(WORDS.openVersion(version.at), () => open(version)));
    openDialog(WORDS.otherVersions(ways.length), el("p", {}, WORDS.aboutOtherVersions), el("div.row", {}, ways));
  }

  function goToChosen() {
    const line = Number(contents.value);
    contents.selectedIndex = 0;
    writing.goTo(line);
  }

  function drawState() {
    const { isOutdated, isRecovered, isUnsaved, saved } = draft;
    const resting = saved.bundled ? WORDS.bundled : WORDS.saved(saved.file);
    const pending = isOutdated ? WORDS.outdated : isUnsaved && (isRecovered ? WORDS.recovered : WORDS.unsaved);
    if (state.textContent !== (pending || resting)) state.textContent = state.title = pending || resting;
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

  async function lookAtDisk() {
    // A server that is away is told of by whatever the designer asks next.
    const file = !document.hidden && (await draft.newerFile().catch(() => null));
    if (file) load(file);
    setTimeout(lookAtDisk, LOOK_AT_DISK_MS);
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
  setTimeout(lookAtDisk, LOOK_AT_DISK_MS);
}
