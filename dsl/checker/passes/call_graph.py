"""Which routines and hooks a piece of a Program may set off."""

from collections.abc import Iterable, Iterator

from dsl import typed
from dsl.checker.graphs import reachable


class CallGraph:
    def __init__(self, program: typed.Program) -> None:
        self._routines = program.routines
        self.hooks: dict[int, list[typed.Hook]] = {n: [] for n in range(len(program.routines))}
        for hook in program.hooks:
            self.hooks[hook.routine].append(hook)
        self._runs = {n: set(_run_by(self._rules(n))) for n in self.hooks}

    def routines_under(self, nodes: Iterable[typed.Node]) -> set[int]:
        """The routines that the nodes may run, however indirectly."""
        return reachable(_run_by(nodes), self._runs)

    def inside(self, routine: int) -> set[int]:
        """The routines that may run while the own lines of this one do."""
        return self.routines_under(self._routines[routine].body)

    def set_off_by(self, *nodes: typed.Node) -> Iterator[typed.Node]:
        """All of the nodes, and of the routines and hooks that they may set off."""
        rules = (rule for number in self.routines_under(nodes) for rule in self._rules(number))
        return typed.walk(*nodes, *rules)

    def _rules(self, routine: int) -> list[typed.Node]:
        return [self._routines[routine], *self.hooks[routine]]


def _run_by(nodes: Iterable[typed.Node]) -> Iterator[int]:
    for node in typed.walk(*nodes):
        if isinstance(node, typed.Call | typed.ActionOffer):
            yield node.routine
        elif isinstance(node, typed.Move | typed.Deal):
            yield typed.MOVE
        elif isinstance(node, typed.Hook) and node.trait is not None:
            yield typed.USE
