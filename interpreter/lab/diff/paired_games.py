"""Two matches and a game's number in; that game under each out, unless its time runs out."""

from typing import NamedTuple

from interpreter.lab.budget import Deadline
from interpreter.lab.matches import GameOutcome, Match
from interpreter.model.chance import SERIES, derive

SHORT_GAME = 1000
"""Decisions that random players may make without a look at the clock, which would slow them."""


class Pair(NamedTuple):
    """`moves` has the index of each choice in the old game, if the two differ and bots thought."""

    old: GameOutcome
    new: GameOutcome
    moves: tuple[int, ...] = ()


class _OutOfTime(Exception):
    pass


def are_unlike(old: GameOutcome, new: GameOutcome) -> bool:
    return (old.decisions, old.winners, old.scores) != (new.decisions, new.winners, new.scores)


class PairPlayer:
    """A game has the seed and the seats that `simulate` gives the game of that number."""

    def __init__(self, old: Match, new: Match, seed: int) -> None:
        self._seed = seed
        turns = zip(old.rotations(), new.rotations(), strict=True)
        self._turns = [(_Side(before), _Side(after)) for before, after in turns]

    def __call__(self, task: tuple[int, Deadline | None]) -> Pair | None:
        number, deadline = task
        seed = derive(self._seed, SERIES, number)
        old, new = self._turns[number % len(self._turns)]
        try:
            (before, moves), (after, _) = old.play(seed, deadline), new.play(seed, deadline)
        except _OutOfTime:
            return None
        return Pair(before, after, tuple(moves) if are_unlike(before, after) else ())


class _Side:
    def __init__(self, match: Match) -> None:
        most = min(match.most_decisions, SHORT_GAME)
        self._whole, self._short = match, Match(match.rulebook, match.settings, match.seats, most)
        self._was_short = True

    def play(self, seed: int, deadline: Deadline | None) -> tuple[GameOutcome, list[int]]:
        """Each of its three ways gives the same game."""
        moves: list[int] = []
        if self._whole.is_random and deadline is None:
            return self._whole.play(seed), moves
        is_worth_a_try = self._whole.is_random and self._was_short
        if is_worth_a_try and (playout := self._short.play(seed)).decisions < SHORT_GAME:
            return playout, moves

        def heed(index: int) -> None:
            if deadline is not None and not deadline.left:
                raise _OutOfTime
            if not self._whole.is_random:
                moves.append(index)

        playout = self._whole.play_move_by_move(seed, heed)
        self._was_short = playout.decisions < SHORT_GAME
        return playout, moves
