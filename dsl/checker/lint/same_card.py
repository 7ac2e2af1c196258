"""Warns where two branches of a `together` may take one card, which is a fault in play."""

from collections.abc import Iterator

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.checker.lint.walks import IDENTITY_TESTS
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.typed import Op, Over

Shared = frozenset[typed.Local]
"""The locals that may stand for the same cards in two branches."""

_PART_OF_FIRST = (Op.CARDS, Op.FIRST, Op.LAST, Op.LAST_FEW, Op.ITEM, Op.RANDOM, Op.WITHOUT)


def contested_cards(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if (seats := context.document.outline.most_players) < 2 or not context.togethers:
        return
    evaluator = PartialEvaluator(context, program)
    for node in evaluator.reachable(typed.SETUP, typed.PLAY):
        match node:
            case typed.Together(players=typed.Operation(Op.LIST, (_,))):
                continue  # One player has nobody to clash with.
            case typed.Together():
                for move in _SharedMoveSearch(evaluator, seats).moves(node.body, frozenset()):
                    yield context.warning(move.span, "same-card")


class _SharedMoveSearch:
    def __init__(self, evaluator: PartialEvaluator, seats: int) -> None:
        self._evaluator = evaluator
        self._routines = evaluator.program.routines
        self._everyone = (Op.PLAYERS, Op.RIVALS) if seats > 2 else (Op.PLAYERS,)
        self._followed: set[tuple[int, Shared]] = set()

    def moves(
        self, block: typed.Block, shared: Shared, in_event: bool = False
    ) -> Iterator[typed.Move]:
        """The moves of shared cards to the player's zones. An event runs after all choices."""
        for node in block:
            match node:
                case typed.Let() | typed.Move() | typed.Call() if in_event and _reads_zone(node):
                    # By then a pile holds only what the earlier branches have left.
                    shared -= {node.local} if isinstance(node, typed.Let) else set()
                case typed.Let():
                    is_shared = self._is_shared(node.value, shared)
                    shared = shared | {node.local} if is_shared else shared - {node.local}
                case typed.Move() if self._is_shared(node.cards, shared):
                    if _reads_player(node.destination):
                        yield node
                case typed.If() if in_event or _singles_out_player(node.condition):
                    # It may be the test that keeps the branches apart.
                    if any(isinstance(each, typed.Return) for each in typed.walk(node)):
                        return
                case typed.If():
                    for branch in self._evaluator.branches(node):
                        yield from self.moves(branch, shared, in_event)
                case typed.ForEach() if self._is_shared(node.items, shared) and not in_event:
                    yield from self.moves(node.body, shared | {node.item})
                case typed.ForEach() | typed.Loop():
                    yield from self.moves(node.body, shared, in_event)
                case typed.Call():
                    parameters = self._routines[node.routine].parameters
                    pairs = zip(parameters, node.arguments, strict=True)
                    given = frozenset(p for p, value in pairs if self._is_shared(value, shared))
                    yield from self._run(node.routine, given, in_event)
                case typed.Choose() if not in_event:
                    for offer in node.offers:
                        if isinstance(offer, typed.ActionOffer):
                            action = self._routines[offer.routine]
                            picked = self._picked(action, frozenset())
                            yield from self._run(offer.routine, picked, False)
                        elif isinstance(offer, typed.Offer):
                            shared = self._picked(offer, shared)
                            yield from self.moves(offer.body, shared)

    def _run(self, number: int, shared: Shared, in_event: bool) -> Iterator[typed.Move]:
        hooks = self._evaluator.program.hooks
        if any(hook.routine == number and hook.moment is not typed.Moment.AFTER for hook in hooks):
            return
        if (number, shared) not in self._followed:
            self._followed.add((number, shared))
            routine = self._routines[number]
            in_event |= routine.role is typed.Role.EVENT
            yield from self.moves(routine.body, shared, in_event)

    def _picked(self, offer: typed.Offer | typed.Routine, shared: Shared) -> Shared:
        if not any(_singles_out_player(test.condition) for test in offer.requirements):
            for pick in offer.picks:
                if self._is_shared(pick.pool, shared):
                    shared |= {pick.local}
        return shared

    def _is_shared(self, node: typed.Expression, shared: Shared) -> bool:
        match node:
            case typed.ZoneOf():
                return node.holder is None
            case typed.Read():
                return node.local in shared
            case typed.Operation(op=Op.LIST | Op.JOIN):
                return any(self._is_shared(part, shared) for part in node.operands)
            case typed.Operation() if node.op in _PART_OF_FIRST:
                apart = any(_reads_player(other) for other in node.operands[1:])
                return not apart and self._is_shared(node.operands[0], shared)
            case typed.Query(items=typed.Operation(op=op), body=typed.ZoneOf()):
                return op in self._everyone
            case typed.Query() if node.over is not Over.EACH:
                return not _singles_out_player(node.body) and self._is_shared(node.items, shared)
        return False


def _reads_zone(node: typed.Statement) -> bool:
    read = node.cards if isinstance(node, typed.Move) else node
    return any(isinstance(part, typed.ZoneOf) for part in typed.walk(read))


def _reads_player(node: typed.Expression) -> bool:
    return any(isinstance(n, typed.Read) and n.type == typed.PLAYER for n in typed.walk(node))


def _singles_out_player(test: typed.Expression) -> bool:
    """Whether it may hold for one player alone, as `it.owner == me` does."""
    parts = list(typed.walk(test))
    compared = (x for x in parts if isinstance(x, typed.Operation) and x.op in IDENTITY_TESTS)
    return any(isinstance(x, typed.CallValue) for x in parts) or any(map(_reads_player, compared))
