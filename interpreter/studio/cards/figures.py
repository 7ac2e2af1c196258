"""Words a playtest's figures for each card, as the grid shows them beside its row."""

from interpreter.catalogue import grid as words
from interpreter.catalogue import playtests
from interpreter.catalogue.formats import exact_points, from_to, percent
from interpreter.lab.playtest.report import PlaytestReport, Usage
from interpreter.records.views import Json


def card_figures(report: PlaytestReport) -> list[Json]:
    """Each figure has a `text` to show, and a `value` to sort by."""
    return [
        {
            "name": usage.name,
            "used": {"value": usage.used.value, "text": percent(usage.used.value)},
            "effect": _effect(usage),
        }
        for usage in report.cards
    ]


def _effect(usage: Usage) -> Json | None:
    if usage.effect is None or usage.effect.bounds is None:
        return None
    likely = from_to(*map(exact_points, usage.effect.bounds))
    figure = words.EFFECT.format(effect=exact_points(usage.effect.value), likely=likely)
    marks = playtests.MARKS.get(str(usage.basis)), playtests.STANDS_OUT * usage.stands_out
    return {"value": usage.effect.value, "text": ", ".join(filter(None, (figure, *marks)))}
