"""Draws horizontal bar charts with error bars.

The labels are HTML beside the SVG, so that long ones wrap and every writing system is shown well.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple
from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports as words
from interpreter.catalogue.formats import from_to
from interpreter.publish.html.markup import el
from interpreter.publish.html.scales import ChartUnit, Scale, scale_from_zero, svg_length


class ChartMark(NamedTuple):
    """A value to draw, and its confidence interval if it has one."""

    value: float
    bounds: tuple[float, float] | None = None

    @property
    def extent(self) -> tuple[float, ...]:
        return (self.value, *(self.bounds or ()))

    def margin(self, unit: ChartUnit) -> str:
        if self.bounds is None:
            return words.NO_FIGURE
        return from_to(*map(unit.exact, self.bounds))


class ChartRow(NamedTuple):
    """One row of a chart, with a mark for each version, or None where a version has no value.

    `flag` says why the row stands out. The reference line skips a row that is `aside`, and moves to
    `fair` for a row that has one. A row with no marks is a remark.
    """

    label: str
    marks: Sequence[ChartMark | None]
    flag: str = ""
    aside: bool = False
    fair: float | None = None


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
    scale = scale_from_zero(values_to_fit(rows, reference), unit)
    versions = max(len(row.marks) for row in rows)
    return el(
        "figure.bars",
        el("figcaption", caption, legend(versions)),
        reference
        and el("div.line", _reference_label(reference, rows[0], scale), aria_hidden="true"),
        el("ul", (_row(row, unit, scale, reference) for row in rows)),
        el("div.line", _axis(scale, unit), aria_hidden="true"),
    )


def values_to_fit(rows: Sequence[ChartRow], reference: Reference | None) -> list[float]:
    """Returns every value that the axis must have room for."""
    marks = [value for row in rows for mark in row.marks if mark for value in mark.extent]
    return marks + [end for row in rows if reference for end in reference.ends(row)]


def legend(versions: int) -> Element | None:
    if versions == 1:
        return None
    names = zip(series(versions), words.VERSIONS, strict=True)
    return el("span.legend", (el(f"span.{kind}", name) for kind, name in names))


def series(versions: int) -> tuple[str, ...]:
    """Returns the CSS class of each version's marks."""
    return ("new",) if versions == 1 else ("old", "new")


def _row(row: ChartRow, unit: ChartUnit, scale: Scale, reference: Reference | None) -> Element:
    if not row.marks:
        return el("li.line", el("span.muted", row.label))
    figures = [unit.spell(mark.value) if mark else words.NO_FIGURE for mark in row.marks]
    ends = [scale.share(end) for end in reference.ends(row)] if reference else []
    drawing = el(
        "svg",
        (_vertical_line("grid", scale.share(tick)) for tick in scale.ticks),
        _band(*ends) if ends[1:] else None,
        _bars(row.marks, scale),
        (_vertical_line("reference", end) for end in ends if not ends[1:] or 0 < end < 1),
        role="img",
        aria_label=words.THEN.join(aria_text(mark, unit) for mark in row.marks),
    )
    kinds = {"flagged": row.flag, "pair": len(figures) > 1, "aside": row.aside}
    return el(
        ".".join(["li.line", *(kind for kind, applies in kinds.items() if applies)]),
        el("span.name", el("bdi", row.label), row.flag and [" ", el("em.flag", row.flag)]),
        drawing,
        el("span.figures", (el("span", each) for each in figures), aria_hidden="true"),
    )


def aria_text(mark: ChartMark | None, unit: ChartUnit) -> str:
    """Describes a mark for a screen reader."""
    if mark is None:
        return words.NOT_THERE
    if mark.bounds is None:
        return unit.spell(mark.value)
    low, high = map(unit.spell, mark.bounds)
    return words.LIKELY.format(value=unit.spell(mark.value), low=low, high=high)


def _bars(marks: Sequence[ChartMark | None], scale: Scale) -> Iterator[Element]:
    middles, thickness = ((0.5,), 0.56) if len(marks) == 1 else ((0.31, 0.69), 0.32)
    for mark, kind, middle in zip(marks, series(len(marks)), middles, strict=True):
        if mark is None:
            continue
        start, end = sorted((scale.share(0), scale.share(mark.value)))
        across = {"y": svg_length(middle - thickness / 2), "height": svg_length(thickness)}
        yield el(f"rect.{kind}", x=svg_length(start), width=svg_length(end - start), rx=2, **across)
        if mark.bounds and mark.bounds[0] < mark.bounds[1]:
            low, high = (svg_length(scale.share(bound)) for bound in mark.bounds)
            top, level, bottom = (svg_length(middle + side * thickness / 4) for side in (-1, 0, 1))
            yield el(
                "g.doubt",
                el("line", x1=low, x2=high, y1=level, y2=level),
                (el("line", x1=x, x2=x, y1=top, y2=bottom) for x in (low, high)),
            )


def _band(start: float, end: float) -> Element:
    return el("rect.band", x=svg_length(start), width=svg_length(end - start), height="100%")


def _vertical_line(kind: str, share: float) -> Element:
    return el(f"line.{kind}", x1=svg_length(share), x2=svg_length(share), y2="100%")


def _reference_label(reference: Reference, first: ChartRow, scale: Scale) -> Element:
    share = fmean(map(scale.share, reference.ends(first) or [reference.value]))
    anchor = "start" if share < 0.15 else "end" if share > 0.85 else "middle"
    label = el("text.reference", reference.label, x=svg_length(share), y=13, text_anchor=anchor)
    return el("svg.axis", label)


def _axis(scale: Scale, unit: ChartUnit) -> Element:
    labels = (
        el("text", unit.tick(tick), x=svg_length(scale.share(tick)), y=15) for tick in scale.ticks
    )
    return el("svg.axis", labels)
