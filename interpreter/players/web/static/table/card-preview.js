// Shows a large copy of a card with its details: on hover, on focus, or after a tap.

import { cardFace } from "../card.js";
import { closeDialog, openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { WORDS, worded } from "../words.js";

/** `cardAt(key)` gives the card that lies at a place now. */
export function watchPreviews(board, cardAt) {
  const panel = el("div.preview", { hidden: true, "aria-hidden": "true" });
  document.body.append(panel);
  const cardUnder = (event) => cardAt(event.target.closest(".piece")?.dataset.place);
  const show = (card) => {
    panel.hidden = !card?.name;
    if (card?.name) fill(panel, cardFace(card), details(card));
  };
  const hide = () => show(null);
  let isTouch = false;

  document.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType !== "mouse";
    if (isTouch) hide();
  });
  board.addEventListener("pointerover", (event) => event.pointerType === "mouse" && show(cardUnder(event)));
  board.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
  board.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && show(cardUnder(event)));
  board.addEventListener("focusout", hide);
  board.addEventListener("contextmenu", (event) => {
    if (!isTouch) return;
    event.preventDefault();
    show(cardUnder(event));
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  return { show, hide };
}

/** Every card of a zone, the top one first. */
export function openZone(zone) {
  const cards = zone.cards.toReversed().filter((card) => card.name !== null);
  const unseen = zone.cards.length - cards.length;
  openDialog(
    WORDS.ZONE({ title: zone.title, count: zone.cards.length }),
    el("ul.spread", {}, cards.map((card) => el("li", {}, cardFace(card)))),
    unseen > 0 && el("p.muted", {}, WORDS.UNSEEN(unseen)),
  );
}

/** The cards in play and in sight, in full. One that is on offer can be picked there. */
export function openReader(view, isOffered, pick) {
  const isRead = (zone) => zone.active || zone.sight === "private" || zone.cards.some(isOffered);
  const item = (card) => {
    const onclick = () => {
      closeDialog();
      pick(card);
    };
    return el("li", {}, isOffered(card) ? el("button.choice", { type: "button", onclick }, cardFace(card)) : cardFace(card));
  };
  const section = (zone) => {
    const cards = zone.cards.filter((card) => card.name !== null);
    return cards.length > 0 && el("section", {}, el("h3", {}, zone.title), el("ul.spread", {}, cards.map(item)));
  };
  const offeredFirst = (one, other) => other.cards.some(isOffered) - one.cards.some(isOffered);
  openDialog(WORDS.READ_CARDS, view.zones.filter(isRead).sort(offeredFirst).map(section));
}

function details(card) {
  const fact = (sort) => ({ name, text, value, printed = value }) => [
    el("dt", {}, worded(name, sort)),
    el("dd", {}, text, String(printed) !== String(value) && ` (${WORDS.PRINTED(printed)})`),
  ];
  const prose = [...card.face.text.map(({ text }) => text), ...card.face.flavour].map((text) => text.replace(/\n+/g, " "));
  return el(
    "div.details",
    {},
    card.stands_for && el("p", {}, worded(WORDS.STANDS_FOR(card.stands_for))),
    el("dl", {}, card.columns.filter((column) => !prose.includes(column.text)).map(fact("column")), card.tracks.map(fact("track"))),
    card.traits.filter(({ given }) => given).map(({ name, description }) => el("p", {}, el("b", {}, name), " ", description)),
  );
}
