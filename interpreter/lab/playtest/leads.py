"""Finds who is ahead during a game, and counts lead changes and comebacks."""

from collections.abc import Callable, Sequence
from itertools import compress, pairwise

from dsl.limits import MAX_STEPS
from interpreter.engine.runtime import Runtime
from interpreter.kernel.faults import PLAY_ERRORS
from interpreter.kernel.state import State
from interpreter.lab.metrics.estimates import Sums, share, within
from interpreter.lab.playtest.report import Lead

SCORING, HINT = "scoring", "hint"

STAGES = 20
"""A game is cut in so many equal stages, so that long and short ones are looked at alike."""

Leaders = Sequence[int | None]
"""The side that is alone in front, after each stage but the last."""


class LeaderFinder:
    """Finds the side that is ahead, by the rulebook's scoring or by its hint."""

    def __init__(self, runtime: Runtime) -> None:
        compiled, self._runtime = runtime.compiled, runtime
        self._side = compiled.layout.team_of
        self.ways: dict[str, Callable[[State, int], int]] = {}
        if scoring := compiled.program.scoring:
            added = [not line.tie_break for line in scoring.lines]
            sheet, sign = runtime.names["sheet"], -1 if scoring.lowest_wins else 1
            self.ways[SCORING] = lambda state, seat: (
                sign * sum(filter(None, compress(sheet(state, seat), added)))
            )
        if compiled.tables.hint is not None:
            hint = runtime.formulas[compiled.tables.hint]
            self.ways[HINT] = lambda state, seat: hint(state, (seat,)) or 0

    def leader(self, state: State, by: str) -> int | None:
        """The side alone in front. It is None on a tie, or if the formula fails in mid-game."""
        state.steps = MAX_STEPS
        try:
            worths = {seat: self.ways[by](state, seat) for seat in state.alive}
        except PLAY_ERRORS as error:
            self._runtime.excuse(error)
            return None
        best = max(worths.values(), default=0)
        sides = {self._side(seat) for seat, worth in worths.items() if worth == best}
        return sides.pop() if len(sides) == 1 else None


class Leads:
    """Running totals of the leaders of many games, by one way of telling who is ahead."""

    def __init__(self) -> None:
        self._changes = Sums()
        self._led = [0] * (STAGES - 1)
        self._won = [0] * (STAGES - 1)
        self._overtaken = 0

    @property
    def told(self) -> float:
        """The share of moments at which somebody was ahead."""
        return sum(self._led) / len(self._led) / (self._changes.games or 1)

    def add(self, leaders: Leaders, winners: set[int]) -> None:
        """Adds a game. `winners` are sides. The lead changes only if it passes to another."""
        winner = min(winners) if len(winners) == 1 else None
        in_turn = [side for side in (*leaders, winner) if side is not None]
        self._changes.add((sum(one != other for one, other in pairwise(in_turn)),))
        for moment, leader in enumerate(leaders):
            if leader is not None:
                self._led[moment] += 1
                self._won[moment] += leader == winner
        halfway = leaders[STAGES // 2 - 1]
        self._overtaken += halfway is not None and bool(winners) and halfway not in winners

    def lead(self, by: str) -> Lead:
        led = self._led[STAGES // 2 - 1]
        moments = enumerate(zip(self._won, self._led, strict=True), 1)
        return Lead(
            by,
            within(self._changes.mean(1), 0),
            share(self._overtaken, led) if led else None,
            tuple((part / STAGES, share(won, games)) for part, (won, games) in moments if games),
        )
