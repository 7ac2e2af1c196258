"""Significance tests on figures: do two differ, do any of several differ, is there a trend?

Figures are compared as if their games were independent. That ignores shared seeds, and so errs on
the side of silence. Where a test is given `parts`, it works within each part of the games, in which
the luck of the deal cancels out, and the variance between the parts gives its error.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from statistics import fmean
from typing import TypeVar

from interpreter.lab.metrics.estimates import (
    MIN_GAMES,
    RISK,
    Figure,
    difference,
    error_of,
    mean_of,
    normal_bound,
)

Group = TypeVar("Group", bound=Hashable)

_DETECTABLE_ERRORS = 4
"""In standard errors of a difference: about what the tests find 4 times in 5."""


def split_risk(groups: Iterable[Group]) -> dict[Group, float]:
    """The risk for one test of each group (Bonferroni), given the group of every test.

    The groups get equal shares of the whole risk, so a small group is tested more keenly.
    """
    counts = Counter(groups)
    return {group: RISK / len(counts) / count for group, count in counts.items()}


def is_above(one: Figure, other: Figure, risk: float = RISK) -> bool:
    """Whether `one` is significantly higher. Both must have intervals."""
    return one.value - other.value > normal_bound(risk) * math.hypot(error_of(one), error_of(other))


def any_rise(figures: Sequence[Figure], risk: float = RISK) -> bool:
    """Whether some figure is significantly above an earlier one. All pairs share the risk."""
    pairs = list(combinations(figures, 2))
    return any(is_above(later, earlier, risk / len(pairs)) for earlier, later in pairs)


def detectable_shift(figure: Figure) -> float:
    """The smallest difference between two such figures that the tests would usually find."""
    return _DETECTABLE_ERRORS * math.sqrt(2) * error_of(figure)


def shift_direction(
    old: Figure, new: Figure, old_parts: Sequence[float], new_parts: Sequence[float], risk: float
) -> int:
    """1 if the new figure is significantly higher, -1 if lower, and otherwise 0."""
    shift = difference(new, old, risk)
    if shift.low is not None and old_parts and new_parts:
        shift = mean_of([now - was for was, now in zip(old_parts, new_parts, strict=True)], risk)
    return 0 if math.isclose(shift.value, 0, abs_tol=1e-9) else _direction(shift)


def trend_direction(
    positions: Sequence[int],
    figures: Sequence[Figure],
    parts: Sequence[Mapping[int, float]],
    risk: float,
) -> int:
    """1 if the figures slope significantly up along `positions`, -1 if down, and otherwise 0."""
    middle = fmean(positions)
    weights = [each - middle for each in positions]

    def rise(values: Sequence[float]) -> float:
        # From the first, so that equal values give exactly 0.
        return math.fsum(w * (each - values[0]) for w, each in zip(weights, values, strict=True))

    shared = [n for n in parts[0] if all(n in each for each in parts)]
    if len(shared) >= MIN_GAMES:
        return _direction(mean_of([rise([each[n] for each in parts]) for n in shared], risk))
    # With so few parts, the figures count as independent.
    errors = (w * error_of(each) for w, each in zip(weights, figures, strict=True))
    value, margin = rise([each.value for each in figures]), normal_bound(risk) * math.hypot(*errors)
    return _direction(Figure(value, value - margin, value + margin, 0))


def _direction(figure: Figure) -> int:
    return (1 if figure.value > 0 else -1) if figure.excludes(0) else 0
