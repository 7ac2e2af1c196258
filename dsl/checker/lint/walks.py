"""Walks over the typed form that several lints share, and the limit on their work."""

from collections.abc import Callable, Iterable, Iterator

from dsl import typed
from dsl.checker.declarations.folding import NotFoldedError

Branches = Callable[[typed.If], list[typed.Block]]

IDENTITY_TESTS = (typed.Op.EQUAL, typed.Op.NOT_EQUAL, typed.Op.CONTAINS)
MAX_LINT_STEPS = 100_000
"""So that a huge rulebook cannot make `check` slow."""


class OutOfStepsError(NotFoldedError):
    """Ends a lint, which keeps the warnings that it has given. Nothing more can be evaluated."""


class StepBudget:
    def __init__(self, steps: int = MAX_LINT_STEPS) -> None:
        self.left = steps

    @property
    def is_spent(self) -> bool:
        return self.left < 0

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.is_spent:
            raise OutOfStepsError


def statements(block: Iterable[typed.Node], taken: Branches | None = None) -> Iterator[typed.Node]:
    """Statements, offers and picks at any depth, in order. `taken` picks the branches of an If."""
    for node in block:
        yield node
        if taken and isinstance(node, typed.If):
            parts: Iterable[typed.Node] = (line for branch in taken(node) for line in branch)
        else:
            parts = (x for x in typed.children(node) if not isinstance(x, typed.Expression))
        yield from statements(parts, taken)


def locals_read(*nodes: typed.Node | None) -> set[typed.Local]:
    return {node.local for node in typed.walk(*nodes) if isinstance(node, typed.Read)}


def conjuncts(test: typed.Expression | None) -> list[typed.Expression]:
    """The parts of a condition that `and` joins."""
    if isinstance(test, typed.Operation) and test.op is typed.Op.AND:
        return [part for operand in test.operands for part in conjuncts(operand)]
    return [] if test is None else [test]
