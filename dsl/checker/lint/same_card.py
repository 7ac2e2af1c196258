"""Warns where two branches of a `together` may take one card, which is a fault in play."""

from collections.abc import Iterator, Sequence

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.typed import Op, Over

Shared = frozenset[typed.Local]
"""The locals that may stand for the same cards in two branches."""

_PART_OF_FIRST = (Op.CARDS, Op.FIRST, Op.LAST, Op.LAST_FEW, Op.ITEM, Op.RANDOM, Op.WITHOUT)


def contested_cards(book: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if (seats := book.document.outline.most_players) < 2 or not book.togethers:
        return
    foresight = PartialEvaluator(book, program)
    for node in foresight.reachable(typed.SETUP, typed.PLAY):
        if isinstance(node, typed.Together) and not _is_one_player(node.players):
            for move in _Branch(foresight, seats).moves(node.body, frozenset()):
                yield diagnose(book.document.source.name, move.span, "same-card")


class _Branch:
    def __init__(self, foresight: PartialEvaluator, seats: int) -> None:
        self._foresight = foresight
        self._routines = foresight.program.routines
        self._everyone = (Op.PLAYERS, Op.RIVALS) if seats > 2 else (Op.PLAYERS,)
        self._followed: set[tuple[int, Shared]] = set()

    def moves(
        self, block: typed.Block, shared: Shared, landing: bool = False
    ) -> Iterator[typed.Move]:
        """The moves of shared cards to a zone of the player's. An event runs at the `landing`."""
        for node in block:
            match node:
                case typed.Let() | typed.Move() | typed.Call() if landing and _reads_zone(node):
                    # By then a pile holds only what the earlier branches have left.
                    shared -= {node.local} if isinstance(node, typed.Let) else set()
                case typed.Let():
                    is_shared = self._is_shared(node.value, shared)
                    shared = shared | {node.local} if is_shared else shared - {node.local}
                case typed.Move() if self._is_shared(node.cards, shared):
                    if _reads_player(node.destination):
                        yield node
                case typed.If() if landing or _singles_out_player(node.condition):
                    # It may be the test that keeps the branches apart.
                    if any(isinstance(each, typed.Return) for each in typed.walk(node)):
                        return
                case typed.If():
                    for branch in self._foresight.branches(node):
                        yield from self.moves(branch, shared, landing)
                case typed.ForEach() if self._is_shared(node.items, shared) and not landing:
                    yield from self.moves(node.body, shared | {node.item})
                case typed.ForEach() | typed.Loop():
                    yield from self.moves(node.body, shared, landing)
                case typed.Call():
                    pairs = zip(
                        self._routines[node.routine].parameters, node.arguments, strict=True
                    )
                    given = frozenset(p for p, value in pairs if self._is_shared(value, shared))
                    yield from self._run(node.routine, given, landing)
                case typed.Choose() if not landing:
                    for offer in node.offers:
                        if isinstance(offer, typed.ActionOffer):
                            action = self._routines[offer.routine]
                            picked = self._picked(action.picks, action.requirements, frozenset())
                            yield from self._run(offer.routine, picked, False)
                        elif isinstance(offer, typed.Offer):
                            shared = self._picked(offer.picks, offer.requirements, shared)
                            yield from self.moves(offer.body, shared)

    def _run(self, number: int, shared: Shared, landing: bool) -> Iterator[typed.Move]:
        hooks = self._foresight.program.hooks
        if any(hook.routine == number and hook.moment is not typed.Moment.AFTER for hook in hooks):
            return
        if (number, shared) not in self._followed:
            self._followed.add((number, shared))
            routine = self._routines[number]
            yield from self.moves(routine.body, shared, landing or routine.role is typed.Role.EVENT)

    def _picked(
        self, picks: Sequence[typed.Pick], tests: Sequence[typed.Requirement], shared: Shared
    ) -> Shared:
        if not any(_singles_out_player(test.condition) for test in tests):
            for pick in picks:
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


def _is_one_player(players: typed.Expression) -> bool:
    is_list = isinstance(players, typed.Operation) and players.op is Op.LIST
    return is_list and len(list(typed.children(players))) == 1


def _reads_zone(node: typed.Statement) -> bool:
    read = node.cards if isinstance(node, typed.Move) else node
    return any(isinstance(part, typed.ZoneOf) for part in typed.walk(read))


def _reads_player(node: typed.Expression) -> bool:
    return any(isinstance(n, typed.Read) and n.type == typed.PLAYER for n in typed.walk(node))


def _singles_out_player(test: typed.Expression) -> bool:
    """Whether it may hold for one player alone, as `it.owner == me` does."""
    return any(
        isinstance(node, typed.CallValue)
        or (
            isinstance(node, typed.Operation)
            and node.op in (Op.EQUAL, Op.NOT_EQUAL, Op.CONTAINS)
            and _reads_player(node)
        )
        for node in typed.walk(test)
    )
