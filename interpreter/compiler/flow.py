"""Control flow around lines of Python, between the typed form and the generated source.

Emitters build it once. `writer` turns it into each build, splitting the routines that can pause.
A variable is `v` and a local's number (`i` for a query's item), or `t` and a counter: never a
rulebook's own word.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from attrs import Factory, define, evolve

from dsl.text.span import Span

_VARIABLE = re.compile(r"\b[vt]\d+\b")
_UNWRAPPED = re.compile(r"\bbare\((\w+)\)")


def variables_in(code: str) -> list[str]:
    return list(dict.fromkeys(_VARIABLE.findall(code)))


def unwrapped(variable: str) -> str:
    """Code for the value of a variable that may hold a Secret in the traced build."""
    return f"bare({variable})"


def untraced(code: str) -> str:
    """`code`, for a build in which no variable holds a Secret."""
    return _UNWRAPPED.sub(r"\1", code) if "bare(" in code else code


def renamed(code: str, rename: Callable[[str], str]) -> str:
    return _VARIABLE.sub(lambda found: rename(found[0]), code)


def as_tuple(items: Sequence[str]) -> str:
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


@define
class Node:
    span: Span


@define
class Line(Node):
    """A simple statement, or with `targets` an assignment. `final` if it raises."""

    code: str
    targets: tuple[str, ...] = ()
    unpack: bool = False
    traced_only: bool = False
    final: bool = False
    untraced: Sequence[str] = ()
    """Lines that do the same faster, where nothing is traced. They read no other variable."""


@define
class If(Node):
    condition: str
    then: list[Node] = Factory(list)
    otherwise: list[Node] = Factory(list)


@define
class For(Node):
    """`items` is a sequence that will not change meanwhile."""

    item: str
    items: str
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

    code: str
    traced_code: str | None = None


@define
class Call(Node):
    """Calls a generated function that may turn out to pause."""

    function: str
    arguments: Sequence[str]
    result: str | None = None


@define
class Ask(Node):
    result: str
    site: int
    player: str
    options: str
    captured: str


@define
class Fork(Node):
    """Runs a `together`'s function for each player apart, and gives all their effects."""

    result: str
    number: int
    players: str
    captured: str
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


class Function:
    """A generated function under construction. Every function takes the state, `s`, first.

    A `resumable` one follows the convention for pausing even if it never asks.
    """

    def __init__(self, name: str, parameters: Sequence[str], span: Span) -> None:
        self.name = name
        self.parameters = tuple(parameters)
        self.span = span
        self.body: list[Node] = []
        self.traced_only = False
        self.resumable = False
        self.counted = False
        """Whether it is a value whose calls add to `State.depth`."""
        self._open = self.body

    def add(self, node: Node) -> None:
        self._open.append(node)

    def line(self, code: str) -> None:
        self.add(Line(self.span, code))

    def traced(self, code: str) -> None:
        self.add(Line(self.span, code, traced_only=True))

    def fail(self, code: str) -> None:
        self.add(Line(self.span, f"raise {code}", final=True))

    def assign(self, target: str, code: str) -> None:
        self.add(Line(self.span, code, (target,)))

    def unpack(self, targets: Sequence[str], code: str) -> None:
        if targets:
            self.add(Line(self.span, code, tuple(targets), unpack=True))

    def call(self, function: str, arguments: Sequence[str], result: str | None = None) -> None:
        self.add(Call(self.span, function, arguments, result))

    def give_back(self, code: str = "None", traced_code: str | None = None) -> None:
        self.add(Return(self.span, code, traced_code))

    def stop(self) -> None:
        self.add(Break(self.span))

    def charge(self, steps: str = "1") -> None:
        self.line(f"s.steps -= {steps}")
        with self.when("s.steps < 0"):
            self.fail("Fault(Cause.ENDLESS)")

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
    def when(self, condition: str) -> Iterator[None]:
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
    def each(self, item: str, items: str) -> Iterator[None]:
        with self.block(For(self.span, item, items)):
            yield
