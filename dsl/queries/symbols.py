"""Lists what a syntax tree declares in any variant, and what each of its fields may name."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from dsl import syntax, typed
from dsl.settings.variants import nested_declarations
from dsl.text.span import Span
from dsl.text.spelling import spelling


class Space(StrEnum):
    """A namespace: a kind of thing that has names of its own."""

    LOCAL = "name"
    PARAMETER = "parameter"
    TRAIT_PARAMETER = "parameter of a trait"
    SETTING = "setting"
    HELD = "zone or track"
    VALUE = "value"
    TABLE = "table"
    ROW = "row"
    TRAIT = "trait"
    CATEGORY = "category"
    PATTERN = "pattern"
    HAND = "hand"
    ANSWER = "answer"
    COLUMN = "column"
    RANKING = "ranking"
    COMPARISON = "comparison"
    ROUTINE = "routine"
    PRESET = "preset"
    VARIANT = "variant"


MEMBER_SPACES = (Space.HELD, Space.COLUMN, Space.VALUE, Space.TRAIT_PARAMETER)
"""What may be named after a dot, the likeliest first."""


class Symbol(NamedTuple):
    """One thing, however many variants declare it. `owner` tells namesakes of one space apart."""

    space: Space
    name: str
    owner: str = ""


class Declared(NamedTuple):
    """One declaration of a symbol. `name` is where the name is written, in `node`."""

    symbol: Symbol
    noun: str
    name: Span
    node: syntax.Node


class Slot(NamedTuple):
    """A place where only one sort of name can stand. `nouns`, if any, are those worth offering."""

    spaces: tuple[Space, ...]
    nouns: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


_ROUTINE = Slot((Space.ROUTINE,))
_PHASE = Slot((Space.ROUTINE,), ("phase",))
_PATTERN = Slot((Space.PATTERN,))
_TABLE = Slot((Space.TABLE,))
_ZONE = Slot((Space.HELD,), ("zone",))
_LABEL = Slot((Space.ROUTINE, Space.ROW, Space.TRAIT, Space.PATTERN, Space.HELD, Space.ANSWER))

SLOTS: dict[tuple[type, str], Slot] = {
    (syntax.Perform, "name"): Slot((Space.ROUTINE,), ("phase", "event")),
    (syntax.Take, "actions"): Slot((Space.ROUTINE,), ("action",), ("pass", "abilities")),
    (syntax.Can, "name"): _ROUTINE,
    (syntax.Happening, "name"): _ROUTINE,
    (syntax.During, "name"): _ROUTINE,
    (syntax.Trigger, "during"): _ROUTINE,
    (syntax.Trigger, "causes"): Slot((Space.TRAIT, Space.CATEGORY)),
    (syntax.Period, "name"): _ROUTINE._replace(words=("game",)),
    (syntax.Hook, "routines"): _ROUTINE,
    (syntax.Forbid, "routines"): _ROUTINE,
    (syntax.Hook, "once"): _PHASE._replace(words=("game",)),
    (syntax.Clock, "phase"): _PHASE,
    (syntax.End, "phase"): _PHASE,
    (syntax.Duration, "phase"): _PHASE,
    (syntax.Duration, "zones"): _ZONE,
    (syntax.Trait, "zones"): _ZONE,
    (syntax.Pick, "forming"): _PATTERN,
    (syntax.Holds, "forming"): _PATTERN,
    (syntax.Leftover, "forming"): _PATTERN,
    (syntax.Every, "table"): _TABLE,
    (syntax.StandIn, "table"): _TABLE,
    (syntax.Axis, "kind"): _TABLE,
    (syntax.Option, "table"): _TABLE,
    (syntax.SortName, "name"): Slot((Space.TABLE, Space.RANKING)),
    (syntax.Beats, "comparison"): Slot((Space.COMPARISON,)),
    (syntax.Modifier, "name"): Slot((Space.COLUMN, Space.VALUE)),
    (syntax.Ignore, "traits"): Slot((Space.TRAIT, Space.CATEGORY)),
    (syntax.HasWorking, "trait"): Slot((Space.TRAIT, Space.CATEGORY)),
    (syntax.Alter, "name"): Slot((Space.COLUMN, Space.VALUE)),
    (syntax.Suppress, "traits"): Slot((Space.TRAIT, Space.CATEGORY)),
    (syntax.With, "preset"): Slot((Space.PRESET,)),
    (syntax.Setting, "name"): Slot((Space.SETTING, Space.HELD), ("option", "ruling", "track")),
    (syntax.Look, "aspect"): Slot((), words=tuple(aspect.value for aspect in typed.Aspect)),
    (syntax.Chooses, "labels"): _LABEL,
    (syntax.Observe, "labels"): _LABEL,
}

_SPACES: dict[type, Space] = {
    syntax.Option: Space.SETTING,
    syntax.Preset: Space.PRESET,
    syntax.Variant: Space.VARIANT,
    syntax.Table: Space.TABLE,
    syntax.Zone: Space.HELD,
    syntax.Track: Space.HELD,
    syntax.Value: Space.VALUE,
    syntax.Phase: Space.ROUTINE,
    syntax.Event: Space.ROUTINE,
    syntax.Action: Space.ROUTINE,
    syntax.Comparison: Space.COMPARISON,
    syntax.Pattern: Space.PATTERN,
    syntax.Ranking: Space.RANKING,
    syntax.Trait: Space.TRAIT,
    syntax.Category: Space.CATEGORY,
}


def declared_in(tree: syntax.Rulebook) -> Iterator[Declared]:
    """Every declared name but the locals."""
    for declaration, _ in nested_declarations(tree.declarations):
        yield from _declared(declaration, "table")


def family_of(table: syntax.Table) -> str:
    """The `owner` of a table's rows and columns. All card tables have the same."""
    return "" if table.of_cards else table.name.text


def noun_of(node: syntax.Node) -> str:
    if isinstance(node, syntax.Option) and node.is_ruling:
        return "ruling"
    if isinstance(node, syntax.Trait) and node.card:
        return "card"
    return type(node).__name__.lower()


def _declared(node: syntax.Declaration, holder: str) -> Iterator[Declared]:
    def named(name: syntax.Name, space: Space, owner: str, whole: syntax.Node) -> Declared:
        return Declared(Symbol(space, name.text, owner), space.value, name.span, whole)

    name = getattr(node, "card", None) or getattr(node, "name", None)
    if (space := _SPACES.get(type(node))) and isinstance(name, syntax.Name):
        owner = holder if space is Space.HELD else ""
        yield named(name, space, owner, node)._replace(noun=noun_of(node))
        space = Space.TRAIT_PARAMETER if space is Space.TRAIT else Space.PARAMETER
        for each in syntax.parameters_or_picks(node):
            yield named(each.name, space, name.text, each)
    match node:
        case syntax.Each():
            for member in node.members:
                yield from _declared(member, node.holder)
        case syntax.Table():
            yield from _in_table(node)
        case syntax.Option(table=None):
            for answer in node.answers:
                if isinstance(answer, syntax.Name) and answer.text not in ("yes", "no"):
                    yield named(answer, Space.ANSWER, "", node)
        case syntax.Ranking():
            yield from (named(each.name, Space.HAND, "", each) for each in node.lines if each.name)
        case syntax.Trait():
            yield from (named(each, Space.CATEGORY, "", each) for each in node.categories)
            for rule in node.rules:
                yield from _declared(rule, holder)


def _in_table(table: syntax.Table) -> Iterator[Declared]:
    family = family_of(table)
    columns: list[tuple[syntax.Name, syntax.Node]] = [(each, each) for each in table.headings]
    columns += [(axis.name, axis) for axis in (table.product.axes if table.product else ())]
    columns += [(each.name, each) for each in table.members if isinstance(each, syntax.Column)]
    for name, node in columns:
        if name.text != "name":
            yield Declared(Symbol(Space.COLUMN, name.text, family), "column", name.span, node)
    for row in table.rows:
        for heading, cell in zip(table.headings, row.cells, strict=True):
            if heading.text == "name" and cell.text:
                symbol = Symbol(Space.ROW, spelling(cell.text), family)
                yield Declared(symbol, table.name.shown, cell.span, row)
    for member in table.members:
        yield from _declared(member, "card")
