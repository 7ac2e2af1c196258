"""Draws charts with a vertical value axis: histograms, and line charts for sweeps."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports as words
from interpreter.publish.html.bars import (
    ChartMark,
    ChartRow,
    Reference,
    aria_text,
    legend,
    series,
    values_to_fit,
)
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.scales import ChartUnit, Scale, scale_for, scale_from_zero, svg_length

PHONE_AXIS_CHARACTERS = 34
"""How many characters fit along an axis on a phone."""


def column_chart(rows: Sequence[ChartRow], caption: str, across: str) -> Element:
    """Draws a column for each row's share. `across` is the title of the horizontal axis."""
    scale = scale_for(
        [0, *(mark.value for row in rows for mark in row.marks if mark)], ChartUnit.SHARE
    )
    versions, width = len(rows[0].marks), 1 / len(rows)
    thickness = 0.84 * width / versions
    columns = [
        el(
            f"rect.{kind}",
            x=svg_length((place + 0.08) * width + version * thickness),
            width=svg_length(thickness),
            y=_height(scale, mark.value),
            height=svg_length(scale.share(mark.value)),
        )
        for place, row in enumerate(rows)
        for version, (kind, mark) in enumerate(zip(series(versions), row.marks, strict=True))
        if mark and mark.value
    ]
    places = [(place + 0.5) * width for place in range(len(rows))]
    drawing = [columns, _labels(rows, places)]
    return _plot(rows, ChartUnit.SHARE, scale, drawing, [caption, legend(versions)], across)


def line_chart(
    rows: Sequence[ChartRow],
    values: Sequence[float],
    unit: ChartUnit,
    caption: str,
    across: str,
    reference: Reference | None = None,
    beside: Sequence[ChartRow] = (),
) -> Element:
    """Draws a point for each row, at the ascending `values`. A missing value breaks the line.

    The axis also has room for the rows of the charts `beside` it, so that they can be compared.
    """
    scale = scale_from_zero(values_to_fit([*rows, *beside], reference), unit)
    span = values[-1] - values[0]
    places = [0.06 + 0.88 * (value - values[0]) / span if span else 0.5 for value in values]
    drawing = [
        reference and _reference(reference, rows, places, scale),
        _line([row.marks[0] for row in rows], places, scale),
        (_point(row, place, scale) for row, place in zip(rows, places, strict=True)),
        _labels(rows, places),
    ]
    keys = [el("span.reference", reference.label)] if reference else []
    keys += [el("span.ring", row.flag) for row in rows if row.flag and row.marks[0]]
    return _plot(rows, unit, scale, drawing, [caption, el("span.legend", keys)], across)


def _reference(
    reference: Reference, rows: Sequence[ChartRow], places: Sequence[float], scale: Scale
) -> Iterator[Element]:
    """Draws the reference line in one segment for each run of points that share its height."""
    edges = [0, *((left + right) / 2 for left, right in pairwise(places)), 1]
    for ends, run in groupby(range(len(rows)), lambda number: reference.ends(rows[number])):
        numbers = list(run)
        start, end = edges[numbers[0]], edges[numbers[-1] + 1]
        if ends[1:]:
            height = svg_length(scale.share(ends[1]) - scale.share(ends[0]))
            yield el("rect.band", y=_height(scale, ends[1]), width="100%", height=height)
        for y in (_height(scale, each) for each in ends if math.isfinite(each)):
            yield el("line.reference", x1=svg_length(start), x2=svg_length(end), y1=y, y2=y)


def _plot(
    rows: Sequence[ChartRow],
    unit: ChartUnit,
    scale: Scale,
    drawing: Content,
    caption: Content,
    across: str,
) -> Element:
    descriptions = (
        f"{row.label}: {words.THEN.join(aria_text(mark, unit) for mark in row.marks)}"
        for row in rows
    )
    ticks = (
        [_grid_line(scale, tick), el("text.up", unit.tick(tick), x=-7, y=_height(scale, tick))]
        for tick in scale.ticks
    )
    return el(
        "figure.plot",
        el("figcaption", caption),
        el("svg", ticks, drawing, role="img", aria_label="; ".join(descriptions)),
        el("p.across", across),
    )


def _line(
    marks: Sequence[ChartMark | None], places: Sequence[float], scale: Scale
) -> Iterator[Element]:
    for (left, start), (right, end) in pairwise(zip(marks, places, strict=True)):
        if left and right:
            heights = {"y1": _height(scale, left.value), "y2": _height(scale, right.value)}
            yield el("line.curve", x1=svg_length(start), x2=svg_length(end), **heights)


def _point(row: ChartRow, place: float, scale: Scale) -> Iterator[Element]:
    if (mark := row.marks[0]) is None:
        return
    x, y = svg_length(place), _height(scale, mark.value)
    if mark.bounds and mark.bounds[0] < mark.bounds[1]:
        low, high = (_height(scale, bound) for bound in mark.bounds)
        left, right = svg_length(place - 0.007), svg_length(place + 0.007)
        yield el(
            "g.doubt",
            el("line", x1=x, x2=x, y1=low, y2=high),
            (el("line", x1=left, x2=right, y1=end, y2=end) for end in (low, high)),
        )
    if row.flag:
        yield el("circle.ring", cx=x, cy=y, r=9)
    yield el("circle.new", cx=x, cy=y, r=4.5)


def _labels(rows: Sequence[ChartRow], places: Sequence[float]) -> Iterator[Element]:
    """Labels the horizontal axis. Labels that would overlap on a phone need a wide page."""
    room = (max(len(row.label) for row in rows) + 1.5) / PHONE_AXIS_CHARACTERS
    on_phone = on_page = -math.inf
    for row, place in zip(rows, places, strict=True):
        if place - on_page >= room / 2.2:
            on_page, kind = place, "text.wide"
            if place - on_phone >= room:
                on_phone, kind = place, "text"
            yield el(kind, row.label, x=svg_length(place), y="100%", dy=18)


def _grid_line(scale: Scale, value: float) -> Element:
    return el("line.grid", x2="100%", y1=_height(scale, value), y2=_height(scale, value))


def _height(scale: Scale, value: float) -> str:
    return svg_length(1 - scale.share(value))
