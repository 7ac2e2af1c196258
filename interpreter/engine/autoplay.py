"""Whole games between random players, with no pause, log or knowledge.

Each seat draws as the `random` bot does, so the game is the one that those bots would play.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from interpreter.compiler import Build, Compiled
from interpreter.compiler.tables import Asking
from interpreter.engine.driver import branch_seeds
from interpreter.engine.outcome import finish
from interpreter.engine.runtime import PLAY_ERRORS, GameOver, Runtime
from interpreter.model.chance import BOT, GAME, derive, outputs
from interpreter.model.faults import MOST_STEPS
from interpreter.model.state import Ask, Outcome, State, Values


class Autoplayed(NamedTuple):
    """`outcome` is None for a game that was stopped at the most decisions allowed."""

    outcome: Outcome | None
    decisions: int


class _Stopped(Exception):
    pass


class Autoplayer:
    def __init__(self, compiled: Compiled) -> None:
        self._runtime = Runtime(compiled, Build.AUTOPLAY)
        self._runtime.names["answer_at_random"] = self._answer_at_random
        self._runtime.names["run_branches"] = _run_branches
        self._in_steps = [site.asking is Asking.FORMS for site in compiled.tables.sites]
        self._outputs: list[Iterator[int]] = []
        self._left = 0

    def play(self, seed: int, most_decisions: int) -> Autoplayed:
        runtime, layout = self._runtime, self._runtime.compiled.layout
        state = State(layout, derive(seed, GAME))
        self._outputs = [outputs(derive(seed, BOT, seat)) for seat in layout.seats]
        self._left = most_decisions
        try:
            try:
                runtime.names["game"](state)
            except GameOver as ending:
                finish(runtime, state, *ending.args)
        except _Stopped:
            return Autoplayed(None, most_decisions)
        except PLAY_ERRORS as error:
            raise runtime.fault(error) from None
        return Autoplayed(state.result, most_decisions - self._left)

    def _answer_at_random(
        self, state: State, site: int, player: int, options: Values, captured: Values
    ) -> Any:
        ask: Ask | None = None
        while True:
            if not self._left:
                raise _Stopped
            self._left -= 1
            state.steps = MOST_STEPS
            size = len(options)
            option = options[next(self._outputs[player]) * size >> 64 if size > 1 else 0]
            if not self._in_steps[site]:
                return option
            ask, answer = self._runtime.picker.advance(
                state, ask or (site, player, options, (), captured), option
            )
            if ask is None:
                return answer
            options = ask[2]


def _run_branches(
    state: State,
    branch: Callable[..., object],
    players: Sequence[int],
    captured: Values,
    rehearses: bool,
    draws: bool,
) -> Values:
    alive = state.alive
    if not rehearses and not draws:
        for player in sorted(players):
            if player in alive:
                branch(state, player, *captured)
        effects, state.effects = state.effects, ()
        return effects
    seed_of, effects = branch_seeds(state, draws), ()
    for player in sorted(players):
        if player in alive:
            scratch = state.clone()
            scratch.rehearsing, scratch.seed, scratch.drawn = rehearses, seed_of(player), 0
            branch(scratch, player, *captured)
            effects += scratch.effects
            state.steps = scratch.steps
    return effects
