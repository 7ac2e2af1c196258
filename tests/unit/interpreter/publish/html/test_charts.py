"""Where a chart puts its marks, read back against its own axis."""

import random

import pytest

from interpreter.lab.metrics.estimates import Figure
from interpreter.publish.html.charts import ChartRow, Reference, bar_chart, line_chart
from interpreter.publish.html.scales import ChartUnit, scale_for


def number(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%"))


def ruler(labels, coordinate):
    """From a place in the drawing to a figure, as a reader would find it from the labels."""
    ends = [(number(each.get(coordinate)), number(each.text)) for each in (labels[0], labels[-1])]
    (start, low), (end, high) = ends
    return lambda at: pytest.approx(low + (high - low) * (at - start) / (end - start), abs=0.1)


def test_bars_margins_and_the_reference_stand_where_the_axis_says():
    rows = [
        ChartRow("Up", [Figure(0.17, 0.12, 0.23, 100)]),
        ChartRow("Down", [Figure(-0.08, None, None, 1)]),
    ]
    chart = bar_chart(rows, ChartUnit.POINTS, "Effect", Reference(0.05, "fair"))
    at = ruler(chart[-1].findall(".//text"), "x")
    up, down = ((number(bar.get("x")), number(bar.get("width"))) for bar in chart.iter("rect"))
    assert (at(up[0]), at(sum(up)), at(down[0]), at(sum(down))) == (0, 17, -8, 0)
    [error_bar] = chart.findall(".//g[@class='doubt']")
    assert [at(number(error_bar[0].get(end))) for end in ("x1", "x2")] == [12, 23]
    assert at(number(chart.find(".//line[@class='reference']").get("x1"))) == 5


def test_a_curve_spaces_its_points_by_value_and_breaks_where_one_has_no_figure():
    heights = {1: 30, 2: 45, 5: None, 9: 20}
    rows = [ChartRow(str(value), [y and Figure(y, None, None, 1)]) for value, y in heights.items()]
    chart = line_chart(rows, list(heights), ChartUnit.NUMBER, "Length", "stake")
    up = ruler(chart.findall(".//text[@class='up']"), "y")
    across = ruler(chart.findall(".//text[@dy]"), "x")
    points = [(across(number(p.get("cx"))), up(number(p.get("cy")))) for p in chart.iter("circle")]
    assert points == [(1, 30), (2, 45), (9, 20)]
    assert len(chart.findall(".//line[@class='curve']")) == 1


@pytest.mark.parametrize("unit", ChartUnit)
def test_an_axis_holds_any_figures_with_a_few_labels_that_differ(unit):
    chance = random.Random(1)
    for _ in range(300):
        size = 10 ** chance.randint(-4, 9)
        values = [0] + [chance.choice([0, chance.uniform(-size, size)]) for _ in range(3)]
        ticks = scale_for(values, unit).ticks
        assert ticks[0] <= min(values) and max(values) <= ticks[-1]
        assert 2 <= len(ticks) == len(set(map(unit.tick, ticks))) <= 7


def test_a_rare_share_is_not_spelt_as_never_nor_a_common_one_as_always():
    spelt = [ChartUnit.SHARE.spell(share) for share in (0, 0.0002, 0.004, 0.614, 0.996, 0.9999, 1)]
    assert spelt == ["0%", "<0.1%", "0.4%", "61%", "99.6%", ">99.9%", "100%"]
