// The words and the controls under the table while the moves are shown.

import { button, el, mainButton } from "../dom.js";
import { WORDS } from "../words.js";
import { CHOICES } from "./playback.js";
import { promptElement } from "./prompt.js";

const LINES_OF_A_ROUND = 4;
const LINES_OF_A_SHOWDOWN = 10;

export function playbackPrompt(playback) {
  const { frame, frames, index, isPaused } = playback;
  const back = button("‹", () => playback.step(-1), { "aria-label": WORDS.PREVIOUS, "data-focus": "back", "data-repeats": true });
  if (frame.hold) {
    const carryOn = mainButton(WORDS.CARRY_ON, () => playback.carryOn(), { "data-offered": true, "data-focus": "continue" });
    const lines = outcomeLines(frames.slice(0, index + 1));
    return promptElement({ kicker: WORDS.OUTCOME, text: lines.map((line) => el("span.outcome", {}, line, " ")) }, back, carryOn);
  }
  return promptElement(
    { kicker: WORDS.WHAT_HAPPENED({ step: index + 1, steps: frames.length }), text: frame.text, hint: frames[index - 1]?.text },
    back,
    button(isPaused ? WORDS.RESUME : WORDS.PAUSE, () => playback.toggle(), { "data-focus": "pause" }),
    button("›", () => playback.step(1), { "aria-label": WORDS.NEXT, "data-focus": "forward", "data-repeats": true }),
    button(WORDS.SKIP, () => playback.skip(), { "data-focus": "skip", "aria-keyshortcuts": "Escape" }),
  );
}

export function watchAgainButton(playback) {
  const attributes = { "data-focus": "again", "data-minor": "↺", "aria-label": WORDS.WATCH_AGAIN, "aria-keyshortcuts": "W" };
  return playback.canReplay && button(el("span", {}, WORDS.WATCH_AGAIN), () => playback.replay(), attributes);
}

/** What the rulebook itself said last, or else the held line. */
function outcomeLines(frames) {
  const start = frames.findLastIndex(({ kind }) => CHOICES.includes(kind));
  const move = frames.slice(start + 1);
  const firstReveal = move.findIndex(({ kind }) => kind === "revealed");
  const said = move.slice(firstReveal + 1).filter(({ kind }) => kind === "text");
  const most = firstReveal < 0 ? LINES_OF_A_ROUND : LINES_OF_A_SHOWDOWN;
  return (said.length > 0 ? said : frames.slice(-1)).slice(-most).map(({ text }) => text);
}
