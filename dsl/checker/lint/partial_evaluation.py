"""What can be told of a game without playing it: its typed form in, values and live rules out."""

from collections.abc import Iterable, Iterator
from typing import Any

from dsl import typed
from dsl.checker.context import CheckContext, Placed
from dsl.checker.folding import Folder, Locals, NotFoldedError
from dsl.settings.values import written


class PartialEvaluator(Folder):
    """A Folder for which something that depends on play is no fault."""

    def __init__(self, book: CheckContext, program: typed.Program) -> None:
        super().__init__(book)
        self.program = program
        self.altered = {modifier.function for modifier in program.modifiers}
        self.everyone_is_in = True
        """Whether `players` is known to be every seat."""

    def value(self, node: typed.Expression, locals_: Locals) -> Any:
        match node:
            case typed.ZoneOf() if node.type == typed.ZONE:
                return node.zone, node.holder and self.value(node.holder, locals_)
            case typed.CallValue() if node.function in self.altered:
                raise NotFoldedError
            case typed.Operation(op=typed.Op.PLAYERS) if not self.everyone_is_in:
                raise NotFoldedError
        return super().value(node, locals_)

    def guess(self, node: typed.Expression, locals_: Locals) -> Any:
        """None where the value depends on play."""
        try:
            return self.value(node, locals_)
        except NotFoldedError:
            return None

    def branches(self, node: typed.If) -> list[typed.Block]:
        """Those that the settings leave open."""
        holds = self.guess(node.condition, {})
        if holds is None:
            return [node.then, node.otherwise]
        return [node.then if holds else node.otherwise]

    def within(self, block: Iterable[typed.Node]) -> Iterator[typed.Node]:
        """The statements and offers of a block that may run, at any depth."""
        for node in block:
            yield node
            if isinstance(node, typed.If):
                for branch in self.branches(node):
                    yield from self.within(branch)
            else:
                parts = typed.children(node)
                yield from self.within(x for x in parts if not isinstance(x, typed.Expression))

    def reachable(self, *routines: int) -> list[typed.Node]:
        """All that may run from some routines on, and in any hook."""
        program, seen = self.program, set(routines)
        waiting = [program.routines[routine].body for routine in routines]
        waiting += [hook.body for hook in program.hooks]
        found: list[typed.Node] = []
        while waiting:
            for node in self.within(waiting.pop()):
                found.append(node)
                if isinstance(node, typed.Call | typed.ActionOffer) and node.routine not in seen:
                    seen.add(node.routine)
                    waiting.append(program.routines[node.routine].body)
        return found

    def written_settings(self) -> str:
        """As a preset would spell them, less the defaults."""
        settings, outline = self.book.settings, self.book.document.outline
        changed = [
            f"{question.name} = {written(settings[question.name])}"
            for question in outline.questions
            if settings[question.name] != question.default
        ]
        return ", ".join([f"players = {settings.players}", *changed])

    def _fault(self, place: Placed, key: str, /, **details: object) -> NotFoldedError:
        return NotFoldedError()


def conjuncts(test: typed.Expression | None) -> list[typed.Expression]:
    """The parts of a condition that `and` joins."""
    if isinstance(test, typed.Operation) and test.op is typed.Op.AND:
        return [part for operand in test.operands for part in conjuncts(operand)]
    return [] if test is None else [test]
