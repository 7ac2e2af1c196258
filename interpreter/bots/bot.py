"""What every bot is given, and what it gives back."""

from collections.abc import Callable
from typing import Protocol

from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.engine.backends import Backend

Sampler = Callable[[int], Game]
"""From a seed, a playable copy of the game in which all that the seat cannot know is redrawn."""


class Bot(Protocol):
    def choose(self, decision: Decision, sample: Sampler, backend: Backend | None = None) -> int:
        """The index of one of `decision.choices`."""

    def recall(self, decision: Decision) -> None:
        """Hears of a decision that it answered before a save, so as to go on as it would have."""
