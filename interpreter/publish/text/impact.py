"""The report of `rulings --impact` as terminal text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from attrs import evolve

from dsl import Settings
from dsl.imports.translations import Translation
from dsl.settings.values import written
from interpreter.catalogue import changes as words
from interpreter.catalogue import commands as command_words
from interpreter.lab.diff.ruling_impact import AnswerImpact, RulingImpact
from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.setups import Setup
from interpreter.publish.diff_wording import games_unlike, metric_value, whole_game
from interpreter.publish.text.layout import screen_width
from interpreter.publish.text.rulings import glossed
from interpreter.support.shell import as_typed

MAX_SHIFTS = 4


def impact_lines(
    ranked: Sequence[RulingImpact],
    asked: Settings,
    seed: int,
    interrupted: bool,
    translation: Translation,
) -> Iterator[str]:
    """Lists the rulings in order. An answer's settings are shown if they differ from `asked`."""
    played = [each for impact in ranked for each in impact.answers if each.setup]
    usual = next((each.setup for each in played if each.settings == asked), None)
    yield from wrap(usual.heading(), screen_width()) if usual else ()
    yield words.RANKED.format(seed=seed) if ranked else command_words.NO_RULINGS
    for rank, impact in enumerate(ranked, 1):
        ruling, answers = impact.ruling, impact.answers
        yield from ("", words.RANK.format(rank=rank, name=ruling.name, line=ruling.line))
        yield from wrap(
            ruling.description, screen_width(), initial_indent="  ", subsequent_indent="  "
        )
        if not answers:
            yield "  " + words.NO_ALTERNATIVE
        for each in answers:
            yield "  " + words.AGAINST.format(
                answer=glossed(each.answer, translation),
                default=glossed(written(ruling.default), translation),
                finding=answer_finding(each),
            )
            if each.flags is not None:
                if each.settings != asked:
                    yield "    " + words.UNDER.format(settings=as_typed(*each.flags))
                if each.setup and _play(each.setup) != (usual and _play(usual)):
                    plain = evolve(each.setup, preset=None, changed=(), others=())
                    yield "    " + plain.heading()
                yield from (f"    {line}" for line in shift_lines(each))
    if interrupted:
        yield from ("", words.INTERRUPTED)


def _play(setup: Setup) -> object:
    return set(setup.seats), setup.cut


def answer_finding(impact: AnswerImpact) -> str:
    not_played = words.NOT_READ if impact.tried else words.NOT_TRIED
    return games_unlike(impact) if impact.games else not_played


def shift_lines(impact: AnswerImpact) -> Iterator[str]:
    """The figures of the whole game that shifted most, or a line to say that none did."""
    shifted = [each for each in whole_game(impact.metrics) if each.significant]
    shifted.sort(key=lambda each: -each.least_effect)
    for metric in shifted[:MAX_SHIFTS]:
        old, new = metric_value(metric, metric.old), metric_value(metric, metric.new)
        yield words.SHIFT.format(label=metric.label, old=old, new=new)
    if not shifted:
        too_few = any(each.verdict is ShiftVerdict.TOO_FEW for each in impact.metrics)
        yield words.TOO_FEW_FOR_ANSWER if too_few else words.NO_SHIFT
