"""Finds the answers that only fill a private track, and makes them secret.

Logging such an answer for all would give the track away. On its way there, an answer may be named
by `let`, passed to a phase or an event, or returned.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from dsl import typed
from dsl.text.span import NOWHERE
from dsl.typed import Change, Holder, Op
from interpreter.compiler.passes.facts import is_op
from interpreter.compiler.passes.rewriting import with_children

Chooser = frozenset[typed.Expression]
"""The expressions that stand for the player who chose, in one routine."""


def seal(program: typed.Program) -> typed.Program:
    """Sets `secret` on each such pick, and on each `choose` whose whole answer is such."""
    if not any(track.private for track in program.tracks):
        return program
    uses = _Uses(program)
    picks = {pick.id for pick in uses.sealed_picks()}

    def marked(node: Any) -> Any:
        if isinstance(node, typed.Expression):
            return node
        new = with_children(node, marked)
        is_pick = isinstance(node, typed.Pick) and node.id in picks
        is_choice = isinstance(node, typed.Choose) and uses.is_sealed(node, picks)
        return evolve(new, secret=True) if is_pick or is_choice else new

    routines, hooks = (tuple(map(marked, rules)) for rules in (program.routines, program.hooks))
    return evolve(program, routines=routines, hooks=hooks)


class _Uses:
    """Where each local is read, and where its value goes from there."""

    def __init__(self, program: typed.Program) -> None:
        self._program = program
        self._readers = defaultdict[int, list[tuple[typed.Node, int | None]]](list)
        """By local: each node that reads it in an expression of its own, with its routine."""
        self._acting: dict[int, typed.Expression] = {}
        self._calls = defaultdict[int, list[typed.Call]](list)
        self._choices: list[typed.Choose] = []
        for number, routine in enumerate(program.routines):
            self._index(routine, number)
        for hook in program.hooks:
            self._index(hook, None)

    def _index(self, node: typed.Node, routine: int | None) -> None:
        if isinstance(node, typed.Statement) and not node.span.is_written:
            return  # The quiet tracks of `did` keep an answer as secret as it is.
        if isinstance(node, typed.Acting):
            self._acting[node.me.number] = node.player
        elif isinstance(node, typed.Call):
            self._calls[node.routine].append(node)
        elif isinstance(node, typed.Choose):
            self._choices.append(node)
        for child in typed.children(node):
            if not isinstance(child, typed.Expression):
                self._index(child, routine)
                continue
            for read in typed.walk(child):
                if isinstance(read, typed.Read):
                    self._readers[read.local.number].append((node, routine))

    def sealed_picks(self) -> Iterator[typed.Pick]:
        for choice in self._choices:
            for offer in choice.offers:
                if isinstance(offer, typed.Offer):
                    chooser = self._chooser(choice.player)
                    yield from (p for p in offer.picks if self._fills([p.local], chooser, offer))
        for number, action in enumerate(self._program.routines):
            for pick in action.picks:
                me, position = action.parameters[0], action.parameters.index(pick.local)
                if self._fills(
                    self._parameters(number, position), self._inside(number, [me]), action
                ):
                    yield pick

    def is_sealed(self, choice: typed.Choose, sealed_picks: set[int]) -> bool:
        """Whether even the line of the menu that was taken shows only in private tracks."""
        chooser, is_stored = self._chooser(choice.player), False
        for offer in choice.offers:
            picks, who = tuple[typed.Pick, ...](), chooser
            if isinstance(offer, typed.ActionOffer):
                action = self._program.routines[offer.routine]
                # A lone action is no choice, and a hook could act on it in the open.
                if len(choice.offers) == 1 or self._hooks(offer.routine):
                    return False
                picks, body = action.picks, action.body
                who = self._inside(offer.routine, action.parameters[:1])
            else:
                picks, body = offer.picks if isinstance(offer, typed.Offer) else (), offer.body
            if not all(pick.id in sealed_picks for pick in picks):
                return False
            body = tuple(line for line in body if line.span.is_written)
            is_lone = len(choice.offers) == 1 and bool(picks)
            if not is_lone and not all(self._only_stores(line, who) for line in body):
                return False
            is_stored |= bool(picks or body)
        return is_stored

    def _only_stores(self, line: typed.Statement, chooser: Chooser) -> bool:
        if isinstance(line, typed.Let):
            return self._fills([line.local], chooser, line)
        return self._is_store(line, chooser)

    def _fills(self, locals: Sequence[typed.Local], chooser: Chooser, asked: typed.Node) -> bool:
        """Whether their value reaches a private track and nothing else. `asked` may test it."""
        tests = {
            n.id for n in typed.children(asked) if isinstance(n, typed.Pick | typed.Requirement)
        }
        waiting, is_stored = [(local, chooser) for local in locals], False
        for local, who in waiting:  # grows as it goes
            for node, routine in self._readers[local.number]:
                if self._is_store(node, who):
                    is_stored = True
                elif node.id not in tests and not self._is_own_note(node, who):
                    if (onward := self._onward(node, routine, local, who)) is None:
                        return False
                    waiting += [each for each in onward if each not in waiting]
        return is_stored

    def _is_store(self, node: typed.Node, chooser: Chooser) -> bool:
        if not isinstance(node, typed.ChangeTrack) or node.change is not Change.SET:
            return False
        track, holder = self._program.tracks[node.track], node.holder
        if not track.private or holder is None or track.holder is Holder.CARD:
            return track.private
        if isinstance(holder, typed.Operation) and holder.op is Op.TEAM:
            holder = holder.operands[0]
        return self._player(holder) in chooser

    def _is_own_note(self, node: typed.Node, chooser: Chooser) -> bool:
        """`tell me`"""
        if not isinstance(node, typed.Say) or not is_op(node.audience, Op.LIST):
            return False
        assert isinstance(node.audience, typed.Operation)
        return all(self._player(each) in chooser for each in node.audience.operands)

    def _onward(
        self, node: typed.Node, routine: int | None, local: typed.Local, chooser: Chooser
    ) -> list[tuple[typed.Local, Chooser]] | None:
        """The locals to which `node` hands the value on, or None if it acts on it."""
        if isinstance(node, typed.Let):
            return [(node.local, chooser)]
        if isinstance(node, typed.Call):
            pairs = zip(
                self._program.routines[node.routine].parameters, node.arguments, strict=True
            )
            inside = self._inside(node.routine, [p for p, a in pairs if self._player(a) in chooser])
            return [
                (parameter, inside)
                for position, argument in enumerate(node.arguments)
                if _read(local) in typed.walk(argument)
                for parameter in self._parameters(node.routine, position)
            ]
        if isinstance(node, typed.Return) and routine is not None:
            is_chooser = [_read(p) in chooser for p in self._program.routines[routine].parameters]
            return [
                (
                    call.result,
                    self._chooser(*(a for n, a in enumerate(call.arguments) if is_chooser[n])),
                )
                for call in self._calls[routine]
                if call.result is not None
            ]
        return None

    def _hooks(self, routine: int) -> list[typed.Hook]:
        return [hook for hook in self._program.hooks if hook.routine == routine]

    def _parameters(self, routine: int, position: int) -> list[typed.Local]:
        """The routine's own parameter at that position, and that of each of its hooks."""
        own = self._program.routines[routine].parameters[position]
        return [own, *(hook.parameters[position] for hook in self._hooks(routine))]

    def _inside(self, routine: int, parameters: Sequence[typed.Local]) -> Chooser:
        """The chooser in a routine and its hooks, given the parameters that are that player."""
        positions = map(self._program.routines[routine].parameters.index, parameters)
        return frozenset(_read(each) for n in positions for each in self._parameters(routine, n))

    def _chooser(self, *players: typed.Expression) -> Chooser:
        return frozenset(map(self._player, players))

    def _player(self, player: typed.Expression) -> typed.Expression:
        """Inside `as p1`, `me` and `p1` are one player."""
        while isinstance(player, typed.Read):
            acting = self._acting.get(player.local.number)
            if not isinstance(acting, typed.Read | typed.Constant):
                break
            player = acting
        return player


def _read(local: typed.Local) -> typed.Read:
    return typed.Read(local, type=local.type, id=0, span=NOWHERE)
