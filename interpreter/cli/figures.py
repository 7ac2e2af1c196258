"""The figures of `diff` and `rulings --impact`, as text."""

from collections.abc import Mapping, Sequence
from typing import Any

from interpreter.catalogue import changes as words
from interpreter.catalogue.figures import exact_percent, from_to
from interpreter.publish.text.layout import aligned


def figure(metric: Mapping[str, Any], value: float, sign: str = "") -> str:
    return exact_percent(value, sign) if metric["is_rate"] else f"{value:{sign}z,.2f}"


def metric_table(metrics: Sequence[Mapping[str, Any]]) -> list[str]:
    return aligned([words.METRIC_HEADINGS, *map(_row, metrics)], numbers_from=2)


def _row(metric: Mapping[str, Any]) -> tuple[str, ...]:
    old, new, interval = metric["old"], metric["new"], ""
    if metric["interval"]:
        low, high = (figure(metric, bound, "+") for bound in metric["interval"])
        interval = from_to(low, high)
    figures = figure(metric, old), figure(metric, new), figure(metric, new - old, "+")
    return metric["label"], words.VERDICTS[metric["verdict"]], *figures, interval
