// What the question or the step is about: the cards that it names, and what points at what.

const ATTACK_LOOKBACK = 8;

/** `named` and `targeted` are sets of places, `arrows` and `standing` are pairs of places, and `pointsAt` gives names. */
export function attentionOf(view, decision, playback) {
  const open = view.zones
    .filter((zone) => zone.active || (zone.sight === "public" && !zone.stacked))
    .flatMap((zone) => zone.cards.filter(({ name }) => name !== null).map((card) => ({ ...card, owner: zone.owner, active: zone.active })));
  const inPlay = open.filter(({ active }) => active);
  const { frame } = playback;
  const arrows = frame ? stepArrows(playback, inPlay) : [];
  const standing = standingArrows(inPlay);
  const names = frame ? frame.cards : namesIn(decision?.prompt ?? "", open.map(({ name }) => name));
  const named = arrows.length > 0 ? arrows.flat() : names.map((name) => find(open, name, frame?.seats[0] ?? view.deciding[0])?.key);
  return {
    named: new Set(named),
    targeted: new Set([...arrows, ...standing].map(([, to]) => to)),
    pointsAt: new Map(standing.map(([from, to]) => [from, inPlay.find(({ key }) => key === to).name])),
    arrows,
    standing: arrows.length > 0 ? [] : standing,
  };
}

/** Lines and tracks name faces, so of two cards alike, that player's is taken. */
function find(cards, name, owner) {
  const alike = cards.filter((card) => card.name === name);
  return alike.find((card) => card.owner === owner) ?? alike[0];
}

/** A track's `value` is as the rulebook writes it. Its `text` is translated, as a card's name is. */
export const holdsCard = ({ value, text }, name) => typeof value === "string" && text === name;

/** A card in play whose track or display holds a rival's card in play points at it. */
function standingArrows(inPlay) {
  const targets = (card) => inPlay.filter((other) => other.owner !== card.owner && card.tracks.some((track) => holdsCard(track, other.name)));
  return inPlay.flatMap((card) => targets(card).slice(0, 1).map((other) => [card.key, other.key]));
}

/** A line that names cards of two players points from the first to the second. So does a card just used, at what it hits. */
function stepArrows({ frame, frames, index }, inPlay) {
  const rivalOf = (card, name) => inPlay.find((other) => other.name === name && other.owner !== card.owner);
  const first = find(inPlay, frame.cards[0], frame.seats[0]);
  const second = first && frame.cards.length === 2 && frame.kind !== "moved" && rivalOf(first, frame.cards[1]);
  if (second) return [[first.key, second.key]];

  const recent = frames.slice(Math.max(0, index - ATTACK_LOOKBACK), index + 1);
  // The card that is hit may answer with a trait of its own.
  const use = recent.findLast(({ kind, cards }) => kind === "took" || (kind === "used" && cards[0] !== frame.cards[0]));
  const actor = use && use !== frame && find(inPlay, use.cards[0], use.seats[0]);
  if (!actor) return [];
  const isAbout = (card) => (frame.kind === "chose" ? frame.seats[0] === actor.owner : frame.seats[0] === card.owner);
  const target = ["chose", "text"].includes(frame.kind) && rivalOf(actor, frame.cards[0]);
  if (target && isAbout(target)) return [[actor.key, target.key]];
  const [seat] = frame.seats;
  const hasLost = ({ owner, value }, at) => owner === seat && typeof value === "number" && value < frame.before.tracks[at]?.value;
  return seat !== actor.owner && frame.view.tracks.some(hasLost) ? [[actor.key, `p${seat + 1}`]] : [];
}

/** The names that the text holds as whole words. "Red 12" does not name "Red 1". */
function namesIn(text, names) {
  const isLetter = (at) => /[\p{L}\p{N}]/u.test(text[at] ?? "");
  return names.filter((name) => {
    const at = text.indexOf(name);
    return at >= 0 && !isLetter(at - 1) && !isLetter(at + name.length);
  });
}
