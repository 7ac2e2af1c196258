"""The names of the seats and a game's seed in, the bots that play those seats out."""

from collections.abc import Callable, Sequence
from functools import partial

from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.bots.bot import Bot
from interpreter.bots.random_bot import RandomBot
from interpreter.model.chance import BOT, Stream, derive

HUMAN, RANDOM = "human", "random"

BOTS: dict[str, Callable[[Stream], Bot]] = {RANDOM: RandomBot}
"""By the name that `--seats` takes. Each is made from a stream of chance that is its alone."""


class Bots:
    """The bots of one game. It stands between them and the game, which they never hold."""

    def __init__(self, seats: Sequence[str], seed: int) -> None:
        self._by_seat = {
            seat: BOTS[name](Stream(derive(seed, BOT, seat)))
            for seat, name in enumerate(seats)
            if name != HUMAN
        }

    def __contains__(self, seat: int) -> bool:
        return seat in self._by_seat

    def choose(self, game: Game, decision: Decision) -> int:
        seat = decision.player
        return self._by_seat[seat].choose(decision, partial(game.sample, seat))

    def recall(self, decision: Decision) -> None:
        if decision.player in self._by_seat:
            self._by_seat[decision.player].recall(decision)
