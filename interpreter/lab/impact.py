"""A rulebook in, its rulings out, ranked by how much another answer changes play."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dsl import Question, Settings
from dsl.settings import Answer
from interpreter.api.rulebook import Rulebook
from interpreter.lab.allowance import Allowance
from interpreter.lab.progress import Progress, unwatched
from interpreter.lab.shifts import Metric, Shifts
from interpreter.lab.simulate import Match
from interpreter.lab.trials import RulingSearch, other_answers, started

MOST_PLACES = 3
"""An answer that changes no game is tried under this many settings that read it."""


class AnswerImpact(NamedTuple):
    """An answer against the default. `settings` has the default, and is None if no game reads it.

    `unlike` counts the games that had another length, winner or score.
    """

    answer: Answer
    settings: Settings | None = None
    games: int = 0
    unlike: int = 0
    metrics: Sequence[Metric] = ()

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


def rank_rulings(
    rulebook: Rulebook,
    settings: Settings,
    *,
    seed: int,
    seconds: float | None = None,
    games: int | None = None,
    seats: Sequence[str] = (),
    progress: Progress = unwatched,
) -> list[RulingImpact]:
    """Each answer is tried under `settings` if they read it, and else under others that do.

    `seconds` of play are shared among the answers, or each gets `games`.
    """
    rulings = rulebook.outline.rulings
    asked = [(ruling, answer) for ruling in rulings for answer in other_answers(ruling)]
    search = RulingSearch(rulebook.document, first=[settings])
    found: dict[str, list[AnswerImpact]] = {ruling.name: [] for ruling in rulings}
    for number, (ruling, answer) in enumerate(asked):
        impact = AnswerImpact(answer)
        for shifts in islice(_contests(rulebook, search, ruling, answer, seats), MOST_PLACES):
            for _ in shifts.play(seed, Allowance(seconds and seconds / len(asked), games)):
                progress(number / len(asked))
            if shifts.unlike or not impact.games:
                metrics = shifts.metrics(reports=len(asked))
                base = shifts.old.settings
                impact = AnswerImpact(answer, base, shifts.games, shifts.unlike, metrics)
            if shifts.unlike:
                break
        found[ruling.name].append(impact)
    ranked = [
        RulingImpact(ruling, sorted(found[ruling.name], key=lambda a: a.weight, reverse=True))
        for ruling in rulings
    ]
    return sorted(ranked, key=lambda each: [a.weight for a in each.answers[:1]], reverse=True)


def _contests(
    rulebook: Rulebook, search: RulingSearch, ruling: Question, answer: Answer, seats: Sequence[str]
) -> Iterator[Shifts]:
    for default, other in search.where_read(ruling, answer):
        if started(rulebook.outline, default.players, default.preset, default.options):
            seated = (tuple(seats) * default.players)[: default.players]
            yield Shifts(Match(rulebook, default, seated), Match(rulebook, other, seated))
