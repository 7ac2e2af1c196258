"""Bots that think about a game which the kernel plays, and whose knowledge it keeps."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from interpreter.kernel.bots.playouts import Problem
from interpreter.kernel.bots.priors import Priors
from interpreter.kernel.bots.thinking import Method, Move, Strategy, Thinking
from interpreter.kernel.chance import Stream
from interpreter.kernel.driver import Driver, ask_of, own_state
from interpreter.kernel.knowing.doubts import Doubts
from interpreter.kernel.knowing.hands import shown_in_hands
from interpreter.kernel.knowing.knowledge import Knowledge, new_knowledge
from interpreter.kernel.knowing.unseen import unseen_in
from interpreter.kernel.knowing.visibility import Visibility
from interpreter.kernel.state import OPTIONS, PLAYER, Ask, State, Values, starting_state
from interpreter.wasm.intrinsics import check_interrupt, use_arena

GAME_ARENA: Final = 2


class Past(NamedTuple):
    """A game so far, and the question that is open. `moves` has each branch and then its answer."""

    seed: int
    starts: Values
    moves: Sequence[int]
    seat: int
    branch: int


class Thinkers:
    def __init__(
        self, thinking: Thinking, driver: Driver, visibility: Visibility, doubts: Doubts
    ) -> None:
        self.thinking, self._driver = thinking, driver
        self._visibility, self._doubts = visibility, doubts

    def choose_after(
        self, past: Past, strategy: Strategy, priors: Priors, stream: Stream
    ) -> Move | None:
        """Plays a game again as far as it has gone, and then chooses for the seat."""
        layout, moves = self._visibility.layout, past.moves
        use_arena(GAME_ARENA)
        state = starting_state(layout, past.seed, past.starts)
        state.knowledge = new_knowledge(len(layout.seats))
        self._driver.start(state)
        for at in range(0, len(moves), 2):
            self._doubts.knows_every_value(state, past.seat)
            self._driver.answer(state, moves[at], moves[at + 1])
            check_interrupt()
        return self.choose(state, ask_of(state, past.branch), strategy, priors, stream, ())

    def choose(
        self,
        state: State,
        ask: Ask,
        strategy: Strategy,
        priors: Priors,
        stream: Stream,
        allowed: Sequence[int],
    ) -> Move | None:
        """None if the seat may lack a secret value, which only the traced build can draw afresh."""
        seat, count = ask[PLAYER], len(ask[OPTIONS])
        known: Knowledge = state.knowledge
        is_sure = self._doubts.knows_every_value(state, seat)
        problem = Problem(seat, count, priors, sorted(known.face_down), [state], None, stream)
        problem.allowed = allowed
        if count > 1 and strategy.method is not Method.RANDOM:
            if not is_sure:
                return None
            own = own_state(state, seat)
            problem.unseen = unseen_in(
                self._visibility, own, seat, shown_in_hands(self._visibility, own, seat)
            )
        return self.thinking.choose(problem, strategy)
