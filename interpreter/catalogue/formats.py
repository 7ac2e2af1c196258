"""The one way to spell a count, a list, a range and a share, in the current language."""

from collections.abc import Sequence

from dsl.languages import formatted
from dsl.text.joining import joined
from interpreter.catalogue import quantities as words

MAX_NAMED = 5


def counted(count: int, noun: str) -> str:
    """Spells a count: `1 game`, `2,000 games`. `noun` is a key of `quantities.COUNTS`."""
    return words.COUNTS[noun].format(count)


def counted_players(least: int, most: int) -> str:
    """Spells `2 to 4 players`, or `2 players`."""
    return from_to(least, counted(most, "player")) if least < most else counted(most, "player")


def listed(names: Sequence[str], most: int = MAX_NAMED) -> str:
    """Spells a list of at most `most` items: `a, b and 7 more`."""
    if len(names) > most:
        return joined([*names[: most - 1], words.MORE.format(count=len(names) - most + 1)])
    return joined(names)


def from_to(low: object, high: object) -> str:
    """Spells a range: `2 to 4`."""
    return words.FROM_TO.format(low=low, high=high)


def of_seat(name: str, seat: int | None) -> str:
    """Names a figure of one seat: `Tricks, Player 2`. With no seat, it is the name alone."""
    return name if seat is None else words.OF_SEAT.format(name=name, number=seat + 1)


def decimal(value: float, places: int = 1) -> str:
    """Spells a number with so many decimal places: `1,234.5`."""
    return formatted(value, f"z,.{places}f")


def percent(share: float, compact: bool = False) -> str:
    """Spells a share for a sentence: `61%`. It is never rounded to 0% or 100%."""
    if 0 < share < 0.0005:
        return ("<{share}" if compact else words.UNDER).format(share=exact_percent(0.001))
    if 0.9995 <= share < 1:
        return (">{share}" if compact else words.OVER).format(share=exact_percent(0.999))
    is_near_an_end = 0 < share < 0.01 or 0.99 < share < 1
    return exact_percent(share) if is_near_an_end else formatted(share, "z.0%")


def exact_percent(share: float, sign: str = "") -> str:
    """Spells a share for a table: `61.3%`, or `+61.3%` if `sign` is "+"."""
    return formatted(share, f"{sign}z.1%")


def plain_percent(share: float) -> str:
    """Spells a share that was chosen and not measured, such as an aim or a tick: `2.5%`."""
    return words.PERCENT.format(number=formatted(100 * share, "zg"))


def points(difference: float) -> str:
    """Spells the difference of two shares for a sentence, in points: `5`, `1.5`."""
    return decimal(100 * difference, 0 if difference >= 0.02 else 1)


def exact_points(difference: float) -> str:
    """Spells the difference of two shares for a table: `+5.0`."""
    return formatted(100 * difference, "+z.1f")
