"""`cardwright rulings --impact`: ranked rulings in, their report out, as text or for JSON."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from dsl import Outline, Settings
from dsl.settings.values import written
from interpreter.catalogue import changes as words
from interpreter.cli.figures import figure
from interpreter.lab.diff.ruling_impact import AnswerImpact, RulingImpact
from interpreter.lab.metrics.paired_statistics import Verdict
from interpreter.lab.settings_search import as_flags
from interpreter.publish.text.layout import screen_width
from interpreter.support.shell import as_typed

MAX_SHIFTS = 4


def impact_json(impact: RulingImpact, outline: Outline) -> dict[str, object]:
    return {
        "impact": max((each.effect for each in impact.answers), default=0.0),
        "answers": [
            {
                "answer": written(each.answer),
                "flags": each.settings and as_flags(outline, each.settings),
                "tried": each.tried,
                "games": each.games,
                "games_unlike": each.unlike,
                "impact": each.effect,
                "metrics": [metric.as_json() for metric in each.metrics],
            }
            for each in impact.answers
        ],
    }


def impact_text(ranked: Sequence[RulingImpact], outline: Outline, asked: Settings) -> Iterator[str]:
    for rank, (ruling, answers) in enumerate(ranked, 1):
        yield from ("", words.RANK.format(rank=rank, name=ruling.name, line=ruling.line))
        yield from wrap(
            ruling.description, screen_width(), initial_indent="  ", subsequent_indent="  "
        )
        if not answers:
            yield "  " + words.NO_ALTERNATIVE
        for each in answers:
            played = words.UNLIKE.format(unlike=each.unlike, games=each.games)
            sides = {"answer": written(each.answer), "default": written(ruling.default)}
            finding = played if each.games else words.NOT_READ if each.tried else words.NOT_TRIED
            yield "  " + words.AGAINST.format(finding=finding, **sides)
            if each.settings is not None:
                if each.settings != asked:
                    settings = as_typed(*as_flags(outline, each.settings))
                    yield "    " + words.UNDER.format(settings=settings)
                yield from (f"    {line}" for line in _shifts(each))


def _shifts(impact: AnswerImpact) -> Iterator[str]:
    shifted = [each for each in impact.metrics if each.estimate.significant]
    shifted.sort(key=lambda each: -each.estimate.least_effect)
    for metric in (each.as_json() for each in shifted[:MAX_SHIFTS]):
        old, new = figure(metric, metric["old"]), figure(metric, metric["new"])
        yield words.SHIFT.format(label=metric["label"], old=old, new=new)
    if not shifted:
        too_few = any(each.estimate.verdict is Verdict.TOO_FEW for each in impact.metrics)
        yield words.TOO_FEW_FOR_ANSWER if too_few else words.NO_SHIFT
