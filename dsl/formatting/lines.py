"""Lays a rulebook out line by line, so that its comments and line breaks stay where they are."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from attrs import define, evolve

from dsl import syntax
from dsl.diagnostics.diagnostic import RulebookError, has_errors
from dsl.diagnostics.faults import FaultReport
from dsl.formatting.spacing import Place, RawLine, spaced
from dsl.parsing.cells import is_divider, split_comment, written_cells
from dsl.parsing.indentation import LogicalLine, lay_out, margin_of
from dsl.parsing.parser import parse_tree
from dsl.text.source import LINE_END, Source, clean

INDENT = "  "


@define
class _OutputLine:
    """One line of the file. `depth` is None until a comment or a blank line is given one."""

    margin: int
    code: str = ""
    comment: str = ""
    depth: int | None = None
    table: int | None = None
    """The line that opens the table that it is a row of."""


def format_text(source: Source) -> str:
    """Formats a rulebook, without reading its imports. Raises RulebookError at a syntax error."""
    report = FaultReport(source.name)
    tree = parse_tree(source.text, report)
    faults = [*report.diagnostics, *(evolve(x, severity="error") for x in report.of_examples)]
    if has_errors(faults):
        raise RulebookError(sorted(faults), source.text)
    typed = LINE_END.sub("\n", source.typed)
    text = laid_out(typed, tree)
    # The rules matter more than their layout: a text that would read differently stays as it is.
    return text if parse_tree(clean(text), FaultReport(source.name)) == tree else typed


def laid_out(text: str, tree: syntax.Rulebook) -> str:
    spans = (node.span for node in syntax.walk(tree) if isinstance(node, syntax.Expression))
    rows = _rows(text, {(span.line, span.column) for span in spans})
    _place_comments(rows)
    _align_tables(rows)
    return "".join(f"{line}\n" for line in _lines(rows))


def _rows(text: str, expressions: set[Place]) -> list[_OutputLine]:
    cleaned = clean(text)
    written = cleaned.split("\n")
    typed = [RawLine(*pair) for pair in zip(text.split("\n"), written, strict=True)]
    rows = [_OutputLine(len(margin_of(row))) for row in written]
    lines, comments = lay_out(cleaned, "")
    for comment in comments:
        at = comment.span.line - 1
        rows[at].comment = typed[at].starting_at(comment.span.column)

    def fill(lines: Sequence[LogicalLine], depth: int, opener: int) -> None:
        for line in lines:
            tokens = (
                line.tokens[:-1] if line.children and line.tokens[-1].says(":") else line.tokens
            )
            for number, group in groupby(tokens, key=lambda token: token.span.line):
                row, own = rows[number - 1], list(group)
                runs_on = number != line.span.line and not own[0].says(")", "]")
                # Twice as far if a block follows, so that the two are told apart.
                row.depth = depth + runs_on * (2 if line.children else 1)
                if "ROW" in own[0].terminals:
                    row.code, row.table = typed[number - 1].starting_at(own[0].span.column), opener
                else:
                    row.code = spaced(own, typed[number - 1], expressions)
            fill(line.children, depth + 1, line.span.line)

    fill(lines, 0, 0)
    above = _OutputLine(0)
    for row, raw in zip(rows, written, strict=True):
        cells = split_comment(raw.strip())[0]
        if cells.startswith("|") and is_divider(cells) and above.table is not None:
            row.code, row.depth, row.table = cells, above.depth, above.table
        above = row if row.code else above
    return rows


def _place_comments(rows: Sequence[_OutputLine]) -> None:
    """Indents each comment like the line below it, unless it stood further in than that line."""
    code = [row for row in rows if row.code]
    passed = 0
    for row in rows:
        passed += bool(row.code)
        if row.comment and not row.code:
            below = code[passed] if passed < len(code) else _OutputLine(0, depth=0)
            row.depth = below.depth
            if row.margin > below.margin and passed:
                row.depth = max(code[passed - 1].depth or 0, below.depth or 0)


def _align_tables(rows: Sequence[_OutputLine]) -> None:
    in_tables = (row for row in rows if row.table is not None)
    for _, group in groupby(in_tables, key=lambda row: row.table):
        table = list(group)
        for row, code in zip(table, aligned([row.code for row in table]), strict=True):
            row.code = code


def _lines(rows: Sequence[_OutputLine]) -> Iterator[str]:
    """The output lines, with at most two blank ones between declarations and one in a block."""
    blanks, started = 0, False
    for row in rows:
        if row.depth is None:
            blanks += started
            continue
        yield from [""] * min(blanks, 1 if row.depth else 2)
        yield INDENT * row.depth + "  ".join(filter(None, (row.code, row.comment)))
        blanks, started = 0, True


def aligned(rows: Sequence[str]) -> list[str]:
    """Aligns `rows`, which are given as typed, from the first bar to the end of the line."""
    from rich.cells import cell_len  # An emoji is two columns wide. Only `fmt` needs to know.

    grid = [None if is_divider(row) else _typed_cells(row) for row in rows]
    columns = zip(*(cells for cells in grid if cells is not None), strict=True)
    widths = [max(map(cell_len, column)) for column in columns]

    def line(cells: list[str] | None) -> str:
        if cells is None:
            return "|" + "".join("-" * (width + 2) + "|" for width in widths)
        pairs = zip(cells, widths, strict=True)
        return "|" + "".join(f" {cell}{' ' * (width - cell_len(cell))} |" for cell, width in pairs)

    return [line(cells) for cells in grid]


def _typed_cells(row: str) -> list[str]:
    """Splits a row as typed. The cleaned row shows where, since a quoted cell may hold bars."""
    pieces = iter(row.split("|")[1:])
    cells = written_cells(split_comment(clean(row).strip())[0])
    return ["|".join(islice(pieces, cell.count("|") + 1)).strip(" \t") for cell in cells]
