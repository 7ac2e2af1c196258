"""Turns a search into findings: whether its aims are met, and how to apply the best values."""

from collections.abc import Iterator, Sequence

from dsl import Span
from dsl.settings.values import written
from dsl.text.span import BUNDLED, split_sheet
from interpreter.api.bundled_rulebooks import bundled
from interpreter.catalogue import sweeps as words
from interpreter.lab.playtest.report import Finding, Tone
from interpreter.lab.sweep.experiment import Experiment
from interpreter.lab.sweep.findings import problem_findings
from interpreter.lab.sweep.parameters import PLAYERS, Parameter
from interpreter.lab.sweep.results import Point
from interpreter.lab.sweep.wording import amount, with_interval
from interpreter.lab.tuning.results import AimCheck, AimVerdict, Tuning, TuningTrial

_TONES = {AimVerdict.MET: Tone.FINE, AimVerdict.MISSED: Tone.PROBLEM}
_MORE_GAMES = 4
"""Times as many, which halves an interval."""


def is_no_better(best: TuningTrial, present: TuningTrial | None) -> bool:
    if present is None or present.loss is None:
        return False
    return best.loss is None or present.loss <= best.loss


def flags_for(parameters: Sequence[Parameter], point: Point) -> tuple[str, ...]:
    flags: list[str] = []
    for parameter, value in zip(parameters, point.values, strict=True):
        if parameter.written is None and value != parameter.present:
            setting = f"{parameter.name}={written(value)}"
            flags += ("--players", str(value)) if parameter.name == PLAYERS else ("--set", setting)
    return tuple(flags)


def edits_for(experiment: Experiment, point: Point) -> tuple[str, ...]:
    document, edits = experiment.rulebook.document, []
    bundled_names = {str(path): path.name for path in bundled().values()}
    for parameter, value in zip(experiment.parameters, point.values, strict=True):
        if parameter.written is not None and value != parameter.present:
            span = parameter.written.span
            own = bundled_names.get(document.source.name)
            if span.file:
                own = span.file.rpartition("/")[2] if span.file.startswith(BUNDLED) else None
            place = _place(own or document.file_of(span), span)
            wording = words.EDIT_BUNDLED if own else words.EDIT
            numbers = {"old": parameter.present, "new": value}
            edits.append(wording.format(place=place, name=parameter.name, **numbers))
    return tuple(edits)


def findings(tuning: Tuning) -> tuple[Finding, ...]:
    trials, best = tuning.trials, tuning.best
    points = [trial.point for trial in trials]
    if best is None:
        found = [Finding("verdict", Tone.PROBLEM, words.NOTHING_PLAYED)]
        if tuning.interrupted:
            text = words.INTERRUPTED.format(done=len(trials), asked=tuning.mixes)
            found = [Finding("interrupted", Tone.UNSURE, text)]
        for checks in zip(*(trial.checks for trial in trials if trial.point.games), strict=True):
            if not any(check.measurement for check in checks):
                found.append(_checked(checks[0], None))
    elif tuning.interrupted:
        text = words.UNCONFIRMED.format(point=best.point.label)
        found = [Finding("interrupted", Tone.UNSURE, text)]
    else:
        found = [*_confirmed(best, tuning.present), *_advice(tuning, best)]
        points = [best.point if each.values == best.point.values else each for each in points]
    return (*found, *problem_findings(points))


def _confirmed(best: TuningTrial, present: TuningTrial | None) -> Iterator[Finding]:
    verdict = best.verdict
    outcomes = words.JOINT_OUTCOME if len(best.checks) > 1 else words.OUTCOME
    text = outcomes[verdict].format(point=best.point.label)
    yield Finding("verdict", _TONES.get(verdict, Tone.UNSURE), text)
    for at, check in enumerate(best.checks):
        yield _checked(check, present.checks[at] if present and present is not best else None)


def _checked(check: AimCheck, present: AimCheck | None) -> Finding:
    text = words.NOT_MEASURED.format(aim=check.aim)
    if check.measurement is not None:
        value, verdict = with_interval(check.measurement), words.VERDICTS[check.verdict]
        text = words.CHECKED.format(aim=check.aim, verdict=verdict, value=value)
        if present is not None and (now := present.measurement) is not None:
            text += " " + words.AT_PRESENT.format(value=amount(now.metric, now.figure.value))
    return Finding("aim", _TONES.get(check.verdict, Tone.UNSURE), text)


def _advice(tuning: Tuning, best: TuningTrial) -> Iterator[Finding]:
    verdict, present, said = best.verdict, tuning.present, []
    if best.point.is_present:
        said.append(words.KEEP)
    elif present is not None and present.verdict is AimVerdict.MET:
        said.append(words.ALREADY_MET)
    elif is_no_better(best, present):
        said.append(words.NO_BETTER)
    if verdict in (AimVerdict.PROBABLY_MET, AimVerdict.PROBABLY_MISSED):
        said.append(words.MORE_GAMES.format(games=_MORE_GAMES * best.point.games))
    if verdict in (AimVerdict.PROBABLY_MISSED, AimVerdict.MISSED):
        for parameter, value in zip(tuning.parameters, best.point.values, strict=True):
            if parameter.is_numeric and value in (parameter.values[0], parameter.values[-1]):
                said.append(words.AT_THE_EDGE.format(parameter=parameter.name, value=value))
        if len(tuning.trials) < tuning.mixes:
            said.append(words.NOT_ALL_TRIED.format(tried=len(tuning.trials), mixes=tuning.mixes))
    return (Finding("advice", Tone.NOTE, text) for text in said)


def _place(file: str, span: Span) -> str:
    if span.cell is None:
        return words.LINE.format(file=file, line=span.line)
    book, sheet = split_sheet(file)
    if sheet is not None:
        return words.SHEET_ROW.format(file=book, sheet=sheet, row=span.cell[0])
    return words.ROW.format(file=file, row=span.cell[0])
