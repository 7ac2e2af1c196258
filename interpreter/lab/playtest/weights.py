"""A finding with its weight, by which a report puts the most important first."""

from interpreter.catalogue import playtests as words
from interpreter.catalogue.formats import percent, points
from interpreter.lab.metrics.estimates import SMALL_RATE, Figure, difference
from interpreter.lab.playtest.report import Finding, Tone

Weighted = tuple[float, Finding]
"""Problems come first, then the heavier. An effect weighs its points."""

GAMES_FOR_NEVER = 100
"""What so many games never showed is in fewer than about 3% of them."""


def weighted(weight: float, topic: str, tone: Tone, *forms: str, **parts: object) -> Weighted:
    """A finding with a sentence for each of the `forms` that is not empty."""
    return weight, Finding(topic, tone, " ".join(form.format(**parts) for form in forms if form))


def in_100(difference: float) -> str:
    """Spells the difference of two shares: `5 games in 100`."""
    return words.IN_100.format(count=points(difference))


def share_parts(figure: Figure) -> dict[str, str]:
    """The parts of a sentence that gives a share with its interval."""
    low, high = percent(figure.low or 0), percent(figure.high or 0)
    return {"share": percent(figure.value), "low": low, "high": high}


def least(figure: Figure) -> float:
    """The smallest size that the interval allows."""
    return max(figure.low or 0, -(figure.high or 0), 0)


def most(figure: Figure) -> float:
    return 1 if figure.low is None or figure.high is None else max(-figure.low, figure.high)


def differ(one: Figure, other: Figure, risk: float) -> bool:
    """Whether two shares from separate games are surely apart, and by more than a little."""
    gap = difference(one, other, risk)
    return gap.excludes(0) and abs(gap.value) >= SMALL_RATE
