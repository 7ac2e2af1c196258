"""Names what a rulebook's measures gave for a game."""

from collections.abc import Sequence
from typing import NamedTuple

from dsl import typed


class Measured(NamedTuple):
    """What a `measure` gave. `seat` is None for one that does not read `me`."""

    name: str
    seat: int | None
    value: int


def named_measures(program: typed.Program, values: Sequence[int | None]) -> tuple[Measured, ...]:
    """Names the values of `Scorer.measures`, and leaves out those that had none."""
    measured = [
        (measure, seat)
        for measure in program.measures
        for seat in ((None,) if measure.me is None else range(program.players))
    ]
    return tuple(
        Measured(measure.name, seat, bool(value) if measure.value.type == typed.TRUTH else value)
        for (measure, seat), value in zip(measured, values, strict=True)
        if value is not None
    )
