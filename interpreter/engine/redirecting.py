"""For a sample: points each variable that names a card where the seat thinks that card may be.

Ids keep their true places in a sample, so one that was read before a mix would tell the result.
"""

from bisect import bisect
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from interpreter.compiler.passes.places import keeps_card_zones
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.references import (
    Mix,
    Reference,
    Use,
    card_zone_kinds,
    lost_and_knew,
    redirected,
    reference_to,
)
from interpreter.engine.tracing.secrets import replace_in_frames
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.chance import Draw
from interpreter.kernel.driver import open_asks, own_state
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import with_item
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, Grant, State

Redirect = Callable[[Reference], int]


class Lost(NamedTuple):
    """A named card, and the time at which the seat lost track of it.

    The seat knows that references which give the same `Lost` name the same card.
    """

    card: int
    time: int


class Whereabouts:
    """What a seat knows of where the named cards lie."""

    def __init__(self, machine: Machine, true: State, seat: int) -> None:
        self._state, self._own = own_state(true, seat), 1 << seat
        trace = trace_of(self._state)
        self._seen = trace.knowledge.seen
        self._events = [event for event in trace.mixes.since() if event.readers & self._own]
        self._lost: dict[tuple[int, int], Lost | None] = {}
        hosts = named_hosts(self._state).values()
        self._placed = self._lost_in(
            *(
                host
                for host in hosts
                if machine.visibility.followers(self._state, host) & self._own
            ),
            *((n[OPTIONS], n[PATH]) for _, n in open_asks(true) if n[PLAYER] == seat),
        )
        """The cards whose places the seat is told: by its question, or by what lies on them."""
        self._in_view = self._lost_in(*hosts)

    def _lost_in(self, *values: Any) -> set[Lost | None]:
        found: list[Reference] = []
        redirected(values, noting(found))
        return set(map(self.lost, found))

    def _since(self, time: int) -> list[Mix | Use]:
        return self._events[bisect(self._events, time, key=lambda event: event.time) :]

    def _first_mix(self, card: Reference) -> int | None:
        mixes = (event for event in self._since(card.time) if isinstance(event, Mix))
        return next((mix.time for mix in mixes if card in mix.seen), None)

    def lost(self, card: Reference) -> Lost | None:
        """None if the seat has followed the card ever since."""
        if (key := (card.time, card.found)) not in self._lost:
            lost, known_by = None, set[int | None]()
            for event in self._since(card.time):
                if isinstance(event, Mix):
                    if lost is None and card in event.seen:
                        lost = Lost(int(card), event.time)
                        known_by.add(event.time)
                elif lost and (event.card, event.card.found) == (card, card.found):
                    lost = None if self._first_mix(event.card) in known_by else lost
            self._lost[key] = lost
        return self._lost[key]

    def lost_and_knew(self, card: Reference) -> tuple[int, int]:
        lost, knew = lost_and_knew(card, self._since(card.time))
        return lost & self._own, knew & self._own

    def face(self, lost: Lost) -> int | None:
        mix = self._since(lost.time - 1)[0]
        assert isinstance(mix, Mix)
        return self._state.face[lost.card] if mix.seen[lost.card] & self._own else None

    def _spread(self, lost: Lost, until: float = inf) -> set[int]:
        cards = {lost.card}
        for event in self._since(lost.time - 1):
            if isinstance(event, Mix) and event.time < until and not cards.isdisjoint(event.seen):
                cards.update(event.seen)
        return cards

    def candidates(self, lost: Lost) -> set[int]:
        """A view would show what lies on the card, if the seat saw it."""
        seen = {card for card, readers in enumerate(self._seen) if readers & self._own}
        if lost in self._placed or (lost in self._in_view and lost.card in seen):
            return {lost.card}
        cards, face, faces = self._spread(lost), self.face(lost), self._state.face
        if lost in self._in_view:
            return cards - seen
        if face is None:
            return cards
        trace = trace_of(self._state)
        may_be_unseen = bool(trace.made or trace.knowledge.disguises) or any(
            each == face and card not in seen for card, each in enumerate(faces)
        )
        return {card for card in cards if (faces[card] == face if card in seen else may_be_unseen)}

    def are_apart(self, one: Lost, other: Lost) -> bool:
        """Whether the seat knows that they are two cards."""
        first, second = sorted((one, other), key=lambda lost: lost.time)
        return second.card not in self._spread(first, until=second.time)

    def is_in_doubt(self, card: Reference) -> bool:
        lost = self.lost(card)
        return lost is not None and len(self.candidates(lost)) > 1


# A bot draws many samples of one moment, whose traced state never changes.
whereabouts_for = lru_cache(maxsize=1)(Whereabouts)


class Redirection:
    """One sample's card for each reference. `places` lists the cards in the order of the table."""

    def __init__(
        self, known: Whereabouts, places: Sequence[int], faces: Sequence[int], randrange: Draw
    ) -> None:
        self._known, self._places, self._faces, self._randrange = known, places, faces, randrange
        self._drawn: dict[Lost, int] = {}
        self.plausible = True

    def __call__(self, card: Reference) -> int:
        lost, masks = self._known.lost(card), self._known.lost_and_knew(card)
        if lost is None and not masks[0]:
            return card
        if lost is not None and lost not in self._drawn:
            self._drawn[lost] = self._draw(lost)
        reference = reference_to(card if lost is None else self._drawn[lost])
        reference.lost, reference.knew = masks  # so that the sample's view words it alike
        return reference

    def _draw(self, lost: Lost) -> int:
        known = self._known
        candidates, face = known.candidates(lost), known.face(lost)
        if len(candidates) == 1:
            return lost.card
        taken = {card for other, card in self._drawn.items() if known.are_apart(lost, other)}
        cards = [card for card in self._places if card in candidates]
        free = [card for card in cards if card not in taken]
        fitting = [card for card in free if face in (None, self._faces[card])]
        self.plausible &= bool(fitting)
        cards = fitting or free or cards
        return cards[self._randrange(len(cards))]

    def on_bearer(self, grant: Grant, bearer: int) -> Grant:
        """Where a given trait names its own card, it names the one that it is dealt to."""
        own = self._known.lost(grant.card) if type(grant.card) is Reference else None
        return redirect_grant(
            grant, lambda n: reference_to(bearer) if own and self._known.lost(n) == own else n
        )


def named_hosts(state: State) -> dict[int, Reference]:
    """By zone, each mixed card that holds something, in the order in which they were named."""
    hosts = [(n, host) for n, host in enumerate(state.holders) if type(host) is Reference]
    return dict(sorted(((n, host) for n, host in hosts if state.zones[n]), key=lambda n: n[1].time))


def redirect_hosts(layout: Layout, state: State, redirect: Redirect) -> None:
    """Each such card exchanges its zones with the card that stands for it in the sample."""
    for zone, named in named_hosts(state).items():
        host, target = state.holders[zone], redirect(named)
        assert host is not None
        if target != host:
            _exchange_zones(layout, state, host, target)


@lru_cache(maxsize=1)
def keeps_card_zones_of(machine: Machine) -> bool:
    return keeps_card_zones(machine.program)


def mix_empty_zones(layout: Layout, state: State, hidden: Sequence[int], randrange: Draw) -> None:
    """A variable may hold the zone of a hidden card, which would tell where that card lies."""
    kinds = card_zone_kinds(layout)
    cards = [
        card
        for card in hidden
        if not any(state.zones[n] for kind in kinds for n in state.zones_of(layout, kind, card))
    ]
    # By id, each card's zones go to a place that is drawn for them, wherever they were.
    wanted = [cards.pop(randrange(len(cards))) for _ in range(len(cards))]
    holds = {card: card for card in wanted}
    for first, target in zip(sorted(wanted), wanted, strict=True):
        host = next(card for card in holds if holds[card] == first)
        _exchange_zones(layout, state, host, target)
        holds[host], holds[target] = holds[target], first


def _exchange_zones(layout: Layout, state: State, host: int, target: int) -> None:
    for kind in card_zone_kinds(layout):
        one, other = (card * layout.stride + layout.zone_base[kind] for card in (host, target))
        state.marks[one], state.marks[other] = state.marks[other], state.marks[one]
        for card in int(host), int(target):
            for each in state.zones_of(layout, kind, card):
                state.holders = with_item(state.holders, each, card)
                state.keepers = with_item(state.keepers, each, state.owner[card])
                for held in state.zones[each]:
                    state.owner[held] = state.owner[card]


def noting(found: list[Reference]) -> Redirect:
    def note(card: Reference) -> int:
        found.append(card)
        return card

    return note


def redirect_grant(grant: Grant, redirect: Redirect) -> Grant:
    trait, term = redirected((grant.trait, grant.term), redirect)
    return grant._replace(trait=trait, term=term)


def redirect_variables(
    state: State, stride: int, cards: Sequence[int], redirect: Redirect, but: Collection[int] = ()
) -> None:
    """All but the open question and the branches. It leaves what the cards in `but` carry."""
    state.tracks = list(redirected(tuple(state.tracks), redirect))
    if not {Reference, tuple}.isdisjoint(map(type, state.marks)):
        for start in (card * stride for card in cards if card not in but):
            marks = slice(start, start + stride)
            state.marks[marks] = redirected(tuple(state.marks[marks]), redirect)
    state.grants = tuple(n if n.card in but else redirect_grant(n, redirect) for n in state.grants)
    state.frame = replace_in_frames(state.frame, lambda values: redirected(values, redirect))
    state.fork, state.phases = redirected((state.fork, state.phases), redirect)
    state.deferred = redirected(state.deferred, redirect)
