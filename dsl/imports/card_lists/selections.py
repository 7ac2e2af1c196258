"""Applies the lines under a table that rename, skip or keep a list's rows and columns."""

import re
from collections.abc import Iterator, Sequence

from dsl import syntax
from dsl.diagnostics.catalogue import card_lists as words
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.imports.card_lists.doubtful_rows import row_doubts
from dsl.imports.card_lists.raw_cells import Cells, RawCell, Rows, name_column
from dsl.text.spelling import closest, letters, quoted

_Labels = list[syntax.Text]


def has_line(table: syntax.Table, sort: type[syntax.ListLine]) -> bool:
    return any(isinstance(line, sort) for line in table.lines)


def name_heading(table: syntax.Table) -> syntax.Text | None:
    """The heading in `read "Title" as name`."""
    return next((line.heading for line in _renamings(table) if line.column.text == "name"), None)


def kept_columns(table: syntax.Table) -> set[str]:
    """The headings that `keep column` names, as `letters`, before and after any renaming."""
    kept = {letters(label.shown) for label in _labels(table, keeps=True, of_rows=False)}
    renamed = (line for line in _renamings(table) if letters(line.heading.shown) in kept)
    return kept | {letters(line.column.text) for line in renamed}


def selected(table: syntax.Table, rows: Rows, report: FaultReport) -> Rows:
    """The headings and the cards, with a cell under each heading and their names first."""
    typed, *below = rows
    headings = _headings(table, typed, report)
    is_numbered = has_line(table, syntax.NumberRows)
    names = _name_column(table, typed, headings)
    order = [names, *(at for at, each in enumerate(headings) if each.text and at != names)]
    skips = _labels(table, keeps=False, of_rows=True)
    skipped = {_key(label.shown) for label in skips}
    skips_unnamed = has_line(table, syntax.SkipUnnamed)

    body: Rows = []
    after_gaps: set[int] = set()
    labels: list[str] = []
    for row in below:
        texts = [raw.text for raw in row]
        if not any(texts) or texts == [raw.text for raw in typed]:  # Repeated on a new page.
            after_gaps.add(len(body))
            continue
        # Some programs leave out the empty cells at the end of a row.
        cells = [row[at] if at < len(row) else RawCell("", row[-1].span) for at in order]
        labels.append(cells[0].text or next(filter(None, texts)))
        if _key(labels[-1]) in skipped or (skips_unnamed and not cells[0].text):
            continue
        if extra := [raw for raw in row[len(typed) :] if raw.text]:
            report.note("bad-list.long", extra[0].span, columns=len(typed))
        if any(cell.text for cell in cells):
            body.append(cells)
    _report_unmatched(skips, labels, "row", report)

    first = [headings[at] for at in order]
    if typed[0].span.cell is not None:  # Only a grid has totals and sections.
        body = _without_doubts(table, first, body, after_gaps, report)
    if is_numbered:
        first = [first[0], *first]
        body = [
            [row[0]._replace(text=f"{table.name.shown} {number}"), *row]
            for number, row in enumerate(body, 1)
        ]
    return [[first[0]._replace(text="name"), *first[1:]], *body]


def rows_named(names: Sequence[str]) -> str:
    """The end of a `skip` or `keep` line."""
    distinct = dict.fromkeys(names)
    return f"{'rows' if len(distinct) > 1 else 'row'} {', '.join(map(quoted, distinct))}"


def _without_doubts(
    table: syntax.Table, headings: Cells, body: Rows, after_gaps: set[int], report: FaultReport
) -> Rows:
    kept = {_key(label.shown) for label in _labels(table, keeps=True, of_rows=True)}
    texts = [[cell.text for cell in row] for row in body]
    refused: set[int] = set()
    for sort, found in row_doubts([each.text for each in headings], texts, after_gaps).items():
        doubted = [at for at in found if _key(texts[at][0]) not in kept]
        names = [body[at][0] for at in doubted]
        if not names:
            continue
        listed = ", ".join(
            words.ON_ROW.format(name=x.text, row=(x.span.cell or (0,))[0]) for x in names
        )
        key = f"bad-list.{sort}{'s' * (len(names) > 1)}"
        line = rows_named([name.text for name in names])
        fault = SourceFault(key, names[0].span, name=names[0].text, names=listed, rows=line)
        if report.doubt(fault):
            refused.update(doubted)  # Their cells would only bring more errors.
            report.give_up(line, names[0].span)
    return [row for at, row in enumerate(body) if at not in refused]


def _headings(table: syntax.Table, typed: Cells, report: FaultReport) -> Cells:
    """The headings after renaming. That of a skipped column is empty."""
    present = {letters(raw.text) for raw in typed}
    skipped = _labels(table, keeps=False, of_rows=False)
    texts = [raw.text for raw in typed]
    _report_unmatched(skipped, texts, "column", report)
    for line in _renamings(table):
        # An exported list already has the new heading.
        if not present & {letters(line.heading.shown), letters(line.column.text)}:
            name, close = line.heading.shown, closest(line.heading.shown, texts)
            raise SourceFault("bad-table.no-column", line.heading.span, name=name, suggestion=close)
    new = {letters(line.heading.shown): line.column.text for line in _renamings(table)}
    new |= {letters(label.shown): "" for label in skipped}
    return [raw._replace(text=new.get(letters(raw.text), raw.text)) for raw in typed]


def _name_column(table: syntax.Table, typed: Cells, headings: Cells) -> int:
    """The column of names. In a numbered list, the one by which `skip` and `keep` name rows."""
    keys = [letters(raw.text) for raw in typed]
    if (chosen := name_heading(table)) and letters(chosen.shown) in keys:
        return keys.index(letters(chosen.shown))
    named = name_column(headings)
    return next((at for at, x in enumerate(headings) if x.text), 0) if named is None else named


def _report_unmatched(labels: _Labels, present: list[str], noun: str, report: FaultReport) -> None:
    keys = set(map(_key, present))
    for label in labels:
        # What is gone from the list need not be skipped. A near miss would let it through.
        if _key(label.shown) not in keys and (close := closest(label.shown, present)):
            key = "bad-list.skips-nothing"
            report.note(key, label.span, noun=nouns.BARE[noun], name=label.shown, suggestion=close)


def _renamings(table: syntax.Table) -> Iterator[syntax.ReadAs]:
    return (line for line in table.lines if isinstance(line, syntax.ReadAs))


def _labels(table: syntax.Table, keeps: bool, of_rows: bool) -> _Labels:
    lines = (line for line in table.lines if isinstance(line, syntax.Selection))
    return [label for x in lines if (x.keeps, x.of_rows) == (keeps, of_rows) for label in x.labels]


def _key(label: str) -> str:
    return letters(re.sub(r" *:$", "", label))
