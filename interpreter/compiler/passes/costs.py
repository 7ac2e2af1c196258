"""Works out how many steps to charge for each run of a rule that may run many times.

A count of passes would miss a long body, a walk through a long list and a growing log. All that
can be told beforehand is added up here, so an ordinary loop still pays with one subtraction.
"""

from collections.abc import Iterable
from typing import NamedTuple

from dsl import typed
from dsl.typed import Op, Sort
from dsl.typed.operations import OPERATIONS, Declaration
from interpreter.compiler.passes.facts import Facts, is_op
from interpreter.compiler.trees import (
    Expr,
    S,
    literal,
)
from interpreter.kernel.layout import ITEMS_IN_A_STEP

NODES_IN_A_STEP = 20
QUERY_WALKS = 4
"""A query is that much slower for each item than a plain search of a list."""

# In steps, for what the traced build keeps of each.
LOG_LINE = 3
DRAW = 20
LOGGED_LIST = 50
SHOWING = 200

_LOGGED = (typed.Say, typed.ChangeTrack, typed.Move, typed.Deal, typed.Reveal, typed.RevealTrack)
_LOGGED_WHOLE = (typed.Say, typed.ChangeTrack, typed.Reveal, typed.RevealTrack, typed.Call)
_PAY_FOR_THEMSELVES = (typed.Loop, typed.ForEach)


class Cost(NamedTuple):
    """`walks` go through a list of unknown length. Each is charged the state's `list_cost`."""

    nodes: int = 0
    walks: int = 0

    @property
    def is_heavy(self) -> bool:
        return self.nodes >= 20 * NODES_IN_A_STEP

    @property
    def is_slight(self) -> bool:
        return not self.is_heavy and not self.walks

    @property
    def code(self) -> Expr:
        steps = literal(1 + self.nodes // NODES_IN_A_STEP)
        if not self.walks:
            return steps
        return steps + (S.list_cost if self.walks == 1 else literal(self.walks) * S.list_cost)


class Costs:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._of_calls: dict[int, Cost] = {}
        self._of_nodes: dict[int, tuple[typed.Node, Cost]] = {}
        """By id. Each node is kept, so that no other takes its id."""

    def of(self, *nodes: typed.Node | None) -> Cost:
        return _total(self._of_node(node) for node in nodes if node is not None)

    def _of_node(self, node: typed.Node) -> Cost:
        if id(node) not in self._of_nodes:
            self._of_nodes[id(node)] = node, self._work_out(node)
        return self._of_nodes[id(node)][1]

    def _work_out(self, node: typed.Node) -> Cost:
        match node:
            case typed.Choose(otherwise=tuple(otherwise)):
                return self.of(*otherwise)
            case typed.If():
                ways = zip(self.of(*node.then), self.of(*node.otherwise), strict=True)
                return _total([self.of(node.condition), Cost(*map(max, ways))])
            case typed.Choose(otherwise=None):
                return Cost(1)  # The budget starts afresh at its question.
        parts = list(typed.children(node))
        if isinstance(node, _PAY_FOR_THEMSELVES):
            parts = [part for part in parts if isinstance(part, typed.Expression)]
        walks = 0 if _declared(node).reads_one_item else sum(map(_may_be_long, parts))
        walks *= QUERY_WALKS if isinstance(node, typed.Query) else 1
        own = Cost(1 + NODES_IN_A_STEP * _steps(node), walks + isinstance(node, typed.Move))
        return _total([own, self._of_call(node), _logged_lists(node), self.of(*parts)])

    def _of_call(self, node: typed.Node) -> Cost:
        """What is not light pays for itself."""
        called: typed.Routine | typed.Function
        if isinstance(node, typed.Call):
            called = self._facts.program.routines[node.routine]
        elif isinstance(node, typed.CallValue):
            called = self._facts.program.functions[node.function]
        else:
            return Cost()
        if id(called) not in self._of_calls:
            is_light = self._facts.is_light(called)
            self._of_calls[id(called)] = self.of(*called.body) if is_light else Cost()
        return self._of_calls[id(called)]


def _declared(node: typed.Node) -> Declaration:
    return OPERATIONS[node.op] if isinstance(node, typed.Operation) else Declaration()


def _total(costs: Iterable[Cost]) -> Cost:
    nodes = walks = 0
    for cost in costs:
        nodes += cost.nodes
        walks += cost.walks
    return Cost(nodes, walks)


def _steps(node: typed.Node) -> int:
    if isinstance(node, typed.Constant) and isinstance(node.value, tuple):
        return len(node.value) // ITEMS_IN_A_STEP
    if isinstance(node, typed.Show):
        return SHOWING
    return DRAW if is_op(node, Op.RANDOM) else LOG_LINE * isinstance(node, _LOGGED)


def _may_be_long(node: typed.Node) -> bool:
    while isinstance(node, typed.Query) and node.over is not typed.Over.JOINED:
        node = node.items
    is_list = isinstance(node, typed.Expression) and node.type.sort is Sort.LIST
    return is_list and not isinstance(node, typed.Constant) and not _declared(node).gives_few


def _logged_lists(node: typed.Node) -> Cost:
    """The log keeps each item of these."""
    if not isinstance(node, _LOGGED_WHOLE):
        return Cost()
    shown = [part for part in typed.children(node) if isinstance(part, typed.Expression)]
    shown += [each for part in shown if isinstance(part, typed.MakeText) for each in part.arguments]
    count = sum(part.type.sort is Sort.LIST for part in shown)
    return Cost(count * LOGGED_LIST * NODES_IN_A_STEP, count * ITEMS_IN_A_STEP)
