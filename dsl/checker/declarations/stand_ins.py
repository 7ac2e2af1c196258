"""Makes stand-ins: the cards, and the rows of kinds, that belong to one example.

Their faces come after those of the game, and no table lists them. So `every` never sees one, and a
game is the same with them or without.
"""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from dsl import limits, syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext
from dsl.checker.declarations import columns, tables
from dsl.checker.declarations.folding import ConstantFolder, NotFoldedError, fold
from dsl.checker.scope import CheckScope
from dsl.checker.types import empty_value
from dsl.diagnostics.catalogue import nouns
from dsl.languages import ENGLISH, speaking
from dsl.text.spelling import spelling
from dsl.typed import Holder, Sort


class StandIns:
    """The stand-ins of one example. Their names are known until `forget` is called."""

    def __init__(self, example: syntax.Example, scope: CheckScope) -> None:
        self._example, self._scope = example, scope
        self._named: list[symbols.Face] = []
        self._unnamed: Counter[symbols.Table] = Counter()

    def make(self, node: syntax.StandIn) -> tuple[list[symbols.Face], list[syntax.Setting]]:
        """A face for each card of `node`, and those of its settings that are for tracks."""
        scope = self._scope
        table = table_of(node, scope.context) or lookup.find_table(node.table, scope)
        if table is None:
            return [], []
        if not 0 < node.count <= limits.MAX_FACES:
            scope.fault(node, "out-of-range", number=node.count, least=1, most=limits.MAX_FACES)
            return [], []
        if len(scope.context.faces) + node.count > limits.MAX_FACES:
            scope.fault(node, "too-large.faces")
            return [], []
        cells, tracks = self._settings(node, table)
        if node.name is not None:
            return [self._add(node.name.shown, node, table, cells)] * node.count, tracks
        first = self._unnamed[table] + 1
        self._unnamed[table] += node.count
        names = (f"{table.node.name.shown} {n}" for n in range(first, first + node.count))
        return [self._add(name, node, table, cells) for name in names], tracks

    def forget(self) -> None:
        meanings = self._scope.context.meanings
        for face in self._named:
            meanings[spelling(face.name)].remove(face)
            if not meanings[spelling(face.name)]:
                del meanings[spelling(face.name)]

    def _settings(
        self, node: syntax.StandIn, table: symbols.Table
    ) -> tuple[dict[str, typed.Value], list[syntax.Setting]]:
        scope, context = self._scope, self._scope.context
        known = {spelling(column.name.text): column for column in table.columns}
        of_cards = context.tracks if table.node.of_cards else []
        track_names = [each.node.name.text for each in of_cards if each.holder is Holder.CARD]
        cells: dict[str, typed.Value] = {}
        tracks: list[syntax.Setting] = []
        for number, setting in enumerate(node.settings):
            name = setting.name.text
            if any(earlier.name == setting.name for earlier in node.settings[:number]):
                scope.fault(setting.name, "duplicate", name=name, line=setting.span.line)
            elif column := known.get(spelling(name)):
                type_ = columns.column_type(column, setting.name, scope)
                cells[column.name.text] = fold(setting.value, scope, type_)
            elif name in track_names:
                tracks.append(setting)
            else:
                names, whose = [*known, *track_names], table.node.name.shown
                key, listed = "unknown-column.stand-in", ", ".join(names)
                scope.not_found(setting.name, name, key, names, table=whose, columns=listed)
        return cells, tracks

    def _add(
        self, name: str, node: syntax.StandIn, table: symbols.Table, cells: dict[str, typed.Value]
    ) -> symbols.Face:
        scope, context = self._scope, self._scope.context
        earlier = context.face(name, table.family)
        if not name.strip():
            scope.fault(node, "missing-name.stand-in")
        elif earlier is not None and earlier.example is not None:
            scope.fault(node.name or node, "duplicate", name=name, line=earlier.node.span.line)
        blanks = _blank_rows(table, self._example, context) if table.node.of_cards else {}
        face = _new_face(name, table, node, blanks | cells, self._example, context)
        # First among its namesakes, so that a new card of that name changes no example.
        context.meanings.setdefault(spelling(name), []).insert(0, face)
        self._named.append(face)
        return face


def table_of(node: syntax.StandIn, context: CheckContext) -> symbols.Table | None:
    """The table that a stand-in names, which may be in the plural: `5 Monsters`."""
    name = node.table.text
    return context.tables.get(name) or context.tables.get(name.removesuffix("s"))


def _blank_rows(
    table: symbols.Table, example: syntax.Example, context: CheckContext
) -> dict[str, typed.Value]:
    """For each column that names a row of a kind, a row that is none of the real ones.

    Left empty, such a column would make a fault of every rule that reads `it.suit.colour`.
    """
    kinds, cells = list(context.tables.values()), dict[str, typed.Value]()
    for column in table.columns:
        type_, is_worked_out = column.type.known, isinstance(column.sources[table], syntax.Column)
        if type_ is None or type_.sort is not Sort.FACE or type_.of is None or is_worked_out:
            continue
        kind = kinds[type_.of]
        if kind.blank is None:
            with speaking(ENGLISH.code):  # A program is the same in every language.
                name = nouns.BLANK_ROW.format(kind=kind.node.name.shown)
            kind.blank = _new_face(name, kind, kind.node.name, {}, example, context)
        cells[column.name.text] = kind.blank.index
    return cells


def _new_face(
    name: str,
    table: symbols.Table,
    node: syntax.Node,
    cells: dict[str, typed.Value],
    example: syntax.Example,
    context: CheckContext,
) -> symbols.Face:
    """Adds a face. A column that cannot be worked out from the `cells` stated is left empty."""
    face = symbols.Face(len(context.faces), name, table, node, cells=cells, example=example)
    face.stated = set(cells)
    context.faces.append(face)
    line = example.span.line
    reported, context.example_faults[line] = context.example_faults[line], set()
    try:
        for column in table.columns:
            try:
                ConstantFolder(context).cell(column, face)
            except NotFoldedError:
                cells[column.name.text] = empty_value(column.type.known or typed.UNKNOWN)
                face.stated.add(column.name.text)
    finally:
        context.example_faults[line] = reported
    return face


def with_stand_ins(program: typed.Program, context: CheckContext) -> typed.Program:
    """Adds the faces that examples have made since `program` was assembled."""
    faces = context.faces[len(program.faces) :]
    if not faces:
        return program
    extended = tuple(_extended_columns(program, faces, context))
    made = (evolve(each, stand_in=True) for each in tables.typed_faces(context, extended, faces))
    return evolve(program, columns=extended, faces=(*program.faces, *made))


def _extended_columns(
    program: typed.Program, faces: list[symbols.Face], context: CheckContext
) -> Iterator[typed.Column]:
    for made, column in zip(program.columns, context.columns.values(), strict=False):
        stated = tuple(face.index for face in faces if column.name.text in face.stated)
        name, empty = column.name.text, empty_value(made.type)
        cells = (x.cells.get(name, empty) if x.table in column.sources else empty for x in faces)
        formulas = tuple(evolve(formula, stated=stated) for formula in made.formulas)
        yield evolve(made, cells=(*made.cells, *cells), formulas=formulas)
    for note in program.columns[len(context.columns) :]:
        yield evolve(note, cells=(*note.cells, *[None] * len(faces)))
