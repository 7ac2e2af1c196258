"""Works out the winners and the score sheet of a game that has ended."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from dsl.limits import MAX_STEPS
from dsl.typed import TRUTH
from interpreter.engine.runtime import Runtime
from interpreter.model.faults import PLAY_ERRORS
from interpreter.model.state import Outcome, State, Values


class Measured(NamedTuple):
    """What a `measure` gave. `seat` is None for one that does not read `me`."""

    name: str
    seat: int | None
    value: int


def finish(
    runtime: Runtime, state: State, winners: Sequence[int] | None, reason: tuple[int, Values] | None
) -> None:
    layout, scoring = runtime.compiled.layout, runtime.compiled.program.scoring
    state.steps, state.depth = MAX_STEPS, 0
    state.ask = state.frame = state.fork = None
    sheet = tuple([runtime.names["sheet"](state, seat) for seat in layout.seats])
    lines = scoring.lines if scoring else ()
    added = [not line.tie_break for line in lines]
    scores = tuple([sum(filter(None, compress(cells, added))) for cells in sheet])
    if winners is None:
        standing = (
            [(score,) for score in scores] if all(added) else _with_ties(scores, sheet, added)
        )
        best_of = min if scoring and scoring.lowest_wins else max
        best = best_of([standing[seat] for seat in state.alive], default=None)
        winners = [seat for seat in state.alive if standing[seat] == best]
    sides = {layout.team_of(seat) for seat in winners if seat is not None}
    winning = tuple([seat for seat in layout.seats if layout.team_of(seat) in sides])
    state.result = Outcome(winning, scores, sheet)
    if runtime.traced:
        runtime.narrator.game_ends(state, reason)


def read_measures(runtime: Runtime, state: State) -> tuple[Measured, ...]:
    """A measure that cannot be worked out for this game is left out."""
    compiled, found = runtime.compiled, []
    for measure, formula in zip(compiled.program.measures, compiled.tables.measures, strict=True):
        for seat in (None,) if measure.me is None else compiled.layout.seats:
            state.steps = MAX_STEPS
            try:
                value = runtime.formulas[formula](state, (seat,))
            except PLAY_ERRORS as error:
                runtime.excuse(error)
                continue
            if value is not None:
                is_truth = measure.value.type == TRUTH
                found.append(Measured(measure.name, seat, bool(value) if is_truth else value))
    return tuple(found)


def _with_ties(scores: Sequence[int], sheet: Values, added: Sequence[bool]) -> list[Values]:
    """Each score, followed by the lines that break a tie."""
    return [
        (score, *(cell or 0 for cell, is_added in zip(cells, added, strict=True) if not is_added))
        for score, cells in zip(scores, sheet, strict=True)
    ]
