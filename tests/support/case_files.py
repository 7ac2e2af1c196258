"""Reads files of named cases, each a rulebook that marks the diagnostics that it expects.

    # case: a track cannot be shuffled
    track pot = 0
    play
      shuffle pot
    #         ^^^ error wrong-type: "pot" is a track

A mark is about the nearest line above it that is no mark. Its carets, if it has any, give the exact
columns. The words after the code must stand in the message or the hint. A case that declares no
`game` or no `players` gets them at its end, unless it expects to be told so.
"""

import re
from pathlib import Path
from typing import NamedTuple

import dsl

CASES = Path(__file__).parents[1] / "unit" / "dsl" / "cases"

_HEADING = re.compile(r"^# case: (.*)\n", re.MULTILINE)
_MARK = re.compile(r"#\s*(?P<carets>\^*) *(?P<severity>error|warning) (?P<code>[\w-]+):? *(.*)")


class Mark(NamedTuple):
    line: int
    columns: tuple[int, int] | None
    severity: str
    code: str
    words: str

    def matches(self, found):
        span = found.span
        end = span.end_column if span.end_line == span.line else self.columns and self.columns[1]
        return (
            (span.line, found.severity, found.code) == (self.line, self.severity, self.code)
            and self.columns in (None, (span.column, max(end or 0, span.column + 1)))
            and self.words in f"{found.message} {found.hint}"
        )


class Case(NamedTuple):
    name: str
    source: dsl.Source
    marks: list[Mark]

    def mismatches(self, diagnostics):
        """A sentence for each diagnostic that is missing, and for each that is extra."""
        extra, missing = list(diagnostics), []
        for mark in self.marks:
            found = next(filter(mark.matches, extra), None)
            if found is None:
                missing.append(f"Missing: {mark}")
            else:
                extra.remove(found)
        return missing + [f"Extra: {found.render(self.source.text)}" for found in extra]


def read_cases(folder):
    return [case for path in sorted(folder.glob("*.rules")) for case in split_cases(path)]


def split_cases(path):
    _, *pieces = _HEADING.split(path.read_text("utf-8"))
    return [
        make_case(f"{path.stem}: {name}", path.name, text)
        for name, text in zip(pieces[::2], pieces[1::2], strict=True)
    ]


def make_case(name, file, text):
    lines, marks = [], []
    for line in text.splitlines():
        if mark := _MARK.fullmatch(line):
            columns = (mark.start("carets") + 1, mark.end("carets") + 1) if mark["carets"] else None
            marks.append(Mark(len(lines), columns, mark["severity"], mark["code"], mark[4]))
        else:
            lines.append(line)
    if all(mark.code != "missing-declaration" for mark in marks):
        for word, line in (("game", 'game "Case"'), ("players", "players 2")):
            if not re.search(rf"^ *{word} +[\w\"]", text, re.MULTILINE):
                lines.append(line)
    return Case(name, dsl.Source(file, "\n".join(lines) + "\n"), marks)
