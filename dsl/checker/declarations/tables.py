"""Tables: their declarations in; the faces that `every` makes, and the typed tables, out."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import Any

from dsl import limits, syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.declarations import columns
from dsl.checker.declarations.collect import add_face, declare
from dsl.checker.dispatch import optional
from dsl.checker.folding import Folder, NotFoldedError, fold_bounds
from dsl.checker.scope import Scope
from dsl.checker.types import core, is_unknown
from dsl.parsing.counting import number_counted
from dsl.text.span import is_on_lines_of
from dsl.typed import Sort, Value


def make_faces(book: CheckContext) -> None:
    """Adds the faces of each table that says `every`.

    Their names may read columns, while a column's type depends on whether its cells are names.
    So they are made in a draft of the book, whose view of the columns is then thrown away.
    """
    made = [table for table in book.tables.values() if table.node.product]
    if not made:
        return
    draft = CheckContext(book.document, book.settings, book.declarations, mentions=book.mentions)
    draft.truth_columns = book.truth_columns
    draft.readings = None if book.readings is None else []
    declare(draft)
    for table in sorted(made, key=lambda table: table.node.of_cards):
        assert table.node.product is not None
        node, drafted = table.node.product, draft.tables[table.node.name.text]
        try:
            _make_product(node, drafted, draft)
        except NotFoldedError:
            table.complete = drafted.complete = False
        axes = [axis.name.text for axis in node.axes]
        for face in drafted.faces[len(table.faces) :]:
            cells = {axis: face.cells[axis] for axis in axes}
            add_face(book, symbols.Face(face.index, face.name, table, face.node, cells=cells))
        if book.readings is not None and draft.readings:
            book.readings += [
                each for each in draft.readings if is_on_lines_of(each.node.span, node.span)
            ]
        own = {fault for fault in draft.diagnostics if is_on_lines_of(fault.span, node.span)}
        book.diagnostics |= own if own or table.complete else draft.diagnostics


def copies(face: symbols.Face, folder: Folder) -> int:
    """How many cards `create every …` makes of a face: one, unless its row says otherwise."""
    column, written = folder.book.copies, face.written.get("copies")
    if column is None or face.table not in column.sources or (written and not written.text):
        return 1
    count = _cell(column, face, folder)
    if isinstance(count, int) and not 0 <= count <= limits.MAX_COPIES:
        place = written or column.sources[face.table]
        folder.book.report(place, "out-of-range", number=count, least=0, most=limits.MAX_COPIES)
        return 0
    return count if isinstance(count, int) else 0


def typed_tables(book: CheckContext) -> tuple[typed.Table, ...]:
    notes = {name: index for index, name in enumerate(_notes(book), len(book.columns))}
    return tuple(
        typed.Table(
            table.node.name.shown,
            table.node.of_cards,
            tuple(face.index for face in table.faces),
            _column_indexes(table, notes),
            **Scope(book).at(table.node),
        )
        for table in book.tables.values()
    )


def _column_indexes(table: symbols.Table, notes: dict[str, int]) -> tuple[int, ...]:
    node = table.node
    indexes = {column.name.text: column.index for column in table.columns}
    indexes |= {name: notes[name] for name in node.notes}
    written = (node.headings[at].text for at in node.written_order)
    return tuple(indexes[name] for name in dict.fromkeys([*written, *indexes]) if name in indexes)


def typed_columns(book: CheckContext) -> tuple[typed.Column, ...]:
    scope, folder = Scope(book), Folder(book)
    made: list[typed.Column] = []
    for column in book.columns.values():
        if (len(made) + 1) * len(book.faces) > limits.MAX_CELLS:
            raise TooLargeError(column.name.span, limits.MAX_CELLS)
        type_ = columns.column_type(column, column.name, scope)
        for table in column.sources:
            columns.formula(column, table, book)  # Checked even if the table has no face.
        cells = tuple(_cell(column, face, folder) for face in book.faces)
        formulas = tuple(
            typed.ColumnFormula(table.index, each.face, each.value, **scope.at(each.value))
            for table, each in column.formulas.items()
        )
        labels, place = tuple(_labels(column)), scope.at(column.name)
        made.append(typed.Column(column.name.shown, type_, cells, formulas, labels, **place))
    texts = _note_texts(book)
    for name, heading in _notes(book).items():
        if (len(made) + 1) * len(book.faces) > limits.MAX_CELLS:
            raise TooLargeError(heading.span, limits.MAX_CELLS)
        filled = {face: (book.text([text]),) for face, text in texts[name].items()}
        cells = tuple(filled.get(face.index) for face in book.faces)
        made.append(typed.Column(heading.shown, typed.TEXT, cells, **scope.at(heading)))
    return tuple(made)


def _notes(book: CheckContext) -> dict[str, syntax.Name]:
    """The headings of the texts that cards show and no rule reads. They follow the columns."""
    nodes = (table.node for table in book.tables.values() if table.node.notes)
    return {each.text: each for node in nodes for each in node.headings[-len(node.notes) :]}


def _note_texts(book: CheckContext) -> dict[str, dict[int, str]]:
    """By heading, and then by face."""
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    for table in (table for table in book.tables.values() if table.node.notes):
        notes, rows = table.node.notes, {row.cells[0].text: row for row in table.node.rows}
        for face in table.faces:
            cells = rows[face.written["name"].text].cells[-len(notes) :]
            for name, cell in zip(notes, cells, strict=True):
                if cell.text:
                    texts[name][face.index] = cell.text
    return texts


def _labels(column: symbols.Column) -> Iterator[tuple[int, str]]:
    name = column.name.text
    for table in (table for table in column.sources if table.node.lines):
        for face in table.faces:
            cell = face.written.get(name)
            if cell and number_counted(table.node, name, cell.text) is not None:
                yield face.index, cell.text


def typed_faces(
    book: CheckContext, all_columns: tuple[typed.Column, ...]
) -> tuple[typed.Face, ...]:
    scope, folder = Scope(book), Folder(book)
    of_traits = [column for column in all_columns if core(column.type) == typed.TRAIT]
    made = []
    for face in book.faces:
        count = copies(face, folder)
        traits: list[Value] = []
        for column in of_traits:
            if isinstance(cell := column.cells[face.index], tuple):
                traits += cell if column.type.item else (cell,)
        place = scope.at(face.node)
        made.append(typed.Face(face.name, face.table.index, tuple(traits), count, **place))
    return tuple(made)


def _cell(column: symbols.Column, face: symbols.Face, folder: Folder) -> Value:
    try:
        return folder.cell(column, face)
    except NotFoldedError:
        return None


def _make_product(node: syntax.Product, table: symbols.Table, book: CheckContext) -> None:
    it, scope = columns.row_scope(table, book)
    axes = [book.local(axis.name.text, columns.axis_type(axis, scope)) for axis in node.axes]
    condition = optional(node.condition, scope.seeing(axes), typed.TRUTH)
    named = optional(node.named, scope.seeing(axes), typed.TEXT)
    ranges = [_axis_values(axis, Scope(book)) for axis in node.axes]
    if prod(map(len, ranges)) > limits.MAX_FACES * (10 if condition else 1):
        book.report(node, "too-large.faces")
        raise NotFoldedError

    folder = Folder(book)
    for point in product(*ranges):
        on_axes = dict(zip(axes, point, strict=True))
        face = symbols.Face(len(book.faces), "", table, node.named or node)
        face.cells = {axis.name: value for axis, value in on_axes.items()}
        book.faces.append(face)  # For now, so that `it` has columns to read.
        try:
            locals_ = on_axes | {it: face.index}
            if condition and not folder.value(condition, locals_):
                continue
            if named:
                face.name = _shown(folder.value(named, locals_), typed.TEXT, folder, node)
            else:
                words = (_shown(on_axes[axis], axis.type, folder, node) for axis in axes)
                face.name = " ".join(words)
        finally:
            book.faces.pop()
        face.name = face.name.strip()
        if not add_face(book, face):
            raise NotFoldedError


def _axis_values(axis: syntax.Axis, scope: Scope) -> range | list[int]:
    if axis.bounds and (bounds := fold_bounds(axis.bounds, scope)):
        return range(bounds[0], bounds[1] + 1)
    if axis.kind and not is_unknown(columns.axis_type(axis, scope)):
        table = scope.book.tables[axis.kind.text]
        if table.complete:
            return [face.index for face in table.faces]
    raise NotFoldedError


def _shown(value: Any, type_: typed.Type, folder: Folder, place: syntax.Node) -> str:
    """A value as it reads in the name of a face."""
    book = folder.book
    if value is None:
        return ""
    if type_.item is not None:
        return ", ".join(_shown(item, type_.item, folder, place) for item in value)
    match type_.sort:
        case Sort.TEXT:
            text = book.texts[value[0]]
            parts = zip(value[1:], text.types, text.pieces[1:], strict=True)
            rest = (_shown(part, sort, folder, place) + piece for part, sort, piece in parts)
            shown: str = text.pieces[0] + "".join(rest)
        case Sort.FACE:
            shown = book.faces[value].name
        case Sort.WORD:
            shown = list(book.words)[value].replace("_", " ")
        case Sort.TRAIT:
            shown = list(book.traits)[value[0]].replace("_", " ")
        case Sort.TRUTH:
            shown = "yes" if value else "no"
        case _:
            shown = str(value)
    folder.spend(place, 1 + len(shown) // 10)
    return shown
