"""Draws the histogram of game lengths, for one playtest or two."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from dsl.languages import formatted
from interpreter.catalogue import html_reports as words
from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.headline import Bin, Length
from interpreter.publish.html.charts import ChartRow, column_chart
from interpreter.publish.html.document import table
from interpreter.publish.html.markup import Content
from interpreter.publish.html.scales import ChartUnit

MAX_COLUMNS = 40


def length_chart(lengths: Sequence[Length]) -> Element | None:
    """Returns the histogram, or None if all games are equally long."""
    if min(each.least for each in lengths) == max(each.most for each in lengths):
        return None
    return column_chart(_rows(lengths), words.OF_GAMES, words.LENGTH)


def length_table(lengths: Sequence[Length]) -> Content:
    rows = [(row.label, *map(ChartUnit.SHARE.exact, row.values)) for row in _rows(lengths)]
    return table((words.LENGTH, *(words.VERSIONS if lengths[1:] else [words.OF_GAMES])), rows)


def _rows(lengths: Sequence[Length]) -> list[ChartRow]:
    return [
        ChartRow(
            "–".join(formatted(end, ",") for end in sorted({low, high})),
            [_share(each.bins, low, high) for each in lengths],
        )
        for low, high in _common_bins(lengths)
    ]


def _common_bins(lengths: Sequence[Length]) -> Iterator[tuple[int, int]]:
    """Returns common bins: the widest of the playtests' own, repeated to cover every game."""
    widest = max((each.bins[0] for each in lengths), key=lambda bin: bin.high - bin.low)
    width = widest.high - widest.low + 1
    least, most = min(each.least for each in lengths), max(each.most for each in lengths)
    start = least - (least - widest.low) % width
    width *= 1 + (most - start) // (width * MAX_COLUMNS)
    return ((low, low + width - 1) for low in range(start, most + 1, width))


def _share(bins: Sequence[Bin], low: int, high: int) -> Figure:
    """Returns the share of games from `low` to `high`. A bin that overlaps counts in part."""
    games = sum(
        bin.games * max(0, min(high, bin.high) - max(low, bin.low) + 1) / (bin.high - bin.low + 1)
        for bin in bins
    )
    total = sum(bin.games for bin in bins)
    return Figure(games / total, None, None, total)
