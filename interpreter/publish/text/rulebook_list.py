"""The table that `cardwright list` prints."""

from collections.abc import Iterator, Sequence

from interpreter.catalogue import commands as words
from interpreter.catalogue.formats import from_to
from interpreter.lab.summaries import RulebookSummary
from interpreter.publish.text.layout import aligned, flowed, screen_width


def list_lines(rulebooks: Sequence[RulebookSummary]) -> Iterator[str]:
    rows = [(each.name, each.title, _players(*each.players)) for each in rulebooks]
    heading, *lines = aligned([words.LIST_HEADINGS, *rows])
    yield heading
    for line, rulebook in zip(lines, rulebooks, strict=True):
        yield line
        if rulebook.presets:
            yield from flowed(f"  {words.PRESETS} ", rulebook.presets, ", ", screen_width())


def _players(least: int, most: int) -> str:
    return str(least) if least == most else from_to(least, most)
