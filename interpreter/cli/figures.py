"""What `diff` and `rulings --impact` share: the flags that limit play, and figures as text."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from interpreter.catalogue import changes as words
from interpreter.catalogue.figures import RANGE
from interpreter.cli.flags import Command
from interpreter.publish.text.layout import aligned

SECONDS = 20.0


def limit_flags(about_seconds: str, about_games: str) -> Callable[[Command], Command]:
    """Gives a command the parameters `seconds` and `games`, for `time_limit`."""
    about = about_seconds.format(seconds=SECONDS)
    seconds = click.option("--seconds", type=float, metavar="N", help=about)
    games = click.option("--games", type=click.IntRange(min=1), metavar="N", help=about_games)
    return lambda command: seconds(games(command))


def time_limit(seconds: float | None, games: int | None) -> float:
    """It counts only if `games` is not given."""
    if seconds is None:
        return SECONDS
    if games is not None:
        raise click.UsageError(words.SECONDS_OR_GAMES)
    if not 0 < seconds < math.inf:
        raise click.BadParameter(words.BAD_SECONDS, param_hint="--seconds")
    return seconds


def figure(metric: Mapping[str, Any], value: float, sign: str = "") -> str:
    return format(value, f"{sign}z.1%" if metric["is_rate"] else f"{sign}z,.2f")


def metric_table(metrics: Sequence[Mapping[str, Any]]) -> list[str]:
    return aligned([words.METRIC_HEADINGS, *map(_row, metrics)], numbers_from=2)


def _row(metric: Mapping[str, Any]) -> tuple[str, ...]:
    old, new, interval = metric["old"], metric["new"], ""
    if metric["interval"]:
        low, high = (figure(metric, bound, "+") for bound in metric["interval"])
        interval = RANGE.format(low=low, high=high)
    figures = figure(metric, old), figure(metric, new), figure(metric, new - old, "+")
    return metric["label"], words.VERDICTS[metric["verdict"]], *figures, interval
