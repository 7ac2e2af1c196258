"""Who sits where: neighbours, rivals and team-mates among the players who are still in."""

from collections.abc import Sequence

from interpreter.kernel.layout import Layout
from interpreter.kernel.state import State


class Seating:
    def __init__(self, layout: Layout) -> None:
        seats = layout.seats
        self._count = len(seats)
        self._teams = [layout.team_of(seat) for seat in seats]
        self._from = [seats[seat:] + seats[:seat] for seat in seats]
        self._rivals = [
            tuple(other for other in self._from[seat] if self._teams[other] != self._teams[seat])
            for seat in seats
        ]

    def _still_in(self, state: State, seats: tuple[int, ...]) -> tuple[int, ...]:
        alive = state.alive
        if len(alive) == self._count:
            return seats
        return tuple([seat for seat in seats if seat in alive])

    def players_from(self, state: State, seat: int) -> tuple[int, ...]:
        return self._still_in(state, self._from[seat])

    def rotated(self, state: State, players: Sequence[int], seat: int) -> tuple[int, ...]:
        """The list from that seat on, or else from the first of it who sits clockwise from it."""
        for first in self._from[seat]:
            if first in players:
                at, alive = players.index(first), state.alive
                return tuple([each for each in (*players[at:], *players[:at]) if each in alive])
        return ()

    def rivals(self, state: State, seat: int) -> tuple[int, ...]:
        return self._still_in(state, self._rivals[seat])

    def rival(self, state: State, seat: int) -> int:
        rivals = self._still_in(state, self._rivals[seat])
        return rivals[0] if rivals else (seat + 1) % self._count

    def next_player(self, state: State, seat: int) -> int:
        following = self._still_in(state, self._from[(seat + 1) % self._count])
        return following[0] if following else seat

    def previous_player(self, state: State, seat: int) -> int:
        around = self._still_in(state, self._from[seat])
        return around[-1] if around else seat

    def members(self, state: State, team: int | None) -> tuple[int, ...]:
        return tuple([seat for seat in state.alive if self._teams[seat] == team])
