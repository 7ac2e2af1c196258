"""Translates names, arithmetic, comparisons and conditions."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.memory import TAG
from interpreter.wasm.objects import length, number
from interpreter.wasm.scope import NONE, UNKNOWN, Scope, Value, handles
from interpreter.wasm.types import FLOAT, INT, Sort, Type, item_of, join, sequence

Test = str | bool
"""Code that leaves an i32 that is 0 for false, or else the answer, if it is known."""

BOOL = Type(Sort.INT, of=bool)
MAX_SPELT_OUT = 4
"""`x in` so many constants is tested one by one."""

_ARITHMETIC: dict[type, tuple[Callable[[Any, Any], Any], str | None, str | None]] = {
    ast.Add: (operator.add, "i64.add", "f64.add"),
    ast.Sub: (operator.sub, "i64.sub", "f64.sub"),
    ast.Mult: (operator.mul, "i64.mul", "f64.mul"),
    ast.Div: (operator.truediv, None, "f64.div"),
    ast.FloorDiv: (operator.floordiv, None, None),
    ast.Mod: (operator.mod, None, None),
    ast.LShift: (operator.lshift, "i64.shl", None),
    ast.RShift: (operator.rshift, "i64.shr_s", None),
    ast.BitAnd: (operator.and_, "i64.and", None),
    ast.BitOr: (operator.or_, "i64.or", None),
    ast.BitXor: (operator.xor, "i64.xor", None),
}
_ORDERS: dict[type, tuple[Callable[[Any, Any], Any], str]] = {
    ast.Lt: (operator.lt, "lt"),
    ast.LtE: (operator.le, "le"),
    ast.Gt: (operator.gt, "gt"),
    ast.GtE: (operator.ge, "ge"),
}
_OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
_IS_CHEAP = re.compile(r"(i64\.const|local\.get) \S+")
"""Between two of these, a choice is made with no branch."""
_AS_BOOL = " i32.const 0 i32.ne i64.extend_i32_u"
_SEQUENCES = (Sort.SEQUENCE, Sort.FIXED)


@handles(ast.Constant)
def _constant(node: ast.Constant, scope: Scope) -> Value:
    return scope.constant(node.value)


@handles(ast.Name)
def _name(node: ast.Name, scope: Scope) -> Value:
    return scope.read(node.id)


@handles(ast.NamedExpr)
def _named(node: ast.NamedExpr, scope: Scope) -> Value:
    storing = scope.assign(node.target.id, scope.value(node.value))
    stored = scope.read(node.target.id)
    return Value(f"{storing} {scope.code(stored)}", stored.type)


def arithmetic(scope: Scope, op: type, left: Value, right: Value) -> Value:
    if op not in _ARITHMETIC:
        raise OutsideSubset(f"{op.__name__} is not in the subset")
    fold, on_words, on_floats = _ARITHMETIC[op]
    if left.type.sort in _SEQUENCES:
        if op is ast.Mult:
            return scope.helper("repeated", sequence(item_of(left.type)), left, right)
        both = sequence(join(item_of(left.type), item_of(right.type)))
        return scope.helper("joined", both, left, right)
    if isinstance(left.known, int | float) and isinstance(right.known, int | float) and right.known:
        return scope.constant(fold(left.known, right.known))
    if op is ast.Div or Sort.FLOAT in (left.type.sort, right.type.sort):
        if on_floats is None:
            raise OutsideSubset(f"{op.__name__} takes no float")
        check = " local.tee $f f64.const 0 f64.eq br_if $trap local.get $f" * (op is ast.Div)
        return Value(
            f"{scope.code(left, FLOAT)} {scope.code(right, FLOAT)}{check} {on_floats}", FLOAT
        )
    if on_words is not None:
        return number(f"{scope.code(left)} {scope.code(right)} {on_words}")
    if isinstance(size := right.known, int) and size > 0 and size & size - 1 == 0:
        by = f"{size - 1} i64.and" if op is ast.Mod else f"{size.bit_length() - 1} i64.shr_s"
        return number(f"{scope.code(left)} i64.const {by}")
    return scope.helper("modulo" if op is ast.Mod else "floor_divide", INT, left, right)


@handles(ast.BinOp)
def _binary(node: ast.BinOp, scope: Scope) -> Value:
    return arithmetic(scope, type(node.op), scope.value(node.left), scope.value(node.right))


@handles(ast.UnaryOp)
def _unary(node: ast.UnaryOp, scope: Scope) -> Value:
    if isinstance(node.op, ast.Not):
        return as_value(scope, test(node, scope))
    operand = scope.value(node.operand)
    if isinstance(node.op, ast.Invert):
        return arithmetic(scope, ast.BitXor, operand, scope.constant(-1))
    return arithmetic(
        scope, ast.Mult, operand, scope.constant(-1 if isinstance(node.op, ast.USub) else 1)
    )


def as_value(scope: Scope, tested: Test) -> Value:
    if isinstance(tested, bool):
        return scope.constant(tested)
    return Value(tested + _AS_BOOL, BOOL)


def negated(tested: Test) -> Test:
    return not tested if isinstance(tested, bool) else f"{tested} i32.eqz"


def truth(scope: Scope, value: Value) -> Test:
    if value.known is not UNKNOWN:
        return bool(value.known)
    code, type = value.code, value.type
    if code.endswith(_AS_BOOL):
        return code.removesuffix(_AS_BOOL)
    if type.sort in _SEQUENCES:  # The address of None is that of an empty sequence.
        return f"{code} i32.wrap_i64 i32.load"
    if type.sort in (Sort.DICT, Sort.SET) and not type.optional:
        return f"{length(scope, value)} i32.wrap_i64"
    if type.sort is Sort.FLOAT:
        return f"{code} f64.const 0 f64.ne"
    if type.sort is Sort.INT and not type.optional:
        return f"{code} i64.const 0 i64.ne"
    if type.sort in (Sort.RECORD, Sort.FUNCTION):
        return f"{code} {NONE} i64.ne"
    is_object = f"local.tee $w i64.const 33 i64.shr_u i64.const {TAG >> 33} i64.eq"
    either = "local.get $w i32.wrap_i64 i32.load else local.get $w i64.const 0 i64.ne"
    return f"{code} {is_object} if (result i32) {either} end"


def _both(first: Test, second: Callable[[], Test], decisive: bool) -> Test:
    """`first or second` if `decisive`, and else `first and second`."""
    if isinstance(first, bool):
        return first if first is decisive else second()
    if (other := second()) is (not decisive):
        return first
    code, settled = f"i32.const {int(other)}" if isinstance(other, bool) else other, int(decisive)
    then, otherwise = (f"i32.const {settled}", code)[:: 1 if decisive else -1]
    return f"{first} if (result i32) {then} else {otherwise} end"


def test(node: ast.expr, scope: Scope) -> Test:
    if isinstance(node, ast.BoolOp):
        tested, decisive = test(node.values[0], scope), isinstance(node.op, ast.Or)
        for each in node.values[1:]:
            tested = _both(tested, lambda each=each: test(each, scope), decisive)  # type: ignore[misc]
        return tested
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return negated(test(node.operand, scope))
    if isinstance(node, ast.Compare):
        return _chain(
            scope, scope.value(node.left), list(zip(node.ops, node.comparators, strict=True))
        )
    return truth(scope, scope.value(node))


def guard(node: ast.expr, scope: Scope, label: str, wanted: bool = True) -> Test:
    """Code that branches to `label` unless the test comes out as `wanted`, or else whether it does.

    Each part of an `and` or an `or` has a branch of its own, so no truth is kept to test again.
    """
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return guard(node.operand, scope, label, not wanted)
    if not isinstance(node, ast.BoolOp):
        tested = test(node, scope)
        fails = negated(tested) if wanted else tested
        return not fails if isinstance(fails, bool) else f"{fails} br_if {label}"
    needs_all, passed = isinstance(node.op, ast.And) is wanted, f"{label}.not"
    codes: list[str] = []
    for each in node.values:
        target = label if needs_all or each is node.values[-1] else passed
        code = guard(each, scope, target, wanted is (target == label))
        if code is False and not codes:
            return target == passed
        if code is not True:
            codes.append(code or f"br {target}")
        if code is False:
            break
    return f"block {passed} {' '.join(codes)} end" if codes else True


def _chain(scope: Scope, left: Value, rest: list[tuple[ast.cmpop, ast.expr]]) -> Test:
    op, right = type(rest[0][0]), scope.value(rest[0][1])
    if len(rest) == 1:
        return compared(scope, op, left, right)
    match left.known, rest:
        case int(low), [(ast.LtE(), _), (ast.LtE(), ast.Constant(int(high)))] if (
            right.type.sort is Sort.INT and -1 << 62 < low <= high < 1 << 62
        ):  # One test, as of a number with no sign.
            return f"{scope.code(right)} i64.const {low} i64.sub i64.const {high - low} i64.le_u"
    reading, again = scope.held(right)
    first = Value(f"{reading} {again.code}", again.type) if reading else right
    return _both(compared(scope, op, left, first), lambda: _chain(scope, again, rest[1:]), False)


def compared(scope: Scope, op: type, left: Value, right: Value) -> Test:
    if op in _OPPOSITES:
        return negated(compared(scope, _OPPOSITES[op], left, right))
    if op is ast.In:
        return _contains(scope, right, left)
    are_known = left.known is not UNKNOWN and right.known is not UNKNOWN
    are_floats = Sort.FLOAT in (left.type.sort, right.type.sort)
    if op in _ORDERS:
        fold, order = _ORDERS[op]
        if are_known and None not in (left.known, right.known):
            return bool(fold(left.known, right.known))
        if are_floats:
            return f"{scope.code(left, FLOAT)} {scope.code(right, FLOAT)} f64.{order}"
        if left.type.sort in _SEQUENCES or right.type.sort in _SEQUENCES:
            return f"{scope.helper('compare', None, left, right).code} i64.const 0 i64.{order}_s"
        return f"{scope.code(left)} {scope.code(right)} i64.{order}_s"
    if are_known:
        return bool(left.known is right.known if op is ast.Is else left.known == right.known)
    if are_floats:
        return f"{scope.code(left, FLOAT)} {scope.code(right, FLOAT)} f64.eq"
    if op is ast.Is or left.type.is_plain or right.type.is_plain:
        return f"{scope.code(left)} {scope.code(right)} i64.eq"
    return truth(scope, scope.helper("equal", None, left, right))


def _contains(scope: Scope, items: Value, item: Value) -> Test:
    if item.known is not UNKNOWN and items.known is not UNKNOWN:
        return item.known in items.known
    few = items.known if isinstance(items.known, tuple) else None
    if few is not None and len(few) <= MAX_SPELT_OUT and item_of(items.type).is_plain:
        tests = [f"local.get $w {scope.code(scope.constant(n))} i64.eq i32.or" for n in few]
        return " ".join([scope.code(item), "local.set $w i32.const 0", *tests])
    reading, item = scope.held(item)
    is_table = items.type.sort in (Sort.DICT, Sort.SET)
    search = "position" if is_table else "find_word" if item.type.is_plain else "find"
    return f"{reading} {scope.helper(search, None, items, item).code} i64.const 0 i64.ge_s"


@handles(ast.Compare)
def _compare(node: ast.Compare, scope: Scope) -> Value:
    return as_value(scope, test(node, scope))


def chosen(scope: Scope, tested: str, then: Value, otherwise: Value) -> Value:
    type = join(then.type, otherwise.type)
    codes = scope.code(then, type), scope.code(otherwise, type)
    if all(map(_IS_CHEAP.fullmatch, codes)):
        reading, held = scope.held(number(f"{tested} i64.extend_i32_u"))
        return Value(f"{reading} {codes[0]} {codes[1]} {held.code} i32.wrap_i64 select", type)
    return Value(f"{tested} if (result {type.wasm}) {codes[0]} else {codes[1]} end", type)


@handles(ast.IfExp)
def _conditional(node: ast.IfExp, scope: Scope) -> Value:
    if isinstance(tested := test(node.test, scope), bool):
        return scope.value(node.body if tested else node.orelse)
    return chosen(scope, tested, scope.value(node.body), scope.value(node.orelse))


@handles(ast.BoolOp)
def _either(node: ast.BoolOp, scope: Scope) -> Value:
    value, is_or = scope.value(node.values[0]), isinstance(node.op, ast.Or)
    for each in node.values[1:]:
        reading, first = scope.held(value)
        if isinstance(tested := truth(scope, first), bool):
            value = first if tested is is_or else scope.value(each)
        else:
            ways = (first, scope.value(each))[:: 1 if is_or else -1]
            value = chosen(scope, f"{reading} {tested}", *ways)
    return value
