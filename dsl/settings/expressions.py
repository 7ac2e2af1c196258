"""Evaluates an expression that reads only settings.

It works on the syntax tree, since the variants must be known before any name or type is checked.
"""

import operator
from collections.abc import Callable
from typing import Any

from dsl import syntax
from dsl.diagnostics.catalogue import reading as reading_words
from dsl.diagnostics.faults import SourceFault
from dsl.limits import MAX_NUMBER, MAX_RANGE_LENGTH
from dsl.settings.questions import as_name, literal
from dsl.settings.values import Answer, Result, Settings, one_of, written
from dsl.text.spelling import closest

_ARITHMETIC: dict[str, Callable[[int, int], Answer]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC_ERRORS = ("bad-condition.zero", "bad-condition.large", "bad-condition.range")
_SORTS: dict[type, str] = {bool: "truth", int: "number", str: "word", tuple: "list"}


class NotASetting(SourceFault):
    """An expression reads more than settings, or reads them wrongly, at `node`."""

    def __init__(self, node: syntax.Node, key: str, /, **details: str | int | None) -> None:
        super().__init__(key, node.span, **details)
        self.node = node


def evaluate(expression: syntax.Expression, settings: Settings) -> Result:
    """Evaluates `expression`. Raises NotASetting for any error, even in a part that is skipped."""
    return _Evaluator(settings).value(expression)


def holds(condition: syntax.Expression, settings: Settings) -> bool:
    return _Evaluator(settings).truth(condition)


def reads_more(require: syntax.Require, settings: Settings) -> bool:
    """Whether a top-level `require` reads more than settings, so that it is left to the checker."""
    try:
        holds(require.condition, settings)
        fill(require.reason or syntax.Text(()), settings)
    except NotASetting as fault:
        return fault.key.startswith("not-a-setting")
    return False


def fill(text: syntax.Text, settings: Settings) -> str:
    """`text` with each `{…}` worked out."""
    return "".join(
        part if isinstance(part, str) else written(evaluate(part, settings)).replace("_", " ")
        for part in text.parts
    )


class _Evaluator:
    def __init__(self, settings: Settings) -> None:
        self.known = settings.known
        self.words = settings.words

    def value(self, node: syntax.Expression) -> Result:
        match node:
            case syntax.Number(number):
                return number
            case syntax.Name():
                return self._name(node)
            case syntax.ListOf(items):
                return tuple(map(self.value, items))
            case syntax.Unary("not", operand):
                return not self.truth(operand)
            case syntax.Unary("-", operand):
                return -self._number(operand)
            case syntax.Conditional(first, condition, second):
                return self._chosen(first, second, self.truth(condition))
            case syntax.Call(syntax.Name("min" | "max" as name), (_, _, *_) as numbers, None):
                return (min if name == "min" else max)(map(self._number, numbers))
            case syntax.Call(syntax.Name("abs"), (number,), None):
                return abs(self._number(number))
            case syntax.Call(syntax.Name("count"), (syntax.Name("players"),), None):
                return self.known["players"]
            case syntax.Binary():
                return self._binary(node)
            case syntax.LongSum((first, *rest), signs):
                total = self._number(first)
                for sign, term in zip(signs, rest, strict=True):
                    total = int(_ARITHMETIC[sign](total, self._number(term)))
                if abs(total) > MAX_NUMBER:
                    raise NotASetting(node, "bad-condition.large")
                return total
        raise NotASetting(node, "not-a-setting")

    def truth(self, node: syntax.Expression) -> bool:
        return bool(self._of_sort(node, bool))

    def _number(self, node: syntax.Expression) -> int:
        return int(self._of_sort(node, int))

    def _of_sort(self, node: syntax.Expression, sort: type) -> Any:
        value = self.value(node)
        if type(value) is not sort:
            found, wanted = (
                reading_words.PHRASES[_SORTS[type(value)]],
                reading_words.PHRASES[_SORTS[sort]],
            )
            raise NotASetting(node, "bad-condition", found=found, wanted=wanted)
        return value

    def _name(self, name: syntax.Name) -> Answer:
        if name.text in self.known:
            return self.known[name.text]
        words = [word for answers in self.words.values() for word in answers]
        if name.text in words:
            return name.text
        suggestion = closest(name.text, [*self.known, *words])
        raise NotASetting(name, "not-a-setting.name", name=name.text, suggestion=suggestion)

    def _binary(self, node: syntax.Binary) -> Result:
        left, sign, right = node.left, node.operator, node.right
        if sign in ("and", "or"):
            first = self.truth(left)
            if first == (sign == "and"):
                return self.truth(right)
            self._check_unused(lambda: self.truth(right))
            return first
        if sign in ("==", "is", "!=", "is not"):
            return self._equal(left, right) == (sign in ("==", "is"))
        if sign in ("in", "not in"):
            return self._among(left, right) == (sign == "in")
        if sign != "to" and sign not in _ARITHMETIC:
            raise NotASetting(node, "not-a-setting")
        a, b = self._number(left), self._number(right)
        if sign in ("/", "mod") and b == 0:
            raise NotASetting(node, "bad-condition.zero")
        size = b - a if sign == "to" else int(_ARITHMETIC[sign](a, b))
        if abs(size) > (MAX_RANGE_LENGTH if sign == "to" else MAX_NUMBER):
            raise NotASetting(
                node, "bad-condition.range" if sign == "to" else "bad-condition.large"
            )
        return tuple(range(a, b + 1)) if sign == "to" else _ARITHMETIC[sign](a, b)

    def _chosen(self, first: syntax.Expression, second: syntax.Expression, test: bool) -> Result:
        self._check_unused(lambda: self.value(second if test else first))
        return self.value(first if test else second)

    def _check_unused(self, read: Callable[[], Result]) -> None:
        """Checks a part that is skipped. It may divide by 0, but must have no other error."""
        try:
            read()
        except NotASetting as fault:
            if fault.key not in _ARITHMETIC_ERRORS:
                raise

    def _among(self, item: syntax.Expression, items: syntax.Expression) -> bool:
        if isinstance(items, syntax.ListOf):
            return True in [self._equal(item, each) for each in items.items]
        return self.value(item) in self._of_sort(items, tuple)

    def _equal(self, left: syntax.Expression, right: syntax.Expression) -> bool:
        """Compares two operands. Beside a setting, a name is first of all one of its answers."""
        for setting, answer in ((left, right), (right, left)):
            answers = self.words.get(setting.text, ()) if isinstance(setting, syntax.Name) else ()
            if answers and isinstance(answer, syntax.Text | syntax.Number):  # The name of a row.
                answer = syntax.Name(as_name(str(literal(answer))), span=answer.span)
            if not (isinstance(setting, syntax.Name) and isinstance(answer, syntax.Name)):
                continue
            if answer.text in answers:
                return self.known[setting.text] == answer.text
            if answers and answer.text not in self.words:
                raise NotASetting(
                    answer,
                    "bad-setting",
                    name=setting.text,
                    value=answer.text,
                    allowed=one_of(answers),
                    suggestion=closest(answer.text, answers),
                )
        first = self.value(left)
        return bool(first == self._of_sort(right, type(first)))
