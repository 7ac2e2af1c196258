"""Checks traits, and the rules that stand in them or alone: hooks, modifiers and `ignore`."""

from collections.abc import Iterator

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext, MeArgument
from dsl.checker.conversions import as_bearers, as_list
from dsl.checker.declarations import descriptions
from dsl.checker.dispatch import block, expression, infer, optional
from dsl.checker.expressions.conditions import all_of, matches
from dsl.checker.scope import CheckScope
from dsl.checker.statements.lasting import find_altered
from dsl.checker.statements.routines import parameters_of, result_of
from dsl.checker.statements.triggers import about_this, trigger_tests
from dsl.text.span import between
from dsl.typed import TEXT, TRUTH, Moment, Role


def typed_trait(trait: symbols.Trait, context: CheckContext) -> typed.Trait:
    node, scope = trait.node, CheckScope(context).seeing(trait.parameters)
    optional(node.card, scope, typed.FACE)
    return typed.Trait(
        name=node.shown,
        categories=tuple(category.shown for category in node.categories),
        description=_printed_text(node, scope),
        zones=lookup.find_zones(node.zones, scope),
        me=trait.me,
        this=trait.this,
        value=trait.value,
        parameters=trait.parameters,
        of_card=node.card is not None,
        **scope.at(node),
    )


def _printed_text(node: syntax.Trait, scope: CheckScope) -> typed.Expression | None:
    """Joins the lines of a trait's text that hold under the settings. The others are checked."""
    context, lines = scope.context, []
    for line in node.description:
        if descriptions.applies(line, context):
            lines.append(line)
            continue
        with descriptions.faults_set_aside(context) as faults:
            expression(line, scope, TEXT)
        context.diagnostics |= faults
    if not lines:
        return None
    # Each line stays a text of its own, since that is what a translation holds.
    texts = (syntax.Text(line.parts, span=line.span) for line in lines)
    parts = lines[0].parts if len(lines) == 1 else tuple(n for x in texts for n in (" ", x))[1:]
    return expression(syntax.Text(parts, span=lines[0].span), scope, TEXT)


def typed_rules(context: CheckContext) -> Iterator[typed.Hook | typed.Modifier | typed.Ignore]:
    traits = {id(trait.node): trait for trait in context.traits.values()}
    for declaration in context.declarations:
        trait = traits.get(id(declaration))
        for rule in trait.node.rules if trait else [declaration]:
            if isinstance(rule, syntax.Hook | syntax.Forbid):
                yield from _hooks(rule, trait, context)
            elif isinstance(rule, syntax.Modifier):
                yield from _modifier(rule, trait, context)
            elif isinstance(rule, syntax.Ignore):
                yield _ignore(rule, trait, context)


def _scope(
    trait: symbols.Trait | None, source: tuple[typed.Local, ...], context: CheckContext
) -> CheckScope:
    """The scope of a rule. `me` is the trait's bearer, or else the player who triggered it."""
    if trait is not None:
        scope = CheckScope(context, me=trait.me, source=source, cause=(trait.this, trait.value))
        return scope.seeing([trait.this, *trait.parameters])
    cause = (source[1], source[2]) if len(source) == typed.SOURCE_PARAMETERS else None
    return CheckScope(context, me=source[0] if source else None, source=source, cause=cause)


def _hooks(
    node: syntax.Hook | syntax.Forbid, trait: symbols.Trait | None, context: CheckContext
) -> Iterator[typed.Hook]:
    outside = CheckScope(context)
    found = [lookup.find_routine(name, outside, *Role) for name in node.routines]
    routines = list(dict.fromkeys(filter(None, found)))
    if not all(found):
        return  # Without its parameters, every other name in it would look unknown too.
    signatures = [_signature(routine, node, outside) for routine in routines]
    shared = set(signatures[0]).intersection(*signatures)
    once = None
    if isinstance(node, syntax.Hook) and node.once is not None:
        once = typed.Once(next(context.once_numbers), lookup.find_phase(node.once, outside))

    for routine, signature in zip(routines, signatures, strict=True):
        source = tuple(context.local(local.name, local.type) for local in routine.source)
        own = tuple(context.local(*parameter) for parameter in signature)
        visible = [local for local in own if (local.name, local.type) in shared]
        scope = _scope(trait, source, context).seeing(visible)
        scope = evolve(scope, same_as_this=frozenset(about_this(node.trigger, source + own)))
        moment, body = Moment.FORBID, typed.Block()
        if isinstance(node, syntax.Hook):
            moment = Moment(node.moment)
            changeable = frozenset(visible if moment is Moment.BEFORE else ())
            result = result_of(routine, node, scope) if moment is Moment.INSTEAD else None
            body = block(node.body, evolve(scope, changeable=changeable, result=result))
        implied = trigger_tests(node.trigger, routine, source + own, trait, scope)
        text = node.prompt if isinstance(node, syntax.Hook) else node.reason
        yield typed.Hook(
            moment=moment,
            routine=routine.index,
            trait=trait.index if trait else None,
            parameters=source + own,
            condition=_condition(node, implied, scope),
            text=optional(text, scope, TEXT),
            may=isinstance(node, syntax.Hook) and node.may,
            once=once,
            priority=node.priority,
            body=body,
            repeatedly=isinstance(node, syntax.Hook) and node.repeatedly,
            **scope.at(node),
        )


def _condition(
    node: syntax.Hook | syntax.Forbid | syntax.Modifier,
    implied: list[typed.Expression],
    scope: CheckScope,
) -> typed.Expression | None:
    """A rule's `if`, after the tests that the rest of its heading implies."""
    tests = [*implied, *filter(None, [optional(node.condition, scope, TRUTH)])]
    if not tests:
        return None
    return all_of(syntax.Node(span=between(tests[0].span, tests[-1].span)), tests, scope)


def _signature(
    routine: symbols.Routine, place: syntax.Node, scope: CheckScope
) -> list[tuple[str, typed.Type]]:
    """The parameters that a hook sees. The card of a trait's action is `card`, not `this`."""
    signature = [(local.name, local.type) for local in parameters_of(routine, place, scope)]
    if routine.trait is not None:
        taken = any(name == "card" for name, _ in signature)
        signature[0] = ("bearer" if taken else "card", typed.CARD)
    return signature


def _modifier(
    node: syntax.Modifier, trait: symbols.Trait | None, context: CheckContext
) -> Iterator[typed.Modifier]:
    altered = find_altered(node, CheckScope(context))
    if altered is None:
        return
    parameters, value = altered.parameters, altered.value
    scope = _scope(trait, parameters[:1] if value else (), context).seeing(altered.declared)
    if value is not None:
        context.me_arguments.append(MeArgument(value.me, parameters[0], node.name.text, node.span))
    implied = []
    if node.subject is not None and (about := altered.about(node.name, scope)):
        implied.append(matches(about, about.type, node.subject, scope))
    yield typed.Modifier(
        column=altered.column.index if altered.column else None,
        function=value.index if value else None,
        trait=trait.index if trait else None,
        parameters=parameters,
        condition=_condition(node, implied, scope),
        sets=node.sets,
        value=expression(node.value, scope, altered.type),
        priority=node.priority,
        **scope.at(node),
    )


def _ignore(
    node: syntax.Ignore, trait: symbols.Trait | None, context: CheckContext
) -> typed.Ignore:
    scope = _scope(trait, (), context)
    return typed.Ignore(
        trait=trait.index if trait else None,
        traits=lookup.find_traits(node.traits, scope),
        borne=node.borne,
        whom=as_list(as_bearers(infer(node.whom, scope, typed.CARD), scope), scope),
        condition=optional(node.condition, scope, TRUTH),
        **scope.at(node),
    )
