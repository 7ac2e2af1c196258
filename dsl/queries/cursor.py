"""Parses a half-written line up to the cursor, and finds ways to finish it, for completion.

To learn what is in scope, a made-up word (the probe) is put there and the result is checked.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from attrs import evolve

from dsl.document import Document, parse
from dsl.parsing import automaton, syntax_errors
from dsl.parsing.automaton import Stack
from dsl.parsing.indentation import lay_out, margin_of
from dsl.parsing.parser import Parsed
from dsl.parsing.tokens import QUOTES, keywords, scan
from dsl.text.span import NOWHERE, Span

PROBE = "ǂprobe"

MAX_ENDING_LENGTH = 6
MAX_TRIES = 3000

_WORD_BEFORE = re.compile(r"(?:\w[\w'\u0300-\u1dff]*)?$")
_WORD_AFTER = re.compile(r"\w*")
_ENDINGS = {"NAME": "x", "TEXT": '""'} | {
    symbol: symbol
    for symbol in (")", "]", "=", ":", "to", "from", "in", "by", "times", "chooses", "this")
}


class CompletionCursor:
    """A place in a rulebook. `word` is what a completion replaces: in quotes, the whole text."""

    def __init__(self, document: Document, line: int, column: int, parsed: Parsed) -> None:
        self.document = document
        self.rows = document.source.text.split("\n")
        self.line = min(line, len(self.rows))
        row = self.rows[self.line - 1]
        typed = row[: column - 1]
        _, comment, fault = scan(typed, self.line)
        self.in_row = typed.lstrip().startswith("|")
        self.in_comment = comment is not None and not self.in_row
        self.in_quotes = fault is not None and fault.key == "unclosed-text"
        self.in_braces = fault is not None and fault.key == "unclosed-brace"
        word_start = len(_WORD_BEFORE.sub("", typed, count=1))
        start = fault.span.column if fault and self.in_quotes else word_start
        self.before = typed[:start]
        self.after = _WORD_AFTER.sub("", row[len(typed) :], count=1)
        self.word = Span(self.line, start + 1, self.line, len(typed) + 1)
        self._parsed = parsed

    def next_keywords(self) -> list[str]:
        stack = None if self.in_braces else self._stack(self.before)[0]
        if stack is None:
            return []
        return sorted(word for word in keywords() if automaton.feed(stack, word, None, NOWHERE))

    def probed(self) -> Iterator[Document]:
        """The rulebook with PROBE at the cursor, under each likely ending of its line."""
        start = self.before + PROBE
        if self.in_quotes:
            start += QUOTES[self.before[-1]]
        elif self.in_braces:
            hole = start[start.rindex("{") :]
            start += ")" * (hole.count("(") - hole.count(")")) + '}"'
        if self.after.strip():
            yield self._with(self.before + PROBE + self.after)
        stack, opens_block = self._stack(start)
        if stack is not None:
            yield self._with(start + _ending(stack, "_INDENT" if opens_block else "_NL"))
            yield self._with(f"{start} = x")  # A first word may also be a track to change.

    def _with(self, row: str) -> Document:
        text = "\n".join([*self.rows[: self.line - 1], row, *self.rows[self.line :]])
        return parse(evolve(self.document.source, text=text), self._parsed)

    def _stack(self, typed: str) -> tuple[Stack | None, bool]:
        """The parser after `typed`, and whether other lines stand under the cursor's."""
        tops = (at for at in range(self.line - 1, 0, -1) if self.rows[at - 1][:1].isalpha())
        top = next(tops, 1) if typed[:1].isspace() else self.line
        row = f"{typed} {PROBE}" if typed.strip() else typed + PROBE  # A blank line has no depth.
        lines, _ = lay_out("\n".join([*self.rows[top - 1 : self.line - 1], row]), "")
        stack: Stack | None = automaton.begin("declaration")
        while lines and stack is not None:
            last, lines = lines[-1], lines[-1].children
            tokens = syntax_errors.ended(last.tokens, True) if lines else last.tokens[:-1]
            stack = automaton.read(stack, tokens).stack if tokens else stack
        below = (row for row in self.rows[self.line :] if row.strip()[:1] not in ("", "#"))
        return stack, len(margin_of(next(below, ""))) > len(margin_of(typed))


def _ending(stack: Stack, last: str) -> str:
    """The fewest words after which the line may end."""
    waiting = [(stack, "")]
    for stack, words in waiting:
        if automaton.feed(stack, last, None, NOWHERE):
            return words
        if len(waiting) < MAX_TRIES and words.count(" ") < MAX_ENDING_LENGTH:
            fed = (
                (automaton.feed(stack, each, None, NOWHERE), text)
                for each, text in _ENDINGS.items()
            )
            waiting += [(after, f"{words} {text}") for after, text in fed if after]
    return ""
