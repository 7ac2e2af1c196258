"""A game that has ended in, its winners and score sheet out."""

from collections.abc import Sequence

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
    breaks_ties = [line.tie_break for line in scoring.lines] if scoring else []

    def cells(seat: int, tie_break: bool) -> list[int]:
        pairs = zip(sheet[seat], breaks_ties, strict=True)
        return [cell or 0 for cell, kind in pairs if kind is tie_break]

    scores = tuple([sum(cells(seat, False)) for seat in layout.seats])
    if winners is None:
        standing = {seat: (scores[seat], *cells(seat, True)) for seat in state.alive}
        best = (min if scoring and scoring.lowest_wins else max)(standing.values(), default=None)
        winners = [seat for seat in standing if standing[seat] == best]
    sides = {layout.team_of(seat) for seat in winners if seat is not None}
    state.result = Outcome(
        tuple([n for n in layout.seats if layout.team_of(n) in sides]), scores, sheet
    )
    if runtime.traced:
        runtime.narrator.game_ends(state, reason)
