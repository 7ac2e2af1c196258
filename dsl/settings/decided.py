"""The other answers of a ruling that lists only one, taken from the lines that still name them.

An author who has made up their mind deletes the other answers first, and their rules later.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

from attrs import evolve

from dsl import syntax
from dsl.diagnostics.faults import FaultReport
from dsl.settings.questions import Question, literal
from dsl.settings.values import TRUTHS, Answer, written
from dsl.text.spelling import letters, spelling

UNNAMED = "another"
"""Stands for an answer that is no longer listed, and that the rules reach only by `otherwise`."""

_TESTS = ("==", "!=", "is", "is not", "in", "not in")


def with_other_answers(
    questions: tuple[Question, ...], tree: syntax.Rulebook, report: FaultReport
) -> tuple[Question, ...]:
    """Adds to each ruling of one answer those that rules, presets and examples name beside it."""
    lone = {each.name for each in questions if each.is_ruling and _lists_one(each)}
    if not lone:
        return questions
    settings = {each.name for each in questions}
    named: dict[str, dict[Answer, syntax.Node]] = defaultdict(dict)
    for name, node in _named_beside(tree.declarations, lone):
        answer = literal(node)
        if answer is not None and answer not in settings:
            named[name].setdefault(spelling(answer) if isinstance(answer, str) else answer, node)
    return tuple(
        _widened(each, named[each.name], report) if each.name in lone else each
        for each in questions
    )


def _lists_one(ruling: Question) -> bool:
    return not ruling.alternatives and ruling.range is None


def _named_beside(
    declarations: Iterable[syntax.Declaration], rulings: set[str]
) -> Iterator[tuple[str, syntax.Expression]]:
    """What each of the rulings is set to, and each word that it is compared with."""
    for node in syntax.walk_rules(declarations):
        if isinstance(node, syntax.Preset | syntax.With):
            yield from ((x.name.text, x.value) for x in node.settings if x.name.text in rulings)
        elif isinstance(node, syntax.Binary) and node.operator in _TESTS:
            for ruling, other in ((node.left, node.right), (node.right, node.left)):
                if isinstance(ruling, syntax.Name) and ruling.text in rulings:
                    items = other.items if isinstance(other, syntax.ListOf) else (other,)
                    words = (x for x in items if isinstance(x, syntax.Name | syntax.Text))
                    yield from ((ruling.text, x) for x in words if literal(x) not in TRUTHS)


def _widened(ruling: Question, named: dict[Answer, syntax.Node], report: FaultReport) -> Question:
    own = ruling.default
    if isinstance(own, bool):
        named = {TRUTHS[word]: node for word, node in named.items() if word in TRUTHS}
    others = {x: node for x, node in named.items() if type(x) is type(own) and x != own}
    for answer, node in others.items():
        details = {"name": ruling.name, "answer": written(own), "other": written(answer)}
        if isinstance(answer, str) and _is_a_typo(answer, str(own)):
            report.note("bad-option.misspelt", node.span, line=ruling.line, **details)
        elif not ruling.is_decided:
            report.note("undecided-ruling", ruling.span, line=node.span.line, **details)
            break
    spare: list[Answer] = []
    if ruling.is_decided and type(own) is not int:
        spare = [not own] if isinstance(own, bool) else [UNNAMED]
    return evolve(ruling, answers=tuple(dict.fromkeys([own, *others, *spare])))


def _is_a_typo(first: str, second: str) -> bool:
    """Whether two words differ only by accents, by one letter, or by two that changed places."""
    first, second = letters(first), letters(second)
    start = _shared_length(first, second)
    first, second = first[start:][::-1], second[start:][::-1]
    end = _shared_length(first, second)
    first, second = first[end:], second[end:]
    is_near = max(len(first), len(second)) < 2 or (len(first) == 2 and first == second[::-1])
    return is_near and start + end > 2 and not any(map(str.isdigit, first + second))


def _shared_length(first: str, second: str) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))
