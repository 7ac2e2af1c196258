"""Estimates the effect of a card, a trait or an action on a player's chance of winning.

Winners play more cards and long games show more, so "who played it won" proves nothing. But each
deal from a shuffled pile is a small randomised trial, and so is each pick of a random bot. A
player's *luck* in a card is how many they got less how many they could expect, added up over those
trials. It averages 0 whatever else has happened, so it goes with winning only if the card matters.
The effect is the slope of winning on luck (Robins's g-estimate of a constant effect).
"""

import math
from statistics import fmean

from interpreter.kernel.counting.counts import TERMS_BY_PART, TRIAL_SUMS
from interpreter.kernel.counting.luck import EffectTerms
from interpreter.lab.metrics.estimates import RISK, Figure, Sums, around, within

MIN_GOT = 20
"""Games in which somebody got the thing. Below this, there is no interval."""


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


def effects_by_part(sums: Sums, usual: float) -> tuple[float, ...]:
    """The effect in each part of the games, as pseudo-values: their mean is the effect of all.

    A part's own slope would not do, since a part may have no trial at all.
    """
    times_wins, luck, weights = (sums.flat[TRIAL_SUMS + n :: TERMS_BY_PART] for n in range(3))
    gains = [won - usual * own for won, own in zip(times_wins, luck, strict=True)]
    slope, mean_weight = sum(gains) / sum(weights), fmean(weights)
    pairs = zip(gains, weights, strict=True)
    return tuple(slope + (gain - slope * weight) / mean_weight for gain, weight in pairs)
