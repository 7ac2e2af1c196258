"""`cardwright rulings --impact`: ranked rulings in, their report out, as text or for JSON."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from dsl import Settings
from dsl.settings.values import written
from interpreter.catalogue import changes as words
from interpreter.cli.figures import figure
from interpreter.lab.diff.ruling_impact import AnswerImpact, RulingImpact
from interpreter.lab.metrics.paired_statistics import Verdict
from interpreter.publish.text.layout import screen_width
from interpreter.support.json_output import to_json
from interpreter.support.shell import as_typed

MAX_SHIFTS = 4


def impact_text(ranked: Sequence[RulingImpact], asked: Settings) -> Iterator[str]:
    for rank, impact in enumerate(ranked, 1):
        ruling, answers = impact.ruling, impact.answers
        yield from ("", words.RANK.format(rank=rank, name=ruling.name, line=ruling.line))
        yield from wrap(
            ruling.description, screen_width(), initial_indent="  ", subsequent_indent="  "
        )
        if not answers:
            yield "  " + words.NO_ALTERNATIVE
        for each in answers:
            played = words.UNLIKE.format(unlike=each.games_unlike, games=each.games)
            sides = {"answer": each.answer, "default": written(ruling.default)}
            finding = played if each.games else words.NOT_READ if each.tried else words.NOT_TRIED
            yield "  " + words.AGAINST.format(finding=finding, **sides)
            if each.flags is not None:
                if each.settings != asked:
                    settings = as_typed(*each.flags)
                    yield "    " + words.UNDER.format(settings=settings)
                yield from (f"    {line}" for line in _shifts(each))


def _shifts(impact: AnswerImpact) -> Iterator[str]:
    shifted = [each for each in impact.metrics if each.significant]
    shifted.sort(key=lambda each: -each.least_effect)
    for metric in to_json(shifted[:MAX_SHIFTS]):
        old, new = figure(metric, metric["old"]), figure(metric, metric["new"])
        yield words.SHIFT.format(label=metric["label"], old=old, new=new)
    if not shifted:
        too_few = any(each.verdict is Verdict.TOO_FEW for each in impact.metrics)
        yield words.TOO_FEW_FOR_ANSWER if too_few else words.NO_SHIFT
