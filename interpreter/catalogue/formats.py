"""The one way to spell a count, a list, a range and a share."""

from collections.abc import Sequence

from dsl.text.joining import joined

OF_SEAT = "{name}, Player {number}"
MORE = "{count:,} more"

MAX_NAMED = 5


def counted(count: int, noun: str) -> str:
    """Spells a count: `1 game`, `2,000 games`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listed(names: Sequence[str], most: int = MAX_NAMED) -> str:
    """Spells a list of at most `most` items: `a, b and 7 more`."""
    if len(names) > most:
        return joined([*names[: most - 1], MORE.format(count=len(names) - most + 1)])
    return joined(names)


def from_to(low: object, high: object) -> str:
    """Spells a range: `2 to 4`."""
    return f"{low} to {high}"


def percent(share: float, compact: bool = False) -> str:
    """Spells a share for a sentence: `61%`. It is never rounded to 0% or 100%."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        under, over = ("<", ">") if compact else ("under ", "over ")
        return f"{under}0.1%" if share < 0.5 else f"{over}99.9%"
    return exact_percent(share) if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:z.0%}"


def exact_percent(share: float, sign: str = "") -> str:
    """Spells a share for a table: `61.3%`, or `+61.3%` if `sign` is "+"."""
    return f"{share:{sign}z.1%}"


def plain_percent(share: float) -> str:
    """Spells a share that was chosen and not measured, such as an aim or a tick: `2.5%`."""
    return f"{100 * share:zg}%"


def points(difference: float) -> str:
    """Spells the difference of two shares for a sentence: `5 points`, `1.5 points`."""
    return f"{100 * difference:.{0 if difference >= 0.02 else 1}f} points"


def exact_points(difference: float) -> str:
    """Spells the difference of two shares for a table: `+5.0`."""
    return f"{100 * difference:+z.1f}"
