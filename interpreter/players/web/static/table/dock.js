// Picks the prompt under the board: the moves being shown, a choice, a take-back request, the curtain, or the result.

import { button, mainButton } from "../dom.js";
import { WORDS } from "../words.js";
import { endingPrompt, reviewPrompt } from "./game-over.js";
import { seatsBack } from "./menu.js";
import { notePrompt } from "./notes.js";
import { playbackPrompt, watchAgainButton } from "./playback-prompt.js";
import { decisionPrompt, promptElement, selectionPrompt } from "./prompt.js";

const CURTAIN_DOWN_MS = 600;

export function dockPrompt(session, offers, selection, handlers) {
  const { view, table, decision, nextAtScreen } = session;
  if (!session.isConnected) return promptElement({ text: WORDS.RECONNECTING });
  if (session.review) return session.review.text ? notePrompt(session) : reviewPrompt(session);
  if (table.take_back) return consentPrompt(session);
  if (session.playback.frame) return playbackPrompt(session.playback);
  const again = watchAgainButton(session.playback);
  if (view.result) return endingPrompt(session, again);
  if (selection) return selectionPrompt(selection, offers, handlers);
  if (decision) return decisionPrompt(decision, offers, handlers, again);
  if (nextAtScreen !== null) return curtainPrompt(session, nextAtScreen);
  const hint = session.welcome.seats.length === 0 ? WORDS.WATCHING : (view.pending.at(-1) ?? session.log.get(view.log_end - 1)?.[1]);
  return promptElement({ text: WORDS.WAITING_FOR(namesOf(view.deciding, view)), hint }, seatButtons(session, view.deciding), again);
}

/** A bot can be called for an absent person who holds the game up, and sent away by whoever comes back. */
function seatButtons(session, awaited) {
  const { table, welcome } = session;
  const callBot = (seat) => button(WORDS.BOT_FOR(table.seats[seat].name), () => session.send("seat", { seat, kind: welcome.rival }));
  return [...awaited.filter((seat) => table.replaceable.includes(seat)).map(callBot), ...seatsBack(session)];
}

const namesOf = (seats, view) => seats.map((seat) => view.players[seat].name);

function curtainPrompt(session, seat) {
  const { name } = session.view.players[seat];
  // It appears where the last move was made, so the rest of a double click must not reach it.
  const onclick = ({ detail }) => detail <= 1 && !lift.ariaDisabled && session.send("lift", { seat });
  const lift = mainButton(WORDS.LIFT(name), onclick, { "data-offered": true, "aria-disabled": "true" });
  setTimeout(() => lift.removeAttribute("aria-disabled"), CURTAIN_DOWN_MS);
  return promptElement({ text: WORDS.CURTAIN(name) }, lift);
}

function consentPrompt(session) {
  const { view, welcome } = session;
  const { seat, waiting } = session.table.take_back;
  const answer = (agree) => () => session.send("consent", { agree });
  const text = WORDS.ASKS_TAKE_BACK(view.players[seat].name);
  if (waiting.some((asked) => welcome.seats.includes(asked))) {
    return promptElement({ text }, mainButton(WORDS.AGREE, answer(true)), button(WORDS.REFUSE, answer(false)));
  }
  return promptElement(
    { text, hint: WORDS.WAITING_FOR(namesOf(waiting, view)) },
    welcome.seats.includes(seat) && button(WORDS.WITHDRAW, answer(false)),
    seatButtons(session, waiting),
  );
}
