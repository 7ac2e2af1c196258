// Draws a decision's question and the buttons that answer it.

import { openDialog } from "../dialog.js";
import { button, el, mainButton } from "../dom.js";
import { WORDS, labelled, listed, named, worded } from "../words.js";
import { isSuggested } from "./offers.js";
import { suggestButton, suggestedMarks } from "./suggestion.js";

const MAX_BUTTONS = 12;
const MAX_REFUSED_BUTTONS = 2;

/** `handlers` has `follow(route)`, `undo()`, `suggest()`, `read()` and `notify(text)`. */
export function decisionPrompt(decision, offers, handlers, watchAgain) {
  const numbers = offers.buttons.filter(({ label }) => /^-?\d+$/.test(label));
  const slides = numbers.length > MAX_BUTTONS;
  const choiceButton = (choice) =>
    routeButton([choice], handlers, { "data-focus": `choice ${choice.key}`, ...suggestedMarks(choice.key === offers.suggested.key) });
  return promptElement(
    { kicker: WORDS.YOUR_MOVE, text: decision.prompt, hint: offers.places.size > 0 && WORDS.CLICK_HIGHLIGHTED },
    slides && slider(numbers, offers.suggested.key, handlers),
    offers.buttons.filter((choice) => !slides || !numbers.includes(choice)).map(choiceButton),
    refusedButtons(offers.refused, handlers),
    decision.can_undo && button(WORDS.UNDO, handlers.undo, { "data-focus": "undo", "aria-keyshortcuts": "U" }),
    button(WORDS.READ_CARDS, handlers.read, { "data-read": true, "data-focus": "read" }),
    decision.choices.some((choice, index) => index > 0 || choice.next?.choices.length > 1) && suggestButton(handlers),
    watchAgain,
  );
}

/** Asked when the card or zone that was clicked could do several things, or go to several places. */
export function selectionPrompt({ name, routes, moves }, offers, handlers) {
  const isMadeByPlace = (route) => moves.some((move) => move.picks && move.route.at(-2) === route.at(-1));
  const buttons = routes.filter((route) => !isMadeByPlace(route));
  const question = routes.length === 1 && buttons.length === 0 && routes[0].at(-1).next.prompt;
  return promptElement(
    { kicker: WORDS.YOUR_MOVE, text: question || WORDS.WHICH_USE(name), hint: moves.length > 0 && WORDS.WHERE_TO },
    buttons.map((route) => routeButton(route, handlers, suggestedMarks(isSuggested(route, offers)))),
    button(WORDS.CANCEL, handlers.undo),
  );
}

/** A button that gives the game up is neither highlighted nor a stop for the N key. */
function routeButton(route, handlers, attributes) {
  const { costs, cost_texts: texts, gives_up: givesUp } = route.at(-1);
  const label = [worded(route[0].label), costs && el("span.cost", {}, ` · ${listed(Object.entries(costs).map(([track, amount]) => texts?.[track] ?? cost(track, amount)))}`)];
  const marks = givesUp ? { "data-gives-up": true } : { "data-main": true, "data-offered": true };
  return button(label, () => handlers.follow(route), { ...marks, "data-choice": route[0].key, ...attributes });
}

function cost(track, amount) {
  const name = named(track, "track");
  const isOneInEnglish = amount === 1 && document.documentElement.lang === "en";
  return `${amount} ${isOneInEnglish ? name.replace(/(?<=[^su])s$/, "") : name}`;
}

/** A few each have a button that says why not. More are listed behind one. */
function refusedButtons(refused, handlers) {
  if (refused.length > MAX_REFUSED_BUTTONS) {
    const facts = refused.map(({ label, reason }) => [el("dt", {}, worded(label)), el("dd", {}, reason)]);
    const open = () => openDialog(WORDS.NOT_ALLOWED, el("dl.facts", {}, facts));
    return button(WORDS.RULED_OUT(refused.length), open, { "data-refused": true, "data-focus": "refused" });
  }
  return refused.map(({ key, label, reason }) =>
    button(worded(label), () => handlers.notify(labelled(worded(label), reason)), {
      "data-refused": true,
      "data-focus": `choice ${key}`,
      "aria-disabled": "true",
      title: reason,
    }),
  );
}

export function promptElement({ kicker, text, hint }, ...controls) {
  return el(
    "div.prompt",
    {},
    el(
      "div.question",
      {},
      kicker && el("span.kicker", {}, kicker),
      el("p.asked", {}, text),
      hint && el("span.muted", {}, hint),
    ),
    el("div.answers-box", {}, el("div.answers", { "data-many": controls.flat().filter(Boolean).length > MAX_BUTTONS }, controls)),
  );
}

/** It slides over the choices, not the numbers, since the rules may leave gaps between them. */
function slider(choices, suggested, handlers) {
  const value = Math.max(0, choices.findIndex(({ key }) => key === suggested));
  const range = el("input", { type: "range", min: 0, max: choices.length - 1, value, "aria-label": WORDS.AMOUNT });
  const confirm = mainButton("", () => handlers.follow([choices[range.value]]), { "data-offered": true });
  const move = (steps) => {
    range.stepUp(steps);
    const { label, key } = choices[range.value];
    range.setAttribute("aria-valuetext", label);
    confirm.textContent = WORDS.CONFIRM(label);
    confirm.dataset.choice = key;
  };
  range.addEventListener("input", () => move(0));
  move(0);
  return el(
    "div.row",
    {},
    button("−", () => move(-1), { "aria-label": WORDS.LESS, "data-repeats": true }),
    range,
    button("+", () => move(1), { "aria-label": WORDS.MORE, "data-repeats": true }),
    confirm,
  );
}
