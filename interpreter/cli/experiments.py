"""The flags and the exit status that `sweep` and `tune` share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from interpreter.api.rulebook import load
from interpreter.catalogue import sweeps as words
from interpreter.cli import flags
from interpreter.cli.declaring import argument, option
from interpreter.cli.exit_codes import EXIT_FAILURE, EXIT_INTERRUPTED, EXIT_OK
from interpreter.engine.backends import Backend
from interpreter.lab.sweep.experiment import MAX_DECISIONS, Experiment
from interpreter.lab.sweep.parameters import BadRequest
from interpreter.lab.sweep.results import Point
from interpreter.support.shell import as_decks_flag, as_typed

_NOT_REPEATED = (
    *("rulebook", "jobs", "scheduler", "backend"),
    *("everything", "as_json", "csv", "html", "force"),
)


experiment_flags = flags.combined(
    argument("rulebook"),
    option("--vary", multiple=True, metavar="NAME[=VALUES]", help=lambda: words.VARY_FLAG),
    flags.games_flag(help=lambda: words.GAMES_FLAG),
    flags.settings_flags,
    flags.seats_flag(lambda: words.SEATS_FLAG, people=False),
    flags.decks_flag,
    flags.max_decisions_flag(default=MAX_DECISIONS, help=lambda: words.MAX_DECISIONS_FLAG),
    flags.backend_flag,
)


@contextmanager
def as_usage_errors() -> Iterator[None]:
    try:
        yield
    except BadRequest as error:
        raise click.UsageError(str(error)) from None


def experiment_from_flags(
    max_values: int,
    rulebook: str,
    vary: Sequence[str],
    players: int | None,
    preset: str | None,
    options: Mapping[str, str],
    seats: tuple[str, ...],
    max_decisions: int,
    backend: Backend | None,
    decks: flags.Decks,
) -> Experiment:
    players = flags.players_seated(players, seats)
    return Experiment(
        *(load(rulebook), vary, max_values, players, preset, options, seats),
        *(max_decisions, backend, decks),
    )


def command_to_repeat(seed: int) -> str:
    """The running command, with its seed, and without the flags that change no figure."""
    context = click.get_current_context()
    given: dict[str, Any] = {**context.params, "seed": seed}
    given["options"] = [f"{name}={value}" for name, value in given["options"].items()]
    given["seats"] = ",".join(given["seats"]) or None
    given["decks"] = "".join(as_decks_flag(given["decks"])[1:]) or None
    typed = ["cardwright", str(context.command.name), given["rulebook"]]
    for flag in context.command.params:
        value = given.get(str(flag.name))  # The language is not among them.
        if flag.name not in _NOT_REPEATED and value not in (None, flag.default):
            for each in value if flag.multiple else [value]:
                typed += flag.opts[0], str(each)
    return as_typed(*typed)


def exit_status(points: Sequence[Point], interrupted: bool) -> int:
    """A point that the rules refuse is no failure, unless they refuse them all."""
    if interrupted:
        return EXIT_INTERRUPTED
    has_faults = any(stop.fault for point in points for stop in point.stops)
    return EXIT_FAILURE if has_faults or not any(point.games for point in points) else EXIT_OK
