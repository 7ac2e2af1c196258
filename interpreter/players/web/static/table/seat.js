// Draws one player: their nameplate, tracks and zones.

import { el } from "../dom.js";
import { WORDS, botName } from "../words.js";
import { tracksElement } from "./tracks.js";
import { placeMarks, zonesElement, zonesToDraw } from "./zone.js";

export function seatElement(player, scene) {
  const { view } = scene;
  const { seat, name } = player;
  const place = `p${seat + 1}`;
  const zones = zonesToDraw(seat, scene);
  // Public zones lie towards the middle of the table, and the others by the player.
  const inFront = (zone) => Boolean(zone.grid) || (zone.sight === "public" && !zone.stacked);
  const line = (selector, some) => some.length > 0 && zonesElement(selector, some, scene);
  const plate = el(
    "div.plate",
    { "data-place": place, "data-holder": place, "data-targeted": scene.attention.targeted.has(place) },
    el("span.avatar", { "aria-hidden": "true", "--hue": 25 + 67 * (player.team ?? player.side ?? seat) }, initial(name)),
    el("div.who", {}, el("h2", {}, name), el("span.badges", {}, badges(player, scene).join(" · "))),
    tracksElement(view.tracks.filter((track) => track.owner === seat), player.traits),
    scene.marks.offered.has(place) && el("button.plate-target", { type: "button", "aria-label": name, ...placeMarks(place, scene), onclick: (event) => scene.click([place], event) }),
  );
  return el(
    "div.seat",
    {
      role: "group",
      "aria-label": name,
      "data-seat": seat,
      "data-deciding": view.deciding.includes(seat) && !view.result,
      "data-winner": Boolean(view.result?.winners.includes(seat)),
      "data-out": player.eliminated,
    },
    plate,
    line("div.zones", zones.filter((zone) => !inFront(zone))),
    line("div.zones.front", zones.filter(inFront)),
  );
}

/** The number of a name like "Player 2", or else its first letter. */
const initial = (name) => name.match(/\d+$/)?.[0].slice(-2) ?? [...name][0];

function badges({ seat, team, side, eliminated }, { view, seats, you }) {
  const { kind, conceded, present } = seats[seat];
  const isPerson = kind === "human";
  return [
    seat === you && WORDS.YOU,
    !isPerson && botName(kind).toLowerCase(),
    team !== null && WORDS.TEAM(team + 1),
    team === null && side != null && WORDS.SIDE(side + 1),
    conceded ? WORDS.CONCEDED : eliminated && WORDS.OUT,
    isPerson && !present && !view.result && WORDS.AWAY,
    view.result?.winners.includes(seat) && WORDS.WINNER,
    !view.result && (view.deciding.includes(seat) ? WORDS.CHOOSING : view.turn === seat && WORDS.THEIR_TURN),
  ].filter(Boolean);
}
