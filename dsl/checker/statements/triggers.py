"""Checks the words that narrow a hook or a `forbid`: `I`, `this`, `by` and `during`."""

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
    about_this = [0] * (node.doer == "this") + [-1] * node.on_this
    if trait is None and (node.doer == "I" or about_this):
        scope.fault(node, "misplaced.bearer", word="this" if about_this else "I")
    elif about_this and not cards:
        scope.fault(node, "wrong-arguments.no-card", name=routine.name)
    elif trait is not None:
        if node.doer == "I":
            sides = scope.read(node, parameters[0]), scope.acting(node)
            tests.append(scope.op(node, Op.EQUAL, TRUTH, *sides))
        for local in (cards[position] for position in about_this):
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
