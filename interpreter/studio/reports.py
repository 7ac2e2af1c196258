"""Makes the studio's reports on a draft: its examples, its playtest and its changes."""

from collections.abc import Iterator
from pathlib import Path

import dsl
from dsl import syntax
from dsl.settling import SettleError
from dsl.text.printable import printable
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import studio as words
from interpreter.lab.diff import Comparison, RequestedSettings, compare_edits
from interpreter.lab.diff.comparison import USUAL_SECONDS
from interpreter.lab.diff.results import PlayReport
from interpreter.lab.examples.verdicts import ExampleFailure, run_examples
from interpreter.lab.playtest import playtest
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.settings_search import as_flags
from interpreter.lab.settling import settle_rulings
from interpreter.publish.diff_wording import edit_sentences, metric_value, repeat_flags, whole_game
from interpreter.publish.html.comparison import comparison_page
from interpreter.publish.html.playtest import playtest_page
from interpreter.publish.text.settling import settled_lines
from interpreter.records.views import Json
from interpreter.studio.baselines import Baseline
from interpreter.studio.cards.figures import card_figures
from interpreter.studio.file_store import is_bundled, read_file
from interpreter.studio.replies import ExampleEntry, SettleReply
from interpreter.studio.requests import CompareRequest, DraftRequest, PlaytestRequest
from interpreter.studio.runs import RunResult
from interpreter.support.json_output import to_json
from interpreter.support.progress import Progress
from interpreter.support.shell import as_typed
from interpreter.support.workers import Workers


def examples_report(source: dsl.Source) -> list[ExampleEntry]:
    """Runs every example. Raises RulebookError."""
    rulebook = Rulebook(source)
    runs = {
        each.line
        for each in rulebook.outline.examples
        if any(isinstance(node, syntax.Run) for node in syntax.walk(each.node))
    }
    return [
        ExampleEntry(
            result.name,
            result.line,
            playable=result.line in runs and not (result.failure and result.failure.faults),
            failure=_failure_json(result.failure) if result.failure else None,
            assumes=result.assumes,
        )
        for result in run_examples(rulebook)
    ]


def _failure_json(failure: ExampleFailure) -> Json:
    return failure.as_json() | {"log": failure.log}


def settling_report(source: dsl.Source, answers: dict[str, str], keep: bool) -> SettleReply:
    """Raises RulebookError or SettingsError."""
    try:
        result = settle_rulings(source, answers, keep=keep)
    except SettleError as error:
        return SettleReply(None, str(error).split("\n"))
    return SettleReply(result.text, list(settled_lines(result)))


def playtest_report(path: Path, body: PlaytestRequest, progress: Progress) -> Iterator[RunResult]:
    """What `simulate --html` writes. Raises RulebookError or SettingsError."""
    rulebook, seed, saved = Rulebook(body.source(path)), fresh_seed(), _saved_name(path, body)
    settings = rulebook.outline.settle(body.players, body.preset, {})
    seats = () if body.bot is None else (body.bot,) * settings.players
    with Workers() as workers:
        report = playtest(rulebook, settings, seats, body.games, seed, workers, progress)
    if not report.headline.games:
        return
    flags = [*as_flags(rulebook.outline, settings), "--seed", str(seed)]
    flags += ["--seats", ",".join(seats)] if seats else []
    flags += ["--games", str(report.headline.games)] if body.games or report.interrupted else []
    file = _file_name(path, words.PLAYTEST_FILE, settings.preset, settings.players)
    command = saved and as_typed("cardwright", "simulate", saved, *flags, "--html", file)
    yield RunResult({"file": file, "cards": card_figures(report)}, playtest_page(report, command))


def changes_report(old: Baseline, draft: dsl.Source) -> Json:
    """What differs, without playing. Raises RulebookError."""
    edits: Json = to_json(compare_edits(old.source, draft))
    return edits | {"version": to_json(old.version)}


def comparison_report(
    path: Path, old: Baseline, body: CompareRequest, progress: Progress
) -> Iterator[RunResult]:
    """What `diff` gives as JSON and as HTML: its own figures first, and then the full charts.

    It does the work of about so many `seconds`. Raises RulebookError or SettingsError.
    """
    comparison, saved = Comparison(old.source, body.source(path)), _saved_name(path, body)
    table = RequestedSettings(body.players, body.preset, seats=[body.bot] if body.bot else [])
    edits = comparison.edit_report()
    with Workers() as workers:
        play = comparison.play(
            requested=table,
            progress=lambda done: progress(done / 2),
            workers=workers,
            share=max(1, body.seconds) / USUAL_SECONDS,
        )
        found = to_json(play) | {"sentences": _first_findings(play)}
        if not (play.games and play.setup):
            yield RunResult(found, None)
            return
        file = _file_name(path, words.CHANGES_FILE, play.setup.preset, len(play.setup.seats))
        found |= {"played": play.setup.heading(), "file": file}
        command = ""
        if saved and old.file:
            flags = repeat_flags(play, table.seats)
            command = as_typed("cardwright", "diff", old.file, saved, *flags, "--html", file)
        yield RunResult(found, comparison_page(edits, play, None, command))
        if not play.interrupted:
            playtests = comparison.playtests(workers, lambda done: progress((1 + done) / 2))
            yield RunResult(found, comparison_page(edits, play, playtests, command))


def _first_findings(play: PlayReport) -> list[str]:
    """What the page shows until the charts are ready."""
    shifts = (
        words.SHIFT.format(label=x.label, old=metric_value(x, x.old), new=metric_value(x, x.new))
        for x in whole_game(play.metrics)
        if x.significant
    )
    return [*(text for text, _ in edit_sentences(play)), *shifts]


def _saved_name(path: Path, body: DraftRequest) -> str:
    """What a command calls the draft. It is empty if any text is unsaved, so no command can."""
    if any(read_file(path, key).text != text for key, text in body.texts.items()):
        return ""
    return path.stem if is_bundled(path) else printable(path.name)


def _file_name(path: Path, report: str, preset: str | None, players: int) -> str:
    parts = printable(path.stem), preset, words.FILE_PLAYERS.format(count=players), report
    return f"{'-'.join(filter(None, parts))}.html"
