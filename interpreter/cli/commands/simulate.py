"""`cardwright simulate`: a rulebook in, the figures of many games between bots out."""

import time
from collections.abc import Callable, Iterator

import click

from dsl.settings import written
from interpreter.api.rulebook import load
from interpreter.cli.flags import json_flag, seats_flag, settings_flags, settle
from interpreter.cli.output import AT_FAULT, FINE, as_typed, say, say_json
from interpreter.cli.progress import counted
from interpreter.lab.seeds import fresh_seed
from interpreter.lab.simulate import MOST_DECISIONS, Match, Tally, tally
from interpreter.players.terminal.layout import aligned
from interpreter.records.catalogue import commands as words

Watch = Callable[[int], str]
"""From a game's seed, the command that plays it again."""


@click.command("simulate", help=words.SIMULATE)
@click.argument("rulebook")
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=1000,
    show_default=True,
    metavar="N",
    help=words.GAMES_FLAG,
)
@settings_flags
@seats_flag(words.BOT_SEATS_FLAG, people=False)
@click.option(
    "--max-decisions",
    type=click.IntRange(min=1),
    default=MOST_DECISIONS,
    show_default=True,
    metavar="N",
    help=words.MAX_DECISIONS_FLAG,
)
@json_flag
def command(
    rulebook: str,
    games: int,
    players: int | None,
    preset: str | None,
    options: dict[str, str],
    seed: int | None,
    seats: tuple[str, ...],
    max_decisions: int,
    as_json: bool,
) -> int:
    rules = load(rulebook)
    match = Match(rules, *settle(rules.outline, players, preset, options, seats), max_decisions)
    seed = fresh_seed() if seed is None else seed
    started = time.perf_counter()
    totals = tally(match, counted(match.series(seed, games), games, words.PROGRESS))
    seconds = time.perf_counter() - started

    def watch(game_seed: int) -> str:
        flags = ["--preset", preset] if preset else []
        for name, value in options.items():
            flags += ["--set", f"{name}={value}"]
        seating = ("--seats", ",".join(match.seats), "--seed", str(game_seed))
        return as_typed("cardwright", "play", rulebook, *flags, *seating)

    if as_json:
        say_json(_as_json(match, totals, watch) | {"seed": seed, "seconds": round(seconds, 4)})
    else:
        counts = {"finished": totals.finished, "games": games}
        say(words.SIMULATED.format(title=rules.outline.title, seconds=seconds, seed=seed, **counts))
        say("\n".join(_as_text(match, totals, watch)))
    return AT_FAULT if totals.faults else FINE


def _as_json(match: Match, totals: Tally, watch: Watch) -> dict[str, object]:
    return {
        "games": totals.games,
        "finished": totals.finished,
        "unfinished": totals.stopped,
        "faults": [
            {
                **each.fault.diagnostic.as_json(),
                "lines": each.fault.lines,
                "count": each.count,
                "seed": each.seed,
                "command": watch(each.seed),
            }
            for each in totals.faults
        ],
        "wins": totals.wins,
        "draws": totals.draws,
        "no_winner": totals.no_winner,
        "mean_scores": totals.mean_scores,
        "mean_decisions": totals.mean_decisions,
        "most_decisions": totals.most_decisions,
        "seats": match.seats,
        "bot_wins": totals.wins,  # Each bot keeps its seat.
        "options": {name: written(value) for name, value in match.settings.values},
    }


def _as_text(match: Match, totals: Tally, watch: Watch) -> Iterator[str]:
    if finished := totals.finished:
        by_seat = zip(match.seats, totals.wins, totals.mean_scores, strict=True)
        rows = [
            (words.SEAT.format(number=n), bot, f"{won:,}", f"{won / finished:.1%}", f"{score:,.1f}")
            for n, (bot, won, score) in enumerate(by_seat, 1)
        ]
        yield from ("", *aligned([words.SEAT_HEADINGS, *rows], numbers_from=2), "")
        yield words.DRAWS.format(count=totals.draws, share=totals.draws / finished)
        if totals.no_winner:
            yield words.NO_WINNER.format(count=totals.no_winner, share=totals.no_winner / finished)
        yield words.LENGTH.format(mean=totals.mean_decisions, most=totals.most_decisions)
    if totals.stopped_seed is not None:
        command = watch(totals.stopped_seed)
        yield words.STOPPED.format(most=match.most_decisions, count=totals.stopped, command=command)
    for each in totals.faults:
        yield f"\n{each.fault}"
        yield words.FAULT_COUNT.format(count=each.count, command=watch(each.seed))
