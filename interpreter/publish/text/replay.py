"""The text of `cardwright replay`: why each step went as it did, and how the game ends."""

from collections.abc import Iterator

from dsl.text.printable import printable
from interpreter.catalogue import commands as command_words
from interpreter.catalogue import exploring as words
from interpreter.catalogue import saves
from interpreter.lab.reasons import StepExplanation, StepReason
from interpreter.lab.replay_report import ReplayReport
from interpreter.records.saves import SavedGame
from interpreter.records.saves.saved import SavedNote


def step_lines(explanation: StepExplanation, report: ReplayReport) -> Iterator[str]:
    if explanation.step == 0:
        yield words.OPENING
    else:
        move = report.saved.moves[explanation.step - 1]
        # A saved label hides nothing.
        heading = words.STEP_CHOICE if report.reader == "all" and move.label else words.STEP
        yield heading.format(step=explanation.step, player=move.seat + 1, label=move.label)
    yield from (f"  {line}" for line in explanation.log)
    for reason in explanation.reasons:
        yield f"    {_cited(reason, report.saved)}"
        yield from (f"      {_cited(inner, report.saved)}" for inner in reason.because)


def closing_paragraphs(report: ReplayReport, step: int | None, explained: bool) -> Iterator[str]:
    """What follows the log or the steps: a failed move, its fault, or that play is not over."""
    if (move := report.failed_move) and not explained:
        yield words.THEN_CHOOSES.format(player=move.seat + 1, label=move.label)
    if report.fault and step in (None, report.decisions):
        yield report.fault
    elif not report.finished and not report.fault:
        yield command_words.REPLAY_UNFINISHED.format(decisions=report.decisions)
    saved = report.saved
    talk = [saves.SAID.format(**each._asdict()) if each.name else each.text for each in saved.talk]
    for heading, lines in ((saves.TALK, talk), (saves.NOTES, list(map(note_line, saved.notes)))):
        if lines and not explained:
            yield "\n  ".join([heading, *map(printable, lines)])


def note_line(note: SavedNote) -> str:
    return (saves.NOTE_TAKEN_BACK if note.taken_back else saves.NOTE).format(**note._asdict())


def _cited(reason: StepReason, saved: SavedGame) -> str:
    wording = words.CAUSE if reason.file == saved.rulebook.name else words.CAUSE_ELSEWHERE
    return wording.format(file=reason.file, line=reason.line, text=reason.text)
