// The table page: connects, redraws on each change, and handles clicks.

import { closeDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { recall, remember, setting } from "../storage.js";
import { WORDS } from "../words.js";
import { suggestionText } from "./suggestion.js";
import { Toolbar } from "./toolbar.js";
import { openZone, watchPreviews } from "./card-preview.js";
import { dockPrompt } from "./dock.js";
import { openScoreSheet } from "./game-over.js";
import { drawBoard, fitBoard } from "./board.js";
import { openInvitations } from "./invitations.js";
import { keepingFocus, watchKeys } from "./keyboard.js";
import { Log } from "./log.js";
import { withAnimation } from "./animation.js";
import { offersOf } from "./offers.js";
import { promptElement } from "./prompt.js";
import { TableSession } from "./session.js";
import { Chat } from "./chat.js";

const [board, notice, prompt, suggestion, announcer] = ["board", "notice", "prompt", "suggestion", "announcer"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const id = location.pathname.split("/").at(-1);

const session = new TableSession(id, location.hash.slice(1), { changed, notify, onFrame, onRefused });
const bar = new Toolbar(document.getElementById("bar"), session);
const log = new Log((line) => session.send("reasons", { line, in_review: Boolean(session.review) }));
const chat = new Chat((text) => session.send("say", { text }));
const preview = watchPreviews(board, (key) => session.shown?.zones.flatMap((zone) => zone.cards).find((card) => card.key === key));

/** What is on the screen now, to tell what a change has changed. */
let drawn = { seat: null, view: null, decision: null, suggestedPicks: undefined, extras: null, isOver: false, hasRematch: false };
let offers = offersOf(null);
/** A clicked card or zone that several actions could take, until the player says which. */
let ambiguousClick = null;
let isDrawDue = false;

const handlers = {
  notify,
  suggest: () => session.suggest(),
  follow(route) {
    notify("");
    session.follow(route);
  },
  undo() {
    if (!ambiguousClick) return session.undo();
    ambiguousClick = null;
    changed();
  },
};

function notify(text) {
  notice.textContent = text;
}

function onFrame(frame) {
  if (frame.type === "welcome") chat.clear();
  else if (frame.type === "talk") chat.add(frame.lines);
  else if (frame.type === "reasons") log.showReasons(frame);
}

function onRefused(reason) {
  announce(announcer, reason);
  fill(prompt, promptElement({ text: reason }, el("a.button", { href: "/" }, WORDS.lobby)));
}

function clickPlace(key, name) {
  const routes = offers.places.get(key);
  if (routes.length === 1) return handlers.follow(routes[0]);
  ambiguousClick = { key, name, routes };
  changed();
}

function clickCard(card) {
  if (offers.places.has(card.key)) return clickPlace(card.key, card.name ?? WORDS.hiddenCard);
  if (card.key === session.decision?.picked.at(-1)?.card) return handlers.undo();
  preview.show(card);
  if (session.seat !== null && !session.view.result) notify(whyNot(card));
}

function clickZone(zone) {
  if (offers.places.has(zone.key)) clickPlace(zone.key, zone.title);
  else openZone(zone);
}

function whyNot(card) {
  if (!session.decision) return WORDS.notYourMove;
  const reasons = offers.reasons.get(card.key) ?? [];
  const lines = reasons.map(({ action, reason }) => (action ? WORDS.because(action, reason) : reason));
  return lines.join("\n") || WORDS.notAsked;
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
  const decision = session.isConnected && !table.take_back && !review ? session.decision : null;
  const isNewQuestion = decision?.id !== drawn.decision?.id;
  const suggestedPicks = decision && session.suggestion?.picks;
  const isNewSuggestion = Boolean(suggestedPicks) && suggestedPicks !== drawn.suggestedPicks;
  const extras = JSON.stringify([table.seats, setting("sortHand"), suggestedPicks]);
  if (isNewQuestion) ambiguousClick = null;
  if (drawn.seat !== null && drawn.seat !== session.seat) {
    // A refusal or an open zone may name the cards of whoever had the screen.
    notify("");
    closeDialog();
  }
  offers = offersOf(decision, view, suggestedPicks);

  bar.draw();
  announce(suggestion, suggestionText(decision && session.suggestion));
  keepingFocus(main, isNewQuestion || Boolean(ambiguousClick), isNewSuggestion, () => {
    fill(prompt, dockPrompt(session, offers, ambiguousClick, handlers));
    if (view === drawn.view && decision === drawn.decision && extras === drawn.extras) return;
    preview.hide();
    withAnimation(board, drawn.view, view, () => drawBoard(board, sceneOf(view)));
  });
  board.toggleAttribute("data-curtain", session.nextAtScreen !== null);
  if (review) log.draw(new Map(view.log.map((text, index) => [view.log_start + index, text])), []);
  else log.draw(session.log, view.pending);

  announce(announcer, prompt.querySelector(".asked").textContent);
  if (decision && isNewQuestion) {
    if (notice.textContent === WORDS.notYourMove) notify("");
    [...board.querySelectorAll("[data-offered]")].at(-1)?.scrollIntoView({ block: "nearest" });
  }
  if (isNewSuggestion) board.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest" });
  const isScoreSheetStale = table.rematch && !drawn.hasRematch && document.querySelector("dialog .verdict");
  if (!drawn.view) inviteOnce();
  else if (session.view.result && (!drawn.isOver || isScoreSheetStale)) openScoreSheet(session);
  drawn = { seat: session.seat, view, decision, suggestedPicks, extras, isOver: Boolean(session.view.result), hasRematch: Boolean(table.rematch) };
  main.setAttribute("aria-busy", "false");
}

/** A screen reader says a live region again whenever it is written to. */
function announce(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

function sceneOf(view) {
  const { seat, you, table, review } = session;
  const bottom = seat ?? you ?? session.nextAtScreen ?? 0;
  const latest = review ? [] : [...session.latest, ...view.pending];
  const { justGone } = session;
  return { view, offers, bottom, you, latest, justGone, seats: table.seats, clickCard, clickZone };
}

/** A host whose guests have not come yet is shown their links. */
function inviteOnce() {
  const { welcome, table } = session;
  const isAwaited = ({ kind, present }, seat) => kind === "human" && !present && !welcome.seats.includes(seat);
  if (!welcome.tokens || table.over || !table.seats.some(isAwaited) || recall("invited") === id) return;
  remember("invited", id);
  openInvitations(session);
}

fill(prompt, promptElement({ text: WORDS.joining }));
fill(document.getElementById("side"), log.element, chat.element);
watchKeys(main, handlers);
addEventListener("resize", () => fitBoard(board));
addEventListener("hashchange", () => location.reload());
