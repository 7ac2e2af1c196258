"""Writes the outline of a secret region: its statements, less those that a sample cannot run again.

Whatever depends on a statement that is left out is left out too, so it keeps its earlier value.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from attrs import evolve

from dsl import typed
from dsl.checker.types import empty_value
from dsl.typed import Moment
from interpreter.compiler import flow
from interpreter.compiler.lowering.concealing import step_function
from interpreter.compiler.lowering.expressions import condition, kept
from interpreter.compiler.lowering.unit import Mode, Scope, name_of, names_of, variable_of
from interpreter.compiler.passes.branching import End, Region
from interpreter.compiler.passes.walks import expressions_of, returns, stops_outer_loop
from interpreter.compiler.splitting import scan
from interpreter.compiler.trees import Code, Expr, Name, S, equal, fn, store, variables_in

Emit = Callable[[typed.Statement, Scope], None]

MAX_STATEMENTS = 300
"""An outline ends after this many, so that calls within calls do not multiply its size."""

_MOVING = (typed.Move, typed.Deal, typed.Create, typed.Shuffle, typed.Arrange, typed.TradeFaces)


class Hooking(NamedTuple):
    """One moment's hooks. `turns` gives code for those that work, and `bind` sets one's locals."""

    routine: int
    moment: Moment
    arguments: Name
    turns: Callable[[], Expr]
    bind: Callable[[typed.Hook, Sequence[Name], Scope], None]
    refused: Code


def names_set(end: End, scope: Scope) -> list[Name]:
    return [variable_of(number) for number in end.locals if scope.unit.secrecy.may_hold(number)]


def declare(names: Iterable[Name], scope: Scope) -> None:
    """Lets the traced build read variables that only some paths set."""
    out = scope.out
    for name in names:
        if name not in out.parameters:
            out.body.insert(0, flow.Line(out.span, store(name, None), traced_only=True))


class Outline:
    """Each `of_…` writes the step's function, and the call that tries it if `test` is secret.

    A routine that cannot be run again is written in place.
    """

    def __init__(self, scope: Scope, emit: Emit, region: Region) -> None:
        self._outer, self._emit, self._region = scope, emit, region
        self._secrecy, self._program = scope.unit.secrecy, scope.unit.program
        self._out = flow.Function("", (), scope.out.span)
        self._scope = evolve(
            scope, out=self._out, mode=Mode.PLAY, in_step=True, in_phase=False, fallback=None
        )
        self._lost: set[Hashable] = set()
        """The locals and tracks that are set by a statement that was left out."""
        self._has_moved = False
        self._result = scope.unit.temporary()
        self._calls: list[tuple[int | None, Name | None]] = [(None, self._result)]
        """Each routine that is being written in place, with the variable for its result."""
        self._room = MAX_STATEMENTS
        self._gaps = 0
        """How many times a routine has been left before its result was known."""

    def of_test(self, node: typed.If, test: Name) -> None:
        if not self._region.needs_outline:
            self._begin(test)
            return
        with self._tried(test, self._outer.fallback), self._followed():
            self._statement(node)

    def of_menu(self, node: typed.Choose, captured: Expr, answer: Expr, test: Name) -> None:
        with self._tried(test, self._outer.fallback), self._followed():
            for index in self._region.lines:
                offer = node.offers[index]
                with self._apart(), self._out.when(equal(answer[0], index)):
                    picks = names_of(pick.local for pick in self._secrecy.picks_of(offer))
                    self._out.unpack(picks, answer[1])
                    if isinstance(offer, typed.ActionOffer):
                        self._call(offer.routine, [captured[0], None, None, *picks], None)
                    else:
                        self._block(offer.body)

    def of_hooks(self, hooking: Hooking, test: Name) -> None:
        out, unit, arguments = self._out, self._scope.unit, hooking.arguments
        turn, outer = unit.temporary(), self._scope
        with self._tried(test, hooking.refused):
            with out.each(turn, hooking.turns()), out.when(fn.applies(S, turn, arguments)):
                for number in unit.facts.hooks(hooking.routine, hooking.moment):
                    hook, self._scope = self._program.hooks[number], evolve(outer)
                    if not hook.may:
                        with self._apart(), out.when(equal(turn[0], number)):
                            self._hook(hook, hooking, turn)
            self._scope = outer
            parameters = names_of(self._program.routines[hooking.routine].parameters)
            out.unpack(parameters, arguments)
            if hooking.moment is Moment.INSTEAD:
                self._call(hooking.routine, parameters, self._result)

    def _hook(self, hook: typed.Hook, hooking: Hooking, turn: Name) -> None:
        bearer, memory = self._scope.unit.temporary(), self._scope.unit.temporary()
        self._out.unpack((bearer, memory), turn[1:])
        hooking.bind(hook, (bearer, hooking.arguments, memory), self._scope)
        with self._inside(None, None):
            self._block(hook.body)
        if hook.moment is Moment.BEFORE:
            self._out.assign(hooking.arguments, tuple(names_of(hook.parameters)))
        elif hook.moment is Moment.INSTEAD:
            self._out.add(flow.Escape(hook.span))

    @contextmanager
    def _tried(self, test: Name, fallback: Code) -> Iterator[None]:
        out, region = self._out, self._region
        if region.end.gives:
            out.assign(self._result, fallback)
        with out.block(flow.Escapable(out.span)):
            yield
        names = [self._result] if region.end.gives else names_set(region.end, self._outer)
        out.emit_return((False, *names))
        read: set[Name] = set()
        scan(out.body, set(), read, [])
        assigned = {n for m in flow.flatten(out.body) for n in getattr(m, "targets", ())}
        declare(sorted(read & {*assigned, *names} - {*variables_in(fallback)}), self._outer)
        function = step_function(out.body, sorted(read), self._outer)
        sets = region.tracks, region.own_tracks, region.tells
        self._begin(test)
        self._outer.out.traced(fn.try_outline(S, region.end.key, test, *function, *sets))

    def _begin(self, test: Name) -> None:
        region = self._region
        self._outer.out.traced(
            fn.begin_region(S, region.end.key, test, region.is_telling, region.checkpoint)
        )

    @contextmanager
    def _followed(self, count: int | None = None) -> Iterator[None]:
        """Adds what follows the test. Of a loop around it, only the present pass is written."""
        following = self._region.following[:count]
        if not following:
            yield
            return
        with self._out.block(flow.Loop(self._out.span)):
            with self._followed(len(following) - 1):
                yield
            self._block(following[-1])
            self._out.stop()

    @contextmanager
    def _apart(self) -> Iterator[None]:
        """For one of several branches, none of which sees the moves of the others."""
        had_moved, self._has_moved = self._has_moved, False
        yield
        self._has_moved |= had_moved

    @contextmanager
    def _inside(self, routine: int | None, result: Name | None) -> Iterator[None]:
        self._calls.append((routine, result))
        with self._out.block(flow.Escapable(self._out.span)):
            yield
        self._calls.pop()

    def _block(self, block: Sequence[typed.Statement]) -> None:
        for node in block:
            if self._room <= 0:
                self._give_up(*block)
                return
            self._statement(node)

    def _statement(self, node: typed.Statement) -> None:
        out, scope, secrecy = self._out, self._scope, self._secrecy
        self._room -= 1
        leaves = returns(node) or stops_outer_loop(node)
        if secrecy.is_repeatable(node) and not leaves and self._is_sound(*secrecy.reached(node)):
            self._emit(node, scope)
            return
        match node if self._is_sound(node) else None:
            case typed.If() as test:
                had_moved = self._has_moved
                with out.when(condition(test.condition, scope)):
                    self._block(test.then)
                has_moved, self._has_moved = self._has_moved, had_moved
                with out.otherwise():
                    self._block(test.otherwise)
                self._has_moved |= has_moved
            case typed.Acting() as acting:
                out.assign(name_of(acting.me), kept(acting.player, scope))
                self._block(acting.body)
            case typed.ForEach() as loop:
                with out.each(name_of(loop.item), kept(loop.items, scope)):
                    out.charge()
                    self._has_moved |= any(isinstance(n, _MOVING) for n in secrecy.reached(loop))
                    self._block(loop.body)
            case typed.Call() as call:
                result: Name | None = name_of(call.result) if call.result else None
                gaps = self._gaps
                self._call(call.routine, [kept(n, scope) for n in call.arguments], result)
                self._lost.update([call.result.number] if call.result and self._gaps > gaps else [])
            case typed.Stop():
                out.stop()
            case typed.Return(value=value):
                if value is not None and (result := self._calls[-1][1]) is not None:
                    out.assign(result, kept(value, scope))
                out.add(flow.Escape(node.span))
            case _ if leaves:
                self._give_up(node)
            case _:
                self._leave_out(*secrecy.reached(node))

    def _give_up(self, *nodes: typed.Node) -> None:
        """Leaves the routine, since it cannot be told whether what follows would run."""
        self._leave_out(*self._secrecy.reached(*nodes))
        self._out.add(flow.Escape(self._out.span))
        self._gaps += 1

    def _call(self, number: int, arguments: Sequence[Code], result: Name | None) -> None:
        routine, facts = self._program.routines[number], self._scope.unit.facts
        if result is not None:
            self._out.assign(result, routine.result is None or empty_value(routine.result))
        if any(number == running for running, _ in self._calls):
            self._leave_out(*self._secrecy.reached(routine))
            self._gaps += 1
            return
        self._out.unpack(names_of(routine.parameters), tuple(arguments))
        with self._inside(number, result):
            self._block(routine.body)
        if hooks := [self._program.hooks[n] for n in facts.hooks(number)]:
            self._leave_out(*self._secrecy.reached(*hooks))

    def _is_sound(self, *nodes: typed.Node) -> bool:
        """Whether they read nothing that a statement that was left out may have changed."""
        read = [each for node in nodes for each in expressions_of(node)]
        behind = self._scope.unit.facts.reach(*read) if self._has_moved else ()
        reads_zone = any(isinstance(node, typed.ZoneOf) for node in behind)
        return not reads_zone and self._lost.isdisjoint(self._secrecy.reads(read))

    def _leave_out(self, *nodes: typed.Node) -> None:
        self._lost.update(self._secrecy.targets(nodes, None))
        for node in nodes:
            match node:
                case (
                    typed.Pick(local=local)
                    | typed.Create(made=typed.Local() as local)
                    | typed.NewGroup(group=local)
                ):
                    self._lost.add(local.number)
                case typed.ChangeTrack():
                    self._lost.add(("track", node.track))
            self._has_moved |= isinstance(node, _MOVING)
