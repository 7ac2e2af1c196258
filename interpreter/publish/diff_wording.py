"""The phrases that the terminal text and the HTML page of `diff` have in common."""

from textwrap import shorten

from interpreter.catalogue import changes as words
from interpreter.catalogue.commands import VALUE
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.results import BrokenExample, FirstDivergence, PlayReport
from interpreter.lab.diff.ruling_impact import AnswerImpact


def location(at: Change | FirstDivergence, main_files: dict[str, str] | None = None) -> str:
    """Names a line and its file. The file is left out if it is that version's main file."""
    assert at.version is not None
    line = words.LINE[at.version].format(line=at.line)
    if main_files and at.file == main_files[at.version]:
        return line
    return words.IN_FILE.format(line=line, file=at.file)


def what_happened(example: BrokenExample) -> str:
    values = (VALUE.format(part=each.text, value=each.value) for each in example.values)
    return ", ".join(values) or example.happened


def games_unlike(play: PlayReport | AnswerImpact) -> str:
    return words.UNLIKE.format(unlike=play.games_unlike, games=play.games)


def why_no_divergence(play: PlayReport) -> str:
    if not play.flags:
        return words.NO_TABLE
    return words.NOT_TRACED if play.games_unlike else words.NO_DIVERGENCE


def old_and_new(divergence: FirstDivergence, max_length: int) -> list[str]:
    """Returns what each version has at the point where they differ."""
    return [shorten(text, max_length, placeholder="…") for text in (divergence.old, divergence.new)]


def moves(divergence: FirstDivergence) -> list[str]:
    return [words.MOVE.format(seat=move.seat + 1, label=move.label) for move in divergence.moves]
