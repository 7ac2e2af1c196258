"""The flags that several commands share, each declared once, and the checks on their values.

A flag made with `partial` is called with the command's own help text: `@games_flag(help=…)`.
"""

import math
import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from dsl import Deck, Outline, Settings
from interpreter.catalogue import changes, exploring, files, workers
from interpreter.catalogue import commands as words
from interpreter.cli.declaring import Help, argument, option, placeholders
from interpreter.publish.text.ci_formats import GITHUB, JUNIT

if TYPE_CHECKING:
    from interpreter.engine.backends import Backend

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Decks = tuple[Deck | None, ...]

MAX_JOBS = 1024
MAX_SEED = (1 << 64) - 1

COUNT = click.IntRange(min=1)
_REPORT_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def combined(*flags: Decorator) -> Callable[[Command], Command]:
    """One decorator for several flags, which the help lists in the order given."""

    def decorate(command: Command) -> Command:
        for flag in reversed(flags):
            flag(command)
        return command

    return decorate


def _read_options(
    _context: click.Context, _flag: click.Parameter, typed: tuple[str, ...]
) -> dict[str, str]:
    options = {}
    for each in typed:
        name, equals, value = each.partition("=")
        if not equals:
            raise click.BadParameter(words.NOT_A_SETTING.format(typed=each))
        options[name.strip()] = value.strip()
    return options


def deck_named(name: str) -> Deck | None:
    """A file wins over a deck of the same name."""
    from dsl.imports.deck_lists import TEXT_ENDINGS, WORKBOOK_ENDINGS, read_deck

    is_file = os.path.isfile(name) or name.lower().endswith(TEXT_ENDINGS + WORKBOOK_ENDINGS)
    return read_deck(os.path.expanduser(name)) if is_file else Deck(name) if name else None


def _read_decks(_context: click.Context, _flag: click.Parameter, typed: str | None) -> Decks:
    """A file's path may have a comma in it."""
    if typed is None:
        return ()
    names = [typed] if os.path.isfile(typed) else typed.split(",")
    return tuple(deck_named(name.strip()) for name in names)


def _read_seed(_context: click.Context, _flag: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed <= MAX_SEED:
        raise click.BadParameter(words.BAD_SEED.format(most=MAX_SEED))
    return seed


def _read_seconds(
    _context: click.Context, _flag: click.Parameter, seconds: float | None
) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise click.BadParameter(changes.BAD_SECONDS, param_hint="--seconds")
    return seconds


def _read_backend(
    _context: click.Context, _flag: click.Parameter, name: str | None
) -> "Backend | None":
    if name is None:
        return None
    from interpreter.engine.backends import Backend, usual_backend

    if name == Backend.WASM and usual_backend() is not Backend.WASM:
        raise click.BadParameter(workers.NO_WASM)
    return Backend(name)


games_flag = partial(option, "--games", type=COUNT, metavar="N")
seconds_flag = partial(option, "--seconds", type=float, metavar="N", callback=_read_seconds)
seed_flag = partial(option, "--seed", type=int, metavar="N", callback=_read_seed)
max_decisions_flag = partial(option, "--max-decisions", type=COUNT, show_default=True, metavar="N")
all_flag = partial(option, "--all", "everything", is_flag=True)
csv_flag = partial(option, "--csv", type=_REPORT_FILE, metavar="FILE")
html_flag = partial(option, "--html", type=_REPORT_FILE, metavar="FILE")
output_flag = partial(option, "-o", "--output", type=Path, metavar="FILE")

json_flag = option("--json", "as_json", is_flag=True, help=lambda: words.JSON_FLAG)
force_flag = option("--force", is_flag=True, help=lambda: files.FORCE_FLAG)
watch_flag = option("--watch", is_flag=True, help=lambda: exploring.WATCH_FLAG)
files_to_check = combined(
    argument("rulebooks", nargs=-1, metavar="RULEBOOK..."),
    option("--changed", is_flag=True, help=lambda: exploring.CHANGED_FLAG),
)
format_flag = option(
    "--format", "ci_format", type=click.Choice([GITHUB, JUNIT]), help=lambda: exploring.FORMAT_FLAG
)
jobs_flag = option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help=lambda: workers.JOBS_FLAG
)
workers_flags = combined(
    jobs_flag,
    option("--scheduler", metavar="ADDRESS", help=lambda: workers.SCHEDULER_FLAG),
)
backend_flag = option(
    "--backend",
    type=click.Choice(["python", "wasm"]),
    callback=_read_backend,
    help=lambda: workers.BACKEND_FLAG,
)
set_up_flags = combined(
    option("--players", type=int, metavar="N", help=lambda: words.PLAYERS_FLAG),
    option("--preset", metavar="NAME", help=lambda: words.PRESET_FLAG),
    option(
        "--set",
        "options",
        multiple=True,
        metavar="NAME=VALUE",
        callback=_read_options,
        help=lambda: words.SET_FLAG,
    ),
)
decks_flag = option(
    "--decks", metavar="A,B,...", callback=_read_decks, help=lambda: words.DECKS_FLAG
)
settings_flags = combined(set_up_flags, seed_flag(help=lambda: words.SEED_FLAG))


def limit_flags(seconds_help: Help, games_help: Help) -> Callable[[Command], Command]:
    """Adds `--seconds` and `--games`, whose values go to `check_limits`."""
    return combined(seconds_flag(help=seconds_help), games_flag(help=games_help))


def check_limits(seconds: float | None, games: int | None) -> None:
    if seconds is not None and games is not None:
        raise click.UsageError(changes.SECONDS_OR_GAMES)


def check_formats(as_json: bool, ci_format: str | None, watch: bool) -> None:
    """Refuses any two of `--json`, `--format` and `--watch` together."""
    if as_json and ci_format:
        raise click.UsageError(exploring.ONE_FORMAT)
    if watch and (as_json or ci_format):
        raise click.UsageError(exploring.WATCH_IS_FOR_PEOPLE)


def given_files(rulebooks: tuple[str, ...], changed: bool) -> tuple[str, ...]:
    """The files of `files_to_check`. A hook is not told of those that its commit deletes."""
    if changed:
        from interpreter.support.git import staged_deletions

        return (*rulebooks, *staged_deletions())
    if not rulebooks:
        raise click.MissingParameter(
            param_hint=placeholders("'RULEBOOK...'"), param_type="argument"
        )
    return rulebooks


def seats_flag(help_text: Help, *, people: bool) -> Callable[[Command], Command]:
    """Adds `--seats`, as a tuple that is empty by default. `people` allows the seat "human"."""

    def read(_context: click.Context, _flag: click.Parameter, typed: str | None) -> tuple[str, ...]:
        from interpreter.bots import HUMAN, UnknownBot, bot_named

        others = [HUMAN] if people else []
        seats = () if typed is None else tuple(seat.strip().lower() for seat in typed.split(","))
        for seat in seats:
            if seat not in others:
                try:
                    bot_named(seat, others=others)
                except UnknownBot as error:
                    raise click.BadParameter(str(error)) from None
        return seats

    return option("--seats", metavar="A,B,...", callback=read, help=help_text)


def settle(
    outline: Outline,
    players: int | None,
    preset: str | None,
    options: Mapping[str, str],
    seats: tuple[str, ...],
    decks: Decks = (),
) -> tuple[Settings, tuple[str, ...]]:
    """The settings and the seats that the flags ask for. A single name fills every seat."""
    settings = outline.settle(players_seated(players, seats), preset, options, decks)
    return settings, seats * settings.players if len(seats) == 1 else seats


def players_seated(players: int | None, seats: tuple[str, ...]) -> int | None:
    """The number of players. A list of seats gives it, and must agree with `--players`."""
    if len(seats) < 2:
        return players
    if players not in (None, len(seats)):
        raise click.UsageError(words.SEATS_DIFFER.format(seats=len(seats), players=players))
    return len(seats)
