"""A game's terms in the estimate of what each subject does to a player's chance of winning.

`lab/metrics/effects.py` explains the estimate, and works it out from the sums of these terms.
"""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import define


class EffectTerms(NamedTuple):
    """One game's terms in the estimate of one effect, added up over its players."""

    luck_times_wins: float
    luck: float
    weight: float
    """The sum of the squares of the luck in each trial: the slope's divisor."""
    luck_squared: float
    got: float
    """1 if somebody got the subject, and else 0."""


@define(eq=False)
class Tally:
    """A count for each subject. `subjects` are those whose count is not 0."""

    counts: list[int]
    subjects: list[int]

    def add(self, subject: int) -> None:
        if not self.counts[subject]:
            self.subjects.append(subject)
        self.counts[subject] += 1

    def clear(self) -> None:
        for subject in self.subjects:
            self.counts[subject] = 0
        self.subjects.clear()


def new_tally(subjects: int) -> Tally:
    return Tally([0] * subjects, [])


@define(eq=False)
class Luck:
    """Each seat's luck in one game: what chance gave it, less what it could expect."""

    seats: int
    luck: list[float]
    """By subject, and then by seat."""
    weights: list[float]
    got: list[bool]
    tried: list[int]
    """The subjects in which somebody has had luck, good or bad."""

    def add(self, seat: int, got: Tally, among: Tally, part: float) -> None:
        """Records a trial in which the seat drew `part` of those `among`, and `got` these."""
        for subject in among.subjects:
            excess = got.counts[subject] - among.counts[subject] * part
            if excess:
                if not self.weights[subject]:
                    self.tried.append(subject)
                self.luck[subject * self.seats + seat] += excess
                self.weights[subject] += excess * excess
        for subject in got.subjects:
            self.got[subject] = True

    def terms(self, subject: int, wins: Sequence[float]) -> EffectTerms:
        """`wins` has each seat's share of the win."""
        times_wins, total, squared = 0.0, 0.0, 0.0
        for seat, won in enumerate(wins):
            luck = self.luck[subject * self.seats + seat]
            times_wins += luck * won
            total += luck
            squared += luck * luck
        got = float(self.got[subject])
        return EffectTerms(times_wins, total, self.weights[subject], squared, got)


def new_luck(subjects: int, seats: int) -> Luck:
    return Luck(seats, [0.0] * (subjects * seats), [0.0] * subjects, [False] * subjects, [])


def compared(uses: Sequence[int], wins: Sequence[float]) -> EffectTerms | None:
    """Terms that compare a subject's heavier users with the other players of the same game.

    This is not a randomised trial. It rules out the game's length as a cause, and nothing else.
    """
    total, heavy_users, their_wins, all_wins = sum(uses), 0, 0.0, 0.0
    for seat, won in enumerate(wins):
        all_wins += won
        if uses[seat] * len(wins) > total:
            heavy_users += 1
            their_wins += won
    if not heavy_users:
        return None
    part = heavy_users / len(wins)
    weight = heavy_users * (1 - part)
    return EffectTerms(their_wins - part * all_wins, 0.0, weight, weight, 1.0)
