"""Checks `set`, `change` and `ignore` as statements, which last for a duration.

Each gives a trait that is made for it, and whose one rule is about its own bearer.
"""

from typing import NamedTuple

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.conversions import as_bearers
from dsl.checker.declarations.columns import column_type
from dsl.checker.declarations.values import value_type
from dsl.checker.dispatch import expression, infer, lower
from dsl.checker.scope import CheckScope
from dsl.checker.statements.effects import for_each, typed_duration
from dsl.checker.types import core, is_unknown
from dsl.diagnostics.catalogue import history as words
from dsl.languages import ENGLISH, speaking
from dsl.typed import CARD, PLAYER, TRUTH, Expression, Op, Statement


class Altered(NamedTuple):
    """The column or the value of a `set` or `change`, with new locals for its parameters."""

    column: symbols.Column | None
    value: symbols.Value | None
    parameters: tuple[typed.Local, ...]
    type: typed.Type

    @property
    def declared(self) -> tuple[typed.Local, ...]:
        """The parameters that have a name: all but the `me` of a value."""
        return self.parameters[1:] if self.value else self.parameters

    def about(self, name: syntax.Name, scope: CheckScope) -> typed.Local | None:
        """The parameter that stands before the dot, as in `card.rank` or `me.points`."""
        if len(self.declared) > 1:
            scope.fault(name, "wrong-arguments.dot", name=name.text)
            return None
        return self.parameters[-1]


def find_altered(node: syntax.Modifier | syntax.Alter, scope: CheckScope) -> Altered | None:
    context, name = scope.context, node.name.text
    column, value = context.columns.get((None, name)), None
    if column is not None:
        parameters: tuple[typed.Local, ...] = (context.local("card", CARD),)
        type_ = column_type(column, node.name, scope)
    elif value := context.values.get(name):
        parameters = tuple(context.local(x.name, x.type) for x in (value.me, *value.parameters))
        type_ = value_type(value, node.name, scope)
    else:
        known = [*context.values, *(each for family, each in context.columns if family is None)]
        lookup.missing(node.name, "value-or-column", known, scope)
        return None
    if not node.sets and type_ != typed.NUMBER and not is_unknown(type_):
        found = context.describe(type_)
        if type_ == typed.TEXT:
            scope.context.texts_as_numbers.add(node.name.span)
        type_ = scope.fault(node.name, "wrong-type.change", name=name, found=found).type
    return Altered(column, value, parameters, type_)


@lower.register
def _alter(node: syntax.Alter, scope: CheckScope) -> list[Statement]:
    altered = find_altered(node, scope)
    about = altered and altered.about(node.name, scope)
    if altered is None or about is None:
        return []
    if node.subject is None or about.type not in (CARD, PLAYER):
        scope.fault(node.name, "missing-holder.altered", name=node.name.text)
        return []
    whom = as_bearers(infer(node.subject, scope, about.type), scope)
    if core(whom.type) != about.type and not is_unknown(whom.type):
        whom = scope.mismatch(whom, about.type)
    amount = scope.context.local("amount", altered.type)
    effect = typed.Effect("set" if node.sets else "change", (node.name.shown,))
    index, trait = _new_trait(effect, (amount,), scope)
    sides = scope.read(node, about), scope.read(node, _bearer(trait, about.type))
    rule = typed.Modifier(
        column=altered.column.index if altered.column else None,
        function=altered.value.index if altered.value else None,
        trait=index,
        parameters=altered.parameters,
        condition=scope.op(node, Op.EQUAL, TRUTH, *sides),
        sets=node.sets,
        value=scope.read(node, amount),
        priority=0,
        **scope.at(node),
    )
    # The amount is worked out before the first of several cards is changed.
    once = scope.context.local("amount", altered.type)
    value = typed.Let(once, expression(node.value, scope, altered.type), **scope.at(node))
    return [value, *_give(node, trait, rule, whom, (scope.read(node, once),), scope)]


@lower.register
def _suppress(node: syntax.Suppress, scope: CheckScope) -> list[Statement]:
    whom = as_bearers(infer(node.whom, scope, CARD), scope)
    names = tuple(name.shown for name in node.traits)
    effect = typed.Effect("without" if node.borne else "safe", names)
    index, trait = _new_trait(effect, (), scope)
    bearer = scope.read(node, _bearer(trait, core(whom.type)))
    covered = scope.op(node, Op.LIST, typed.list_of(bearer.type), bearer)
    traits = lookup.find_traits(node.traits, scope)
    rule = typed.Ignore(index, traits, node.borne, covered, None, **scope.at(node))
    return _give(node, trait, rule, whom, (), scope)


def effect_name(effect: typed.Effect) -> str:
    """What players read on a card, or beside a player, that a lasting change is on."""
    wording = {
        "set": words.SET,
        "change": words.CHANGED,
        "without": words.WITHOUT_OWN,
        "safe": words.UNTOUCHED,
    }
    label = wording[effect.kind].format(name=", ".join(effect.names))
    return words.GIVEN_BY.format(trait=effect.giver, effect=label) if effect.giver else label


def _bearer(trait: typed.Trait, type_: typed.Type) -> typed.Local:
    return trait.me if type_ == PLAYER else trait.this


def _new_trait(
    effect: typed.Effect, parameters: tuple[typed.Local, ...], scope: CheckScope
) -> tuple[int, typed.Trait]:
    """A trait that works wherever its card lies, named after the trait that gives it, if any."""
    context = scope.context
    cause = scope.cause and scope.cause[1]
    giver = next((each for each in context.traits.values() if each.value is cause), None)
    effect = effect._replace(giver=giver.node.shown if giver else None)
    with speaking(ENGLISH.code):  # A program is the same in every language.
        name = effect_name(effect)
    trait = typed.Trait(
        name=name,
        effect=effect,
        categories=(),
        description=None,
        zones=tuple(range(len(context.zones))),
        me=context.local("me", PLAYER),
        this=context.local("this", CARD),
        value=context.local("trait", typed.TRAIT),
        parameters=parameters,
        **scope.at(syntax.Node()),
    )
    return len(context.traits) + len(context.additions.traits), trait


def _give(
    node: syntax.Alter | syntax.Suppress,
    trait: typed.Trait,
    rule: typed.Modifier | typed.Ignore,
    whom: Expression,
    arguments: tuple[Expression, ...],
    scope: CheckScope,
) -> list[Statement]:
    # A broken example is dropped, so it must leave no trait behind that cannot be compiled.
    parts = (each.type for each in typed.walk(rule) if isinstance(each, Expression))
    if not scope.muted and not any(map(is_unknown, parts)):
        scope.context.additions.traits.append(trait)
        scope.context.additions.rules.append(rule)
    assert rule.trait is not None
    given = typed.MakeTrait(rule.trait, arguments, type=typed.TRAIT, **scope.at(node))
    duration = typed_duration(node.duration, scope)
    return for_each(
        whom, lambda one: typed.Give(one, given, duration, **scope.at(node)), node, scope
    )
