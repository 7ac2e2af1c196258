"""Fills a table such as `cards Spell from "spells.xlsx"` with the file's headings and rows."""

import re
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from attrs import evolve, fields

from dsl import syntax
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.diagnostics.phrases import in_quotes
from dsl.imports.attachments import Attachments
from dsl.imports.card_lists.delimited import as_standard_csv, read_delimited
from dsl.imports.card_lists.raw_cells import Cells, RawCell, Rows, filled, has_heading, name_column
from dsl.imports.card_lists.selections import has_line, name_heading, selected
from dsl.imports.card_lists.tidying import Vocabulary, tidied
from dsl.limits import MAX_LIST_CELLS
from dsl.parsing.cells import read_grid, unquoted
from dsl.parsing.counting import with_counted_cells
from dsl.parsing.parser import ParsedRows, parse_cell
from dsl.text.span import Span, split_sheet
from dsl.text.spelling import closest, letters, quoted

AnyNode = TypeVar("AnyNode", bound=syntax.Node)
ParsedRow = tuple[Cells, syntax.Row]

_CELL = attrgetter("span.cell")
_NAMES_CARDS = re.compile("name|nom|title|titre|^card$|^carte$")


def read_card_list(
    table: syntax.Table,
    files: Attachments,
    vocabulary: Vocabulary,
    report: FaultReport,
    earlier: ParsedRows | None = None,
) -> syntax.Table:
    """Fills `table` from its file. Raises SourceFault if the file cannot be read as a list."""
    path = table.file
    assert path is not None
    listed = _rows(table, path, files)
    if len(listed) * len(listed[0]) > MAX_LIST_CELLS:
        raise SourceFault("bad-list.cells", path.span, name=path.shown)
    is_named = _has_name_heading(table, listed[0]) or name_heading(table)
    if not (is_named or has_line(table, syntax.NumberRows)):  # Only YAML gets this far.
        report.doubt(_no_names(path, [raw.text for raw in listed[0]]))
    cards = selected(table, listed, report)
    read, notes = tidied(table, cards, vocabulary, report)
    if earlier is None:
        parsed = [_row(row, report) for row in read]
    else:
        parsed = list(_reusing(read, report, earlier.setdefault(table.name.text, {})))
    headings, body = read_grid(parsed, report)
    titles = tuple(syntax.Name(each.text, span=each.span) for each in notes[0])
    rows = (
        syntax.Row((*row.cells, *map(_note, more)), span=row.span)
        for row, more in zip(body, notes[1:], strict=True)
    )
    names = tuple(title.text for title in titles)
    whole = evolve(table, headings=headings + titles, rows=tuple(rows), notes=names)
    return with_counted_cells(whole, report)


def _rows(table: syntax.Table, path: syntax.Text, files: Attachments) -> Rows:
    match path.shown.lower().rpartition(".")[2]:
        case "csv" | "tsv":
            is_headings = partial(_has_name_heading, table)
            file = files.beside(path, partial(as_standard_csv, is_headings=is_headings))
            return _only_list(table, path, {file: files.texts[file]})[1]
        case "yaml" | "yml":
            from dsl.imports.card_lists.yaml_lists import read_yaml, with_nulls_quoted

            file = files.beside(path, with_nulls_quoted)
            if rows := read_yaml(files.texts[file], file):
                return rows
            raise _no_names(path, [])
        case "xlsx" | "ods":
            from dsl.imports.card_lists.workbooks import read_workbook

            # The sheet that is named after the table, or else the only one that holds a list.
            sheets, wanted = files.sheets(path, read_workbook), letters(table.name.text)
            namesakes = {key: sheets[key] for key in sheets if letters(_title(key)) == wanted}
            key, rows = _only_list(table, path, namesakes or sheets)
            files.texts[key] = sheets[key]
            return rows
    raise SourceFault("cannot-bring.format", path.span, name=path.shown)


def _title(sheet: str) -> str:
    return split_sheet(sheet)[1] or ""


def _only_list(table: syntax.Table, path: syntax.Text, texts: dict[str, str]) -> tuple[str, Rows]:
    lists = {key: rows for key, text in texts.items() if (rows := _grid(table, text, key))}
    if len(lists) > 1:
        names = ", ".join(in_quotes(_title(key)) for key in lists)
        details = {"name": path.shown, "sheets": names, "table": table.name.text}
        raise SourceFault("bad-list.sheets", path.span, **details)
    if lists:
        return lists.popitem()
    grids = (rows for key, text in texts.items() if (rows := _unnamed_grid(text, key)))
    headings = [raw.text for raw in next(grids, [[]])[0] if raw.text]
    if chosen := name_heading(table):
        close = closest(chosen.shown, headings)
        raise SourceFault("bad-table.no-column", chosen.span, name=chosen.shown, suggestion=close)
    raise _no_names(path, headings)


def _no_names(path: syntax.Text, headings: list[str]) -> SourceFault:
    if not headings:
        return SourceFault("bad-list.headings", path.span, name=path.shown)
    likely = next((each for each in headings if _NAMES_CARDS.search(letters(each))), headings[0])
    return SourceFault("bad-list.no-names", path.span, name=path.shown, heading=quoted(likely))


def _has_name_heading(table: syntax.Table, row: Cells) -> bool:
    chosen = name_heading(table)
    return bool(chosen and has_heading(row, chosen.shown)) or name_column(row) is not None


def _grid(table: syntax.Table, text: str, file: str) -> Rows:
    """The rows from the headings down, if `text` holds a list."""
    chosen = name_heading(table)
    if chosen and (rows := read_delimited(text, file, partial(has_heading, heading=chosen.shown))):
        return rows
    if has_line(table, syntax.NumberRows):
        return _unnamed_grid(text, file)
    return read_delimited(text, file, lambda row: name_column(row) is not None)


def _unnamed_grid(text: str, file: str) -> Rows:
    """The rows of a list with no known heading. A lone cell above a wider list is its title."""
    whole = read_delimited(text, file, lambda row: filled(row) > 0)
    wide = read_delimited(text, file, lambda row: filled(row) > 1)
    is_wide = 2 * sum(filled(row) > 1 for row in wide) > sum(filled(row) > 0 for row in whole)
    return wide if is_wide else whole


def _reusing(rows: Rows, report: FaultReport, kept: dict[Span, ParsedRow]) -> Iterator[syntax.Row]:
    """Parses the rows that have changed or moved, and leaves the faultless ones in `kept`."""
    earlier = dict(kept)
    kept.clear()
    for row in rows:
        faults, (raw, parsed) = len(report.diagnostics), earlier.get(row[0].span, ([], None))
        # Spans are equal whatever their `cell`.
        if parsed is None or raw != row or list(map(_CELL, raw)) != list(map(_CELL, row)):
            parsed = _row(row, report)
        if faults == len(report.diagnostics):
            kept[row[0].span] = row, parsed
        yield parsed


def _row(row: Cells, report: FaultReport) -> syntax.Row:
    return syntax.Row(tuple([_cell(raw, report) for raw in row]), span=row[0].span)


def _cell(raw: RawCell, report: FaultReport) -> syntax.Cell:
    cell = parse_cell(raw.text, raw.span, report)
    if "(" in raw.text:  # Only a call is made of tokens, which know nothing of cells.
        cell = _placed(cell, raw.span.cell)
    return evolve(cell, lines=unquoted(raw.lines)) if raw.lines else cell


def _note(raw: RawCell) -> syntax.Cell:
    """The cell of a note, whose words are never split at commas, nor read as numbers."""
    text, span = unquoted(raw.text), raw.span
    is_bare = text == raw.text
    item = syntax.Name(text, span=span) if is_bare else syntax.Text((text,), text, span=span)
    items = (item,) if text else ()
    return syntax.Cell(text, items, unquoted(raw.lines), span=span)


def _placed(node: AnyNode, cell: tuple[int, int] | None) -> AnyNode:
    """Gives each part of a cell its row and column, for the messages about it."""
    span = node.span
    placed = Span(span.line, span.column, span.end_line, span.end_column, span.file, cell)
    changes: dict[str, Any] = {"span": placed}
    for field in fields(type(node)):
        held = getattr(node, field.name)
        if isinstance(held, syntax.Node):
            changes[field.name] = _placed(held, cell)
        elif isinstance(held, tuple):
            changes[field.name] = tuple(
                _placed(item, cell) if isinstance(item, syntax.Node) else item for item in held
            )
    return evolve(node, **changes)
