"""The list that `cardwright rulings` prints: each question with its answers."""

from collections.abc import Sequence
from textwrap import fill

from dsl import Question
from dsl.settings.values import one_of, written
from interpreter.catalogue import commands as words
from interpreter.catalogue.formats import from_to
from interpreter.publish.text.layout import screen_width


def rulings_text(rulings: Sequence[Question]) -> str:
    return "\n\n".join(map(_ruling_text, rulings)) or words.NO_RULINGS


def _ruling_text(ruling: Question) -> str:
    answers = words.RULING_DEFAULT.format(default=written(ruling.default))
    if ruling.range:
        others = from_to(*ruling.range)
    else:
        others = one_of(ruling.alternatives) if ruling.alternatives else ""
    if others:
        answers += " " + words.RULING_OTHERS.format(alternatives=others)
    body = (
        fill(text, screen_width(), initial_indent="  ", subsequent_indent="  ")
        for text in (ruling.description, answers)
        if text
    )
    return "\n".join([words.RULING.format(name=ruling.name, line=ruling.line), *body])
