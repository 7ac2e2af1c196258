"""Plays a match's games and adds up their results, without watching them closely."""

from interpreter.kernel.chance import SERIES, derive
from interpreter.lab.metrics.totals import GameTotals
from interpreter.lab.series import Series, batches


def series(match, seed, games):
    """The games that `simulate` plays with that seed, if the bots are all alike."""
    return (match.play(derive(seed, SERIES, number)) for number in range(games))


def tally(match, seed, games):
    totals = GameTotals(match.seats, match.sides)
    for numbers in batches(match, 0, games, length=100):
        totals.add(Series(match, seed).play(numbers))
    return totals.headline()
