"""Shows how the rules would read under each answer of a ruling, in the lines where they differ.

Each answer is written in as `settle` would write it, but nothing is checked or tidied.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import dedent
from typing import NamedTuple

from attrs import evolve, frozen

from dsl import syntax
from dsl.diagnostics.catalogue import editing as words
from dsl.diagnostics.diagnostic import lines_of
from dsl.document import Document
from dsl.parsing.indentation import margin_of
from dsl.queries.index import Index
from dsl.queries.symbols import Space, Symbol
from dsl.settings.questions import Question
from dsl.settings.values import Answer, written
from dsl.settings.variants import nested_declarations
from dsl.settling.buffer import Buffer
from dsl.settling.knowledge import Knowledge
from dsl.settling.plan import make_plan
from dsl.settling.pruning import Pruner

MAX_LINES = 16
BLOCK_LINES = 2
"""So many lines of a block are shown under a line that differs, to say what it governs."""

_HOLE = re.compile(r"\{(\w+)\}")
_NO_RULES = (syntax.Example, syntax.Preset)
_QUOTED = re.compile(r'# ?(.*)|["“«] ?([^"”»]*?) ?["”»](.*)')


@frozen
class Passage:
    """Lines that stand together, from `line` of `file`. They are `within` a rule that starts so."""

    file: str
    line: int
    within: str
    text: str


class AnswerPreview(NamedTuple):
    """What only this answer gives: sentences that players read, and rules."""

    description: list[str]
    rules: list[Passage]


class RulingPreview(NamedTuple):
    """`shared` are the rules that read the ruling, but stand the same whatever its answer."""

    answers: dict[Answer, AnswerPreview]
    shared: list[Passage]


class Previewer:
    """For a rulebook whose lines can all be read."""

    def __init__(self, document: Document) -> None:
        # Examples are half of a long rulebook, and nothing of them is shown.
        rules = evolve(document.tree, declarations=_rules_only(document.tree.declarations))
        self._document = evolve(document, tree=rules, outline=evolve(document.outline, examples=()))
        self._words = document.translation
        self._buffer = Buffer(document.source)
        self._index = Index(self._document, [])
        self._declarations = [each for each, _ in nested_declarations(rules.declarations)]
        own = (each for each in self._declarations if not each.span.file)
        self._prose = {text.span.line: text for each in own for text in each.description}
        self._defaults = {x.name: written(x.default) for x in document.outline.questions}
        self._unshown = {
            line
            for each, _ in nested_declarations(document.tree.declarations)
            if isinstance(each, (*_NO_RULES, syntax.Option)) and not each.span.file
            for line in range(each.span.line, each.span.end_line + 1)
        }

    def preview(self, ruling: Question, answers: Sequence[Answer]) -> RulingPreview:
        versions = {answer: self._lines_with(ruling, answer) for answer in answers}
        differing = {
            number
            for number in set().union(*versions.values()) - self._unshown
            if len({lines.get(number, "").strip() for lines in versions.values()}) > 1
        }
        previews = {}
        for answer, lines in versions.items():
            prose = sorted(differing & self._prose.keys() & lines.keys())
            values = self._defaults | {ruling.name: written(answer)}
            rules = {
                number: line
                for number, line in lines.items()
                if number not in self._prose and not line.lstrip().startswith("#")
            }
            previews[answer] = AnswerPreview(
                [self._sentence(lines[number], self._prose[number], values) for number in prose],
                list(self._passages("", sorted(differing & rules.keys()), rules)),
            )
        return RulingPreview(previews, list(self._shared(ruling, differing)))

    def _lines_with(self, ruling: Question, answer: Answer) -> dict[int, str]:
        buffer = self._buffer.copy()
        known = Knowledge(self._document, {ruling.name: answer}, (), self._index)
        plan = make_plan(self._document, known, ())
        Pruner(buffer, known, plan, ()).lines(self._document.tree.declarations)
        return buffer.lines_left()

    def _shared(self, ruling: Question, differing: set[int]) -> Iterator[Passage]:
        """Those that settling would leave: in another file, or under the ruling's only answer."""
        symbol, found = Symbol(Space.SETTING, ruling.name), defaultdict[str, dict[int, str]](dict)
        is_rewritten = bool(differing)
        for span in sorted(x.span for x in self._index.mentions.values() if symbol in x.symbols):
            is_own_line = (span.file, span.line) == (ruling.span.file, ruling.line)
            if not is_own_line and (span.file or not (is_rewritten or span.line in self._unshown)):
                found[span.file][span.line] = self._document.line_at(span)
        for file, lines in found.items():
            yield from self._passages(file, lines, lines)

    def _passages(
        self, file: str, chosen: Iterable[int], lines: Mapping[int, str]
    ) -> Iterator[Passage]:
        """One for each declaration that holds some of the `chosen` lines."""
        own = [each.span for each in self._declarations if each.span.file == file]
        whole = lines_of(self._document.attachments[file] if file else self._document.source.text)
        groups = defaultdict[int, list[int]](list)
        for number in chosen:
            around = (span.line for span in own if span.line <= number <= span.end_line)
            groups[max(around, default=number)].append(number)
        for start, numbers in groups.items():
            heading = "" if start == numbers[0] else whole[start - 1].strip()
            yield Passage(file, numbers[0], heading, _excerpt(numbers, lines))

    def _sentence(self, line: str, original: syntax.Text, values: Mapping[str, str]) -> str:
        """A line of a description without its quotes. That of a variant has become a comment."""
        text = line.strip()
        if found := _QUOTED.fullmatch(text):
            comment, quoted, condition = found.groups()
            text = self._translated(original, values) if self._words else comment or quoted or ""
            if condition := re.sub(r"==|\w+", self._in_words, (condition or "").strip()):
                text = f"{text} ({condition})"
        return _HOLE.sub(lambda hole: self._defaults.get(hole[1], hole[0]), text)

    def _translated(self, text: syntax.Text, values: Mapping[str, str]) -> str:
        """A `{…}` that is more than the name of a setting stays as it is written."""
        holes = (self._document.written(x.span) for x in text.holes)
        shown = [
            self._words.name(values[x], "answer") if x in values else f"{{{x}}}" for x in holes
        ]
        return self._words.text(text.pieces, [each.replace("_", " ") for each in shown])

    def _in_words(self, token: re.Match[str]) -> str:
        named = self._words.name(token[0], "option", "answer")
        return words.CONDITION.get(token[0], named).replace("_", " ")


def _rules_only(declarations: Sequence[syntax.Declaration]) -> tuple[syntax.Declaration, ...]:
    return tuple(
        evolve(each, declarations=_rules_only(each.declarations))
        if isinstance(each, syntax.Variant)
        else each
        for each in declarations
        if not isinstance(each, _NO_RULES)
    )


def _excerpt(chosen: Sequence[int], lines: Mapping[int, str]) -> str:
    """The chosen lines, each with the start of its block, and a mark where lines are left out."""
    shown: list[str] = []
    depth, room = 0, 0
    for number, line in lines.items():
        if number < chosen[0]:
            continue
        is_in_block = _indent(line) > depth and room > 0
        if number in chosen:
            depth, room = _indent(line), BLOCK_LINES
        elif is_in_block:
            room -= 1
        elif number > chosen[-1] and _indent(line) <= depth:
            break
        else:
            line, room = " " * _indent(line) + "…", 0
        if not (shown and shown[-1].strip() == line.strip() == "…"):
            shown.append(line)
    if len(shown) > MAX_LINES:
        shown[MAX_LINES:] = [" " * _indent(shown[MAX_LINES]) + "…"]
    return dedent("\n".join(shown))


def _indent(line: str) -> int:
    return len(margin_of(line))
