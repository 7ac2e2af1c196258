"""The report of `simulate --matchups` as an HTML page."""

from xml.etree.ElementTree import Element

from interpreter.catalogue import html_reports
from interpreter.catalogue import matchups as words
from interpreter.catalogue.formats import counted, percent
from interpreter.lab.matchups import MatchupReport
from interpreter.lab.metrics.estimates import Figure
from interpreter.publish.html.charts import ChartRow, Reference, bar_chart
from interpreter.publish.html.document import key_finding, legend_section, page, section
from interpreter.publish.html.markup import el
from interpreter.publish.html.scales import ChartUnit
from interpreter.publish.text.matchups import grid, likely_range

WIDE_GAP = 0.1
"""From an even share. A cell beyond it is shaded more deeply."""


def matchups_page(report: MatchupReport, command: str) -> str:
    """Returns the page. `command` makes the same report again."""
    games = html_reports.GAMES_AND_SEED.format(
        games=counted(report.games, "game"), seed=report.seed
    )
    about = [report.setup.heading(), games, *[words.INTERRUPTED] * report.interrupted]
    found = [key_finding(each.text, each.tone, each.topic) for each in report.findings]
    body = [el("pre.command", str(each.stop.fault)) for each in report.stops if each.stop.fault]
    if report.matchups:
        ranked = sorted(report.decks, key=lambda each: -each.share.value)
        labels = dict(zip(report.names, report.labels, strict=True))
        rows = [ChartRow(labels[each.deck], [each.share]) for each in ranked]
        even = Reference(report.even_share, words.EVEN)
        chart = bar_chart(rows, ChartUnit.SHARE, words.OVERALL_CAPTION, even)
        body.append(section("matchups", words.GRID, [words.GRID_NOTE], _heat_map(report)))
        body += section("decks", words.OVERALL, (), chart), legend_section()
    return page(words.KIND, report.label, about, found, body, command)


def _heat_map(report: MatchupReport) -> Element:
    head = el("tr", (el("th", name, scope="col") for name in (words.DECK, *report.labels)))
    rows = (
        el("tr", el("th", name, scope="row"), (_cell(n, report.even_share) for n in figures[:-1]))
        for name, figures in zip(report.labels, grid(report), strict=True)
    )
    table = el("table.heat", el("thead", head), el("tbody", rows))
    return el("div.scroll", table, tabindex=0, role="group", aria_label=words.GRID)


def _cell(figure: Figure | None, even: float) -> Element:
    """Only a share whose whole range lies to one side is shaded."""
    if figure is None:
        return el("td", words.NO_FIGURE)
    shade = ".above" if figure.value > even else ".below"
    shade += ".far" * (abs(figure.value - even) > WIDE_GAP)
    content = el("b", percent(figure.value, compact=True)), " ", el("small", likely_range(figure))
    return el("td" + shade * figure.excludes(even), content)
