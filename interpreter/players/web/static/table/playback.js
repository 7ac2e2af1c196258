// Plays the moves out one step at a time, and keeps those since the player's last choice.

import { setting } from "../storage.js";

/** The kinds of step that tell of a player's choice. */
export const CHOICES = ["took", "chose", "passed"];
const STEP_MS = 600;
const CHOICE_BEFORE_MOVE_MS = 250;
const MS_A_LETTER = 28;
const MAX_STEP_MS = 2400;
const LAST_LOOK_MS = 1300;
const LONG_BACKLOG = 40;
/** Bots that play at once would leave a spectator ever further behind. */
const MAX_BACKLOG = 300;
const MAX_FRAMES = 600;

export class Playback {
  /** Each is a step with its `view`, the view `before` it, and how many lines of the log it shows. */
  frames = [];
  /** The frame on the table, or null when the table shows the game as it stands. */
  index = null;
  isPaused = false;
  #shown = 0;
  #nextAt = 0;
  #timer;
  #isReplay = false;
  #hasNewChoice = false;
  #onChange;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  get frame() {
    return this.index === null ? null : this.frames[this.index];
  }

  /** How many lines of the log have been played out. */
  get linesShown() {
    return this.frames[this.#shown - 1].lines;
  }

  get canReplay() {
    return this.index === null && this.frames.some((frame) => !frame.isOwnChoice);
  }

  clear() {
    clearTimeout(this.#timer);
    Object.assign(this, { frames: [], index: null, isPaused: false });
    [this.#shown, this.#isReplay] = [0, false];
  }

  /** The player has chosen. The frames so far are dropped when the next ones come. */
  noteChoice() {
    this.#hasNewChoice = true;
  }

  /** Adds a move's steps. With `plays` off they are only kept, to be watched on request. */
  add(view, playback, { seat, plays, isTimed }) {
    if (this.index === null && (this.#hasNewChoice || this.frames.length > MAX_FRAMES)) this.clear();
    this.#hasNewChoice = false;
    this.frames.push(...framesOf(view, playback, seat, isTimed));
    if (!plays) this.#shown = this.frames.length;
    else if (this.index === null && this.#shown < this.frames.length) this.#start();
    else if (this.frames.length - this.#shown > MAX_BACKLOG && !this.isPaused && !this.frame.hold) this.skip();
  }

  replay() {
    if (!this.canReplay) return;
    this.#isReplay = true;
    this.#go(0);
  }

  /** Goes on to the next outcome that has not been seen, or else to the game as it stands. */
  skip() {
    if (this.index === null) return;
    const held = this.frames.findIndex((frame, index) => frame.hold && index >= this.#shown);
    this.isPaused = false;
    this.#go(held < 0 ? this.frames.length : held);
  }

  step(by) {
    this.isPaused = true;
    this.#go(Math.max(0, this.index + by));
  }

  toggle() {
    this.isPaused = !this.isPaused;
    this.#go(this.index + (this.isPaused ? 0 : 1));
  }

  carryOn() {
    this.isPaused = false;
    this.#go(this.index + 1);
  }

  /** The last step of the move before may still be on its way across the table. */
  #start() {
    const wait = this.#nextAt - performance.now();
    if (wait <= 0 || this.#shown === 0) return this.#go(this.#shown);
    this.index = this.#shown - 1;
    this.#timer = setTimeout(() => this.#go(this.index + 1), wait);
  }

  #go(index) {
    clearTimeout(this.#timer);
    while (index < this.frames.length && !this.isPaused && !this.frames[index].hold && this.#duration(index) === 0) index += 1;
    const frame = this.frames[index];
    this.#shown = Math.max(this.#shown, Math.min(index + 1, this.frames.length));
    this.#nextAt = frame ? performance.now() + this.#duration(index) : 0;
    // A last step that leaves the table as it stands need not keep the player waiting.
    const isOver = !frame || (index === this.frames.length - 1 && frame.isFinal && !frame.hold && !frame.points && !this.isPaused);
    this.index = isOver ? null : index;
    if (isOver) [this.isPaused, this.#isReplay] = [false, false];
    else if (!frame.hold && !this.isPaused) this.#timer = setTimeout(() => this.#go(index + 1), this.#duration(index));
    this.#onChange();
  }

  #duration(index) {
    const pace = setting("playback") || (this.#isReplay ? 1 : 0);
    const isBehind = this.frames.length - index > LONG_BACKLOG && !this.#isReplay;
    return this.frames[index].duration * pace * (isBehind ? 0.6 : 1);
  }
}

/** The server gives each table by how it differs from the next, so they are rebuilt from the last. */
function framesOf(view, { before, steps }, seat, isTimed) {
  const views = [view];
  for (const patch of [before, ...steps.map(({ table }) => table)].reverse()) {
    const later = new Map(views[0].zones.map((zone) => [zone.key, zone]));
    const zones = patch.zones?.map((zone) => later.get(zone) ?? zone) ?? views[0].zones;
    views.unshift({ ...views[0], ...patch, zones, phase: [], turn: null, deciding: [], result: null });
  }
  return steps.map((step, index) => {
    const isChoice = CHOICES.includes(step.kind);
    const isOwnChoice = isChoice && step.seats[0] === seat;
    let duration = Math.min(MAX_STEP_MS, STEP_MS + (step.kind === "moved" || step.joins ? 0 : MS_A_LETTER * Math.max(0, step.text.length - 20)));
    if (isChoice && steps[index + 1]?.kind === "moved") duration = CHOICE_BEFORE_MOVE_MS;
    if (step.hold || openCards(views[index + 1]) - openCards(views[index + 2]) > 1) duration = Math.max(duration, LAST_LOOK_MS);
    return {
      ...step,
      view: views[index + 1],
      before: views[index],
      lines: view.log_end - steps.length + index + 1,
      hold: step.hold && seat !== null,
      isOwnChoice,
      isFinal: Object.keys(step.table).length === 0,
      points: step.kind === "text" && step.cards.length > 1,
      duration: isOwnChoice ? 0 : duration * (isTimed ? 0.5 : 1),
    };
  });
}

function openCards({ zones }) {
  return zones.filter((zone) => zone.sight === "public" && !zone.stacked).reduce((sum, zone) => sum + zone.cards.length, 0);
}
