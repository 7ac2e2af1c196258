// A sitting in, whatever it waits for out: a choice, consent, the next player, or nothing more.

import { button, mainButton } from "../dom.js";
import { WORDS } from "../words.js";
import { endingPrompt, reviewPrompt } from "./ending.js";
import { decisionPrompt, forkPrompt, promptElement } from "./prompt.js";

const CURTAIN_DOWN_MS = 600;

export function dockPrompt(sitting, offers, fork, handlers) {
  const { view, table, decision, nextAtScreen } = sitting;
  if (!sitting.isConnected) return promptElement({ text: WORDS.reconnecting });
  if (sitting.review) return reviewPrompt(sitting);
  if (table.take_back) return consentPrompt(sitting);
  if (view.result) return endingPrompt(sitting);
  if (fork) return forkPrompt(fork, offers, handlers);
  if (decision) return decisionPrompt(decision, offers, handlers);
  if (nextAtScreen !== null) return curtainPrompt(sitting, nextAtScreen);
  const hint = sitting.welcome.seats.length === 0 && WORDS.watching;
  return promptElement({ text: WORDS.waitingFor(namesOf(view.deciding, view)), hint });
}

const namesOf = (seats, view) => seats.map((seat) => view.players[seat].name);

function curtainPrompt(sitting, seat) {
  const { name } = sitting.view.players[seat];
  // It appears where the last move was made, so the rest of a double click must not reach it.
  const onclick = ({ detail }) => detail <= 1 && !lift.ariaDisabled && sitting.send("lift", { seat });
  const lift = mainButton(WORDS.lift(name), onclick, { "data-offered": true, "aria-disabled": "true" });
  setTimeout(() => lift.removeAttribute("aria-disabled"), CURTAIN_DOWN_MS);
  return promptElement({ text: WORDS.curtain(name) }, lift);
}

function consentPrompt(sitting) {
  const { view, welcome } = sitting;
  const { seat, waiting } = sitting.table.take_back;
  const answer = (agree) => () => sitting.send("consent", { agree });
  const text = WORDS.asksTakeBack(view.players[seat].name);
  if (waiting.some((asked) => welcome.seats.includes(asked))) {
    return promptElement({ text }, mainButton(WORDS.agree, answer(true)), button(WORDS.refuse, answer(false)));
  }
  return promptElement(
    { text, hint: WORDS.waitingFor(namesOf(waiting, view)) },
    welcome.seats.includes(seat) && button(WORDS.withdraw, answer(false)),
  );
}
