"""Partial evaluation: finds the values and reachable rules that the settings alone decide."""

from typing import Any

from dsl import typed
from dsl.checker.context import CheckContext, HasSpan
from dsl.checker.declarations.folding import ConstantFolder, Locals, NotFoldedError
from dsl.checker.lint.walks import statements
from dsl.settings.values import written


class PartialEvaluator(ConstantFolder):
    """A ConstantFolder that reports no error where a value depends on play."""

    def __init__(self, context: CheckContext, program: typed.Program) -> None:
        super().__init__(context)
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

    def try_value(self, node: typed.Expression, locals_: Locals) -> Any:
        """The value of `node`, or None where it depends on play."""
        try:
            return self.value(node, locals_)
        except NotFoldedError:
            return None

    def branches(self, node: typed.If) -> list[typed.Block]:
        """The branches of an `if` that the settings leave possible."""
        holds = self.try_value(node.condition, {})
        if holds is None:
            return [node.then, node.otherwise]
        return [node.then if holds else node.otherwise]

    def reachable(self, *routines: int, any_settings: bool = False) -> list[typed.Node]:
        """Every statement that may run, starting from these routines or from any hook."""
        program, seen = self.program, set(routines)
        waiting = [program.routines[routine].body for routine in routines]
        waiting += [hook.body for hook in program.hooks]
        found: list[typed.Node] = []
        while waiting:
            for node in statements(waiting.pop(), None if any_settings else self.branches):
                found.append(node)
                if isinstance(node, typed.Call | typed.ActionOffer) and node.routine not in seen:
                    seen.add(node.routine)
                    waiting.append(program.routines[node.routine].body)
        return found

    def written_settings(self) -> str:
        """The settings that differ from the defaults, as a preset would spell them."""
        settings, outline = self.context.settings, self.context.document.outline
        changed = [
            f"{question.name} = {written(settings[question.name])}"
            for question in outline.questions
            if settings[question.name] != question.default
        ]
        return ", ".join([f"players = {settings.players}", *changed])

    def _fault(self, place: HasSpan, key: str, /, **details: object) -> NotFoldedError:
        return NotFoldedError()
