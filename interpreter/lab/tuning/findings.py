"""The trials of a search in; whether its aims are met, and how to apply the answer, out."""

from collections.abc import Iterator, Sequence

from dsl import Span
from dsl.settings.values import written
from dsl.text.span import BUNDLED
from interpreter.api.bundled_rulebooks import bundled
from interpreter.catalogue import sweeps as words
from interpreter.lab.playtest.report import Finding, Tone
from interpreter.lab.sweep.experiment import Experiment
from interpreter.lab.sweep.findings import troubles
from interpreter.lab.sweep.parameters import PLAYERS, Parameter
from interpreter.lab.sweep.results import Point
from interpreter.lab.sweep.wording import amount, with_interval
from interpreter.lab.tuning.results import Check, Trial, Verdict
from interpreter.lab.tuning.searching import mixes_of

_TONES = {Verdict.MET: Tone.FINE, Verdict.MISSED: Tone.PROBLEM}
_MORE_GAMES = 4
"""Times as many, which halves an interval."""


def verdict_of(trial: Trial) -> Verdict:
    """That of its worst aim. Values at which the rules break meet none."""
    if trial.loss is None:
        return Verdict.MISSED
    return max((check.verdict for check in trial.checks), key=list(Verdict).index)


def is_no_better(best: Trial, present: Trial | None) -> bool:
    if present is None or present.loss is None:
        return False
    return best.loss is None or present.loss <= best.loss


def flags_for(knobs: Sequence[Parameter], point: Point) -> tuple[str, ...]:
    flags: list[str] = []
    for knob, value in zip(knobs, point.values, strict=True):
        if knob.written is None and value != knob.present:
            setting = words.SETTING.format(name=knob.name, value=written(value))
            flags += ("--players", str(value)) if knob.name == PLAYERS else ("--set", setting)
    return tuple(flags)


def edits_for(bench: Experiment, point: Point) -> tuple[str, ...]:
    document, edits = bench.rulebook.document, []
    shelf = {str(path): path.name for path in bundled().values()}
    for knob, value in zip(bench.knobs, point.values, strict=True):
        if knob.written is not None and value != knob.present:
            span = knob.written.span
            own = shelf.get(document.source.name)
            if span.file:
                own = span.file.rpartition("/")[2] if span.file.startswith(BUNDLED) else None
            place = _place(own or document.file_of(span), span)
            wording = words.EDIT_BUNDLED if own else words.EDIT
            edits.append(wording.format(place=place, name=knob.name, old=knob.present, new=value))
    return tuple(edits)


def findings(
    bench: Experiment,
    trials: Sequence[Trial],
    best: Trial | None,
    present: Trial | None,
    is_done: bool,
) -> tuple[Finding, ...]:
    points = [trial.point for trial in trials]
    if best is None:
        found = [Finding("verdict", Tone.PROBLEM, words.NOTHING_PLAYED)]
        if not is_done:
            text = words.INTERRUPTED.format(done=len(trials), asked=mixes_of(bench.knobs))
            found = [Finding("interrupted", Tone.UNSURE, text)]
        for checks in zip(*(trial.checks for trial in trials if trial.point.games), strict=True):
            if not any(check.reading for check in checks):
                found.append(_checked(checks[0], None))
    elif not is_done:
        text = words.UNCONFIRMED.format(point=best.point.label)
        found = [Finding("interrupted", Tone.UNSURE, text)]
    else:
        found = [*_confirmed(best, present), *_advice(bench, len(trials), best, present)]
        points = [best.point if each.values == best.point.values else each for each in points]
    return (*found, *troubles(points))


def _confirmed(best: Trial, present: Trial | None) -> Iterator[Finding]:
    verdict = verdict_of(best)
    several = words.AIMS_ARE if verdict is Verdict.MET else words.AIMS_TOGETHER_ARE
    aims = several if len(best.checks) > 1 else words.AIM_IS
    text = words.OUTCOMES[verdict].format(aims=aims, point=best.point.label)
    yield Finding("verdict", _TONES.get(verdict, Tone.UNSURE), text)
    for at, check in enumerate(best.checks):
        yield _checked(check, present.checks[at] if present and present is not best else None)


def _checked(check: Check, present: Check | None) -> Finding:
    text = words.NOT_MEASURED.format(aim=check.aim)
    if check.reading is not None:
        value = with_interval(check.reading)
        text = words.CHECKED.format(
            aim=check.aim, verdict=words.VERDICTS[check.verdict], value=value
        )
        if present is not None and (now := present.reading) is not None:
            text += " " + words.AT_PRESENT.format(value=amount(now.gauge, now.figure.value))
    return Finding("aim", _TONES.get(check.verdict, Tone.UNSURE), text)


def _advice(bench: Experiment, tried: int, best: Trial, present: Trial | None) -> Iterator[Finding]:
    verdict, mixes, said = verdict_of(best), mixes_of(bench.knobs), []
    if best.point.is_present:
        said.append(words.KEEP)
    elif present is not None and verdict_of(present) is Verdict.MET:
        said.append(words.ALREADY_MET)
    elif is_no_better(best, present):
        said.append(words.NO_BETTER)
    if verdict in (Verdict.PROBABLY_MET, Verdict.PROBABLY_MISSED):
        said.append(words.MORE_GAMES.format(games=_MORE_GAMES * best.point.games))
    if verdict in (Verdict.PROBABLY_MISSED, Verdict.MISSED):
        for knob, value in zip(bench.knobs, best.point.values, strict=True):
            if knob.is_numeric and value in (knob.values[0], knob.values[-1]):
                said.append(words.AT_THE_EDGE.format(knob=knob.name, value=value))
        if tried < mixes:
            said.append(words.NOT_ALL_TRIED.format(tried=tried, mixes=mixes))
    return (Finding("advice", Tone.NOTE, text) for text in said)


def _place(file: str, span: Span) -> str:
    if span.cell is None:
        return words.LINE.format(file=file, line=span.line)
    book, _, sheet = file.rpartition("#")
    if book.lower().endswith((".xlsx", ".ods")):
        return words.SHEET_ROW.format(file=book, sheet=sheet, row=span.cell[0])
    return words.ROW.format(file=file, row=span.cell[0])
