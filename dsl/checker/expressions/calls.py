"""Checks `name(…)` in an expression: a call to a value, ranking, trait or built-in function."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import zip_longest

from attrs import evolve

from dsl import limits, syntax, typed
from dsl.checker import builtins, lookup, symbols
from dsl.checker.builtins import BuiltInFunction
from dsl.checker.context import HasSpan
from dsl.checker.conversions import (
    as_bearers,
    common_type,
    convert,
    item_of,
    quoted_name,
)
from dsl.checker.declarations import grids
from dsl.checker.declarations.patterns import ordered_key
from dsl.checker.declarations.values import value_type
from dsl.checker.dispatch import expression, infer, infer_node, items, optional
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS, is_unknown
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.phrases import in_quotes
from dsl.parsing.flattening import LONG_CHAIN
from dsl.text.joining import joined
from dsl.typed import NUMBER, TRUTH, Expression, Op, Over, Type, list_of
from dsl.typed.operations import ANY, BEARER, ITEM, LIST, OPERATIONS, ORDERED, SAME

Argument = syntax.Expression | Expression

_COMPARING = ("==", "!=", "<", "<=", ">", ">=")

SPECIAL_FORMS: dict[str, Callable[[syntax.Call, CheckScope], Expression]] = {}
"""The built-in functions whose arguments are not values. The module that checks one adds it."""


def arguments_for(
    name: str,
    parameters: Sequence[typed.Local],
    arguments: Sequence[Argument],
    place: HasSpan,
    scope: CheckScope,
) -> tuple[Expression, ...]:
    """Checks the arguments of a call. Gives one for each parameter, even after an error."""
    if len(arguments) != len(parameters):
        listed = ", ".join(parameter.name for parameter in parameters)
        usage = f"{name}({listed})" if parameters else name
        key = "too-few" if len(arguments) < len(parameters) else "too-many"
        _read_for_editor(arguments, [parameter.type for parameter in parameters], scope)
        scope.fault(place, f"wrong-arguments.{key}", name=name, usage=usage)
        return tuple(scope.unknown(place) for _ in parameters)
    scope = evolve(scope, creating=False) if scope.creating else scope
    return tuple(
        convert(argument, parameter.type, scope)
        if isinstance(argument, Expression)
        else expression(argument, scope, parameter.type)
        for argument, parameter in zip(arguments, parameters, strict=True)
    )


def _read_for_editor(arguments: Sequence[Argument], hints: list[Type], scope: CheckScope) -> None:
    """Checks the arguments of an unfinished call, since completion needs the scope of the last."""
    if scope.context.infos is not None:
        for argument, hint in zip_longest(arguments, hints):
            if isinstance(argument, syntax.Expression):
                infer(argument, scope, hint)


def call_value(
    value: symbols.Value, arguments: Sequence[Argument], place: HasSpan, scope: CheckScope
) -> Expression:
    name = value.node.name.text
    scope.context.mentions.add((place.span, value.node.span))
    given = arguments_for(name, value.parameters, arguments, place, scope)
    me, result = scope.pass_me(place, name, value.me), value_type(value, place, scope)
    return typed.CallValue(value.index, (me, *given), type=result, **scope.at(place))


def make_trait(
    trait: symbols.Trait, arguments: Sequence[Argument], place: HasSpan, scope: CheckScope
) -> Expression:
    scope.context.mentions.add((place.span, trait.node.span))
    given = arguments_for(trait.node.name.text, trait.parameters, arguments, place, scope)
    return typed.MakeTrait(trait.index, given, type=typed.TRAIT, **scope.at(place))


def is_callable(name: str, scope: CheckScope) -> bool:
    """Whether the rulebook declares something under `name` that an expression can call."""
    context = scope.context
    return name in context.values or name in context.rankings or name in context.traits


def aligned(pool: Expression, item: Expression, scope: CheckScope) -> tuple[Expression, Expression]:
    """Converts a list, and an item to look for in it, to one item type."""
    of_rows = item_of(pool).sort is typed.Sort.FACE
    if item.type == typed.TEXT and quoted_name(item, scope) is None and of_rows:
        return convert(pool, list_of(typed.TEXT), scope), item
    sample = scope.empty(item, item_of(pool))
    shared = common_type([sample, item], scope)
    if shared.item is not None and sample.type.item is None:
        shared = sample.type
    return convert(pool, list_of(shared), scope), convert(item, shared, scope)


@infer_node.register
def _call(node: syntax.Call, scope: CheckScope, hint: Type | None = None) -> Expression:
    context, name = scope.context, node.name.text
    forms = builtins.FUNCTIONS_BY_NAME.get(name, [])
    value = context.values.get(name)
    if forms and (node.by or not is_callable(name, scope) or (value and not value.parameters)):
        return _built_in(forms, node, scope, hint)
    if not is_callable(name, scope):
        return _not_callable(node, scope)
    if node.by is not None:
        return scope.fault(node.by, "wrong-arguments.by", name=name)
    if name in context.traits and (hint == typed.TRAIT or not (value or name in context.rankings)):
        return make_trait(context.traits[name], node.arguments, node, scope)
    if value is not None:
        return call_value(value, node.arguments, node, scope)
    ranking = context.rankings[name]
    [cards] = arguments_for(name, [context.local("cards", CARDS)], node.arguments, node, scope)
    return typed.BestHand(ranking.index, cards, type=ranking.hand_type, **scope.at(node))


@infer_node.register
def _leftover(node: syntax.Leftover, scope: CheckScope, hint: Type | None = None) -> Expression:
    cards = expression(node.cards, scope, CARDS)
    patterns = lookup.find_patterns(node.forming, scope)
    it, inner = scope.over(typed.CARD, node.cards)
    weight = optional(node.by, inner, NUMBER) or scope.constant(node, 1, NUMBER)
    return typed.Query(Over.LEFTOVER, cards, it, weight, patterns, type=CARDS, **scope.at(node))


@infer_node.register
def _beats(node: syntax.Beats, scope: CheckScope, hint: Type | None = None) -> Expression:
    name = node.comparison.text
    comparison = scope.context.comparisons.get(name)
    if comparison is None:
        lookup.missing(node.comparison, "comparison", scope.context.comparisons, scope)
        return scope.unknown(node)
    me = scope.pass_me(node, name, comparison.me)
    left, right = (expression(side, scope, comparison.item) for side in (node.left, node.right))
    return typed.Beats(comparison.index, me, left, right, type=TRUTH, **scope.at(node))


def _not_callable(node: syntax.Call, scope: CheckScope) -> Expression:
    context, name = scope.context, node.name.text
    if name in context.routines_by_name:
        found = lookup.what_is(name, context)
        return scope.fault(node, "misplaced.routine", name=name, found=found)
    if name == "leftover":
        return scope.fault(node, "wrong-arguments", name=name, usage=builtins.LEFTOVER.usage)
    known = [*context.values, *context.rankings, *context.trait_names, *context.routines_by_name]
    lookup.missing(node.name, "value", [*known, *builtins.FUNCTIONS_BY_NAME], scope)
    return scope.unknown(node)


def _built_in(
    forms: list[BuiltInFunction], node: syntax.Call, scope: CheckScope, hint: Type | None
) -> Expression:
    if special := SPECIAL_FORMS.get(node.name.text):
        return special(node, scope)
    if slip := _compares_a_list(node, scope):
        return slip
    count = len(node.arguments)
    fitting = [form for form in forms if len(form.takes) == count]
    form = next((form for form in fitting if bool(form.by) == bool(node.by)), None)
    if form is None and fitting and node.by is None:
        form = fitting[0]  # `sorted(numbers)` goes by the items themselves.
    if form is None and count > 2 and forms[0].op in (Op.MIN, Op.MAX) and node.by is None:
        op = forms[0].op
        numbers = [expression(argument, scope, NUMBER) for argument in node.arguments]
        if count > LONG_CHAIN:
            listed = scope.op(node, Op.LIST, list_of(NUMBER), *numbers)
            return scope.op(node, Op.LOWEST if op is Op.MIN else Op.HIGHEST, NUMBER, listed)
        return reduce(lambda left, right: scope.op(node, op, NUMBER, left, right), numbers)
    if form is None:
        _read_for_editor(node.arguments, [], scope)
        usage = reduce(lambda one, other: joined([one, other], "or"), (x.usage for x in forms))
        return scope.fault(node, "wrong-arguments", name=node.name.text, usage=usage)
    if form.op is Op.RANDOM and not scope.chance:
        scope.fault(node, "misplaced.random")

    if form.by is not None:
        operands = [_by(form.by, form.against, node, scope)]
    else:
        operands = _operands(form, node, scope, hint)
    if form.op is Op.ITEM and (zone := grids.zone_at(operands, node, scope)):
        return zone
    if form.op is Op.ANY and form.by is None:
        operands = [grids.contents(operands[0], scope)]
    if form.op is Op.ANY and form.by is None and item_of(operands[0]) == TRUTH:
        # `any(players.passed)` asks whether one says yes, not whether there are players.
        it = scope.context.local("it", TRUTH)
        if not form.opposite:
            operands = [scope.query(node, Over.WHERE, operands[0], it, scope.read(node, it))]
    if form.op is None:
        return within_depth(evolve(operands[0], span=node.span), scope)
    result = scope.op(node, form.op, OPERATIONS[form.op].result(operands[0].type), *operands)
    return scope.negation(node, result) if form.opposite else within_depth(result, scope)


def within_depth(value: Expression, scope: CheckScope) -> Expression:
    """Reports a list that has too many lists one inside another."""
    depth, inner = 0, value.type
    while inner.item is not None:
        depth, inner = depth + 1, inner.item
    return scope.fault(value, "too-deep.lists") if depth > limits.MAX_LIST_DEPTH else value


def _compares_a_list(node: syntax.Call, scope: CheckScope) -> Expression | None:
    """Reports `any(players.trips >= 3)`, which is how a spreadsheet would ask it."""
    match node:
        case syntax.Call(
            syntax.Name("any" | "all" | "count" | "empty" as name),
            (syntax.Binary(syntax.Member(subject, member) as left, sign, right),),
            None,
        ) if sign in _COMPARING:
            # The trial of a nested call would double the work at each level.
            if any(isinstance(each, syntax.Call) for each in syntax.walk(subject)):
                return None
            found = infer(left, evolve(scope, muted=True))
            if isinstance(found, typed.Query) and found.over is Over.EACH:
                items_, limit = (
                    scope.context.document.written(each.span) for each in (subject, right)
                )
                word = "by" if name == "all" else "where"
                mended = f"{name}({items_} {word} it.{member.text} {sign} {limit})"
                quoted = {"subject": scope.context.quote(left), "items": in_quotes(items_)}
                return scope.fault(left, "wrong-type.each", mended=mended, **quoted)
    return None


def _operands(
    form: BuiltInFunction, node: syntax.Call, scope: CheckScope, hint: Type | None
) -> list[Expression]:
    operands: list[Expression] = []
    for argument, wanted in zip(node.arguments, form.takes, strict=True):
        if wanted is LIST:
            gives = form.op and OPERATIONS[form.op].gives
            passes_on = gives is SAME or gives is ITEM
            operands.append(items(argument, scope, hint if passes_on else None))
        elif wanted is ITEM:
            pool = operands[0]
            operands = list(aligned(pool, infer(argument, scope, item_of(pool)), scope))
        elif wanted is BEARER:
            bearer = as_bearers(infer(argument, scope, typed.CARD), scope)
            several = bearer.type.item is not None and not is_unknown(bearer.type)
            operands.append(
                scope.mismatch(bearer, item_of(bearer), nouns.NOUNS["one-bearer"])
                if several
                else bearer
            )
        else:
            operands.append(expression(argument, scope, wanted))
    return operands


def _by(by: tuple[Over, Type], against: bool, node: syntax.Call, scope: CheckScope) -> Expression:
    over, wanted = by
    name = node.by.text if isinstance(node.by, syntax.Name) else ""
    if over in (Over.BEST, Over.WORST) and (comparison := scope.context.comparisons.get(name)):
        pool = expression(node.arguments[0], scope, list_of(comparison.item))
        me = scope.pass_me(node, comparison.node.name.text, comparison.me)
        worst = over is Over.WORST
        return typed.Unbeaten(comparison.index, me, pool, worst, type=pool.type, **scope.at(node))
    pool = items(node.arguments[0], scope)
    it, inner = scope.over(item_of(pool), node.arguments[0])
    key_node = node.by or syntax.Name("it", span=node.arguments[0].span)
    if wanted is ORDERED:
        key = ordered_key(key_node, inner)
    elif wanted is ANY:
        key = infer(key_node, inner)
    else:
        key = expression(key_node, inner, wanted)
    return scope.query(node, over, pool, it, scope.negation(key, key) if against else key)
