"""Makes the bot for each seat from its name and the game's seed."""

from collections.abc import Callable, Sequence
from functools import partial

from dsl.diagnostics.catalogue.wording import DID_YOU_MEAN
from dsl.text.printable import printable
from dsl.text.spelling import closest
from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.bots.bot import Bot
from interpreter.bots.budgets import MAX_ITERATIONS, MAX_SECONDS, Budget, read_budget
from interpreter.bots.random_bot import RandomBot
from interpreter.bots.thinking import ThinkingBot
from interpreter.catalogue import bots as words
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import BOT, Stream, derive

HUMAN, RANDOM, GREEDY, SEARCH = "human", "random", "greedy", "search"

Maker = Callable[[Stream], Bot]
"""Makes a bot from a stream of chance that is its alone. It can be pickled."""

BOTS: dict[str, Maker] = {
    RANDOM: RandomBot,
    GREEDY: partial(ThinkingBot, budget=None),
    SEARCH: partial(ThinkingBot, budget=Budget()),
}
"""The plain names, weakest first. `bot_named` also reads a budget after `search`."""


class UnknownBot(ValueError):
    """A name that is no bot's. `str()` says why, and what to write."""


def bot_named(name: str, *, others: Sequence[str] = ()) -> Maker:
    """`others` are the names, such as HUMAN, that the caller takes too: an error lists them."""
    if name in BOTS:
        return BOTS[name]
    bot, colon, written = name.partition(":")
    shown = printable(name)
    if bot == SEARCH:
        if budget := read_budget(written):
            return partial(ThinkingBot, budget=budget)
        raise UnknownBot(
            words.BAD_BUDGET.format(name=shown, iterations=MAX_ITERATIONS, seconds=MAX_SECONDS)
        )
    known = [*others, *BOTS]
    if colon and bot in known:
        raise UnknownBot(words.NO_BUDGET.format(name=shown, bot=bot))
    problem = words.UNKNOWN_BOT.format(name=shown, known=", ".join(known))
    meant = closest(bot, known)
    raise UnknownBot(f"{problem} {DID_YOU_MEAN.format(name=meant)}" if meant else problem)


def budget_of(name: str) -> Budget | None:
    """None for a bot that has no budget. Raises UnknownBot."""
    bot_named(name)
    bot, _, written = name.partition(":")
    return (read_budget(written) or Budget()) if bot == SEARCH else None


class Bots:
    """The bots of one game. It stands between them and the game, which they never hold."""

    def __init__(self, seats: Sequence[str], seed: int, backend: Backend | None = None) -> None:
        self._backend = backend
        self._by_seat = {
            seat: bot_named(name)(Stream(derive(seed, BOT, seat)))
            for seat, name in enumerate(seats)
            if name != HUMAN
        }

    def __contains__(self, seat: int) -> bool:
        return seat in self._by_seat

    def choose(self, game: Game, decision: Decision) -> int:
        seat = decision.player
        return self._by_seat[seat].choose(decision, partial(game.sample, seat), self._backend)

    def recall(self, decision: Decision) -> None:
        if decision.player in self._by_seat:
            self._by_seat[decision.player].recall(decision)
