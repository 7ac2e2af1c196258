"""The report of `diff` as terminal text. `main_files` names the rulebook of each version."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from interpreter.catalogue import changes as words
from interpreter.catalogue import commands as command_words
from interpreter.catalogue.formats import from_to
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.results import BrokenExample, FirstDivergence, PlayReport
from interpreter.lab.metrics.paired_statistics import MetricShift
from interpreter.publish import diff_wording
from interpreter.publish.diff_wording import metric_value
from interpreter.publish.text.layout import aligned, screen_width
from interpreter.support.shell import as_typed

MAX_MOVES = 20
MAX_VALUE_LENGTH = 200


def change_lines(changes: Sequence[Change], main_files: dict[str, str]) -> Iterator[str]:
    yield words.CHANGES_HEADING if changes else words.NO_CHANGES
    for change in changes:
        place = diff_wording.location(change, main_files)
        yield "  " + words.CHANGE.format(text=change.text, place=place)
        for line in change.lines:
            sign = "-" if line.version == "old" else "+"
            yield f"    {sign} {line.line:4} | {line.text}"


def broken_example_lines(examples: Sequence[BrokenExample]) -> Iterator[str]:
    yield from ("", words.BROKEN_HEADING if examples else words.NONE_BROKEN)
    for example in examples:
        yield "  " + words.BROKEN.format(name=example.name, line=example.line)
        yield "    " + command_words.EXPECTED.format(text=example.expected)
        yield "    " + command_words.HAPPENED.format(text=diff_wording.what_happened(example))
    yield ""


def play_lines(play: PlayReport, main_files: dict[str, str]) -> Iterator[str]:
    """Shows what the edits did, how each metric shifted, and the first game that differs."""
    if play.games:
        yield from _figures(play)
    if play.same_play:
        yield words.SAME_PLAY
    elif play.first_divergence:
        yield from _divergence(play.first_divergence, main_files, play.interrupted)
    elif not play.interrupted:
        yield diff_wording.why_no_divergence(play)
    if play.interrupted:
        yield words.INTERRUPTED
    elif play.flags and not play.games:
        yield words.NO_GAME_ENDED


def _figures(play: PlayReport) -> Iterator[str]:
    assert play.flags is not None and play.setup is not None
    yield from wrap(play.setup.heading(), screen_width())
    yield words.PLAYED.format(games=play.games, settings=as_typed(*play.flags), seed=play.seed)
    if sentences := diff_wording.edit_sentences(play):
        yield from ("", words.EDITS_HEADING)
        for text, _ in sentences:
            yield from wrap(text, screen_width(), initial_indent="  - ", subsequent_indent="    ")
    shown = list(diff_wording.whole_game(play.metrics))
    yield from ("", diff_wording.games_unlike(play), "")
    yield from aligned([words.METRIC_HEADINGS, *map(_shift_row, shown)], numbers_from=2)
    yield from ("", words.INTERVALS)
    if play.too_few_games and not play.interrupted:
        yield words.TOO_FEW
    yield ""


def _shift_row(metric: MetricShift) -> tuple[str, ...]:
    old, new = metric_value(metric, metric.old), metric_value(metric, metric.new)
    shift, interval = metric_value(metric, metric.new - metric.old, "+"), ""
    if metric.interval:
        interval = from_to(*(metric_value(metric, bound, "+") for bound in metric.interval))
    return metric.label, words.VERDICTS[metric.verdict], old, new, shift, interval


def _divergence(
    found: FirstDivergence, main_files: dict[str, str], interrupted: bool
) -> Iterator[str]:
    yield words.DIVERGENCE.format(seed=found.seed)
    moves = [f"  {number}. {move}" for number, move in enumerate(diff_wording.moves(found), 1)]
    if len(moves) > MAX_MOVES:
        yield "  " + words.MOVES_LEFT_OUT.format(count=len(moves) - MAX_MOVES)
    yield from moves[-MAX_MOVES:]
    yield "  " + (words.THEN_DIFFERS if moves else words.DIFFERS).format(subject=found.subject)
    old, new = diff_wording.old_and_new(found, MAX_VALUE_LENGTH)
    yield "    " + words.BEFORE.format(text=old)
    yield "    " + words.AFTER.format(text=new)
    if found.condition is not None:
        yield "  " + words.BECAUSE.format(text=diff_wording.condition(found.condition, main_files))
    if found.line is not None:
        place = diff_wording.location(found, main_files)
        template = words.RESPONSIBLE if found.certain else words.LIKELY_RESPONSIBLE
        yield "  " + template.format(change=words.CHANGE.format(text=found.change, place=place))
        yield f"    {found.line} | {found.rule}"
    elif not interrupted:
        yield "  " + words.NONE_RESPONSIBLE
