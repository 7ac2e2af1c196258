"""A rulebook, its settings and some bots in; their games played, and the report out."""

import time
from collections.abc import Sequence

from dsl import Settings
from dsl.settings import written
from interpreter.api.rulebook import Rulebook
from interpreter.lab.playtest.headlines import Totals
from interpreter.lab.playtest.report import Headline, Report
from interpreter.lab.playtest.series import Series
from interpreter.lab.progress import Progress, unwatched
from interpreter.lab.simulate import MOST_DECISIONS
from interpreter.lab.workers import Workers


def headline(
    rulebook: Rulebook,
    settings: Settings,
    seats: Sequence[str] = (),
    games: int = 1000,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = unwatched,
    *,
    most_decisions: int = MOST_DECISIONS,
) -> Headline:
    """The headline of the `playtest` with the same arguments, at the cost of its games alone."""
    series = Series(rulebook, settings, seats, seed, most_decisions)
    totals = Totals(series.seats, series.matches[0].sides)
    try:
        for record in (workers or Workers(1)).map(series, range(games)):
            totals.add(record.playout, record.first)
            progress(totals.games / games)
    except KeyboardInterrupt:
        return totals.headline(interrupted=True)
    return totals.headline(interrupted=False)


def playtest(
    rulebook: Rulebook,
    settings: Settings,
    seats: Sequence[str] = (),
    games: int = 1000,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = unwatched,
    *,
    most_decisions: int = MOST_DECISIONS,
    watch: int | None = None,
    skill_bot: str | None = None,
    skill_games: int | None = None,
) -> Report:
    started = time.perf_counter()
    arguments = rulebook, settings, seats, games, seed, workers, progress
    figures = headline(*arguments, most_decisions=most_decisions)
    return Report(
        title=rulebook.outline.title,
        seed=seed,
        seats=tuple(seats) or ("random",) * settings.players,
        options=tuple((name, written(value)) for name, value in settings.values),
        games_asked=games,
        most_decisions=most_decisions,
        interrupted=figures.interrupted,
        headline=figures,
        seconds=time.perf_counter() - started,
    )
