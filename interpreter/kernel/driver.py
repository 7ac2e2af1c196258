"""Runs a state from one decision to the next."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from attrs import frozen

from interpreter.kernel.chance import BRANCH, derive, splitmix64
from interpreter.kernel.lists import with_item
from interpreter.kernel.outcome import GameOver, Scorer
from interpreter.kernel.picker import Picker
from interpreter.kernel.plans import Asking, Tables
from interpreter.kernel.state import OPTIONS, PLAYER, SITE, Ask, Branch, Frame, State, Values

MAIN: Final = -1
"""In place of a branch's number, outside a `together`."""

Entry = Callable[[State, Frame | None], Frame | None]
"""A generated function that can pause. It takes its caller's frame, and gives the next to run."""


@frozen
class Routines:
    """The generated functions that play. A branch's also takes its player and captured values."""

    game: Entry
    runs: Sequence[Callable[[State, Frame], Frame | None]]
    branches: Sequence[Callable[[State, Frame | None, int, Values], Frame | None]]


def first_open(state: State) -> int:
    """The branch whose question is for the lowest seat, or MAIN."""
    first = MAIN
    for number, branch in enumerate(state.branches):
        if branch.ask is not None and (
            first == MAIN or branch.ask[PLAYER] < ask_of(state, first)[PLAYER]
        ):
            first = number
    return first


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
    scratch = None if branch == MAIN else state.branches[branch].scratch
    return state if scratch is None else scratch


def own_state(state: State, seat: int | None) -> State:
    """The game as a seat has it: inside a `together`, with its own changes."""
    for branch in state.branches:
        if branch.player == seat and branch.scratch is not None:
            return branch.scratch
    return state


class Driver:
    """A fault leaves the state half changed.

    With `copies_for_branches`, every branch has a copy of the game, and not only one that must see
    its own changes.
    """

    def __init__(
        self,
        routines: Routines,
        tables: Tables,
        picker: Picker,
        scorer: Scorer,
        copies_for_branches: bool,
    ) -> None:
        self._game, self._runs, self._branches = routines.game, routines.runs, routines.branches
        self._picker, self._scorer = picker, scorer
        self._copies_for_branches = copies_for_branches
        self._in_steps = [site.asking is Asking.FORMS for site in tables.sites]
        self._has_steps, self.has_forks = any(self._in_steps), bool(routines.branches)

    def start(self, state: State) -> None:
        """Plays a new game up to its first decision."""
        self.enter(state, self._game)

    def enter(self, state: State, entry: Entry) -> None:
        state.steps = state.budget
        try:
            self._go(state, entry(state, None))
        except GameOver as over:
            self._finish(state, over)

    def answer(self, state: State, branch: int, index: int | None) -> None:
        """Takes an option of an open question, or with None, takes the last step back."""
        state.steps = state.budget
        try:
            if self.has_forks and branch != MAIN:
                frame = self._answer_branch(state, branch, index)
            else:
                frame = self._take(state, index)
            if frame is not None:
                self._go(state, frame)
        except GameOver as over:
            self._finish(state, over)

    def redo_branch(
        self, state: State, number: int, seed: int, randrange: Callable[[int], int] | None
    ) -> None:
        """For a sample: starts a branch again, and with `randrange`, plays it out at random."""
        state.steps = state.budget
        try:
            branch = self._begin(state, state.branches[number].player, seed)
            while randrange is not None and branch.ask is not None:
                index = randrange(len(branch.ask[OPTIONS]))
                branch = self._continue(state, branch, branch.scratch, index)
            state.branches = with_item(state.branches, number, branch)
            frame = self._joined(state)
            if frame is not None:
                self._go(state, frame)
        except GameOver as over:
            self._finish(state, over)

    def _finish(self, state: State, over: GameOver) -> None:
        self._scorer.finish(state, over)

    def _take(self, state: State, index: int | None) -> Frame | None:
        """The frame to resume, or None while the choice has further steps."""
        ask = state.ask
        assert ask is not None
        if index is None:
            if self._has_steps:
                site, player, _, path, captured = ask
                state.ask = self._picker.reopened(state, (site, player, (), path[:-1], captured))
            return None
        value: Any = ask[OPTIONS][index]
        if self._has_steps and self._in_steps[ask[SITE]]:
            state.ask, value = self._picker.advance(state, ask, value)
            if state.ask is not None:
                return None
        state.ask, state.value = None, value
        return state.frame

    def _go(self, state: State, frame: Frame | None) -> None:
        runs = self._runs
        while True:
            while frame is not None:
                frame = runs[frame[0]](state, frame)
            if not self.has_forks or state.fork is None:
                return
            self._fork(state)
            frame = self._joined(state)
            if frame is None:
                return

    def _fork(self, state: State) -> None:
        """Each branch has chance of its own, so the order of the answers cannot change a draw."""
        assert state.fork is not None
        _, players, _, _, draws = state.fork
        state.drawn += int(draws)
        seed = splitmix64(state.seed, state.drawn) if draws else 0
        branches: list[Branch] = []
        for player in players:
            if player in state.alive:
                own = derive(seed, BRANCH, player) if draws else 0
                branches.append(self._begin(state, player, own))
        state.branches = tuple(branches)

    def _begin(self, state: State, player: int, seed: int) -> Branch:
        assert state.fork is not None
        scratch, rehearses = None, state.fork[3]
        if rehearses or self._must_copy(state):
            scratch = self._copy(state)
            scratch.fork, scratch.branches, scratch.rehearsing = None, (), rehearses
        return self._continue(state, Branch(player, None, None, None, (), seed, 0), scratch, None)

    def _must_copy(self, state: State) -> bool:
        return self._copies_for_branches

    def _copy(self, state: State) -> State:
        return state.clone()

    def _continue(
        self, state: State, branch: Branch, scratch: State | None, index: int | None
    ) -> Branch:
        """Runs a branch from its start if it has no question yet, or else from that answer."""
        assert state.fork is not None
        on, runs = state if scratch is None else scratch, self._runs
        waiting, ask, seed, drawn = state.frame, state.ask, state.seed, state.drawn
        on.frame, on.ask, on.seed, on.drawn = branch.frame, branch.ask, branch.seed, branch.drawn
        on.steps, on.script, on.effects = state.steps, state.script, list(branch.effects)
        if branch.ask is None:
            frame = self._branches[state.fork[0]](on, None, branch.player, state.fork[2])
        else:
            frame = self._take(on, index)
        while frame is not None:
            frame = runs[frame[0]](on, frame)
        effects, on.effects = tuple(on.effects), []
        branch = Branch(branch.player, scratch, on.frame, on.ask, effects, on.seed, on.drawn)
        state.frame, state.ask, state.seed, state.drawn = waiting, ask, seed, drawn
        state.steps, state.script = on.steps, on.script
        return branch

    def _answer_branch(self, state: State, number: int, index: int | None) -> Frame | None:
        branch = state.branches[number]
        # Copies of the game share the old scratch.
        scratch = None if branch.scratch is None else self._copy(branch.scratch)
        branch = self._continue(state, branch, scratch, index)
        state.branches = with_item(state.branches, number, branch)
        return self._joined(state)

    def _joined(self, state: State) -> Frame | None:
        """Once every branch has finished, the frame that lands their effects in seat order."""
        for branch in state.branches:
            if branch.ask is not None:
                return None
        state.value = self._effects(state)
        state.fork, state.branches = None, ()
        return state.frame

    def _effects(self, state: State) -> Values:
        in_order = sorted(state.branches, key=lambda branch: branch.player)
        return tuple([effect for branch in in_order for effect in branch.effects])
