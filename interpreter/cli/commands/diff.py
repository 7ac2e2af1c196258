"""`cardwright diff`: two versions of a rulebook in, what the change did out."""

import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from textwrap import shorten
from typing import Any

import click

import dsl
from interpreter.api.bundled_rulebooks import bundled, locate
from interpreter.bots import RANDOM
from interpreter.catalogue import changes as words
from interpreter.catalogue import commands as shared
from interpreter.cli.exit_codes import EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.figures import metric_table
from interpreter.cli.flags import (
    html_flag,
    json_flag,
    limit_flags,
    players_seated,
    seats_flag,
    settings_flags,
    time_limit,
)
from interpreter.cli.output import CommandError, say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.report_files import ReportFiles, with_report_files
from interpreter.cli.workers import with_workers
from interpreter.lab.diff import Comparison, Table
from interpreter.lab.diff.revisions import RevisionError, file_named, read_revision
from interpreter.support.json_output import to_json
from interpreter.support.shell import as_typed
from interpreter.support.workers import Workers

MAX_MOVES = 20
MAX_VALUE_LENGTH = 200

_REVISION = re.compile(r"(?![A-Za-z]:[\\/])((?:[^:{]|\{[^}]*\})+):(.+)")
"""`REV:path`, but not a drive's letter. A revision may hold a time, as in `main@{9:30}`."""

Data = Mapping[str, Any]


@click.command("diff", help=words.DIFF)
@click.argument("old")
@click.argument("new", required=False)
@limit_flags(words.SECONDS_FLAG, words.GAMES_FLAG)
@settings_flags
@seats_flag(words.SEATS_FLAG, people=False)
@html_flag(help=words.HTML_FLAG)
@json_flag
@with_workers
@with_report_files
def command(
    old: str,
    new: str | None,
    seconds: float | None,
    games: int | None,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
    seats: tuple[str, ...],
    html: Path | None,
    as_json: bool,
    workers: Workers,
    reports: ReportFiles,
) -> int:
    seconds = time_limit(seconds, games)
    if new is None:
        old, new = _against_last_commit(old)
    after = _read(new)
    comparison = Comparison(_read(old), after)
    for version in (comparison.old, comparison.new):
        reports.refuse_bad(version)
    players = players_seated(players, seats)

    def show(lines: Iterable[str]) -> None:
        if not as_json:
            say("\n".join(lines))
            sys.stdout.flush()

    files = {"old": comparison.old.source.name, "new": after.name}
    show(_changes(to_json(comparison.changes), files))
    report = to_json(comparison.glance())
    show(_broken(report["examples_broken"]))
    table = Table(players, preset, options, seats)
    with progress(words.PROGRESS) as reach:
        report |= to_json(comparison.play(seconds, games, table, seed, reach, workers))
    show(_played(report, files))
    if html is not None:
        page = _page(comparison, report, workers, ["diff", old, new, "--html", str(html)])
        reports.write(html, page.encode())
    if as_json:
        say_json(report)
    return EXIT_INTERRUPTED if report["interrupted"] else EXIT_OK


def _page(
    comparison: Comparison, report: dict[str, Any], workers: Workers, typed: list[str]
) -> str:
    """Ctrl-C marks the report as interrupted, and leaves the page without its charts."""
    from interpreter.publish.html import comparison_page

    playtests = None
    if not report["interrupted"]:
        try:
            with progress(words.CHARTING) as reach:
                playtests = comparison.playtests(workers, reach)
        except KeyboardInterrupt:
            report["interrupted"] = True
    flags = ["--seed", str(report["seed"])]
    if report["games"]:
        flags += [*report["flags"], "--seats", ",".join(report["seats"])]
        flags += ["--games", str(report["games"])]
    return comparison_page(report, playtests, as_typed("cardwright", *typed, *flags))


def _against_last_commit(name: str) -> tuple[str, str]:
    """`REV:path` alone is set against that file as it is now."""
    if not os.path.exists(name) and (named := _REVISION.fullmatch(name)):
        return name, file_named(named[1], named[2])
    try:
        path = os.path.relpath(locate(name)) if name in bundled() else name
    except ValueError:  # Windows has no way from one drive to another.
        return f"HEAD:{locate(name)}", name
    is_ambiguous = os.path.normpath(file_named("HEAD", path)) != os.path.normpath(path)
    return f"HEAD:./{path}" if is_ambiguous else f"HEAD:{path}", name


def _read(name: str) -> dsl.Source:
    if os.path.exists(name) or not (named := _REVISION.fullmatch(name)):
        return dsl.read(locate(name))
    revision, path = named.groups()
    try:
        return read_revision(revision, str(locate(path)) if path in bundled() else path)
    except RevisionError as error:
        raise CommandError(str(error)) from None


def _place(at: Data, files: Mapping[str, str]) -> str:
    line = words.LINE[at["version"]].format(line=at["line"])
    is_own = at["file"] == files[at["version"]]
    return line if is_own else words.IN_FILE.format(line=line, file=at["file"])


def _changes(changes: list[Data], files: Mapping[str, str]) -> Iterator[str]:
    yield words.CHANGES_HEADING if changes else words.NO_CHANGES
    for change in changes:
        yield "  " + words.CHANGE.format(text=change["text"], place=_place(change, files))
        for line in change["lines"]:
            sign = "-" if line["version"] == "old" else "+"
            yield f"    {sign} {line['line']:4} | {line['text']}"


def _broken(examples: list[Data]) -> Iterator[str]:
    yield from ("", words.BROKEN_HEADING if examples else words.NONE_BROKEN)
    for example in examples:
        yield "  " + words.BROKEN.format(name=example["name"], line=example["line"])
        yield "    " + shared.EXPECTED.format(text=example["expected"])
        values = [shared.VALUE.format(part=v["text"], value=v["value"]) for v in example["values"]]
        yield "    " + shared.HAPPENED.format(text=", ".join(values) or example["happened"])
    yield ""


def _played(report: Data, files: Mapping[str, str]) -> Iterator[str]:
    if report["same_play"]:
        yield words.SAME_PLAY
    elif report["first_divergence"]:
        yield from _divergence(report["first_divergence"], files, report["interrupted"])
    elif not report["interrupted"]:
        untraced = words.NOT_TRACED if report["games_unlike"] else words.NO_DIVERGENCE
        yield untraced if report["flags"] else words.NO_TABLE
    if games := report["games"]:
        seats = [] if set(report["seats"]) == {RANDOM} else ["--seats", ",".join(report["seats"])]
        settings = as_typed(*report["flags"], *seats)
        yield ""
        yield words.PLAYED.format(games=games, settings=settings, seed=report["seed"])
        yield words.UNLIKE.format(unlike=report["games_unlike"], games=games)
        yield from ("", *metric_table(report["metrics"]), "", words.INTERVALS)
    if report["interrupted"]:
        yield words.INTERRUPTED
    elif report["too_few_games"]:
        yield words.TOO_FEW
    elif report["flags"] and not games:
        yield words.NO_GAME_ENDED


def _divergence(found: Data, files: Mapping[str, str], interrupted: bool) -> Iterator[str]:
    yield words.DIVERGENCE.format(seed=found["seed"])
    moves = list(enumerate(found["moves"], 1))
    if len(moves) > MAX_MOVES:
        yield "  " + words.MOVES_LEFT_OUT.format(count=len(moves) - MAX_MOVES)
    for number, move in moves[-MAX_MOVES:]:
        yield "  " + words.MOVE.format(number=number, seat=move["seat"] + 1, label=move["label"])
    yield "  " + (words.THEN_DIFFERS if moves else words.DIFFERS).format(subject=found["subject"])
    for form, side in ((words.BEFORE, "old"), (words.AFTER, "new")):
        yield "    " + form.format(text=shorten(found[side], MAX_VALUE_LENGTH, placeholder="…"))
    if found["line"] is None:
        if not interrupted:
            yield "  " + words.NONE_RESPONSIBLE
        return
    change = words.CHANGE.format(text=found["change"], place=_place(found, files))
    form = words.RESPONSIBLE if found["certain"] else words.LIKELY_RESPONSIBLE
    yield "  " + form.format(change=change)
    yield f"    {found['line']} | {found['rule']}"
