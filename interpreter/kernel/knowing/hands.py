"""Cards that are shown in a hand. Their audience sees what they are, and not where they lie.

A place in a hand would tell of the cards around it, as would the difference between two copies.
"""

from collections.abc import Sequence

from interpreter.kernel.knowing.knowledge import Knowledge, Showing
from interpreter.kernel.knowing.loads import public_marks
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.state import State


def shown_to(visibility: Visibility, state: State, card: int) -> int:
    """The readers who have the card in sight, but not the rest of its zone."""
    return visibility.card_readers(state, card) & ~visibility.zone_readers(state, state.place[card])


def shown_in_hands(visibility: Visibility, state: State, reader: int) -> dict[int, list[int]]:
    """For each of the others' hands, the cards shown there to the reader, in the order of faces."""
    known: Knowledge = state.knowledge
    cards = [
        card
        for showing in known.showings
        if showing.readers >> reader & 1
        for card in showing.cards
        if visibility.is_hand(state, state.place[card])
        and shown_to(visibility, state, card) >> reader & 1
    ]
    found: dict[int, list[int]] = {}
    for card in sorted(
        dict.fromkeys(cards),
        key=lambda n: (state.place[n], state.face[n], _marks(visibility, state, n)),
    ):
        found[state.place[card]] = [*found.get(state.place[card], []), card]
    return found


def with_shown_last(pile: Sequence[int], shown: Sequence[int]) -> list[int]:
    return [*[card for card in pile if card not in shown], *shown]


def keep_shown_copies(visibility: Visibility, state: State, picked: Sequence[int]) -> None:
    """A player picks from their own hand. Others take each pick for an unshown copy, if any."""
    for card, other in _copies(visibility, state, picked, picked):
        readers = shown_to(visibility, state, card) & ~shown_to(visibility, state, other)
        _exchange(state, card, other, readers)


def take_shown_copies(
    visibility: Visibility, state: State, cards: Sequence[int], readers: int, played: Sequence[int]
) -> None:
    """These readers are about to see the cards, and take each for a copy that they were shown.

    With `keep_shown_copies`, it makes no difference which copy is really played. `played` are all
    the cards that are played at the same time.
    """
    known: Knowledge = state.knowledge
    unmarked = [card for card in cards if card not in known.pointed_at]
    for card, other in _copies(visibility, state, unmarked, played):
        shown = shown_to(visibility, state, other) & ~shown_to(visibility, state, card)
        _exchange(state, card, other, shown & readers)


def _copies(
    visibility: Visibility, state: State, cards: Sequence[int], played: Sequence[int]
) -> list[tuple[int, int]]:
    """Each card with each copy of it that stays in the same hand."""
    known: Knowledge = state.knowledge
    if not known.showings:
        return []
    return [
        (card, other)
        for card in cards
        if visibility.is_hand(state, state.place[card])
        for other in state.zones[state.place[card]]
        if state.face[other] == state.face[card] and other not in played
        if _marks(visibility, state, card) == _marks(visibility, state, other)
    ]


def _exchange(state: State, one: int, other: int, readers: int) -> None:
    if not readers:
        return
    known: Knowledge = state.knowledge
    known.exchange(one, other, readers)
    showings: list[Showing] = []
    for showing in known.showings:
        if (one in showing.cards) == (other in showing.cards):
            showings.append(showing)
            continue
        cards = [one if n == other else other if n == one else n for n in showing.cards]
        showings.append(Showing(tuple(sorted(cards)), showing.readers & readers, showing.term))
        showings.append(showing._replace(readers=showing.readers & ~readers))
    known.showings = tuple([showing for showing in showings if showing.readers])


def _marks(visibility: Visibility, state: State, card: int) -> list[int]:
    """What tells two copies apart at a glance: their public tracks and given traits."""
    tracks = [(number, value, False) for number, value, _ in visibility.marks_of(state, card)]
    return public_marks(
        visibility, tracks, [grant for grant in state.grants if grant.card == card], False
    )
