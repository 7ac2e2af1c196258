"""Who sits at a table and what they have agreed, as it is stored.

A seating is immutable, so a table can store the next one before adopting it.
"""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import Self

from attrs import evolve, frozen

from dsl.languages import installed_languages, speaking
from dsl.limits import MAX_BOT_ITERATIONS, MAX_BOT_SECONDS
from interpreter.bots import HUMAN, UnknownBot, bot_named, budget_of
from interpreter.players.suggestions import DEFAULT_BOT
from interpreter.players.web.messages import SeatRequest, one_line
from interpreter.players.web.refusals import Refused, over_limit
from interpreter.records.conceding import Concession
from interpreter.records.wording import player_name, stored_name

MAX_NAME_LENGTH = 40


@frozen
class TableSeat:
    name: str
    kind: str
    conceded: bool = False


@frozen
class TakeBackRequest:
    """A request to take a move back. It does not say which, since that may be a secret."""

    seat: int
    waiting: tuple[int, ...]


@frozen
class TableSeating:
    """A table's seats. `winners` is set if conceding ended the game. `rematch` is a table's id."""

    seats: tuple[TableSeat, ...]
    request: TakeBackRequest | None = None
    take_backs: int = 0
    winners: tuple[int, ...] | None = None
    rematch: str | None = None

    @classmethod
    def of(cls, requested: Sequence[SeatRequest]) -> Self:
        seating = cls(tuple(TableSeat("", _checked_kind(seat.kind)) for seat in requested))
        for number, seat in enumerate(requested):
            seating = seating.renamed(number, seat.name.strip() or stored_name(number))
        return seating

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(seat.kind for seat in self.seats)

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(number for number, kind in enumerate(self.kinds) if kind == HUMAN)

    @property
    def concession(self) -> Concession | None:
        seats = tuple(number for number, seat in enumerate(self.seats) if seat.conceded)
        return Concession(seats, self.winners) if seats else None

    def fits(self, seats: int) -> bool:
        """Whether it could be that of a table of so many, which a damaged one might not."""
        asking = () if self.request is None else (self.request.seat, *self.request.waiting)
        named = (*asking, *(self.winners or ()))
        return len(self.seats) == seats and all(0 <= seat < seats for seat in named)

    def renamed(self, seat: int, typed: str) -> Self:
        name = one_line(typed, MAX_NAME_LENGTH)
        others = [n for n in range(len(self.seats)) if n != seat and self.names[n]]
        if any(name in self._known_as(other) for other in others):
            raise Refused("name-taken", name=name)
        return self._with(seat, evolve(self.seats[seat], name=name))

    def given(self, seat: int, kind: str) -> Self:
        """Gives a seat to a person or a bot. Any take-back request lapses: its voters changed."""
        if self.seats[seat].conceded:
            raise Refused("conceded")
        return evolve(
            self._with(seat, evolve(self.seats[seat], kind=_checked_kind(kind))), request=None
        )

    def conceded(self, seat: int, sides: Mapping[int, Hashable]) -> Self:
        """Concedes. A bot plays on, unless no person is left or only one other side is.

        `sides` has the side of each seat that is not eliminated.
        """
        after = evolve(
            self._with(seat, TableSeat(self.seats[seat].name, DEFAULT_BOT, True)), request=None
        )
        standing = {each: side for each, side in sides.items() if not after.seats[each].conceded}
        left = set(standing.values())
        if len(left) == 1 and seat in sides and sides[seat] not in left:
            return evolve(after, winners=tuple(standing))
        return after if after.people else evolve(after, winners=())

    def asking(self, seat: int) -> Self:
        """Opens a take-back request, which waits for the other people. Bots always agree."""
        if self.request is not None:
            raise Refused("take-back-open")
        return evolve(
            self, request=TakeBackRequest(seat, tuple(s for s in self.people if s != seat))
        )

    def answered(self, seats: Collection[int], agree: bool) -> Self:
        if self.request is None:
            raise Refused("no-take-back")
        waiting = tuple(seat for seat in self.request.waiting if seat not in seats)
        return evolve(self, request=evolve(self.request, waiting=waiting) if agree else None)

    def taken_back(self) -> Self:
        return evolve(self, request=None, take_backs=self.take_backs + 1)

    def _known_as(self, seat: int) -> Iterator[str]:
        """Its name, which differs between languages if nobody chose it."""
        yield self.names[seat]
        for code in installed_languages() if self.names[seat] == stored_name(seat) else ():
            with speaking(code):
                name = player_name(seat)
            yield name

    def _with(self, number: int, seat: TableSeat) -> Self:
        return evolve(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


def _checked_kind(kind: str) -> str:
    if kind == HUMAN:
        return kind
    try:
        bot_named(kind, others=[HUMAN])
    except UnknownBot as error:
        raise Refused("unknown-kind", reason=error) from None
    if budget := budget_of(kind):
        for requested, limit in zip(budget, (MAX_BOT_ITERATIONS, MAX_BOT_SECONDS), strict=True):
            if (requested or 0) > limit:
                raise over_limit("slow-bot", limit)
    return kind
