"""The report on a group of recorded games, with that of bots under the same rules beside it."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from attrs import evolve, frozen

from interpreter.api.rulebook import Rulebook
from interpreter.bots import HUMAN
from interpreter.catalogue import recorded as words
from interpreter.engine.backends import Backend
from interpreter.lab.matches import Match
from interpreter.lab.metrics.totals import GameTotals
from interpreter.lab.plans import plan
from interpreter.lab.playtest import export
from interpreter.lab.playtest.games import Games
from interpreter.lab.playtest.report import PlaytestReport
from interpreter.lab.recorded.counting import counted_game, replayed_answers
from interpreter.lab.recorded.groups import Group
from interpreter.lab.replay import start_saved
from interpreter.lab.series import Series
from interpreter.lab.setups import described
from interpreter.records.saves import SavedGame, SaveError
from interpreter.records.saves.saved import SavedNote
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

BOTS_SHARE = 0.15
"""Of the work of a default `simulate`. The people's few games need no more precise a yardstick."""
MAX_BOT_GAMES = 1_000

Loaded = tuple[str, SavedGame | SaveError]


class BotGames(NamedTuple):
    """With no `seats`, skilled bots play. With no number of `games`, a plan gives it."""

    seats: Sequence[str] = ()
    games: int | None = None
    seed: int = 0


@frozen
class AgainstBots:
    """The games in which people and bots were rivals, and those that a person won outright."""

    games: int
    won: int


@frozen
class RecordedReport:
    """`left_out` counts the games that are in no figure, by the reason."""

    version: str
    people: PlaytestReport
    bots: PlaytestReport | None
    against_bots: AgainstBots
    left_out: Counter[str]
    damaged: tuple[str, ...]
    notes: tuple[tuple[str, SavedNote], ...]


def loaded(group: Group) -> list[Loaded]:
    games: list[Loaded] = []
    for record in group.records:
        try:
            games.append((record.name, record.load()))
        except SaveError as error:
            games.append((record.name, error))
    return games


def recorded_report(
    version: str,
    saves: Sequence[Loaded],
    bots: BotGames,
    workers: Workers | None = None,
    progress: Progress = no_progress,
) -> RecordedReport:
    """Counts the games that were played to their ends. Raises SaveError if none can be read."""
    started, load, workers = time.perf_counter(), cache(Rulebook), workers or Workers(1)
    left_out, damaged, notes = Counter[str](), list[str](), list[tuple[str, SavedNote]]()
    own: Games | None = None
    decks, mixed = set[object](), list[bool]()
    for name, saved in saves:
        try:
            if isinstance(saved, SaveError):
                raise saved
            game = start_saved(saved, load)
            answers = [] if saved.finding else replayed_answers(saved, game)
        except SaveError as error:
            damaged.append(error.in_file(name))
            continue
        match = Match(game.rulebook, game.settings, backend=Backend.PYTHON)
        own = own or _no_games(match, bots.seed, workers)
        notes += [(name, note) for note in saved.notes]
        if reason := _reason_to_leave_out(saved, game.result is not None):
            left_out[reason] += 1
            continue
        played = counted_game(match, own.totals.games, saved.seed, answers)
        if played.verdicts[0] < 0 or played.counts is None:  # Tables do not test `always`.
            left_out["broken"] += 1
            continue
        own.totals.add(played)
        own.details.add(played.counts)
        decks.add(game.settings.decks)
        people = {
            side for side, kind in zip(match.sides, saved.seats, strict=True) if kind == HUMAN
        }
        if people and people != set(match.sides):
            winners = own.totals.outright(played.winners[played.verdicts[0]])
            mixed.append(any(match.sides[seat] in people for seat in winners))
    if own is None:
        raise SaveError("\n".join(damaged))
    rulebook, settings = own.match.rulebook, own.match.settings
    if decks != {settings.decks}:
        settings = evolve(settings, decks=())
    own.planned = len(saves)
    report = own.report()
    report = evolve(report, setup=described(rulebook.outline, settings, report.seats))
    beside = _bots_report(Match(rulebook, settings, bots.seats), bots, workers, progress)
    report = evolve(report, backend=Backend.PYTHON, seconds=time.perf_counter() - started)
    against = AgainstBots(len(mixed), sum(mixed))
    return RecordedReport(version, report, beside, against, left_out, tuple(damaged), tuple(notes))


def _no_games(match: Match, seed: int, workers: Workers) -> Games:
    games = Games(match.varied([HUMAN]), seed, 0, workers)
    games.totals = GameTotals(games.match.seats, match.sides, 0, Series(match, 0).takes_turns())
    return games


def _reason_to_leave_out(saved: SavedGame, is_finished: bool) -> str | None:
    if saved.concession is not None:
        return "conceded"
    if saved.example is not None:
        return "from_example"
    return None if is_finished and not saved.finding else "unfinished"


def _bots_report(
    match: Match, bots: BotGames, workers: Workers, progress: Progress
) -> PlaytestReport | None:
    count = bots.games
    if count == 0:
        return None
    if count is None or not bots.seats:
        planned = plan(match, choose_bot=not bots.seats, share=BOTS_SHARE, few=20)
        match, count = planned.match, count or min(planned.games, MAX_BOT_GAMES)
    games = Games(match, bots.seed, count, workers, progress)
    games.play(count, watched=count)
    return games.report()


def json_fields(report: RecordedReport, others: Sequence[Group]) -> dict[str, object]:
    """The keys of `simulate`, and then those that only recorded games have."""
    fields = export.json_fields(report.people, lambda stop: "")
    unfinished = sum(report.left_out.values())
    return fields | {
        "games": report.people.headline.games + unfinished,
        "unfinished": unfinished,
        "version": report.version,
        "left_out": {reason: report.left_out[reason] for reason in words.LEFT_OUT},
        "damaged": report.damaged,
        "against_bots": report.against_bots,
        "notes": [{"game": game, **note._asdict()} for game, note in report.notes],
        "bots": report.bots and export.json_fields(report.bots, lambda stop: ""),
        "other_groups": others,
    }
