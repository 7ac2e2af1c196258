"""Control flow around simple statements, between the typed form and Python's syntax trees.

Emitters build it once. `writer` turns it into each build, splitting the routines that can pause.
A variable is `v` and a local's number (`i` for a query's item), or `t` and a counter.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from attrs import Factory, define, evolve

from dsl.text.span import Span
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    S,
    compare,
    decrease,
    fn,
    throw,
)
from interpreter.kernel.depth import SHALLOW


@define
class Node:
    span: Span


@define
class Line(Node):
    """A simple statement, or with `targets` an assignment. `final` if it raises."""

    code: Code
    targets: tuple[Name, ...] = ()
    unpack: bool = False
    traced_only: bool = False
    final: bool = False
    untraced: Sequence[Node] = ()
    """Statements that do the same faster, where nothing is traced. They read no other variable."""
    interpreted: Sequence[Node] = ()
    """A loop that does the same faster, in the builds that only CPython runs."""
    informed: Code = None
    """For a `traced_only` line: what the informed build runs, in a game that keeps knowledge."""
    holders: Sequence[Name] = ()
    """The variables of which `informed` tells the kernel."""


@define
class If(Node):
    condition: Code
    then: list[Node] = Factory(list)
    otherwise: list[Node] = Factory(list)


@define
class For(Node):
    """`items` is a sequence that will not change meanwhile."""

    item: Name
    items: Code
    body: list[Node] = Factory(list)


@define
class Loop(Node):
    body: list[Node] = Factory(list)


@define
class Break(Node):
    pass


@define
class Escapable(Node):
    body: list[Node] = Factory(list)


@define
class Escape(Node):
    """Leaves the innermost Escapable."""


@define
class Return(Node):
    """`traced_code` gives the same value in the traced build, and takes note of it."""

    code: Code
    traced_code: Expr | None = None


@define
class Call(Node):
    """Calls a generated function that may turn out to pause."""

    function: str
    arguments: Sequence[Code]
    result: Name | None = None


@define
class Ask(Node):
    result: Name
    site: int
    player: Code
    options: Code
    captured: Code


@define
class Fork(Node):
    """Runs a `together`'s function for each player apart, and gives all their effects."""

    result: Name
    number: int
    players: Code
    captured: Code
    rehearses: bool
    draws: bool


def blocks_of(node: Node) -> tuple[list[Node], ...]:
    if isinstance(node, If):
        return node.then, node.otherwise
    return (node.body,) if isinstance(node, For | Loop | Escapable) else ()


def flatten(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        for block in blocks_of(node):
            yield from flatten(block)


def before_exits(nodes: Sequence[Node], line: Line, exits: tuple[type, ...]) -> list[Node]:
    """The nodes, with `line` before each exit of those kinds that leaves them."""
    found: list[Node] = []
    caught = {For: Break, Loop: Break, Escapable: Escape}
    for node in nodes:
        inner = tuple(kind for kind in exits if kind is not caught.get(type(node)))
        for block in blocks_of(node):
            block[:] = before_exits(block, line, inner)
        found += [evolve(line), node] if isinstance(node, exits) else [node]
    return found


def is_only_informed(node: Node) -> bool:
    return isinstance(node, Line) and node.code is None and node.informed is not None


def depth_test(span: Span) -> Node:
    return If(span, compare(S.depth, ast.Gt, SHALLOW), [Line(span, fn.go_deep(S))])


class Function:
    """A generated function under construction. Every function takes the state, `s`, first.

    A `resumable` one follows the convention for pausing even if it never asks.
    """

    def __init__(self, name: str, parameters: Sequence[Name], span: Span) -> None:
        self.name = name
        self.parameters = tuple(parameters)
        self.span = span
        self.body: list[Node] = []
        self.traced_only = False
        self.informs = False
        """Whether the informed build has it, even if it is `traced_only`."""
        self.resumable = False
        self.counted = False
        """Whether it is a value whose calls add to `State.depth`."""
        self._open = self.body

    def add(self, node: Node) -> None:
        self._open.append(node)

    def line(self, code: Code) -> None:
        self.add(Line(self.span, code))

    def traced(self, code: Code) -> None:
        self.add(Line(self.span, code, traced_only=True))

    def knowing(self, code: Code) -> None:
        """A line for every game that keeps knowledge, traced or not."""
        self.add(Line(self.span, code, traced_only=True, informed=code))

    def informed(self, code: Code, holders: Sequence[Name] = ()) -> None:
        """A line for a game that keeps knowledge and has no trace."""
        self.add(Line(self.span, None, traced_only=True, informed=code, holders=holders))

    def fail(self, exception: Expr) -> None:
        self.add(Line(self.span, throw(exception), final=True))

    def assign(self, target: Name, code: Code) -> None:
        self.add(Line(self.span, code, (target,)))

    def unpack(self, targets: Sequence[Name], code: Code) -> None:
        if targets:
            self.add(Line(self.span, code, tuple(targets), unpack=True))

    def call(self, function: str, arguments: Sequence[Code], result: Name | None = None) -> None:
        self.add(Call(self.span, function, arguments, result))

    def emit_return(self, code: Code = None, traced_code: Expr | None = None) -> None:
        self.add(Return(self.span, code, traced_code))

    def stop(self) -> None:
        self.add(Break(self.span))

    def charge(self, steps: Code = 1) -> None:
        self.line(decrease(S.steps, steps))
        with self.when(compare(S.steps, ast.Lt, 0)):
            self.fail(fn.Fault(fn.Cause.ENDLESS))

    @contextmanager
    def _inside(self, block: list[Node]) -> Iterator[None]:
        outer, self._open = self._open, block
        yield
        self._open = outer

    @contextmanager
    def aside(self) -> Iterator[list[Node]]:
        """Gives the nodes that are written meanwhile, and leaves the caller to add them."""
        nodes: list[Node] = []
        with self._inside(nodes):
            yield nodes

    @contextmanager
    def at(self, span: Span) -> Iterator[None]:
        """Maps the lines written meanwhile to that place in the rulebook."""
        outer, self.span = self.span, span
        yield
        self.span = outer

    @contextmanager
    def when(self, condition: Code) -> Iterator[None]:
        node = If(self.span, condition)
        self.add(node)
        with self._inside(node.then):
            yield

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        node = self._open[-1]
        assert isinstance(node, If)
        with self._inside(node.otherwise):
            yield

    @contextmanager
    def block(self, node: For | Loop | Escapable) -> Iterator[None]:
        self.add(node)
        with self._inside(node.body):
            yield

    @contextmanager
    def each(self, item: Name, items: Code) -> Iterator[None]:
        with self.block(For(self.span, item, items)):
            yield
