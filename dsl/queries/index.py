"""An index of every name in a rulebook and what it refers to, for definitions and references.

In an expression, the checker decides what a name means. Elsewhere its place in its line does.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from attrs import fields

from dsl import syntax, typed
from dsl.checker import runs_to_check, symbols
from dsl.checker.context import CheckContext, ExpressionInfo
from dsl.checker.declarations.grids import named_grid
from dsl.checker.program import check_program
from dsl.checker.types import core, is_unknown
from dsl.checker.variant_combinations import settings_to_check
from dsl.document import Document
from dsl.languages.caching import cached_by_language
from dsl.queries.quick_check import context_near, holds_line
from dsl.queries.symbols import (
    MEMBER_SPACES,
    SLOTS,
    Declared,
    Slot,
    Space,
    Symbol,
    declared_in,
    family_of,
)
from dsl.text.span import Span, opening
from dsl.text.spelling import spelling
from dsl.typed import Sort

_Locals = dict[str, tuple[Symbol, ...]]

_BINDERS = (
    syntax.Let,
    syntax.Pick,
    syntax.Aim,
    syntax.Parameter,
    syntax.ForEach,
    syntax.Together,
    syntax.EachItem,
)
_BLOCKS = ("body", "otherwise")
_PROSE = ("description", "title", "reason", "prompt", "label", "text", "because", "named", "file")
_CLAIMS_ON_PROSE = ("reads", "does not read")

# For a name that the checker did not read as an expression, the likeliest first.
_BARE = (Space.SETTING, Space.VALUE, Space.TRAIT, Space.CATEGORY, Space.TABLE, Space.COMPARISON)
_BARE_LAST = (Space.ANSWER, Space.ROUTINE, Space.ROW, Space.PATTERN, Space.HAND, Space.HELD)
_CALLED = (Space.VALUE, Space.RANKING, Space.TRAIT, Space.ROUTINE)
_CONSTANTS = {Sort.PATTERN: Space.PATTERN, Sort.HAND: Space.HAND}


class Mention(NamedTuple):
    """One use of a name. A built-in has no `symbols`; a parameter of two hooked events has two."""

    span: Span
    name: str
    symbols: tuple[Symbol, ...]
    info: ExpressionInfo | None = None


class Index:
    """Every mention of a name, in the order of the tree, which renaming does not change."""

    def __init__(self, document: Document, contexts: Sequence[CheckContext]) -> None:
        self.contexts = contexts
        self.declared: dict[Symbol, list[Declared]] = defaultdict(list)
        self.mentions: dict[Span, Mention] = {}
        self._named: dict[str, dict[Symbol, None]] = defaultdict(dict)
        self._infos: dict[int, list[ExpressionInfo]] = defaultdict(list)
        self._numbers = count()
        for declared in declared_in(document.tree):
            self._declare(declared)
        for context in contexts:
            for info in context.infos or ():
                self._infos[id(info.node)].append(info)
            for face in context.faces:
                symbol = row_symbol(face)
                if not (face.example or symbol in self.declared):  # Made by `every`.
                    table = face.table.node
                    made = Declared(symbol, table.name.shown, face.node.span, table)
                    self.declared[symbol] = [made]
                    self._named[symbol.name][symbol] = None
        for declaration in document.tree.declarations:
            self._visit(declaration, {})

    def at(self, line: int, column: int) -> Mention | None:
        """The name under the cursor, or else the one that ends just before it."""
        touching = [
            mention
            for span, mention in self.mentions.items()
            if holds_line(span, line) and span.column <= column <= span.end_column
        ]
        return max(touching, key=lambda mention: mention.span.column, default=None)

    def declarations(self, symbols: Iterable[Symbol]) -> list[Declared]:
        return [each for symbol in symbols for each in self.declared.get(symbol, ())]

    def mentions_of(self, symbols: Iterable[Symbol]) -> list[Mention]:
        wanted = set(symbols)
        return [each for each in self.mentions.values() if wanted.intersection(each.symbols)]

    def _declare(self, declared: Declared) -> None:
        symbol = declared.symbol
        self.declared[symbol].append(declared)
        self._named[symbol.name][symbol] = None
        self.mentions[declared.name] = Mention(declared.name, symbol.name, (symbol,))

    def _mention(
        self,
        node: syntax.Name | syntax.Text,
        symbols: Iterable[Symbol],
        info: ExpressionInfo | None,
    ) -> None:
        mention = Mention(node.span, spelling(node.shown), tuple(symbols), info)
        self.mentions.setdefault(node.span, mention)

    def _first(self, name: str, spaces: Iterable[Space]) -> tuple[Symbol, ...]:
        """The namesakes in the first of `spaces` that has any."""
        for space in spaces:
            if found := tuple(each for each in self._named.get(name, ()) if each.space is space):
                return found
        return ()

    def _visit(self, node: syntax.Node, seen: _Locals) -> None:
        match node:
            case syntax.Name():
                self._name(node, node, seen, (*_BARE, *_BARE_LAST, Space.COLUMN))
            case syntax.Text() if node.plain is not None:
                self._quoted(node)
            case syntax.Member():
                self._visit(node.subject, seen)
                self._name(node.name, node, {}, MEMBER_SPACES)
            case syntax.Call(syntax.Name("times"), (syntax.Name() as routine,)) if (
                "times" not in self._named
            ):
                self._name(node.name, node, {}, ())
                self._in_slot(routine, Slot((Space.ROUTINE,)))
            case syntax.Call():
                self._name(node.name, node, {}, _CALLED)
                self._over(node.arguments, node.by, seen)
            case syntax.Where():
                self._over([node.items], node.condition, seen)
            case syntax.Leftover():
                self._over([node.cards], node.by, seen)
                self._field(node, "forming", seen)
            case syntax.EachItem():
                self._parts(node, dict(seen))
            case syntax.Table():
                self._cells(node)
                if node.product:
                    axes = filter(None, (self.mentions.get(a.name.span) for a in node.product.axes))
                    self._parts(node.product, {axis.name: axis.symbols for axis in axes})
                self._parts(node, seen)
            case syntax.Hook() | syntax.Forbid():
                self._parts(node, seen | self._parameters(node.routines))
            case syntax.Modifier():
                self._parts(node, seen | self._parameters([node.name]))
            case syntax.Example():
                self._example(node, seen)
            case syntax.StandIn():
                self._stand_in(node, seen)
            case syntax.Declaration() | syntax.Offer() | syntax.ForEach() | syntax.Together():
                self._parts(node, dict(seen))
            case syntax.ReadAs(column=column):
                self._name(column, column, {}, (Space.COLUMN,))
            case syntax.CountAs(columns=columns) | syntax.IgnoreUnit(columns=columns):
                for column in columns:
                    self._name(column, column, {}, (Space.COLUMN,))
            case syntax.Row() | syntax.Product() | syntax.ListLine():
                pass
            case _:
                self._parts(node, seen)

    def _over(
        self, lists: Sequence[syntax.Expression], body: syntax.Expression | None, seen: _Locals
    ) -> None:
        """Visits a `where` or a call. Its `body` knows the name given to the first list's item."""
        for each in lists:
            self._visit(each, seen)
        if lists and (named := syntax.named_item(lists[0])):
            seen = seen | {named.name.text: self.mentions[named.name.span].symbols}
        if body is not None:
            self._visit(body, seen)

    def _example(self, node: syntax.Example, seen: _Locals) -> None:
        """Visits an example, within which its stand-ins hide the rows of the same names."""
        outside: dict[str, dict[Symbol, None]] = {}
        for each in syntax.walk(node):
            if isinstance(each, syntax.StandIn) and each.name is not None:
                symbol = _stand_in_symbol(each.name.shown, node)
                named = outside.setdefault(symbol.name, self._named[symbol.name])
                self._named[symbol.name] = {x: None for x in named if x.space is not Space.ROW}
                self._declare(Declared(symbol, each.table.shown, each.name.span, each))
        self._parts(node, dict(seen))
        self._named |= outside

    def _stand_in(self, node: syntax.StandIn, seen: _Locals) -> None:
        name = node.table.text
        name = name if self._first(name, [Space.TABLE]) else name.removesuffix("s")
        tables = self._first(name, [Space.TABLE])
        self._mention(syntax.Name(name, span=opening(node.table.span, len(name))), tables, None)
        nodes = (each.node for each in self.declarations(tables))
        family = next((family_of(x) for x in nodes if isinstance(x, syntax.Table)), "")
        for setting in node.settings:
            column = Symbol(Space.COLUMN, setting.name.text, family)
            track = Symbol(Space.HELD, setting.name.text, "card")
            self._mention(setting.name, [x for x in (column, track) if x in self.declared], None)
            self._visit(setting.value, seen)

    def _parts(self, node: syntax.Node, seen: _Locals) -> None:
        """Visits the fields of a node, and adds what it declares to `seen` for later lines."""
        before = dict(seen) if getattr(node, "otherwise", None) else seen
        late = (*_BLOCKS, "description") if not isinstance(node, syntax.Conditional) else ()
        names = [attribute.name for attribute in fields(type(node))[1:]]
        if isinstance(node, syntax.Trait) and node.card:
            names.remove("name")  # It is only the card's, in quotes.
        for name in names:
            if name not in late and not (name == "name" and isinstance(node, _BINDERS)):
                self._field(node, name, seen)
        if isinstance(node, _BINDERS):
            if node.name.span not in self.mentions:
                symbol = Symbol(Space.LOCAL, node.name.text, str(next(self._numbers)))
                self._declare(Declared(symbol, symbol.space.value, node.name.span, node))
            seen[node.name.text] = self.mentions[node.name.span].symbols
        for name in late:
            if name in names:
                self._field(node, name, dict(before if name == "otherwise" else seen))

    def _field(self, node: syntax.Node, field: str, seen: _Locals) -> None:
        held, slot = getattr(node, field), SLOTS.get((type(node), field))
        is_prose = (
            field in _PROSE
            or (field == "name" and isinstance(node, syntax.Example))
            or (isinstance(node, syntax.Observe) and node.claim in _CLAIMS_ON_PROSE)
        )
        for part in held if isinstance(held, tuple) else (held,):
            if not isinstance(part, syntax.Node) or field in ("aspect", "headings"):
                continue
            if isinstance(part, syntax.Text) and is_prose:
                self._parts(part, seen)
            elif slot and isinstance(part, syntax.Name | syntax.Text):
                self._in_slot(part, slot)
            else:
                self._visit(part, seen)

    def _in_slot(self, node: syntax.Name | syntax.Text, slot: Slot) -> None:
        self._mention(node, self._first(spelling(node.shown), slot.spaces), None)

    def _parameters(self, routines: Iterable[syntax.Name]) -> _Locals:
        owners, found = {name.text for name in routines}, _Locals()
        for symbol in self.declared:
            if symbol.space is Space.PARAMETER and symbol.owner in owners:
                found[symbol.name] = (*found.get(symbol.name, ()), symbol)
        return found

    def _name(
        self, node: syntax.Name, whole: syntax.Expression, seen: _Locals, spaces: Iterable[Space]
    ) -> None:
        name = node.text
        everywhere = self._infos.get(id(whole), ())
        infos = [each for each in everywhere if not is_unknown(each.result.type)]
        if not infos:
            self._mention(node, seen.get(name) or self._first(name, spaces), None)
            return
        found: dict[Symbol, None] = {}
        for info in infos:  # Under other variants, it may stand for another thing.
            is_bound = whole is node and is_local(info, name)
            if is_bound and name in seen:
                found |= dict.fromkeys(seen[name])
            elif symbol := symbol_read(info, name):
                found[symbol] = None
            elif isinstance(whole, syntax.Member) and self._is_trait(whole.subject):
                found |= dict.fromkeys(self._first(name, [Space.TRAIT_PARAMETER]))
        self._mention(node, found, infos[0])

    def _is_trait(self, node: syntax.Expression) -> bool:
        types = (each.result.type for each in self._infos.get(id(node), ()))
        return any(typed.TRAIT in (type_, type_.item) for type_ in types)

    def _quoted(self, node: syntax.Text) -> None:
        name, infos = spelling(node.shown), self._infos.get(id(node), ())
        if any(info.hint == typed.TEXT for info in infos):
            return
        read = [symbol for each in infos if (symbol := symbol_read(each, name))]
        if found := read[:1] or self._first(name, (Space.ROW, Space.ANSWER, Space.TRAIT)):
            self._mention(node, found, None)

    def _cells(self, table: syntax.Table) -> None:
        for row in table.rows:
            for heading, cell in zip(table.headings, row.cells, strict=True):
                for item in cell.items if heading.text != "name" else ():
                    self._cell_item(table, heading.text, item)

    def _cell_item(self, table: syntax.Table, heading: str, item: syntax.Expression) -> None:
        if isinstance(item, syntax.Call):
            self._visit(item, {})
        elif isinstance(item, syntax.Name | syntax.Text):
            found = (
                cell_symbol(table, heading, spelling(item.shown), context)
                for context in self.contexts
            )
            if symbol := next(filter(None, found), None):
                self._mention(item, [symbol], None)


@cached_by_language(2)  # Its contexts hold diagnostics.
def full_index(document: Document) -> Index:
    """The index under every combination of variants that `check` goes through."""
    runs = runs_to_check(document, settings_to_check(document))
    return Index(document, [check_program(document, *run, for_editor=True)[0] for run in runs])


def index_near(document: Document, line: int) -> Index:
    """A quicker index, under one combination of variants, which is right for `line`."""
    return Index(document, [context_near(document, line)])


def definitions(document: Document, line: int, column: int) -> list[Span]:
    """Where the name at the cursor is declared: once for each variant that does."""
    index = index_near(document, line)
    mention = index.at(line, column)
    return [each.name for each in index.declarations(mention.symbols)] if mention else []


def references(document: Document, line: int, column: int, declared: bool = True) -> list[Span]:
    """Each place that names the same thing, with its declarations if `declared`."""
    index = full_index(document)
    mention = index.at(line, column)
    symbols = mention.symbols if mention else ()
    left_out = set() if declared else {each.name for each in index.declarations(symbols)}
    return sorted({each.span for each in index.mentions_of(symbols)} - left_out)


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


def _stand_in_symbol(name: str, example: syntax.Example) -> Symbol:
    return Symbol(Space.ROW, spelling(name), f"example {example.span.line}")


def row_symbol(face: symbols.Face) -> Symbol:
    if face.example:
        return _stand_in_symbol(face.name, face.example)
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
        case _ if (grid := named_grid(result, context)) and grid.node.name.text == name:
            return _held(grid)
        case typed.ZoneOf() if context.zones[result.zone].cell is None:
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
    row = context.faces[result.value] if sort is Sort.FACE and type(result.value) is int else None
    if row and spelling(row.name) == name:
        return row_symbol(row)
    if sort in _CONSTANTS:
        return Symbol(_CONSTANTS[sort], name)
    if any(isinstance(each, symbols.Setting) for each in context.meanings.get(name, ())):
        return Symbol(Space.SETTING, name)
    return Symbol(Space.ANSWER, name) if sort is Sort.WORD else None


def _held(held: symbols.Zone | symbols.Track) -> Symbol:
    return Symbol(Space.HELD, held.node.name.text, held.holder.value)
