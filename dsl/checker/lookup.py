"""Finds what a name stands for where only one sort of thing can come: a name in, a symbol out.

A name that stands for no such thing is reported.
"""

from collections.abc import Iterable

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext
from dsl.checker.scope import Scope
from dsl.checker.types import NAMED_SORTS
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.catalogue.nouns import NOUNS
from dsl.typed import Holder, Role


def what_is(name: str, book: CheckContext) -> str | None:
    """What the rulebook declares under `name`, in a designer's words."""
    if routine := book.routines_by_name.get(name):
        return NOUNS[routine.role.value]
    for holder in Holder:
        if held := book.held.get((holder, name)):
            return nouns.held("zone" if isinstance(held, symbols.Zone) else "track", holder)
    declared: dict[str, Iterable[str]] = {
        "value": book.values,
        "table": book.tables,
        "trait": book.traits,
        "category": book.categories,
        "pattern": book.patterns,
        "ranking": book.rankings,
        "comparison": book.comparisons,
        "column": [column for _, column in book.columns],
    }
    return next((NOUNS[noun] for noun, names in declared.items() if name in names), None)


def missing(name: syntax.Name, wanted: str, known: Iterable[str], scope: Scope) -> None:
    """Reports that `name` is not `wanted`, such as "a phase"."""
    found = what_is(name.text, scope.book)
    if found and not scope.book.is_excused(name.text):
        scope.fault(name, "wrong-name", name=name.text, found=found, wanted=wanted)
    else:
        scope.not_found(name, name.text, "unknown-name.of-sort", known, noun=nouns.bare(wanted))


def find_routine(name: syntax.Name, scope: Scope, *roles: Role) -> symbols.Routine | None:
    routines = scope.book.routines_by_name
    routine = routines.get(name.text)
    if routine and routine.role in roles:
        return routine
    wanted = nouns.any_of([role.value for role in roles])
    missing(name, wanted, (key for key in routines if routines[key].role in roles), scope)
    return None


def find_phase(name: syntax.Name | None, scope: Scope) -> int | None:
    """None without a name, and for `game`, which outlasts every phase."""
    if name is None or (name.text == "game" and "game" not in scope.book.routines_by_name):
        return None
    phase = find_routine(name, scope, Role.PHASE)
    return phase.index if phase else None


def find_table(name: syntax.Name, scope: Scope) -> symbols.Table | None:
    if name.text not in scope.book.tables:
        missing(name, NOUNS["table"], scope.book.tables, scope)
    return scope.book.tables.get(name.text)


def find_patterns(names: Iterable[syntax.Name], scope: Scope) -> tuple[int, ...]:
    found = []
    for name in names:
        if pattern := scope.book.patterns.get(name.text):
            found.append(pattern.index)
        else:
            missing(name, NOUNS["pattern"], scope.book.patterns, scope)
    return tuple(found)


def find_zones(names: Iterable[syntax.Name], scope: Scope) -> tuple[int, ...]:
    """Every zone with one of these names, whoever holds it."""
    zones = scope.book.zones
    found = []
    for name in names:
        matching = [zone.index for zone in zones if zone.node.name.text == name.text]
        if not matching:
            missing(name, NOUNS["zone"], (zone.node.name.text for zone in zones), scope)
        found += matching
    return tuple(found)


def traits_named(node: syntax.Expression, scope: Scope) -> tuple[int, ...] | None:
    """The traits that `node` covers, if it is the bare name of a trait or a category."""
    if not isinstance(node, syntax.Name):
        return None
    local = scope.names.get(node.text)
    if isinstance(local, typed.Local) and local.type == typed.TRAIT:
        return None
    covered = set(scope.book.categories.get(node.text, ()))
    if trait := scope.book.traits.get(node.text):
        covered.add(trait.index)
    return tuple(sorted(covered)) or None


def find_traits(names: Iterable[syntax.Name], scope: Scope) -> tuple[int, ...]:
    book = scope.book
    found: set[int] = set()
    for name in names:
        covered = traits_named(name, scope)
        if covered is None:
            missing(name, NOUNS["trait-or-category"], [*book.traits, *book.categories], scope)
        found.update(covered or ())
    return tuple(sorted(found))


def find_sort(sort: syntax.SortName, scope: Scope) -> typed.Type:
    sorts = _sorts(scope.book)
    type_ = sorts.get(sort.name.text)
    if type_ is None:
        return scope.not_found(sort.name, sort.name.text, "unknown-sort", sorts).type
    for _ in range(sort.lists):
        type_ = typed.list_of(type_)
    return type_


def parameters(nodes: Iterable[syntax.Parameter], scope: Scope) -> tuple[typed.Local, ...]:
    declared: list[typed.Local] = []
    for node in nodes:
        name = node.name.text
        if any(earlier.name == name for earlier in declared):
            scope.fault(node.name, "duplicate.parameter", name=name)
        type_ = find_sort(node.sort, scope) if node.sort else _sort_from_name(node.name, scope)
        declared.append(scope.book.local(name, type_))
    return tuple(declared)


def _sorts(book: CheckContext) -> dict[str, typed.Type]:
    hands = {name: ranking.hand_type for name, ranking in book.rankings.items()}
    rows = {
        name: typed.CARD if table.node.of_cards else table.row_type
        for name, table in book.tables.items()
    }
    return NAMED_SORTS | hands | rows


def _sort_from_name(name: syntax.Name, scope: Scope) -> typed.Type:
    """A parameter `card` is a card, `suit` a row of Suit, and `cards` a list of cards."""
    sorts = {key.casefold(): type_ for key, type_ in _sorts(scope.book).items()}
    word = name.text.casefold()
    if word in sorts:
        return sorts[word]
    if word.endswith("s") and word[:-1] in sorts:
        return typed.list_of(sorts[word[:-1]])
    if scope.book.is_excused(name.text.capitalize()):
        return typed.UNKNOWN
    return scope.fault(name, "missing-sort.parameter", name=name.text).type
