"""The translation of one function: its variables, and the dispatch on syntax nodes."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar

from interpreter.wasm import memory, runtime, tables
from interpreter.wasm.errors import OutsideSubset, TranslationError
from interpreter.wasm.functions import Function, Source
from interpreter.wasm.images import Constants
from interpreter.wasm.optimising import CHECK, Load
from interpreter.wasm.types import FLOAT, INT, Sort, Type, join

UNKNOWN: Any = object()
NONE = f"i64.const {memory.NONE}"
MAX_INLINED = 200
"""In words of text. A longer function is called."""


class Value:
    """Instructions that leave one value. `known` is that value, if it is a constant.

    A tuple that is written out keeps its `parts`, so that unpacking it builds nothing. A `fresh`
    list is held by nothing else. A variable, or a field of one, has `changed_by`, as a Load does.
    """

    __slots__ = ("changed_by", "code", "fresh", "known", "parts", "type")

    def __init__(self, code: str, type: Type, known: Any = UNKNOWN, fresh: bool = False) -> None:
        self.code, self.type, self.known, self.fresh = code, type, known, fresh
        self.parts: Sequence[Value] | None = None
        self.changed_by: tuple[str, ...] = ()


class Variable:
    __slots__ = ("is_declared", "local", "type")

    def __init__(self, local: str, type: Type, is_declared: bool) -> None:
        self.local, self.type, self.is_declared = local, type, is_declared


class Program(Protocol):
    """What a function needs of the whole translation."""

    constants: Constants

    def function(self, callee: Any, given: Sequence[Type]) -> Function: ...
    def closure(self, source: Source, captured: dict[str, Type]) -> Function: ...
    def thrower(self, node: ast.Raise, source: Source) -> Source: ...
    def translated(self, function: Function) -> Function: ...
    def table_index(self, function: Function) -> int: ...
    def type_of(self, constant: Any) -> Type: ...


Handler = TypeVar("Handler", bound=Callable[..., Any])
_HANDLERS: dict[type, Callable[[Any, Scope], Any]] = defaultdict(lambda: _refuse)


def handles(*nodes: type) -> Callable[[Handler], Handler]:
    """Registers what translates those syntax nodes: to a Value, or for a statement, to code."""

    def register(handler: Handler) -> Handler:
        _HANDLERS.update(dict.fromkeys(nodes, handler))
        return handler

    return register


def _refuse(node: Any, scope: Scope) -> Any:
    raise OutsideSubset(f"{type(node).__name__} is not in the subset")


class Scope:
    """`widened` has the variables whose first value did not show all that they can hold."""

    def __init__(self, program: Program, function: Function, widened: dict[str, Type]) -> None:
        self.program, self.function, self.widened = program, function, widened
        self.names = function.source.names
        self.variables: dict[str, Variable] = {}
        self.locals: dict[str, str] = {}
        self.callees: dict[Function, None] = {}
        self.raises = self.is_stale = False
        self.is_seldom = False
        """Whether the code at hand seldom runs, so that it had better be short than quick."""
        self.caught: str | None = None
        """The local that holds the exception being handled."""
        self.loads: list[Load] = []
        """Those written so far that a loop could do once, before it starts."""

    def value(self, node: ast.expr) -> Value:
        value: Value = _HANDLERS[type(node)](node, self)
        return value

    def block(self, nodes: Sequence[ast.stmt]) -> str:
        """The code of those statements, up to the first that never ends."""
        lines = []
        for node in nodes:
            try:
                lines.append(line := _HANDLERS[type(node)](node, self))
            except OutsideSubset as cause:
                place = f"{self.function.source.file}:{node.lineno}"
                raise TranslationError(f"{place}: {cause}") from None
            if line.endswith(("br $return", "br $unwind", "br $break", "br $continue")):
                break
        return "\n".join(filter(None, lines))

    def constant(self, value: Any) -> Value:
        """Its code is made only if it is needed, since most constants are folded away."""
        if type(value) is int:
            return Value(f"i64.const {memory.signed(value)}", INT, value)
        return Value("", self.program.type_of(value), value)

    def code(self, value: Value, wanted: Type | None = None) -> str:
        """Code that leaves the value as a `wanted`, or else as its own type."""
        if wanted is not None and (wanted.sort is Sort.FLOAT) != (value.type.sort is Sort.FLOAT):
            if value.type.sort is Sort.FLOAT:
                raise OutsideSubset("a float cannot go where another type is expected")
            return f"{self.code(value)} f64.convert_i64_s"
        if value.code:
            return value.code
        if value.type.sort is Sort.FLOAT:
            return f"f64.const {value.known.hex()}"
        return f"i64.const {self.program.constants.word(value.known)}"

    def word(self, value: Value, wanted: Type | None = None) -> str:
        """The same, with a float as its bits, as it lies in a sequence or a record."""
        is_float = (wanted or value.type).sort is Sort.FLOAT
        return self.code(value, wanted) + " i64.reinterpret_f64" * is_float

    def temporary(self, wasm: str = "i64") -> str:
        name = f"{self.function.name}.{len(self.locals)}"
        self.locals[name] = wasm
        return name

    def held(self, value: Value) -> tuple[str, Value]:
        """Code that works the value out, and the same value, which can then be read again."""
        if value.known is not UNKNOWN:
            return "", value
        local = self.temporary(value.type.wasm)
        return f"{value.code} local.set {local}", Value(f"local.get {local}", value.type)

    def declare(self, name: str, type: Type, is_declared: bool = True) -> Variable:
        local = "" if type.sort is Sort.STATIC else self.temporary(type.wasm)
        self.variables[name] = variable = Variable(local, type, is_declared)
        return variable

    def assign(self, name: str, value: Value) -> str:
        if name == "_":
            return f"{value.code} drop" if value.code else ""
        if (variable := self.variables.get(name)) is None:
            variable = self.declare(name, self.widened.get(name, value.type), False)
        if not variable.is_declared and (wider := join(variable.type, value.type)) != variable.type:
            if Sort.STATIC in (variable.type.sort, value.type.sort):
                raise OutsideSubset(f"{name} cannot stand for two objects")
            self.widened[name], self.is_stale = wider, True
            variable = self.declare(name, wider, False)
        if variable.type.sort is Sort.STATIC:
            return ""
        return f"{self.code(value, variable.type)} local.set {variable.local}"

    def read(self, name: str) -> Value:
        if (variable := self.variables.get(name)) is not None:
            if variable.type.sort is Sort.STATIC:
                return Value("", variable.type, variable.type.of.value)
            value = Value(f"local.get {variable.local}", variable.type)
            value.changed_by = (f"local.set {variable.local}",)
            return value
        if name not in self.names and not hasattr(builtins, name):
            raise OutsideSubset(f"{name} has no value here")
        found = self.names[name] if name in self.names else getattr(builtins, name)
        return self.constant(False if name == "INTERPRETED" else found)

    @contextmanager
    def inner_names(self, names: Sequence[str]) -> Iterator[None]:
        """For a comprehension, whose variables hide the function's."""
        outer = {name: self.variables.pop(name, None) for name in dict.fromkeys(names)}
        widened = {name: self.widened.pop(name) for name in outer if name in self.widened}
        yield
        self.widened |= widened
        for name, variable in outer.items():
            self.variables.pop(name, None)
            if variable is not None:
                self.variables[name] = variable

    def call(self, callee: Any, arguments: Sequence[Value]) -> Value:
        """A direct call. A short function is written in place."""
        function = self.program.function(callee, [each.type for each in arguments])
        if len(arguments) != len(function.parameters):
            raise OutsideSubset(f"{function.name} takes {len(function.parameters)} arguments")
        pairs = zip(arguments, function.parameters.values(), strict=True)
        codes = [self.code(value, type) for value, type in pairs if type.sort is not Sort.STATIC]
        body = self.program.translated(function).body
        self.raises |= function.raises
        if function.result.sort is Sort.NEVER:
            self.callees[function] = None
            self.raises = True
            codes.append(f"call {function.name} br $unwind")
        elif body is None or self.is_seldom or function.size > MAX_INLINED:
            self.callees[function] = None
            codes += [f"call {function.name}", *[CHECK] * function.raises]
        else:
            self.locals |= function.locals
            self.callees |= function.callees
            codes.append(function.in_place())
        return Value(" ".join(codes), function.result)

    def helper(self, name: str, result: Type | None, *arguments: Value | str) -> Value:
        """Calls a function of the runtime, on values or on the code of words."""
        words = [Value(n if isinstance(n, str) else self.word(n), INT) for n in arguments]
        called = self.call(getattr(runtime, name, None) or getattr(tables, name), words)
        return called if result is None else from_word(called.code, result)


def from_word(code: str, type: Type) -> Value:
    """The value of a word that was read from a sequence or a record."""
    if type.sort is Sort.FLOAT:
        return Value(f"{code} f64.reinterpret_i64", FLOAT)
    return Value(code, type)
