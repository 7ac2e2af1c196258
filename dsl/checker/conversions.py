"""Implicit conversions between types.

A zone serves as its cards, a card as its face, one item as a list, a quoted name as what it names.
"""

from collections.abc import Sequence

from dsl import typed
from dsl.checker.context import HasSpan
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS, PILE, PLAYERS, core, is_unknown, may_be_none, unify
from dsl.diagnostics.catalogue import nouns
from dsl.text.spelling import spelling
from dsl.typed import CARD, FACE, TEXT, ZONE, Expression, Op, Over, Sort, Type, list_of


def convert(value: Expression, wanted: Type, scope: CheckScope) -> Expression:
    """Converts `value` to the type `wanted`, or reports that it cannot be."""
    converted = _converted(value, wanted, scope)
    return converted or scope.mismatch(value, wanted)


def as_list(value: Expression, scope: CheckScope) -> Expression:
    """Converts `value` to a list, to count, filter, loop over or pick from."""
    type_ = value.type
    if is_unknown(type_):
        return scope.empty(value, list_of(typed.UNKNOWN))
    if type_ == ZONE or type_.item is ZONE:
        return convert(value, CARDS, scope)
    if type_.item is not None:
        return value
    if type_ == typed.TEAM:
        return convert(value, PLAYERS, scope)
    if type_ == TEXT:
        type_ = common_type([value], scope)
    if type_.sort in (Sort.NUMBER, Sort.TRUTH, Sort.TEXT):
        return as_list(scope.mismatch(value, list_of(type_), nouns.NOUNS["list"]), scope)
    return convert(value, list_of(type_), scope)


def item_of(items: Expression) -> Type:
    return items.type.item or typed.UNKNOWN


def as_bearers(value: Expression, scope: CheckScope) -> Expression:
    """Converts `value` to what can bear traits: a card, a player, or a list of either."""
    single = typed.PLAYER if core(value.type).sort in (Sort.PLAYER, Sort.TEAM) else CARD
    several = value.type.sort in (Sort.LIST, Sort.ZONE, Sort.TEAM)
    converted = _converted(value, list_of(single) if several else single, scope)
    return converted or scope.mismatch(value, single, nouns.NOUNS["bearer"])


def common_type(values: Sequence[Expression], scope: CheckScope) -> Type:
    """The type that all `values` convert to; if there is none, that of the earlier ones.

    A quoted name and `players` take the type of the others, since each can be read in two ways.
    """
    names = [name for value in values if (name := quoted_name(value, scope)) is not None]
    firm = [value for value in values if quoted_name(value, scope) is None]
    if any(value.type == typed.NUMBER for value in firm):
        firm = [value for value in firm if headcount(value, scope) is None]
    found = typed.NOTHING
    for value in firm:
        found = value.type if found is typed.NOTHING else unify(found, value.type) or found
    if names and found.sort is Sort.NOTHING:
        return _type_of_names(names, scope)
    if names and core(found) in (CARD, ZONE):
        return unify(found, FACE) or found
    return found


def quoted_name(value: Expression, scope: CheckScope) -> str | None:
    """The words of a text with no `{…}` in it."""
    if isinstance(value, typed.MakeText) and not value.arguments:
        return scope.context.texts[value.text].pieces[0]
    return None


def headcount(value: Expression, scope: CheckScope) -> int | None:
    """What `players` or `teams` stands for where a number is needed."""
    if isinstance(value, typed.Operation) and value.op is Op.PLAYERS:
        return scope.context.settings.players
    if isinstance(value, typed.Constant) and isinstance(value.value, tuple):
        return len(value.value) if value.type.item == typed.TEAM else None
    return None


def as_text(value: Expression, scope: CheckScope) -> Expression:
    text = scope.context.text(("", ""), (value.type,))
    return typed.MakeText(text, (value,), type=TEXT, **scope.at(value))


def _type_of_names(names: list[str], scope: CheckScope) -> Type:
    """The type of quoted names: rows, if they all are rows of one family, and otherwise texts."""
    for face in scope.context.faces_named(names[0]):
        if all(scope.context.face(name, face.table.family) for name in names):
            return face.table.row_type
    return typed.UNKNOWN if scope.context.lacks_rows() else TEXT


def _converted(value: Expression, wanted: Type, scope: CheckScope) -> Expression | None:
    found = value.type
    if found == wanted or is_unknown(found) or is_unknown(wanted):
        return value
    if found.sort is Sort.NOTHING:
        return scope.empty(value, wanted) if may_be_none(wanted) else None
    if wanted.item is not None:
        return _converted_to_list(value, wanted.item, scope)
    if (name := quoted_name(value, scope)) is not None:
        return _named(value, name, wanted, scope)
    if wanted == typed.NUMBER and (count := headcount(value, scope)) is not None:
        return scope.constant(value, count, wanted)
    if found == CARD and wanted == FACE:
        return scope.op(value, Op.FACE, FACE, value)
    if found == FACE and wanted == CARD:
        return scope.op(value, Op.FIND_CARD, CARD, value)
    if found.sort is Sort.FACE and wanted == TEXT:
        return as_text(value, scope)
    return None


def _converted_to_list(value: Expression, item: Type, scope: CheckScope) -> Expression | None:
    found, wanted = value.type, list_of(item)
    if found == ZONE and item in (CARD, FACE):
        return _converted(scope.op(value, Op.CARDS, CARDS, value), wanted, scope)
    if found == typed.TEAM and item == typed.PLAYER:
        return scope.op(value, Op.MEMBERS, PLAYERS, value)
    if found.item is None:
        only = _converted(value, item, scope)
        return only and scope.op(value, Op.LIST, wanted, only)
    if isinstance(value, typed.Constant) and not value.value and found.item == typed.NOTHING:
        return scope.empty(value, wanted)

    spreads = found.item.sort in (Sort.ZONE, Sort.TEAM) and item is not PILE
    if isinstance(value, typed.Operation) and value.op is Op.LIST and not spreads:
        items = [_converted(operand, item, scope) for operand in value.operands]
        converted = [operand for operand in items if operand is not None]
        return scope.op(value, Op.LIST, wanted, *converted) if all(items) else None
    it = scope.context.local("it", found.item)
    if found.item == typed.NOTHING:
        body = scope.empty(value, item)
        return typed.Query(Over.EACH, value, it, body, type=wanted, **scope.at(value))
    if item.item is not None:
        return None
    each = _converted(scope.read(value, it), wanted if spreads else item, scope)
    return each and scope.query(value, Over.EACH, value, it, each)


def _named(text: Expression, name: str, wanted: Type, scope: CheckScope) -> Expression | None:
    """What a quoted name stands for, where a text will not do."""
    context = scope.context
    if wanted.sort in (Sort.CARD, Sort.FACE):
        if face := context.face(name, wanted.of):
            return _converted(scope.constant(text, face.index, face.table.row_type), wanted, scope)
        return unknown_row(text, name, wanted.of, scope)
    if wanted == typed.WORD and (word := context.words.get(spelling(name))):
        return scope.constant(text, word.index, wanted)
    trait = context.traits.get(spelling(name))
    if wanted == typed.TRAIT and trait and not trait.parameters:
        scope.context.mentions.add((text.span, trait.node.span))
        return typed.MakeTrait(trait.index, (), type=wanted, **scope.at(text))
    return None


def unknown_row(place: HasSpan, name: str, family: int | None, scope: CheckScope) -> Expression:
    tables = [t for t in scope.context.tables.values() if t.family == family]
    if scope.context.lacks_rows():
        return scope.unknown(place)
    known = [face.name for table in tables for face in table.faces]
    if family is None:
        return scope.not_found(place, name, "unknown-card", known)
    return scope.not_found(place, name, "unknown-row", known, table=tables[0].node.name.text)
