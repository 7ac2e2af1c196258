"""The marks that the search for leaks puts on a value: whose it is, and what it could give away.

A hidden card may be counted, moved or named, since each reader is told only what they know. Its
face, and whatever is worked out from that, is a *fact* about it, which nothing words safely.
So is the value of a private track, and a secret answer.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from dsl import typed
from dsl.checker.types import core
from dsl.typed import Sort


class Seat(NamedTuple):
    """The player who is the local `me`, or some `other`. With no `me`, each player in turn.

    The seats p1, p2… have the numbers -1, -2…
    """

    me: int | None
    other: bool


Seats: TypeAlias = frozenset[Seat]
"""All that is known of who one player is. Empty if nothing is."""

EVERYONE = Seat(None, other=True)
ANSWER = -1
"""The place of a secret answer."""


class Secret(NamedTuple):
    """Cards that not everyone sees, the value of a private track, or a secret answer.

    `place` is an index in `Tracer.places`. `local` is the first name that was given to the cards.
    `holder` can see them, unless the zone says otherwise: for a face-down card, who laid it.
    """

    place: int
    holder: Seats
    is_fact: bool = False
    local: int | None = None


class PublicZone(NamedTuple):
    """Its cards are secret only while some lie face down."""

    place: int
    holder: Seats


Marks: TypeAlias = frozenset[Seat | Secret | PublicZone]
Names: TypeAlias = dict[int, Marks]
"""The marks of each local, by its number."""

CLEAN: Marks = frozenset()


def seats(marks: Marks) -> Seats:
    return frozenset(mark for mark in marks if isinstance(mark, Seat))


def are_same(first: Seats, second: Seats) -> bool:
    """Whether these are certainly one player."""
    return any(not seat.other for seat in first & second)


def differ(first: Seats, second: Seats) -> bool:
    """Whether these are certainly two players."""

    def apart(one: Seat, two: Seat) -> bool:
        if one.me == two.me:
            return one.other != two.other
        return all((seat.me or 0) < 0 and not seat.other for seat in (one, two))

    return not are_same(first, second) and any(apart(x, y) for x in first for y in second)


def merged(first: Marks, second: Marks) -> Marks:
    """Of a value that may be either: the secrets of both, and the seats that they agree on."""
    return (first | second) - (seats(first) ^ seats(second))


def secrets(marks: Marks) -> list[Secret]:
    return [mark for mark in marks if isinstance(mark, Secret)]


def public_zones(marks: Marks) -> list[PublicZone]:
    return [mark for mark in marks if isinstance(mark, PublicZone)]


def facts(marks: Marks) -> Marks:
    return frozenset(mark for mark in secrets(marks) if mark.is_fact)


def answers(marks: Marks) -> Marks:
    return frozenset(mark for mark in secrets(marks) if mark.place == ANSWER)


def faces_of(marks: Marks) -> Marks:
    return frozenset(mark._replace(is_fact=True) for mark in secrets(marks))


def holds_cards(type_: typed.Type) -> bool:
    return core(type_).sort in (Sort.CARD, Sort.ZONE)


def named(marks: Marks, number: int, type_: typed.Type) -> Marks:
    """The marks that a local takes. Its cards can then be followed to where they are shown."""
    if core(type_).sort is not Sort.CARD:
        return marks - {EVERYONE}
    if type_ == typed.CARD:
        marks -= facts(marks) - answers(marks)
    return frozenset(x._replace(local=x.local or number) for x in secrets(marks))


def bound(parameters: Sequence[typed.Local], arguments: Iterable[Marks]) -> Names:
    return {local.number: marks for local, marks in zip(parameters, arguments, strict=True)}
