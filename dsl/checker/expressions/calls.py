"""`name(…)` in an expression: a value, ranking, trait or built-in in, its typed call out."""

from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import builtins, lookup, symbols
from dsl.checker.builtins import BuiltInFunction
from dsl.checker.context import Placed
from dsl.checker.declarations.patterns import ordered_key
from dsl.checker.declarations.values import value_type
from dsl.checker.dispatch import expression, infer, items, optional
from dsl.checker.expressions.conversions import (
    as_bearers,
    common_type,
    convert,
    item_of,
    quoted_name,
)
from dsl.checker.scope import Scope
from dsl.checker.types import CARDS, is_unknown
from dsl.diagnostics.catalogue.nouns import NOUNS
from dsl.parsing.flattening import LONG_CHAIN
from dsl.typed import NUMBER, TRUTH, Expression, Op, Over, Type, list_of

Argument = syntax.Expression | Expression


def arguments_for(
    name: str,
    parameters: Sequence[typed.Local],
    arguments: Sequence[Argument],
    place: Placed,
    scope: Scope,
) -> tuple[Expression, ...]:
    """One argument for each parameter, even after a fault."""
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


def _read_for_editor(arguments: Sequence[Argument], hints: list[Type], scope: Scope) -> None:
    """A call that is being typed lacks arguments, and completion needs the scope of the last."""
    if scope.book.readings is not None:
        for argument, hint in zip_longest(arguments, hints):
            if isinstance(argument, syntax.Expression):
                infer(argument, scope, hint)


def call_value(
    value: symbols.Value, arguments: Sequence[Argument], place: Placed, scope: Scope
) -> Expression:
    name = value.node.name.text
    scope.book.mentions.add((place.span, value.node.span))
    given = arguments_for(name, value.parameters, arguments, place, scope)
    me, result = scope.hand_over(place, name, value.me), value_type(value, place, scope)
    return typed.CallValue(value.index, (me, *given), type=result, **scope.at(place))


def make_trait(
    trait: symbols.Trait, arguments: Sequence[Argument], place: Placed, scope: Scope
) -> Expression:
    scope.book.mentions.add((place.span, trait.node.span))
    given = arguments_for(trait.node.name.text, trait.parameters, arguments, place, scope)
    return typed.MakeTrait(trait.index, given, type=typed.TRAIT, **scope.at(place))


def is_callable(name: str, scope: Scope) -> bool:
    """Whether the rulebook declares something under `name` that an expression can call."""
    book = scope.book
    return name in book.values or name in book.rankings or name in book.traits


def aligned(pool: Expression, item: Expression, scope: Scope) -> tuple[Expression, Expression]:
    """A list, and something to look for in it, converted to one type of item."""
    of_rows = item_of(pool).sort is typed.Sort.FACE
    if item.type == typed.TEXT and quoted_name(item, scope) is None and of_rows:
        return convert(pool, list_of(typed.TEXT), scope), item
    sample = scope.empty(item, item_of(pool))
    shared = common_type([sample, item], scope)
    if shared.item is not None and sample.type.item is None:
        shared = sample.type
    return convert(pool, list_of(shared), scope), convert(item, shared, scope)


@infer.register
def _call(node: syntax.Call, scope: Scope, hint: Type | None = None) -> Expression:
    book, name = scope.book, node.name.text
    forms = builtins.FUNCTIONS_BY_NAME.get(name, [])
    value = book.values.get(name)
    if forms and (node.by or not is_callable(name, scope) or (value and not value.parameters)):
        return _built_in(forms, node, scope, hint)
    if not is_callable(name, scope):
        return _not_callable(node, scope)
    if node.by is not None:
        return scope.fault(node.by, "wrong-arguments.by", name=name)
    if name in book.traits and (hint == typed.TRAIT or not (value or name in book.rankings)):
        return make_trait(book.traits[name], node.arguments, node, scope)
    if value is not None:
        return call_value(value, node.arguments, node, scope)
    ranking = book.rankings[name]
    [cards] = arguments_for(name, [book.local("cards", CARDS)], node.arguments, node, scope)
    return typed.BestHand(ranking.index, cards, type=ranking.hand_type, **scope.at(node))


@infer.register
def _leftover(node: syntax.Leftover, scope: Scope, hint: Type | None = None) -> Expression:
    cards = expression(node.cards, scope, CARDS)
    patterns = lookup.find_patterns(node.forming, scope)
    it, inner = scope.over(typed.CARD)
    weight = optional(node.by, inner, NUMBER) or scope.constant(node, 1, NUMBER)
    return typed.Query(Over.LEFTOVER, cards, it, weight, patterns, type=CARDS, **scope.at(node))


@infer.register
def _beats(node: syntax.Beats, scope: Scope, hint: Type | None = None) -> Expression:
    name = node.comparison.text
    comparison = scope.book.comparisons.get(name)
    if comparison is None:
        lookup.missing(node.comparison, NOUNS["comparison"], scope.book.comparisons, scope)
        return scope.unknown(node)
    me = scope.hand_over(node, name, comparison.me)
    left, right = (expression(side, scope, comparison.item) for side in (node.left, node.right))
    return typed.Beats(comparison.index, me, left, right, type=TRUTH, **scope.at(node))


def _not_callable(node: syntax.Call, scope: Scope) -> Expression:
    book, name = scope.book, node.name.text
    if name in book.routines_by_name:
        found = lookup.what_is(name, book)
        return scope.fault(node, "misplaced.routine", name=name, found=found)
    if name == "leftover":
        return scope.fault(node, "wrong-arguments", name=name, usage=builtins.LEFTOVER.usage)
    known = [*book.values, *book.rankings, *book.traits, *book.routines_by_name]
    lookup.missing(node.name, NOUNS["value"], [*known, *builtins.FUNCTIONS_BY_NAME], scope)
    return scope.unknown(node)


def _built_in(
    forms: list[BuiltInFunction], node: syntax.Call, scope: Scope, hint: Type | None
) -> Expression:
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
        usage = " or ".join(form.usage for form in forms)
        return scope.fault(node, "wrong-arguments", name=node.name.text, usage=usage)
    if form.op is Op.RANDOM and not scope.chance:
        scope.fault(node, "misplaced.random")

    if form.by is not None:
        operands = [_by(form.by, form.against, node, scope)]
    else:
        operands = _operands(form, node, scope, hint)
    if form.op is Op.ANY and form.by is None and item_of(operands[0]) == TRUTH:
        # `any(players.passed)` asks whether one says yes, not whether there are players.
        it = scope.book.local("it", TRUTH)
        if not form.opposite:
            operands = [scope.query(node, Over.WHERE, operands[0], it, scope.read(node, it))]
    if form.op is None:
        return evolve(operands[0], span=node.span)
    result = scope.op(node, form.op, _result(form, operands[0]), *operands)
    return scope.negation(node, result) if form.opposite else result


def _result(form: BuiltInFunction, first: Expression) -> Type:
    if form.gives is builtins.LIST:
        return first.type
    if form.gives is builtins.ITEM:
        return item_of(first)
    return form.gives


def _operands(
    form: BuiltInFunction, node: syntax.Call, scope: Scope, hint: Type | None
) -> list[Expression]:
    operands: list[Expression] = []
    for argument, wanted in zip(node.arguments, form.takes, strict=True):
        if wanted is builtins.LIST:
            passes_on = form.gives is builtins.LIST or form.gives is builtins.ITEM
            operands.append(items(argument, scope, hint if passes_on else None))
        elif wanted is builtins.ITEM:
            pool = operands[0]
            operands = list(aligned(pool, infer(argument, scope, item_of(pool)), scope))
        elif wanted is builtins.BEARER:
            bearer = as_bearers(infer(argument, scope, typed.CARD), scope)
            several = bearer.type.item is not None and not is_unknown(bearer.type)
            operands.append(
                scope.mismatch(bearer, item_of(bearer), NOUNS["one-bearer"]) if several else bearer
            )
        else:
            operands.append(expression(argument, scope, wanted))
    return operands


def _by(by: tuple[Over, Type], against: bool, node: syntax.Call, scope: Scope) -> Expression:
    over, wanted = by
    if over in (Over.BEST, Over.WORST) and (comparison := comparison_named(node.by, scope)):
        pool = expression(node.arguments[0], scope, list_of(comparison.item))
        me = scope.hand_over(node, comparison.node.name.text, comparison.me)
        worst = over is Over.WORST
        return typed.Unbeaten(comparison.index, me, pool, worst, type=pool.type, **scope.at(node))
    pool = items(node.arguments[0], scope)
    it, inner = scope.over(item_of(pool))
    key_node = node.by or syntax.Name("it", span=node.arguments[0].span)
    if wanted is builtins.ORDERED_KEY:
        key = ordered_key(key_node, inner)
    elif wanted is builtins.ANY_KEY:
        key = infer(key_node, inner)
    else:
        key = expression(key_node, inner, wanted)
    return scope.query(node, over, pool, it, scope.negation(key, key) if against else key)


def comparison_named(node: syntax.Expression | None, scope: Scope) -> symbols.Comparison | None:
    return scope.book.comparisons.get(node.text) if isinstance(node, syntax.Name) else None
