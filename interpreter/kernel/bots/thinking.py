"""The calls in which a bot thinks about one decision."""

from enum import Enum
from typing import Final, NamedTuple

from interpreter.kernel.bots.forced_wins import ForcedWins
from interpreter.kernel.bots.greedy import Greedy
from interpreter.kernel.bots.playouts import SEARCH_ARENA, Playouts, Problem
from interpreter.kernel.bots.priors import Priors
from interpreter.kernel.bots.search import Rating, Search
from interpreter.kernel.bots.self_play import SelfPlay
from interpreter.kernel.chance import Stream
from interpreter.kernel.driver import Driver
from interpreter.kernel.faults import Fault
from interpreter.kernel.layout import Layout
from interpreter.wasm.intrinsics import reset_arena, use_arena

PATIENCE: Final = 3_000
"""After so many of its own decisions a bot moves at random more and more, and always after three
times as many. Careful players can put an ending off for ever, where random ones cannot."""
PATIENCE_WHEN_STUCK: Final = 200
"""The same where it sees nothing to gain, and has no rival to wait for: it may have to give up."""


class Method(Enum):
    RANDOM = "random"
    GREEDY = "greedy"
    SKILLED = "skilled"
    SEARCH = "search"


class Strategy(NamedTuple):
    """A bot, as plain data. Only SKILLED and SEARCH read `playouts`."""

    method: Method
    playouts: int = 0


class Move(NamedTuple):
    """`work` is what the choice cost, in about microseconds of a module. No clock is read."""

    option: int
    work: int
    playouts: int = 0


class Thinking:
    """Every public method is exported by a module."""

    def __init__(self, layout: Layout, driver: Driver, playouts: Playouts) -> None:
        self.playouts, self._self_play = playouts, SelfPlay(layout, driver, playouts)
        self._forced_wins = ForcedWins(playouts)
        self._search, self._greedy = Search(playouts), Greedy(playouts)

    def choose(self, problem: Problem, strategy: Strategy) -> Move:
        """A bot's whole choice. `problem.stream` is the bot's own, and lasts for the game.

        One that thinks draws from it once for each decision, even a forced one, so the stream also
        tells how long the game has lasted. A forced or random move reads no state.
        """
        own, count = problem.stream, problem.count
        if strategy.method is Method.RANDOM:
            return Move(own.randrange(count), 0)
        rng = problem.stream = Stream(own.bits())
        if count == 1:
            return Move(0, 0)
        # It plays the move that it rates best only if its patience is at least this.
        needed, option = own.drawn / (1 + rng.randrange(2_000) / 1_000), -1
        outer = use_arena(SEARCH_ARENA)
        if needed <= PATIENCE:
            try:
                ratings = self.rate(problem, strategy)
                allowed = [rating for rating in ratings if rating.index in problem.allowed]
                best = allowed[0] if allowed else ratings[0]
                has_rivals = not self.playouts.standings.is_shared
                if best.sees_a_gain or needed <= PATIENCE_WHEN_STUCK or has_rivals:
                    option = best.index
            except Fault:
                pass
        use_arena(outer)
        option = rng.randrange(count) if option < 0 else option
        return Move(option, problem.work // 1_000, problem.playouts)

    def rate(self, problem: Problem, strategy: Strategy) -> list[Rating]:
        """The choices, best first. They last until the next call.

        Raises Fault if no sample can be played.
        """
        use_arena(SEARCH_ARENA)
        reset_arena(SEARCH_ARENA)
        if strategy.method is Method.GREEDY:
            ratings = self._greedy.rank(problem)
        else:
            ratings = self._search.rank(
                problem, strategy.playouts, strategy.method is Method.SKILLED
            )
        if ratings[0].is_sure or not self.playouts.standings.can_win(problem.priors.for_stakes):
            return ratings
        choices = [rating.index for rating in ratings]
        is_end_near = any(rating.ended > 0 for rating in ratings)
        if (winning := self._forced_wins.first_move(problem, choices, is_end_near)) >= 0:
            ratings = sorted(ratings, key=lambda rating: rating.index != winning)
            ratings[0].sees_a_gain = ratings[0].is_sure = True
        return ratings

    def learn(self) -> Priors:
        return self._self_play.learn()
