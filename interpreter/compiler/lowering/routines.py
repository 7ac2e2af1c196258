"""Emits phases, actions and events, the calls to them, and the test of endings."""

from collections.abc import Sequence

from dsl import typed
from dsl.checker.types import empty_value
from dsl.text.span import NOWHERE
from dsl.typed import Moment, Role
from interpreter.compiler import flow
from interpreter.compiler.lowering.concealing import passed_arguments
from interpreter.compiler.lowering.doubting import keep_doubts, name_arguments, name_cards
from interpreter.compiler.lowering.effects import change
from interpreter.compiler.lowering.expressions import condition
from interpreter.compiler.lowering.hooks import dispatcher, forbid, hooked, unless_deferred
from interpreter.compiler.lowering.probes import probe
from interpreter.compiler.lowering.statements import (
    charge,
    emit,
    emit_block,
    end_reason,
    test_endings,
)
from interpreter.compiler.lowering.unit import Mode, Scope, Unit, name_of, names_of
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    S,
    and_,
    decrease,
    equal,
    fn,
    increase,
    is_none,
    not_,
    spread,
    store,
)
from interpreter.kernel.knowing.holders import LANDING, TRACK


def _empty_result(routine: typed.Routine) -> Code:
    return None if routine.result is None else empty_value(routine.result)


def _refused(routine: typed.Routine) -> Code:
    return False if routine.result is None else _empty_result(routine)


def _body(number: int, mode: Mode, unit: Unit) -> str:
    """The routine's own statements. With no result of its own, it gives that it happened."""
    routine = unit.program.routines[number]

    def write(scope: Scope) -> None:
        scope.mode, scope.in_phase = mode, routine.role is Role.PHASE
        scope.fallback = True if routine.result is None else _empty_result(routine)
        if not unit.facts.is_light(routine):
            charge(scope, routine.body)
        scope.mark(routine.span)
        scope.out.traced(fn.routine_runs(S, number, scope.out.parameters))
        name_arguments(scope, routine.parameters, scope.out.parameters)
        if routine.endings or number == typed.PLAY:
            test_endings(scope)
        emit_block(routine.body, scope)
        if not (routine.body and isinstance(routine.body[-1], typed.Return)):
            scope.out.emit_return(scope.fallback)

    return unit.function(f"{mode.value}{number}", names_of(routine.parameters), routine.span, write)


def _with_hooks(number: int, unit: Unit) -> str:
    routine, facts = unit.program.routines[number], unit.facts
    if not facts.hooks(number) and number not in facts.endable:
        return _body(number, Mode.PLAY, unit)

    def body(scope: Scope, names: Sequence[Name]) -> Code:
        result = unit.temporary()
        if number in facts.endable:
            opened = number, S.busy, tuple(names), False
            scope.out.line(store(S.phases, (spread(S.phases), opened)))
            # Each test of the endings goes through all the open phases.
            scope.out.line(decrease(S.steps, fn.len(S.phases) // 4))
        scope.out.call(_body(number, Mode.PLAY, unit), names, result)
        if number in facts.endable:
            scope.out.line(store(S.phases, S.phases[:-1]))
        return result

    parameters = names_of(routine.parameters)
    return unit.function(
        f"hooked{number}",
        parameters,
        routine.span,
        lambda scope: hooked(scope, number, parameters, body, _refused(routine)),
    )


def _sorts(routine: typed.Routine) -> list[typed.Type]:
    """Of its arguments. The card that is its source was chosen by nobody."""
    declared = routine.parameters[typed.SOURCE_PARAMETERS :]
    return [typed.NOTHING] * typed.SOURCE_PARAMETERS + [local.type for local in declared]


def _in_branch(number: int, unit: Unit) -> str:
    """A phase or action that runs at once inside a `together`. Its `after` hooks wait to land."""
    routine = unit.program.routines[number]
    if not unit.facts.hooks(number):
        return _body(number, Mode.BRANCH, unit)
    parameters = names_of(routine.parameters)

    def after(scope: Scope, names: Sequence[Expr]) -> None:
        if scope.mode is Mode.PLAY:
            with unless_deferred(scope, number, tuple(names)):
                scope.out.call(dispatcher(number, Moment.AFTER, unit), [tuple(names), ()])

    def write(scope: Scope) -> None:
        scope.mode, result = Mode.BRANCH, unit.temporary()
        if routine.role is Role.PHASE:
            forbid(scope, number, tuple(parameters), _refused(routine))
        scope.out.call(_body(number, Mode.BRANCH, unit), parameters, result)
        if unit.facts.hooks(number, Moment.AFTER):
            keep_doubts(scope, parameters, LANDING)
            change(scope, parameters, after, _sorts(routine))
        scope.out.emit_return(result)

    return unit.function(f"hooked_branch{number}", parameters, routine.span, write)


def call(number: int, arguments: Sequence[Code], result: Name | None, scope: Scope) -> None:
    unit, out = scope.unit, scope.out
    routine, facts = unit.program.routines[number], unit.facts
    if scope.mode is Mode.BRANCH and facts.lands_whole(number):
        names = [scope.held(argument) for argument in arguments]
        if result is not None:
            out.assign(result, _would_happen(number, names, unit))
        keep_doubts(scope, names, LANDING)
        change(scope, names, lambda inner, names: call(number, names, None, inner), _sorts(routine))
    elif unit.depths.routines and number not in unit.depths.outermost:
        names = [scope.held(argument) for argument in arguments]
        out.line(increase(S.depth, 1))
        out.add(flow.depth_test(out.span))
        _run(number, names, result, scope)
        out.line(decrease(S.depth, 1))
    else:
        _run(number, arguments, result, scope)


def _run(number: int, arguments: Sequence[Code], result: Name | None, scope: Scope) -> None:
    unit, out = scope.unit, scope.out
    routine, facts = unit.program.routines[number], unit.facts
    if scope.mode is Mode.BARE:
        happens = scope.held(_would_happen(number, arguments, unit))
        if result is not None:
            out.assign(result, happens)
        if not facts.asks(number):
            with out.when(True if routine.result else happens):
                out.call(_body(number, Mode.BARE, unit), arguments, result)
    elif routine.role is Role.PHASE:
        _call_phase(number, arguments, result, scope)
    else:
        out.call(_entry(number, scope), arguments, result)


def _would_happen(number: int, arguments: Sequence[Code], unit: Unit) -> Code:
    routine = unit.program.routines[number]
    if routine.result is not None:
        return _empty_result(routine)
    if not unit.facts.hooks(number, Moment.FORBID):
        return True
    return is_none(fn.refusal(S, number, tuple(arguments)))


def _entry(number: int, scope: Scope) -> str:
    return (_in_branch if scope.mode is Mode.BRANCH else _with_hooks)(number, scope.unit)


def _call_phase(number: int, arguments: Sequence[Code], result: Name | None, scope: Scope) -> None:
    unit, out = scope.unit, scope.out
    facts, (timed_phase, seconds) = unit.facts, unit.program.clock or (None, 0)
    names = [scope.held(argument) for argument in arguments]
    # Endings outside a phase wait for the action, event or hook that called it.
    busy = facts.can_end and not scope.in_phase and scope.mode is Mode.PLAY

    def expire(scope: Scope, _: Sequence[Expr]) -> None:
        if number in facts.expires:
            scope.out.line(fn.end_phase(S, number))
            tracks = enumerate(unit.program.tracks)
            if kept := [n for n, t in tracks if t.until == number and unit.secrecy.keeps(n)]:
                scope.out.traced(fn.tracks_expire(S, number))
            for track in kept:
                scope.out.informed(fn.drop_doubts(S, TRACK - track))
        if number == timed_phase:
            with scope.out.when(not_(S.timed)):
                scope.out.line(store(S.clock, fn.fit(S.clock + seconds)))

    if facts.round and number == facts.round.routine and scope.mode is Mode.PLAY:
        out.line(increase(S.rounds, 1))
    if number in facts.begins:
        change(scope, [], lambda inner, _: inner.out.line(fn.begin_phase(S, number)))
    if number in facts.renews:
        change(scope, [], lambda inner, _: inner.out.line(fn.renew_uses(S, number)))
    if busy:
        out.line(increase(S.busy, 1))
    out.traced(fn.enter_phase(S, number, names[0]))
    out.call(_entry(number, scope), names, result)
    out.traced(fn.leave_phase(S))
    if busy:
        out.line(decrease(S.busy, 1))
    if number in facts.expires or number == timed_phase:
        change(scope, [], expire)


@emit.register
def _call(node: typed.Call, scope: Scope) -> None:
    result = None if node.result is None else name_of(node.result)
    call(node.routine, passed_arguments(node, scope), result, scope)
    name_cards(scope, [node.result])


def emit_game(unit: Unit) -> None:
    def write(scope: Scope) -> None:
        nobody = [None] * typed.SOURCE_PARAMETERS
        scope.out.resumable = True
        hand_out_decks(scope)
        call(typed.SETUP, nobody, None, scope)
        scope.in_phase = True
        call(typed.PLAY, nobody, None, scope)
        end_game(scope)

    unit.function("game", [], unit.program.routines[typed.PLAY].span, write)


def hand_out_decks(scope: Scope) -> None:
    if scope.unit.program.decks is not None:
        scope.out.line(fn.hand_out_decks(S))


def end_game(scope: Scope) -> None:
    """`play` has run out. An `end when` that holds now gives its reason."""
    if scope.unit.facts.can_end:
        scope.out.line(fn.over(S))
    scope.out.fail(fn.GameOver(None, None, None))


def emit_endings(unit: Unit) -> None:
    """`over` ends the game, or tells whether the phases that are running must be left."""
    program = unit.program

    def write_phase(number: int, arguments: Expr, scope: Scope) -> None:
        out, routine = scope.out, program.routines[number]
        out.unpack(names_of(routine.parameters), arguments)
        for ending in routine.endings:
            with out.at(ending.span), out.when(condition(ending.condition, scope)):
                scope.mark(ending.span)
                probe(ending, scope)
                out.traced(fn.phase_ends(S, number, end_reason(ending, scope)))
                out.line(fn.close_phase(S, number))
                out.emit_return(True)

    def write(scope: Scope) -> None:
        out = scope.out
        endings = (*program.endings, *(n for each in program.routines for n in each.endings))
        if (cost := unit.costs.of(*(each.condition for each in endings))).is_heavy:
            out.charge(cost.code)
        for ending in program.endings:
            with (
                out.at(ending.span),
                out.when(and_(not_(S.busy), condition(ending.condition, scope))),
            ):
                scope.mark(ending.span)
                probe(ending, scope)
                out.fail(fn.GameOver(None, end_reason(ending, scope), unit.ending(ending.span)))
        if unit.facts.endable:
            write_phases(scope)
        out.emit_return(False)

    def write_phases(scope: Scope) -> None:
        out, phase = scope.out, unit.temporary()
        running, busy, arguments, is_over = (phase[n] for n in range(4))
        with out.each(phase, S.phases), out.when(equal(busy, S.busy)):
            with out.when(is_over):
                out.emit_return(True)
            for number in sorted(unit.facts.endable):
                if program.routines[number].endings:
                    with out.when(equal(running, number)):
                        write_phase(number, arguments, scope)

    unit.function("over", [], NOWHERE, write)
