"""A fault in play and its rulebook in, an error worded like a diagnostic out."""

from dsl import Diagnostic, Source, Span
from dsl.diagnostics import excerpt, printable
from dsl.span import NOWHERE
from interpreter.model.faults import Cause, Fault
from interpreter.records.catalogue.faults import FAULTS, REACHED_FROM
from interpreter.records.wording import player_name


class PlayFault(Exception):
    """A rule that could not be played. `lines` are the rulebook's, innermost first."""

    def __init__(self, diagnostic: Diagnostic, spans: tuple[Span, ...], text: str) -> None:
        super().__init__(diagnostic, spans, text)
        self.diagnostic = diagnostic
        self.cause = diagnostic.code
        self.message = diagnostic.message
        self.hint = diagnostic.hint
        self.lines = tuple(span.line for span in spans)
        self._callers = spans[1:]
        self._text = text

    def __str__(self) -> str:
        shown = self.diagnostic.render(self._text if self.lines else "")
        callers = [line for span in self._callers for line in excerpt(self._text, span)[:1]]
        return "\n".join([shown, f"  {REACHED_FROM}", *callers]) if callers else shown


def word_fault(fault: Fault, source: Source) -> PlayFault:
    key, details = fault.cause.value, fault.details
    if fault.cause is Cause.NO_MOVE and isinstance(details[0], int):
        details = (player_name(details[0]),)
    elif fault.cause is Cause.HOOK_LOOP and details[0] is None:
        key += ".rule"
    wording = FAULTS[key]
    message = printable(wording.message.format(*details))
    span = fault.spans[0] if fault.spans else NOWHERE
    diagnostic = Diagnostic(source.name, span, "error", fault.cause.value, message, wording.hint)
    return PlayFault(diagnostic, fault.spans, source.text)
