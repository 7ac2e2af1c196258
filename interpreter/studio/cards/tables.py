"""Finds a game's tables, and reads one as the grid shows it."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

import dsl
from dsl import Span, syntax, typed
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.imports.attachments import file_named
from dsl.imports.card_lists.raw_cells import LINE_BREAK
from dsl.imports.card_lists.selections import name_heading
from dsl.imports.deck_lists import WORKBOOK_ENDINGS
from dsl.parsing.parser import parse_tree
from dsl.settings.variants import VariantPath, nested_declarations
from dsl.text.pictures import PICTURE_ENDINGS
from dsl.text.span import BUNDLED, split_sheet
from dsl.text.spelling import letters
from interpreter.catalogue import grid as words
from interpreter.publish.card_lists import computed_grid
from interpreter.studio.cards.edits import raw
from interpreter.studio.cards.places import Place, place_of_line
from interpreter.studio.cards.replies import SheetEntry, TableEntry
from interpreter.studio.cards.rulebook_sheet import RulebookSheet
from interpreter.studio.cards.sheet import EditError, Sheet
from interpreter.studio.file_store import read_file

Locate = Callable[[Span], tuple[int, int] | None]
"""Gives the row and the column that hold a place, if it is in the table."""

_DELIMITED = (".csv", ".tsv")


class Declared(NamedTuple):
    node: syntax.Table
    variants: VariantPath


class _Shown(NamedTuple):
    sheet: SheetEntry
    locate: Locate
    place: Place | None = None
    note: str = ""


def tables_by_title(document: dsl.Document) -> dict[str, Declared]:
    """The tables of every variant. Cards come before kinds, and long lists of one's own first."""
    found: dict[str, Declared] = {}
    for each in sorted(_declared(document), key=_rank):
        title, variants = each.node.name.shown, " ".join(x.name.shown for x in each.variants)
        title = words.IN_VARIANT.format(name=title, variant=variants) if variants else title
        found.setdefault(title, each)
    return found


def _rank(table: Declared) -> tuple[bool, bool, bool, int]:
    node = table.node
    is_bundled = node.span.file.startswith(BUNDLED)
    return not node.of_cards, is_bundled, bool(table.variants), -len(node.rows)


def _declared(document: dsl.Document) -> Iterator[Declared]:
    for node, variants in nested_declarations(document.tree.declarations):
        if isinstance(node, syntax.Broken) and node.keyword == "cards":
            # A list that cannot be read has lost its declaration, but may be mended in the grid.
            tree = parse_tree(document.text_of(node.span), FaultReport(""), node.span.file)
            written = (each for each, _ in nested_declarations(tree.declarations))
            node = next((each for each in written if each.span == node.span), node)
        if isinstance(node, syntax.Table):
            yield Declared(node, variants)


def read_table(
    document: dsl.Document, program: typed.Program | None, title: str, node: syntax.Table
) -> tuple[TableEntry, Locate]:
    file = node.span.file or document.source.name
    try:
        file = file_named(node.file) if node.file else file
        sheet, locate, place, note = _shown(document, program, node, file)
    except (SourceFault, EditError):
        sheet, locate = SheetEntry([], [], None), lambda span: None
        place, note = None, words.UNREADABLE.format(file=file)
    names: list[str | None] = [None] * len(sheet.rows)
    for at, face in enumerate(faces_of(program, node) if program else ()):
        assert program is not None
        cell = (at, 0) if node.product else locate(program.faces[face].span)
        if cell and 0 <= cell[0] < len(names):
            names[cell[0]] = program.faces[face].name
    pictures = _picture_heading(document, node, sheet)
    return TableEntry(title, node.of_cards, file, sheet, place, note, names, pictures), locate


def faces_of(program: typed.Program, node: syntax.Table) -> tuple[int, ...]:
    return next((each.faces for each in program.tables if each.name == node.name.shown), ())


def sheet_entry(sheet: Sheet, place: Place) -> SheetEntry:
    headings = sheet.headings
    first = 1 if place.opening else sheet.numbers()[0] + 1
    return SheetEntry(headings, sheet.values(), place.name_column(raw(headings)), first)


def typed_text(document: dsl.Document, file: str) -> str:
    """A file of the game as the page has it. Raises EditError."""
    source = document.source
    if file == source.name:
        return source.typed
    assert source.folder is not None
    text = source.unsaved.get(file)
    if text is None and (text := read_file(source.folder / source.name, file).text) is None:
        raise EditError(words.UNREADABLE.format(file=file))
    return text


def _shown(
    document: dsl.Document, program: typed.Program | None, node: syntax.Table, file: str
) -> _Shown:
    if node.product:
        headings, *rows = computed_grid(program, node) if program else [["name"]]
        note = words.BUNDLED if file.startswith(BUNDLED) else words.ONE_LINE
        return _Shown(SheetEntry(headings, rows, 0), lambda span: None, note=note)
    if file.startswith(BUNDLED):
        return _as_parsed(node, words.BUNDLED)
    if node.file is None:
        if node.rows and node.rows[0].span.line == node.span.line:
            return _as_parsed(node, words.ONE_LINE)
        return _in_rulebook(typed_text(document, file), file, node.span)
    chosen = name_heading(node)
    place = Place(file, names=chosen.shown if chosen else None)
    if file.lower().endswith(_DELIMITED):
        return _in_list(typed_text(document, file), file, place)._replace(place=place)
    if file.lower().endswith(WORKBOOK_ENDINGS):
        key = node.headings[0].span.file if node.headings else ""
        if split_sheet(key)[1] is None:
            raise EditError(words.UNREADABLE.format(file=file))
        shown = _in_list(document.attachments[key], key, place)
        rows = [[cell.replace(LINE_BREAK, "\n") for cell in row] for row in shown.sheet.rows]
        return _Shown(
            evolve(shown.sheet, rows=rows), shown.locate, None, words.WORKBOOK.format(file=file)
        )
    return _as_parsed(node, words.OTHER_FORMAT.format(file=file))


def _in_rulebook(text: str, file: str, declared: Span) -> _Shown:
    place = place_of_line(file, text, declared.line)
    sheet = place.sheet(text)
    rows = dict(zip(sheet.numbers(), enumerate([sheet.head, *sheet.rows], -1), strict=True))

    def locate(span: Span) -> tuple[int, int] | None:
        assert isinstance(sheet, RulebookSheet)
        if span.file != declared.file or span.line not in rows:
            return None
        at, row = rows[span.line]
        return at, sheet.column_at(row, span.column)

    return _Shown(sheet_entry(sheet, place), locate, place)


def _in_list(text: str, key: str, place: Place) -> _Shown:
    entry = sheet_entry(place.sheet(text), place)

    def locate(span: Span) -> tuple[int, int] | None:
        if span.file != key or span.cell is None:
            return None
        row, column = span.cell[0] - entry.first_row, span.cell[1] - 1
        return (row, column) if -1 <= row < len(entry.rows) else None

    return _Shown(entry, locate)


def _as_parsed(node: syntax.Table, note: str) -> _Shown:
    order = node.written_order
    rows = [[row.cells[at] for at in order] for row in node.rows]
    by_line: dict[tuple[str, int], list[tuple[Span, int, int]]] = {}
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            if cell.text:
                line = by_line.setdefault((cell.span.file, cell.span.line), [])
                line.append((cell.span, at, column))

    def locate(span: Span) -> tuple[int, int] | None:
        before = [x for x in by_line.get((span.file, span.line), ()) if x[0].column <= span.column]
        return max(before, key=lambda each: each[0].column)[1:] if before else None

    headings = [node.headings[at].shown for at in order]
    names = headings.index("name") if "name" in headings else None
    values = [[cell.lines or cell.text for cell in row] for row in rows]
    return _Shown(SheetEntry(headings, values, names), locate, note=note)


def _picture_heading(document: dsl.Document, node: syntax.Table, sheet: SheetEntry) -> str | None:
    """The column that a `look picture` reads whole, or else one that names picture files.

    It need not exist yet. There is none if a rule works out the pictures' names.
    """
    around = (each for each, _ in nested_declarations(document.tree.declarations))
    looks = (each for each in (*node.members, *around) if isinstance(each, syntax.Look))
    if values := [look.value for look in looks if look.aspect.text == "picture"]:
        names = (_column_read(value) for value in values)
        if (name := next(filter(None, names), None)) is None:
            return None
        renamings = (line for line in node.lines if isinstance(line, syntax.ReadAs))
        name = next((line.heading.shown for line in renamings if line.column.text == name), name)
    else:
        columns = zip(sheet.headings, zip(*sheet.rows, strict=True), strict=False)
        named = (x for x, cells in columns if _are_pictures(cells))
        name = next(named, "picture")
    return next((each for each in sheet.headings if letters(each) == letters(name)), name)


def _are_pictures(cells: Sequence[str]) -> bool:
    return any(cells) and all(cell.lower().endswith(PICTURE_ENDINGS) for cell in cells if cell)


def _column_read(value: syntax.Expression) -> str | None:
    match value:
        case syntax.Name(name) | syntax.Member(syntax.Name("it"), syntax.Name(name)):
            return name
        case syntax.Text([syntax.Expression() as hole]):
            return _column_read(hole)
    return None
