"""Translates the functions that some entry points reach, and links them into a module's text."""

import ast
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, NoReturn

from interpreter.wasm import memory, statements, types  # noqa: F401 - it registers its handlers
from interpreter.wasm.errors import OutsideSubset, TranslationError
from interpreter.wasm.functions import Function, Source, source_of
from interpreter.wasm.images import Constants
from interpreter.wasm.memory import ARENA_BITS, ARENAS, ARGUMENTS, HEADER
from interpreter.wasm.optimising import drop_checks, merged, tightened
from interpreter.wasm.scope import NONE, Scope, from_word
from interpreter.wasm.types import Sort, Type

MAX_NESTED = 10
"""A function is translated before its caller, to be written in place, only down to this depth."""


def signature(callee: Any, given: Sequence[Type] = ()) -> tuple[Source, dict[str, Type], Type]:
    """Its parameters and its result. An object that is `given` for `self` tells its type."""
    source = callee if isinstance(callee, Source) else source_of(callee)
    arguments = source.node.args
    if arguments.vararg or arguments.kwarg or arguments.kwonlyargs:
        raise OutsideSubset("a function can only have plain parameters")
    parameters = {}
    for place, each in enumerate(arguments.args):
        parameters[each.arg] = types.written(each.annotation, source.names)
        if place < len(given) and (given[place].sort is Sort.STATIC or each.arg == "self"):
            parameters[each.arg] = given[place]._replace(optional=False)
    return source, parameters, types.written(getattr(source.node, "returns", None), source.names)


class Translation:
    def __init__(self) -> None:
        self.constants = Constants(self._function_word)
        self._functions: dict[tuple[Any, ...], Function] = {}
        self._count = 0
        self._table: dict[Function, int] = {}
        self._types: dict[int, tuple[Type, Any]] = {}
        self._throwers: dict[tuple[str, int], Source] = {}
        self._depth = 0

    def type_of(self, constant: Any) -> Type:
        if id(constant) not in self._types:
            self._types[id(constant)] = types.of_constant(constant), constant
        return self._types[id(constant)][0]

    def function(self, callee: Any, given: Sequence[Type]) -> Function:
        key = callee, *[(n, each.of) for n, each in enumerate(given) if each.sort is Sort.STATIC]
        if key not in self._functions:
            self._functions[key] = self._declared(*signature(callee, given))
        return self._functions[key]

    def closure(self, source: Source, captured: dict[str, Type]) -> Function:
        function = self._declared(*signature(source))
        function.captured = captured
        return function

    def thrower(self, node: ast.Raise, source: Source) -> Source:
        """A function of that one statement, which reads no variable."""
        key = ast.dump(node), id(source.names)
        if key not in self._throwers:
            (defined,) = ast.parse("def throw() -> NoReturn: pass").body
            assert isinstance(defined, ast.FunctionDef)
            defined.body = [node]
            names = source.names | {"NoReturn": NoReturn}
            self._throwers[key] = Source(defined, names, source.file)
        return self._throwers[key]

    def _declared(self, source: Source, parameters: dict[str, Type], result: Type) -> Function:
        self._count += 1
        name = getattr(source.node, "name", "lambda")
        return Function(f"${name}.{self._count}", source, parameters, result)

    def _bound(self, callee: Any) -> Function:
        if isinstance(callee, MethodType):
            return self.function(callee.__func__, [self.type_of(callee.__self__)])
        return self.function(callee, [])

    def table_index(self, function: Function) -> int:
        return self._table.setdefault(function, len(self._table))

    def _function_word(self, callee: Any) -> int:
        return self.table_index(self._bound(callee)) << 32

    def translated(self, function: Function) -> Function:
        node = function.source.node
        is_short = isinstance(node, ast.FunctionDef) and len(node.body) <= 3  # It may be inlined.
        if function.is_started or self._depth > MAX_NESTED + 2 * is_short:
            return function
        function.is_started, widened = True, dict[str, Type]()
        self._depth += 1
        while True:
            scope = Scope(self, function, widened)
            body = _body(scope)
            if not scope.is_stale:
                break
            widened = scope.widened
        self._depth -= 1
        function.body, function.size, function.locals = body, body.count(" "), scope.locals
        function.raises, function.callees = scope.raises, scope.callees
        return function

    def module(self, entries: Sequence[Callable[..., Any]]) -> str:
        """The text of a module that exports each entry by its position."""
        exported = [self._bound(entry) for entry in entries]
        reached = dict.fromkeys(exported)
        while True:
            reached |= dict.fromkeys(self._table)
            if waiting := [function for function in reached if function.body is None]:
                for function in waiting:
                    self.translated(function)
            callees = {callee: None for function in reached for callee in function.callees}
            is_whole = not waiting and callees.keys() <= reached.keys()
            reached |= callees
            if not self.constants.fill() and is_whole and self._table.keys() <= reached.keys():
                break
        drop_checks(list(reached))
        functions = merged(list(reached), dict.fromkeys([*exported, *self._table]))
        data = self.constants.words.tobytes().hex("\\")
        return f"""(module
            (memory (export "memory") {ARENAS << ARENA_BITS >> 16} {ARENAS << ARENA_BITS >> 16})
            (global $top (mut i32) (i32.const 0))
            (global $limit (mut i32) (i32.const 0))
            (global $raised (mut i32) (i32.const 0))
            (global $exception (mut i64) (i64.const 0))
            (global $captured (mut i32) (i32.const 0))
            (table funcref (elem {" ".join(function.name for function in self._table)}))
            (data (i32.const {memory.CONSTANTS}) "{data and chr(92) + data}")
            {" ".join(map(_export, range(len(exported)), exported))}
            {tightened(chr(10).join(map(_text, functions)))})"""


def _body(scope: Scope) -> str:
    function, node = scope.function, scope.function.source.node
    for name, type in function.parameters.items():
        scope.declare(name, type)
    lines, offset = [], HEADER
    for name, type in function.captured.items():
        scope.declare(name, type)
        if type.sort is not Sort.STATIC:
            word = f"global.get $captured i64.load offset={offset}"
            lines.append(scope.assign(name, from_word(word, type)))
            offset += 8
    if isinstance(node, ast.Lambda):
        lines.append(scope.block([ast.Return(node.body, lineno=node.lineno)]))
    else:
        lines.append(scope.block(node.body))
    falls_off = NONE if function.result.wasm == "i64" else "unreachable"
    return f"block $return (result {function.result.wasm}) {' '.join(lines)} {falls_off} end"


def _text(function: Function) -> str:
    count = function.arity
    declared = [
        f"({'param' if n < count else 'local'} {name} {wasm})"
        for n, (name, wasm) in enumerate(function.locals.items())
    ]
    result = function.result.wasm
    return f"""(func {function.name} {" ".join(declared[:count])} (result {result})
        (local $w i64) (local $p i32) (local $f f64) {" ".join(declared[count:])}
        block $trap block $unwind {function.body} return end
        {result}.const 0 return end unreachable)"""


def _export(number: int, function: Function) -> str:
    """It starts in the arena of the arguments, and traps on an exception."""
    given = [each.wasm for each in function.parameters.values() if each.sort is not Sort.STATIC]
    return f"""(func (export "{number}") (param {" ".join(given)}) (result {function.result.wasm})
        i32.const {memory.TOPS + 8 * ARGUMENTS} i32.load global.set $top
        i32.const {(ARGUMENTS + 1 << ARENA_BITS) - memory.MARGIN} global.set $limit
        i32.const 0 global.set $raised {" ".join(f"local.get {n}" for n in range(len(given)))}
        call {function.name} global.get $raised if unreachable end)"""


def translate(entries: Sequence[Callable[..., Any]]) -> str:
    """The WebAssembly text of those functions or bound methods. Raises TranslationError."""
    try:
        return Translation().module(entries)
    except OutsideSubset as cause:
        raise TranslationError(f"a constant: {cause}") from None
    except RecursionError:
        raise TranslationError("the code is nested too deeply") from None
