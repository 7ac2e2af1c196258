// The rulebook being edited: its saved file, its unsaved text, and the requests to the server about it.

import { Refusal, json } from "/static/server.js";
import { recall } from "/static/storage.js";
import { Backups } from "./backups.js";
import { WORDS } from "./words.js";

const QUICK_CHECK_MS = 250;
const THOROUGH_CHECK_MS = 1500;

/** Fires "edit" when the text changes, "check" when it has been checked, "error" if that fails, and "file" for the rest. */
export class Draft extends EventTarget {
  /** The file that the text was made from: `{text, version, file, bundled}`. */
  saved;
  text;
  /** `{thorough, faults, outline}`, or null until this text has been checked. */
  checked = null;
  isRecovered = false;
  isOutdated = false;
  #name;
  #backups = new Backups();
  #timers = [];

  constructor(name) {
    super();
    this.#name = name;
    this.#backups.addEventListener("change", () => this.#fire("file"));
  }

  get isUnsaved() {
    return this.text !== this.saved.text;
  }

  /** Unsaved texts of this file from other tabs, open or closed: `[{text, saved, at}]`. */
  get otherVersions() {
    const seen = new Set([this.text, this.saved.text]);
    return this.#backups.others(this.saved.file).filter(({ text }) => !seen.has(text) && seen.add(text));
  }

  get hasErrors() {
    return this.checked?.faults.some(({ severity }) => severity === "error");
  }

  request(verb, body = {}) {
    return json(`/api/studio/${encodeURIComponent(this.#name)}/${verb}`, { body, token: recall("owner") });
  }

  /** Unsaved text is kept in the browser, so that it outlasts the page and the server. */
  async open() {
    const opened = await this.request("open");
    const kept = this.#backups.latest(opened);
    this.isRecovered = kept !== undefined;
    this.saved = kept?.saved ?? opened;
    this.text = (kept ?? opened).text;
    this.#backups.forgetCopies(opened, opened.text);
    this.#takeOverBackup();
    this.isOutdated = this.saved.version !== opened.version;
    return opened;
  }

  edit(text) {
    [this.text, this.isRecovered, this.checked] = [text, false, null];
    this.#backUp();
    this.#timers.forEach(clearTimeout);
    this.#timers = [
      setTimeout(() => this.#checkInBackground(false), QUICK_CHECK_MS),
      setTimeout(() => this.#checkInBackground(true), THOROUGH_CHECK_MS),
    ];
    this.#fire("edit");
  }

  async check(thorough) {
    const { text } = this;
    const isKnown = () => this.checked !== null && (this.checked.thorough || !thorough);
    if (isKnown()) return;
    const found = await this.request("check", { text, thorough });
    if (text !== this.text || isKnown()) return;
    this.checked = { thorough, ...found };
    this.#fire("check");
  }

  /** The text as it is now, unless it has an error. */
  async validText() {
    const { text } = this;
    await this.check(false);
    if (this.hasErrors) throw new Refusal(WORDS.mendFirst);
    return text;
  }

  /** Resolves to null; or if the file is no longer that version, to the file as it is. */
  async save({ version = this.saved.version, asCopy = false } = {}) {
    const { saved, copy, ...file } = await this.request("save", { text: this.text, version, as_copy: asCopy });
    if (!saved) return file;
    if (copy) {
      this.#name = copy;
      history.replaceState(history.state, "", `/studio/${encodeURIComponent(copy)}`);
    }
    this.adopt(file);
    return null;
  }

  adopt(file) {
    this.#backups.forgetCopies(this.saved, file.text);
    [this.saved, this.isOutdated, this.isRecovered] = [file, false, false];
    this.#backUp();
    this.#fire("file");
  }

  /** Goes on from one of the `otherVersions`. The unsaved text that `setText` replaces becomes one. */
  switchTo({ text, saved }, setText) {
    this.#backups.setAside();
    this.saved = saved;
    setText(text);
    this.#takeOverBackup();
    this.#fire("file");
  }

  /** Resolves to the file if it has changed, and can be loaded without losing anything. */
  async newerFile() {
    const { saved } = this;
    const file = await this.request("read");
    if (saved !== this.saved) return null;
    this.isOutdated = file.version !== saved.version;
    this.#fire("file");
    return this.isOutdated && (!this.isUnsaved || this.text === file.text) && file.text ? file : null;
  }

  /** This page's record takes the place of the one that its text came from. */
  #takeOverBackup() {
    this.#backUp();
    if (this.#backups.isSafe) this.#backups.forgetCopies(this.saved, this.text);
  }

  #backUp() {
    const { text, saved } = this;
    this.#backups.keep(this.isUnsaved ? { text, saved } : null);
  }

  #checkInBackground(thorough) {
    this.check(thorough).catch((error) => this.dispatchEvent(new CustomEvent("error", { detail: error })));
  }

  #fire(name) {
    this.dispatchEvent(new Event(name));
  }
}
