// What this browser knows of its table, kept up from the server's frames, and what it can ask.

import { learnFaces } from "../deck.js";
import { el } from "../dom.js";
import { Connection, Refusal, fetchNote, fetchRules, fetchSave, tableLink } from "../server.js";
import { recall, remember, setting } from "../storage.js";
import { WORDS, useNames } from "../words.js";
import { placeOf } from "./offers.js";
import { Playback } from "./playback.js";

const AUTO_PASS_MS = 350;

export class TableSession {
  welcome = null;
  table = null;
  tableCameAt = 0;
  view = null;
  review = null;
  /** The seat whose view this is: null for a spectator, and behind the curtain. */
  seat = null;
  decision = null;
  /** A suggestion for the decision of that id: `{ decision, picks }`, with no picks until it comes. */
  #suggestion = null;
  canTakeBack = false;
  /** For each line of the log by its number, the story's `[line, text, heading]`. */
  log = new Map();
  playback = new Playback(() => {
    this.#whenWatched();
    this.#page.changed();
  });
  #linesSeen = new Map();
  rulebookText = null;
  isConnected = false;
  isBusy = false;
  #id;
  #token;
  #connection;
  #page;

  /** `page` has `changed()`, `notify(text)`, `tell(text)`, `onFrame(frame)` and `onRefused(reason)`. */
  constructor(id, token, page) {
    [this.#id, this.#token, this.#page] = [id, token, page];
    const hello = { token, host: recall(`host:${id}`) ?? undefined };
    this.#connection = new Connection(id, hello, {
      frame: (frame) => this.#take(frame),
      onRefused: page.onRefused,
      onDropped: () => {
        this.isConnected = false;
        if (!this.#suggestion?.picks) this.#suggestion = null;
        page.changed();
      },
    });
  }

  /** The view that is on the board. */
  get shown() {
    return this.review?.view ?? this.playback.frame?.view ?? this.view;
  }

  get sharesScreen() {
    return this.welcome.seats.length > 1;
  }

  /** The one seat that this browser can call "you", if there is one. */
  get you() {
    return this.sharesScreen ? null : (this.welcome.seats[0] ?? null);
  }

  /** Among people it is off by default: a quick pass would tell them that the seat had no answer. */
  get autoPassSetting() {
    return this.table.seats.filter((seat) => seat.kind === "human").length > 1 ? "autoPassAmongPeople" : "autoPass";
  }

  get plays() {
    return this.welcome.seats.length > 0 || Boolean(this.welcome.tokens || this.table.rematch);
  }

  /** The seat that a shared screen must be passed to. */
  get nextAtScreen() {
    if (!this.sharesScreen || this.decision || this.view.result) return null;
    const isHere = (seat) => this.welcome.seats.includes(seat) && this.table.seats[seat].kind === "human";
    return this.view.deciding.find((seat) => seat !== this.seat && isHere(seat)) ?? null;
  }

  get suggestion() {
    return this.decision && this.#suggestion?.decision === this.decision.id ? this.#suggestion : null;
  }

  /** Resolves to whether the server took the message. A refusal is told to the player, or to `onRefusal`. */
  send(type, fields, onRefusal) {
    return this.#attempt(() => this.#connection.send(type, fields), onRefusal);
  }

  tell(text) {
    this.#page.tell(text);
  }

  /** Shows the position of a note, which only the server's owner may see. */
  openNote(number) {
    return this.#attempt(async () => {
      this.review = await fetchNote(this.#id, number, recall("owner"));
      this.#page.changed();
    });
  }

  /** Makes each choice of a route in turn, then any at the place `aim`. A click that comes meanwhile is dropped. */
  follow(route, aim = null) {
    return this.#alone(async () => {
      for (const choice of aim ? [...route, null] : route) {
        const key = (choice ?? this.decision?.choices.find((each) => placeOf(each) === aim))?.key;
        if (key === undefined) return;
        const [next, ...rest] = this.suggestion?.picks ?? [];
        if (!this.decision || !(await this.send("choose", { decision: this.decision.id, key }))) return;
        // Whoever takes the first pick of a suggestion is shown the rest of it.
        if (next?.key === key && rest.length > 0 && this.decision?.can_undo) this.#suggestion = { decision: this.decision.id, picks: rest };
      }
    });
  }

  undo() {
    if (this.decision?.can_undo && !this.playback.frame) this.#alone(() => this.send("undo", { decision: this.decision.id }));
  }

  async suggest() {
    if (!this.decision || this.suggestion || this.isBusy || this.review || this.playback.frame) return;
    const asked = (this.#suggestion = { decision: this.decision.id, picks: null });
    this.#page.changed();
    if (!(await this.send("suggest", { decision: asked.decision })) && this.#suggestion === asked) this.#suggestion = null;
    this.#page.changed();
  }

  changeSetting(name, value) {
    remember(name, value);
    this.#whenWatched();
    this.#page.changed();
  }

  reviewStep(step) {
    this.send("review", { step });
  }

  leaveReview() {
    this.review = null;
    this.#page.changed();
  }

  async rematch(sameRules, onRefusal) {
    if (!this.table.rematch && !(await this.send("rematch", { same_rules: sameRules }, onRefusal))) return;
    const { id, token, host } = this.table.rematch;
    if (host) remember(`host:${id}`, host);
    location.assign(tableLink(id, token));
  }

  download() {
    return this.#attempt(async () => {
      const href = URL.createObjectURL(await fetchSave(this.#id, this.#token));
      el("a", { href, download: `${this.welcome.title}.yaml` }).click();
      URL.revokeObjectURL(href);
    });
  }

  async #attempt(request, onRefusal = this.#page.notify) {
    try {
      await request();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      onRefusal(error.message);
      return false;
    }
  }

  async #alone(work) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.#page.changed();
    await work();
    this.isBusy = false;
    this.#page.changed();
  }

  #take(frame) {
    if (frame.type === "welcome") {
      if (this.welcome) this.#page.notify(""); // What was refused while the connection was down.
      this.welcome = frame;
      useNames(frame.names);
      if (this.rulebookText === null) this.#attempt(() => this.#fetchRules());
      if (frame.seats.length > 0) remember(`seat:${this.#id}`, this.#token);
    } else if (frame.type === "table") {
      [this.table, this.tableCameAt] = [frame, performance.now()];
    } else if (frame.type === "view") {
      this.#takeView(frame);
    } else if (frame.type === "review") {
      this.review = frame;
    } else if (frame.type === "suggestion") {
      this.#suggestion = frame.reason ? null : frame;
      if (frame.reason) this.#page.notify(WORDS.NO_SUGGESTION(frame.reason));
    } else if (frame.type === "notice") {
      this.#page.notify(frame.text);
    } else if (frame.type === "fault") {
      this.#page.notify((frame.code === "fault" ? WORDS.FAULT : WORDS.BOT_STOPPED)(frame.text));
    }
    this.#page.onFrame(frame);
    this.#page.changed();
  }

  async #fetchRules() {
    const { text, faces } = await fetchRules(this.#id, this.#token);
    this.rulebookText = text;
    learnFaces(faces);
    this.#page.changed();
  }

  #takeView({ seat, view, story, playback, log_first: first, decision, can_take_back: canTakeBack }) {
    const goesOn = this.view !== null && seat === this.seat && view.log_start >= this.view.log_end;
    // At a shared screen, each player is shown the last move as the curtain lifts.
    const isNewToSeat = this.view !== null && seat !== null && seat !== this.seat && view.log_end > (this.#linesSeen.get(seat) ?? 0);
    const kept = [...this.log].filter(([number]) => number >= first && number < view.log_start);
    this.log = new Map([...kept, ...story.map((telling, index) => [view.log_start + index, telling])]);
    this.#linesSeen.set(seat, view.log_end);
    if (seat !== this.seat) this.#suggestion = null;
    Object.assign(this, { seat, view, decision, canTakeBack, isConnected: true });
    learnFaces(view.zones.flatMap((zone) => zone.cards));
    if (!goesOn) this.playback.clear();
    if (playback) this.playback.add(view, playback, { seat, plays: goesOn || isNewToSeat, isTimed: this.table?.clock.timed });
    this.#whenWatched();
  }

  /** What happens by itself waits until the moves have been shown. */
  #whenWatched() {
    if (this.playback.frame) return;
    this.#passIfAlone(this.decision);
    if (this.seat !== null && this.nextAtScreen !== null) this.send("lift", { seat: null });
  }

  #passIfAlone(decision) {
    if (!setting(this.autoPassSetting) || decision?.choices.length !== 1 || decision.choices[0].key !== "pass") return;
    const pass = () => this.decision === decision && !this.table.take_back && !this.playback.frame && this.follow(decision.choices);
    setTimeout(pass, AUTO_PASS_MS);
  }
}
