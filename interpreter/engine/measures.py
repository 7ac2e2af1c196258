"""Names what a rulebook's measures gave for a game."""

from collections.abc import Sequence
from typing import NamedTuple

from dsl import typed


class Measured(NamedTuple):
    """What a `measure` gave. `seat` is None for one that does not read `me`."""

    name: str
    seat: int | None
    value: int


def measured(program: typed.Program) -> list[tuple[str, int | None, bool]]:
    """For each value of `Scorer.measures`: its name, its seat, and whether it is yes or no."""
    return [
        (measure.name, seat, measure.value.type == typed.TRUTH)
        for measure in program.measures
        for seat in ((None,) if measure.me is None else range(program.players))
    ]


def named_measures(program: typed.Program, values: Sequence[int | None]) -> tuple[Measured, ...]:
    """Names the values of `Scorer.measures`, and leaves out those that had none."""
    return tuple(
        Measured(name, seat, bool(value) if is_truth else value)
        for (name, seat, is_truth), value in zip(measured(program), values, strict=True)
        if value is not None
    )
