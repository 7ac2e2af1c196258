"""`cardwright diff`: reports what a change to a rulebook did."""

import sys
from collections.abc import Iterable

from attrs import evolve

from interpreter.catalogue import changes as words
from interpreter.cli import flags
from interpreter.cli.declaring import argument, subcommand
from interpreter.cli.exit_codes import EXIT_INTERRUPTED, EXIT_OK
from interpreter.cli.output import CommandError, say, say_json
from interpreter.cli.progress import progress
from interpreter.cli.report_files import Reports, report_command
from interpreter.engine.backends import Backend
from interpreter.lab.diff import Comparison, RequestedSettings
from interpreter.lab.diff.revisions import old_and_new_names, read_version
from interpreter.publish.diff_wording import repeat_flags
from interpreter.publish.text.comparison import broken_example_lines, change_lines, play_lines
from interpreter.support.git import GitError
from interpreter.support.json_output import to_json
from interpreter.support.shell import as_typed
from interpreter.support.workers import Workers


@subcommand("diff", help=lambda: words.DIFF)
@argument("old")
@argument("new", required=False)
@flags.limit_flags(lambda: words.SECONDS_FLAG, lambda: words.GAMES_FLAG)
@flags.settings_flags
@flags.seats_flag(lambda: words.SEATS_FLAG, people=False)
@flags.decks_flag
@flags.html_flag(help=lambda: words.HTML_FLAG)
@flags.backend_flag
@report_command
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
    decks: flags.Decks,
    backend: Backend | None,
    workers: Workers,
    reports: Reports,
) -> int:
    flags.check_limits(seconds, games)
    if new is None:
        old, new = old_and_new_names(old)
    try:
        after, before = read_version(new), read_version(old)
    except GitError as error:
        raise CommandError(str(error)) from None
    comparison = Comparison(before, after)
    for version in (comparison.old, comparison.new):
        reports.refuse_bad(version)
    players = flags.players_seated(players, seats)

    def show(lines: Iterable[str]) -> None:
        if not reports.as_json:
            say("\n".join(lines))
            sys.stdout.flush()

    files = {"old": comparison.old.source.name, "new": after.name}
    show(change_lines(comparison.changes, files))
    edits = comparison.edit_report()
    show(broken_example_lines(edits.examples_broken))
    table = RequestedSettings(players, preset, options, seats, decks)
    with progress(words.PROGRESS) as on_progress:
        play = comparison.play(seconds, games, table, seed, on_progress, workers, backend)
    show(play_lines(play, files))
    if reports.html is not None:
        from interpreter.publish.html.comparison import comparison_page

        playtests = None
        if not play.interrupted:
            try:
                with progress(words.CHARTING) as on_progress:
                    playtests = comparison.playtests(workers, on_progress)
            except KeyboardInterrupt:  # The page is still written, without its charts.
                play = evolve(play, interrupted=True)
        repeat = repeat_flags(play, seats)
        again = as_typed("cardwright", "diff", old, new, "--html", str(reports.html), *repeat)
        reports.write(reports.html, comparison_page(edits, play, playtests, again).encode())
    if reports.as_json:
        say_json(to_json(edits) | to_json(play))
    return EXIT_INTERRUPTED if play.interrupted else EXIT_OK
