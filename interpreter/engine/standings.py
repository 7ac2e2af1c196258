"""A game at any point in, how far each side is ahead out: by the `hint`, or else the scoring."""

from collections.abc import Callable, Sequence
from itertools import compress

from dsl import typed
from dsl.limits import MOST_STEPS
from interpreter.engine.runtime import Runtime
from interpreter.model.faults import PLAY_ERRORS
from interpreter.model.state import State

TIE_BREAK_WEIGHT = 1 / 1024
"""What a point of a tie-break is worth, against a point of the line before it."""


class Standings:
    """Higher is better for everyone, also where the lowest score wins."""

    def __init__(self, runtime: Runtime) -> None:
        compiled = runtime.compiled
        layout, scoring, hint = compiled.layout, compiled.program.scoring, compiled.program.hint
        self._runtime = runtime
        self._seats = layout.seats
        self.sides = tuple(map(layout.team_of, layout.seats))
        self.by_hint = hint is not None
        self.is_shared = (
            len(set(self.sides)) == 1
            or (hint is not None and hint.me is None)
            or (scoring is not None and not _reads_me(scoring))
        )
        """Whether all play for the same figure, as in a solo or co-operative game."""
        self._sign = -1 if scoring and scoring.lowest_wins else 1
        self._added = [not line.tie_break for line in (scoring.lines if scoring else ())]
        self._worth: Callable[[State, int], float] = self._score
        if compiled.tables.hint is not None:
            formula = runtime.formulas[compiled.tables.hint]
            self._worth = lambda state, seat: formula(state, (seat,)) or 0

    def leads(self, state: State) -> Sequence[float] | None:
        """By seat. None where the rulebook's figure cannot be worked out yet."""
        state.steps = MOST_STEPS
        try:
            worths = [self._worth(state, seat) for seat in self._seats]
        except PLAY_ERRORS as error:
            self._runtime.fault(error)
            return None
        if self.is_shared:
            return worths
        if len(worths) == 2:
            return worths[0] - worths[1], worths[1] - worths[0]
        return self._leads_of_sides(worths, state.alive)

    def _leads_of_sides(self, worths: Sequence[float], alive: Sequence[int]) -> list[float]:
        """A side has its best player's figure, as in the scoring. It is measured against a rival
        halfway between the best and the average: the best is the one to beat, but may not stay so.
        """
        best: dict[int, float] = {}
        for seat, side in enumerate(self.sides):
            best[side] = max(worths[seat], best.get(side, worths[seat]))
        playing = {self.sides[seat] for seat in alive}
        leads = {}
        for side, own in best.items():
            others = [other for other in best if other != side]
            rivals = [best[other] for other in [n for n in others if n in playing] or others]
            leads[side] = own - (max(rivals) + sum(rivals) / len(rivals)) / 2
        return [leads[side] for side in self.sides]

    def _score(self, state: State, seat: int) -> float:
        cells = self._runtime.names["sheet"](state, seat)
        score: float = sum(filter(None, compress(cells, self._added)))
        weight = 1.0
        for cell, is_added in zip(cells, self._added, strict=True):
            if not is_added:
                weight *= TIE_BREAK_WEIGHT
                score += weight * (cell or 0)
        return self._sign * score


def _reads_me(scoring: typed.Scoring) -> bool:
    nodes = typed.walk(*scoring.lines)
    return any(isinstance(node, typed.Read) and node.local == scoring.me for node in nodes)
