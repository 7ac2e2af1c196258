"""The calls in which a bot thinks about one decision."""

from typing import Final

from interpreter.kernel.bots.greedy import Greedy
from interpreter.kernel.bots.playouts import PLAYOUT_ARENA, SEARCH_ARENA, Playouts, Problem
from interpreter.kernel.bots.search import Rating, Search
from interpreter.kernel.chance import GAME, Stream, derive
from interpreter.kernel.driver import Driver, ask_of, first_open
from interpreter.kernel.faults import Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import OPTIONS, Outcome, new_state
from interpreter.wasm.intrinsics import reset_arena, use_arena

TRIAL_GAMES: Final = 12
MAX_TRIAL_LENGTH: Final = 300
"""The random games, of so many decisions at most, that tell whether a game is for stakes."""


class Thinking:
    """Every public method is exported by a module. Each raises Fault if no sample can be played."""

    def __init__(self, layout: Layout, driver: Driver, playouts: Playouts) -> None:
        self._layout, self._driver, self.playouts = layout, driver, playouts
        self._has_hint = playouts.standings.has_hint
        self._search, self._greedy = Search(playouts), Greedy(playouts)

    def search(self, problem: Problem, playouts: int) -> list[Rating]:
        use_arena(SEARCH_ARENA)
        return self._search.rank(problem, playouts)

    def greedy(self, problem: Problem) -> list[Rating]:
        use_arena(SEARCH_ARENA)
        return [self._greedy.best(problem)]

    def is_for_stakes(self) -> bool:
        """Whether what one wins the others lose, as with chips."""
        any_won = False
        use_arena(PLAYOUT_ARENA)
        for seed in range(0 if self._has_hint else TRIAL_GAMES):
            reset_arena(PLAYOUT_ARENA)
            result = self._trial(seed)
            if result is None or sum(result.scores) != 0:
                return False
            any_won = any_won or any(result.scores)
        return any_won

    def _trial(self, seed: int) -> Outcome | None:
        state, dice = new_state(self._layout, derive(seed, GAME)), Stream(seed)
        try:
            self._driver.start(state)
            for _ in range(MAX_TRIAL_LENGTH):
                if state.result is None:
                    branch = first_open(state)
                    options = ask_of(state, branch)[OPTIONS]
                    self._driver.answer(state, branch, dice.below(len(options)))
        except Fault:
            return None
        return state.result
