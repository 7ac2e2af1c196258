"""How readers come to know a card, and how they lose track of it."""

from collections.abc import Sequence

from interpreter.kernel.knowing.hands import take_shown_copies
from interpreter.kernel.knowing.knowledge import Knowledge
from interpreter.kernel.knowing.loads import note_loads, strike_out
from interpreter.kernel.knowing.visibility import Visibility, readers_in
from interpreter.kernel.state import State


def look(visibility: Visibility, state: State, cards: Sequence[int], readers: int = 0) -> None:
    """Those who have each card in sight, and `readers`, now know it."""
    known: Knowledge = state.knowledge
    has_loads = any(known.loads)
    for card in cards:
        lookers = readers | visibility.card_readers(state, card)
        known.see(card, state.face[card], lookers)
        visibility.follow(state, card, lookers)
        if has_loads:
            strike_out(visibility, state, card)


def mix(
    visibility: Visibility,
    state: State,
    cards: Sequence[int],
    readers: int,
    followed: Sequence[int] = (),
) -> None:
    known: Knowledge = state.knowledge
    visibility.before_mix(state, cards, readers, followed)
    if visibility.card_tracks or state.grants or state.spent:
        for card in cards:
            if losing := known.seen[card] & readers:
                in_sight = visibility.zone_readers(state, state.place[card])
                note_loads(visibility, state, card, losing & ~in_sight)
    known.mix(cards, state.face, readers)


def lose_track(
    visibility: Visibility,
    state: State,
    cards: Sequence[int],
    readers: int,
    followed: Sequence[int] = (),
) -> None:
    """`readers` no longer know which is which, of those among `cards` that they cannot see."""
    if len(cards) < 2:
        return
    in_sight = [visibility.card_readers(state, card) for card in cards]
    if in_sight.count(in_sight[0]) == len(cards):
        if blind := readers & visibility.everyone & ~in_sight[0]:
            mix(visibility, state, tuple(cards), blind, followed)
        return
    blind_to: dict[tuple[int, ...], int] = {}
    for reader in readers_in(readers & visibility.everyone):
        unseen = tuple([card for n, card in enumerate(cards) if not in_sight[n] >> reader & 1])
        blind_to[unseen] = blind_to.get(unseen, 0) | 1 << reader
    for unseen in blind_to:
        if len(unseen) > 1:
            mix(visibility, state, unseen, blind_to[unseen], followed)


def zones_holding(state: State, cards: Sequence[int]) -> list[int]:
    return list(dict.fromkeys([state.place[card] for card in cards]))


def draw_out(visibility: Visibility, state: State, cards: Sequence[int], audience: int) -> None:
    """These cards are about to be shown. Nobody can tell from where in a hand each comes."""
    known: Knowledge = state.knowledge
    for zone in sorted(zones_holding(state, cards)):
        if visibility.is_hand(state, zone):
            held = [card for card in state.zones[zone] if card not in known.held_up]
            if any(card not in cards for card in held):
                lose_track(visibility, state, held, visibility.everyone, cards)
    take_shown_copies(visibility, state, cards, audience, cards)


def put_away(visibility: Visibility, state: State, cards: Sequence[int]) -> None:
    """Revealed cards go back in their hand. Their place in it would tell of the other cards."""
    known: Knowledge = state.knowledge
    for zone in sorted(zones_holding(state, [card for card in known.held_up if card in cards])):
        held = state.zones[zone]
        if visibility.is_hand(state, zone) and any(card not in known.held_up for card in held):
            lose_track(visibility, state, held, visibility.everyone)
