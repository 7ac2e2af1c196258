"""Warns of a choice with too many ways to make it for its `require` lines to be tested on each.

A pick is offered only if it can be completed, so when no way fits, all of them are tried.
"""

from collections import Counter
from collections.abc import Iterator
from math import comb, prod

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.checker.lint.walks import locals_read
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.limits import MAX_STEPS
from dsl.typed import Op

_MAX_POOL = 1_000
"""Any larger one is counted as this, which is already too many for three picks."""


def large_choices(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    evaluator = PartialEvaluator(context, program)
    live = evaluator.reachable(typed.SETUP, typed.PLAY)
    offers: list[typed.Offer | typed.Routine] = [x for x in live if isinstance(x, typed.Offer)]
    actions = {x.routine for x in live if isinstance(x, typed.ActionOffer)}
    offers += [program.routines[action] for action in sorted(actions)]
    sizes = _Sizes(evaluator, live)
    for offer in offers:
        picks = _searched(offer)
        if not picks or offer.span.file or (len(picks) == 1 and picks[0].least is None):
            continue
        steps = [sizes.steps(pick) for pick in picks]
        if max(steps) > MAX_STEPS:
            pick = picks[steps.index(max(steps))]
            yield context.warning(pick.span, "large-choice", items=sizes.of(pick.pool))
        elif prod(steps) > 2 * MAX_STEPS:
            yield context.warning(picks[-1].span, "large-choice.picks")


def _searched(offer: typed.Offer | typed.Routine) -> tuple[typed.Pick, ...]:
    """The picks up to the last one that a requirement may refuse again and again."""
    tests = (requirement.condition for requirement in offer.requirements)
    read = locals_read(*(test for test in tests if not _is_easily_met(test)))
    depths = (at for at, pick in enumerate(offer.picks, 1) if pick.local in read)
    return offer.picks[: max(depths, default=0)]


def _is_easily_met(test: typed.Expression) -> bool:
    """Whether few tries meet it: a minimum is met by picking more, and most pairs differ."""
    match test:
        case typed.Operation(Op.AND, operands):
            return all(map(_is_easily_met, operands))
        case typed.Operation(Op.AT_LEAST | Op.GREATER, (typed.Operation(Op.COUNT | Op.SUM), _)):
            return True
    return isinstance(test, typed.Operation) and test.op in (Op.NOT_EQUAL, Op.ANY)


class _Sizes:
    """Estimates how many cards the rules put in a zone at once. An unknown size counts as 0."""

    def __init__(self, evaluator: PartialEvaluator, live: list[typed.Node]) -> None:
        self.evaluator = evaluator
        made: Counter[int | None] = Counter()
        for node in live:
            if isinstance(node, typed.Create):
                zone = _zone(node.zone)
                made[zone] = max(made[zone], len(evaluator.try_value(node.faces, {}) or ()))
        self.held = made.copy()
        deals = [node for node in live if isinstance(node, typed.Deal)]
        for deal in deals:
            count = evaluator.try_value(deal.count, {}) if deal.count else made[_zone(deal.origin)]
            if deal.count is None and deal.destinations.type.item is not None:
                count //= evaluator.program.players
            zone = _zone(deal.destinations)
            self.held[zone] = max(self.held[zone], count or 0)
        for node in live:
            match node:
                case typed.Move(typed.Operation(Op.CARDS, (origin,)), destination):
                    if all(_zone(deal.origin) != _zone(origin) for deal in deals):
                        zone = _zone(destination)
                        self.held[zone] = max(self.held[zone], made[_zone(origin)])
        for zone in (None, *(_zone(deal.origin) for deal in deals)):
            self.held[zone] = 0

    def of(self, pool: typed.Expression) -> int:
        if isinstance(pool, typed.Operation) and pool.op is Op.CARDS:
            return self.held[_zone(pool.operands[0])]
        return len(self.evaluator.try_value(pool, {}) or ())

    def steps(self, pick: typed.Pick) -> int:
        """What trying every way costs, once a first item has been picked."""
        if pick.forming or pick.joining:
            return 1
        size = min(self.of(pick.pool), _MAX_POOL)
        if pick.least is None:
            return max(size, 1)
        least = self.evaluator.try_value(pick.least, {})
        most = size if pick.most is None else self.evaluator.try_value(pick.most, {})
        if least is None or most is None:
            return 1
        others = range(max(least - 1, 0), min(most, size))
        return max(1, sum(comb(size - 1, more) * (1 + more // 2) for more in others))


def _zone(node: typed.Expression) -> int | None:
    """The zone that is named, or each player's."""
    if isinstance(node, typed.Query):
        node = node.body
    return node.zone if isinstance(node, typed.ZoneOf) else None
