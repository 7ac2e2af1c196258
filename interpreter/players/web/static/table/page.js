// The table's page: its address in, a sitting drawn and kept up to date out. Clicks start here.

import { closeDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { recall, remember, setting } from "../storage.js";
import { WORDS } from "../words.js";
import { adviceText } from "./advice.js";
import { Bar } from "./bar.js";
import { openZone, watchCloseups } from "./closeup.js";
import { dockPrompt } from "./dock.js";
import { openScoreSheet } from "./ending.js";
import { drawFelt, fitFelt } from "./felt.js";
import { openInvitations } from "./invitations.js";
import { keepingFocus, watchKeys } from "./keyboard.js";
import { Log } from "./log.js";
import { withMotion } from "./motion.js";
import { offersOf } from "./offers.js";
import { promptElement } from "./prompt.js";
import { Sitting } from "./sitting.js";
import { Talk } from "./talk.js";

const [felt, notice, prompt, advice, announcer] = ["felt", "notice", "prompt", "advice", "announcer"].map((id) => document.getElementById(id));
const main = document.querySelector("main");
const id = location.pathname.split("/").at(-1);

const sitting = new Sitting(id, location.hash.slice(1), { changed, tell, heard, turnedAway });
const bar = new Bar(document.getElementById("bar"), sitting);
const log = new Log((line) => sitting.send("reasons", { line, in_review: Boolean(sitting.review) }));
const talk = new Talk((text) => sitting.send("say", { text }));
const closeup = watchCloseups(felt, (key) => sitting.shown?.zones.flatMap((zone) => zone.cards).find((card) => card.key === key));

/** What is on the screen now, to tell what a change has changed. */
let drawn = { seat: null, view: null, decision: null, advised: undefined, trimmings: null, isOver: false, hasRematch: false };
let offers = offersOf(null);
/** A clicked card or zone that several actions could take, until the player says which. */
let fork = null;
let isDrawDue = false;

const handlers = {
  tell,
  suggest: () => sitting.suggest(),
  follow(route) {
    tell("");
    sitting.follow(route);
  },
  undo() {
    if (!fork) return sitting.undo();
    fork = null;
    changed();
  },
};

function tell(text) {
  notice.textContent = text;
}

function heard(frame) {
  if (frame.type === "welcome") talk.clear();
  else if (frame.type === "talk") talk.add(frame.lines);
  else if (frame.type === "reasons") log.showReasons(frame);
}

function turnedAway(reason) {
  announce(announcer, reason);
  fill(prompt, promptElement({ text: reason }, el("a.button", { href: "/" }, WORDS.lobby)));
}

function clickPlace(key, name) {
  const routes = offers.places.get(key);
  if (routes.length === 1) return handlers.follow(routes[0]);
  fork = { key, name, routes };
  changed();
}

function clickCard(card) {
  if (offers.places.has(card.key)) return clickPlace(card.key, card.name ?? WORDS.hiddenCard);
  if (card.key === sitting.decision?.picked.at(-1)?.card) return handlers.undo();
  closeup.show(card);
  if (sitting.seat !== null && !sitting.view.result) tell(whyNot(card));
}

function clickZone(zone) {
  if (offers.places.has(zone.key)) clickPlace(zone.key, zone.title);
  else openZone(zone);
}

function whyNot(card) {
  if (!sitting.decision) return WORDS.notYourMove;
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
    if (sitting.view && sitting.table && !sitting.isBusy) draw();
  });
}

function draw() {
  const { shown: view, table, review } = sitting;
  const decision = sitting.isConnected && !table.take_back && !review ? sitting.decision : null;
  const isNewQuestion = decision?.id !== drawn.decision?.id;
  const advised = decision && sitting.advice?.picks;
  const isNewAdvice = Boolean(advised) && advised !== drawn.advised;
  const trimmings = JSON.stringify([table.seats, setting("sortHand"), advised]);
  if (isNewQuestion) fork = null;
  if (drawn.seat !== null && drawn.seat !== sitting.seat) {
    // A refusal or an open zone may name the cards of whoever had the screen.
    tell("");
    closeDialog();
  }
  offers = offersOf(decision, view, advised);

  bar.draw();
  announce(advice, adviceText(decision && sitting.advice));
  keepingFocus(main, isNewQuestion || Boolean(fork), isNewAdvice, () => {
    fill(prompt, dockPrompt(sitting, offers, fork, handlers));
    if (view === drawn.view && decision === drawn.decision && trimmings === drawn.trimmings) return;
    closeup.hide();
    withMotion(felt, drawn.view, view, () => drawFelt(felt, sceneOf(view)));
  });
  felt.toggleAttribute("data-curtain", sitting.nextAtScreen !== null);
  if (review) log.draw(new Map(view.log.map((text, index) => [view.log_start + index, text])), []);
  else log.draw(sitting.log, view.pending);

  announce(announcer, prompt.querySelector(".asked").textContent);
  if (decision && isNewQuestion) {
    if (notice.textContent === WORDS.notYourMove) tell("");
    [...felt.querySelectorAll("[data-offered]")].at(-1)?.scrollIntoView({ block: "nearest" });
  }
  if (isNewAdvice) felt.querySelector("[data-suggested]")?.scrollIntoView({ block: "nearest" });
  const isScoreSheetStale = table.rematch && !drawn.hasRematch && document.querySelector("dialog .verdict");
  if (!drawn.view) inviteOnce();
  else if (sitting.view.result && (!drawn.isOver || isScoreSheetStale)) openScoreSheet(sitting);
  drawn = { seat: sitting.seat, view, decision, advised, trimmings, isOver: Boolean(sitting.view.result), hasRematch: Boolean(table.rematch) };
  main.setAttribute("aria-busy", "false");
}

/** A screen reader says a live region again whenever it is written to. */
function announce(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

function sceneOf(view) {
  const { seat, you, table, review } = sitting;
  const bottom = seat ?? you ?? sitting.nextAtScreen ?? 0;
  const latest = review ? [] : [...sitting.latest, ...view.pending];
  const { justGone } = sitting;
  return { view, offers, bottom, you, latest, justGone, chairs: table.seats, clickCard, clickZone };
}

/** A host whose guests have not come yet is shown their links. */
function inviteOnce() {
  const { welcome, table } = sitting;
  const isAwaited = ({ kind, present }, seat) => kind === "human" && !present && !welcome.seats.includes(seat);
  if (!welcome.tokens || table.over || !table.seats.some(isAwaited) || recall("invited") === id) return;
  remember("invited", id);
  openInvitations(sitting);
}

fill(prompt, promptElement({ text: WORDS.joining }));
fill(document.getElementById("side"), log.element, talk.element);
watchKeys(main, handlers);
addEventListener("resize", () => fitFelt(felt));
addEventListener("hashchange", () => location.reload());
