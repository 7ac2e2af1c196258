"""The totals of what happened inside the watched games of a batch."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from attrs import define

from interpreter.kernel.counting.bans import Ban
from interpreter.kernel.counting.leads import LeadCounts, new_lead_counts
from interpreter.kernel.counting.luck import EffectTerms
from interpreter.kernel.counting.sums import add_row, sums_size
from interpreter.wasm.intrinsics import use_arena

BATCH_ARENA: Final = 1
"""It holds what outlasts a game."""

# What an effect compares.
DEALT, PICKED, PLAYED, USED, BANNED = range(5)
BASES: Final = 5

# In place of an ending's number: `play` ran out, or the game was cut short.
PLAYED_OUT: Final = -1
CUT_SHORT: Final = -2

TRIAL_SUMS: Final = sums_size(len(EffectTerms._fields))
TERMS_BY_PART: Final = 3
"""So many of the first EffectTerms are also added up in each part of the games."""


class Unplayed(NamedTuple):
    """A ban whose game needs a trace. The seat `won` so much without it."""

    game: int
    ban: Ban
    won: float
    max_decisions: int


@define(eq=False)
class Counts:
    """Lists of floats are those of `sums.py`, with a row for each game."""

    parts: int
    wins: list[float]
    """These have a row for each seat of each game: its share of the win."""
    choices: list[float]
    """Of the decisions, the choices that they offered, and the decisions with only one."""
    max_choices: int
    leads: list[LeadCounts]
    """By the way of telling who is ahead."""
    endings: dict[int, int]
    met: list[bool]
    """By subject: the cards that were made, the traits in play and the actions on offer."""
    uses: dict[int, list[float]]
    """By subject, over the games that used it."""
    trials: dict[int, list[float]]
    """By `subject * BASES + basis`: the sums of EffectTerms, and then the totals of each part."""
    places: list[list[float]]
    """By seat: the sums of its place, and of its being last alone."""
    holdings: list[int]
    """Pairs of a key of `trials`, and the row of a seat that chance gave that card."""
    rows: list[float]
    """Each of those rows: the seat's share of the win."""
    unplayed: list[Unplayed]
    keeps_holdings: bool = False
    ban_work: int = 0
    ban_decisions: int = 0
    """The thinking and the decisions of the games that were played again under a ban."""

    def add_wins(self, wins: Sequence[float], ending: int | None) -> None:
        for won in wins:
            add_row(self.wins, (won,))
        key = PLAYED_OUT if ending is None else ending
        self.endings[key] = self.endings.get(key, 0) + 1

    def add_places(self, ranks: Sequence[tuple[int, int, int]]) -> None:
        """Those who tie share their places."""
        previous = use_arena(BATCH_ARENA)
        while len(self.places) < len(ranks):
            self.places.append([0.0] * sums_size(2))
        use_arena(previous)
        for seat, own in enumerate(ranks):
            ahead = sum(other > own for other in ranks)
            level = sum(other == own for other in ranks)
            add_row(self.places[seat], (ahead + (level + 1) / 2, float(ahead == len(ranks) - 1)))

    def add_uses(self, subject: int, uses: int) -> None:
        self.met[subject] = True
        add_row(_sums_of(self.uses, subject, sums_size(1)), (float(uses),))

    def add_ban(self, game: int, face: int, lost: float) -> None:
        self.add_trial(game, face, BANNED, EffectTerms(lost, 0.0, 1.0, 0.0, 1.0))

    def add_trial(self, game: int, subject: int, basis: int, terms: EffectTerms) -> None:
        size = TRIAL_SUMS + TERMS_BY_PART * self.parts
        sums = _sums_of(self.trials, subject * BASES + basis, size)
        add_row(sums, terms)
        if self.parts:
            first = TRIAL_SUMS + TERMS_BY_PART * ((game + 1) % self.parts)
            for term in range(TERMS_BY_PART):
                sums[first + term] += terms[term]


def new_counts(subjects: int, parts: int) -> Counts:
    wins, choices = [0.0] * sums_size(1), [0.0] * sums_size(3)
    leads = [new_lead_counts(), new_lead_counts()]
    return Counts(parts, wins, choices, 0, leads, {}, [False] * subjects, {}, {}, [], [], [], [])


def _sums_of(table: dict[int, list[float]], key: int, size: int) -> list[float]:
    sums = table.get(key)
    if sums is None:
        previous = use_arena(BATCH_ARENA)
        sums = table[key] = [0.0] * size
        use_arena(previous)
    return sums
