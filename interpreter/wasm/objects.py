"""Translates the making of sequences and records, and access to their items and fields."""

import ast
from collections.abc import Sequence
from functools import reduce
from typing import Any

from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.memory import CAPACITY, HEADER, ITEMS, LIST, TAG, TUPLE
from interpreter.wasm.optimising import Load
from interpreter.wasm.scope import UNKNOWN, Scope, Value, from_word, handles
from interpreter.wasm.tables import Table
from interpreter.wasm.types import (
    ANY,
    INT,
    NEVER,
    Sort,
    Type,
    fields_of,
    item_of,
    join,
    parts_of,
    sequence,
    shape_of,
)

FIRST_CAPACITY = 14
"""Of an empty list."""
_WORDS = f"i32.wrap_i64 i32.load offset={ITEMS}"
_SCALED = "i32.wrap_i64 i32.const 3 i32.shl"


def built(scope: Scope, words: Sequence[str], places: Sequence[int], length: int, kind: int) -> str:
    """Code for a new object, with each word at its place."""
    size, held = len(words), [scope.temporary() for _ in words]
    return " ".join([
        *(f"{word} local.set {local}" for word, local in zip(words, held, strict=True)),
        f"global.get $top local.tee $p i32.const {HEADER + 8 * size} i32.add global.set $top",
        "global.get $top global.get $limit i32.gt_u br_if $trap",
        "local.get $p local.get $p i64.extend_i32_u local.tee $w i64.const 32 i64.shl",
        f"i64.const {length | HEADER << 32} i64.add i64.store",
        f"local.get $p i64.const {size | kind << 32} i64.store offset={CAPACITY}",
        *(  # In hexadecimal, an offset does not look like a change to a field that a Load reads.
            f"local.get $p local.get {local} i64.store offset={HEADER + 8 * place:#x}"
            for local, place in zip(held, places, strict=True)
        ),
        f"local.get $w i64.const {TAG} i64.or",
    ])  # fmt: skip


def new_tuple(scope: Scope, parts: Sequence[Value], type: Type | None = None) -> Value:
    type = type or Type(Sort.FIXED, tuple(part.type for part in parts))
    words = [scope.word(*pair) for pair in zip(parts, parts_of(type), strict=True)]
    value = Value(built(scope, words, range(len(parts)), len(parts), TUPLE), type)
    value.parts = parts
    return value


def new_record(scope: Scope, cls: type, values: Sequence[Value]) -> Value:
    shape, fields = shape_of(cls), fields_of(cls)
    words = [scope.word(*pair) for pair in zip(values, fields.values(), strict=True)]
    code = built(
        scope, words, [shape.places[name] for name in fields], shape.references, shape.kind
    )
    return Value(code, Type(Sort.RECORD, of=cls))


def new_list(scope: Scope, capacity: str = f"i64.const {FIRST_CAPACITY}") -> str:
    return scope.helper("new", None, "i64.const 0", capacity, f"i64.const {LIST}").code


def frozen(scope: Scope, value: Value) -> Value:
    type = sequence(item_of(value.type))
    return scope.helper("frozen" if value.fresh else "as_tuple", type, value)


@handles(ast.Tuple, ast.List)
def _display(node: ast.Tuple | ast.List, scope: Scope) -> Value:
    is_tuple = isinstance(node, ast.Tuple)
    if any(isinstance(each, ast.Starred) for each in node.elts):
        return _spread(node.elts, scope, TUPLE if is_tuple else LIST)
    parts = [scope.value(each) for each in node.elts]
    if is_tuple and all(part.known is not UNKNOWN for part in parts):
        return scope.constant(tuple(part.known for part in parts))
    if is_tuple:
        return new_tuple(scope, parts)
    if not parts:
        return Value(new_list(scope), sequence(ANY), fresh=True)
    item = reduce(join, (part.type for part in parts))
    words = [scope.word(part, item) for part in parts]
    return Value(
        built(scope, words, range(len(parts)), len(parts), LIST), sequence(item), fresh=True
    )


def _spread(nodes: Sequence[ast.expr], scope: Scope, kind: int) -> Value:
    """A sequence with starred parts. They are read first, so that it is made at its full size."""
    lines, adding, whole, item = [], [], scope.temporary(), NEVER
    size = [f"i64.const {sum(not isinstance(node, ast.Starred) for node in nodes)}"]
    for node in nodes:
        is_starred = isinstance(node, ast.Starred)
        value = scope.value(node.value if isinstance(node, ast.Starred) else node)
        reading, part = scope.held(items_of(scope, value) if is_starred else value)
        lines.append(reading)
        item = join(item, item_of(part.type) if is_starred else part.type)
        size += [f"{length(scope, part)} i64.add"] if is_starred else []
        added = scope.helper(
            "put_after" if is_starred else "put_last", None, f"local.get {whole}", part
        )
        adding.append(f"{added.code} drop")
    made = scope.helper("new", None, "i64.const 0", " ".join(size), f"i64.const {kind}")
    lines += [made.code, f"local.set {whole}", *adding, f"local.get {whole}"]
    return Value(" ".join(lines), sequence(item), fresh=kind == LIST)


@handles(ast.Dict)
def _dict(node: ast.Dict, scope: Scope) -> Value:
    if node.keys:
        raise OutsideSubset("a dict must start empty")
    return scope.helper("new_table", Type(Sort.DICT, (ANY, ANY)))


def keys_of(scope: Scope, table: Value, field: str = "keys") -> Value:
    """The list of a dict's or a set's keys, or of a dict's values."""
    code = f"{scope.code(table)} i32.wrap_i64 i64.load offset={_offset(scope, Table, field)}"
    return Value(code, sequence(table.type.parts[field == "values"]))


def items_of(scope: Scope, value: Value) -> Value:
    """What a loop over the value would go through."""
    return keys_of(scope, value) if value.type.sort in (Sort.DICT, Sort.SET) else value


def length(scope: Scope, value: Value) -> str:
    if value.known is not UNKNOWN:
        return f"i64.const {len(value.known)}"
    item_of(value.type)
    return f"{items_of(scope, value).code} i32.wrap_i64 i64.load32_u"


def _offset(scope: Scope, cls: Any, name: str) -> int:
    scope.program.constants.fields_read.add((cls, name))
    places = shape_of(cls).places if not issubclass(cls, tuple) else None
    return HEADER + 8 * (list(fields_of(cls)).index(name) if places is None else places[name])


def attribute(scope: Scope, owner: Value, name: str) -> Value:
    if owner.known is not UNKNOWN:
        if not hasattr(owner.known, name):
            raise OutsideSubset(f"{type(owner.known).__name__} has no {name}")
        return scope.constant(getattr(owner.known, name))
    if owner.type.sort is Sort.NEVER:  # as for an item of a table that is empty
        return owner
    cls = owner.type.of
    if owner.type.sort not in (Sort.RECORD, Sort.FIXED) or cls is None:
        raise OutsideSubset(f"the type of the value before .{name} must be declared")
    if name in fields_of(cls):
        offset = f"offset={_offset(scope, cls, name)}"
        field = from_word(f"{owner.code} i32.wrap_i64 i64.load {offset}", fields_of(cls)[name])
        if owner.changed_by and not owner.type.optional:
            field.changed_by = *owner.changed_by, f"i64.store {offset}"
        return field
    if not isinstance(member := getattr(cls, name, None), property):
        raise OutsideSubset(f"{cls.__name__} has no field {name}")
    return scope.call(member.fget, [owner])


@handles(ast.Attribute)
def _attribute(node: ast.Attribute, scope: Scope) -> Value:
    return attribute(scope, scope.value(node.value), node.attr)


def set_attribute(scope: Scope, owner: Value, name: str, value: Value) -> str:
    cls = owner.type.of
    if owner.type.sort is not Sort.RECORD or owner.known is not UNKNOWN:
        raise OutsideSubset("only the fields of a record that is made in the module can be set")
    if name not in fields_of(cls):
        raise OutsideSubset(f"{cls.__name__} has no field {name}")
    store = f"i64.store offset={HEADER + 8 * shape_of(cls).places[name]}"
    return f"{owner.code} i32.wrap_i64 {scope.word(value, fields_of(cls)[name])} {store}"


def _address(scope: Scope, items: Value, index: Value) -> str:
    """Code for the address of an item, with the check of its bounds."""
    if items.known is not UNKNOWN:
        first = scope.program.constants.word(items.known) - TAG + HEADER
        check = f"local.tee $w i64.const {len(items.known)} i64.ge_u br_if $trap"
        return f"{scope.code(index)} {check} local.get $w {_SCALED} i32.const {first} i32.add"
    is_from_end = index.known is not UNKNOWN and index.known < 0
    if items.changed_by and items.type.sort is Sort.SEQUENCE and not is_from_end:
        size = Load(f"{items.code} i32.wrap_i64 i64.load32_u", "i64", items.changed_by)
        words = Load(f"{items.code} {_WORDS}", "i32", items.changed_by)
        if size.is_steady_in(place := scope.code(index)):
            scope.loads += size, words
            check = f"local.tee $w {size.code} i64.ge_u br_if $trap"
            return f"{place} {check} {words.code} local.get $w {_SCALED} i32.add"
    if is_from_end:
        start = f"{items.code} i32.wrap_i64 local.tee $p i64.load32_u {index.code} i64.add"
        start += " local.set $w local.get $p"
    else:
        start = f"{items.code} {scope.code(index)} local.set $w i32.wrap_i64 local.tee $p"
    check = "i64.load32_u local.get $w i64.le_u br_if $trap"
    return f"{start} {check} local.get $p i32.load offset={ITEMS} local.get $w {_SCALED} i32.add"


def part(scope: Scope, whole: Value, index: int) -> Value:
    """An item that is known to be there."""
    if whole.known is not UNKNOWN:
        return scope.constant(whole.known[index])
    if whole.type.sort is Sort.FIXED:
        code = f"{whole.code} i32.wrap_i64 i64.load offset={HEADER + 8 * index}"
        return from_word(code, parts_of(whole.type)[index])
    return from_word(f"{whole.code} {_WORDS} i64.load offset={8 * index}", item_of(whole.type))


def item(scope: Scope, items: Value, index: Value) -> Value:
    if items.type.sort is Sort.DICT:
        return scope.helper("lookup", items.type.parts[1], items, index)
    if index.known is not UNKNOWN:
        is_fixed = items.type.sort is Sort.FIXED
        if is_fixed or items.known is not UNKNOWN:
            size = len(parts_of(items.type) if is_fixed else items.known)
            if -size <= index.known < size:
                return part(scope, items, index.known % size)
    return from_word(f"{_address(scope, items, index)} i64.load", item_of(items.type))


def set_item(scope: Scope, items: Value, index: Value, value: Value) -> str:
    if items.type.sort is Sort.DICT:
        stored = scope.word(value, items.type.parts[1])
        return f"{scope.helper('put', None, items, index, stored).code} drop"
    return f"{_address(scope, items, index)} {scope.word(value, item_of(items.type))} i64.store"


def bounds(node: ast.Slice, scope: Scope) -> list[Value]:
    if node.step is not None:
        raise OutsideSubset("the only slice with a step is [::-1]")
    ends = (node.lower, 0), (node.upper, 1 << 32)
    return [scope.constant(usual) if end is None else scope.value(end) for end, usual in ends]


@handles(ast.Subscript)
def _subscript(node: ast.Subscript, scope: Scope) -> Value:
    items = scope.value(node.value)
    if not isinstance(cut := node.slice, ast.Slice):
        return item(scope, items, scope.value(cut))
    type = sequence(item_of(items.type))
    if cut.step and not (cut.lower or cut.upper) and scope.value(cut.step).known == -1:
        return scope.helper("backwards", type, items)
    return scope.helper("sliced", type, items, *bounds(cut, scope))


def store(scope: Scope, target: ast.expr, value: Value) -> str:
    """Assigns to a name, a field, an item, or several of those."""
    if isinstance(target, ast.Name):
        return scope.assign(target.id, value)
    if isinstance(target, ast.Tuple):
        if value.parts is not None:
            return unpacked(scope, target.elts, value.parts)
        if value.type.sort is Sort.ANY:
            value = scope.helper("as_tuple", Type(Sort.FIXED, (ANY,) * len(target.elts)), value)
        reading, whole = scope.held(items_of(scope, value))
        wanted = [(n, t) for n, t in enumerate(target.elts) if getattr(t, "id", "") != "_"]
        return " ".join([reading, *(store(scope, t, part(scope, whole, n)) for n, t in wanted)])
    # Python works the value out first, and it may change what the target is part of.
    reading, value = scope.held(value)
    if isinstance(target, ast.Attribute):
        return f"{reading} {set_attribute(scope, scope.value(target.value), target.attr, value)}"
    if not isinstance(target, ast.Subscript) or isinstance(target.slice, ast.Slice):
        raise OutsideSubset("this cannot be assigned to")
    return (
        f"{reading} {set_item(scope, scope.value(target.value), scope.value(target.slice), value)}"
    )


def unpacked(scope: Scope, targets: Sequence[ast.expr], values: Sequence[Value]) -> str:
    """Works all the values out, and then assigns each to its target."""
    lines, parts = map(list, zip(*map(scope.held, values), strict=True))
    if len(parts) != len(targets):
        raise OutsideSubset(f"{len(parts)} values cannot be unpacked into {len(targets)}")
    lines += [store(scope, *pair) for pair in zip(targets, parts, strict=True)]
    return " ".join(lines)


def number(code: str) -> Value:
    return Value(code, INT)
