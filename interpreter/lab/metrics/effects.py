"""Estimates the effect of a card, a trait or an action on a player's chance of winning.

Winners play more cards and long games show more, so "who played it won" proves nothing. But each
deal from a shuffled pile is a small randomised trial, and so is each pick of a random bot. A
player's *luck* in a card is how many they got less how many they could expect, added up over those
trials. It averages 0 whatever else has happened, so it goes with winning only if the card matters.
The effect is the slope of winning on luck (Robins's g-estimate of a constant effect).
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

from interpreter.lab.metrics.estimates import RISK, Figure, Sums, around, within

Thing = TypeVar("Thing", bound=Hashable)

MIN_GOT = 20
"""Games in which somebody got the thing. Below this, there is no interval."""


class EffectTerms(NamedTuple):
    """One game's terms in the estimate of one effect, added up over its players."""

    luck_times_wins: float
    luck: float
    weight: float
    """The sum of the squares of the luck in each trial: the slope's divisor."""
    luck_squared: float
    got: bool


class Luck(Generic[Thing]):
    """Each seat's luck in one game: what chance gave it, less what it could expect."""

    def __init__(self, seats: int) -> None:
        self._luck = [defaultdict[Thing, float](float) for _ in range(seats)]
        self._weight = defaultdict[Thing, float](float)
        self._got: set[Thing] = set()

    def add(
        self, seat: int, got: Mapping[Thing, int], among: Mapping[Thing, int], part: float
    ) -> None:
        """Records a trial in which the seat drew `part` of the things `among`, and `got` these."""
        luck, weight = self._luck[seat], self._weight
        for thing, there in among.items():
            if excess := got.get(thing, 0) - there * part:
                luck[thing] += excess
                weight[thing] += excess * excess
        self._got.update(got)

    def trials(self, wins: Sequence[float]) -> dict[Thing, EffectTerms]:
        """The game's terms for each thing. `wins` has each seat's share of the win."""
        trials = {}
        for thing, weight in self._weight.items():
            times_wins = total = squared = 0.0
            for of_seat, won in zip(self._luck, wins, strict=True):
                if luck := of_seat.get(thing):
                    times_wins += luck * won
                    total += luck
                    squared += luck * luck
            trials[thing] = EffectTerms(times_wins, total, weight, squared, thing in self._got)
        return trials


def compared(uses: Sequence[Counter[Thing]], wins: Sequence[float]) -> dict[Thing, EffectTerms]:
    """Terms that compare a thing's heavier users with the other players of the same game.

    This is not a randomised trial. It rules out the game's length as a cause, and nothing else.
    """
    trials, seats = {}, len(uses)
    for thing, total in sum(uses, Counter[Thing]()).items():
        heavy_users = [seat for seat in range(seats) if uses[seat].get(thing, 0) * seats > total]
        if heavy_users:
            part = len(heavy_users) / seats
            gain = sum(wins[seat] for seat in heavy_users) - part * sum(wins)
            weight = len(heavy_users) * (1 - part)
            trials[thing] = EffectTerms(gain, 0, weight, weight, True)
    return trials


def effect(sums: Sums, usual: float, scatter: float, risk: float = RISK) -> Figure:
    """The effect and its interval, from the sums of EffectTerms.

    `usual` and `scatter` are the mean and the variance of a seat's wins.
    """
    times_wins, luck, weight, luck_squared, got = map(sums.total, range(len(EffectTerms._fields)))
    slope = (times_wins - usual * luck) / weight
    if got < MIN_GOT:
        return within(Figure(slope, None, None, sums.games), -1, 1)
    # A rare card whose few holders all lost shows too little scatter of its own. So it is given at
    # least that of players at large, and one game's worth more.
    variance = max(sums.squares((1, -usual, -slope)), luck_squared * scatter) + weight / got
    interval = around(slope, math.sqrt(variance) / weight, int(got), risk)
    return within(Figure(slope, interval.low, interval.high, sums.games), -1, 1)


class EffectParts:
    """The trials of one thing, added up in each part of the games."""

    def __init__(self, count: int) -> None:
        self._luck_times_wins, self._luck, self._weight = ([0.0] * count for _ in range(3))

    def add(self, game: int, trial: EffectTerms) -> None:
        part = game % len(self._weight)
        self._luck_times_wins[part] += trial.luck_times_wins
        self._luck[part] += trial.luck
        self._weight[part] += trial.weight

    def effects(self, usual: float) -> tuple[float, ...]:
        """The effect in each part, as pseudo-values: their mean is the effect of all the games.

        A part's own slope would not do, since a part may have no trial at all.
        """
        totals = zip(self._luck_times_wins, self._luck, strict=True)
        gains = [won - usual * luck for won, luck in totals]
        slope, mean_weight = sum(gains) / sum(self._weight), fmean(self._weight)
        pairs = zip(gains, self._weight, strict=True)
        return tuple(slope + (gain - slope * weight) / mean_weight for gain, weight in pairs)
