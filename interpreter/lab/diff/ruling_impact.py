"""A rulebook in, its rulings out, ranked by how much another answer changes play."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dsl import Question, Settings
from dsl.settings.values import Answer
from interpreter.api.rulebook import Rulebook
from interpreter.lab.budget import WorkBudget
from interpreter.lab.matches import Match
from interpreter.lab.metrics.shifts import Metric, Shifts
from interpreter.lab.settings_search import RulingSearch, other_answers, started
from interpreter.support.progress import Progress, unwatched
from interpreter.support.workers import Workers

MAX_PLACES = 3
"""An answer that changes no game is tried under this many settings that read it."""


class AnswerImpact(NamedTuple):
    """An answer against the default. `settings` has the default, and is None if no game reads it.

    `unlike` counts the games that had another length, winner or score. It is not `tried` if Ctrl-C
    came before its first game.
    """

    answer: Answer
    settings: Settings | None = None
    games: int = 0
    unlike: int = 0
    metrics: Sequence[Metric] = ()
    tried: bool = True

    @property
    def effect(self) -> float:
        """The largest shift that is beyond doubt, in standard deviations of a game."""
        return max((each.estimate.least_effect for each in self.metrics), default=0.0)

    @property
    def weight(self) -> tuple[float, float, bool]:
        """An extra shuffle changes every game and no figure, so the figures come first."""
        return self.effect, self.unlike / (self.games or 1), self.games > 0


class RulingImpact(NamedTuple):
    """`answers` go from the weightiest. Invented content has none."""

    ruling: Question
    answers: list[AnswerImpact]


class Ranking(NamedTuple):
    rulings: list[RulingImpact]
    interrupted: bool


def rank_rulings(
    rulebook: Rulebook,
    settings: Settings,
    *,
    seed: int,
    seconds: float | None = None,
    games: int | None = None,
    seats: Sequence[str] = (),
    progress: Progress = unwatched,
    workers: Workers | None = None,
) -> Ranking:
    """Each answer is tried under `settings` if they read it, and else under others that do.

    `seconds` of play are shared among the answers, or each gets `games`. Ctrl-C gives the ranking
    so far.
    """
    rulings, workers = rulebook.outline.rulings, workers or Workers(1)
    asked = [(ruling, answer) for ruling in rulings for answer in other_answers(ruling)]
    search = RulingSearch(rulebook.document, first=[settings])
    contests: list[list[Shifts]] = [[] for _ in asked]
    settled = 0
    with workers.stint() as stint:
        for (ruling, answer), held in zip(asked, contests, strict=True):
            for shifts in islice(_contests(rulebook, search, ruling, answer, seats), MAX_PLACES):
                held.append(shifts)
                allowance = WorkBudget(seconds and seconds / len(asked), games)
                for done in shifts.play(seed, workers, allowance):
                    progress((settled + done) / len(asked))
                if shifts.unlike:
                    break
            settled += 1
    found: dict[str, list[AnswerImpact]] = {ruling.name: [] for ruling in rulings}
    for number, ((ruling, answer), held) in enumerate(zip(asked, contests, strict=True)):
        found[ruling.name].append(_impact(answer, held, len(asked), number < settled))
    ranked = [
        RulingImpact(ruling, sorted(found[ruling.name], key=lambda a: a.weight, reverse=True))
        for ruling in rulings
    ]
    ranked.sort(key=lambda each: [answer.weight for answer in each.answers[:1]], reverse=True)
    return Ranking(ranked, stint.interrupted)


def _impact(answer: Answer, contests: list[Shifts], reports: int, settled: bool) -> AnswerImpact:
    """From the contest in which some game changed, or else from the first."""
    if not (played := [each for each in contests if each.games]):
        return AnswerImpact(answer, tried=settled)
    shown = next((each for each in played if each.unlike), played[0])
    metrics = shown.metrics(reports)
    return AnswerImpact(answer, shown.old.settings, shown.games, shown.unlike, metrics)


def _contests(
    rulebook: Rulebook, search: RulingSearch, ruling: Question, answer: Answer, seats: Sequence[str]
) -> Iterator[Shifts]:
    for default, other in search.where_read(ruling, answer):
        if started(rulebook.outline, default.players, default.preset, default.options):
            yield Shifts(Match(rulebook, default, seats), Match(rulebook, other, seats))
