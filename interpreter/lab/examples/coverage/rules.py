"""A rulebook's tree and a survey of its examples in, each rule and whether one reached it out.

Rules are listed from the text, so one that is in force under no example's settings is missed too.
"""

from collections.abc import Iterator

from attrs import frozen

import dsl
from dsl import Span, syntax
from dsl.settings.expressions import holds
from interpreter.lab.examples.coverage import dependencies
from interpreter.lab.examples.coverage.survey import Places, Survey

_NOT_RULES = (syntax.Example, syntax.Always, syntax.Variant, *dependencies.AIDS)


@frozen
class Rule:
    """`kind` says what reaching it means: a `statement` runs, a `refusal` refuses, and so on."""

    span: Span
    kind: str
    covered: bool


@frozen
class Coverage:
    """In file order. The rules of files that are brought in are left to their own examples."""

    rules: tuple[Rule, ...]

    @property
    def missed(self) -> list[Rule]:
        return [rule for rule in self.rules if not rule.covered]


def measure_coverage(document: dsl.Document, survey: Survey) -> Coverage:
    judge = _Judge(document.tree, survey)
    own = dependencies.all_declarations(document.tree.declarations)
    rules = {rule for each in own if not each.span.file for rule in judge.rules_of(each)}
    return Coverage(tuple(sorted(rules, key=lambda rule: (rule.span, rule.kind))))


class _Judge:
    def __init__(self, tree: syntax.Rulebook, survey: Survey) -> None:
        self._survey = survey
        self._early = dependencies.worked_out_early(tree)
        reached = [visit.reached for sitting in survey.sittings for visit in sitting.visits]
        self._ran = {span for each in reached for span in each.ran}
        self._failed = {span for each in reached for span in each.failed}
        self._touched = Places(self._ran.union(*(each.read for each in reached)))

    def rules_of(self, declaration: syntax.Declaration) -> Iterator[Rule]:
        span = declaration.span
        if isinstance(declaration, _NOT_RULES) or dependencies.inner_declarations(declaration):
            return
        if isinstance(declaration, syntax.Require):
            yield Rule(span, "refusal", span in self._survey.refusals)
        elif span in self._early:
            yield from self._read_early(declaration)
        else:
            for node in _outside_texts(declaration):
                yield from self._played(node)

    def _played(self, node: syntax.Node) -> Iterator[Rule]:
        span = node.span
        match node:
            case syntax.Require(condition):
                yield Rule(span, "refusal", condition.span in self._failed)
            case syntax.Forbid():
                yield Rule(span, "refusal", span in self._ran)
            case syntax.Hook() | syntax.Modifier() | syntax.EndWhen() | syntax.ComparisonKey():
                yield Rule(span, "effect", span in self._ran)
            case syntax.BeatsFaces():
                yield Rule(span, "effect", span in self._ran)
            case syntax.Offer() | syntax.Action():
                yield Rule(span, "choice", span in self._ran)
            case syntax.Answer(value) | syntax.ScoreLine(value=value) | syntax.Ignore(whom=value):
                yield Rule(span, "effect", self._is_touched(value))
            case syntax.Display(value=value):
                yield Rule(span, "display", self._is_touched(value))
            case syntax.Conditional(value, _, otherwise):
                yield from (Rule(n.span, "branch", self._is_touched(n)) for n in (value, otherwise))
            case syntax.Statement() if not isinstance(node, syntax.Nothing):
                yield Rule(span, "statement", self._is_touched(node))

    def _is_touched(self, node: syntax.Node) -> bool:
        return bool(self._touched.within(node.span))

    def _read_early(self, declaration: syntax.Declaration) -> Iterator[Rule]:
        """It is covered if an example uses it under settings that switch the line on."""
        given = dependencies.names_given(declaration)
        used_under = [
            sitting.settings
            for sitting in self._survey.sittings
            if declaration.span in sitting.in_force
            and any(given & visit.names for visit in sitting.visits)
        ]
        if isinstance(declaration, syntax.Pattern | syntax.Ranking):
            for line in declaration.lines:
                on = (line.condition is None or holds(line.condition, each) for each in used_under)
                yield Rule(line.span, "definition", any(on))
        elif not isinstance(declaration, syntax.Track):
            yield Rule(declaration.span, "definition", bool(used_under))


def _outside_texts(node: syntax.Node) -> Iterator[syntax.Node]:
    yield node
    for child in syntax.children(node):
        if not isinstance(child, syntax.Text):
            yield from _outside_texts(child)
