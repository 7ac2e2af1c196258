"""Finds the condition at which two games part: the first that holds in one and not in the other."""

from collections.abc import Iterator

from attrs import frozen

from dsl import Span
from dsl.languages import ENGLISH, speaking
from dsl.text.printable import printable
from interpreter.api.rulebook import new_machine
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import ExplanationLog, Purpose, Reading
from interpreter.lab.diff.lockstep import Divergence, Lockstep, LockstepGame, Settle, Version


@frozen
class PartingCondition:
    """A condition as the new version writes it, and the version in which it `holds`."""

    text: str
    holds: str
    file: str
    line: int


@speaking(ENGLISH.code)
def parting_condition(
    lockstep: Lockstep, found: Divergence, settle: Settle
) -> PartingCondition | None:
    """Looks among the conditions that the last move tested, while both versions test the same."""
    if not found.keys:
        return None
    old, new = (_tested(lockstep, each, found, settle) for each in (lockstep.old, lockstep.new))
    for (was, before, _), (now, after, span) in zip(old, new, strict=False):
        if lockstep.common(was) != lockstep.common(now):
            break
        if before != after:
            file = lockstep.new.document.file_of(span)
            return PartingCondition(printable(now), "old" if before else "new", file, span.line)
    return None


def _tested(
    lockstep: Lockstep, version: Version, found: Divergence, settle: Settle
) -> Iterator[tuple[str, bool, Span]]:
    document = version.document
    machine = new_machine(document, settle(document.outline), optimise=False, explain=True)
    game = LockstepGame(Version(document, machine), found.seed, lockstep.common)
    for key in found.keys[:-1]:
        game.choose(key)
    trace_of(game.state).explanation_log = log = ExplanationLog(game.state)
    game.choose(found.keys[-1])
    for entry in log.entries:
        if entry.purpose is Purpose.CONDITION and isinstance(reading := entry.what, Reading):
            span = reading.span
            if span.is_written and span.line == span.end_line:
                yield document.written(span), game.formatter.part(reading.value) == "yes", span
