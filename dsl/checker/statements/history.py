"""Checks `during`, `did` and `times`, which read quiet tracks that `passes/` keeps up to date."""

from functools import partial

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.additions import PLAYER_POSITION, Depth, GivenRun, Period, Record
from dsl.checker.context import HasSpan
from dsl.checker.conversions import convert
from dsl.checker.dispatch import expression, infer, infer_node, optional
from dsl.checker.expressions.calls import SPECIAL_FORMS
from dsl.checker.expressions.conditions import all_of, any_of, matches
from dsl.checker.expressions.names import is_word
from dsl.checker.scope import CheckScope
from dsl.checker.statements.routines import parameters_of
from dsl.checker.types import CARDS, NUMBERS, PLAYERS, akin, empty_value, is_unknown
from dsl.diagnostics.catalogue import nouns
from dsl.text.span import NOWHERE
from dsl.typed import CARD, NUMBER, PLAYER, TRUTH, Expression, Holder, Op, Over, Role

_Wanted = dict[int, syntax.Expression]
"""What a run's parameters must be, by their position."""


def card_positions(parameters: tuple[typed.Local, ...]) -> list[int]:
    """Where a routine's own parameters are a card, or else a list of cards."""
    own = list(enumerate(parameters))[typed.SOURCE_PARAMETERS :]
    found = ([at for at, local in own if local.type == type_] for type_ in (CARD, CARDS))
    return next(filter(None, found), [])


@infer_node.register
def _during(node: syntax.During, scope: CheckScope, hint: typed.Type | None = None) -> Expression:
    return during(node.name, node, scope)


def during(name: syntax.Name, place: HasSpan, scope: CheckScope) -> Expression:
    routine = _with_lines(name, scope)
    if routine is None:
        return scope.unknown(place)
    track = scope.context.additions.depths[routine].track
    depth = typed.ReadTrack(track, None, type=NUMBER, **scope.at(place))
    # The end of the game leaves every routine where it stands.
    goes_on = scope.negation(place, scope.op(place, Op.GAME_OVER, TRUTH))
    return all_of(place, [_is_some(place, depth, scope), goes_on], scope)


@infer_node.register
def _did(node: syntax.Did, scope: CheckScope, hint: typed.Type | None = None) -> Expression:
    counts = _counts(node, node, scope)
    if not counts:
        return scope.unknown(node)
    happened = any_of(node, [_is_some(node, count, scope) for count in counts], scope)
    return scope.negation(node, happened) if is_word(node.doer, "nobody", scope) else happened


def _times(node: syntax.Call, scope: CheckScope) -> Expression:
    match node:
        case syntax.Call(arguments=(syntax.Name() as name,), by=None):
            routine = lookup.find_routine(name, scope, *Role)
            counts = [_count(routine, Period(None, False), {}, node, scope)] if routine else []
        case syntax.Call(arguments=(syntax.Did() as did,), by=None) if not is_word(
            did.doer, "nobody", scope
        ):
            counts = _counts(did, node, scope)
        case _:
            return scope.fault(node, "wrong-arguments.times")
    if not counts:
        return scope.unknown(node)
    # A sum even of one count, which could otherwise be given a value like any track.
    return scope.op(node, Op.SUM, NUMBER, scope.op(node, Op.LIST, NUMBERS, *counts))


SPECIAL_FORMS["times"] = _times


def given_during(node: syntax.GivenDuring, scope: CheckScope) -> typed.Given:
    step = typed.Given((), **scope.at(node))
    if (routine := _with_lines(node.during.name, scope)) is not None:
        scope.context.additions.given_depths[step.id] = routine
    return step


def given_did(node: syntax.GivenDid, scope: CheckScope) -> typed.Given:
    """Sets a local for each parameter of the run, in a loop to which the records are added."""
    did, context = node.did, scope.context
    if is_word(did.doer, "nobody", scope) or len(did.happenings) > 1:
        scope.fault(did, "misplaced.given-did")
    period, runs, body = _period(did.period, scope), [], []
    routine = lookup.find_routine(did.happenings[0].name, scope, *Role)
    wanted = _wanted(did.doer, did.happenings[0], routine, scope) if routine else None
    if routine and period and wanted is not None:
        locals_ = tuple(context.local(x.name, x.type) for x in _parameters(routine, node, scope))
        for position, local in enumerate(locals_):
            value = optional(wanted.get(position), scope, local.type)
            body.append(typed.Let(local, value or scope.empty(node, local.type), **scope.at(node)))
        runs.append(GivenRun(routine.index, period, locals_))
    last = optional(node.times, scope, NUMBER) or scope.constant(node, 1, NUMBER)
    rounds = scope.op(node, Op.RANGE, NUMBERS, scope.constant(node, 1, NUMBER), last)
    loop = typed.ForEach(context.local("time", NUMBER), rounds, tuple(body), **scope.at(node))
    context.additions.given_runs[loop.id] = runs
    return typed.Given((loop,), **scope.at(node))


def _is_some(place: HasSpan, count: Expression, scope: CheckScope) -> Expression:
    return scope.op(place, Op.GREATER, TRUTH, count, scope.empty(place, NUMBER))


def _with_lines(name: syntax.Name, scope: CheckScope) -> int | None:
    """The routine after `during`, once it has a track for its depth."""
    routine = lookup.find_routine(name, scope, *Role)
    if routine is None:
        return None
    if routine.index < typed.SETUP:
        scope.fault(name, "misplaced.during", name=name.text)
        return None
    depths = scope.context.additions.depths
    if routine.index not in depths:
        track = _add_track(f"during {name.text}", Holder.TABLE, NUMBER, None, scope)
        depths[routine.index] = Depth(track, name)
    return routine.index


def _add_track(
    name: str, holder: Holder, type_: typed.Type, until: int | None, scope: CheckScope
) -> int:
    made = scope.context.additions.tracks
    made.append(
        typed.Track(
            name=name,
            holder=holder,
            type=type_,
            start=empty_value(type_),
            private=False,
            quiet=True,
            range=None,
            until=until,
            while_in=(),
            subject=None,
            condition=None,
            **scope.at(syntax.Node(span=NOWHERE)),
        )
    )
    return len(scope.context.tracks) + len(made) - 1


def _parameters(
    routine: symbols.Routine, place: HasSpan, scope: CheckScope
) -> tuple[typed.Local, ...]:
    return routine.source + parameters_of(routine, place, scope)


def _period(node: syntax.Period, scope: CheckScope) -> Period | None:
    if node.name.text == "game" and not node.since and "game" not in scope.context.routines_by_name:
        return Period(None, False)
    routine = lookup.find_routine(node.name, scope, *(Role if node.since else [Role.PHASE]))
    return Period(routine.index, node.since) if routine else None


def _counts(node: syntax.Did, place: HasSpan, scope: CheckScope) -> list[Expression]:
    """How often each of the happenings has happened. There are none after a fault."""
    period, counts = _period(node.period, scope), []
    for happening in node.happenings:
        routine = lookup.find_routine(happening.name, scope, *Role)
        wanted = _wanted(node.doer, happening, routine, scope) if routine else None
        if routine and period and wanted is not None:
            counts.append(_count(routine, period, wanted, place, scope.pure()))
    return counts if len(counts) == len(node.happenings) else []


def _wanted(
    doer: syntax.Expression, node: syntax.Happening, routine: symbols.Routine, scope: CheckScope
) -> _Wanted | None:
    parameters = _parameters(routine, node, scope)
    if len(node.arguments) > len(parameters) - typed.SOURCE_PARAMETERS:
        listed = ", ".join(local.name for local in parameters[typed.SOURCE_PARAMETERS :])
        usage = f"{routine.name}({listed})" if listed else routine.name
        scope.fault(node, "wrong-arguments.too-many", name=routine.name, usage=usage)
        return None
    arguments = enumerate(node.arguments, typed.SOURCE_PARAMETERS)
    wanted = {at: each for at, each in arguments if not is_word(each, "anything", scope)}
    if is_word(doer, "anyone", scope) or is_word(doer, "nobody", scope):
        return wanted
    who = infer(doer, scope, CARD if isinstance(doer, syntax.Text) else PLAYER)
    if is_unknown(who.type):
        return None
    if akin(who.type, PLAYER):
        return {PLAYER_POSITION: doer} | wanted
    if not akin(who.type, CARD):
        scope.mismatch(who, PLAYER, nouns.NOUNS["doer"])
        return None
    position = next(iter(card_positions(parameters)), None)
    if position is None or position in wanted:
        key = "no-card" if position is None else "card-twice"
        scope.fault(doer, f"wrong-arguments.{key}", name=routine.name)
        return None
    return dict(sorted((wanted | {position: doer}).items()))


def _count(
    routine: symbols.Routine, period: Period, wanted: _Wanted, place: HasSpan, scope: CheckScope
) -> Expression:
    record = Record(routine.index, period, tuple(wanted))
    types = [_parameters(routine, place, scope)[at].type for at in wanted]
    tracks = _tracks(record, types, scope)

    def read(track: int, type_: typed.Type, holder: Expression | None = None) -> Expression:
        return typed.ReadTrack(track, holder, type=type_, **scope.at(place))

    if not wanted:
        return read(tracks[0], NUMBER)
    if record.is_count:
        who = infer(wanted[PLAYER_POSITION], scope, PLAYER)
        if who.type == PLAYER:
            return read(tracks[0], NUMBER, who)
        it = scope.context.local("it", PLAYER)
        own = read(tracks[0], NUMBER, scope.read(place, it))
        counts = scope.query(place, Over.EACH, convert(who, PLAYERS, scope), it, own)
        return scope.op(place, Op.SUM, NUMBER, counts)

    count, serial, *columns = tracks
    run, op = scope.context.local("it", NUMBER), partial(scope.op, place)

    def kept(track: int, type_: typed.Type, at: HasSpan) -> Expression:
        return scope.op(at, Op.ITEM, type_, read(track, typed.list_of(type_)), scope.read(at, run))

    def is_marked(track: int, node: syntax.Expression) -> Expression:
        card, cards = scope.context.local("it", CARD), expression(node, scope, CARDS)
        earlier = op(Op.SUBTRACT, NUMBER, read(serial, NUMBER), read(count, NUMBER))
        number = op(Op.ADD, NUMBER, earlier, scope.read(place, run))
        exists = op(Op.NOT_EQUAL, TRUTH, scope.read(place, card), scope.empty(place, CARD))
        has_it = op(Op.CONTAINS, TRUTH, read(track, NUMBERS, scope.read(place, card)), number)
        test = op(Op.AND, TRUTH, exists, has_it)
        return op(Op.ANY, TRUTH, scope.query(place, Over.WHERE, cards, card, test))

    tests = [
        is_marked(track, node)
        if type_ in (CARD, CARDS)
        else matches(partial(kept, track, type_), type_, node, scope)
        for track, type_, node in zip(columns, types, wanted.values(), strict=True)
    ]
    runs = op(Op.RANGE, NUMBERS, scope.constant(place, 1, NUMBER), read(count, NUMBER))
    alike = scope.query(place, Over.WHERE, runs, run, all_of(place, tests, scope))
    return op(Op.COUNT, NUMBER, alike)


def _tracks(record: Record, types: list[typed.Type], scope: CheckScope) -> tuple[int, ...]:
    records = scope.context.additions.records
    if record in records:
        return records[record]
    add = partial(_add_track, f"did {scope.context.routines[record.routine].name}", scope=scope)
    until = None if record.period.since else record.period.routine
    is_of_players = record.is_count and record.positions
    tracks = [add(Holder.PLAYER if is_of_players else Holder.TABLE, NUMBER, until)]
    if not record.is_count:
        tracks.append(add(Holder.TABLE, NUMBER, None))
        tracks += [
            add(Holder.CARD, NUMBERS, until)
            if type_ in (CARD, CARDS)
            else add(Holder.TABLE, typed.list_of(type_), until)
            for type_ in types
        ]
    return records.setdefault(record, tuple(tracks))
