// Draws a zone: its label, and its cards as a pile, a fan or a row.

import { cardFace, cardMarks, cardAriaLabel, isIndexed } from "../card.js";
import { el } from "../dom.js";
import { setting } from "../storage.js";
import { WORDS, worded } from "../words.js";
import { suggestedMarks } from "./suggestion.js";

const PILE_DEPTH = 3;
const FEW = 5;
const MAX_FANNED_CARDS = 16;

/** `scene` has the `view`, the `offers`, and `clickCard(card)` and `clickZone(zone)`. */
export function zoneElement(zone, scene) {
  const { places, picked, suggested } = scene.offers;
  const count = zone.cards.length;
  const offered = places.has(zone.key);
  const label = el(
    "button.zone-label",
    {
      type: "button",
      "data-focus": zone.key,
      "data-offered": offered,
      ...suggestedMarks(suggested.places.has(zone.key)),
      "aria-label": WORDS.zone(zone.title, count),
      tabindex: offered || count > 1 ? null : -1,
      onclick: () => scene.clickZone(zone),
    },
    worded(zone.pattern ?? zone.name),
    count > 1 && el("b", {}, count),
  );
  const shape = shapeOf(zone, scene);
  const shown = shape === "pile" ? zone.cards.slice(-PILE_DEPTH) : arranged(zone, scene);
  const isLarge = !zone.cards.every(isPlain);
  const slots = shown.map((card, index) => {
    const isBuried = shape === "pile" && index < shown.length - 1;
    const slot = isBuried ? el("div.slot", { "aria-hidden": "true" }, el("span.card.edge")) : slotElement(card, zone, scene);
    slot.style.setProperty("--index", index);
    return slot;
  });
  return el(
    "div.zone",
    {
      role: "group",
      "aria-label": zone.title,
      "data-place": zone.key,
      "data-shape": shape,
      "data-role": roleOf(zone, scene),
      "data-written": isLarge,
      "data-target": offered,
      "data-picked": picked.has(zone.key),
      "--count": shown.length,
      "--step": stepOf(zone, shape, scene),
    },
    el("div.cards", { onclick: (event) => event.target.closest(".piece") || scene.clickZone(zone) }, slots),
    label,
  );
}

/** Empty places are drawn only where a player would look for them. */
export function isWorthDrawing(zone, scene) {
  const isLandmark = zone.active || (zone.sight === "public" && zone.owner === null && !zone.group);
  return zone.cards.length > 0 || isLandmark || scene.offers.places.has(zone.key);
}

const isHand = (zone) => zone.owner !== null && ["private", "others"].includes(zone.sight);
const isPlain = (card) => card.name === null || isIndexed(card);
const hasOffer = (zone, { offers }) => zone.cards.some(({ key }) => offers.places.has(key));
const heldBy = (card, { view }) => view.zones.filter((zone) => zone.host === card.key);

/** A hand of playing cards is held suit by suit, low to high. Its order in the game is unchanged. */
function arranged(zone, scene) {
  if (!setting("sortHand") || roleOf(zone, scene) !== "hand" || !zone.cards.every(isIndexed)) return zone.cards;
  const suit = ({ look }) => `${look.colour}${look.emoji}`;
  const rank = ({ columns }) => columns.find(({ value }) => typeof value === "number")?.value ?? 0;
  return zone.cards.toSorted((one, other) => suit(one).localeCompare(suit(other)) || rank(one) - rank(other));
}

function shapeOf(zone, scene) {
  const { places, picked } = scene.offers;
  // A pile spreads out while one of its buried cards can be picked.
  const isSearched = zone.cards.slice(0, -1).some(({ key }) => places.has(key) || picked.has(key));
  const isBlind = zone.sight === "hidden" && zone.cards.every((card) => card.name === null);
  if (zone.cards.length === 0 || ((zone.stacked || isBlind) && !isSearched)) return "pile";
  const isFanned = zone.cards.length <= MAX_FANNED_CARDS && zone.cards.every(isPlain);
  return isHand(zone) && isFanned ? "fan" : "row";
}

/** Decides how large its cards are: those in use are larger than those put aside. */
function roleOf(zone, scene) {
  const isSeen = zone.cards.some((card) => card.name !== null);
  if (zone.owner === null && zone.team === null) return "common";
  if (isHand(zone) && zone.owner === scene.bottom) return "hand";
  if (zone.active || hasOffer(zone, scene)) return "play";
  if (!isSeen && zone.sight !== "public") return "stash";
  return !zone.stacked && !zone.group && zone.cards.length <= FEW && zone.cards.every(isPlain) ? "play" : "aside";
}

/** How much of each card shows, as a share of its width. */
function stepOf(zone, shape, scene) {
  const { cards } = zone;
  const within = (widths, least, most) => Math.max(least, Math.min(most, widths / cards.length));
  const isOffered = hasOffer(zone, scene);
  if (shape === "pile") return 0.025;
  if (cards.some((card) => card.look.turned || heldBy(card, scene).length)) return 1.1;
  if (cards.every((card) => card.name === null)) return isOffered ? within(6, 0.4, 1.08) : within(2, 0.1, zone.sight === "public" ? 1.08 : 0.3);
  if (zone.active) return 1.1;
  if (isHand(zone) && roleOf(zone, scene) === "aside" && !cards.every((card) => card.name)) return within(3.5, 0.26, 0.5);
  if (cards.every(isPlain)) {
    if (zone.group) return isOffered ? 0.55 : 0.36;
    return roleOf(zone, scene) === "hand" ? within(8, 0.42, 0.8) : within(5.5, 0.34, 1.08);
  }
  return roleOf(zone, scene) === "hand" || isOffered ? 1.05 : within(4.4, 0.2, 1.08);
}

function slotElement(card, zone, scene) {
  const held = heldBy(card, scene);
  const holdings = held.map((inner) => zoneElement(inner, scene));
  return el(
    "div.slot",
    // What a card in play holds is tucked under it. Any other holder is a marker, and is covered.
    { "data-turned": Boolean(card.look.turned), "data-holds": held.length > 0 && (zone.active ? "under" : "over") },
    piece(card, zone, scene),
    held.length > 0 && el("div.held", {}, holdings),
  );
}

function piece(card, zone, scene) {
  const { places, reasons, picked, suggested } = scene.offers;
  const offered = places.has(card.key);
  const marks = cardMarks(card);
  return el(
    "button.piece",
    {
      type: "button",
      "data-place": card.key,
      "data-focus": card.key,
      "data-offered": offered,
      "data-refused": !offered && reasons.has(card.key),
      "data-picked": picked.has(card.key),
      ...suggestedMarks(suggested.places.has(card.key)),
      "aria-label": cardAriaLabel(card) + (picked.has(card.key) ? `, ${WORDS.picked}` : ""),
      "aria-disabled": offered ? null : "true",
      tabindex: offered || (card.name !== null && card === zone.cards.at(-1)) ? null : -1,
      onclick: () => (!offered && places.has(zone.key) ? scene.clickZone(zone) : scene.clickCard(card)),
    },
    cardFace(card),
    marks.length > 0 && el("span.marks", {}, marks.map((mark) => el("span", {}, mark))),
  );
}
