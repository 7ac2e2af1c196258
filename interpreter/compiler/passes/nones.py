"""Finds the expressions that can give `none`, so that no others pay for a check."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from dsl import typed
from dsl.checker.graphs import reachable
from dsl.typed import Over, Sort
from dsl.typed.operations import OPERATIONS
from interpreter.compiler.passes.facts import item_sort
from interpreter.compiler.passes.nodes import Term
from interpreter.compiler.passes.rewriting import roots_of

_NONE = "none"
_NEVER_NONE = (
    *(typed.Operation, typed.ZoneOf, typed.BestHand, typed.Bearers),
    *(typed.MakeText, typed.MakeTrait),
)


class Nones:
    """A list counts as able to give `none` if one of its items can, however deep."""

    def __init__(self, program: typed.Program) -> None:
        self._program = program
        self._goes_to = defaultdict[Hashable, set[Hashable]](set)
        self._followed: set[Hashable] = {_NONE}
        """The locals, tracks and results whose every source is known. Others may be `none`."""
        self._gaps: dict[tuple[int, int | None], bool] = {}
        for node in typed.walk(*roots_of(program)):
            self._note(node)
        self._note_declarations()
        unknown = [source for source in self._goes_to if source not in self._followed]
        self._safe = self._followed - reachable([_NONE, *unknown], self._goes_to)

    def may_be_none(self, node: typed.Expression) -> bool:
        return not self._safe.issuperset(self._sources(node))

    def note(self, local: typed.Local, value: typed.Expression) -> None:
        """A local that an emitter has just made holds that value, or an item of it."""
        if not self.may_be_none(value):
            self._safe.add(local.number)

    def _flow(self, sources: Iterable[Hashable], target: Hashable) -> None:
        self._followed.add(target)
        for source in sources:
            self._goes_to[source].add(target)

    def _pass(self, values: Iterable[typed.Expression], locals: Iterable[typed.Local]) -> None:
        for value, local in zip(values, locals, strict=True):
            self._flow(self._sources(value), local.number)

    def _note(self, node: typed.Node) -> None:
        program = self._program
        match node:
            case (
                typed.Let(local=local, value=value)
                | typed.Pick(local=local, pool=value)
                | typed.ForEach(item=local, items=value)
                | typed.Query(item=local, items=value)
            ):
                self._pass([value], [local])
            case (
                typed.Acting(me=local)
                | typed.NewGroup(group=local)
                | typed.Create(made=typed.Local() as local)
                | Term(card=local)
            ):
                self._flow([], local.number)
            case typed.Together():
                self._pass([node.players], [node.me])
            case typed.ChangeTrack():
                self._flow(self._sources(node.value), ("track", node.track))
            case typed.Call() | typed.Allowed():
                self._pass(node.arguments, program.routines[node.routine].parameters)
                if isinstance(node, typed.Call) and node.result is not None:
                    self._flow([_NONE], node.result.number)
            case typed.CallValue():
                self._pass(node.arguments, program.functions[node.function].parameters)
            case typed.Beats() | typed.Unbeaten():
                comparison = program.comparisons[node.comparison]
                for each in (
                    [node.left, node.right] if isinstance(node, typed.Beats) else [node.items]
                ):
                    self._pass([each, each], [comparison.item, comparison.other])

    def _note_declarations(self) -> None:
        program = self._program
        for number, track in enumerate(program.tracks):
            self._flow([_NONE] * _holds_none(track.start, track.type), ("track", number))
        for number, routine in enumerate(program.routines):
            for place, local in enumerate(routine.parameters):
                is_actor = place == 0 and routine.role is typed.Role.ACTION
                is_given = place >= typed.SOURCE_PARAMETERS and number != typed.USE
                is_called = place == 0 and number > typed.PLAY
                self._flow([] if is_actor or is_given or is_called else [_NONE], local.number)
        for hook in program.hooks:  # A `before` hook can change the arguments.
            pairs = zip(hook.parameters, program.routines[hook.routine].parameters, strict=True)
            for own, declared in pairs:
                self._flow([declared.number], own.number)
                self._flow([own.number], declared.number)
        for number, function in enumerate(program.functions):
            self._flow([_NONE], function.parameters[0].number)  # An explanation may have no `me`.
            for line in typed.walk(*function.body):
                if isinstance(line, typed.Return) and line.value is not None:
                    self._flow(self._sources(line.value), ("value", number))
        for number in range(len(program.columns)):
            self._flow([], ("column", number))
        for rule in program.modifiers:
            if rule.function is None:
                self._flow(self._sources(rule.value), ("column", rule.column))
                self._flow([], rule.parameters[0].number)
                continue
            self._flow(self._sources(rule.value), ("value", rule.function))
            given = program.functions[rule.function].parameters
            for own, declared in zip(rule.parameters, given, strict=True):
                self._flow([declared.number], own.number)

    def _sources(self, node: typed.Expression) -> Iterator[Hashable]:
        """Where a `none` that it gives could come from."""
        if item_sort(node.type) in (Sort.NUMBER, Sort.TRUTH):
            return
        parts: Iterable[typed.Node] = ()
        match node:
            case typed.Constant():
                yield from [_NONE] * _holds_none(node.value, node.type)
            case typed.Read():
                yield node.local.number
            case typed.ReadTrack():
                yield "track", node.track
            case typed.CallValue():
                yield "value", node.function
            case typed.ReadColumn():
                yield _NONE if self._has_gap(node) else ("column", node.column)
            case typed.Query():
                parts = [node.body if node.over in (Over.EACH, Over.JOINED) else node.items]
            case typed.Operation() if OPERATIONS[node.op].gives_none:
                yield _NONE
            case typed.Operation() if OPERATIONS[node.op].passes_on:
                parts = node.operands
            case _ if not isinstance(node, _NEVER_NONE):
                parts = typed.children(node)
        for part in parts:
            assert isinstance(part, typed.Expression)
            yield from self._sources(part)

    def _has_gap(self, node: typed.ReadColumn) -> bool:
        """Whether some row that it may read has no cell there."""
        program, kind = self._program, node.subject.type.of
        if (node.column, kind) not in self._gaps:
            column = program.columns[node.column]
            self._gaps[node.column, kind] = any(
                _holds_none(cell, column.type)
                for cell, face in zip(column.cells, program.faces, strict=True)
                if (program.tables[face.table].of_cards if kind is None else face.table == kind)
            )
        return self._gaps[node.column, kind]


def _holds_none(value: typed.Value, type: typed.Type) -> bool:
    if type.item is not None and isinstance(value, tuple):
        return any(_holds_none(item, type.item) for item in value)
    return value is None
