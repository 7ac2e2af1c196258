"""What the checker made of an expression in, the declared thing that it stood for out."""

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext
from dsl.checker.expression_info import Reading
from dsl.checker.types import core
from dsl.queries.symbols import Space, Symbol, family_of
from dsl.text.spelling import spelling
from dsl.typed import Sort

_CONSTANTS = {Sort.PATTERN: Space.PATTERN, Sort.HAND: Space.HAND}


def symbol_read(reading: Reading, name: str) -> Symbol | None:
    """None if `name` was built in, local or unknown."""
    result, book = reading.result, reading.scope.book
    while isinstance(reading.node, syntax.Member) and isinstance(result, typed.Query):
        result = result.body  # `players.hand` reads the hand of each.
    symbol = _symbol(result, name, book)
    return symbol if symbol and symbol.name == name else None


def is_local(reading: Reading, name: str) -> bool:
    """A local gives way to a namesake whose type suits the place better."""
    binding = reading.scope.names.get(name)
    if isinstance(binding, typed.Local):
        return isinstance(reading.result, typed.Read)
    return binding is not None


def row_symbol(face: symbols.Face) -> Symbol:
    return Symbol(Space.ROW, spelling(face.name), family_of(face.table.node))


def cell_symbol(table: syntax.Table, heading: str, name: str, book: CheckContext) -> Symbol | None:
    """What `name` stands for under that heading."""
    checked = book.tables.get(table.name.text)
    column = checked and book.columns.get((checked.family, heading))
    if not (checked and checked.node is table and column and column.type.known):
        return None
    item = core(column.type.known)
    if item.sort is Sort.FACE and (face := book.face(name, item.of)):
        return row_symbol(face)
    return Symbol(Space.TRAIT, name) if item == typed.TRAIT else None


def _symbol(result: typed.Expression, name: str, book: CheckContext) -> Symbol | None:
    match result:
        case typed.ZoneOf():
            return _held(book.zones[result.zone])
        case typed.ReadTrack():
            return _held(book.tracks[result.track])
        case typed.ReadColumn():
            column = list(book.columns.values())[result.column]
            return Symbol(
                Space.COLUMN, column.name.text, family_of(next(iter(column.sources)).node)
            )
        case typed.CallValue():
            return Symbol(Space.VALUE, list(book.values)[result.function])
        case typed.MakeTrait():
            return Symbol(Space.TRAIT, list(book.traits)[result.trait])
        case typed.BestHand():
            return Symbol(Space.RANKING, list(book.rankings)[result.ranking])
        case typed.Constant():
            return _constant(result, name, book)
    return None


def _constant(result: typed.Constant, name: str, book: CheckContext) -> Symbol | None:
    sort = result.type.sort
    if sort is Sort.FACE and isinstance(result.value, int):
        return row_symbol(book.faces[result.value])
    if sort in _CONSTANTS:
        return Symbol(_CONSTANTS[sort], name)
    if any(isinstance(each, symbols.Setting) for each in book.meanings.get(name, ())):
        return Symbol(Space.SETTING, name)
    return Symbol(Space.ANSWER, name) if sort is Sort.WORD else None


def _held(held: symbols.Zone | symbols.Track) -> Symbol:
    return Symbol(Space.HELD, held.node.name.text, held.holder.value)
