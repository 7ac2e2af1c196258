"""Turns each `require afterwards …` into a condition on the game as it is before the move.

The engine never runs a body to learn whether to offer it. So the body is followed here, line by
line, into a list of effects whose operands all read the game as it is now. `predictions.py` reads
the condition through those effects.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.passes.footprints import Footprints, Part
from dsl.checker.passes.predictions import (
    Changed,
    Locals,
    Moved,
    Opaque,
    Predictor,
    UnpredictableError,
)
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS
from dsl.diagnostics.diagnostic import has_errors
from dsl.syntax.walking import with_each
from dsl.typed import TRUTH, Expression, Moment, Op


def with_predictions(program: typed.Program, context: CheckContext) -> typed.Program:
    if has_errors([*context.diagnostics, *context.document.diagnostics]):
        return program  # The bodies may lack lines, or have some with no meaning.
    footprints, wanted = Footprints(program), context.additions.afterwards
    numbers = {routine.id: number for number, routine in enumerate(program.routines)}

    def rewritten(node: Any) -> Any:
        if isinstance(node, Expression):
            return node
        node = with_each(node, typed.Node, rewritten)
        if not any(each.id in wanted for each in getattr(node, "requirements", ())):
            return node
        follower = _Follower(Predictor(footprints, CheckScope(context)))
        follower.opening(footprints.graph.hooks.get(numbers.get(node.id, -1), ()))
        locals_ = Locals()
        follower.block(node.body, locals_, None)
        requirements = (follower.requirement(each, locals_) for each in node.requirements)
        return evolve(node, requirements=tuple(requirements))

    return evolve(
        program,
        routines=tuple(map(rewritten, program.routines)),
        hooks=tuple(map(rewritten, program.hooks)),
        examples=tuple(map(rewritten, program.examples)),
    )


class _Follower:
    """Follows a body. A `guard` is the condition under which a line runs, or None if it must."""

    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self.scope = predictor, predictor.scope
        self.footprints = predictor.footprints
        self.program, self.hooks = self.footprints.program, self.footprints.graph.hooks
        self.running: list[int] = []

    def requirement(self, node: typed.Requirement, locals_: Locals) -> typed.Requirement:
        context = self.scope.context
        if node.id not in context.additions.afterwards:
            return node
        try:
            return evolve(node, condition=self.predictor.condition(node.condition, locals_))
        except UnpredictableError as error:
            key = "unpredictable.indirect" if error.is_indirect else "unpredictable"
            line = (error.cause if error.cause.span.is_written else node).span.line
            context.report(node.condition, key, what=context.quote(node.condition), line=line)
            return node

    def opening(self, hooks: Iterable[typed.Hook]) -> None:
        """An action's `before` hooks run ahead of its lines, and may change what was picked."""
        for hook in (each for each in hooks if each.moment is Moment.BEFORE):
            self._opaque([hook], {})
            lets = (line for line in typed.walk(hook) if isinstance(line, typed.Let))
            if any(line.local in hook.parameters for line in lets):
                self._opaque(self.program.routines[hook.routine].body, {}, hook)

    def block(self, lines: typed.Block, locals_: Locals, guard: Expression | None) -> None:
        for at, line in enumerate(lines):
            if isinstance(line, typed.Return):
                return
            if any(isinstance(each, typed.Return) for each in typed.walk(line)):
                self._opaque(lines[at:], locals_)
                return
            try:
                is_followed = self._follow(line, locals_, guard)
            except UnpredictableError as error:
                self._opaque([line], locals_, error.cause)
            else:
                if not is_followed:
                    self._opaque([line], locals_)

    def _follow(self, line: typed.Statement, locals_: Locals, guard: Expression | None) -> bool:
        predictor, scope = self.predictor, self.scope

        def now(node: Expression) -> Expression:
            return predictor.value(node, locals_)

        match line:
            case typed.Let(local, value):
                locals_[local] = now(value)
            case typed.NewGroup():
                locals_[line.group] = line
            case typed.If():
                self._branches(now(line.condition), line.then, line.otherwise, locals_, guard)
            case typed.Acting():
                locals_[line.me] = now(line.player)
                is_out = now(scope.op(line, Op.ELIMINATED, TRUTH, scope.read(line, line.me)))
                self._branches(is_out, (), line.body, locals_, guard)
            case typed.ChangeTrack():
                holder, value = line.holder and now(line.holder), now(line.value)
                predictor.effects.append(Changed(line, guard, holder, value))
            case typed.Move() if self._is_certain(typed.MOVE):
                cards = now(line.cards)
                cards = cards if cards.type.item else scope.op(line, Op.LIST, CARDS, cards)
                self._move(line, guard, cards, line.destination, locals_)
            case typed.Deal() if not line.destinations.type.item and self._is_certain(typed.MOVE):
                cards = now(scope.op(line, Op.CARDS, CARDS, line.origin))
                if line.count is not None:
                    cards = scope.op(line, Op.LAST_FEW, CARDS, cards, now(line.count))
                top_first = scope.op(line, Op.REVERSED, CARDS, cards)
                self._move(line, guard, top_first, line.destinations, locals_)
            case typed.Call() if self._is_certain(line.routine):
                self._call(line, locals_, guard)
            case _:
                return False
        return True

    def _branches(
        self,
        test: Expression,
        then: typed.Block,
        otherwise: typed.Block,
        locals_: Locals,
        guard: Expression | None,
    ) -> None:
        scope, first, second = self.scope, dict(locals_), dict(locals_)
        self.block(then, first, self._both(guard, test))
        self.block(otherwise, second, self._both(guard, scope.negation(test, test)))
        for local in first | second:
            one, other = (each.get(local) or scope.read(test, local) for each in (first, second))
            if not isinstance(one, Expression) or one is other:
                locals_[local] = one
            elif not isinstance(other, Expression):
                locals_[local] = other
            else:
                locals_[local] = scope.op(test, Op.IF, local.type, test, one, other)

    def _move(
        self,
        line: typed.Move | typed.Deal,
        guard: Expression | None,
        cards: Expression,
        to: Expression,
        locals_: Locals,
    ) -> None:
        group = locals_.get(to.local) if isinstance(to, typed.Read) else None
        zone = group if isinstance(group, typed.NewGroup) else self.predictor.value(to, locals_)
        self.predictor.effects.append(Moved(line, guard, cards, zone))
        self._after_hooks(typed.MOVE)

    def _call(self, line: typed.Call, locals_: Locals, guard: Expression | None) -> None:
        routine, inner = self.program.routines[line.routine], Locals()
        for parameter, argument in zip(routine.parameters, line.arguments, strict=True):
            try:
                inner[parameter] = self.predictor.value(argument, locals_)
            except UnpredictableError as error:
                inner[parameter] = error.cause
        self.running.append(line.routine)
        self.block(routine.body, inner, guard)
        self.running.pop()
        self._after_hooks(line.routine)
        if expiring := frozenset(self.footprints.expiring(line.routine)):
            self.predictor.effects.append(Opaque(line, expiring | {Part.ANYTHING}))
        if line.result is not None:
            happened = self.scope.constant(line, True, TRUTH)
            locals_[line.result] = line if routine.result else happened

    def _is_certain(self, number: int) -> bool:
        """Whether a routine's lines run just as they are written."""
        routine = self.program.routines[number]
        may_end = (isinstance(n, typed.EndPhase) for n in self.footprints.graph.set_off_by(routine))
        return (
            number not in self.running
            and all(hook.moment is Moment.AFTER for hook in self.hooks[number])
            and not (routine.role is typed.Role.PHASE and (routine.endings or any(may_end)))
        )

    def _after_hooks(self, routine: int) -> None:
        for hook in self.hooks[routine]:
            self._opaque([hook], {})

    def _opaque(
        self, lines: Sequence[typed.Node], locals_: Locals, cause: typed.Node | None = None
    ) -> None:
        """Notes lines that cannot be followed: nothing that they may change can be predicted."""
        if not lines:
            return
        cause = cause or lines[0]
        if written := self.footprints.written(*lines):
            self.predictor.effects.append(Opaque(cause, written))
        for node in typed.walk(*lines):
            match node:
                case (
                    typed.Let(local=local)
                    | typed.Pick(local=local)
                    | typed.NewGroup(group=local)
                    | typed.Call(result=typed.Local() as local)
                ):
                    locals_[local] = cause

    def _both(self, guard: Expression | None, test: Expression) -> Expression:
        return test if guard is None else self.scope.op(test, Op.AND, TRUTH, guard, test)
