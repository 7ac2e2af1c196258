"""Gathers what a seat knows of the cards that it does not see, for a sample to deal them afresh."""

from collections.abc import Sequence

from interpreter.kernel.dealing import Carried, Unseen
from interpreter.kernel.knowing.disguises import likely_lists
from interpreter.kernel.knowing.hands import with_shown_last
from interpreter.kernel.knowing.knowledge import Knowledge, Load
from interpreter.kernel.knowing.loads import sort_key
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.state import State
from interpreter.wasm.bits import has


def unseen_in(
    visibility: Visibility, state: State, seat: int, shown: dict[int, list[int]]
) -> Unseen:
    """`shown` has, by hand, the cards that the seat sees without knowing their places."""
    known: Knowledge = state.knowledge
    piles = state.zones.copy()
    for zone in shown:
        piles[zone] = with_shown_last(piles[zone], shown[zone])
    places = cards_by_place(visibility, state, piles)
    # What a face-down card on the table carries stays where everyone sees it.
    hidden = [card for card in places if not visibility.followers(state, card) >> seat & 1]
    return Unseen(
        places,
        known.clues_at(seat, places),
        hidden,
        [carried(hidden, load) for load in in_dealing_order(visibility, hidden, known.loads[seat])],
        _shuffled_piles(state, known, places) if known.shuffled_owners else [],
        [(n, piles[n][: len(piles[n]) - len(shown[n])], shown[n]) for n in shown],
        likely_lists(state, known, seat),
        known.quotas_at(seat, places),
    )


def in_dealing_order(
    visibility: Visibility, hidden: Sequence[int], loads: Sequence[Load]
) -> list[Load]:
    """Those that the fewest cards may carry come first."""
    among = [[n for n, card in enumerate(hidden) if has(load.places, card)] for load in loads]
    keys = [(len(among[n]), among[n], sort_key(visibility, load)) for n, load in enumerate(loads)]
    return [loads[n] for n in sorted(range(len(loads)), key=lambda n: keys[n])]


def carried(hidden: Sequence[int], load: Load) -> Carried:
    cards = [card for card in hidden if has(load.places, card)]
    return Carried(cards, load.face, load.tracks, load.grants, load.spent)


def _shuffled_piles(
    state: State, known: Knowledge, places: Sequence[int]
) -> list[tuple[Sequence[int], Sequence[int | None]]]:
    owners: dict[int, int | None] = {}
    for card, owner in known.shuffled_owners:
        owners[card] = owner
    mixed = [card for card in places if card in owners]
    zones = dict.fromkeys([state.place[card] for card in mixed])
    piles = [[card for card in mixed if state.place[card] == zone] for zone in zones]
    return [(cards, [owners[card] for card in cards]) for cards in piles]


def cards_by_place(
    visibility: Visibility, state: State, piles: Sequence[Sequence[int]]
) -> list[int]:
    """Every card, in the order of the table, which unlike its id does not tell what a card is.

    The id of a card's zone follows that card's own id, so those zones go by its place.
    """
    kinds = visibility.card_zones
    cards = [card for n, pile in enumerate(piles) if state.kinds[n] not in kinds for card in pile]
    if not kinds:
        return cards
    for host in cards:  # grows as it goes
        for kind in kinds:
            for zone in state.zones_of(visibility.layout, kind, host):
                cards.extend(piles[zone])
    return list(dict.fromkeys([*cards, *range(len(state.face))]))
