"""Plays a match's games and adds up their results, without watching them closely."""

from interpreter.lab.metrics.totals import GameTotals
from interpreter.lab.series import Series, batches


def tally(match, seed, games):
    match, totals = match.sized_for(games), GameTotals(match.seats, match.sides)
    for numbers in batches(match, 0, games, length=100):
        totals.add(Series(match, seed).play(numbers))
    return totals.headline()
