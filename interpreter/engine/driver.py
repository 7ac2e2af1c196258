"""Runs a state from one decision to the next, in the fast build or the traced one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dsl.limits import MAX_STEPS
from interpreter.compiler.tables import Asking
from interpreter.engine.outcome import finish
from interpreter.engine.runtime import GameOver, Runtime
from interpreter.model.chance import BRANCH, derive, splitmix64
from interpreter.model.faults import PLAY_ERRORS
from interpreter.model.secrets import Landing
from interpreter.model.sight import trace_of
from interpreter.model.state import OPTIONS, PLAYER, SITE, Ask, Branch, Frame, State

MAIN = -1
"""In place of a branch's number, outside a `together`."""

Start = Callable[[State], Frame | None]


def open_asks(state: State) -> list[tuple[int, Ask]]:
    """Each open question with its branch, lowest seat first."""
    if not state.branches:
        return [] if state.ask is None else [(MAIN, state.ask)]
    asks = [(n, branch.ask) for n, branch in enumerate(state.branches) if branch.ask is not None]
    return sorted(asks, key=lambda pair: pair[1][PLAYER])


def ask_of(state: State, branch: int) -> Ask:
    ask = state.ask if branch == MAIN else state.branches[branch].ask
    assert ask is not None
    return ask


def seen_from(state: State, branch: int) -> State:
    """The game as a branch has it, with its own changes."""
    return state if branch == MAIN else state.branches[branch].scratch or state


def own_state(state: State, seat: int | None) -> State:
    """The game as a seat has it: inside a `together`, with its own changes."""
    for branch in state.branches:
        if branch.player == seat and branch.scratch is not None:
            return branch.scratch
    return state


def branch_seeds(state: State, draws: bool) -> Callable[[int], int]:
    """Each branch has chance of its own, so the order of the answers cannot change a draw."""
    if not draws:
        return lambda player: 0
    state.drawn += 1
    seed = splitmix64(state.seed, state.drawn)
    return lambda player: derive(seed, BRANCH, player)


class Driver:
    """A fault leaves the state half changed: `Session` goes back to the last decision."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self.most_steps: int = MAX_STEPS
        self._runs = runtime.runs
        self._counts_depth = runtime.compiled.depths.routines
        self._in_steps = [site.asking is Asking.FORMS for site in runtime.compiled.tables.sites]

    def launch(self, state: State, function: str) -> None:
        """Starts a generated function, in place of whatever was waiting."""
        state.ask = state.frame = state.fork = None
        state.branches = state.phases = state.running = ()
        state.busy = state.depth = 0
        if state.trace is not None:
            trace_of(state).step_depth = 0
        self._guarded(state, lambda: self._go(state, self.runtime.names[function](state, None)))

    def answer(self, state: State, branch: int, index: int | None) -> None:
        """Takes an option of an open question, or with None, takes the last step back."""
        if branch != MAIN:
            self._guarded(state, self._answer_branch, state, branch, index)
            return
        ask = state.ask
        if ask is None or index is None or self.runtime.traced:
            self._guarded(state, self._answer_main, state, index)
            return
        # The commonest move, with none of the calls above: each costs a tenth of it.
        state.steps, state.ask, state.value = self.most_steps, None, ask[OPTIONS][index]
        frame, runs = state.frame, self._runs
        try:
            if self._in_steps[ask[SITE]]:
                state.ask, state.value = self.runtime.picker.advance(state, ask, state.value)
                if state.ask is not None:
                    return
            while frame is not None:
                frame = runs[frame[0]](state, frame)
        except GameOver as ending:
            self._guarded(state, finish, self.runtime, state, *ending.args)
        except PLAY_ERRORS as error:
            raise self.runtime.fault(error) from None
        if state.fork is not None:
            self._guarded(state, self._go, state, None)

    def redo_branch(
        self, state: State, number: int, seed: int, below: Callable[[int], int] | None
    ) -> None:
        """For a sample: starts a branch again, and with `below`, plays it out at random."""

        def play() -> None:
            branch = self._begin(state, state.branches[number].player, seed)
            while below is not None and branch.ask is not None:
                take = partial(self._take, index=below(len(branch.ask[OPTIONS])))
                branch = self._continue(state, branch, branch.scratch, take)
            self._store(state, number, branch)
            if (frame := self._joined(state)) is not None:
                self._go(state, frame)

        self._guarded(state, play)

    def _guarded(self, state: State, play: Callable[..., None], *arguments: object) -> None:
        state.steps = self.most_steps
        try:
            try:
                play(*arguments)
                if self.runtime.traced and state.result is None:
                    self.runtime.narrator.pause(state)
                    self.runtime.provenance.prune_secrets(state)
            except GameOver as ending:
                finish(self.runtime, state, *ending.args)
        except PLAY_ERRORS as error:
            raise self.runtime.fault(error) from None

    def _take(self, state: State, index: int | None) -> Frame | None:
        """The frame to resume, or None while the choice has further steps."""
        ask = state.ask
        assert ask is not None
        if index is None:
            site, player, _, path, captured = ask
            state.ask = self.runtime.picker.reopened(state, (site, player, (), path[:-1], captured))
            return None
        value: Any = ask[OPTIONS][index]
        if self._in_steps[ask[SITE]]:
            state.ask, value = self.runtime.picker.advance(state, ask, value)
            if state.ask is not None:
                return None
        state.ask, state.value = None, value
        return state.frame

    def _go(self, state: State, frame: Frame | None) -> None:
        runs = self._runs
        while True:
            while frame is not None:
                frame = runs[frame[0]](state, frame)
            if state.fork is None:
                return
            _, players, _, _, draws = state.fork
            seed_of = branch_seeds(state, draws)
            playing = [player for player in players if player in state.alive]
            state.branches = tuple([self._begin(state, n, seed_of(n)) for n in playing])
            if (frame := self._joined(state)) is None:
                return

    def _begin(self, state: State, player: int, seed: int) -> Branch:
        assert state.fork is not None
        function, _, captured, rehearses, _ = state.fork
        scratch = None
        # A traced branch always has its own copy, since even its questions leave a trace.
        # So does one that may pause with calls in progress, where their depth is counted.
        if rehearses or self.runtime.traced or self._counts_depth:
            scratch = state.clone()
            scratch.fork, scratch.branches, scratch.rehearsing = None, (), rehearses
        entry = self.runtime.names[function]
        branch = Branch(player, scratch, None, None, (), seed, 0)
        return self._continue(state, branch, scratch, lambda on: entry(on, None, player, *captured))

    def _continue(
        self, state: State, branch: Branch, scratch: State | None, start: Start
    ) -> Branch:
        on, runs = scratch or state, self._runs
        outer = state.frame, state.ask, state.seed, state.drawn
        _, _, on.frame, on.ask, effects, on.seed, on.drawn = branch
        on.steps, on.script, on.effects = state.steps, state.script, [*effects]
        if on.trace is not None and state.trace is not None:
            on.trace.chances = state.trace.chances
        frame = start(on)
        while frame is not None:
            frame = runs[frame[0]](on, frame)
        effects, on.effects = tuple(on.effects), []
        branch = Branch(branch.player, scratch, on.frame, on.ask, effects, on.seed, on.drawn)
        state.frame, state.ask, state.seed, state.drawn = outer
        state.steps, state.script = on.steps, on.script
        if on.trace is not None and state.trace is not None:
            state.trace.chances = on.trace.chances
        return branch

    def _answer_main(self, state: State, index: int | None) -> None:
        if (frame := self._take(state, index)) is not None:
            self._go(state, frame)

    def _answer_branch(self, state: State, number: int, index: int | None) -> None:
        branch = state.branches[number]
        scratch = branch.scratch and branch.scratch.clone()  # copies of the game share the old one
        branch = self._continue(state, branch, scratch, lambda on: self._take(on, index))
        self._store(state, number, branch)
        if (frame := self._joined(state)) is not None:
            self._go(state, frame)

    @staticmethod
    def _store(state: State, number: int, branch: Branch) -> None:
        state.branches = (*state.branches[:number], branch, *state.branches[number + 1 :])

    def _joined(self, state: State) -> Frame | None:
        """Once every branch has finished, the frame that lands their effects in seat order."""
        if any(branch.ask is not None for branch in state.branches):
            return None
        if self.runtime.traced:
            self.runtime.narrator.join(state)
        in_order = sorted(state.branches, key=lambda branch: branch.player)
        state.value = tuple([effect for branch in in_order for effect in branch.effects])
        if self.runtime.traced:
            before, state.value = state.clone(), Landing(state.value)
            state.value.before = before
        state.fork, state.branches = None, ()
        return state.frame
