"""Rewrites an expression to give, now, what it will give after a list of effects."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from dsl import typed
from dsl.checker.passes.footprints import Footprint, Footprints, Part
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS, PILE
from dsl.syntax.walking import with_each
from dsl.typed import PLAYER, TRUTH, Change, Expression, Op

Locals = dict[typed.Local, typed.Node]
"""What each local will hold: an expression on the game as it is now, or the line that hides it."""

_CHANGED_BY = {Change.ADD: Op.ADD, Change.EXTEND: Op.JOIN, Change.REMOVE: Op.WITHOUT}
_MOVED = frozenset({Part.PLACES, Part.ANYTHING})


class Moved(NamedTuple):
    """A list of cards goes to a zone, or to a group that is yet to be made, if `guard` holds."""

    line: typed.Move | typed.Deal
    guard: Expression | None
    cards: Expression
    zone: Expression | typed.NewGroup

    @property
    def written(self) -> Footprint:
        return _MOVED


class Changed(NamedTuple):
    line: typed.ChangeTrack
    guard: Expression | None
    holder: Expression | None
    value: Expression

    @property
    def written(self) -> Footprint:
        return frozenset({self.line.track, Part.ANYTHING})


class Opaque(NamedTuple):
    """Changes of which only the parts of the state are known."""

    line: typed.Node
    written: Footprint


class UnpredictableError(Exception):
    """A value depends on the line `cause`: through other rules if `is_indirect`."""

    def __init__(self, cause: typed.Node, is_indirect: bool = False) -> None:
        self.cause, self.is_indirect = cause, is_indirect


class Predictor:
    def __init__(self, footprints: Footprints, scope: CheckScope) -> None:
        self.footprints, self.scope, self.program = footprints, scope, footprints.program
        self.effects: list[Moved | Changed | Opaque] = []
        self._inlining: list[int] = []

    def condition(self, node: Expression, locals_: Locals) -> Expression:
        """The prediction, as a tree of its own that has the place of `node` throughout."""

        def copied(part: Any, items: dict[typed.Local, typed.Local]) -> Any:
            if isinstance(part, typed.Query):
                own = self.scope.context.local(part.item.name, part.item.type)
                pool, body = copied(part.items, items), copied(part.body, items | {part.item: own})
                part = evolve(part, items=pool, item=own, body=body)
            elif isinstance(part, typed.Read):
                part = evolve(part, local=items.get(part.local, part.local))
            else:
                part = with_each(part, Expression, partial(copied, items=items))
            return evolve(part, **self.scope.at(node))

        prediction: Expression = copied(self.value(node, locals_), {})
        return prediction

    def value(self, node: Expression, locals_: Locals) -> Expression:
        """The prediction, which shares nodes with others. Raises UnpredictableError."""
        self.scope.at(node)  # Counts towards the limit on a check's work.
        if node.id in self.scope.context.additions.beforehand:
            return node
        match node:
            case typed.Read():
                held = locals_.get(node.local, node)
                if not isinstance(held, Expression):
                    raise UnpredictableError(held)
                return held
            case typed.Operation(op=Op.RANDOM):
                # Not the draw itself, which a local would take for its value.
                raise UnpredictableError(typed.Node(id=node.id, span=node.span))
            case typed.Query():
                # Its own item, so that no copy of this query inside an effect can capture it.
                item = self.scope.context.local(node.item.name, node.item.type)
                body = self.value(node.body, locals_ | {node.item: self.scope.read(node, item)})
                node = evolve(node, items=self.value(node.items, locals_), item=item, body=body)
            case _:
                node = with_each(node, Expression, partial(self.value, locals_=locals_))
        read = self.footprints.read(node)
        effects = [effect for effect in self.effects if effect.written & read]
        return self._through(node, effects) if effects else node

    def _through(self, node: Expression, effects: list[Moved | Changed | Opaque]) -> Expression:
        """A node whose operands are predicted already, after the effects that bear on it."""
        if isinstance(node, typed.CallValue):
            return self._inlined(node, effects[0].line)
        for effect in effects:
            if isinstance(effect, Opaque):
                raise UnpredictableError(effect.line)
        moves = [effect for effect in effects if isinstance(effect, Moved)]
        changes = [effect for effect in effects if isinstance(effect, Changed)]
        match node:
            case typed.Operation(op=Op.CARDS, operands=(zone,)):
                return self._cards(zone, moves)
            case typed.Operation(op=Op.PLACE):
                return self._of_card(node, moves)
            case typed.Operation(op=Op.OWNER) if not self.footprints.has_card_zones:
                return self._of_card(node, moves)
            case typed.ZoneOf():
                return self._groups(node, moves)
            case typed.ReadTrack() if not moves and not self.program.tracks[node.track].condition:
                return self._track(node, changes)
        raise UnpredictableError(effects[0].line, is_indirect=True)

    def _cards(self, zone: Expression, moves: list[Moved]) -> Expression:
        op, nothing = partial(self.scope.op, zone), self.scope.empty(zone, CARDS)
        cards = op(Op.CARDS, CARDS, zone)
        for move in moves:
            # A card that is listed twice ends where its last move puts it.
            backwards = op(Op.DISTINCT, CARDS, op(Op.REVERSED, CARDS, move.cards))
            moved = backwards if move.line.bottom else op(Op.REVERSED, CARDS, backwards)
            cards = op(Op.WITHOUT, CARDS, cards, self._if([move.guard], move.cards, nothing))
            if isinstance(move.zone, Expression):
                is_here = op(Op.EQUAL, TRUTH, zone, move.zone)
                sides = [cards, self._if([move.guard, is_here], moved, nothing)]
                cards = op(Op.JOIN, CARDS, *(sides[::-1] if move.line.bottom else sides))
        return cards

    def _of_card(self, node: typed.Operation, moves: list[Moved]) -> Expression:
        """A card's zone, or its owner, who stays the same in a zone that is nobody's."""
        op = partial(self.scope.op, node)
        predicted: Expression = node
        for move in moves:
            if not isinstance(move.zone, Expression):
                raise UnpredictableError(move.line)
            tests, new = [move.guard, op(Op.CONTAINS, TRUTH, move.cards, *node.operands)], move.zone
            if node.op is Op.OWNER:
                new = op(Op.ZONE_OWNER, PLAYER, move.zone)
                tests.append(op(Op.NOT_EQUAL, TRUTH, new, self.scope.empty(node, PLAYER)))
            predicted = self._if(tests, new, predicted)
        return predicted

    def _groups(self, node: typed.ZoneOf, moves: list[Moved]) -> Expression:
        """The groups that will still have a card. A new one has no name to be read by."""
        for move in moves:
            if isinstance(move.zone, typed.NewGroup) and move.zone.zone == node.zone:
                raise UnpredictableError(move.line)
        group = self.scope.context.local("it", PILE)
        stays = self.scope.op(node, Op.ANY, TRUTH, self._cards(self.scope.read(node, group), moves))
        return self.scope.query(node, typed.Over.WHERE, node, group, stays)

    def _track(self, node: typed.ReadTrack, changes: list[Changed]) -> Expression:
        op = partial(self.scope.op, node)
        predicted: Expression = node
        for change in changes:
            tests = [change.guard]
            if node.holder and change.holder:
                tests.append(op(Op.EQUAL, TRUTH, node.holder, change.holder))
            if change.line.change is Change.SET:
                predicted = self._if(tests, change.value, predicted)
            else:
                amount = self._if(tests, change.value, self.scope.empty(node, node.type))
                predicted = op(_CHANGED_BY[change.line.change], node.type, predicted, amount)
        return predicted

    def _inlined(self, node: typed.CallValue, cause: typed.Node) -> Expression:
        function, *modifiers = self.footprints.rules_behind(node)
        assert isinstance(function, typed.Function)
        if modifiers or node.function in self._inlining:
            raise UnpredictableError(cause, is_indirect=True)
        self._inlining.append(node.function)
        try:
            locals_: Locals = dict(zip(function.parameters, node.arguments, strict=True))
            *others, (_, predicted) = self._answers(function.body, locals_)
        finally:
            self._inlining.pop()
        for test, answer in reversed(others):
            predicted = self._if([test], answer, predicted)
        return predicted

    def _answers(
        self, lines: typed.Block, locals_: Locals
    ) -> Iterator[tuple[Expression | None, Expression]]:
        for line in lines:
            match line:
                case typed.Let():
                    locals_[line.local] = self.value(line.value, locals_)
                case typed.If(test, (typed.Return(value=Expression() as answer),)):
                    yield self.value(test, locals_), self.value(answer, locals_)
                case typed.Return(value=Expression() as answer):
                    yield None, self.value(answer, locals_)

    def _if(
        self, tests: list[Expression | None], then: Expression, otherwise: Expression
    ) -> Expression:
        op, real = partial(self.scope.op, then), list(filter(None, tests))
        if not real:
            return then
        test = real[0] if len(real) == 1 else op(Op.AND, TRUTH, *real)
        return op(Op.IF, otherwise.type, test, then, otherwise)
