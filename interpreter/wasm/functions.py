"""Finds the source of a function, and holds what it was translated to."""

import ast
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from attrs import Factory, define

from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.types import Sort, Type


class Source:
    """A function as a syntax tree, with its globals. Generated code is handed over as these."""

    def __init__(
        self, node: ast.FunctionDef | ast.Lambda, names: dict[str, Any], file: str = "<generated>"
    ) -> None:
        self.node, self.names, self.file = node, names, file

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError("this function runs only in a module")


@cache
def source_of(function: Callable[..., Any]) -> Source:
    if not isinstance(function, FunctionType):
        raise OutsideSubset(f"{getattr(function, '__name__', function)} has no source to translate")
    code = function.__code__
    node = _definitions(code.co_filename).get(code.co_firstlineno)
    if node is None or code.co_freevars:
        raise OutsideSubset(f"{function.__qualname__} is not a plain function or method")
    return Source(node, function.__globals__, code.co_filename)


@cache
def _definitions(file: str) -> dict[int, ast.FunctionDef]:
    """The functions and methods of a file, by their first line."""
    if not Path(file).is_file():
        return {}
    top = ast.parse(Path(file).read_bytes()).body
    inside = [each for node in top if isinstance(node, ast.ClassDef) for each in node.body]
    return {
        (node.decorator_list[0] if node.decorator_list else node).lineno: node
        for node in (*top, *inside)
        if isinstance(node, ast.FunctionDef)
    }


@define(eq=False)
class Function:
    """One translation of a source. It has one for each set of static arguments that it is given.

    `body` leaves its result on the stack, and branches to `$unwind` when an exception is raised.
    """

    name: str
    source: Source
    parameters: dict[str, Type]
    result: Type
    captured: dict[str, Type] = Factory(dict)
    body: str | None = None
    size: int = 0
    """Of its body, in words."""
    is_started: bool = False
    locals: dict[str, str] = Factory(dict)
    raises: bool = True
    callees: dict["Function", None] = Factory(dict)

    @property
    def arity(self) -> int:
        """How many arguments it takes in the module. They are its first locals."""
        return sum(each.sort is not Sort.STATIC for each in self.parameters.values())

    def in_place(self) -> str:
        """Code that does what a call does. Its labels hide those of the caller."""
        taking = [f"local.set {self.name}.{n}" for n in reversed(range(self.arity))]
        return " ".join([*taking, self.body or ""])
