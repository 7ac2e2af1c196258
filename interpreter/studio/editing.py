"""Checks, completes and explains the text in the studio's editor.

These are the language server's answers. A place is an offset into the text, in UTF-16 units.
"""

import threading
from bisect import bisect_right
from collections.abc import Callable
from functools import cache, partial
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve

import dsl
from dsl import Span, queries, typed
from dsl.parsing.tokens import QUOTES
from dsl.settings.decided import UNNAMED
from dsl.settings.values import written
from dsl.text.span import BUNDLED, split_sheet
from interpreter.api.game_files import named_files, picture_files
from interpreter.catalogue import editor as words
from interpreter.editor.draft import Draft, all_faults, parse_draft
from interpreter.editor.highlighting import code_patterns
from interpreter.editor.positions import Positions, utf16_units
from interpreter.players.web.tables.rulebooks import names_json
from interpreter.records.views import Json
from interpreter.studio.file_store import read_file
from interpreter.studio.replies import (
    CheckReply,
    CompleteReply,
    FaultEntry,
    FixEntry,
    HoverReply,
    OffsetRange,
    OutlineEntry,
)


class Offsets:
    """Converts between spans and offsets in a browser's text, whose lines end in a line feed."""

    def __init__(self, text: str) -> None:
        self._positions = Positions(text)
        self._starts = [0, *accumulate(utf16_units(line) + 1 for line in text.split("\n")[:-1])]

    def place(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, max(offset, 0)) - 1
        return self._positions.place(line, offset - self._starts[line])

    def range(self, span: Span) -> tuple[int, int]:
        return self._offset(span.line, span.column), self._offset(span.end_line, span.end_column)

    def _offset(self, line: int, column: int) -> int:
        own_line, units = self._positions.position(line, column)
        return self._starts[min(own_line, len(self._starts) - 1)] + max(units, 0)


def highlighting() -> Json:
    return {"patterns": code_patterns(), "quotes": dict(QUOTES)}


class CheckedDraft(NamedTuple):
    document: dsl.Document
    faults: list[dsl.Diagnostic]
    program: typed.Program | None


class EditorService:
    """Answers the editor about one file. Each call brings the whole text, from any thread."""

    def __init__(self, source: dsl.Source) -> None:
        self._draft = Draft(source)
        self._lock = threading.Lock()

    def check(self, source: dsl.Source, thorough: bool) -> CheckReply:
        """Checks a draft: unless `thorough`, only the variants that hold the latest edit."""
        draft = self._draft
        with self._lock:
            draft.edit(source.typed, source.unsaved)
            document, faults = draft.document, draft.faults
        if thorough:
            faults = all_faults(document, with_examples=False)
            with self._lock:
                if draft.document is document:
                    draft.faults = faults
        offsets = cache(partial(_offsets, source))
        return CheckReply(
            [_fault(each, document, offsets) for each in faults],
            _outline(document),
            named_files(document),
            [name for name, kind in document.named.items() if kind == "folder"],
            picture_files(document) if thorough else None,
        )

    def checked(self, source: dsl.Source) -> CheckedDraft:
        """The latest check, if it was of these texts. It does not look at the disk again."""
        draft = self._draft
        with self._lock:
            latest = draft.document.source
            is_known = (latest.typed, latest.unsaved) == (source.typed, source.unsaved)
            if not (is_known and draft.program):
                draft.edit(source.typed, source.unsaved)
            return CheckedDraft(draft.document, draft.faults, draft.program)

    def document(self, source: dsl.Source) -> dsl.Document:
        """Parses a draft, and leaves the editor's own as it is."""
        with self._lock:
            return parse_draft(source, self._draft.parsed)

    def complete(self, text: str, at: int) -> CompleteReply:
        offsets = Offsets(text)
        with self._lock:
            offers = queries.complete(self._parse(text), *offsets.place(at), self._draft.parsed)
        return CompleteReply(
            OffsetRange(*offsets.range(offers[0].span)) if offers else None,
            [{"label": each.label, "detail": each.note} for each in offers],
        )

    def hover(self, text: str, at: int) -> HoverReply | None:
        offsets = Offsets(text)
        with self._lock:
            found = queries.hover(self._parse(text), *offsets.place(at))
        if found is None:
            return None
        return HoverReply(*offsets.range(found.span), found.code, found.note)

    def _parse(self, text: str) -> dsl.Document:
        return parse_draft(evolve(self._draft.document.source, text=text), self._draft.parsed)


def _offsets(source: dsl.Source, part: str) -> Offsets:
    if not part:
        return Offsets(source.typed)
    assert source.folder is not None
    typed = source.unsaved.get(part)
    return Offsets(read_file(source.folder / part).text or "" if typed is None else typed)


def _fault(
    fault: dsl.Diagnostic, document: dsl.Document, offsets: Callable[[str], Offsets]
) -> FaultEntry:
    """A fault in a bundled part shows at the top of the rulebook."""
    span, message = fault.span, fault.message
    if span.file.startswith(BUNDLED):
        message = words.IN_OTHER_FILE.format(file=span.file, line=span.line, message=message)
        span = Span(1, 1, 1, 1)
    file, sheet = split_sheet(span.file)
    (start, end), fix = (0, 0), None
    if not file or document.named.get(file) == "part":
        start, end = offsets(file).range(span)
    if edit := queries.quick_fix(document, fault):
        label = words.CHANGE_TO.format(name=fault.suggestion)
        fix = FixEntry(*offsets(file).range(edit.span), label, edit.text)
    place = file or document.source.name, sheet, span.cell, span.line
    return FaultEntry(start, end, *place, fault.severity, message, fault.hint, fix)


def _outline(document: dsl.Document) -> OutlineEntry:
    outline, headings = document.outline, queries.contents(document)
    return OutlineEntry(
        document.translation.plain(outline.title),
        (outline.least_players, outline.most_players),
        [{"name": each.name, "players": each.players} for each in outline.presets],
        [{"name": each.name, "noun": each.noun, "line": each.span.line} for each in headings],
        [_ruling(document, each) for each in outline.questions if each.is_ruling],
        names_json(document),
    )


def _ruling(document: dsl.Document, ruling: dsl.Question) -> Json:
    """A translated question comes with its answers, since it may take a check to word it."""
    return {
        "name": ruling.name,
        "question": "" if document.translation else ruling.description,
        "answers": [written(each) for each in ruling.answers if each != UNNAMED],
        "range": ruling.range,
        "decided": ruling.is_decided,
        "line": None if ruling.span.file else ruling.line,
    }
