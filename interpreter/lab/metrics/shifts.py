"""Measures how each metric of the registry shifts between two versions of a rulebook."""

from collections.abc import Mapping

from attrs import field, frozen

from interpreter.lab.matches import GameOutcome
from interpreter.lab.metrics.paired_statistics import PairedSums, ShiftVerdict
from interpreter.lab.metrics.registry import MetricKey, PlayedGame, game_values
from interpreter.support.json_output import NOT_IN_JSON


@frozen
class MetricShift:
    """How one metric moved from the old version to the new. `interval` is for `new - old`."""

    name: str
    label: str
    is_rate: bool
    old: float
    new: float
    interval: tuple[float, float] | None
    significant: bool
    verdict: ShiftVerdict
    games: int
    least_effect: float = field(default=0.0, metadata=NOT_IN_JSON)
    """The smallest shift that the interval allows, in standard deviations of one game."""


class ShiftTotals:
    """Running totals of each metric over pairs of games. A pair counts if both games have a value.

    `renamed` maps the old names of measures to the new.
    """

    def __init__(
        self, old_sides: tuple[int, ...], new_sides: tuple[int, ...], renamed: Mapping[str, str]
    ) -> None:
        self._old_sides, self._new_sides, self._renamed = old_sides, new_sides, renamed
        self._sums: dict[MetricKey, PairedSums] = {}

    def add(self, old: GameOutcome, new: GameOutcome) -> None:
        before = dict(game_values(PlayedGame.of(old, self._old_sides), self._renamed))
        for key, value in game_values(PlayedGame.of(new, self._new_sides)):
            if key in before:
                if key not in self._sums:
                    self._sums[key] = PairedSums(is_rate=key.is_rate(value))
                self._sums[key].add(before[key], value)

    def shifts(self, reports: int) -> tuple[MetricShift, ...]:
        """In the order of the registry. `reports` is how many such lists are read together."""
        keys = sorted(self._sums, key=lambda key: key.kind.position)
        shifts = {key: self._shift(key, len(keys) * reports) for key in keys}
        return tuple(
            shift
            for key, shift in shifts.items()
            if shift.old or shift.new or not key.kind.hidden_if_zero
        )

    def _shift(self, key: MetricKey, tests: int) -> MetricShift:
        sums = self._sums[key]
        found = sums.estimate(tests)
        return MetricShift(
            name=key.name,
            label=key.label,
            is_rate=sums.is_rate,
            old=found.old,
            new=found.new,
            interval=found.interval,
            significant=found.significant,
            verdict=found.verdict,
            games=found.pairs,
            least_effect=found.least_effect,
        )
