"""A game that has ended in, its winners and score sheet out."""

from collections.abc import Sequence
from itertools import compress

from interpreter.engine.runtime import Runtime
from interpreter.model.faults import MOST_STEPS
from interpreter.model.state import Outcome, State, Values


def finish(
    runtime: Runtime, state: State, winners: Sequence[int] | None, reason: tuple[int, Values] | None
) -> None:
    layout, scoring = runtime.compiled.layout, runtime.compiled.program.scoring
    state.steps = MOST_STEPS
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


def _with_ties(scores: Sequence[int], sheet: Values, added: Sequence[bool]) -> list[Values]:
    """Each score, followed by the lines that break a tie."""
    return [
        (score, *(cell or 0 for cell, is_added in zip(cells, added, strict=True) if not is_added))
        for score, cells in zip(scores, sheet, strict=True)
    ]
