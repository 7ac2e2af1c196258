// The game being edited: the texts of its files, their faults, and the requests to the server about them.

import { Refusal, json } from "/static/server.js";
import { recall } from "/static/storage.js";
import { STUDIO_WORDS as WORDS, useNames } from "/static/words.js";
import { Texts } from "./texts.js";

const QUICK_CHECK_MS = 250;
const THOROUGH_CHECK_MS = 1200;
const MAX_UNDONE = 100;

/**
 * Fires "edit" when any file changes, here or on disk, with their `paths`; "check" when the game has been checked,
 * "error" if that fails; and "file" when what is saved, or the list of files, has changed.
 */
export class Draft extends EventTarget {
  /** The game's name in the lobby. */
  name;
  /** `{file, main, bundled}`: the rulebook's whole path, and its name. */
  place;
  texts = new Texts();
  /** Grows with each "edit". */
  revision = 0;
  /** `{thorough, faults, outline}`, or null until this revision has been checked. */
  checked = null;
  /** `addPicture(file)` resolves to the picture's path. `Saving` sets it, since it may have to save first. */
  addPicture;
  #listed = { files: [], folders: [], pictures: [] };
  #listing = {};
  #picturesAt;
  #timer;
  #checks = new Map();
  #done = [];
  #undone = [];
  #queue = Promise.resolve();

  constructor(name) {
    super();
    this.name = name;
  }

  get main() {
    return this.place.main;
  }

  get text() {
    return this.read(this.main);
  }

  /** The unsaved texts by their paths, but for the rulebook's. */
  get unsavedFiles() {
    return Object.fromEntries([...this.texts.edits].filter(([key]) => key).map(([key, { text }]) => [key, text]));
  }

  /** `[{path, kind, version, url}]`. A file with unsaved text stays in the list, though the rules no longer name it. */
  get files() {
    const listed = [{ path: this.main, kind: "rulebook" }, ...this.#listed.files.slice(1), ...this.#listed.pictures];
    const unnamed = [...this.texts.edits.keys()].filter((key) => key && !listed.some(({ path }) => path === key));
    return [...listed, ...unnamed.map((path) => ({ path, kind: path.endsWith(".rules") ? "part" : "list" }))].map((file) => ({
      ...file,
      version: this.texts.disk.get(this.keyOf(file.path))?.version ?? "",
      url: file.kind === "picture" ? this.pictureUrl(file.path) : undefined,
    }));
  }

  get hasErrors() {
    return this.checked?.faults.some(({ severity }) => severity === "error");
  }

  /** The rulebook's key outlasts a copy under another name. */
  keyOf(path) {
    return path === this.main ? "" : path;
  }

  pathOf(key) {
    return key || this.main;
  }

  read(path) {
    return this.texts.read(this.keyOf(path));
  }

  pictureUrl(path) {
    const version = this.texts.disk.get(path)?.version ?? "";
    return `${this.#picturesAt}/${encodeURIComponent(this.name)}/${encodeURIComponent(path)}?${version}`;
  }

  /** A body with a `text` is given the other unsaved files too. */
  request(verb, body = {}) {
    const whole = "text" in body ? { files: this.unsavedFiles, ...body } : body;
    return json(`/api/studio/${encodeURIComponent(this.name)}/${verb}`, { body: whole, token: recall("owner") });
  }

  async open() {
    const { text, version, ...opened } = await this.request("open");
    [this.place, this.#picturesAt] = [opened.place, opened.pictures];
    this.texts.found("", { text, version });
    return opened;
  }

  /** Takes what was typed in an editor, which has an undo of its own. */
  edit(text, path = this.main) {
    this.#write({ [this.keyOf(path)]: text });
  }

  /** Replaces the texts of some paths, as one edit. */
  replace(texts) {
    const after = Object.fromEntries(Object.entries(texts).map(([path, text]) => [this.keyOf(path), text]));
    const before = Object.fromEntries(Object.keys(after).map((key) => [key, this.texts.read(key) ?? ""]));
    if (this.#holds(after)) return;
    [this.#done, this.#undone] = [[...this.#done, [before, after]].slice(-MAX_UNDONE), []];
    this.#write(after);
  }

  /** Takes back the latest `replace`, unless its files have been edited since. Returns whether it did. */
  undo() {
    return this.#reverse(this.#done, this.#undone);
  }

  redo() {
    return this.#reverse(this.#undone, this.#done);
  }

  /** Tells everyone that the files of those keys have changed. */
  changed(keys) {
    [this.revision, this.checked] = [this.revision + 1, null];
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#checkInBackground(false), QUICK_CHECK_MS);
    this.fire("edit", { paths: keys.map((key) => this.pathOf(key)) });
  }

  /** Callers share a check that is under way. */
  check(thorough) {
    const key = `${this.revision} ${thorough}`;
    if (!this.#checks.has(key)) this.#checks.set(key, this.#check(thorough).finally(() => this.#checks.delete(key)));
    return this.#checks.get(key);
  }

  async #check(thorough) {
    const { revision, text } = this;
    const isKnown = () => revision !== this.revision || (this.checked !== null && (this.checked.thorough || !thorough));
    if (isKnown()) return;
    const { files, folders, pictures, ...found } = await this.request("check", { text, thorough });
    if (isKnown()) return;
    const listed = { files, folders, pictures: pictures ?? this.#listed.pictures };
    if (JSON.stringify(listed) !== JSON.stringify(this.#listed)) {
      await this.load([...files.slice(1), ...listed.pictures].map(({ path }) => path));
      if (isKnown()) return;
      this.#listed = listed;
      this.fire("file");
    }
    this.checked = { thorough, ...found };
    useNames(found.outline.names);
    this.fire("check");
  }

  /** The rulebook's text as it is now, unless the game has an error. */
  async validText() {
    await this.sync();
    while (this.checked === null) await this.check(false);
    if (this.hasErrors) throw new Refusal(WORDS.MEND_FIRST);
    return this.text;
  }

  /** Reads the files of those keys that have not been read yet. */
  async load(keys) {
    const versions = Object.fromEntries(keys.filter((key) => !this.texts.disk.has(key)).map((key) => [key, "unread"]));
    if (Object.keys(versions).length === 0) return;
    const { files } = await this.request("read", { versions });
    for (const [key, file] of Object.entries(files)) if (!this.texts.disk.has(key)) this.texts.found(key, file);
  }

  /** Takes in whatever has changed on disk, and fires "disk" with the `paths`. */
  async sync() {
    if (!(await this.inTurn(() => this.#readChanges())) || this.checked === null) return;
    // A deck or a picture may have joined the game, which only a check can tell.
    const paths = () => new Set(this.files.map(({ path }) => path));
    const before = paths();
    this.checked.thorough = false;
    await this.check(true);
    const changed = [...paths()].filter((path) => !before.delete(path)).concat(...before);
    if (changed.length > 0) this.#changedOnDisk(changed);
  }

  /** Runs work on the disk one piece at a time, so that a save is never taken for another program's. */
  inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  fire(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** Resolves to whether a file has joined or left one of the game's folders. */
  async #readChanges() {
    const keys = this.files.map(({ path }) => this.keyOf(path));
    await this.load(keys);
    const versions = Object.fromEntries(keys.map((key) => [key, this.texts.disk.get(key).version]));
    const { folders } = this.#listed;
    const { files, listing } = await this.request("read", { versions, folders });
    const changed = Object.entries(files).filter(([key, { text }]) => text === null || text !== this.texts.disk.get(key).text);
    for (const [key, file] of Object.entries(files)) this.texts.found(key, file);
    if (changed.length > 0) this.#changedOnDisk(changed.map(([key]) => key));
    const [earlier, of] = [this.#listing, JSON.stringify([this.name, keys, folders])];
    this.#listing = { of, listing };
    return earlier.of === of && earlier.listing !== listing;
  }

  #changedOnDisk(keys) {
    this.changed(keys);
    this.fire("disk", { paths: keys.map((key) => this.pathOf(key)) });
  }

  #holds(texts) {
    return Object.entries(texts).every(([key, text]) => (this.texts.read(key) ?? "") === text);
  }

  #write(texts) {
    const keys = Object.keys(texts).filter((key) => this.texts.read(key) !== texts[key]);
    for (const key of keys) this.texts.write(key, texts[key]);
    if (keys.length > 0) this.changed(keys);
  }

  #reverse(from, to) {
    const [before, after] = from.at(-1) ?? [];
    if (!after || !this.#holds(after)) return false;
    to.push(from.pop().reverse());
    this.#write(before);
    return true;
  }

  /** The thorough check waits for the quick one, which on a long list it would slow down. */
  async #checkInBackground(thorough) {
    const { revision } = this;
    await this.check(thorough).catch((error) => this.fire("error", error));
    if (!thorough && revision === this.revision) this.#timer = setTimeout(() => this.#checkInBackground(true), THOROUGH_CHECK_MS);
  }
}
