"""For a sample: the effects of a `together` that have yet to land."""

from interpreter.engine.machine import Machine
from interpreter.engine.redrawing import Redraw
from interpreter.model.chance import MASK
from interpreter.model.knowledge import Draw
from interpreter.model.secrets import Landing, Output, Secret, replaced
from interpreter.model.state import Ask, Branch, State, Values

_UNANSWERED: Ask = (0, 0, (), (), ())


class Pending:
    def __init__(self, machine: Machine, secrets: Redraw, seat: int, below: Draw) -> None:
        self._machine, self._secrets, self._seat, self._below = machine, secrets, seat, below

    def in_frame(self, variables: Values) -> Values:
        """A split loop keeps how many items it has done in the variable after its items."""
        for index, effects in enumerate(variables):
            if type(effects) is Landing:
                redrawn = self._landing(effects, variables[index + 1])
                return (*variables[:index], redrawn, *variables[index + 1 :])
        return variables

    def effects(self, true: Values) -> Values:
        """Those that follow the marker of a secret step are replaced by its new ones."""
        redrawn, index = [], 0
        while index < len(true):
            redrawn.append(effect := true[index])
            index += 1
            if len(effect) > 1 and type(effect[1]) is Secret and effect[1].key is Output.EFFECTS:
                redrawn += self._secrets.value(effect[1])
                index += len(effect[1])
        return tuple(redrawn)

    def _landing(self, true: Landing, done: int) -> Values:
        """Another seat's branch that has not begun to land is played again."""
        redrawn, start = [None] * done, 0
        for branch in sorted(true.before.branches, key=lambda branch: branch.player):
            end = start + len(branch.effects)
            if start >= done and branch.player != self._seat:
                redrawn += self._played_again(true.before, branch)
            else:
                redrawn += self.effects(true[max(start, done) : end])
            start = end
        return tuple(redrawn)

    def _played_again(self, before: State, branch: Branch) -> Values:
        state = self._secrets.game_as_it_was(before)
        state.fork = replaced(state.fork, self._secrets.value)
        state.branches = branch, branch._replace(ask=_UNANSWERED)  # so that nothing lands
        self._machine.traced.redo_branch(state, 0, self._below(MASK + 1), self._below)
        return state.branches[0].effects
