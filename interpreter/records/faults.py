"""Turns a fault raised during play into a PlayFault, which reads like a diagnostic."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dsl import Diagnostic, Document, Span
from dsl.diagnostics.diagnostic import excerpt, with_cell
from dsl.text.printable import printable
from dsl.text.span import NOWHERE
from interpreter.catalogue import faults as words
from interpreter.kernel.faults import Cause, Fault
from interpreter.records.wording import player_name


class PlayFault(Exception):
    """A rule that could not be played. `lines` are the rulebook's, innermost first.

    `str()` shows it with those lines, as `check` shows a diagnostic.
    """

    def __init__(self, diagnostic: Diagnostic, lines: tuple[int, ...], shown: str) -> None:
        super().__init__(diagnostic, lines, shown)
        self.diagnostic = diagnostic
        self.code = diagnostic.code
        self.message = diagnostic.message
        self.hint = diagnostic.hint
        self.lines = lines
        self._shown = shown

    def __str__(self) -> str:
        return self._shown


def word_fault(fault: Fault, document: Document) -> PlayFault:
    key, details = fault.cause.value, fault.details
    if fault.cause is Cause.NO_MOVE and isinstance(details[0], int):
        details = (player_name(details[0]),)
    elif fault.cause is Cause.HOOK_LOOP and details[0] is None:
        key += ".rule"
    elif fault.cause is Cause.LONG_LIST and details:
        key += ".range"
    elif fault.cause is Cause.ENDLESS and details:
        key += ".calls"
    message, hint = words.FAULTS[key].worded(*details)
    message = printable(message.strip())
    span = fault.spans[0] if fault.spans else NOWHERE
    file, message = document.file_on_disk(span), with_cell(span, message)
    diagnostic = Diagnostic(file, span, "error", fault.cause.value, message, hint)
    shown = [document.render(diagnostic) if fault.spans else diagnostic.render()]
    if len(fault.spans) > 1:
        shown += [f"  {words.REACHED_FROM}", *_callers(fault.spans, document)]
    return PlayFault(diagnostic, tuple(each.line for each in fault.spans), "\n".join(shown))


def _callers(spans: Sequence[Span], document: Document) -> Iterator[str]:
    for inner, span in pairwise(spans):
        if span.file != inner.file:
            yield f"  {printable(document.file_of(span))}:"
        yield from excerpt(document.text_of(span), span)[:1]
