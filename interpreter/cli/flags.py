"""The flags that several commands share: typed words in, settings and seats out."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from dsl import Outline, Settings
from interpreter.catalogue import commands as words

Command = TypeVar("Command", bound=Callable[..., Any])

json_flag = click.option("--json", "as_json", is_flag=True, help=words.JSON_FLAG)


def settings_flags(command: Command) -> Command:
    """Gives a command the parameters `players`, `preset`, `options` and `seed`."""
    flags = (
        click.option("--players", type=int, metavar="N", help=words.PLAYERS_FLAG),
        click.option("--preset", metavar="NAME", help=words.PRESET_FLAG),
        click.option(
            "--set",
            "options",
            multiple=True,
            metavar="NAME=VALUE",
            callback=_read_options,
            help=words.SET_FLAG,
        ),
        click.option("--seed", type=int, metavar="N", callback=_read_seed, help=words.SEED_FLAG),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def seats_flag(about: str, *, people: bool) -> Callable[[Command], Command]:
    """Gives a command the parameter `seats`, which is empty unless the flag is given."""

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

    return click.option("--seats", metavar="A,B,...", callback=read, help=about)


def settle(
    outline: Outline,
    players: int | None,
    preset: str | None,
    options: Mapping[str, str],
    seats: tuple[str, ...],
) -> tuple[Settings, tuple[str, ...]]:
    """A list of seats gives the number of players, and a single name fills every seat."""
    settings = outline.settle(players_seated(players, seats), preset, options)
    return settings, seats * settings.players if len(seats) == 1 else seats


def players_seated(players: int | None, seats: tuple[str, ...]) -> int | None:
    if len(seats) < 2:
        return players
    if players not in (None, len(seats)):
        raise click.UsageError(words.SEATS_DIFFER.format(seats=len(seats), players=players))
    return len(seats)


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


def _read_seed(_context: click.Context, _flag: click.Parameter, seed: int | None) -> int | None:
    if seed is not None and not 0 <= seed < 1 << 64:
        raise click.BadParameter(words.BAD_SEED.format(most=(1 << 64) - 1))
    return seed
