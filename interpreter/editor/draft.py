"""Keeps the diagnostics of a rulebook up to date while it is being edited."""

from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile

from attrs import evolve

import dsl
from dsl import Diagnostic, queries, typed
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.examples import merged
from dsl.parsing.parser import Parsed, ParsedRows
from dsl.queries.quick_check import Findings, holds_line
from interpreter.api import readers
from interpreter.api.readers import NO_BUFFERS, Buffers, lacks_heading
from interpreter.catalogue import editor as words

FAILED_EXAMPLE = "failed-example"


class Draft:
    """The latest text of an open rulebook, parsed, and the faults to show in it.

    It keeps worded faults from one edit to the next, so each language needs a draft of its own.
    """

    def __init__(self, source: dsl.Source) -> None:
        self.parsed: Parsed = {}
        self._rows: ParsedRows = {}
        self.document = parse_draft(source, self.parsed, self._rows)
        self.faults: list[Diagnostic] = []
        self.program: typed.Program | None = None

    def edit(self, text: str, unsaved: Mapping[str, str] | None = None) -> None:
        """Takes a new text. Only the edited variants are checked: other faults are kept."""
        earlier = self.document
        unsaved = earlier.source.unsaved if unsaved is None else unsaved
        self.document = parse_draft(
            evolve(earlier.source, text=text, unsaved=unsaved), self.parsed, self._rows
        )
        old, new = earlier.source.text.split("\n"), self.document.source.text.split("\n")
        above = _shared_lines(old, new)
        below = _shared_lines(old[above:][::-1], new[above:][::-1])
        if lacks_heading(self.document.source):  # Only the full check has a part's games.
            found = Findings(merged(self.document.diagnostics), [])
        else:
            found = queries.check_near(self.document, above + 1)
        self.program = found.program
        faults = {(each.span, each.code): each for each in found.faults}
        for fault in set(self.faults) - set(merged(earlier.diagnostics)):
            span = fault.span
            if span.file or fault.code == FAILED_EXAMPLE:
                continue
            if span.line > len(old) - below:
                shift = len(new) - len(old)
                span = evolve(span, line=span.line + shift, end_line=span.end_line + shift)
            elif span.end_line > above:
                continue
            is_checked = any(holds_line(each, span.line) for each in found.checked)
            if not is_checked or (fault.severity == "warning" and not fault.examples):
                faults.setdefault((span, fault.code), evolve(fault, span=span))
        self.faults = _once_each(faults.values())


def parse_draft(
    source: dsl.Source, earlier: Parsed | None = None, rows: ParsedRows | None = None
) -> dsl.Document:
    return dsl.parse(source, earlier, rows=rows, as_part=lacks_heading(source))


def _once_each(faults: Collection[Diagnostic]) -> list[Diagnostic]:
    """Leaves out what one example misses, if a message about several examples already says it."""
    several = {each.gist for each in faults if each.examples[1:]}
    return sorted(each for each in faults if len(each.examples) != 1 or each.gist not in several)


def _shared_lines(old: list[str], new: list[str]) -> int:
    """How many lines both start with."""
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def all_faults(
    document: dsl.Document, with_examples: bool, buffers: Buffers = NO_BUFFERS
) -> list[Diagnostic]:
    """Runs the full check, and if asked, the examples. A part is checked in each of its games."""
    if lacks_heading(document.source):
        return _faults_of_part(document, buffers)
    faults = dsl.check(document)
    if with_examples and not has_errors(faults):
        try:
            faults += _failed_examples(document)
        except dsl.RulebookError as error:  # Some faults show only under an example's numbers.
            faults += error.diagnostics
    return sorted(set(faults))


def _faults_of_part(part: dsl.Document, buffers: Buffers) -> list[Diagnostic]:
    source, path = part.source, readers.path_of(part.source)
    games = readers.games_reading(path, {**buffers, path: source.typed}) if path else {}
    if not games and readers.has_play(source):
        return dsl.check(dsl.parse(source))
    faults = {(each.span, each.code): each for each in merged(part.diagnostics)}
    for game_path, game in games.items():
        for fault in dsl.check(game):
            if game_path.parent / fault.span.file == path:
                own = evolve(fault, file=source.name, span=evolve(fault.span, file=""))
                faults.setdefault((own.span, own.code), own)
    return sorted(faults.values())


def _failed_examples(document: dsl.Document) -> Iterator[Diagnostic]:
    from interpreter.api.rulebook import Rulebook  # The engine is not needed until a save.
    from interpreter.lab.examples.verdicts import run_examples

    for result in run_examples(Rulebook(document.source)):
        if (failure := result.failure) and not failure.faults:  # The check has reported those.
            message = words.FAILED_EXAMPLE.format(name=result.name, happened=failure.summary)
            values = (
                words.VALUE.format(written=part, value=value) for part, value in failure.values
            )
            span = failure.span
            yield Diagnostic(
                document.file_on_disk(span),
                span,
                "error",
                FAILED_EXAMPLE,
                message,
                "\n".join(values),
            )
