"""Measures how much skill matters, from games between unequal bots."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from interpreter.bots import BOTS, GREEDY, RANDOM, SEARCH, budget_of
from interpreter.lab.metrics.estimates import SMALL_RATE, Figure, difference
from interpreter.lab.metrics.headline import HeadlineFigures
from interpreter.lab.metrics.totals import MIN_DECIDED, GameTotals
from interpreter.lab.playtest.report import Skill, SkillVerdict

SHORT_GAME = 6
"""Decisions of one seat. In a game so short, a search sees to the end for very little."""
SHORT_GAME_BOT = f"{SEARCH}:20"

CUT_GAMES, _NEAREST_HORIZON = 12, 50

# Work is counted in iterations of `search`, which take about half a millisecond, and never by the
# clock: the same seed must give the same report on any machine.
_MIN_WORK, _USUAL_WORK, _MAX_WORK = 500, 6_000, 40_000
_GREEDY_WORK, _FOLLOWING_WORK, _ITERATIONS_A_SECOND = 10, 0.3, 2_000


def horizon(allowed: int, figures: HeadlineFigures) -> int | None:
    """The decisions after which to cut games short, if too few could be played to the end."""
    length, each = figures.length.mean.value if figures.length else 0, allowed // CUT_GAMES
    is_too_long = figures.sides > 1 and 2 * allowed < CUT_GAMES * length
    return int(round(each, -1)) if is_too_long and each >= _NEAREST_HORIZON else None


def suited_bot(figures: HeadlineFigures) -> str:
    """The bot that plays for skill: a search if nearly every game is short, and else greedy.

    The mean length would mislead where random players give up early.
    """
    is_short = figures.length and figures.length.long <= SHORT_GAME * len(figures.seats)
    return SHORT_GAME_BOT if is_short else GREEDY


def decisions_allowed(seats: Sequence[str], figures: HeadlineFigures) -> int:
    """The decisions for all the extra games together. A longer playtest can afford more."""
    played = figures.finished * (figures.length.mean.value if figures.length else 0)
    work = min(max(30 * figures.games, played / 5, _MIN_WORK), _USUAL_WORK) + played / 200
    each = _FOLLOWING_WORK + sum(map(_work, seats)) / len(seats)
    return math.ceil(min(work, _MAX_WORK) / each)


class SkillEstimator(NamedTuple):
    """Gives the verdict on skill. Its fields are what it needs to know of the game."""

    has_choices: bool
    lowest_wins: bool

    def against_rivals(self, totals: GameTotals, extra: bool) -> Skill | None:
        """The strongest bot's wins, against the even share that it would have if all were alike."""
        bot = max(totals.seats, key=lambda n: (list(BOTS).index(n.partition(":")[0]), _work(n)))
        figures = totals.headline()
        if not figures.finished:
            return None
        own = next(each for each in figures.bots if each.name == bot)
        rivals = [each for each in figures.bots if each is not own]
        gain = totals.edge(own.seats)
        even = own.share.value - gain.value
        baseline = Figure(even, even, even, figures.finished)
        scores = (own.score, rivals[0].score) if len(rivals) == 1 else None
        against, verdict = "/".join(each.name for each in rivals), self._verdict(gain, scores)
        return Skill(bot, against, extra, own.share, baseline, gain, verdict, scores)

    def against_the_game(self, bot: str, skilled: GameTotals, random: GameTotals) -> Skill | None:
        """The bot's wins against those of random play, in a solo or co-operative game."""
        if not skilled.finished or not random.finished:
            return None
        own, other = (each.headline().seats[0] for each in (skilled, random))
        gain, scores = difference(own.share, other.share), (own.score, other.score)
        if skilled.finished < MIN_DECIDED:  # One lucky win would pass for skill.
            gain = evolve(gain, low=None, high=None)
        verdict = self._verdict(gain, scores)
        return Skill(bot, RANDOM, True, own.share, other.share, gain, verdict, scores)

    def _verdict(self, gain: Figure, scores: tuple[Figure, Figure] | None) -> SkillVerdict:
        if not self.has_choices:
            return SkillVerdict.NO_CHOICES
        if gain.excludes(0) and gain.value > 0:
            return SkillVerdict.MATTERS
        if scores:
            higher, lower = reversed(scores) if self.lowest_wins else scores
            if higher.low is not None and lower.high is not None and higher.low > lower.high:
                return SkillVerdict.IN_SCORE
        if gain.excludes(0):
            return SkillVerdict.WORSE
        if gain.high is not None and gain.high <= SMALL_RATE:
            return SkillVerdict.LITTLE
        return SkillVerdict.TOO_FEW


def _work(bot: str) -> float:
    if budget := budget_of(bot):
        return budget.seconds * _ITERATIONS_A_SECOND if budget.seconds else budget.iterations or 0
    return 0 if bot == RANDOM else _GREEDY_WORK
