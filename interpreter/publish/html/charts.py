"""Draws bar charts, histograms and line charts, as SVG.

The labels of bars are HTML beside the SVG, so that long ones wrap in any writing system.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import fmean
from typing import NamedTuple
from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports as words
from interpreter.lab.metrics.estimates import Figure
from interpreter.publish.html.markup import Content, el
from interpreter.publish.html.scales import ChartUnit, Scale, scale_for, scale_from_zero, svg_length

PHONE_AXIS_CHARACTERS = 34
"""How many characters fit along an axis on a phone."""


class ChartRow(NamedTuple):
    """One row of a chart, with a figure for each version, or None where a version has none.

    `flag` says why the row stands out. The reference line skips a row that is `aside`, and moves to
    `fair` for a row that has one. A row with no figures is a remark. `diff` judges a row by its
    `metric`, or else by its `parts`: for each version, the effect in each part of the games. `name`
    is that of its card, trait or action. `key` tells it from the chart's other rows, in both
    versions. `subject` is a key of the catalogue's SUBJECTS, where the chart's will not do.
    """

    label: str
    figures: Sequence[Figure | None]
    flag: str = ""
    aside: bool = False
    fair: float | None = None
    metric: str = ""
    name: str = ""
    parts: Sequence[tuple[float, ...]] = ((),)
    key: object = None
    subject: str = ""

    @property
    def values(self) -> list[float]:
        return [figure.value for figure in self.figures if figure]


class Reference(NamedTuple):
    """A line to compare the values with or, with `until`, a band. Its ends may be infinite."""

    value: float
    label: str
    until: float | None = None

    def ends(self, row: ChartRow) -> tuple[float, ...]:
        if row.aside:
            return ()
        if self.until is not None:
            return self.value, self.until
        return (self.value if row.fair is None else row.fair,)


def bar_chart(
    rows: Sequence[ChartRow], unit: ChartUnit, caption: str, reference: Reference | None = None
) -> Element:
    """Draws bars that start at zero. `caption` says what the axis measures."""
    scale = _fitting_scale(rows, unit, reference)
    versions = max(len(row.figures) for row in rows)
    ticks = (el("text", unit.tick(tick), x=scale.x(tick), y=15) for tick in scale.ticks)
    return el(
        "figure.bars",
        el("figcaption", caption, _legend(versions)),
        reference
        and el("div.line", _reference_label(reference, rows[0], scale), aria_hidden="true"),
        el("ul", (_row(row, unit, scale, reference) for row in rows)),
        el("div.line", el("svg.axis", ticks), aria_hidden="true"),
    )


def _fitting_scale(rows: Sequence[ChartRow], unit: ChartUnit, reference: Reference | None) -> Scale:
    """Returns an axis with room for every value, error bar and reference line."""
    figures = [figure for row in rows for figure in row.figures if figure]
    values = [value for each in figures for value in (each.value, *(each.bounds or ()))]
    values += (end for row in rows if reference for end in reference.ends(row))
    return scale_from_zero(values, unit)


def _legend(versions: int) -> Element | None:
    if versions == 1:
        return None
    names = zip(_series(versions), words.VERSIONS, strict=True)
    return el("span.legend", (el(f"span.{kind}", name) for kind, name in names))


def _series(versions: int) -> tuple[str, ...]:
    """Returns the CSS class of each version's marks."""
    return ("new",) if versions == 1 else ("old", "new")


def _row(row: ChartRow, unit: ChartUnit, scale: Scale, reference: Reference | None) -> Element:
    if not row.figures:
        return el("li.line", el("span.muted", row.label))
    spelt = [unit.spell(figure.value) if figure else words.NO_FIGURE for figure in row.figures]
    ends = [scale.share(end) for end in reference.ends(row)] if reference else []
    drawing = el(
        "svg",
        (_vertical_line("grid", scale.share(tick)) for tick in scale.ticks),
        _band(*ends) if ends[1:] else None,
        _bars(row.figures, scale),
        (_vertical_line("reference", end) for end in ends if not ends[1:] or 0 < end < 1),
        role="img",
        aria_label=_described(row, unit),
    )
    kinds = {"flagged": row.flag, "pair": len(spelt) > 1, "aside": row.aside}
    return el(
        ".".join(["li.line", *(kind for kind, applies in kinds.items() if applies)]),
        el("span.name", el("bdi", row.label), row.flag and [" ", el("em.flag", row.flag)]),
        drawing,
        el("span.figures", (el("span", each) for each in spelt), aria_hidden="true"),
    )


def _described(row: ChartRow, unit: ChartUnit) -> str:
    """Describes a row's figures for a screen reader."""

    def spoken(figure: Figure) -> str:
        if figure.bounds is None:
            return unit.spell(figure.value)
        low, high = map(unit.spell, figure.bounds)
        return words.LIKELY.format(value=unit.spell(figure.value), low=low, high=high)

    first, *second = (spoken(each) if each else words.NOT_THERE for each in row.figures)
    return words.THEN.format(before=first, after=second[0]) if second else first


def error_bar(*lines: tuple[str | int, ...]) -> Element:
    """Draws a confidence interval from its stem and its two caps, each as (x1, x2, y1, y2)."""
    return el("g.doubt", (el("line", x1=x1, x2=x2, y1=y1, y2=y2) for x1, x2, y1, y2 in lines))


def _bars(figures: Sequence[Figure | None], scale: Scale) -> Iterator[Element]:
    middles, thickness = ((0.5,), 0.56) if len(figures) == 1 else ((0.31, 0.69), 0.32)
    for figure, kind, middle in zip(figures, _series(len(figures)), middles, strict=True):
        if figure is None:
            continue
        start, end = sorted((scale.share(0), scale.share(figure.value)))
        across = {"y": svg_length(middle - thickness / 2), "height": svg_length(thickness)}
        yield el(f"rect.{kind}", x=svg_length(start), width=svg_length(end - start), rx=2, **across)
        if figure.bounds and figure.bounds[0] < figure.bounds[1]:
            low, high = map(scale.x, figure.bounds)
            top, level, bottom = (svg_length(middle + side * thickness / 4) for side in (-1, 0, 1))
            caps = ((x, x, top, bottom) for x in (low, high))
            yield error_bar((low, high, level, level), *caps)


def _band(start: float, end: float) -> Element:
    return el("rect.band", x=svg_length(start), width=svg_length(end - start), height="100%")


def _vertical_line(kind: str, share: float) -> Element:
    return el(f"line.{kind}", x1=svg_length(share), x2=svg_length(share), y2="100%")


def _reference_label(reference: Reference, first: ChartRow, scale: Scale) -> Element:
    share = fmean(map(scale.share, reference.ends(first) or [reference.value]))
    anchor = "start" if share < 0.15 else "end" if share > 0.85 else "middle"
    label = el("text.reference", reference.label, x=svg_length(share), y=13, text_anchor=anchor)
    return el("svg.axis", label)


def column_chart(rows: Sequence[ChartRow], caption: str, across: str) -> Element:
    """Draws a column for each row's share. `across` is the title of the horizontal axis."""
    scale = scale_for([0, *(value for row in rows for value in row.values)], ChartUnit.SHARE)
    versions, width = len(rows[0].figures), 1 / len(rows)
    thickness = 0.84 * width / versions
    columns = [
        el(
            f"rect.{kind}",
            x=svg_length((place + 0.08) * width + version * thickness),
            width=svg_length(thickness),
            y=scale.y(figure.value),
            height=svg_length(scale.share(figure.value)),
        )
        for place, row in enumerate(rows)
        for version, (kind, figure) in enumerate(zip(_series(versions), row.figures, strict=True))
        if figure and figure.value
    ]
    places = [(place + 0.5) * width for place in range(len(rows))]
    drawing = [columns, _labels(rows, places)]
    return _plot(rows, ChartUnit.SHARE, scale, drawing, [caption, _legend(versions)], across)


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
    scale = _fitting_scale([*rows, *beside], unit, reference)
    span = values[-1] - values[0]
    places = [0.06 + 0.88 * (value - values[0]) / span if span else 0.5 for value in values]
    drawing = [
        reference and _reference(reference, rows, places, scale),
        _line(rows, places, scale),
        (_point(row, place, scale) for row, place in zip(rows, places, strict=True)),
        _labels(rows, places),
    ]
    keys = [el("span.reference", reference.label)] if reference else []
    keys += [el("span.ring", row.flag) for row in rows if row.flag and row.values]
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
            yield el("rect.band", y=scale.y(ends[1]), width="100%", height=height)
        for y in (scale.y(each) for each in ends if math.isfinite(each)):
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
        words.LABELLED.format(label=row.label, figures=_described(row, unit)) for row in rows
    )
    ticks = (
        [el("line.grid", x2="100%", y1=y, y2=y), el("text.up", unit.tick(tick), x=-7, y=y)]
        for tick, y in zip(scale.ticks, map(scale.y, scale.ticks), strict=True)
    )
    return el(
        "figure.plot",
        el("figcaption", caption),
        el("svg", ticks, drawing, role="img", aria_label="; ".join(descriptions)),
        el("p.across", across),
    )


def _line(rows: Sequence[ChartRow], places: Sequence[float], scale: Scale) -> Iterator[Element]:
    for (left, start), (right, end) in pairwise(zip(rows, places, strict=True)):
        if left.values and right.values:
            heights = {"y1": scale.y(left.values[0]), "y2": scale.y(right.values[0])}
            yield el("line.curve", x1=svg_length(start), x2=svg_length(end), **heights)


def _point(row: ChartRow, place: float, scale: Scale) -> Iterator[Element]:
    if (figure := row.figures[0]) is None:
        return
    x, y = svg_length(place), scale.y(figure.value)
    if figure.bounds and figure.bounds[0] < figure.bounds[1]:
        low, high = map(scale.y, figure.bounds)
        left, right = svg_length(place - 0.007), svg_length(place + 0.007)
        yield error_bar((x, x, low, high), (left, right, low, low), (left, right, high, high))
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
