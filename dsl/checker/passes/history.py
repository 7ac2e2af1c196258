"""Adds the statements that keep the tracks of `during` and `did` up to date.

A routine's lines open by recording its run and adding to its depth, and each way out of them takes
from the depth again. None of these statements has a place in the text.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from dsl import limits, syntax, typed
from dsl.checker.additions import PLAYER_POSITION, GivenRun, Period, Record
from dsl.checker.context import CheckContext
from dsl.checker.passes.call_graph import CallGraph
from dsl.checker.scope import CheckScope
from dsl.checker.types import PLAYERS
from dsl.syntax.walking import with_each
from dsl.typed import NUMBER, PLAYER, TRUTH, Change, Expression, Op, Statement

_UNWRITTEN = syntax.Node()
_WITHOUT_LINES = (typed.MOVE, typed.USE)
"""The engine runs only their hooks."""


def with_history(program: typed.Program, context: CheckContext) -> typed.Program:
    keeper = _Bookkeeper(program, context)
    return evolve(
        program,
        routines=tuple(map(keeper.routine, range(len(program.routines)))),
        hooks=(*keeper.own_hooks(), *map(keeper.with_bookkeeping, program.hooks)),
        examples=tuple(map(keeper.example, program.examples)),
    )


class _Bookkeeper:
    def __init__(self, program: typed.Program, context: CheckContext) -> None:
        self.program, self.added = program, context.additions
        self.scope, self.graph = CheckScope(context), CallGraph(program)
        lines = list(typed.walk(*program.routines, *program.hooks, *program.examples))
        self.eliminates = any(isinstance(line, typed.Eliminate) for line in lines)
        self.endable = {line.routine for line in lines if isinstance(line, typed.EndPhase)}
        self.endable |= {number for number, each in enumerate(program.routines) if each.endings}

    def routine(self, number: int) -> typed.Routine:
        routine: typed.Routine = self.with_bookkeeping(self.program.routines[number])
        if number in _WITHOUT_LINES:
            return routine
        body = routine.body
        if number in self.added.depths:
            lines = self._closing(routine, number, leaves=True).body
            last = [] if lines and isinstance(lines[-1], typed.Return) else [self._leave(number)]
            body = (self._depth(number, Change.ADD, 1), *lines, *last)
        # The game itself runs `setup` and `play`, so no call begins their period.
        period = self._forget(Period(number, False)) if number <= typed.PLAY else ()
        return evolve(routine, body=(*period, *self._begin(number, routine.parameters), *body))

    def own_hooks(self) -> Iterator[typed.Hook]:
        """Hooks for the routines that have no lines, or whose last lines an `end` may skip."""
        context = self.scope.context
        cut_short = self.endable.union(*map(self.graph.inside, self.endable))
        for number, routine in enumerate(self.program.routines):
            parameters = tuple(context.local(each.name, each.type) for each in routine.parameters)
            body = list(self._begin(number, parameters)) if number in _WITHOUT_LINES else []
            depth = self.added.depths.get(number)
            if depth and number in cut_short and routine.role is typed.Role.PHASE:
                if number in self.graph.inside(number):
                    context.report(depth.name, "misplaced.during-itself", name=depth.name.text)
                body.append(self._depth(number, Change.SET, 0))
            if body:
                yield typed.Hook(
                    moment=typed.Moment.AFTER,
                    routine=number,
                    trait=None,
                    parameters=parameters,
                    condition=None,
                    text=None,
                    may=False,
                    once=None,
                    priority=int(limits.MAX_NUMBER),
                    body=tuple(body),
                    **self.scope.at(_UNWRITTEN),
                )

    def example(self, example: typed.Example) -> typed.Example:
        """Each `run` starts with only what is given under way: it drops any run that waits."""
        steps, given = [], set[int]()
        for step in self.with_bookkeeping(example).steps:
            if (number := self.added.given_depths.get(step.id)) is not None:
                given.add(number)
                step = evolve(step, body=(self._depth(number, Change.ADD, 1),))
            elif isinstance(step, typed.Run):
                depths = [self._depth(n, Change.SET, int(n in given)) for n in self.added.depths]
                step = evolve(step, body=(*depths, *step.body))
            steps.append(step)
        return evolve(example, steps=tuple(steps))

    def with_bookkeeping(self, node: Any) -> Any:
        """The node with each phase's period begun before its call, and given runs recorded."""
        if isinstance(node, Expression):
            return node
        if isinstance(node, typed.Call):
            return [*self._forget(Period(node.routine, False)), node]
        node = with_each(node, typed.Node, self.with_bookkeeping)
        for run in self.added.given_runs.get(node.id, ()):
            node = evolve(node, body=(*node.body, *self._record_given(run)))
        return node

    # ---- What is under way

    def _depth(self, routine: int, change: Change, amount: int) -> Statement:
        value = self.scope.constant(_UNWRITTEN, amount, NUMBER)
        return self._change(self.added.depths[routine].track, change, value)

    def _leave(self, routine: int) -> Statement:
        return self._depth(routine, Change.ADD, -1)

    def _closing(self, node: Any, routine: int, leaves: bool) -> Any:
        """The node with the depth lowered before each way out of the routine.

        `leaves` is whether a question to a player who is out would leave the routine from here.
        """
        scope = self.scope
        if isinstance(node, Expression):
            return node
        if isinstance(node, typed.Return):
            if node.value is None or isinstance(node.value, typed.Constant | typed.Read):
                return [self._leave(routine), node]
            result = scope.context.local("result", node.value.type)
            worked_out = typed.Let(result, node.value, **scope.at(node))
            return [worked_out, self._leave(routine), evolve(node, value=scope.read(node, result))]
        inner = leaves and not isinstance(node, typed.Acting | typed.Together)
        node = with_each(node, typed.Node, partial(self._closing, routine=routine, leaves=inner))
        if isinstance(node, typed.Choose) and leaves and self.eliminates:
            player = evolve(node.player, **scope.at(_UNWRITTEN))
            is_out = scope.op(_UNWRITTEN, Op.ELIMINATED, TRUTH, player)
            return [typed.If(is_out, (self._leave(routine),), (), **scope.at(_UNWRITTEN)), node]
        return node

    # ---- What has happened

    def _begin(self, routine: int, parameters: Sequence[typed.Local]) -> Iterator[Statement]:
        yield from self._forget(Period(routine, True))
        for record in self.added.records:
            if record.routine == routine:
                yield from self._record(record, parameters)

    def _record_given(self, run: GivenRun) -> Iterator[Statement]:
        """A given run counts in every period but those that begin inside the one that is named."""
        yield from self._forget(Period(run.routine, True))
        named = run.period.routine
        shorter = range(len(self.program.routines)) if named is None else self.graph.inside(named)
        for record in self.added.records:
            period = record.period
            counts = period == run.period or period.routine not in shorter
            if record.routine == run.routine and counts:
                yield from self._record(record, run.parameters)

    def _record(self, record: Record, parameters: Sequence[typed.Local]) -> Iterator[Statement]:
        scope, (count, *others) = self.scope, self.added.records[record]

        def add_one(track: int, holder: Expression | None = None) -> Statement:
            return self._change(track, Change.ADD, scope.constant(_UNWRITTEN, 1, NUMBER), holder)

        if record.is_count:
            player = parameters[PLAYER_POSITION]
            yield (
                self._for_any(player, partial(add_one, count))
                if record.positions
                else add_one(count)
            )
            return
        serial, *columns = others
        yield from (add_one(count), add_one(serial))

        def mark(track: int, card: Expression) -> Statement:
            number = typed.ReadTrack(serial, None, type=NUMBER, **scope.at(_UNWRITTEN))
            return self._append(track, number, card)

        for track, local in zip(columns, (parameters[n] for n in record.positions), strict=True):
            if self.program.tracks[track].holder is typed.Holder.CARD:
                yield self._for_any(local, partial(mark, track))
            else:
                yield self._append(track, scope.read(_UNWRITTEN, local))

    def _for_any(self, local: typed.Local, act: Callable[[Expression], Statement]) -> Statement:
        """Acts on a local unless it is none, or on each such item if it is a list."""
        scope, held = self.scope, partial(self.scope.read, _UNWRITTEN, local)
        if local.type.item is not None:
            item = scope.context.local("it", local.type.item)
            body = (self._for_any(item, act),)
            return typed.ForEach(item, held(), body, **scope.at(_UNWRITTEN))
        exists = scope.op(
            _UNWRITTEN, Op.NOT_EQUAL, TRUTH, held(), scope.empty(_UNWRITTEN, local.type)
        )
        return typed.If(exists, (act(held()),), (), **scope.at(_UNWRITTEN))

    def _append(self, track: int, item: Expression, holder: Expression | None = None) -> Statement:
        items = self.scope.op(_UNWRITTEN, Op.LIST, typed.list_of(item.type), item)
        return self._change(track, Change.EXTEND, items, holder)

    def _forget(self, period: Period) -> Iterator[Statement]:
        """Serial numbers go on, so those that cards still have belong to no run of a new period."""
        scope = self.scope
        kept = (tracks for record, tracks in self.added.records.items() if record.period == period)
        for number in (n for tracks in kept for n in (tracks[0], *tracks[2:])):
            track = self.program.tracks[number]
            if track.holder is typed.Holder.CARD:
                continue
            start = scope.empty(_UNWRITTEN, track.type)
            if track.holder is typed.Holder.TABLE:
                yield self._change(number, Change.SET, start)
                continue
            seat = scope.context.local("it", PLAYER)
            seats = scope.constant(_UNWRITTEN, tuple(range(self.program.players)), PLAYERS)
            reset = self._change(number, Change.SET, start, scope.read(_UNWRITTEN, seat))
            yield typed.ForEach(seat, seats, (reset,), at_once=True, **scope.at(_UNWRITTEN))

    def _change(
        self, track: int, change: Change, value: Expression, holder: Expression | None = None
    ) -> Statement:
        return typed.ChangeTrack(track, holder, change, value, **self.scope.at(_UNWRITTEN))
