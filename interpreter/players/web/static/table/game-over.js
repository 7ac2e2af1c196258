// The end of a game: who won, the score sheet, and the controls that step through it.

import { closeDialog, openDialog } from "../dialog.js";
import { button, el, mainButton } from "../dom.js";
import { WORDS, labelled, whoWins } from "../words.js";
import { promptElement } from "./prompt.js";

function verdict({ view, you }) {
  const winners = view.result.winners.map((seat) => view.players[seat]);
  const names = winners.map(({ name }) => name);
  const sides = new Set(winners.map(({ seat, team }) => team ?? `seat ${seat}`));
  if (sides.size > 1) return WORDS.SHARED(names);
  return winners.some(({ seat }) => seat === you) ? WORDS.YOU_WIN : whoWins(names);
}

function gameOverButtons(session) {
  const closing = (action) => () => {
    closeDialog();
    action();
  };
  const offerSameRules = (reason) =>
    openDialog(
      WORDS.REMATCH,
      el("p", {}, WORDS.REMATCH_FAILED),
      el("pre.trouble", {}, reason),
      el("div.row", {}, mainButton(WORDS.SAME_RULES, closing(() => session.rematch(true)))),
    );
  return [
    session.plays && mainButton(session.table.rematch ? WORDS.JOIN_REMATCH : WORDS.REMATCH, () => session.rematch(false, offerSameRules)),
    button(WORDS.REVIEW, closing(() => session.reviewStep(0))),
    button(WORDS.DOWNLOAD, () => session.download()),
  ];
}

export function endingPrompt(session, watchAgain) {
  return promptElement(
    { kicker: WORDS.GAME_OVER, text: verdict(session), hint: session.view.result.reason },
    gameOverButtons(session),
    button(WORDS.SCORE_SHEET, () => openScoreSheet(session)),
    watchAgain,
  );
}

export function openScoreSheet(session) {
  const { result, players } = session.view;
  const row = (label, values) =>
    el("tr", {}, el("th", { scope: "row" }, label), values.map((value) => el("td", {}, value ?? "–")));
  const heading = ({ seat, name }) => el("th", { scope: "col", "data-winner": result.winners.includes(seat) }, name);
  const sheet = el(
    "table.sheet",
    { "aria-label": WORDS.SCORE_SHEET },
    el("thead", {}, el("tr", {}, el("td"), players.map(heading))),
    el("tbody", {}, result.sheet.map((line) => row(line.tie_break ? WORDS.TIE_BREAK(line.label) : line.label, line.values))),
    el("tfoot", {}, row(WORDS.TOTAL, result.scores)),
  );
  openDialog(
    WORDS.GAME_OVER,
    el("p.verdict", {}, verdict(session)),
    result.reason && el("p.centred", {}, result.reason),
    result.sheet.length > 0 && sheet,
    el("div.row.centred", {}, gameOverButtons(session)),
  );
}

export function reviewPrompt(session) {
  const { step, steps, move, view } = session.review;
  const go = (to) => () => session.reviewStep(Math.max(0, Math.min(steps, to)));
  return promptElement(
    { kicker: WORDS.STEP_OF({ step, steps }), text: move ? labelled(view.players[move.seat].name, move.label) : WORDS.THE_DEAL },
    button(WORDS.PREVIOUS, go(step - 1), { "data-focus": "previous", "data-repeats": true }),
    el("input", {
      type: "range",
      min: 0,
      max: steps,
      value: step,
      "aria-label": WORDS.STEP,
      "data-focus": "step",
      onchange: ({ target }) => session.reviewStep(Number(target.value)),
    }),
    mainButton(WORDS.NEXT, go(step + 1), { "data-focus": "next", "data-repeats": true }),
    button(WORDS.LEAVE_REVIEW, () => session.leaveReview()),
  );
}
