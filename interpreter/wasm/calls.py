"""Translates calls: of functions, methods, classes, closures and built-ins."""

import ast
import math
import typing
from collections.abc import Sequence
from types import MethodType
from typing import Any

import attrs

from interpreter.wasm import intrinsics, loops, runtime, types
from interpreter.wasm.bits import TRANSLATED_AS
from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.functions import Source, source_of
from interpreter.wasm.objects import (
    attribute,
    frozen,
    keys_of,
    length,
    new_list,
    new_record,
    new_tuple,
    number,
)
from interpreter.wasm.operators import as_value, chosen, compared, test
from interpreter.wasm.optimising import CHECK
from interpreter.wasm.scope import NONE, UNKNOWN, Scope, Value, handles
from interpreter.wasm.types import ANY, FLOAT, INT, Sort, Type, fields_of, item_of, sequence

_LIST_METHODS = ("append", "extend", "insert", "remove", "clear", "reverse", "index", "count")


@handles(ast.Call)
def _call(node: ast.Call, scope: Scope) -> Value:
    if isinstance(node.func, ast.Attribute):
        owner, name = scope.value(node.func.value), node.func.attr
        if owner.known is dict and name == "fromkeys":
            keys = loops.listed(node.args[0], scope)
            return scope.helper("table_of", Type(Sort.DICT, (item_of(keys.type), ANY)), keys)
        if owner.type.sort is not Sort.STATIC and (method := _method(node, owner, name, scope)):
            return method
        callee = attribute(scope, owner, name)
    else:
        callee = scope.value(node.func)
    if callee.known is UNKNOWN:
        return _through_table(callee, [scope.value(each) for each in node.args], scope)
    known = TRANSLATED_AS.get(callee.known, callee.known)
    if isinstance(known, runtime.Primitive):
        return _primitive(known, node.args, scope)
    if getattr(known, "__module__", "") in ("builtins", "math", "typing"):
        return _built_in(node, known, scope)
    if getattr(known, "__module__", "") == intrinsics.__name__:
        arguments = [scope.value(each) for each in node.args]
        result = arguments[0].type if known is intrinsics.compacted else INT
        return scope.helper(known.__name__, result, *arguments)
    if isinstance(known, type):
        return _construct(node, known, scope)
    if isinstance(known, MethodType):
        return _direct(node, known.__func__, [scope.constant(known.__self__)], scope)
    return _direct(node, known, [], scope)


def _primitive(primitive: runtime.Primitive, operands: list[ast.expr], scope: Scope) -> Value:
    offset = 0
    match operands:
        case [ast.BinOp(base, ast.Add(), added), *others] if "{}" in primitive.code:
            if isinstance(known := scope.value(added).known, int):
                operands, offset = [base, *others], known
    values = [scope.code(scope.value(each)) for each in operands]
    return number(" ".join([*values, primitive.code.format(offset)]))


def _direct(node: ast.Call, callee: Any, first: list[Value], scope: Scope) -> Value:
    arguments = [*first, *map(scope.value, node.args)]
    source = callee if isinstance(callee, Source) else source_of(callee)
    missing = [each.arg for each in source.node.args.args][len(arguments) :]
    usual = getattr(callee, "__defaults__", None) or ()
    defaults = dict(zip(missing[::-1], usual[::-1], strict=False))
    return scope.call(callee, arguments + _by_name(node, missing, defaults, scope))


def _by_name(
    node: ast.Call, names: Sequence[str], defaults: dict[str, Any], scope: Scope
) -> list[Value]:
    """The arguments that were not given by position."""
    given = {each.arg: each.value for each in node.keywords}
    if [name for name in names if name in given] != list(given):
        raise OutsideSubset(
            "keyword arguments must be known, and in the order of their declaration"
        )
    if lacking := [name for name in names if name not in given and name not in defaults]:
        raise OutsideSubset(f"the argument {lacking[0]} is missing")
    return [scope.value(given[n]) if n in given else _default(defaults[n], scope) for n in names]


def _default(value: Any, scope: Scope) -> Value:
    factory = getattr(value, "factory", None)
    if factory is list:
        return Value(new_list(scope), sequence(ANY))
    if factory in (dict, set):
        return scope.helper("new_table", ANY)
    return scope.constant(value)


def _construct(node: ast.Call, cls: Any, scope: Scope) -> Value:
    if not (types.is_record(cls) or types.is_named_tuple(cls)):
        raise OutsideSubset(f"{cls.__name__} is neither an attrs class nor a NamedTuple")
    if issubclass(cls, Exception):
        reading, made = scope.held(
            new_record(scope, cls, [scope.constant(0)] * len(fields_of(cls)))
        )
        if "__init__" in vars(cls):
            reading += f" {_direct(node, vars(cls)['__init__'], [made], scope).code} drop"
        return Value(f"{reading} {made.code}", made.type)
    values = [scope.value(each) for each in node.args]
    defaults = getattr(cls, "_field_defaults", None)
    if defaults is None:
        defaults = {f.name: f.default for f in attrs.fields(cls) if f.default is not attrs.NOTHING}
    values += _by_name(node, list(fields_of(cls))[len(values) :], defaults, scope)
    if issubclass(cls, tuple):
        return new_tuple(scope, values, types.annotated(cls))
    return new_record(scope, cls, values)


def _method(node: ast.Call, owner: Value, name: str, scope: Scope) -> Value | None:
    """None where `name` is a field, which holds a function."""
    sort, cls = owner.type.sort, owner.type.of
    if sort is Sort.FIXED and name == "_replace":
        reading, whole = scope.held(owner)
        given = {each.arg: scope.value(each.value) for each in node.keywords}
        parts = [given.get(field) or attribute(scope, whole, field) for field in fields_of(cls)]
        return Value(f"{reading} {new_tuple(scope, parts, whole.type).code}", whole.type)
    if sort in (Sort.RECORD, Sort.FIXED) and cls is not None:
        return None if name in fields_of(cls) else _direct(node, getattr(cls, name), [owner], scope)
    if name in ("bit_count", "bit_length"):
        return scope.helper(name, INT, owner)
    if sort in (Sort.DICT, Sort.SET):
        return _table_method(owner, name, [scope.value(each) for each in node.args], scope)
    item = item_of(owner.type)
    if name == "sort":
        reading, items = scope.held(owner)
        return Value(f"{reading} {_sorting(node, items, scope)} {NONE}", types.NONE)
    if name == "extend":
        return scope.helper(name, None, owner, loops.listed(node.args[0], scope))
    given_values = [scope.value(each) for each in node.args]
    if name == "pop":
        return scope.helper("pop" if given_values else "pop_last", item, owner, *given_values)
    if name == "copy":
        return scope.helper(name, sequence(item), owner)
    if name not in _LIST_METHODS:
        raise OutsideSubset(f"the method {name} is not in the subset")
    words = [scope.word(each, item) for each in given_values[-1:]]
    return scope.helper(name, None, owner, *given_values[:-1], *words)


def _table_method(table: Value, name: str, arguments: list[Value], scope: Scope) -> Value:
    if name == "get":
        key, default = [*arguments, scope.constant(None)][:2]
        found = types.join(table.type.parts[1], default.type)
        return scope.helper("get", found, table, key, scope.word(default, found))
    if name == "add":
        return scope.helper("put", None, table, *arguments, NONE)
    if name == "copy":
        return scope.helper("copy_table", table.type, table)
    if name not in ("keys", "values"):
        raise OutsideSubset(f"the method {name} is not in the subset")
    return keys_of(scope, table, name)


def _sorting(node: ast.Call, items: Value, scope: Scope) -> str:
    given = {each.arg: each.value for each in node.keywords}
    descending = scope.value(given["reverse"]) if "reverse" in given else scope.constant(False)
    return loops.sorting(items, given.get("key"), descending, scope)


def _built_in(node: ast.Call, known: Any, scope: Scope) -> Value:
    given = {each.arg: each.value for each in node.keywords}
    match known.__name__, node.args:
        case "len", [items]:
            value = scope.value(items)
            if value.known is not UNKNOWN:
                return scope.constant(len(value.known))
            return number(length(scope, value))
        case "tuple", [ast.Call(ast.Attribute(ast.Name("dict"), "fromkeys"), [items])]:
            return loops.distinct(items, scope)
        case "tuple", [ast.Subscript(slice=ast.Slice()) as items]:  # Nothing else holds a slice.
            value = scope.value(items)
            return scope.helper("frozen", value.type, value)
        case "tuple", [items]:
            return frozen(scope, loops.listed(items, scope))
        case (("list" | "sorted" as name), [items]):
            value = loops.listed(items, scope)
            if not value.fresh:
                value = scope.helper("copy", sequence(item_of(value.type)), value)
            if name == "list":
                return Value(value.code, value.type, fresh=True)
            reading, value = scope.held(value)
            return Value(
                f"{reading} {_sorting(node, value, scope)} {value.code}", value.type, fresh=True
            )
        case (("zip" | "enumerate" | "reversed" | "range"), _):
            return loops.collected(node, scope)
        case "set", []:
            return scope.helper("new_table", Type(Sort.SET, (ANY,)))
        case "set", [items]:
            value = loops.listed(items, scope)
            return scope.helper("table_of", Type(Sort.SET, (item_of(value.type),)), value)
        case "sum", [items]:
            return loops.total(items, scope)
        case (("any" | "all" as name), [items]):
            return loops.quantified(items, scope, name == "any")
        case (("min" | "max" as name), [items]):
            default = scope.value(given["default"]) if "default" in given else None
            return loops.extreme(items, given.get("key"), default, scope, name == "max")
        case (("min" | "max" as name), [first, second]) if not given:
            (one, left), (other, right) = (scope.held(scope.value(n)) for n in (first, second))
            is_second = compared(scope, ast.Gt if name == "max" else ast.Lt, right, left)
            if isinstance(is_second, bool):
                return right if is_second else left
            return chosen(scope, f"{one} {other} {is_second}", right, left)
        case "bool", [operand]:
            return as_value(scope, test(operand, scope))
        case "cast", [wanted, operand] if known is typing.cast:
            return Value(scope.code(scope.value(operand)), types.written(wanted, scope.names))
        case "isinstance", [operand, ast.Name(id="tuple")]:
            return scope.helper("is_tuple", None, scope.value(operand))
        case "isinstance", [operand, ast.Name(id="int")]:
            return scope.helper("is_number", None, scope.value(operand))
        case (("abs" | "int" | "float" | "sqrt"), [operand]):
            return _numeric(known, scope.value(operand), scope)
    raise OutsideSubset(f"this use of {known.__name__} is not in the subset")


def _numeric(known: Any, value: Value, scope: Scope) -> Value:
    if value.known is not UNKNOWN:
        return scope.constant(known(value.known))
    if known in (float, math.sqrt):
        return Value(scope.code(value, FLOAT) + " f64.sqrt" * (known is math.sqrt), FLOAT)
    if value.type.sort is Sort.FLOAT:
        return (
            Value(f"{value.code} f64.abs", FLOAT)
            if known is abs
            else number(f"{value.code} i64.trunc_f64_s")
        )
    negative = "i64.const 0 local.get $w i64.sub local.get $w i64.const 0 i64.ge_s select"
    return number(value.code if known is int else f"{value.code} local.tee $w {negative}")


def _through_table(callee: Value, arguments: Sequence[Value], scope: Scope) -> Value:
    """A function's word has its place in the table, above the address of what it captured."""
    result = callee.type.parts[0] if callee.type.sort is Sort.FUNCTION else ANY
    reading, function = scope.held(callee)
    signature = f"(param {' '.join(each.type.wasm for each in arguments)}) (result {result.wasm})"
    target = "i32.wrap_i64 global.set $captured"
    index = f"{function.code} {target} {function.code} i64.const 32 i64.shr_u i32.wrap_i64"
    scope.raises = True
    codes = " ".join(map(scope.code, arguments))
    return Value(f"{reading} {codes} {index} call_indirect {signature} {CHECK}", result)


@handles(ast.Lambda)
def closure(node: ast.Lambda | ast.FunctionDef, scope: Scope) -> Value:
    """It captures the values that its variables have now."""
    own = {each.arg for each in node.args.args}
    read = dict.fromkeys(
        n.id for n in ast.walk(node) if isinstance(n, ast.Name) and n.id not in own
    )
    captured = {name: scope.read(name) for name in read if name in scope.variables}
    source = Source(node, scope.names, scope.function.source.file)
    function = scope.program.closure(source, {name: each.type for name, each in captured.items()})
    stored = new_tuple(scope, [n for n in captured.values() if n.type.sort is not Sort.STATIC])
    index = f"i64.const {scope.program.table_index(function) << 32}"
    code = f"{stored.code} i64.const 0xFFFFFFFF i64.and {index} i64.or"
    return Value(code, Type(Sort.FUNCTION, (function.result,)))
