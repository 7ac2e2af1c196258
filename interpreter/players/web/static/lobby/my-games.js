// The owner's section of the lobby, and its dialogs: new, copy, rename, remove, bring back, export and import.

import { closeDialog, openDialog } from "../dialog.js";
import { button, el, fill, mainButton } from "../dom.js";
import { askHome } from "../server.js";
import { HOME_WORDS as WORDS, labelled, worded } from "../words.js";
import { studioLink } from "./game-box.js";
import { download, once, troubleLine } from "./requests.js";

const MAX_TITLE_LENGTH = 60;

export class MyGames {
  #section;
  #refresh;
  #home;
  #owner;
  #head = el("div.row");
  #about = el("p.muted");
  #status = el("p.row", { role: "status" });
  #trouble = troubleLine();
  #boxes = el("ul.boxes");

  /** `refresh()` reads the lobby again, and resolves when it is drawn. */
  constructor(section, refresh) {
    [this.#section, this.#refresh] = [section, refresh];
    fill(section, this.#head, this.#about, this.#status, this.#trouble, this.#boxes);
  }

  /** `home` is `{folder, kinds, removed}`. */
  show(home, owner) {
    [this.#home, this.#owner] = [home, owner];
    const picker = el("input", { type: "file", accept: ".zip", hidden: true, onchange: once(this.#trouble, () => this.#import(picker)) });
    fill(
      this.#head,
      el("h2", {}, WORDS.MY_GAMES),
      home.removed.length > 0 && button(WORDS.REMOVED_GAMES(home.removed.length), () => this.#openRemoved()),
      button(WORDS.IMPORT, () => picker.click()),
      picker,
      mainButton(WORDS.NEW_GAME, () => this.#openNew()),
    );
    fill(this.#about, WORDS.KEPT_IN, " ", el("code", {}, home.folder));
    this.#section.hidden = false;
  }

  showGames(boxes) {
    fill(this.#boxes, boxes.length ? boxes : el("li.none", {}, WORDS.NO_GAMES));
  }

  openMenu(rulebook) {
    const { name, title, origin } = rulebook;
    const trouble = troubleLine();
    const action = (label, about, work) => [button(label, once(trouble, work)), el("span.muted", {}, about)];
    const copy = async () => this.#done(await this.#ask("copy", { name }), WORDS.COPIED(title));
    const exportZip = async () => this.#done({}, WORDS.EXPORTED, download(await this.#ask("export", { name })));
    const remove = async () => {
      const { removed } = await this.#ask("remove", { name });
      const undo = button(WORDS.UNDO, once(this.#trouble, () => this.#restore(removed)));
      await this.#done({}, WORDS.REMOVED(title), undo);
      undo.focus();
    };
    const changes = origin === "mine" && [action(WORDS.RENAME, WORDS.ABOUT_RENAME, () => this.#openRename(rulebook)), action(WORDS.REMOVE, WORDS.ABOUT_REMOVE, remove)];
    openDialog(title, el("div.actions", {}, action(WORDS.COPY, WORDS.ABOUT_COPY, copy), action(WORDS.EXPORT, WORDS.ABOUT_EXPORT, exportZip), changes), trouble);
  }

  #openNew() {
    const choice = ([kind, about], index) =>
      el(
        "label.preset",
        {},
        el("input", { type: "radio", name: "kind", value: kind, checked: index === 0 }),
        el("b", {}, WORDS.KIND_NAMES[kind] ?? worded(kind)),
        el("span.muted", {}, `${worded(about)}.`),
      );
    const kinds = el("fieldset.presets", {}, el("legend", {}, WORDS.KINDS), Object.entries(this.#home.kinds).map(choice));
    this.#askTitle(WORDS.NEW_GAME, "", [kinds, el("p.muted", {}, WORDS.ABOUT_NEW)], WORDS.BEGIN, async (title) => {
      const { name } = await this.#ask("new", { title, kind: kinds.querySelector(":checked").value });
      closeDialog();
      location.assign(studioLink(name));
    });
  }

  #openRename({ name, title: before }) {
    this.#askTitle(WORDS.RENAME_ONE(before), before, null, WORDS.RENAME, async (title) => {
      const reply = await this.#ask("rename", { name, title });
      (await import("/studio/static/backups.js")).moveBackups(...reply.moved);
      await this.#done(reply, WORDS.RENAMED({ before, title }));
    });
  }

  #askTitle(heading, value, more, label, work) {
    const title = el("input", { name: "title", value, required: true, maxlength: MAX_TITLE_LENGTH, autocomplete: "off" });
    const trouble = troubleLine();
    const fields = [el("label.stack", {}, WORDS.NAME, title), more, trouble, mainButton(label, null, { type: "submit" })];
    openDialog(heading, el("form.stack", { onsubmit: once(trouble, () => work(title.value)) }, fields));
    title.focus();
    title.select();
  }

  #openRemoved() {
    const trouble = troubleLine();
    const item = (name) => el("li.row", {}, name, button(WORDS.RESTORE, once(trouble, () => this.#restore(name)), { "aria-label": labelled(WORDS.RESTORE, name) }));
    const { removed } = this.#home;
    openDialog(WORDS.REMOVED_GAMES(removed.length), el("ul.stack.removed", {}, removed.map(item)), trouble, el("p.muted", {}, WORDS.ABOUT_REMOVED));
  }

  async #restore(name) {
    await this.#done(await this.#ask("restore", { name }), WORDS.RESTORED(name));
  }

  async #import(picker) {
    const [file] = picker.files;
    picker.value = ""; // So that the same file can be picked again.
    if (!file) return;
    fill(this.#status, WORDS.IMPORTING(file.name));
    const reply = await this.#ask("import", file).finally(() => fill(this.#status));
    await this.#done(reply, [WORDS.IMPORTED(file.name), ...reply.notes].join(" "));
  }

  #ask(verb, body) {
    return askHome(verb, body, this.#owner);
  }

  /** Says what was done, and brings the game called `name` into sight. */
  async #done({ name }, ...said) {
    closeDialog();
    await this.#refresh();
    fill(this.#trouble);
    fill(this.#status, said);
    scrollTo(0, 0);
    [...this.#boxes.querySelectorAll(".box")].find(({ dataset }) => dataset.rulebook === name)?.focus();
  }
}
