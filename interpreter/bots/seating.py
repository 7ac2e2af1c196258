"""Makes the bot for each seat from its name and the game's seed."""

from collections.abc import Callable, Sequence
from functools import partial

from dsl.diagnostics.catalogue import wording as shared_words
from dsl.text.printable import printable
from dsl.text.spelling import closest
from interpreter.api.decisions import Decision
from interpreter.api.game import Game
from interpreter.bots.bot import Bot
from interpreter.bots.budgets import (
    DEFAULT_ITERATIONS,
    MAX_ITERATIONS,
    MAX_SECONDS,
    SKILLED_ITERATIONS,
    Budget,
    read_budget,
)
from interpreter.bots.random_bot import RandomBot
from interpreter.bots.thinking import ThinkingBot
from interpreter.catalogue import bots as words
from interpreter.engine.backends import Backend
from interpreter.kernel.bots.thinking import Method, Strategy
from interpreter.kernel.chance import BOT, Stream, derive

HUMAN, RANDOM, GREEDY, SKILLED, SEARCH = "human", "random", "greedy", "skilled", "search"

Maker = Callable[[Stream], Bot]
"""Makes a bot from a stream of chance that is its alone. It can be pickled."""

_STRATEGIES = {
    RANDOM: Strategy(Method.RANDOM),
    GREEDY: Strategy(Method.GREEDY),
    SKILLED: Strategy(Method.SKILLED, SKILLED_ITERATIONS),
    SEARCH: Strategy(Method.SEARCH, DEFAULT_ITERATIONS),
}

BOTS: dict[str, Maker] = {
    name: RandomBot if name == RANDOM else partial(ThinkingBot, strategy=strategy)
    for name, strategy in _STRATEGIES.items()
}
"""The plain names, weakest first. `bot_named` also reads a budget after `skilled` or `search`."""


class UnknownBot(ValueError):
    """A name that is no bot's. `str()` says why, and what to write."""


def bot_named(name: str, *, others: Sequence[str] = ()) -> Maker:
    """`others` are the names, such as HUMAN, that the caller takes too: an error lists them."""
    if name in BOTS:
        return BOTS[name]
    bot, colon, written = name.partition(":")
    shown = printable(name)
    if bot in (SKILLED, SEARCH):
        budget = read_budget(written)
        if budget and budget.iterations:
            return partial(ThinkingBot, strategy=Strategy(Method(bot), budget.iterations))
        if budget:
            return partial(ThinkingBot, strategy=Strategy(Method(bot)), seconds=budget.seconds)
        raise UnknownBot(
            words.BAD_BUDGET.format(name=shown, iterations=MAX_ITERATIONS, seconds=MAX_SECONDS)
        )
    known = [*others, *BOTS]
    if colon and bot in known:
        raise UnknownBot(words.NO_BUDGET.format(name=shown, bot=bot))
    problem = words.UNKNOWN_BOT.format(name=shown, known=", ".join(known))
    meant = closest(bot, known)
    raise UnknownBot(
        f"{problem} {shared_words.DID_YOU_MEAN.format(name=meant)}" if meant else problem
    )


def budget_of(name: str) -> Budget | None:
    """None for a bot that has no budget. Raises UnknownBot."""
    bot_named(name)
    bot, _, written = name.partition(":")
    if bot not in (SKILLED, SEARCH):
        return None
    return read_budget(written) or Budget(_STRATEGIES[bot].playouts)


def strategy_of(name: str) -> Strategy | None:
    """What the kernel needs to play as that bot. None for one that reads the clock."""
    budget, strategy = budget_of(name), _STRATEGIES.get(name.partition(":")[0])
    if budget is None or strategy is None:
        return strategy
    return Strategy(strategy.method, budget.iterations) if budget.iterations else None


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
