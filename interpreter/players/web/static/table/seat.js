// Draws one player: their nameplate, tracks and zones.

import { el } from "../dom.js";
import { WORDS } from "../words.js";
import { tracksElement } from "./tracks.js";
import { isWorthDrawing, zoneElement } from "./zone.js";

export function seatElement(player, scene) {
  const { view } = scene;
  const { seat, name } = player;
  const zones = view.zones.filter((zone) => zone.owner === seat && !zone.host && isWorthDrawing(zone, scene));
  // Public zones lie towards the middle of the table, and the others by the player.
  const inFront = (zone) => zone.sight === "public" && !zone.stacked;
  const line = (selector, some) => some.length > 0 && el(selector, {}, some.map((zone) => zoneElement(zone, scene)));
  const plate = el(
    "div.plate",
    {},
    el("span.avatar", { "aria-hidden": "true", "--hue": 25 + 67 * (player.team ?? seat) }, initial(name)),
    el("div.who", {}, el("h2", {}, name), el("span.badges", {}, badges(player, scene).join(" · "))),
    tracksElement(view.tracks.filter((track) => track.owner === seat), player.traits),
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

function badges({ seat, team, eliminated }, { view, seats, you }) {
  const { kind, conceded, present } = seats[seat];
  const isPerson = kind === "human";
  return [
    seat === you && WORDS.you,
    !isPerson && WORDS.bot(kind).toLowerCase(),
    team !== null && WORDS.team(team),
    conceded ? WORDS.conceded : eliminated && WORDS.out,
    isPerson && !present && !view.result && WORDS.away,
    view.result?.winners.includes(seat) && WORDS.winner,
    !view.result && (view.deciding.includes(seat) ? WORDS.choosing : view.turn === seat && WORDS.theirTurn),
  ].filter(Boolean);
}
