"""A game's number in; that game out, with its own seed and its own turn of the bots."""

from collections.abc import Sequence
from typing import NamedTuple

from dsl import Settings
from interpreter.api.rulebook import Rulebook
from interpreter.bots import RANDOM
from interpreter.lab.simulate import Match, Playout, rotated
from interpreter.model.chance import SERIES, derive


class Record(NamedTuple):
    """`first` is the seat that moved first, where one did and it was looked for."""

    playout: Playout
    first: int | None = None


class Series:
    def __init__(
        self,
        rulebook: Rulebook,
        settings: Settings,
        seats: Sequence[str],
        seed: int,
        most_decisions: int,
    ) -> None:
        self.seats = tuple(seats) or (RANDOM,) * settings.players
        self.seed = seed
        turns = len(self.seats) if len(set(self.seats)) > 1 else 1
        self.matches = [
            Match(rulebook, settings, rotated(self.seats, turn), most_decisions)
            for turn in range(turns)
        ]

    def __call__(self, number: int) -> Record:
        match = self.matches[number % len(self.matches)]
        return Record(match.play(derive(self.seed, SERIES, number)))
