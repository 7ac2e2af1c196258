"""The parts that every report page has: its frame, sections, findings, legend and tables."""

import base64
import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from dsl.languages import current_language
from interpreter.catalogue import html_reports as words
from interpreter.lab.playtest.report import Tone
from interpreter.publish.html.charts import error_bar
from interpreter.publish.html.markup import Content, el

MAX_TABLE_ROWS = 400
"""The most rows in one table, to keep the page small."""

_TONE_SIGNS = {"problem": "!", "note": "i", "fine": "✓", "unsure": "?"}
_TONE_CLASSES = {"problem": "wary", "note": "plain", "fine": "good", "unsure": "unsure"}


def content_policy() -> str:
    """Returns a Content-Security-Policy that allows only the built-in style sheet."""
    digest = base64.b64encode(hashlib.sha256(_style().encode()).digest()).decode()
    return f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"


def page(
    kind: str,
    title: str,
    about: Iterable[str],
    findings: Iterable[Element],
    body: Content,
    command: str,
) -> str:
    """Returns a whole HTML document. `command` is the command line that makes it again, if any."""
    head = el(
        "head",
        el("meta", charset="utf-8"),
        el("meta", http_equiv="Content-Security-Policy", content=content_policy()),
        el("meta", name="viewport", content="width=device-width, initial-scale=1"),
        el("title", words.TITLE.format(title=title, kind=kind)),
        el("style", _style()),
    )
    header = el("header", el("p.kind", kind), el("h1", title), (el("p", line) for line in about))
    again = section("again", words.AGAIN, (), el("pre.command", command)) if command else None
    found = section("findings", words.FINDINGS, (), el("ul.findings", findings))
    main = el("main", found, body, again)
    whole = el("html", head, el("body", header, main), lang=current_language().code)
    return f"<!doctype html>\n{tostring(whole, encoding='unicode', method='html')}\n"


def is_report_page(text: str) -> bool:
    """Whether `page` made this text, in any release, going by how it starts and ends."""
    last = text.rpartition('<section id="again">')[2]
    return (
        text.startswith("<!doctype html>\n<html ")
        and '<pre class="command">cardwright ' in last
        and last.endswith("</pre></section></main></body></html>\n")
    )


def section(anchor: str, heading: str, answers: Iterable[str], *content: Content) -> Element:
    paragraphs = (el("p.answer", answer) for answer in answers)
    return el("section", el("h2", heading), paragraphs, content, id=anchor)


def key_finding(text: str, tone: Tone, anchor: str | None = None) -> Element:
    """Returns a finding for the top of a page. `anchor` is the id of the section with details."""
    sign, meaning = _TONE_SIGNS[tone], words.TONES[tone]
    return el(
        "li",
        el(f"span.sign.{_TONE_CLASSES[tone]}", sign, role="img", aria_label=meaning),
        el("p", text, anchor and [" ", el("a", words.TO_CHART, href=f"#{anchor}")]),
    )


def legend_section(*more: str) -> Element:
    """Returns the section that explains how to read the charts."""
    doubt = error_bar((26, 58, 11, 11), (26, 26, 6, 16), (58, 58, 6, 16))
    samples = (
        ([el("rect.new", y=2, width=42, height=18, rx=2), doubt], words.KEY_DOUBT),
        (el("line.reference", x1=32, x2=32, y2=22), words.KEY_REFERENCE),
    )
    items = (
        el("li", el("svg", drawn, aria_hidden="true"), el("p", text)) for drawn, text in samples
    )
    return el("section.key", el("h2", words.KEY), el("ul", items), (el("p.muted", x) for x in more))


def collapsed(summary: str, *content: Content) -> Element:
    return el("details", el("summary", summary), content)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Content:
    """Returns the values of a chart as a table. The first cell of each row is its heading."""
    head = el("tr", (el("th", heading, scope="col") for heading in headings))
    body = (
        el("tr", el("th", name), (el("td", x) for x in rest))
        for name, *rest in rows[:MAX_TABLE_ROWS]
    )
    whole = el("table", el("thead", head), el("tbody", body))
    rest = len(rows) - MAX_TABLE_ROWS
    return (
        el("div.scroll", whole, tabindex=0, role="group", aria_label=headings[0]),
        el("p.muted", words.NOT_TABLED.format(count=rest)) if rest > 0 else None,
    )


@cache
def _style() -> str:
    return Path(__file__).with_name("report.css").read_text("utf-8")
