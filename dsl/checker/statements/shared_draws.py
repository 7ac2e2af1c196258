"""Reports a draw from a shared pile that comes before a choice in a `together` block.

Every branch would see the same top card, and so be offered one that goes to another player.
"""

from typing import TypeAlias

from dsl import typed
from dsl.checker.context import CheckContext

Draw: TypeAlias = typed.Deal | typed.Move | None
"""A draw that may have been made on the way to some line."""
Shared: TypeAlias = frozenset[typed.Local]
"""The locals that stand for a pile of the table, or for cards from one of its ends."""

_FROM_AN_END = (typed.Op.CARDS, typed.Op.FIRST, typed.Op.LAST, typed.Op.LAST_FEW)


def report_shared_draws(context: CheckContext, program: typed.Program) -> None:
    for together in context.togethers:
        search = _DrawSearch(program)
        search.follow(together.body, None, frozenset())
        if search.seen_draw is not None:
            context.report(search.seen_draw, "not-in-together.draw")


class _DrawSearch:
    """Follows each path through a branch. Events are skipped: they run after all choices."""

    def __init__(self, program: typed.Program) -> None:
        self.program = program
        self.seen_draw: Draw = None
        """The first that a choice can follow."""
        self._stopped: Draw = None
        self._returned: Draw = None
        self._calls: dict[tuple[int, bool, Shared], Draw] = {}

    def follow(self, block: typed.Block, draw: Draw, shared: Shared) -> Draw:
        """The draw that may have been made by the end of `block`."""
        for node in block:
            match node:
                case typed.Let() if _is_shared(node.value, shared):
                    shared |= {node.local}
                case typed.Stop():
                    self._stopped = self._stopped or draw
                    return None
                case typed.Return() | typed.EndPhase() | typed.EndGame():
                    self._returned = self._returned or draw
                    return None
                case _:
                    draw = self._statement(node, draw, shared)
                    if shared:
                        shared -= {x.local for x in typed.walk(node) if isinstance(x, typed.Let)}
        return draw

    def _statement(self, node: typed.Statement, draw: Draw, shared: Shared) -> Draw:
        match node:
            case typed.Deal(origin=taken) | typed.Move(cards=taken):
                return draw or (node if _is_shared(taken, shared) else None)
            case typed.If():
                ways = [self.follow(way, draw, shared) for way in (node.then, node.otherwise)]
                return ways[0] or ways[1]
            case typed.Acting():
                return self.follow(node.body, draw, shared)
            case typed.Loop():
                return self._loop(node.body, draw, shared)
            case typed.ForEach():
                item = {node.item} if _is_shared(node.items, shared) else set()
                return self._loop(node.body, draw, shared | item)
            case typed.Call():
                return self._call(node.routine, draw, node.arguments, shared)
            case typed.Choose():
                return self._choose(node, draw, shared)
        return draw

    def _loop(self, body: typed.Block, draw: Draw, shared: Shared) -> Draw:
        outer, self._stopped = self._stopped, None
        after = self.follow(body, draw, shared)
        if after and not draw:  # The next pass may ask about what this one drew.
            self.follow(body, after, shared)
        stopped, self._stopped = self._stopped, outer
        return draw or after or stopped

    def _choose(self, node: typed.Choose, draw: Draw, shared: Shared) -> Draw:
        self.seen_draw = self.seen_draw or draw
        ways = [
            self._call(offer.routine, None, (), shared)
            if isinstance(offer, typed.ActionOffer)
            else self.follow(offer.body, None, shared)
            for offer in node.offers
        ]
        ways.append(self.follow(node.otherwise or (), None, shared))
        return next(filter(None, ways), None)

    def _call(
        self, index: int, draw: Draw, arguments: tuple[typed.Expression, ...], shared: Shared
    ) -> Draw:
        routine = self.program.routines[index]
        if routine.role is typed.Role.EVENT:
            return draw
        pairs = zip(routine.parameters, arguments, strict=False)
        given = frozenset(local for local, value in pairs if _is_shared(value, shared))
        key = index, draw is None, given
        if key not in self._calls:
            self._calls[key] = None  # What a phase that runs itself gives meanwhile.
            outer, self._returned = self._returned, None
            self._calls[key] = self.follow(routine.body, draw, given) or self._returned
            self._returned = outer
        return draw or self._calls[key]


def _is_shared(value: typed.Expression, shared: Shared) -> bool:
    while isinstance(value, typed.Operation) and value.op in _FROM_AN_END:
        value = value.operands[0]
    if isinstance(value, typed.Read):
        return value.local in shared
    return isinstance(value, typed.ZoneOf) and value.holder is None
