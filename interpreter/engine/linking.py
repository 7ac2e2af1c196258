"""Joins a build's generated functions to the parts of the kernel that they call by name."""

from collections.abc import Callable
from typing import Any

from dsl.typed.operations import last_few, position, without
from interpreter.compiler import Compiled, Module
from interpreter.kernel import deferring, lists
from interpreter.kernel.bearers import Bearers
from interpreter.kernel.decks import Decks
from interpreter.kernel.depth import go_deep, one_deeper
from interpreter.kernel.driver import Driver, Routines
from interpreter.kernel.durations import Durations, close_phase
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.grids import Grids
from interpreter.kernel.groups import Groups
from interpreter.kernel.hooks import Hooks
from interpreter.kernel.knowing.deduction import Deduction
from interpreter.kernel.matching.matchers import Matchers
from interpreter.kernel.moves import Moves
from interpreter.kernel.outcome import GameOver, Scorer
from interpreter.kernel.picker import Picker
from interpreter.kernel.sampling import Sampler
from interpreter.kernel.seating import Seating
from interpreter.kernel.state import Formula, State, Values, new_state

_BUILT_INS = (abs, dict, len, max, min, sorted, sum, tuple)
_SHARED = (close_phase, go_deep, last_few, one_deeper, position, without)


class Escaped(Exception):
    """Leaves a block, in a function that has no frames to jump between."""


def namespace() -> dict[str, Any]:
    """What generated code can name before any rulebook is linked."""
    names: dict[str, Any] = {each.__name__: each for each in _SHARED}
    names |= {kind.__name__: kind for kind in (Cause, Escaped, Fault, GameOver, State)}
    return names | {"__builtins__": {each.__name__: each for each in _BUILT_INS}}


class Linked:
    """The kernel's parts for one build. `names` is the namespace of its functions.

    If those run only in a module, `runnable` gives a build that Python can run.
    """

    def __init__(
        self,
        compiled: Compiled,
        module: Module,
        names: dict[str, Any],
        runnable: "Callable[[], Linked] | None" = None,
    ) -> None:
        program, layout, tables = compiled.program, compiled.layout, compiled.tables
        self.compiled, self.module, self.names = compiled, module, names
        self.formulas: list[Formula] = [names.get(name, _unbuilt) for name in tables.formulas]
        runs = [names[f"b{run.number}"] for run in module.runs]
        self.routines = Routines(names["game"], runs, [names[name] for name in tables.branches])
        names |= {f"COLUMN{n}": column.cells for n, column in enumerate(program.columns)}
        names["TABLE_OF"] = tuple(face.table for face in program.faces)

        twin = None if runnable is None else lambda: runnable().matchers
        self.matchers: Matchers = Matchers(layout, tables, self.formulas, self.blank_state(), twin)
        self.bearers, groups = Bearers(layout), Groups(layout, self.matchers)
        self.hooks = Hooks(layout, tables, self.bearers, self.formulas)
        self.picker = Picker(layout, tables, self.formulas, self.matchers, runnable is not None)
        self.scorer = Scorer(layout, tables, self.formulas, names["sheet"])
        self.provide(lists, Seating(layout), self.bearers, groups, self.hooks)
        self.provide(*self.changing_parts(groups))
        self.provide(deferring, Decks(layout), Grids(layout), self.matchers, self.picker)
        self.provide(Deduction(layout, self.formulas))

    def changing_parts(self, groups: Groups) -> tuple[Moves, Durations]:
        layout, conditions = self.compiled.layout, self.compiled.tables.track_conditions
        durations = Durations(layout, self.bearers, self.formulas, conditions)
        return Moves(layout, self.bearers, groups), durations

    def blank_state(self) -> State:
        return new_state(self.compiled.layout, 0)

    def sampler(self, driver: Driver) -> Sampler:
        parts = self.bearers, self.hooks, self.picker, driver
        return Sampler(self.compiled.layout, self.compiled.tables, self.formulas, parts)

    def provide(self, *parts: object) -> None:
        """Lets generated code call the public functions of each part."""
        for part in parts:
            for name in dir(part):
                if name[0].islower() and callable(member := getattr(part, name)):
                    self.names[name] = member


def _unbuilt(state: State, captured: Values) -> Any:
    """Stands for a formula that only the traced build has."""
    assert not state, "only the traced build has this formula"
