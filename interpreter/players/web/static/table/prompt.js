// Draws a decision's question and the buttons that answer it.

import { button, el, mainButton } from "../dom.js";
import { WORDS, worded } from "../words.js";
import { suggestButton, suggestedMarks } from "./suggestion.js";

const MAX_BUTTONS = 12;

/** `handlers` has `follow(route)`, `undo()`, `suggest()` and `notify(text)`. */
export function decisionPrompt(decision, offers, handlers) {
  const numbers = offers.buttons.filter(({ label }) => /^-?\d+$/.test(label));
  const slides = numbers.length > MAX_BUTTONS;
  const choiceButton = (choice) =>
    mainButton(worded(choice.label), () => handlers.follow([choice]), {
      "data-offered": true,
      "data-choice": choice.key,
      "data-focus": `choice ${choice.key}`,
      ...suggestedMarks(choice.key === offers.suggested.key),
    });
  const refusedButton = ({ key, label, reason }) =>
    button(worded(label), () => handlers.notify(WORDS.because(label, reason)), {
      "data-refused": true,
      "data-focus": `choice ${key}`,
      "aria-disabled": "true",
      title: reason,
    });
  return promptElement(
    { kicker: WORDS.yourMove, text: decision.prompt, hint: offers.places.size > 0 && WORDS.clickHighlighted },
    slides && slider(numbers, offers.suggested.key, handlers),
    offers.buttons.filter((choice) => !slides || !numbers.includes(choice)).map(choiceButton),
    offers.refused.length <= MAX_BUTTONS && offers.refused.map(refusedButton),
    decision.can_undo && button(WORDS.undo, handlers.undo, { "data-focus": "undo", "aria-keyshortcuts": "U" }),
    decision.choices.some((choice, index) => index > 0 || choice.next?.choices.length > 1) && suggestButton(handlers),
  );
}

/** Asked when several actions could take the card or zone that was clicked. */
export function whichActionPrompt({ key, name, routes }, { suggested }, handlers) {
  const routeButton = (route) =>
    mainButton(worded(route[0].label), () => handlers.follow(route), {
      "data-offered": true,
      "data-choice": route[0].key,
      ...suggestedMarks(suggested.places.has(key) && route[0].key === suggested.key),
    });
  return promptElement(
    { kicker: WORDS.yourMove, text: WORDS.whichUse(name) },
    routes.map(routeButton),
    button(WORDS.cancel, handlers.undo),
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
    el("div.answers", { "data-many": controls.flat().length > MAX_BUTTONS }, controls),
  );
}

/** It slides over the choices, not the numbers, since the rules may leave gaps between them. */
function slider(choices, suggested, handlers) {
  const value = Math.max(0, choices.findIndex(({ key }) => key === suggested));
  const range = el("input", { type: "range", min: 0, max: choices.length - 1, value, "aria-label": WORDS.amount });
  const confirm = mainButton("", () => handlers.follow([choices[range.value]]), { "data-offered": true });
  const move = (steps) => {
    range.stepUp(steps);
    const { label, key } = choices[range.value];
    range.setAttribute("aria-valuetext", label);
    confirm.textContent = WORDS.confirm(label);
    confirm.dataset.choice = key;
  };
  range.addEventListener("input", () => move(0));
  move(0);
  return el(
    "div.row",
    {},
    button("−", () => move(-1), { "aria-label": WORDS.less }),
    range,
    button("+", () => move(1), { "aria-label": WORDS.more }),
    confirm,
  );
}
