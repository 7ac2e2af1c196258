"""`cardwright report`: the report of `simulate`, from games that people played."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from interpreter.catalogue import playtests
from interpreter.catalogue import recorded as words
from interpreter.cli import flags
from interpreter.cli.declaring import argument, option, subcommand
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_OK
from interpreter.cli.output import CommandError, warn
from interpreter.cli.progress import progress
from interpreter.cli.report_files import Reports, report_command
from interpreter.cli.save_recovery import save_errors
from interpreter.lab.playtest import export
from interpreter.lab.recorded.groups import Group, Record, grouped, record_of_save
from interpreter.lab.recorded.report import BotGames, json_fields, loaded, recorded_report
from interpreter.publish.text.recorded import group_line, recorded_lines
from interpreter.records.saves import SaveError, read_save
from interpreter.support.shell import as_typed, as_valued_flags
from interpreter.support.workers import Workers


@subcommand("report", help=lambda: words.REPORT)
@argument("saves", nargs=-1, metavar="[SAVE]...")
@option("--data", type=click.Path(path_type=Path), metavar="FILE", help=lambda: words.DATA_FLAG)
@option("--group", "key", metavar="KEY", help=lambda: words.GROUP_FLAG)
@option("--games", type=click.IntRange(min=0), metavar="N", help=lambda: words.GAMES_FLAG)
@flags.seats_flag(lambda: words.SEATS_FLAG, people=False)
@flags.seed_flag(help=lambda: words.SEED_FLAG)
@flags.all_flag(help=lambda: playtests.ALL_FLAG)
@flags.csv_flag(help=lambda: playtests.CSV_FLAG)
@flags.html_flag(help=lambda: playtests.HTML_FLAG)
@report_command
def command(
    saves: tuple[str, ...],
    data: Path | None,
    key: str | None,
    games: int | None,
    seats: tuple[str, ...],
    seed: int | None,
    everything: bool,
    workers: Workers,
    reports: Reports,
) -> int:
    if not saves and data is None:
        raise click.UsageError(words.NOTHING_NAMED)
    reports.refuse_bad()
    with ExitStack() as stack:
        groups = grouped([*_saved(saves), *(_stored(data, stack) if data else ())])
        if not groups:
            raise CommandError(words.NO_GAMES.format(file=data))
        group = _chosen(groups, key)
        played = loaded(group)
    flags.players_seated(group.players, seats)
    try:
        with progress(playtests.PROGRESS) as on_progress:
            bots = BotGames(seats, games, seed or 0)
            report = recorded_report(group.version, played, bots, workers, on_progress)
    except SaveError as error:
        raise CommandError(str(error)) from None
    others = [each for each in groups if each is not group]
    reports.show(json_fields(report, others), recorded_lines(report, others, everything))
    if reports.csv:
        from interpreter.publish.card_lists import as_csv

        reports.write(reports.csv, as_csv(export.as_grid(report.people, lambda stop: "")))
    if reports.html:
        from interpreter.publish.html.playtest import recorded_page

        given = {
            "data": data,
            "group": group.key,
            "games": games,
            "seats": ",".join(seats) or None,
            "seed": seed,
        }
        typed = as_valued_flags(given)
        page = recorded_page(report, as_typed("cardwright", "report", *saves, *typed))
        reports.write(reports.html, page.encode())
    return EXIT_FAILURE if report.damaged else EXIT_OK


def _saved(files: Sequence[str]) -> Iterator[Record]:
    """Each player may have downloaded the same game."""
    first_with: dict[object, str] = {}
    for file in dict.fromkeys(files):
        with save_errors(file):
            saved = read_save(file)
        game = saved.rulebook.text, *saved.options.items(), saved.seed, saved.moves
        if (other := first_with.setdefault(game, file)) == file:
            yield record_of_save(file, saved)
        else:
            warn(words.SAME_GAME.format(file=file, other=other))


def _stored(data: Path, stack: ExitStack) -> list[Record]:
    from interpreter.players.web.storage.database import StoreError
    from interpreter.players.web.storage.history import opened_copy, played_by_people, record_of

    try:
        store = stack.enter_context(opened_copy(data))
    except StoreError as error:
        raise CommandError(str(error)) from None
    return [record_of(store, listing) for listing in played_by_people(store)]


def _chosen(groups: Sequence[Group], key: str | None) -> Group:
    for group in groups:
        if key in (None, group.key):
            return group
    listed = "\n".join(map(group_line, groups))
    raise click.UsageError(words.UNKNOWN_GROUP.format(key=key, groups=listed))
