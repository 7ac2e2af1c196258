"""What `settle`, the language server and the studio say of rulings that were settled."""

from collections.abc import Iterator

from dsl.settings.values import as_settings
from interpreter.catalogue import settling as words
from interpreter.lab.settling import Settled


def settled_lines(result: Settled) -> Iterator[str]:
    """A sentence a line. The items of a list are indented."""
    if not result.changed:
        yield words.NO_CHANGE
        return
    if result.settled:
        yield words.SETTLED.format(answers=as_settings(result.settled))
    if result.decided:
        yield words.DECIDED.format(answers=as_settings(result.decided))
        yield from [] if result.keep else [words.WHY_DECIDED]
    for wording, names in (
        (words.IDLE, result.idle),
        (words.PRESETS_REMOVED, result.presets_removed),
        (words.PRESETS_CHANGED, result.presets_changed),
    ):
        if names:
            yield wording.format(names=", ".join(names))
    if removed := len(result.examples_removed):
        yield words.EXAMPLES_REMOVED.format(examples=words.EXAMPLES.format(count=removed))
    if assuming := result.examples_assuming:
        wording = words.EXAMPLES_PINNED if result.keep else words.EXAMPLES_UNFIT
        yield wording.format(examples=words.EXAMPLES.format(count=len(assuming)))
        yield from (f"  {name}" for name in assuming)
    if result.failing:
        yield words.STILL_FAILING.format(examples=words.EXAMPLES.format(count=len(result.failing)))
    yield from (words.NEW_WARNING.format_map(warning) for warning in result.warnings)
    if result.departs:
        yield words.REREAD
    yield words.LEFT.format(count=len(result.open))
