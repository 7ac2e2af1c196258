"""The text in the studio's editor in; its faults, completions and hovers out, ready for JSON.

These are the language server's answers. A place is an offset into the text, in UTF-16 units.
"""

import threading
from bisect import bisect_right
from itertools import accumulate

from attrs import evolve

import dsl
from dsl import Span, queries
from dsl.parsing.tokens import QUOTES
from interpreter.catalogue import editor as words
from interpreter.editor.draft import Draft, all_faults
from interpreter.editor.highlighting import code_patterns
from interpreter.editor.positions import Positions, utf16_units
from interpreter.records.views import Json


class Offsets:
    """For a browser's text, whose lines end in a line feed alone."""

    def __init__(self, text: str) -> None:
        self._positions = Positions(text)
        self._starts = [0, *accumulate(utf16_units(line) + 1 for line in text.split("\n")[:-1])]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, max(offset, 0)) - 1
        return self._positions.place(line, offset - self._starts[line])

    def range(self, span: Span) -> Json:
        start, end = (span.line, span.column), (span.end_line, span.end_column)
        return {"from": self._offset(*start), "to": self._offset(*end)}

    def _offset(self, line: int, column: int) -> int:
        own_line, units = self._positions.position(line, column)
        return self._starts[min(own_line, len(self._starts) - 1)] + max(units, 0)


def highlighting() -> Json:
    return {"patterns": code_patterns(), "quotes": dict(QUOTES)}


class Assistant:
    """For one file. Each question comes with the whole text, and from any thread."""

    def __init__(self, source: dsl.Source) -> None:
        self._draft = Draft(source)
        self._lock = threading.Lock()

    def check(self, text: str, thorough: bool) -> Json:
        """Unless `thorough`, only under the variants that hold the latest edit."""
        draft = self._draft
        with self._lock:
            draft.edit(text)
            document, faults = draft.document, draft.faults
        if thorough:
            faults = all_faults(document, with_examples=False)
            with self._lock:
                if draft.document is document:
                    draft.faults = faults
        offsets = Offsets(text)
        return {
            "faults": [_fault(each, document, offsets) for each in faults],
            "outline": _outline(document),
        }

    def complete(self, text: str, at: int) -> Json:
        offsets = Offsets(text)
        with self._lock:
            offers = queries.complete(self._parse(text), *offsets.place(at), self._draft.parsed)
        return {
            "word": offsets.range(offers[0].span) if offers else None,
            "offers": [
                {"label": each.label, "detail": each.detail or each.kind} for each in offers
            ],
        }

    def hover(self, text: str, at: int) -> Json | None:
        offsets = Offsets(text)
        with self._lock:
            found = queries.hover(self._parse(text), *offsets.place(at))
        if found is None:
            return None
        return offsets.range(found.span) | {"code": found.code, "note": found.note}

    def _parse(self, text: str) -> dsl.Document:
        return dsl.parse(evolve(self._draft.document.source, text=text), self._draft.parsed)


def _fault(fault: dsl.Diagnostic, document: dsl.Document, offsets: Offsets) -> Json:
    """A fault in a file that is brought in shows at the top."""
    span, message = fault.span, fault.message
    if span.file:
        message = words.IN_OTHER_FILE.format(file=span.file, line=span.line, message=message)
        span = Span(1, 1, 1, 1)
    fix = None
    if edit := queries.quick_fix(document, fault):
        label = words.CHANGE_TO.format(name=fault.suggestion)
        fix = offsets.range(edit.span) | {"label": label, "text": edit.text}
    return offsets.range(span) | {
        "line": span.line,
        "severity": fault.severity,
        "message": message,
        "hint": fault.hint,
        "fix": fix,
    }


def _outline(document: dsl.Document) -> Json:
    outline = document.outline
    return {
        "title": outline.title,
        "players": [outline.least_players, outline.most_players],
        "presets": [{"name": each.name, "players": each.players} for each in outline.presets],
        "contents": [
            {"name": each.name, "noun": each.noun, "line": each.span.line}
            for each in queries.contents(document)
        ],
    }
