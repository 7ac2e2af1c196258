"""Emits the formulas that say what follows from a test, or a move, that was made in the open.

A condition is taken apart through `not`, `and`, `or` and `if`, using the parts that everyone can
work out, down to counts of the cards in a zone whose faces pass a test. The kernel's `Deduction`
keeps what they give.
"""

from collections.abc import Sequence
from typing import NamedTuple

from dsl import typed
from dsl.text.span import Span
from dsl.typed import Moment, Op, Over, Sort
from interpreter.compiler import flow
from interpreter.compiler.lowering.expressions import code, condition
from interpreter.compiler.lowering.inlining import as_expression
from interpreter.compiler.lowering.unit import Mode, Scope, Unit, item_name, names_of
from interpreter.compiler.passes.facts import item_sort, locals_read
from interpreter.compiler.passes.openness import Locals
from interpreter.compiler.passes.rewriting import place_like, read_of, substituted
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    S,
    and_,
    either,
    fn,
    lambda_,
    literal,
    not_,
    spread,
    variables_in,
)

MAX_DEPTH = 4
"""Of values and `can` tests inside each other."""

_NEGATED = {
    Op.EQUAL: Op.NOT_EQUAL,
    Op.LESS: Op.AT_LEAST,
    Op.AT_MOST: Op.GREATER,
    Op.NOT_EQUAL: Op.EQUAL,
    Op.AT_LEAST: Op.LESS,
    Op.GREATER: Op.AT_MOST,
}
_MIRRORED = {
    Op.LESS: Op.GREATER,
    Op.GREATER: Op.LESS,
    Op.AT_MOST: Op.AT_LEAST,
    Op.AT_LEAST: Op.AT_MOST,
}


class _Selection(NamedTuple):
    """The cards of `pile` that pass all the `tests`, each of which reads its own local."""

    pile: typed.Expression
    tests: tuple[tuple[typed.Local, typed.Expression], ...]


def deduce_from_test(node: typed.If, outcome: bool, scope: Scope) -> None:
    """Goes at the start of a branch."""
    if _may_deduce(scope):
        test = scope.unit.openness.condition_of(node)
        counts = _Inference(scope.unit, frozenset()).of(test, outcome)
        if counts is not None and scope.unit.openness.sees_outcome(node, outcome):
            _emit(counts, scope)


def deduce_from_no_move(node: typed.Choose, scope: Scope) -> None:
    """Goes where a question had nothing to offer."""
    if not _may_deduce(scope) or node.secret:
        return
    openness, inference = scope.unit.openness, _Inference(scope.unit, frozenset())
    tests = [inference.is_on_offer(offer, node.player) for offer in node.offers]
    counts = _all([inference.of(test, False) for test in tests if test is not None])
    if counts is not None and (openness.is_overt(node) or openness.announces(node.otherwise or ())):
        _emit(counts, scope)


def deduce_from_move(
    node: typed.Choose, captured: Sequence[Name], given: Expr, chosen: Code, scope: Scope
) -> None:
    """Goes where a question has been answered. `given` is code for what it `captured`."""
    if not _may_deduce(scope) or node.secret:
        return
    formulas = tuple(_move_formula(node, offer, captured, scope.unit) for offer in node.offers)
    if any(formula is not None for formula in formulas):
        line, picks = chosen if isinstance(chosen, tuple) else (literal(chosen)[n] for n in (0, 1))
        scope.out.knowing(fn.deduce(S, literal(formulas)[line], (given, picks)))


def _may_deduce(scope: Scope) -> bool:
    return scope.mode is Mode.PLAY and not scope.in_step and scope.unit.openness.faces_tell_all


def _emit(counts: Expr, scope: Scope) -> None:
    captured = variables_in(counts)
    number, inner = _open_formula(captured, scope.out.span, scope.unit)
    inner.out.emit_return(counts)
    scope.out.knowing(fn.deduce(S, number, tuple(captured)))


def _open_formula(captured: Sequence[Name], span: Span, unit: Unit) -> tuple[int, Scope]:
    """Only the builds that keep knowledge have it."""
    number, inner = unit.open_formula(captured, span, traced_only=True)
    inner.out.informs = True
    return number, inner


def _move_formula(
    node: typed.Choose, offer: typed.Node, captured: Sequence[Name], unit: Unit
) -> int | None:
    """It takes what the question captured, and the picks."""
    picking: typed.Offer | typed.Routine
    if isinstance(offer, typed.ActionOffer):
        picking, action = unit.program.routines[offer.routine], offer.routine
    elif isinstance(offer, typed.Offer) and (offer.label or len(node.offers) == 1):
        picking, action = offer, None
    else:
        return None
    inference = _Inference(unit, unit.openness.shown_picks(picking, action))
    counts = _all([inference.of(test, True) for test in _requirements(picking, action, unit)])
    # The log names an action, but not the rule that asked.
    if counts is None or (action is None and not unit.openness.is_overt(node)):
        return None
    given, picks = unit.temporary(), unit.temporary()
    number, inner = _open_formula([given, picks], offer.span, unit)
    if isinstance(picking, typed.Routine):
        source = names_of(picking.parameters[: typed.SOURCE_PARAMETERS])
        inner.out.unpack(source, (given[0], None, None))
    else:
        inner.out.unpack(captured, given)
    inner.out.unpack(names_of(pick.local for pick in picking.picks), picks)
    inner.out.emit_return(counts)
    return number


def _requirements(
    picking: typed.Offer | typed.Routine, action: int | None, unit: Unit
) -> list[typed.Expression]:
    """What holds of a move that is on offer, leaving out what traits forbid."""
    tests = [requirement.condition for requirement in picking.requirements]
    for pick in picking.picks:
        pool = pick.pool
        while pick.least is None and isinstance(pool, typed.Query) and pool.over is Over.WHERE:
            tests.append(substituted(pool.body, {pool.item.number: read_of(pick.local, pool)}))
            pool = pool.items
        if pick.least is None and item_sort(pool.type) is not Sort.CARD:
            tests.append(_truth(Op.CONTAINS, pool, read_of(pick.local, pool)))
    for number in () if action is None else unit.facts.hooks(action, Moment.FORBID):
        hook = unit.program.hooks[number]
        if hook.trait is None and hook.condition is not None and isinstance(picking, typed.Routine):
            pairs = zip(hook.parameters, picking.parameters, strict=True)
            reads = {own.number: read_of(local, hook) for own, local in pairs}
            tests.append(_truth(Op.NOT, substituted(hook.condition, reads)))
    return tests


def _all_of(tests: Sequence[typed.Expression]) -> typed.Expression:
    return _truth(Op.AND, *tests) if len(tests) > 1 else tests[0]


def _truth(op: Op, *operands: typed.Expression) -> typed.Operation:
    return typed.Operation(op, operands, type=typed.TRUTH, **place_like(operands[0]))


def _all(parts: Sequence[Expr | None]) -> Expr | None:
    found = [part for part in parts if part is not None]
    return literal(tuple(map(spread, found))) if found[1:] else found[0] if found else None


class _Inference:
    """Each method gives code for a tuple of counts, or None where nothing follows."""

    def __init__(self, unit: Unit, shown: Locals, depth: int = 0) -> None:
        self._unit, self._openness, self._shown, self._depth = unit, unit.openness, shown, depth
        self._scope = Scope(unit, flow.Function("", (), unit.program.routines[typed.PLAY].span))

    def _is_known(self, node: typed.Expression) -> bool:
        return self._openness.is_known(node, self._shown)

    def of(self, node: typed.Expression, outcome: bool) -> Expr | None:
        match node:
            case typed.Operation(op=Op.NOT, operands=(test,)):
                return self.of(test, not outcome)
            case typed.Operation(op=Op.AND | Op.OR) if outcome == (node.op is Op.AND):
                return _all([self.of(test, outcome) for test in node.operands])
            case typed.Operation(op=Op.AND | Op.OR):
                return self._of_one(node.operands, outcome)
            case typed.Operation(op=Op.IF, operands=(test, then, other)) if self._is_known(test):
                ways = self.of(then, outcome), self.of(other, outcome)
                if all(way is None for way in ways):
                    return None
                first, second = (() if way is None else way for way in ways)
                return either(first, condition(test, self._scope), second)
            case typed.CallValue() | typed.CanTake() if self._depth < MAX_DEPTH:
                meant = None if self._is_known(node) else self._spelt_out(node, outcome)
                deeper = _Inference(self._unit, self._shown, self._depth + 1)
                return None if meant is None else deeper.of(meant, outcome)
            case typed.Operation() if not self._is_known(node):
                return self._of_count(node, outcome)
        return None

    def _of_one(self, tests: Sequence[typed.Expression], outcome: bool) -> Expr | None:
        """One of them came out so. If none of those that everyone knows did, the last one did."""
        unknown = [test for test in tests if not self._is_known(test)]
        if len(unknown) != 1 or (counts := self.of(unknown[0], outcome)) is None:
            return None
        known = [condition(test, self._scope) for test in tests if test is not unknown[0]]
        return either(counts, and_(*(not_(test) if outcome else test for test in known)), ())

    def _spelt_out(
        self, node: typed.CallValue | typed.CanTake, outcome: bool
    ) -> typed.Expression | None:
        if isinstance(node, typed.CanTake):
            # It is also false for a player who is out, which everyone knows but the test does not.
            offer = typed.ActionOffer(node.routine, **place_like(node))
            test = self.is_on_offer(offer, node.player)
            if test is None or not self._unit.facts.eliminates:
                return test
            return _truth(Op.AND, _truth(Op.NOT, _truth(Op.ELIMINATED, node.player)), test)
        function = self._unit.program.functions[node.function]
        body = as_expression(function.body)
        if body is None or node.function in self._unit.facts.modified_functions:
            return None
        numbers = (parameter.number for parameter in function.parameters)
        return substituted(body, dict(zip(numbers, node.arguments, strict=True)))

    def is_on_offer(self, offer: typed.Node, player: typed.Expression) -> typed.Expression | None:
        """An expression for that, if the offer has no pick, or one of a single item."""
        picking: typed.Node = offer
        action, unit = offer.routine if isinstance(offer, typed.ActionOffer) else None, self._unit
        if action is not None:
            picking, bans = (
                unit.program.routines[action],
                unit.facts.fixed_hooks(action, Moment.FORBID),
            )
            if bans is None or any(unit.program.hooks[n].condition is None for n in bans):
                return None
        if not isinstance(picking, typed.Offer | typed.Routine) or len(picking.picks) > 1:
            return None
        if not (tests := _requirements(picking, action, unit)):
            return None
        test = _all_of(tests)
        for pick in picking.picks:
            if pick.least is not None or pick.joining is not None or pick.forming:
                return None
            place, pool = place_like(pick), pick.pool
            legal = typed.Query(Over.WHERE, pool, pick.local, test, type=pool.type, **place)
            test = _truth(Op.ANY, legal)
        if isinstance(picking, typed.Offer):
            return test
        me, *source = picking.parameters[: typed.SOURCE_PARAMETERS]
        nothing = {n.number: typed.Constant(None, type=n.type, **place_like(test)) for n in source}
        return substituted(test, {me.number: player, **nothing})

    def _of_count(self, node: typed.Operation, outcome: bool) -> Expr | None:
        some = (1, None) if outcome else (0, 0)
        match node.op, node.operands:
            case Op.ANY, (cards,):
                return self._counted(self._selection(cards), *some)
            case Op.CONTAINS, (typed.Operation(op=Op.DISTINCT, operands=(items,)), wanted):
                return self._of_count(_truth(Op.CONTAINS, items, wanted), outcome)
            case Op.CONTAINS, (typed.Query(over=Over.EACH) as each, wanted):
                test = _truth(Op.EQUAL, each.body, wanted)
                return self._counted(self._narrowed(each.items, each.item, test), *some)
            case op, (typed.Operation(op=Op.COUNT, operands=(cards,)), n) if self._is_known(n):
                return self._compared(cards, op, n, outcome)
            case op, (n, typed.Operation(op=Op.COUNT, operands=(cards,))) if self._is_known(n):
                return self._compared(cards, _MIRRORED.get(op, op), n, outcome)
        return None

    def _compared(
        self, cards: typed.Expression, op: Op, other: typed.Expression, outcome: bool
    ) -> Expr | None:
        if op not in _NEGATED or self._unit.nones.may_be_none(other):
            return None
        number = code(other, self._scope)
        bounds: dict[Op, tuple[Code, Code]] = {
            Op.EQUAL: (number, number),
            Op.NOT_EQUAL: (either(0, number, 1), None),
            Op.LESS: (0, number - 1),
            Op.AT_MOST: (0, number),
            Op.GREATER: (number + 1, None),
            Op.AT_LEAST: (number, None),
        }
        return self._counted(self._selection(cards), *bounds[op if outcome else _NEGATED[op]])

    def _selection(self, node: typed.Expression) -> _Selection | None:
        if isinstance(node, typed.Query) and node.over is Over.WHERE:
            return self._narrowed(node.items, node.item, node.body)
        is_pile = item_sort(node.type) is Sort.CARD and self._openness.is_pile(node, self._shown)
        return _Selection(node, ()) if is_pile else None

    def _narrowed(
        self, cards: typed.Expression, item: typed.Local, test: typed.Expression
    ) -> _Selection | None:
        among = self._selection(cards)
        if among is None or not self._openness.is_known(
            test, self._shown, frozenset([item.number])
        ):
            return None
        return _Selection(among.pile, (*among.tests, (item, test)))

    def _counted(self, selection: _Selection | None, least: Code, most: Code) -> Expr | None:
        if selection is None or not any(
            n.number in locals_read(test) for n, test in selection.tests
        ):
            return None
        (item, _), *_ = selection.tests
        tests = (substituted(test, {n.number: read_of(item, test)}) for n, test in selection.tests)
        passes = condition(_all_of(list(tests)), self._scope.with_item(item))
        cards, test = code(selection.pile, self._scope), lambda_([item_name(item.number)], passes)
        return literal((fn.counted_between(S, cards, test, least, most),))
