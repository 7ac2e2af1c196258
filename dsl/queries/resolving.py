"""Finds the declared symbol that a checked expression refers to."""

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, ExpressionInfo
from dsl.checker.types import core
from dsl.queries.symbols import Space, Symbol, family_of
from dsl.text.spelling import spelling
from dsl.typed import Sort

_CONSTANTS = {Sort.PATTERN: Space.PATTERN, Sort.HAND: Space.HAND}


def symbol_read(info: ExpressionInfo, name: str) -> Symbol | None:
    """The symbol that `name` refers to, or None if it is built in, local or unknown."""
    result, context = info.result, info.context
    while isinstance(info.node, syntax.Member) and isinstance(result, typed.Query):
        result = result.body  # `players.hand` reads the hand of each.
    symbol = _symbol(result, name, context)
    return symbol if symbol and symbol.name == name else None


def is_local(info: ExpressionInfo, name: str) -> bool:
    """Whether `name` was read as a local, which yields to a namesake of a more suitable type."""
    binding = info.names.get(name)
    if isinstance(binding, typed.Local):
        return isinstance(info.result, typed.Read)
    return binding is not None


def row_symbol(face: symbols.Face) -> Symbol:
    return Symbol(Space.ROW, spelling(face.name), family_of(face.table.node))


def cell_symbol(
    table: syntax.Table, heading: str, name: str, context: CheckContext
) -> Symbol | None:
    """What `name` stands for under that heading."""
    checked = context.tables.get(table.name.text)
    column = checked and context.columns.get((checked.family, heading))
    if not (checked and checked.node is table and column and column.type.known):
        return None
    item = core(column.type.known)
    if item.sort is Sort.FACE and (face := context.face(name, item.of)):
        return row_symbol(face)
    return Symbol(Space.TRAIT, name) if item == typed.TRAIT else None


def _symbol(result: typed.Expression, name: str, context: CheckContext) -> Symbol | None:
    match result:
        case typed.ZoneOf():
            return _held(context.zones[result.zone])
        case typed.ReadTrack():
            return _held(context.tracks[result.track])
        case typed.ReadColumn():
            column = list(context.columns.values())[result.column]
            return Symbol(
                Space.COLUMN, column.name.text, family_of(next(iter(column.sources)).node)
            )
        case typed.CallValue():
            return Symbol(Space.VALUE, list(context.values)[result.function])
        case typed.MakeTrait():
            return Symbol(Space.TRAIT, list(context.traits)[result.trait])
        case typed.BestHand():
            return Symbol(Space.RANKING, list(context.rankings)[result.ranking])
        case typed.Constant():
            return _constant(result, name, context)
    return None


def _constant(result: typed.Constant, name: str, context: CheckContext) -> Symbol | None:
    sort = result.type.sort
    if sort is Sort.FACE and isinstance(result.value, int):
        return row_symbol(context.faces[result.value])
    if sort in _CONSTANTS:
        return Symbol(_CONSTANTS[sort], name)
    if any(isinstance(each, symbols.Setting) for each in context.meanings.get(name, ())):
        return Symbol(Space.SETTING, name)
    return Symbol(Space.ANSWER, name) if sort is Sort.WORD else None


def _held(held: symbols.Zone | symbols.Track) -> Symbol:
    return Symbol(Space.HELD, held.node.name.text, held.holder.value)
