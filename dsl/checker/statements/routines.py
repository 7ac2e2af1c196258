"""Checks routines (phases, actions and events), and the calls to them."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import Binding, CheckContext, HasSpan
from dsl.checker.declarations.values import result_type
from dsl.checker.dispatch import block, expression, infer, infer_node, lower, optional
from dsl.checker.expressions.calls import arguments_for, is_callable
from dsl.checker.expressions.conditions import is_trait
from dsl.checker.expressions.names import has_meaning
from dsl.checker.scope import CheckScope
from dsl.checker.statements.picks import split_requirements, typed_picks
from dsl.checker.types import CARDS, TRAITS
from dsl.typed import TRUTH, Expression, Op, Role


def typed_routine(routine: symbols.Routine, context: CheckContext) -> typed.Routine:
    node = routine.node or syntax.Play(())
    outside = CheckScope(context)
    declared = parameters_of(routine, node, outside)
    scope = evolve(_scope(routine, declared, context), result=result_of(routine, node, outside))

    if isinstance(node, syntax.Phase | syntax.Event) and scope.result == typed.UNKNOWN:
        context.untyped_names.append((node.name, "circular"))

    lines, requirements, endings = node.body, tuple[typed.Requirement, ...](), []
    if routine.role is Role.ACTION:
        requirements, lines = split_requirements(lines, scope)
    if routine.role is Role.PHASE:
        endings = [typed_ending(line, scope) for line in lines if isinstance(line, syntax.EndWhen)]
        lines = tuple(line for line in lines if not isinstance(line, syntax.EndWhen))
    body = block(lines, scope)
    if scope.result is not None and not (body and isinstance(body[-1], typed.Return)):
        body += (leave(node, scope),)
    return typed.Routine(
        name=routine.name.replace("_", " "),
        role=routine.role,
        description=" ".join(text.shown for text in node.description),
        parameters=routine.source + declared,
        picks=routine.picks.known or (),
        requirements=requirements,
        endings=tuple(endings),
        body=body,
        result=scope.result,
        **scope.at(node),
    )


def typed_ending(node: syntax.EndWhen, scope: CheckScope) -> typed.Ending:
    condition = expression(node.condition, scope, TRUTH)
    return typed.Ending(condition, optional(node.reason, scope, typed.TEXT), **scope.at(node))


def parameters_of(
    routine: symbols.Routine, place: HasSpan, scope: CheckScope
) -> tuple[typed.Local, ...]:
    """A routine's parameters after the first three. An action's are typed by their pools."""
    if not isinstance(node := routine.node, syntax.Action):
        return routine.declared
    picks = routine.picks.get(lambda: _picks(routine, node, scope.context))
    if picks is None:
        scope.fault(place, "circular", name=routine.name)
        return tuple(scope.context.local(pick.name.text, typed.UNKNOWN) for pick in node.picks)
    return tuple(pick.local for pick in picks)


def result_of(routine: symbols.Routine, place: HasSpan, scope: CheckScope) -> typed.Type | None:
    """The type that a routine returns, or None if it has no `return …` line."""
    node = routine.node
    if not isinstance(node, syntax.Phase | syntax.Event) or not _returns_value(node.body):
        return None

    def trial() -> list[Expression]:
        returned: list[Expression] = []
        inner = _scope(routine, routine.declared, scope.context)
        block(node.body, evolve(inner, muted=True, returned=returned))
        return returned

    return result_type(routine.result, trial, routine.name, place, scope)


def leave(place: HasSpan, scope: CheckScope) -> typed.Return:
    """Builds a bare `return`. Where a value is due, it returns the empty one."""
    value = None if scope.result is None else scope.empty(place, scope.result)
    return typed.Return(value, **scope.at(place))


def event_source(place: HasSpan, scope: CheckScope) -> tuple[Expression, ...]:
    """The first three arguments of a built-in event."""
    return scope.pass_me(place, "", None), *scope.causes(place)


def outcome(
    node: syntax.Expression, scope: CheckScope, hint: typed.Type | None = None
) -> tuple[list[typed.Statement], Expression]:
    """Checks an expression that may run a routine. Gives what to run first, and its value."""
    if isinstance(node, syntax.Unary) and node.operator == "not" and _runs(node.operand, scope):
        before, happened = outcome(node.operand, scope)
        if happened.type not in (TRUTH, typed.UNKNOWN):
            happened = scope.mismatch(happened, TRUTH)
        return before, scope.negation(node, happened)
    if not _runs(node, scope):
        return [], infer(node, scope, hint)
    assert isinstance(node, syntax.Name | syntax.Call)
    name, arguments = (node.name, node.arguments) if isinstance(node, syntax.Call) else (node, ())
    routine = _runnable(name, scope)
    if routine is None:
        return [], scope.unknown(node)
    result = scope.context.local(name.text, result_of(routine, node, scope) or TRUTH)
    given = _arguments(routine, arguments, node, scope, runs=True)
    return [typed.Call(routine.index, given, result, **scope.at(node))], scope.read(node, result)


@lower.register
def _perform(node: syntax.Perform, scope: CheckScope) -> list[typed.Statement]:
    routine = _runnable(node.name, scope)
    if routine is None:
        return []
    arguments = _arguments(routine, node.arguments, node, scope, runs=True)
    return [typed.Call(routine.index, arguments, None, **scope.at(node))]


@infer_node.register
def _can(node: syntax.Can, scope: CheckScope, hint: typed.Type | None = None) -> Expression:
    routine = lookup.find_routine(node.name, scope, Role.ACTION, Role.EVENT, Role.PHASE)
    player = optional(node.player, scope, typed.PLAYER)
    if routine is None:
        return scope.unknown(node)
    if routine.role is Role.ACTION and node.arguments is None:
        player = player or scope.acting(node)
        return typed.CanTake(routine.index, player, type=TRUTH, **scope.at(node))
    me, *others = _arguments(routine, node.arguments or (), node, scope, runs=False)
    return typed.Allowed(routine.index, (player or me, *others), type=TRUTH, **scope.at(node))


def _runs(node: syntax.Expression, scope: CheckScope) -> bool:
    routines = scope.context.routines_by_name
    if isinstance(node, syntax.Call):
        name = node.name.text
        return name in routines and node.by is None and not is_callable(name, scope)
    if isinstance(node, syntax.Name):
        return node.text in routines and not has_meaning(node.text, scope)
    return False


def _runnable(name: syntax.Name, scope: CheckScope) -> symbols.Routine | None:
    routine = scope.context.routines_by_name.get(name.text)
    if routine and routine.role is Role.ACTION:
        scope.fault(name, "misplaced.action", name=name.text)
        return None
    if routine and routine.index in (typed.MOVE, typed.USE):
        scope.fault(name, "misplaced.built-in-event", name=name.text)
        return None
    return lookup.find_routine(name, scope, Role.PHASE, Role.EVENT)


def _arguments(
    routine: symbols.Routine,
    arguments: Sequence[syntax.Expression],
    place: HasSpan,
    scope: CheckScope,
    *,
    runs: bool,
) -> tuple[Expression, ...]:
    me = scope.pass_me(place, routine.name, routine.source[0] if runs else None)
    causes = (scope if routine.role is Role.EVENT else CheckScope(scope.context)).causes(place)
    declared = parameters_of(routine, place, scope)
    return me, *causes, *arguments_for(routine.name, declared, arguments, place, scope)


def _returns_value(lines: Sequence[syntax.Node]) -> bool:
    for line in lines:
        if isinstance(line, syntax.Return) and line.value is not None:
            return True
        for part in ("body", "otherwise", "offers", "parts"):
            if _returns_value(getattr(line, part, None) or ()):
                return True
    return False


def _scope(
    routine: symbols.Routine, declared: tuple[typed.Local, ...], context: CheckContext
) -> CheckScope:
    me, card, trait = routine.source
    if routine.index in (typed.SETUP, typed.PLAY):
        return CheckScope(context)
    if routine.role is Role.EVENT:
        scope = CheckScope(context, me=me, source=routine.source, cause=(card, trait))
        return scope.seeing(declared)
    if routine.trait is not None:
        return _bearer_scope(routine.trait, me, declared[0], context).seeing(declared)
    return CheckScope(context, me=me).seeing(declared)


def _bearer_scope(
    trait: symbols.Trait, me: typed.Local, this: typed.Local, context: CheckContext
) -> CheckScope:
    """The scope of a trait's action, where the trait is looked up on the card that was picked."""
    scope = CheckScope(context, me=me)

    def borne(place: HasSpan) -> Expression:
        traits = scope.op(place, Op.TRAITS, TRAITS, scope.read(place, this))
        it = context.local("it", typed.TRAIT)
        matches = is_trait(place, scope.read(place, it), (trait.index,), scope)
        copies = scope.query(place, typed.Over.WHERE, traits, it, matches)
        return scope.op(place, Op.FIRST, typed.TRAIT, copies)

    def argument(position: int, place: HasSpan) -> Expression:
        index = scope.constant(place, position, typed.NUMBER)
        type_ = trait.parameters[position].type
        return scope.op(place, Op.TRAIT_ARGUMENT, type_, borne(place), index)

    def bare(place: HasSpan) -> Expression:
        return typed.MakeTrait(trait.index, (), type=typed.TRAIT, **scope.at(place))

    names: dict[str, Binding] = {"this": this}
    names |= {each.name: partial(argument, i) for i, each in enumerate(trait.parameters)}
    return evolve(scope, names=names, cause=(this, borne if trait.parameters else bare))


def _picks(
    routine: symbols.Routine, node: syntax.Action, context: CheckContext
) -> tuple[typed.Pick, ...]:
    me = routine.source[0]
    if routine.trait is None:
        return typed_picks(node.picks, CheckScope(context, me=me))
    this = context.local("this", typed.CARD)
    scope = _bearer_scope(routine.trait, me, this, context)
    player = scope.read(node.name, me)
    bearers = typed.Bearers(routine.trait.index, player, type=CARDS, **scope.at(node.name))
    first = typed.Pick(this, bearers, None, None, None, (), None, None, **scope.at(node.name))
    return first, *typed_picks(node.picks, scope)
