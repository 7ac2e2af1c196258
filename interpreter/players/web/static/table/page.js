// The table page: connects, and redraws on each change.

import { knownFaces } from "../deck.js";
import { closeDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { recall, remember, setting } from "../storage.js";
import { WORDS, labelled, worded } from "../words.js";
import { withAnimation } from "./animation.js";
import { drawArrows } from "./arrows.js";
import { attentionOf } from "./attention.js";
import { drawBoard, fitBoard } from "./board.js";
import { openReader, openZone, watchPreviews } from "./card-preview.js";
import { Chat } from "./chat.js";
import { dockPrompt } from "./dock.js";
import { watchDrags } from "./drag.js";
import { openScoreSheet } from "./game-over.js";
import { Gestures } from "./gestures.js";
import { openInvitations } from "./invitations.js";
import { keepingFocus, watchKeys } from "./keyboard.js";
import { Log } from "./log.js";
import { offersOf } from "./offers.js";
import { promptElement } from "./prompt.js";
import { cueScrolling } from "./scroll-cue.js";
import { TableSession } from "./session.js";
import { suggestionText } from "./suggestion.js";
import { Toolbar } from "./toolbar.js";

const NEWS_MS = 15_000;

const [board, notice, prompt, suggestion, announcer] = ["board", "notice", "prompt", "suggestion", "announcer"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const id = location.pathname.split("/").at(-1);

const session = new TableSession(id, location.hash.slice(1), { changed, notify, tell, onFrame, onRefused });
const { playback } = session;
const bar = new Toolbar(document.getElementById("bar"), session);
const log = new Log((line) => session.send("reasons", { line, in_review: Boolean(session.review) }));
const chat = new Chat((text) => session.send("say", { text }), (count) => bar.showUnread(count), onEvent);
const cardAt = (key) => session.shown?.zones.flatMap((zone) => zone.cards).find((card) => card.key === key);
const preview = watchPreviews(board, cardAt);
const gestures = new Gestures(main, session, { changed, notify, inspect });

/** What is on the screen now, to tell what a change has changed. */
let drawn = { seat: null, view: null, decision: null, suggestedPicks: undefined, extras: null, attention: null, isOver: false, hasRematch: false };
let isDrawDue = false;

const handlers = {
  notify,
  suggest: () => session.suggest(),
  follow: (route) => gestures.follow(route),
  undo: () => gestures.undo(),
  watchAgain: () => playback.replay(),
  escape: () => (gestures.selection ? gestures.undo() : playback.skip()),
  read: () => openReader(session.shown, ({ key }) => gestures.marks.offered.has(key), ({ key }) => gestures.click([key])),
};

function notify(text) {
  notice.textContent = text;
}

/** What happened before joining, such as an edit of the rules, is told on the first visit alone. */
function onEvent(text, isNew) {
  if (isNew || recall("told") !== id) tell(text);
  remember("told", id);
}

/** News goes by itself, where a refusal stays until the next move. */
function tell(text) {
  notify(text);
  setTimeout(() => notice.textContent === text && notify(""), NEWS_MS);
}

function onFrame(frame) {
  if (frame.type === "welcome") chat.clear();
  else if (frame.type === "talk") chat.add(frame.lines);
  else if (frame.type === "reasons") log.showReasons(frame);
}

function onRefused(reason) {
  announce(announcer, reason);
  fill(prompt, promptElement({ text: reason }, el("a.button", { href: "/" }, WORDS.LOBBY)));
}

/** A click that makes no move shows the card and says why not, or opens the zone. */
function inspect([key]) {
  const [card, zone] = [cardAt(key), session.shown.zones.find((each) => each.key === key)];
  if (zone) openZone(zone);
  if (!card) return;
  preview.show(card);
  if (session.seat !== null && !session.view.result && !playback.frame) notify(whyNot(card));
}

function whyNot(card) {
  if (!session.decision) return WORDS.NOT_YOUR_MOVE;
  const reasons = gestures.offers.reasons.get(card.key) ?? [];
  const lines = reasons.map(({ action, reason }) => (action ? labelled(worded(action), reason) : reason));
  return lines.join("\n") || WORDS.NOT_ASKED;
}

/** Frames come in bursts, so they are drawn together, and not while a move of ours is on its way. */
function changed() {
  main.setAttribute("aria-busy", "true");
  if (isDrawDue) return;
  isDrawDue = true;
  setTimeout(() => {
    isDrawDue = false;
    if (session.view && session.table && !session.isBusy) draw();
  });
}

function draw() {
  const { shown: view, table, review } = session;
  const { frame } = playback;
  const decision = session.isConnected && !table.take_back && !review && !frame ? session.decision : null;
  const isNewQuestion = decision?.id !== drawn.decision?.id;
  const suggestedPicks = decision && session.suggestion?.picks;
  const isNewSuggestion = Boolean(suggestedPicks) && suggestedPicks !== drawn.suggestedPicks;
  if (isNewQuestion) gestures.selection = null;
  if (drawn.seat !== null && drawn.seat !== session.seat) {
    // A refusal or an open zone may name the cards of whoever had the screen.
    notify("");
    closeDialog();
  }
  gestures.offers = offersOf(decision, view, suggestedPicks);
  const { selection, offers } = gestures;
  const extras = JSON.stringify([table.seats, setting("sortHand"), suggestedPicks, selection?.key, selection?.moves.length, knownFaces()]);
  const attention = attentionOf(view, decision, playback);

  bar.draw();
  announce(suggestion, suggestionText(decision && session.suggestion));
  keepingFocus(main, isNewQuestion || Boolean(selection) || Boolean(frame?.hold), isNewSuggestion, () => {
    fill(prompt, dockPrompt(session, offers, selection, handlers));
    if (view === drawn.view && decision === drawn.decision && extras === drawn.extras) return fit(false, attention);
    preview.hide();
    withAnimation(board, drawn.seat === session.seat && drawn.view, view, frame, () => {
      drawBoard(board, sceneOf(view, attention, decision));
      fit(!drawn.view || Boolean(review) || Boolean(decision && isNewQuestion && !decision.can_undo), attention);
    });
  });
  board.toggleAttribute("data-curtain", session.nextAtScreen !== null && !frame);
  main.toggleAttribute("data-watching", Boolean(frame));
  if (review) log.draw(review.story, []);
  else if (frame) log.draw([...session.log.values()].filter(([line]) => line < playback.linesShown), []);
  else log.draw(session.log.values(), view.pending);

  // The log reads each step aloud already.
  if (!frame || frame.hold) announce(announcer, prompt.querySelector(".asked").textContent);
  if (decision && isNewQuestion) {
    if (notice.textContent === WORDS.NOT_YOUR_MOVE) notify("");
    [...board.querySelectorAll("[data-offered]")].at(-1)?.scrollIntoView({ block: "nearest" });
  }
  if (isNewSuggestion) board.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest" });
  const isOver = drawn.isOver || (Boolean(session.view.result) && !frame);
  const isScoreSheetStale = table.rematch && !drawn.hasRematch && document.querySelector("dialog .verdict");
  if (!drawn.view) inviteOnce();
  else if (isOver && (!drawn.isOver || isScoreSheetStale)) openScoreSheet(session);
  drawn = { seat: session.seat, view, decision, suggestedPicks, extras, attention, isOver, hasRematch: Boolean(table.rematch) };
  main.setAttribute("aria-busy", "false");
}

function fit(mayGrow, attention) {
  fitBoard(board, mayGrow);
  drawArrows(board, attention);
  cueScrolling(board);
  cueScrolling(prompt.querySelector(".answers"));
}

/** A screen reader says a live region again whenever it is written to. */
function announce(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

function sceneOf(view, attention, decision) {
  const { seat, you, table } = session;
  const bottom = seat ?? you ?? session.nextAtScreen ?? 0;
  const { offers, marks } = gestures;
  const click = (places, event) => gestures.click(places, event);
  const isAsked = Boolean(decision) && (marks.offered.size > 0 || attention.named.size > 0);
  return { view, offers, marks, attention, isAsked, bottom, you, seats: table.seats, click };
}

/** A host whose guests have not come yet is shown their links. */
function inviteOnce() {
  const { welcome, table } = session;
  const isAwaited = ({ kind, present }, seat) => kind === "human" && !present && !welcome.seats.includes(seat);
  if (noteAsked !== null || !welcome.tokens || table.over || !table.seats.some(isAwaited) || recall("invited") === id) return;
  remember("invited", id);
  openInvitations(session);
}

fill(prompt, promptElement({ text: WORDS.JOINING }));
fill(document.getElementById("side"), log.element, chat.element);
const noteAsked = new URLSearchParams(location.search).get("note");
if (noteAsked !== null) session.openNote(Number(noteAsked));
watchKeys(main, handlers);
watchDrags(board, gestures, preview.hide);
addEventListener("resize", () => drawn.view && fit(true, drawn.attention));
addEventListener("hashchange", () => location.reload());
