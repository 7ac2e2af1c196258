"""Options and rulings: reads their declarations, and validates the answers given to them."""

import re

from attrs import field, frozen

from dsl import syntax
from dsl.diagnostics.catalogue import reading as reading_words
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.limits import MAX_NUMBER
from dsl.settings.values import TRUTHS, Answer, SettingsError, one_of, written
from dsl.text.source import clean
from dsl.text.span import NOWHERE, Span
from dsl.text.spelling import closest

_SWITCH_WORDS = TRUTHS | {"true": True, "false": False, "on": True, "off": False}


@frozen
class Question:
    """An option or a ruling. `answers` start with the default; a ruling asks its `description`."""

    name: str
    description: str
    is_ruling: bool
    answers: tuple[Answer, ...]
    range: tuple[int, int] | None
    span: Span = field(eq=False)
    is_decided: bool = False
    """Whether the author has confirmed the default. The other answers can still be set."""

    @property
    def default(self) -> Answer:
        return self.answers[0]

    @property
    def alternatives(self) -> tuple[Answer, ...]:
        return self.answers[1:]

    @property
    def line(self) -> int:
        return self.span.line

    def accept(self, given: object, span: Span = NOWHERE) -> Answer:
        """The answer that `given` means, as a value or as typed. Raises SettingsError if none."""
        typed = written(given) if isinstance(given, bool) else as_name(str(given))
        answer = self._read(typed)
        if answer is not None and self._allows(answer):
            return answer
        words = [each for each in self.answers if isinstance(each, str)]
        raise SettingsError(
            SourceFault(
                "bad-setting",
                span,
                name=self.name,
                value=typed or '""',
                allowed=self._allowed(),
                suggestion=closest(typed, words),
            )
        )

    def _read(self, typed: str) -> Answer | None:
        if isinstance(self.default, bool):
            return _SWITCH_WORDS.get(typed.lower())
        if isinstance(self.default, int):
            return int(typed) if re.fullmatch(r"[-+]?[0-9]{1,10}", typed) else None
        return typed

    def _allows(self, answer: Answer) -> bool:
        if self.range is not None:
            return self.range[0] <= int(answer) <= self.range[1]
        return abs(int(answer)) <= MAX_NUMBER if self._is_open() else answer in self.answers

    def _is_open(self) -> bool:
        """Whether it takes any number, as `option goal = 50` with no range does."""
        is_free = self.is_decided or not self.is_ruling
        return is_free and len(self.answers) == 1 and type(self.default) is int

    def _allowed(self) -> str:
        if self.range is not None:
            return reading_words.PHRASES["range"].format(least=self.range[0], most=self.range[1])
        return reading_words.PHRASES["any-number"] if self._is_open() else one_of(self.answers)


def as_name(typed: str) -> str:
    """A name as the rulebook spells it, from the way that a person may type it."""
    return "_".join(clean(typed).split())


def described(declaration: syntax.Declaration) -> str:
    return " ".join(text.shown for text in declaration.description)


def literal(node: syntax.Expression) -> int | str | None:
    """A plain number or word, or None for anything that would have to be worked out."""
    match node:
        case syntax.Number(number):
            return number
        case syntax.Unary("-", syntax.Number(number)):
            return -number
        case syntax.Name(word):
            return word
        case syntax.Text():
            return node.plain
    return None


def read_question(option: syntax.Option, report: FaultReport) -> Question:
    answers = _answers(option, report)
    if answers in ([True], [False]) and isinstance(answers[0], bool) and not option.is_ruling:
        answers.append(not answers[0])
    name, bounds = option.name.text, _range(option, answers, report)
    text, span = described(option), option.span
    return Question(name, text, option.is_ruling, tuple(answers), bounds, span, option.is_decided)


def read_row_question(
    option: syntax.Option, table: syntax.Table | None, report: FaultReport
) -> Question:
    """With one answer, which is the default, it takes any row. Otherwise, only those listed."""
    assert option.table is not None
    rows = _row_names(table)
    if not rows:
        report.note("bad-option.no-rows", option.table.span, table=option.table.text)
    listed: list[str] = []
    for node in option.answers:
        answer = as_name(str(literal(node)))
        if answer in listed:
            report.note("bad-option.repeated", node.span, answer=answer)
        elif rows and answer not in rows:
            details = {"answer": answer, "table": option.table.text}
            report.note("bad-option.row", node.span, suggestion=closest(answer, rows), **details)
        listed.append(answer)
    answers = dict.fromkeys([*listed, *rows] if len(listed) == 1 else listed)
    return Question(option.name.text, described(option), False, (*answers,), None, option.span)


def _row_names(table: syntax.Table | None) -> list[str]:
    headings = [heading.text for heading in table.headings] if table else []
    if table is None or "name" not in headings:
        return []
    cells = (row.cells[headings.index("name")] for row in table.rows)
    return [as_name(cell.text) for cell in cells if cell.text]


def _answers(option: syntax.Option, report: FaultReport) -> list[Answer]:
    answers: list[Answer] = []
    for node in option.answers:
        answer = literal(node)
        assert answer is not None, "the grammar allows only words and numbers here"
        if answer in answers:
            report.note("bad-option.repeated", node.span, answer=answer)
        elif answers and type(answer) is not type(answers[0]):
            report.note("bad-option.mixed", node.span, name=option.name.text)
            return [each.text for each in option.answers if isinstance(each, syntax.Name)]
        else:
            answers.append(answer)
    is_switch = all(answer in TRUTHS for answer in answers)
    return [TRUTHS[str(answer)] for answer in answers] if is_switch else answers


def _range(
    option: syntax.Option, answers: list[Answer], report: FaultReport
) -> tuple[int, int] | None:
    if option.bounds is None:
        return None
    default, least, most = answers[0], literal(option.bounds.least), literal(option.bounds.most)
    if not (type(default) is int and isinstance(least, int) and isinstance(most, int)):
        report.note("bad-option.range", option.bounds.span)
        return None
    for node, answer in zip(option.answers, answers, strict=False):
        if not least <= int(answer) <= most:
            report.note("bad-option.outside", node.span, default=answer, least=least, most=most)
            return None
    return least, most
