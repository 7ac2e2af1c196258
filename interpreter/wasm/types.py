"""The static types of the subset, read from annotations and from constants."""

import ast
import collections.abc as abc
import inspect
import sys
import textwrap
import types
import typing
import zlib
from enum import Enum, auto
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

import attrs

from interpreter.wasm.errors import OutsideSubset
from interpreter.wasm.memory import RECORD


class Sort(Enum):
    NEVER = auto()  # of a call that does not return, and of the items of `()`
    NONE = auto()
    INT = auto()  # also a bool, a member of an Enum, or a str, which is opaque
    FLOAT = auto()
    ANY = auto()
    SEQUENCE = auto()  # parts: the item
    FIXED = auto()  # parts: each item. `of` is the class of a NamedTuple.
    RECORD = auto()  # `of` is the class
    DICT = auto()  # parts: the key and the value
    SET = auto()  # parts: the item
    FUNCTION = auto()  # parts: the result
    STATIC = auto()  # `of` is an object that exists only while translating


class Type(NamedTuple):
    sort: Sort
    parts: tuple["Type", ...] = ()
    of: Any = None
    optional: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether two values are equal only if their words are."""
        return self.sort in (Sort.INT, Sort.NONE, Sort.RECORD, Sort.NEVER)

    @property
    def wasm(self) -> str:
        return "f64" if self.sort is Sort.FLOAT else "i64"


NEVER, NONE, INT, FLOAT, ANY = (
    Type(sort) for sort in (Sort.NEVER, Sort.NONE, Sort.INT, Sort.FLOAT, Sort.ANY)
)
_SEQUENCES = (Sort.SEQUENCE, Sort.FIXED)


def sequence(item: Type) -> Type:
    return Type(Sort.SEQUENCE, (item,))


def item_of(type: Type) -> Type:
    if type.sort is Sort.FIXED:
        return reduce(join, parts_of(type), NEVER)
    if type.sort in (Sort.ANY, Sort.NEVER):
        return ANY
    if type.sort not in (Sort.SEQUENCE, Sort.DICT, Sort.SET):
        raise OutsideSubset(f"a value of sort {type.sort.name.lower()} has no items")
    return type.parts[0]


def parts_of(fixed: Type) -> tuple[Type, ...]:
    """Those of a NamedTuple are looked up late, since it may hold its own type."""
    return fixed.parts if fixed.of is None else tuple(fields_of(fixed.of).values())


def join(one: Type, other: Type) -> Type:
    """The narrowest type of a place that may hold either."""
    if one == other or other.sort is Sort.NEVER:
        return one
    if one.sort is Sort.NEVER:
        return other
    if Sort.FLOAT in (one.sort, other.sort):
        if not {one.sort, other.sort} <= {Sort.FLOAT, Sort.INT}:
            raise OutsideSubset("a place that holds a float cannot hold anything else")
        return FLOAT
    if Sort.ANY in (one.sort, other.sort):
        return ANY
    if Sort.NONE in (one.sort, other.sort):
        return (one if other.sort is Sort.NONE else other)._replace(optional=True)
    optional = one.optional or other.optional
    if one.sort is other.sort and one.of is other.of and len(one.parts) == len(other.parts):
        return Type(one.sort, tuple(map(join, one.parts, other.parts)), one.of, optional)
    if one.sort is other.sort is Sort.INT:
        return INT._replace(optional=optional)
    if one.sort in _SEQUENCES and other.sort in _SEQUENCES:
        return Type(Sort.SEQUENCE, (join(item_of(one), item_of(other)),), None, optional)
    return ANY


def is_named_tuple(cls: type) -> bool:
    return issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_record(cls: type) -> bool:
    return attrs.has(cls) or issubclass(cls, Exception)


def annotated(annotation: Any) -> Type:
    """Whatever the subset does not know is `Any`, so that a record may hold it unread."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if annotation is None or annotation is types.NoneType:
        return NONE
    if annotation is typing.NoReturn:
        return NEVER
    if origin in (typing.Union, types.UnionType):
        return reduce(join, map(annotated, arguments))
    if origin is tuple and arguments[-1:] != (...,):
        return Type(Sort.FIXED, tuple(map(annotated, arguments)))
    if origin in (tuple, list, abc.Sequence):
        return sequence(annotated(arguments[0]))
    if origin in (dict, set):
        return Type(Sort.DICT if origin is dict else Sort.SET, tuple(map(annotated, arguments)))
    if origin is abc.Callable:
        return Type(Sort.FUNCTION, (annotated(arguments[-1]),))
    return _of_class(annotation) if isinstance(annotation, type) else ANY


@cache
def _of_class(cls: type) -> Type:
    if cls is bool or issubclass(cls, Enum):
        return Type(Sort.INT, of=cls)
    if issubclass(cls, int | str):
        return INT
    if cls is float:
        return FLOAT
    if is_named_tuple(cls):
        return Type(Sort.FIXED, of=cls)
    return Type(Sort.RECORD, of=cls) if is_record(cls) else ANY


def written(node: ast.expr | None, names: dict[str, Any]) -> Type:
    """The type of an annotation in a syntax tree."""
    if node is None:
        return ANY
    if isinstance(node, ast.Name) and node.id in names:
        return annotated(names[node.id])
    return _evaluated(_code_of(node), names)


@lru_cache(4096)
def _code_of(node: ast.expr) -> types.CodeType:
    """The kernel's annotations are read again for each rulebook."""
    is_quoted = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return compile(ast.literal_eval(node) if is_quoted else ast.unparse(node), "<type>", "eval")


def _evaluated(annotation: Any, names: dict[str, Any]) -> Type:
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    is_written = isinstance(annotation, str | types.CodeType)
    try:
        return annotated(eval(annotation, names) if is_written else annotation)
    except NameError:  # It is imported only for the type checker.
        return ANY


def of_constant(value: Any) -> Type:
    if value is None:
        return NONE
    if isinstance(value, tuple | list | frozenset) and not is_named_tuple(type(value)):
        return sequence(reduce(join, {of_constant(item) for item in value}, NEVER))
    if isinstance(value, dict):
        keys, values = (item_of(of_constant(list(each))) for each in (value, value.values()))
        return Type(Sort.DICT, (keys, values))
    if callable(value) and not isinstance(value, type):
        return Type(Sort.FUNCTION, (ANY,))
    found = _of_class(type(value))  # type: ignore[arg-type]
    return Type(Sort.STATIC, of=Static(value)) if found is ANY else found


class Static:
    """Holds an object by its identity."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Static) and self.value is other.value

    def __hash__(self) -> int:
        return id(self.value)


@cache
def fields_of(cls: type) -> dict[str, Type]:
    """Those of a record or a NamedTuple, in the order of its declaration."""
    names = vars(sys.modules[cls.__module__])
    if attrs.has(cls):
        return {field.name: _evaluated(field.type, names) for field in attrs.fields(cls)}
    if is_named_tuple(cls):
        return {name: _evaluated(each, names) for name, each in cls.__annotations__.items()}
    return _assigned_fields(cls, names) if "__init__" in vars(cls) else {}


def _assigned_fields(cls: type, names: dict[str, Any]) -> dict[str, Type]:
    """An exception's fields are those that its `__init__` sets."""
    (init,) = ast.parse(textwrap.dedent(inspect.getsource(vars(cls)["__init__"]))).body
    assert isinstance(init, ast.FunctionDef)
    given = {each.arg: each.annotation for each in init.args.args}
    fields = {}
    for line in init.body:
        match line:
            case ast.AnnAssign(target=ast.Attribute(attr=name), annotation=annotation):
                fields[name] = written(annotation, names)
            case ast.Assign(targets=[ast.Attribute(attr=name)], value=ast.Name(id=parameter)):
                fields[name] = written(given[parameter], names)
    return fields


class Shape(NamedTuple):
    """How a record lies in memory. `references` counts the first fields, which may hold those."""

    places: dict[str, int]
    references: int
    kind: int


@cache
def shape_of(cls: type) -> Shape:
    fields = fields_of(cls)
    numbers = [name for name, each in fields.items() if each.sort in (Sort.INT, Sort.FLOAT)]
    order = [*(name for name in fields if name not in numbers), *numbers]
    kind = RECORD | (zlib.crc32(f"{cls.__module__}.{cls.__name__}".encode()) >> 9) << 8
    return Shape({name: n for n, name in enumerate(order)}, len(order) - len(numbers), kind)
