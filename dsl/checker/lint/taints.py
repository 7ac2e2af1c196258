"""The taints that the leak lint puts on a value: whose it is, and what it could give away.

A hidden card may be counted, moved or named, since each reader is told only what they know. Its
face, and whatever is worked out from that, is a *fact* about it, which nothing words safely.
So is the value of a private track, and a secret answer.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from dsl import typed
from dsl.checker.types import core
from dsl.typed import Sort


class SeatTaint(NamedTuple):
    """The player who is the local `me`, or some `other`. With no `me`, each player in turn.

    The seats p1, p2… have the numbers -1, -2…
    """

    me: int | None
    other: bool


Seats: TypeAlias = frozenset[SeatTaint]
"""All that is known of who one player is. Empty if nothing is."""

EVERYONE = SeatTaint(None, other=True)
ANSWER = -1
"""The place of a secret answer."""


class SecretTaint(NamedTuple):
    """Cards that not everyone sees, the value of a private track, or a secret answer.

    `place` is an index in `TaintEvaluator.places`. `local` is the first name given to the cards.
    `holder` can see them, unless the zone says otherwise: for a face-down card, who laid it.
    """

    place: int
    holder: Seats
    is_fact: bool = False
    local: int | None = None


class PublicZone(NamedTuple):
    """A zone that everyone sees. Its cards are secret only while some lie face down."""

    place: int
    holder: Seats


Taints: TypeAlias = frozenset[SeatTaint | SecretTaint | PublicZone]
LocalTaints: TypeAlias = dict[int, Taints]
"""The taints of each local, by its number."""

CLEAN: Taints = frozenset()


def seats(taints: Taints) -> Seats:
    return frozenset(taint for taint in taints if isinstance(taint, SeatTaint))


def seat_of(me: int) -> Seats:
    """The player who is the local `me`."""
    return frozenset({SeatTaint(me, other=False)})


def are_same(first: Seats, second: Seats) -> bool:
    """Whether these are certainly one player."""
    return any(not seat.other for seat in first & second)


def differ(first: Seats, second: Seats) -> bool:
    """Whether these are certainly two players."""

    def apart(one: SeatTaint, two: SeatTaint) -> bool:
        if one.me == two.me:
            return one.other != two.other
        return all((seat.me or 0) < 0 and not seat.other for seat in (one, two))

    return not are_same(first, second) and any(apart(x, y) for x in first for y in second)


def secrets(taints: Taints) -> list[SecretTaint]:
    return [taint for taint in taints if isinstance(taint, SecretTaint)]


def public_zones(taints: Taints) -> list[PublicZone]:
    return [taint for taint in taints if isinstance(taint, PublicZone)]


def facts(taints: Taints) -> frozenset[SecretTaint]:
    return frozenset(taint for taint in secrets(taints) if taint.is_fact)


def answers(taints: Taints) -> Taints:
    return frozenset(taint for taint in secrets(taints) if taint.place == ANSWER)


def faces_of(taints: Taints) -> Taints:
    return frozenset(taint._replace(is_fact=True) for taint in secrets(taints))


def is_of_cards_or_zones(type_: typed.Type) -> bool:
    return core(type_).sort in (Sort.CARD, Sort.ZONE)


def named(taints: Taints, number: int, type_: typed.Type) -> Taints:
    """The taints that a local takes. Its cards can then be followed to where they are shown."""
    if core(type_).sort is not Sort.CARD:
        return taints - {EVERYONE}
    if type_ == typed.CARD:
        taints -= facts(taints) - answers(taints)
    return frozenset(x._replace(local=x.local or number) for x in secrets(taints))


def bound(parameters: Sequence[typed.Local], arguments: Iterable[Taints]) -> LocalTaints:
    return {local.number: taints for local, taints in zip(parameters, arguments, strict=True)}
