"""Checks the words that narrow a hook or a `forbid`: `I`, `this`, `my card`, `by` and `during`."""

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.expressions.conditions import any_of, is_trait
from dsl.checker.scope import CheckScope
from dsl.checker.statements.history import card_positions, during
from dsl.typed import TRUTH, Expression, Op


def trigger_tests(
    node: syntax.Trigger | None,
    routine: symbols.Routine,
    parameters: tuple[typed.Local, ...],
    trait: symbols.Trait | None,
    scope: CheckScope,
) -> list[Expression]:
    """The tests that those words stand for. `parameters` are the hook's own."""
    if node is None:
        return []
    tests = []
    cards = [parameters[position] for position in card_positions(parameters)]
    of_bearer = node.whose or (node.doer if node.doer in ("I", "this") else None)
    if trait is None and of_bearer:
        scope.fault(node, "misplaced.bearer", word=of_bearer)
    elif (node.doer == "this" or node.whose) and not cards:
        scope.fault(node, "wrong-arguments.no-card", name=routine.name)
    elif trait is not None:
        if node.doer == "I":
            sides = scope.read(node, parameters[0]), scope.acting(node)
            tests.append(scope.op(node, Op.EQUAL, TRUTH, *sides))
        if node.whose == "my card":
            tests.append(_is_mine(node, cards[-1], scope))
        for local in about_this(node, parameters):
            sides = scope.read(node, local), scope.read(node, trait.this)
            tests.append(
                scope.op(node, Op.CONTAINS if local.type.item else Op.EQUAL, TRUTH, *sides)
            )
    if causes := lookup.find_traits(node.causes, scope):
        _, _, source_trait = parameters[: typed.SOURCE_PARAMETERS]
        tests.append(is_trait(node, scope.read(node, source_trait), causes, scope))
    if node.during:
        tests.append(any_of(node, [during(name, node, scope) for name in node.during], scope))
    return tests


def about_this(
    node: syntax.Trigger | None, parameters: tuple[typed.Local, ...]
) -> list[typed.Local]:
    """The parameters that must be the bearer, or hold it."""
    if node is None:
        return []
    cards = [parameters[position] for position in card_positions(parameters)]
    return cards[:1] * (node.doer == "this") + cards[-1:] * (node.whose == "this")


def _is_mine(node: syntax.Trigger, cards: typed.Local, scope: CheckScope) -> Expression:
    """Whether the holder owns that card, or one of those cards."""
    card = scope.context.local("it", typed.CARD) if cards.type.item else cards
    owner = scope.op(node, Op.OWNER, typed.PLAYER, scope.read(node, card))
    test = scope.op(node, Op.EQUAL, TRUTH, owner, scope.acting(node))
    if card is cards:
        return test
    owned = scope.query(node, typed.Over.WHERE, scope.read(node, cards), card, test)
    return scope.op(node, Op.ANY, TRUTH, owned)
