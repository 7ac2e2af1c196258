"""Reads a rulebook as it is set up: its descriptions worked out, and the cards that it makes."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.declarations import descriptions
from dsl.checker.lint.partial_evaluation import PartialEvaluator
from dsl.checker.program import check_program
from dsl.diagnostics.diagnostic import has_errors
from dsl.document import Document
from dsl.settings.expressions import NotASetting, holds
from dsl.settings.outline import Outline, default_settings
from dsl.settings.values import Settings, SettingsError
from dsl.settings.variants import active_declarations, nested_declarations, variants_on
from dsl.text.span import Span


class Describer:
    """Describes a rulebook under `settings`, or else its defaults.

    The rulebook is checked only once something needs more than the settings.
    """

    def __init__(self, document: Document, settings: Settings | None = None) -> None:
        self.document = document
        self.settings = settings or default_settings(document.outline)
        self.words = document.translation

    @cached_property
    def in_force(self) -> tuple[syntax.Declaration, ...]:
        return active_declarations(self.document.tree, self.settings)

    @property
    def variants(self) -> list[syntax.Variant]:
        return variants_on(self.document.tree, self.settings)

    @cached_property
    def _checked(self) -> tuple[CheckContext, typed.Program | None]:
        return check_program(self.document, self.settings, {})

    @property
    def program(self) -> typed.Program:
        """Raises RulebookError if the rulebook has an error under these settings."""
        context, program = self._checked
        faults = sorted([*self.document.diagnostics, *context.diagnostics])
        if program is None or has_errors(faults):
            raise self.document.error(faults)
        return program

    def description(self, declaration: syntax.Declaration) -> str:
        """The lines of its description that hold, as one paragraph."""
        lines = filter(self._applies, declaration.description)
        return " ".join(self.text(line, declaration) for line in lines)

    def text(self, text: syntax.Text, declaration: syntax.Declaration) -> str:
        """A text of `declaration`. A `{…}` that has no value before play keeps its braces."""
        return self.words.text(text.pieces, [self._hole(x, declaration) for x in text.holes])

    @cached_property
    def applying(self) -> list[syntax.Declaration]:
        """The declarations in force, less the rules and traits that the settings leave no use."""
        return [each for each in self.in_force if self._has_use(each)]

    def _has_use(self, declaration: syntax.Declaration) -> bool:
        match declaration:
            case syntax.Phase() | syntax.Event() | syntax.Action() | syntax.Trait():
                return declaration.span not in self._switched_off
            case syntax.Hook(routines=names) | syntax.Forbid(routines=names):
                off = {x.name for x in self.program.routines if x.span in self._switched_off}
                return self.may_hold(declaration.condition) and any(
                    x.shown not in off for x in names
                )
        return self.may_hold(getattr(declaration, "condition", None))

    @cached_property
    def _switched_off(self) -> set[Span]:
        """The routines and traits that only the branches and cards of other settings use."""
        program = self.program
        evaluator = PartialEvaluator(self._checked[0], program)
        evaluator.everyone_is_in = False

        def used(any_settings: bool) -> Iterator[Span]:
            for node in evaluator.reachable(typed.SETUP, typed.PLAY, any_settings=any_settings):
                if isinstance(node, typed.Call | typed.ActionOffer):
                    yield program.routines[node.routine].span
                if isinstance(node, typed.Give | typed.Call | typed.Let | typed.Pick):
                    made = (x for x in typed.walk(node) if isinstance(x, typed.MakeTrait))
                    yield from (program.traits[each.trait].span for each in made)
            for number, face in enumerate(program.faces):
                if any_settings or number in self.faces or not program.tables[face.table].of_cards:
                    borne = (each[0] for each in face.traits if isinstance(each, tuple))
                    yield from (program.traits[x].span for x in borne if isinstance(x, int))

        with suppress(RecursionError, TooLargeError):
            # A value may hand a trait to any rule.
            held = (x for x in typed.walk(*program.functions) if isinstance(x, typed.MakeTrait))
            return {*used(True)} - {*used(False), *(program.traits[x.trait].span for x in held)}
        return set()

    def may_hold(self, condition: syntax.Expression | None) -> bool:
        """False if the settings alone rule a condition out, so that its rule never applies."""
        match condition:
            case None:
                return True
            case syntax.Binary(left, "and", right):
                return self.may_hold(left) and self.may_hold(right)
        names = {node.text for node in syntax.walk(condition) if isinstance(node, syntax.Name)}
        if "players" not in names:  # In play, their number may fall.
            with suppress(NotASetting):
                return holds(condition, self.settings)
        return True

    @cached_property
    def outline(self) -> Outline:
        """The outline, with each description worked out. A preset's is under that preset."""
        outline = self.document.outline
        nested = [each for each, _ in nested_declarations(outline.declarations)][::-1]
        games = [each for each in nested if isinstance(each, syntax.Game)]
        options = {each.name.text: each for each in nested if isinstance(each, syntax.Option)}
        presets = {each.name.text: each for each in nested if isinstance(each, syntax.Preset)}
        return evolve(
            outline,
            title=self.words.plain(outline.title),
            description=self.description(games[-1]) if games else "",
            questions=tuple(
                evolve(each, description=self.description(options[each.name]))
                for each in outline.questions
            ),
            presets=tuple(
                evolve(each, description=self._under(each.name).description(presets[each.name]))
                for each in outline.presets
            ),
        )

    @cached_property
    def faces(self) -> frozenset[int]:
        """The faces of which the rules may create a card, or all, if that depends on play."""
        program = self.program
        evaluator, made = PartialEvaluator(self._checked[0], program), set[int]()
        listed = frozenset(face for table in program.tables for face in table.faces)
        has_decks = program.decks is None or program.decks.lists
        with suppress(RecursionError, TooLargeError):
            for node in evaluator.reachable(typed.SETUP, typed.PLAY):
                if isinstance(node, typed.Create) and (has_decks or not node.disguises):
                    faces = evaluator.try_value(node.faces, {})
                    made.update(listed if faces is None else faces)
            return frozenset(made) or listed  # A draft may not create any yet.
        return listed

    def _under(self, preset: str) -> "Describer":
        if preset != self.settings.preset:
            with suppress(SettingsError):
                return Describer(self.document, self.document.outline.settle(None, preset))
        return self

    def _applies(self, line: syntax.Text) -> bool:
        if not isinstance(line, syntax.ConditionalText):
            return True
        with suppress(NotASetting):
            return holds(line.condition, self.settings)
        context = self._checked[0]
        with suppress(RecursionError, TooLargeError), descriptions.faults_set_aside(context):
            return descriptions.applies(line, context)
        return False

    def _hole(self, hole: syntax.Expression, declaration: syntax.Declaration) -> str:
        if not descriptions.reads_parameter(hole, declaration):
            with suppress(NotASetting):
                return descriptions.setting_text(hole, self.settings, self.words)
            context = self._checked[0]
            with suppress(RecursionError, TooLargeError), descriptions.faults_set_aside(context):
                if (words := descriptions.hole_text(hole, context, self.words)) is not None:
                    return words
        written = self.document.written(hole.span)
        return f"{{{self.words.name(written, 'parameter')}}}"
