"""The list that `cardwright rulings` prints: each question with its answers."""

from collections.abc import Sequence
from textwrap import fill

from dsl import Question
from dsl.imports.translations import Translation
from dsl.settings.values import written
from dsl.text.joining import joined
from interpreter.catalogue import commands as words
from interpreter.catalogue.formats import from_to
from interpreter.publish.text.layout import screen_width


def rulings_text(rulings: Sequence[Question], translation: Translation) -> str:
    return "\n\n".join(_ruling_text(each, translation) for each in rulings) or words.NO_RULINGS


def glossed(answer: str, translation: Translation) -> str:
    """An answer as `--set` takes it, and then its translation if it has one."""
    name = answer.replace("_", " ")
    meaning = translation.name(name, "answer")
    return answer if meaning == name else f"{answer} ({meaning})"


def _ruling_text(ruling: Question, translation: Translation) -> str:
    default, *alternatives = (
        glossed(written(each), translation) for each in (ruling.default, *ruling.alternatives)
    )
    answers = words.RULING_DEFAULT.format(default=default)
    if ruling.range:
        others = from_to(*ruling.range)
    else:
        others = joined(alternatives, "or") if alternatives else ""
    if others:
        answers += " " + words.RULING_OTHERS.format(alternatives=others)
    body = (
        fill(text, screen_width(), initial_indent="  ", subsequent_indent="  ")
        for text in (ruling.description, answers)
        if text
    )
    return "\n".join([words.RULING.format(name=ruling.name, line=ruling.line), *body])
