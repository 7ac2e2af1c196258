"""Warns of options and rulings that change nothing.

This reads the syntax tree, since the typed form has the settings folded in. Wherever a setting is
read, the widest expression that depends on it alone is evaluated for each answer. Two answers that
agree everywhere give the same rules.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from dsl import syntax
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.document import Document
from dsl.settings.expressions import NotASetting, evaluate
from dsl.settings.questions import Question
from dsl.settings.values import Settings, written
from dsl.settings.variants import nested_declarations

Path: TypeAlias = tuple[syntax.Node, ...]
"""A node, then those around it, innermost first."""

_NOT_RULES = (syntax.Example, syntax.Preset, syntax.Option)


def idle_settings(document: Document) -> Iterator[Diagnostic]:
    questions = {question.name: question for question in document.outline.questions}
    uses = _uses_by_name(document.tree.declarations)
    file = document.source.name
    for node, _ in nested_declarations(document.tree.declarations):
        if not isinstance(node, syntax.Option) or node.span.file:
            continue
        name, question = node.name.text, questions[node.name.text]
        if question.is_decided or (question.is_ruling and len(node.answers) == 1):
            continue  # It asks nothing, or only marks invented content.
        if name not in uses:
            noun = nouns.THE["ruling" if question.is_ruling else "option"]
            yield diagnose(file, node.name.span, "unused.setting", noun=noun, name=name)
        elif same := _same_answers(question, uses[name]):
            first, second = (written(question.answers[index]) for index in same)
            place = node.answers[min(same[1], len(node.answers) - 1)]  # A switch lists one.
            yield diagnose(file, place.span, "same-answers", name=name, first=first, second=second)


def _uses_by_name(declarations: tuple[syntax.Declaration, ...]) -> dict[str, list[Path]]:
    uses: dict[str, list[Path]] = {}
    waiting: list[Path] = [(declaration,) for declaration in declarations]
    while waiting:
        path = waiting.pop()
        node = path[0]
        if isinstance(node, syntax.Name):
            uses.setdefault(node.text, []).append(path)
        elif not isinstance(node, _NOT_RULES):
            label = getattr(node, "name", None)  # What it declares or calls, or a member.
            # A trait's text is shown in play. Any other description is no rule.
            texts = () if isinstance(node, syntax.Trait) else getattr(node, "description", ())
            left_out = {id(label), *map(id, texts)}
            waiting += [(x, *path) for x in syntax.children(node) if id(x) not in left_out]
    return uses


def _same_answers(question: Question, uses: list[Path]) -> tuple[int, int] | None:
    """The indexes of the first two answers that no use of the setting tells apart."""
    effects = [_effects(question, path) for path in uses if not _is_irrelevant(path)]
    seen: dict[object, int] = {}
    for index in range(len(question.answers)):
        earlier = seen.setdefault(tuple(effect[index] for effect in effects), index)
        if earlier != index:
            return earlier, index
    return None


def _is_irrelevant(path: Path) -> bool:
    """Whether the use is in the condition of an `if` whose two branches are the same."""
    for inner, outer in pairwise(path):
        match outer:
            case syntax.Conditional(value, condition, otherwise) if condition is inner:
                return value == otherwise
            case syntax.If(condition, body, otherwise) if condition is inner:
                return body == (otherwise or (syntax.Nothing(),))
    return False


def _effects(question: Question, path: Path) -> list[object]:
    """For each answer, the value of the widest expression on `path` that reads nothing else."""
    name, answers = question.name, question.answers
    words = {name: tuple(answer for answer in answers if isinstance(answer, str))}
    trials = [Settings(0, None, ((name, answer),), words) for answer in answers]
    effects: list[object] = list(answers)
    for node in path[1:]:
        if not isinstance(node, syntax.Expression) or syntax.Name("players") in syntax.walk(node):
            break
        try:
            effects = [evaluate(node, trial) for trial in trials]
        except NotASetting:
            break
    return effects
