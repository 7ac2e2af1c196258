// Draws zones: each with its label, and its cards as a pile, a fan, a row or a column.

import { cardAriaLabel, cardFace, cardMarks, isIndexed } from "../card.js";
import { el } from "../dom.js";
import { setting } from "../storage.js";
import { WORDS, named, worded } from "../words.js";
import { holdsCard } from "./attention.js";
import { placesAt } from "./drag.js";
import { sortedHand } from "./sorting.js";
import { suggestedMarks } from "./suggestion.js";

const PILE_DEPTH = 3;
const FEW = 5;
const MAX_FANNED_CARDS = 16;
const MAX_MARKS = 2;

/** A seat's zones, or with null the table's, and a place for a group that could be started. */
export function zonesToDraw(owner, scene) {
  const targets = destinations(scene);
  const prefix = owner === null ? "" : `p${owner + 1}.`;
  const newGroups = [...targets]
    .filter((key) => key.startsWith(prefix) && /^[^.]+\[new\]$/.test(key.slice(prefix.length)))
    .map((key) => {
      const name = WORDS.NEW_GROUP(named(key.slice(prefix.length, key.lastIndexOf("[")), "zone"));
      return { key, name, title: worded(name), owner, team: null, sight: "public", group: true, cards: [] };
    });
  // Empty places are drawn only where a player would look for them.
  const isAlone = scene.view.players.length === 1;
  const isLandmark = (zone) => zone.grid || zone.active || (owner === null && !zone.group && (zone.sight === "public" || (isAlone && zone.stacked)));
  const isDrawn = (zone) => zone.cards.length > 0 || isLandmark(zone) || targets.has(zone.key) || scene.offers.places.has(zone.key);
  return [...scene.view.zones.filter((zone) => zone.owner === owner && !zone.host && isDrawn(zone)), ...newGroups];
}

/** The zones side by side, with those of a row or a grid together in their places. */
export function zonesElement(selector, zones, scene) {
  const groups = Map.groupBy(zones, (zone) => (zone.grid ? `${zone.team} ${zone.grid.name}` : zone));
  return el(selector, {}, [...groups.values()].map((some) => (some[0].grid ? gridElement(some, scene) : zoneElement(some[0], scene))));
}

function gridElement(zones, scene) {
  const [{ grid, stacked, owner }] = zones;
  return el(
    "div.grid",
    {
      role: "group",
      "aria-label": worded(grid.name, "zone"),
      "data-tableau": owner === null && !stacked,
      "--columns": grid.columns,
      "--rows": grid.rows,
    },
    el("div.cells", {}, zones.map((zone) => zoneElement(zone, scene))),
    el("span.grid-label", { "aria-hidden": "true" }, worded(grid.name, "zone")),
  );
}

/** The attributes of whatever takes a click at a place. */
export function placeMarks(key, { marks }) {
  return { "data-focus": key, "data-offered": marks.offered.has(key), ...suggestedMarks(marks.suggested.has(key)) };
}

/** `scene` has the `view`, the `offers`, the `marks`, the `attention`, and `click(places, event)`. */
function zoneElement(zone, scene) {
  const { offered, picked } = scene.marks;
  const count = zone.cards.length;
  const shape = shapeOf(zone, scene);
  const onclick = (event) => {
    event.stopPropagation();
    scene.click(placesAt(event.target), event);
  };
  const label = el(
    "button.zone-label",
    { type: "button", ...placeMarks(zone.key, scene), "aria-label": WORDS.ZONE({ title: zone.title, count }), tabindex: offered.has(zone.key) || count > 1 ? null : -1 },
    zone.grid ? zone.name.split(" ").at(-1) : zone.pattern ? worded(zone.pattern, "pattern") : worded(zone.name, "zone"),
    (count > 1 || (count === 1 && shape === "pile")) && !zone.grid && el("b", {}, count),
  );
  const shown = shape === "pile" ? zone.cards.slice(-PILE_DEPTH) : arranged(zone, scene);
  const slots = shown.map((card, index) => {
    const isBuried = shape === "pile" && index < shown.length - 1;
    const slot = isBuried ? el("div.slot", { "aria-hidden": "true" }, el("span.card.edge")) : slotElement(card, zone, scene);
    slot.style.setProperty("--index", index);
    return slot;
  });
  const isCovered = overlaps(zone, scene);
  const standIns = shown.filter((card) => card.stands_for).map((card) => el("span", {}, WORDS.STAND_IN({ corner: card.look.corner, name: card.stands_for })));
  return el(
    "div.zone",
    {
      role: "group",
      "aria-label": zone.title,
      "data-place": zone.key,
      "data-shape": shape,
      "data-role": roleOf(zone, scene),
      "data-written": !(shape === "pile" ? shown.slice(-1) : shown).every(isPlain),
      "data-covered": isCovered,
      "data-searched": isSearched(zone, scene),
      "data-destination": destinations(scene).has(zone.key),
      "data-subject": isSubject(zone, scene),
      "data-target": offered.has(zone.key),
      "data-picked": picked.has(zone.key),
      "--count": shown.length,
      "--step": stepOf(zone, shape, scene),
      onclick,
    },
    el("div.cards", {}, slots),
    isCovered && standIns.length > 0 && el("span.marks", { "aria-hidden": "true" }, standIns),
    label,
  );
}

const isHand = (zone) => zone.owner !== null && ["private", "others"].includes(zone.sight) && !zone.grid;
const isPlain = (card) => card.name === null || isIndexed(card);
const canStart = (key, { offers }) => offers.places.has(key) || offers.moves.has(key);
const hasOffer = (zone, scene) => zone.cards.some(({ key }) => canStart(key, scene));
const destinations = ({ offers }) => new Set([...offers.moves.values()].flat().map(({ to }) => to));
const heldBy = (card, { view }) => view.zones.filter((zone) => zone.host === card.key);

function isSubject(zone, scene) {
  const { attention, marks } = scene;
  const isAbout = (key) => canStart(key, scene) || attention.named.has(key) || marks.picked.has(key) || marks.offered.has(key);
  return isAbout(zone.key) || (scene.isAsked ? zone.cards.some(({ key }) => isAbout(key)) : zone.active);
}

function arranged(zone, scene) {
  // Places in a hand that is picked from blind are the choice itself.
  const isOwn = zone.owner === scene.bottom || !hasOffer(zone, scene);
  return setting("sortHand") && isHand(zone) && isOwn && zone.sight === "private" ? sortedHand(zone.cards) : zone.cards;
}

/** A pile spreads out while one of its buried cards can be picked. */
function isSearched(zone, scene) {
  return zone.cards.slice(0, -1).some(({ key }) => canStart(key, scene) || scene.offers.picked.has(key));
}

function overlaps(zone, scene) {
  const shape = shapeOf(zone, scene);
  return shape !== "pile" && stepOf(zone, shape, scene) < 1;
}

function shapeOf(zone, scene) {
  const isBlind = zone.sight === "hidden" && zone.cards.every((card) => card.name === null);
  if (zone.cards.length === 0 || ((zone.stacked || isBlind) && !isSearched(zone, scene))) return "pile";
  if (zone.grid) return "column";
  const isFanned = zone.cards.length <= MAX_FANNED_CARDS && zone.cards.every(isPlain);
  return isHand(zone) && isFanned ? "fan" : "row";
}

/** Decides how large its cards are: those in use are larger than those put aside. */
function roleOf(zone, scene) {
  const isSeen = zone.cards.some((card) => card.name !== null);
  if (zone.grid) return "cell";
  if (isHand(zone) && zone.owner === scene.bottom) return "hand";
  if (zone.active) return "play";
  if (zone.owner === null && zone.team === null) return "common";
  if (hasOffer(zone, scene) || scene.offers.places.has(zone.key)) return "play";
  if (!isSeen && zone.sight !== "public") return "stash";
  return !zone.stacked && !zone.group && zone.cards.length <= FEW && zone.cards.every(isPlain) ? "play" : "aside";
}

/** How much of each card shows, as a share of its width. */
function stepOf(zone, shape, scene) {
  const { cards } = zone;
  const within = (widths, least, most) => Math.max(least, Math.min(most, widths / cards.length));
  const isOffered = hasOffer(zone, scene);
  if (shape === "pile") return 0.025;
  if (shape === "column") return 1;
  if (!cards.every(isPlain)) return 1.05;
  if (cards.some((card) => card.look.turned || heldBy(card, scene).length || cardMarks(card).length > (card.stands_for ? 1 : 0))) return 1.1;
  if (cards.every((card) => card.name === null)) return isOffered ? within(6, 0.4, 1.08) : within(2, 0.1, zone.sight === "public" ? 1.08 : 0.3);
  if (zone.active) return 1.1;
  if (zone.group) return isOffered ? 0.55 : 0.36;
  if (roleOf(zone, scene) === "hand") return within(8, 0.42, 0.8);
  return isHand(zone) && !cards.every((card) => card.name) ? within(3.5, 0.26, 0.5) : within(5.5, 0.34, 1.08);
}

function slotElement(card, zone, scene) {
  const held = heldBy(card, scene);
  return el(
    "div.slot",
    // What a card in play holds is tucked under it. Any other holder is a marker, and is covered.
    { "data-back": card.name === null, "data-turned": Boolean(card.look.turned), "data-holds": held.length > 0 && (zone.active ? "under" : "over") },
    piece(card, zone, scene),
    held.length > 0 && el("div.held", {}, held.map((inner) => zoneElement(inner, scene))),
  );
}

function piece(card, zone, scene) {
  const { offers, attention, marks } = scene;
  const [isOffered, isPicked] = [marks.offered.has(card.key), marks.picked.has(card.key)];
  return el(
    "button.piece",
    {
      type: "button",
      "data-place": card.key,
      "data-holder": `${zone.key} ${card.name}`,
      ...placeMarks(card.key, scene),
      "data-refused": !canStart(card.key, scene) && !isOffered && offers.reasons.has(card.key),
      "data-picked": isPicked,
      "data-draggable": offers.moves.has(card.key) || offers.moves.has(zone.key),
      "data-named": attention.named.has(card.key),
      "data-targeted": attention.targeted.has(card.key),
      "aria-label": cardAriaLabel(card) + (isPicked ? `, ${WORDS.PICKED}` : ""),
      "aria-disabled": isOffered || isPicked || marks.offered.has(zone.key) || canStart(card.key, scene) ? null : "true",
      tabindex: isOffered || (card.name !== null && card === zone.cards.at(-1)) ? null : -1,
    },
    cardFace(card),
    !(card.stands_for && overlaps(zone, scene)) && marksElement(card, attention),
  );
}

/** The first few marks. The close-up has them all. */
function marksElement(card, { targeted, pointsAt }) {
  const isTargeted = targeted.has(card.key);
  const isPointer = ({ track }) => Boolean(track) && holdsCard(track, pointsAt.get(card.key));
  const marks = cardMarks(card).sort((one, other) => isPointer(other) - isPointer(one)).map((mark) => (isPointer(mark) ? { text: `→ ${mark.track.text}` } : mark));
  const most = MAX_MARKS - isTargeted;
  const shown = marks.length > most + 1 ? marks.slice(0, most) : marks;
  const counter = ({ name, value, text }) => el("span", { "data-counter": name, "data-value": value }, el("i", {}, worded(name, "track")), ` ${text}`);
  const mark = ({ text, track }) => (typeof track?.value === "number" ? counter(track) : el("span", {}, text));
  if (marks.length === 0 && !isTargeted) return null;
  return el(
    "span.marks",
    {},
    isTargeted && el("span.targeted", {}, WORDS.TARGETED),
    shown.map(mark),
    marks.length > shown.length && el("span", {}, `+${marks.length - shown.length}`),
  );
}
