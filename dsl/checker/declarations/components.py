"""Checks the declarations of zones, tracks, displays, teams and the clock."""

from attrs import evolve

from dsl import limits, syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext, HasSpan
from dsl.checker.conversions import common_type
from dsl.checker.declarations import grids
from dsl.checker.declarations.folding import fold, fold_bounds, fold_number
from dsl.checker.dispatch import infer, optional
from dsl.checker.scope import CheckScope
from dsl.checker.types import HOLDER_TYPES, PILES, empty_value, is_open, is_unknown
from dsl.typed import Holder


def read_held(
    held: symbols.Zone | symbols.Track,
    holder: typed.Expression | None,
    place: HasSpan,
    scope: CheckScope,
) -> typed.Expression:
    type_ = held_type(held, place, scope)
    if isinstance(held, symbols.Zone) and held.cell:
        return grids.read_grid(held, holder, place, scope)
    if isinstance(held, symbols.Zone):
        return typed.ZoneOf(held.index, holder, type=type_, **scope.at(place))
    return typed.ReadTrack(held.index, holder, type=type_, **scope.at(place))


def held_type(held: symbols.Zone | symbols.Track, place: HasSpan, scope: CheckScope) -> typed.Type:
    if isinstance(held, symbols.Zone):
        return PILES if held.node.groups or held.cell else typed.ZONE
    node = held.node
    found = held.type.get(lambda: _track_type(node, CheckScope(scope.context)))
    return found or scope.fault(place, "circular", name=node.name.text).type


def typed_zone(zone: symbols.Zone, context: CheckContext) -> typed.Zone:
    node = zone.node
    return typed.Zone(
        grids.cell_name(node, zone.cell) if zone.cell else node.name.shown,
        zone.holder,
        typed.Sight(node.sight),
        node.active,
        node.quiet,
        node.groups,
        node.stacked,
        zone.cell,
        **CheckScope(context).at(node),
    )


def typed_track(track: symbols.Track, context: CheckContext) -> typed.Track:
    node, scope = track.node, CheckScope(context)
    type_ = held_type(track, node.name, scope)
    bounds = _track_range(node, type_, scope)
    if node.start is None:
        start = min(max(0, bounds[0]), bounds[1]) if bounds else empty_value(type_)
    elif bounds:
        start = fold_number(node.start, scope, *bounds)
    else:
        start = fold(node.start, scope, type_)

    duration = node.duration or syntax.Duration()
    if duration.zones and track.holder is not Holder.CARD:
        scope.fault(duration, "misplaced.while-in")
    subject, inner = _holder_scope(track.holder, scope)
    return typed.Track(
        name=node.name.shown,
        holder=track.holder,
        type=type_,
        start=start,
        private=node.private,
        quiet=node.quiet,
        range=bounds,
        until=lookup.find_phase(duration.phase, scope),
        while_in=lookup.find_zones(duration.zones, scope),
        subject=subject if duration.condition else None,
        condition=optional(duration.condition, inner, typed.TRUTH),
        **scope.at(node),
    )


def typed_display(node: syntax.Display, holder: Holder, context: CheckContext) -> typed.Display:
    subject, scope = _holder_scope(holder, CheckScope(context))
    value, condition = infer(node.value, scope), optional(node.condition, scope, typed.TRUTH)
    label = plain_label(node.label, scope)
    return typed.Display(label, holder, subject, value, condition, node.private, **scope.at(node))


def plain_label(text: syntax.Text, scope: CheckScope) -> str:
    if text.plain is None and not scope.context.is_broken(text):
        scope.fault(text, "not-fixed.label")
    return text.shown


def team_count(context: CheckContext) -> int:
    node, scope = next(context.each(syntax.Teams), None), CheckScope(context)
    if node is None:
        return 0
    if syntax.Name("teams") in syntax.walk(node.count) and "teams" not in context.meanings:
        scope.fault(node.count, "circular", name="teams")
        return 0
    teams = fold_number(node.count, scope, 0, limits.MAX_PLAYERS) or 0
    if teams > context.settings.players:
        scope.fault(node.count, "out-of-range.teams", teams=teams, players=context.settings.players)
    return teams


def typed_clock(context: CheckContext) -> tuple[int, int] | None:
    node, scope = next(context.each(syntax.Clock), None), CheckScope(context)
    if node is None:
        return None
    phase = lookup.find_routine(node.phase, scope, typed.Role.PHASE)
    seconds = fold_number(node.seconds, scope, 0, limits.MAX_NUMBER)
    return (phase.index, seconds or 0) if phase else None


def _holder_scope(holder: Holder, scope: CheckScope) -> tuple[typed.Local | None, CheckScope]:
    """A scope in which the holder is `it`, and a player is also `me`."""
    if holder is Holder.TABLE:
        return None, scope
    subject, inner = scope.over(HOLDER_TYPES[holder])
    if holder is Holder.TEAM:
        return subject, inner.binding(team=subject)
    return subject, evolve(inner, me=subject) if holder is Holder.PLAYER else inner


def _track_type(node: syntax.Track, scope: CheckScope) -> typed.Type:
    if node.sort is not None:
        return lookup.find_sort(node.sort, scope)
    if node.start is None or node.bounds is not None:
        return typed.NUMBER
    found = common_type([infer(node.start, scope)], scope)
    if node.start == syntax.Name("players"):
        return typed.NUMBER
    if is_open(found):
        example = "list of card" if found.item else "card"
        return scope.fault(node.name, "missing-sort.track", name=node.name.text, sort=example).type
    return found


def _track_range(
    node: syntax.Track, type_: typed.Type, scope: CheckScope
) -> tuple[int, int] | None:
    if node.bounds is None:
        if node.private and type_ == typed.NUMBER:
            scope.fault(node.name, "missing-range", name=node.name.text)
        return None
    if type_ != typed.NUMBER:
        if not is_unknown(type_):
            scope.fault(node.bounds, "misplaced.range", found=scope.context.describe(type_))
        return None
    return fold_bounds(node.bounds, scope)
