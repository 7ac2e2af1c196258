// Turns clicks and drops into moves. A card that could do several things is first only selected.

import { WORDS, worded } from "../words.js";
import { confirmGivingUp } from "./menu.js";
import { isSuggested, offersOf } from "./offers.js";

export class Gestures {
  offers = offersOf(null);
  /** `{ key, name, routes, moves }`: a place that was clicked, and what could still be done with it. */
  selection = null;
  #session;
  #page;
  #hasClickMoved = false;

  /** `page` has `changed()`, `notify(text)` and `inspect(places)`. */
  constructor(main, session, page) {
    [this.#session, this.#page] = [session, page];
    main.addEventListener("click", (event) => this.#dropSecondClick(event), { capture: true });
  }

  /** The places to highlight: with a selection, only where it can go. */
  get marks() {
    const { offers, selection } = this;
    if (!selection) return { offered: new Set([...offers.places.keys(), ...offers.moves.keys()]), picked: offers.picked, suggested: offers.suggested.places };
    const { moves, key } = selection;
    const suggested = moves.filter(({ route }) => isSuggested(route, offers));
    return { offered: new Set(moves.map(({ to }) => to)), picked: new Set([...offers.picked, key]), suggested: new Set(suggested.map(({ to }) => to)) };
  }

  follow(route, aim) {
    const send = () => {
      this.#hasClickMoved = true;
      this.#page.notify("");
      this.#session.playback.noteChoice();
      this.#session.follow(route, aim);
    };
    if (route.at(-1).gives_up) confirmGivingUp(worded(route[0].label), send);
    else send();
  }

  take({ route, to, aims }) {
    this.follow(route, aims ? to : null);
  }

  undo() {
    if (this.selection) this.#select(null);
    else this.#session.undo();
  }

  /** `places` are what was clicked, and then what that lies in. */
  click(places, { detail } = {}) {
    const { offers, selection } = this;
    if (selection?.key === places[0]) {
      const routes = new Set(selection.moves.map(({ route }) => route.map(({ key }) => key).join()));
      if (detail !== 2) return this.#select(null);
      return routes.size === 1 && this.take(selection.moves[0]);
    }
    if (selection && this.#moveTo(selection, places)) return;
    const key = places.find((place) => offers.places.has(place) || offers.moves.has(place));
    if (key === undefined) {
      if (selection) return this.#refuse(selection.key, places);
      return places[0] === this.#session.decision?.picked.at(-1)?.card ? this.undo() : this.#page.inspect(places);
    }
    const [routes, moves] = [offers.places.get(key) ?? [], offers.moves.get(key) ?? []];
    if (routes.length === 1 && !moves.some(({ picks }) => picks)) return this.follow(routes[0]);
    this.#select({ key, name: this.#nameOf(key), routes, moves });
  }

  drop(key, places) {
    const dragged = { key, name: this.#nameOf(key), moves: this.offers.moves.get(key) ?? [] };
    if (!this.#moveTo(dragged, places)) this.#refuse(key, places);
  }

  /** Says whether the selection can go to one of the places. If it can in several ways, the player is asked which. */
  #moveTo(selection, places) {
    const to = places.find((place) => selection.moves.some((move) => move.to === place));
    const moves = selection.moves.filter((move) => move.to === to);
    if (moves.length === 1) this.take(moves[0]);
    else if (moves.length > 1) this.#select({ ...selection, routes: moves.map(({ route }) => route), moves: [] });
    return moves.length > 0;
  }

  #refuse(key, places) {
    const [refusal] = places.flatMap((place) => this.offers.reasons.get(`${key} ${place}`) ?? []);
    this.#page.notify(refusal?.reason ?? WORDS.CANNOT_GO_THERE);
  }

  #select(selection) {
    this.selection = selection;
    this.#page.notify("");
    this.#page.changed();
  }

  #nameOf(key) {
    const { zones, players } = this.#session.view;
    const card = zones.flatMap((zone) => zone.cards).find((each) => each.key === key);
    if (card) return card.name ?? WORDS.HIDDEN_CARD;
    return zones.find((zone) => zone.key === key)?.title ?? players[key.slice(1) - 1].name;
  }

  /** The second click of a pair lands on whatever the first has brought up. It only completes a selection. */
  #dropSecondClick(event) {
    const isSecond = event.detail > 0 && event.detail % 2 === 0;
    const completes = !this.#hasClickMoved && this.selection && event.target.closest("[data-picked]");
    if (!isSecond) this.#hasClickMoved = false;
    else if (!completes && !event.target.closest("[data-repeats]")) event.stopPropagation();
  }
}
