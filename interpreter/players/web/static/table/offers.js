// Works out from a decision what a click on each card, zone and button would do.

/**
 * `places` maps the key of a card or zone to its routes. A route is the choices to send in order:
 * one, or two where the first only opens an action. `reasons` maps a key to why it is refused.
 * `suggested` has the key of the first of the `suggestedPicks` picks, and the places that it is clicked at.
 */
export function offersOf(decision, view, suggestedPicks) {
  const picked = new Set(decision?.picked.map(({ card, zone }) => card ?? zone));
  const offers = { places: new Map(), reasons: new Map(), buttons: [], refused: [], picked, suggested: { key: suggestedPicks?.[0]?.key, places: new Set() } };
  if (!decision) return offers;
  const onTable = new Set(view.zones.flatMap((zone) => [zone.key, ...zone.cards.map((card) => card.key)]));

  const offer = (route) => {
    const place = route.at(-1).card ?? route.at(-1).zone;
    return onTable.has(place) && add(offers.places, place, route);
  };
  const refuse = (refusal, action) => {
    const place = placeOf(refusal.key);
    return onTable.has(place) && add(offers.reasons, place, { action, reason: refusal.reason });
  };

  for (const choice of decision.choices) {
    if (!offer([choice])) {
      offers.buttons.push(choice);
      // A line of a menu that is only a zone's title, like "The stock", can be clicked there too.
      const titled = view.zones.find(({ title }) => title.toLowerCase() === choice.label.toLowerCase());
      if (titled) add(offers.places, titled.key, [choice]);
    }
    for (const next of choice.next?.choices ?? []) offer([choice, next]);
    for (const refusal of choice.next?.refusals ?? []) refuse(refusal, choice.label);
  }
  offers.refused = decision.refusals.filter((refusal) => !refuse(refusal, null));
  const isSuggested = (route) => route.every(({ key }, step) => key === suggestedPicks?.[step]?.key);
  for (const [place, routes] of offers.places) if (routes.some(isSuggested)) offers.suggested.places.add(place);
  return offers;
}

/** In a menu, a key starts with the line that it belongs to: `option 2: p1.hand[3]`. */
const placeOf = (key) => key.replace(/^option \d+: /, "");

function add(lists, key, item) {
  return lists.set(key, [...(lists.get(key) ?? []), item]);
}
