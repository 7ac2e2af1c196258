"""Whole games between random players, with no pause, log or knowledge.

Each seat draws as the `random` bot does, so the game is the one that those bots would play.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from dsl.limits import MAX_STEPS
from interpreter.compiler import Build, Compiled
from interpreter.engine.driver import branch_seeds
from interpreter.engine.outcome import Measured, finish, read_measures
from interpreter.engine.runtime import GameOver, Runtime
from interpreter.model.chance import BOT, GAME, derive, outputs
from interpreter.model.faults import PLAY_ERRORS, Cause, Fault
from interpreter.model.state import OPTIONS, Ask, Outcome, State, Values


class Autoplayed(NamedTuple):
    """`outcome` is None for a game that was stopped at the most decisions allowed."""

    outcome: Outcome | None
    decisions: int
    state: State


class Stopped(Exception):
    pass


class _Table(State):
    """A state with its players: each seat's random numbers, and the decisions still allowed."""

    __slots__ = ("decisions", "dice")
    decisions: int
    dice: list[Iterator[int]]


class Autoplayer:
    def __init__(self, compiled: Compiled) -> None:
        self._runtime = Runtime(compiled, Build.AUTOPLAY)
        self._runtime.names["answer_in_steps"] = self._answer_in_steps
        self._runtime.names["run_branches"] = _run_branches
        self._runtime.names["Stopped"] = Stopped
        self._runtime.names["test_invariants"] = self._test_invariants
        self._invariants = [self._runtime.formulas[n] for n, _ in compiled.tables.invariants]

    def play(self, seed: int, most_decisions: int) -> Autoplayed:
        runtime, layout = self._runtime, self._runtime.compiled.layout
        state = _Table(layout, derive(seed, GAME))
        state.dice = [outputs(derive(seed, BOT, seat)) for seat in layout.seats]
        state.decisions = most_decisions
        try:
            try:
                runtime.names["game"](state)
            except GameOver as ending:
                finish(runtime, state, *ending.args)
            self._test_invariants(state)
        except Stopped:
            return Autoplayed(None, most_decisions, state)
        except PLAY_ERRORS as error:
            raise runtime.fault(error) from None
        return Autoplayed(state.result, most_decisions - state.decisions, state)

    def measures(self, state: State) -> tuple[Measured, ...]:
        return read_measures(self._runtime, state)

    def _test_invariants(self, state: State) -> None:
        """In a branch's own copy of the game this may be a false alarm: callers play it again."""
        for holds in self._invariants:
            if not holds(state, ()):
                raise Fault(Cause.BROKEN_ALWAYS, "")

    def _answer_in_steps(
        self, state: _Table, site: int, player: int, options: Values, captured: Values
    ) -> Values:
        ask: Ask | None = (site, player, options, (), captured)
        if self._invariants:
            self._test_invariants(state)
        while ask is not None:
            state.decisions -= 1
            if state.decisions < 0:
                raise Stopped
            state.steps, options = MAX_STEPS, ask[OPTIONS]
            index = next(state.dice[player]) * len(options) >> 64 if len(options) > 1 else 0
            ask, answer = self._runtime.picker.advance(state, ask, options[index])
        return answer


def _run_branches(
    state: _Table,
    branch: Callable[..., object],
    players: Sequence[int],
    captured: Values,
    rehearses: bool,
    draws: bool,
) -> list[Values]:
    """Every branch adds to one list, since they run whole and in seat order."""
    alive = state.alive
    state.effects = []
    seed_of = branch_seeds(state, draws) if rehearses or draws else None
    for player in sorted(players):
        if player not in alive:
            continue
        if seed_of is None:
            branch(state, player, *captured)
            continue
        scratch = state.clone()
        assert isinstance(scratch, _Table)
        scratch.dice, scratch.decisions = state.dice, state.decisions
        scratch.rehearsing, scratch.seed, scratch.drawn = rehearses, seed_of(player), 0
        branch(scratch, player, *captured)
        state.steps, state.decisions = scratch.steps, scratch.decisions
    effects, state.effects = state.effects, []
    return effects
