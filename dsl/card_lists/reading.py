"""`cards Spell from "spells.xlsx"` in, that table with the file's headings and rows out."""

from collections.abc import Mapping, Set
from typing import Any, TypeVar

from attrs import evolve, fields

from dsl import syntax
from dsl.attachments import Attachments
from dsl.card_lists.delimited import read_delimited
from dsl.card_lists.entries import Entry, Rows
from dsl.card_lists.tidying import tidied
from dsl.faults import Fault, Report
from dsl.limits import MOST_LIST_CELLS
from dsl.parsing.cells import read_grid
from dsl.parsing.parser import parse_cell
from dsl.span import split_sheet
from dsl.spelling import letters

AnyNode = TypeVar("AnyNode", bound=syntax.Node)


def read_card_list(
    table: syntax.Table,
    files: Attachments,
    words: Set[str],
    names: Mapping[str, str],
    report: Report,
) -> syntax.Table:
    """Raises Fault if the file cannot be read as a list."""
    path = table.file
    assert path is not None
    listed = _rows(table.name.text, path, files)
    if not listed:
        raise Fault("bad-list.headings", path.span, name=path.shown)
    if len(listed) * len(listed[0]) > MOST_LIST_CELLS:
        raise Fault("bad-list.cells", path.span, name=path.shown)
    rows = [_row(entries, report) for entries in tidied(listed, words, names, report)]
    headings, body = read_grid(rows, report)
    return evolve(table, headings=headings, rows=body)


def _rows(table: str, path: syntax.Text, files: Attachments) -> Rows:
    match path.shown.lower().rpartition(".")[2]:
        case "csv" | "tsv":
            file = files.beside(path)
            return read_delimited(files.texts[file], file)
        case "yaml" | "yml":
            from dsl.card_lists.yaml_lists import read_yaml

            file = files.beside(path)
            return read_yaml(files.texts[file], file)
        case "xlsx" | "ods":
            return _sheet(table, path, files)
    raise Fault("cannot-bring.format", path.span, name=path.shown)


def _sheet(table: str, path: syntax.Text, files: Attachments) -> Rows:
    """The sheet that is named after the table, or else the only one that holds a list."""
    from dsl.card_lists.workbooks import read_workbook

    sheets = files.sheets(path, read_workbook)
    titles = {key: split_sheet(key)[1] or "" for key in sheets}
    namesakes = [key for key in sheets if letters(titles[key]) == letters(table)]
    lists = {key: rows for key in namesakes or sheets if (rows := read_delimited(sheets[key], key))}
    if len(lists) > 1:
        names = ", ".join(f'"{titles[key]}"' for key in lists)
        raise Fault("bad-list.sheets", path.span, name=path.shown, sheets=names, table=table)
    files.texts |= {key: sheets[key] for key in lists}
    return next(iter(lists.values()), [])


def _row(entries: list[Entry], report: Report) -> syntax.Row:
    cells = tuple(_placed(parse_cell(*entry, report), entry.span.cell) for entry in entries)
    return syntax.Row(cells, span=cells[0].span)


def _placed(node: AnyNode, cell: tuple[int, int] | None) -> AnyNode:
    """Each part of a cell knows its row and column, for the messages about it."""
    changes: dict[str, Any] = {"span": evolve(node.span, cell=cell)}
    for field in fields(type(node)):
        held = getattr(node, field.name)
        if isinstance(held, syntax.Node):
            changes[field.name] = _placed(held, cell)
        elif isinstance(held, tuple):
            changes[field.name] = tuple(
                _placed(item, cell) if isinstance(item, syntax.Node) else item for item in held
            )
    return evolve(node, **changes)
