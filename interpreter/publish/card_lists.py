"""Writes a rulebook's table as a card list. Text stays text, never a number or a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence, Set
from typing import Any, NamedTuple

import dsl
from dsl import syntax, typed
from dsl.checker import build
from dsl.checker.variant_combinations import settings_to_check
from dsl.imports.card_lists.doubtful_rows import row_doubts
from dsl.imports.card_lists.tidying import is_altered
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.parsing.cells import in_quotes, unquoted
from dsl.parsing.counting import number_counted
from dsl.settings.variants import active_declarations, nested_declarations
from dsl.text.spelling import letters
from dsl.typed import Sort
from interpreter.catalogue import game_page as words

Grid = list[list[str]]

_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,9}")
# Much of Europe opens CSV with semicolons between cells, so a cell may also start after one.
_WOULD_BE_FORMULA = re.compile(r"(?:^|(?<=[;\t\n]))(?=[=+\-@'])")
_LOOKS_ESCAPED = re.compile(r"(?<![^;\n])(?='[=+\-@'])")  # Reading would drop its apostrophe.


class _Cell(NamedTuple):
    text: str
    is_quoted: bool


def tables_of(document: dsl.Document) -> dict[str, syntax.Table]:
    """Returns the tables of every variant by name. Tables of cards come before kinds."""
    nested = nested_declarations(document.tree.declarations)
    tables = [each for each, _ in nested if isinstance(each, syntax.Table)]
    named: dict[str, syntax.Table] = {}
    for table in sorted(tables, key=lambda table: not table.of_cards):
        named.setdefault(table.name.text, table)
    return named


def grid_of(document: dsl.Document, table: syntax.Table) -> Grid:
    """Returns the headings and the rows, spelt so that a card list reads them back unchanged.

    Raises RulebookError if the rulebook has an error.
    """
    every = settings_to_check(document)
    holding = (each for each in every if table in active_declarations(document.tree, each))
    program = build(document, next(holding, every[0]))
    made = next((each for each in program.tables if each.name == table.name.shown), None)
    columns = (program.columns[number] for number in (made.columns if made else ()))
    sorts = {column.name: column.type.sort for column in columns}
    if table.product is None:
        order = table.written_order
        headings = [table.headings[at].text for at in order]
        written = ([row.cells[at] for at in order] for row in table.rows)
        rows = [
            [_Cell(cell.lines or cell.text, _is_quoted(cell)) for cell in row] for row in written
        ]
    else:
        headings, *computed = computed_grid(program, table)
        counts = [program.faces[face].copies for face in (made.faces if made else ())]
        if set(counts) - {1}:
            headings.append("copies")
            computed = [[*row, str(count)] for row, count in zip(computed, counts, strict=True)]
        are_texts = [x == "name" or sorts.get(x.replace("_", " ")) is Sort.TEXT for x in headings]
        rows = [list(map(_Cell, row, are_texts)) for row in computed]

    names = {face.name for face in program.faces} | {trait.name for trait in program.traits}
    known = {letters(name): name for name in names}
    spelt = []
    for heading, cells in zip(headings, zip(*rows, strict=True), strict=False):
        if heading == "name":
            spelt.append([_name(cell) for cell in cells])
        elif heading in table.notes:
            spelt.append([in_quotes(text) if quoted else text for text, quoted in cells])
        elif sorts.get(heading.replace("_", " ")) is Sort.TEXT:
            spelt.append(_texts(cells, known))
        else:
            spelt.append([_value(cell, table, heading, names) for cell in cells])
    shown = [each.replace("_", " ") if each in table.notes else each for each in headings]
    return [shown, *map(list, zip(*spelt, strict=True))]


def rows_to_keep(grid: Grid) -> list[str]:
    """Names the cards that an import would take for totals or titles without a `keep` line."""
    headings, *rows = grid
    if "name" not in headings:
        return []
    order = sorted(range(len(headings)), key=lambda at: headings[at] != "name")
    headings, *rows = ([row[at] for at in order] for row in grid)
    return [rows[at][0] for found in row_doubts(headings, rows, set()).values() for at in found]


def computed_grid(
    program: typed.Program, table: syntax.Table, translation: Translation | None = None
) -> Grid:
    """Returns the headings and the rows, with the value of every computed `column`.

    With a `translation`, the rows are for people to read, and not for an import.
    """
    grid, said = [["name"]], UNTRANSLATED if translation is None else translation
    for made in program.tables:
        if made.name == table.name.shown:
            columns = [program.columns[number] for number in made.columns]
            labels = [dict(column.labels) for column in columns]
            grid[0] += (column.name.replace(" ", "_") for column in columns)
            for face in made.faces:
                cells = (
                    said.plain(shown[face])
                    if face in shown
                    else _written(column.cells[face], column.type, program, translation)
                    for column, shown in zip(columns, labels, strict=True)
                )
                grid.append([said.name(program.faces[face].name, "card"), *cells])
    return grid


def _is_quoted(cell: syntax.Cell) -> bool:
    match cell.items:
        case [syntax.Text() as only]:
            return only.shown == cell.text
    return False


def _name(cell: _Cell) -> str:
    needs_quotes = cell.is_quoted and ("_" in cell.text or unquoted(cell.text) != cell.text)
    return in_quotes(cell.text) if needs_quotes else cell.text


def _texts(cells: Sequence[_Cell], known: Mapping[str, str]) -> list[str]:
    """Spells a column of texts. Quotes show in a spreadsheet, so they are added only if needed."""

    def could_be_value(text: str) -> bool:
        parts = [part.strip() for part in re.sub(r"\(.*?\)", "", text).split(",")]
        return is_altered(text) or any(is_altered(x) or letters(x) in known for x in parts)

    def would_change(text: str) -> bool:
        return (is_altered(text) and not text.isdigit()) or known.get(letters(text), text) != text

    is_at_risk = any(could_be_value(cell.text) for cell in cells)
    return [
        in_quotes(text) if text and is_at_risk and (is_quoted or would_change(text)) else text
        for text, is_quoted in cells
    ]


def _value(cell: _Cell, table: syntax.Table, heading: str, names: Set[str]) -> str:
    """Spells a cell that holds a number, a yes or no, or the names of rows or traits."""
    text = cell.text
    if number_counted(table, heading, text) is not None:
        return text
    if cell.is_quoted:
        return in_quotes(text) if is_altered(text) else text
    if re.fullmatch(r"\+[0-9]+", text):  # In CSV it would be guarded, and so become a text.
        return text[1:]
    if re.fullmatch(r"-?[0-9]+\.(?!00?$)[0-9]+", text):  # The name of a row, such as 1.5.
        return in_quotes(text)
    if text in names or '"' in text:  # Its comma may be part of a name.
        return text
    return re.sub(r",(?=\S)", ", ", text)  # In a list, 1,200 is not two numbers.


def as_csv(grid: Sequence[Sequence[str | float]]) -> bytes:
    """Encodes a grid as CSV, with the byte-order mark that Excel needs to read accents."""
    text = io.StringIO()
    csv.writer(text).writerows([map(escape_formula, row) for row in grid])
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(grid: Grid, title: str) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet(_sheet_name(title))
        bold, wrapped = (workbook.add_format({key: True}) for key in ("bold", "text_wrap"))
        for row, cells in enumerate(grid):
            for column, cell in enumerate(cells):
                if _NUMBER.fullmatch(cell):
                    sheet.write_number(row, column, int(cell))
                elif cell:
                    text = _LOOKS_ESCAPED.sub("'", cell)
                    style = wrapped if "\n" in text else None
                    sheet.write_string(row, column, text, style if row else bold)
        sheet.freeze_panes(1, 1)
        sheet.autofit()
    return file.getvalue()


def _sheet_name(title: str) -> str:
    """Excel keeps the name History for itself, and will not open a file that uses it."""
    name = title.strip("'")[:31]
    return f"{name} list" if name.casefold() == "history" else name


def escape_formula(cell: str | float) -> str | float:
    """Escapes a formula with a leading apostrophe, which importing a card list drops again."""
    if not isinstance(cell, str):
        return cell
    return cell if _NUMBER.fullmatch(cell) else _WOULD_BE_FORMULA.sub("'", cell)


def _written(
    value: Any, type: typed.Type, program: typed.Program, translation: Translation | None
) -> str:
    """Spells a value as it would be written in a cell, or with a `translation`, as it is read."""
    said = UNTRANSLATED if translation is None else translation

    def each(values: Any, types: Any) -> list[str]:
        pairs = zip(values, types, strict=True)
        return [_written(item, sort, program, translation) for item, sort in pairs]

    if value is None:
        return ""
    match type.sort:
        case Sort.LIST:
            return ", ".join(each(value, [type.item] * len(value)))
        case Sort.TRUTH if translation is None:
            return "yes" if value else "no"
        case Sort.TRUTH:
            return words.YES if value else words.NO
        case Sort.FACE:
            return said.name(program.faces[int(value)].name, "card")
        case Sort.WORD:
            return said.name(program.words[int(value)])
        case Sort.TEXT:
            text = program.texts[int(value[0])]
            return said.text(text.pieces, each(value[1:], text.types))
        case Sort.TRAIT:
            trait = program.traits[int(value[0])]
            arguments = ", ".join(each(value[1:], [local.type for local in trait.parameters]))
            name = said.name(trait.name, "trait", "card")
            return f"{name}({arguments})" if arguments else name
    return str(value)
