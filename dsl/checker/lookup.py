"""Looks up a name where only one kind of symbol is allowed, such as a phase or a pattern.

A name that stands for no such thing is reported.
"""

from collections.abc import Iterable, Iterator

from dsl import syntax, typed
from dsl.checker import builtins, symbols
from dsl.checker.context import CheckContext
from dsl.checker.scope import CheckScope
from dsl.checker.types import HOLDER_TYPES, NAMED_SORTS, akin, is_unknown
from dsl.diagnostics import phrases
from dsl.diagnostics.catalogue import nouns
from dsl.typed import Holder, Role, Sort

_OF_GRIDS = ("row", "column", "neighbours")


def what_is(name: str, context: CheckContext) -> str | None:
    """What the rulebook declares under `name`, in a designer's words."""
    if routine := context.routines_by_name.get(name):
        return nouns.NOUNS[routine.role.value]
    for holder in Holder:
        if held := context.held.get((holder, name)):
            return phrases.held("zone" if isinstance(held, symbols.Zone) else "track", holder)
    declared: dict[str, Iterable[str]] = {
        "value": context.values,
        "table": context.tables,
        "trait": context.traits,
        "category": context.categories,
        "pattern": context.patterns,
        "ranking": context.rankings,
        "comparison": context.comparisons,
        "column": [column for _, column in context.columns],
    }
    return next((nouns.NOUNS[noun] for noun, names in declared.items() if name in names), None)


def takes(value: symbols.Value, subject: typed.Type) -> bool:
    """Whether `subject.value` can be written for `value(subject)`."""
    if len(value.parameters) != 1:
        return False
    wanted = value.parameters[0].type
    alike = akin(wanted, subject) and (wanted.item is None) == (subject.item is None)
    return alike or is_unknown(wanted)


def built_in_members(type_: typed.Type, context: CheckContext) -> dict[str, builtins.BuiltInMember]:
    """Some exist only in a game with sides, or with grids. `hand.row` may be that of each card."""
    members = builtins.MEMBERS.get(type_.sort, {})
    if type_.sort is Sort.PLAYER and context.sides is None:
        return {name: member for name, member in members.items() if name != "side"}
    if type_.sort is not Sort.ZONE:
        return members
    hidden = set(_OF_GRIDS)
    if any(zone.cell for zone in context.zones):
        hidden &= set(members_of(typed.CARD, context)) if type_ is typed.ZONE else set()
    return {name: member for name, member in members.items() if name not in hidden}


def members_of(type_: typed.Type, context: CheckContext) -> Iterator[str]:
    """The names that may follow one card, row, player, team, zone or hand and a dot."""
    type_ = typed.CARD if type_ == typed.FACE else type_
    yield from built_in_members(type_, context)
    yield from (name for holder, name in context.held if HOLDER_TYPES.get(holder) == type_)
    if type_.sort in (Sort.CARD, Sort.FACE):
        yield from (name for family, name in context.columns if family == type_.of)
    yield from (name for name, value in context.values.items() if takes(value, type_))
    if type_ == typed.PLAYER:
        yield from (name for name, value in context.values.items() if not value.parameters)


def missing(name: syntax.Name, wanted: str, known: Iterable[str], scope: CheckScope) -> None:
    """Reports that `name` is not the `wanted` noun, such as "phase"."""
    found = what_is(name.text, scope.context)
    if found and not scope.context.is_on_broken_line(name.text):
        scope.fault(name, "wrong-name", name=name.text, found=found, wanted=nouns.NOUNS[wanted])
    else:
        scope.not_found(
            name, name.text, "unknown-name.of-sort", known, no_such=nouns.NO_SUCH[wanted]
        )


def find_routine(name: syntax.Name, scope: CheckScope, *roles: Role) -> symbols.Routine | None:
    routines = scope.context.routines_by_name
    routine = routines.get(name.text)
    if routine and routine.role in roles:
        return routine
    wanted = "-".join(role.value for role in roles)
    missing(name, wanted, (key for key in routines if routines[key].role in roles), scope)
    return None


def find_phase(name: syntax.Name | None, scope: CheckScope) -> int | None:
    """The index of a phase. None without a name, and for `game`, which outlasts every phase."""
    if name is None or (name.text == "game" and "game" not in scope.context.routines_by_name):
        return None
    phase = find_routine(name, scope, Role.PHASE)
    return phase.index if phase else None


def find_table(name: syntax.Name, scope: CheckScope) -> symbols.Table | None:
    if name.text not in scope.context.tables:
        missing(name, "table", scope.context.tables, scope)
    return scope.context.tables.get(name.text)


def find_patterns(names: Iterable[syntax.Name], scope: CheckScope) -> tuple[int, ...]:
    found = []
    for name in names:
        if pattern := scope.context.patterns.get(name.text):
            found.append(pattern.index)
        else:
            missing(name, "pattern", scope.context.patterns, scope)
    return tuple(found)


def find_zones(names: Iterable[syntax.Name], scope: CheckScope) -> tuple[int, ...]:
    """Every zone with one of these names, whoever holds it."""
    zones = scope.context.zones
    found = []
    for name in names:
        matching = [zone.index for zone in zones if zone.node.name.text == name.text]
        if not matching:
            missing(name, "zone", (zone.node.name.text for zone in zones), scope)
        found += matching
    return tuple(found)


def traits_named(node: syntax.Expression, scope: CheckScope) -> tuple[int, ...] | None:
    """The traits that `node` covers, if it is the bare name of a trait or a category."""
    if not isinstance(node, syntax.Name):
        return None
    local = scope.names.get(node.text)
    if isinstance(local, typed.Local) and local.type == typed.TRAIT:
        return None
    covered = set(scope.context.categories.get(node.text, ()))
    if trait := scope.context.traits.get(node.text):
        covered.add(trait.index)
    return tuple(sorted(covered)) if covered or node.text in scope.context.categories else None


def find_traits(names: Iterable[syntax.Name], scope: CheckScope) -> tuple[int, ...]:
    context = scope.context
    found: set[int] = set()
    for name in names:
        covered = traits_named(name, scope)
        if covered is None and name.text == "traits":
            covered = tuple(range(len(context.traits)))
        elif covered is None:
            known = [*context.trait_names, *context.categories]
            missing(name, "trait-or-category", known, scope)
        found.update(covered or ())
    return tuple(sorted(found))


def find_sort(sort: syntax.SortName, scope: CheckScope) -> typed.Type:
    sorts = _sorts(scope.context)
    type_ = sorts.get(sort.name.text)
    if type_ is None:
        return scope.not_found(sort.name, sort.name.text, "unknown-sort", sorts).type
    for _ in range(sort.lists):
        type_ = typed.list_of(type_)
    return type_


def parameters(nodes: Iterable[syntax.Parameter], scope: CheckScope) -> tuple[typed.Local, ...]:
    declared: list[typed.Local] = []
    for node in nodes:
        name = node.name.text
        if any(earlier.name == name for earlier in declared):
            scope.fault(node.name, "duplicate.parameter", name=name)
        type_ = find_sort(node.sort, scope) if node.sort else _sort_from_name(node.name, scope)
        declared.append(scope.context.local(name, type_))
    return tuple(declared)


def _sorts(context: CheckContext) -> dict[str, typed.Type]:
    hands = {name: ranking.hand_type for name, ranking in context.rankings.items()}
    rows = {
        name: typed.CARD if table.node.of_cards else table.row_type
        for name, table in context.tables.items()
    }
    return NAMED_SORTS | hands | rows


def _sort_from_name(name: syntax.Name, scope: CheckScope) -> typed.Type:
    """Infers a type from a name: `card` is a card, `suit` a row of Suit, and `cards` a list.

    Any other name has the sort that the other parameters of that name in its file agree on.
    """
    sorts = {key.casefold(): type_ for key, type_ in _sorts(scope.context).items()}
    word = name.text.casefold()
    if word in sorts:
        return sorts[word]
    if word.endswith("s") and word[:-1] in sorts:
        return typed.list_of(sorts[word[:-1]])
    if stated := scope.context.document.parameter_sorts.get((name.span.file, name.text)):
        return find_sort(stated, scope)
    if scope.context.is_on_broken_line(name.text.capitalize()):
        return typed.UNKNOWN
    for zone in (each.node.name.text for each in scope.context.zones):
        if zone in (name.text, f"{name.text}s"):
            return scope.fault(name, "missing-sort.zone", name=name.text, zone=zone).type
    return scope.fault(name, "missing-sort.parameter", name=name.text).type
