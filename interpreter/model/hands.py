"""Cards that are shown in a hand. Their audience sees what they are, and not where they lie.

A place in a hand would tell of the cards around it, as would the difference between two copies.
"""

from collections.abc import Collection, Sequence

from dsl.typed import Holder, Sight
from interpreter.model.sight import Eyes, trace_of
from interpreter.model.state import State


def is_hand(eyes: Eyes, state: State, zone: int) -> bool:
    return eyes.program.zones[state.kinds[zone]].sight is Sight.PRIVATE


def shown_to(eyes: Eyes, state: State, card: int) -> int:
    """The readers who have the card in sight, but not the rest of its zone."""
    return eyes.card_readers(state, card) & ~eyes.zone_readers(state, state.place[card])


def shown_in_hands(eyes: Eyes, state: State, reader: int) -> dict[int, list[int]]:
    """For each of the others' hands, the cards shown there to the reader, in the order of faces."""
    showings = (each for each in trace_of(state).showings if each.readers >> reader & 1)
    cards = {card for showing in showings for card in showing.cards}
    found: dict[int, list[int]] = {}
    for card in sorted(cards, key=lambda card: (state.face[card], _marks(eyes, state, card))):
        if is_hand(eyes, state, state.place[card]) and shown_to(eyes, state, card) >> reader & 1:
            found.setdefault(state.place[card], []).append(card)
    return dict(sorted(found.items()))


def exchange_copies(
    eyes: Eyes, state: State, cards: Sequence[int], seeing: int, others_too: Collection[int] = ()
) -> None:
    """`cards` are about to be played, in sight of the readers `seeing`, as are `others_too`.

    Where a hand has a shown copy and an unshown one, those readers see the shown one played, and
    the others see it stay. So it makes no difference which of the two is really played.
    """
    if not trace_of(state).showings:
        return
    for card in cards:
        zone = state.place[card]
        for other in state.zones[zone] if is_hand(eyes, state, zone) else ():
            if state.face[other] != state.face[card] or other in cards or other in others_too:
                continue
            played, kept = (shown_to(eyes, state, each) for each in (card, other))
            readers = (kept & ~played & seeing) | (played & ~kept & ~seeing)
            if readers and _marks(eyes, state, card) == _marks(eyes, state, other):
                _exchange(state, (card, other), readers)


def _exchange(state: State, pair: tuple[int, int], readers: int) -> None:
    trace = trace_of(state)
    trace.knowledge.exchange(*pair, readers)
    showings = []
    for showing in trace.showings:
        if len(showing.cards.intersection(pair)) == 1:
            cards = showing.cards.symmetric_difference(pair)
            showings.append(showing._replace(cards=cards, readers=showing.readers & readers))
            showing = showing._replace(readers=showing.readers & ~readers)
        showings.append(showing)
    trace.showings = tuple(showing for showing in showings if showing.readers)


def _marks(eyes: Eyes, state: State, card: int) -> str:
    """What tells two copies apart at a glance: their public tracks and given traits."""
    tracks = [
        state.track(eyes.layout, number, card)
        for number, track in enumerate(eyes.program.tracks)
        if track.holder is Holder.CARD and not track.private and not track.quiet
    ]
    return repr((tracks, [grant.trait for grant in state.grants if grant.card == card]))


def with_shown_last(pile: Sequence[int], shown: Collection[int]) -> list[int]:
    return [*(card for card in pile if card not in shown), *shown]
