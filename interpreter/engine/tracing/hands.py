"""Cards that are shown in a hand. Their audience sees what they are, and not where they lie.

A place in a hand would tell of the cards around it, as would the difference between two copies.
"""

from collections.abc import Collection, Iterator, Sequence

from dsl.typed import Holder, Sight
from interpreter.engine.tracing.sight import Eyes, trace_of
from interpreter.kernel.state import State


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


def keep_shown_copies(eyes: Eyes, state: State, picked: Sequence[int]) -> None:
    """A player picks from their own hand. Others take each pick for an unshown copy, if any."""
    for card, other in _copies(eyes, state, picked, picked):
        _exchange(state, (card, other), shown_to(eyes, state, card) & ~shown_to(eyes, state, other))


def take_shown_copies(
    eyes: Eyes, state: State, cards: Sequence[int], readers: int, others: Collection[int] = ()
) -> None:
    """These readers are about to see the cards, and take each for a copy that they were shown.

    With `keep_shown_copies`, it makes no difference which copy is really played. `others` are
    cards that are played at the same time.
    """
    pointed_at = trace_of(state).pointed_at
    unmarked = [card for card in cards if card not in pointed_at]
    for card, other in _copies(eyes, state, unmarked, {*cards, *others}):
        shown = shown_to(eyes, state, other) & ~shown_to(eyes, state, card)
        _exchange(state, (card, other), shown & readers)


def _copies(
    eyes: Eyes, state: State, cards: Sequence[int], played: Collection[int]
) -> Iterator[tuple[int, int]]:
    """Each card with each copy of it that stays in the same hand."""
    for card in cards if trace_of(state).showings else ():
        zone = state.place[card]
        for other in state.zones[zone] if is_hand(eyes, state, zone) else ():
            is_copy = state.face[other] == state.face[card] and other not in played
            if is_copy and _marks(eyes, state, card) == _marks(eyes, state, other):
                yield card, other


def _exchange(state: State, pair: tuple[int, int], readers: int) -> None:
    if not readers:
        return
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
