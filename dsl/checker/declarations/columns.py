"""Infers the type of each column of a table, and checks its cells and formulas."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from dsl import limits, syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext, HasSpan
from dsl.checker.conversions import common_type, convert, unknown_row
from dsl.checker.dispatch import expression, infer
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS, FACES, core, is_open, is_unknown
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.parsing.cells import TRUTH_WORDS
from dsl.settings.values import TRUTHS
from dsl.text.spelling import quoted, spelling
from dsl.typed import NUMBER, TEXT, TRAIT, TRUTH, Sort, Type

# A sign before the digits, or a sign or a word after them. The O of "1O" is no unit.
_AMOUNT = re.compile(r"([^\w\s+-]*|[x×]) ?[-+]?[0-9]+((?: ?[^\w\s]+| \D+|[^\W\d]{2,}|[gx])?)")
_MAX_SHOWN = 20


def column_type(column: symbols.Column, place: HasSpan, scope: CheckScope) -> Type:
    found = column.type.get(lambda: _infer_type(column, scope.context))
    return found or scope.fault(place, "circular", name=column.name.text).type


def formula(
    column: symbols.Column, table: symbols.Table, context: CheckContext
) -> symbols.Formula | None:
    """The formula by which `table` computes the column, if it has one."""
    source = column.sources.get(table)
    if isinstance(source, syntax.Column) and table not in column.formulas:
        it, scope = row_scope(table, context, but=column)
        value = expression(source.value, scope, column_type(column, source.name, scope))
        column.formulas[table] = symbols.Formula(it, value)
    return column.formulas.get(table)


def row_scope(
    table: symbols.Table, context: CheckContext, but: symbols.Column | None = None
) -> tuple[typed.Local, CheckScope]:
    """A scope in which a row is `it`, and its columns go by their bare names unless taken."""
    it, scope = CheckScope(context).over(table.row_type)

    def read(column: symbols.Column, place: HasSpan) -> typed.Expression:
        row, type_ = scope.read(place, it), column_type(column, place, scope)
        return typed.ReadColumn(column.index, row, False, type=type_, **scope.at(place))

    for column in table.columns:
        if column is not but and column.name.text not in context.meanings:
            scope.names[column.name.text] = partial(read, column)
    return it, scope


def axis_type(axis: syntax.Axis, scope: CheckScope) -> Type:
    if axis.kind is None:
        return NUMBER
    table = lookup.find_table(axis.kind, scope)
    return table.row_type if table else typed.UNKNOWN


def written_cell(
    column: symbols.Column, cell: syntax.Cell, context: CheckContext
) -> typed.Expression:
    scope = CheckScope(context)
    type_ = column_type(column, cell, scope)
    parts = _parts(cell, context)
    if not parts or is_unknown(type_):
        return scope.empty(cell, type_)
    if type_ == TEXT:
        return typed.MakeText(context.text([cell.text]), (), type=TEXT, **scope.at(cell))
    if type_.item is None and len(parts) > 1:
        return _misfit(cell, cell.text, column, type_, scope)
    values = [_part(part, column, core(type_), scope) for part in parts]
    return scope.op(cell, typed.Op.LIST, type_, *values) if type_.item else values[0]


def _infer_type(column: symbols.Column, context: CheckContext) -> Type:
    scope = CheckScope(context)
    axes = [source for source in column.sources.values() if isinstance(source, syntax.Axis)]
    if column is context.copies:
        return NUMBER
    if axes:
        first = axis_type(axes[0], scope)
        for axis in axes[1:]:
            convert(scope.empty(axis, axis_type(axis, scope)), first, scope)
        return first

    name = column.name.text
    cells = [
        parts
        for table in column.sources
        for face in table.faces
        if name in face.written and (parts := _parts(face.written[name], context))
    ]
    if cells:
        item = _type_of_parts(name, [part for parts in cells for part in parts], context)
        several = any(len(parts) > 1 for parts in cells) or (item == TRAIT and name == "traits")
        return typed.list_of(item) if several and item != TEXT else item

    values = [
        infer(source.value, row_scope(table, context, but=column)[1])
        for table, source in column.sources.items()
        if isinstance(source, syntax.Column)
    ]
    found = common_type(values, scope)
    if is_open(found) and not found.item:
        return {"trait": TRAIT, "traits": typed.list_of(TRAIT)}.get(name, NUMBER)
    return {typed.CARD: typed.FACE, CARDS: FACES}.get(found, found)


def _parts(cell: syntax.Cell, context: CheckContext) -> tuple[syntax.Expression, ...]:
    """The items of a cell. A row's name stays whole, though it may hold a comma."""
    if len(cell.items) > 1 and context.faces_named(cell.text):
        return (syntax.Name(cell.text, span=cell.span),)
    return () if cell.text == "none" and not context.faces_named("none") else cell.items


def _words(part: syntax.Expression) -> str:
    match part:
        case syntax.Number():
            return str(part.value)
        case syntax.Text():
            return part.shown
        case syntax.Call():
            return part.name.text
        case syntax.Name():
            return part.text
    return ""


def _type_of_parts(name: str, parts: list[syntax.Expression], context: CheckContext) -> Type:
    """The type of every part, or of so many that the others must be mistakes."""

    def is_row_of(family: int | None) -> Callable[[syntax.Expression], bool]:
        return lambda part: context.face(_words(part), family) is not None

    def is_trait(part: syntax.Expression) -> bool:
        return not isinstance(part, syntax.Text) and spelling(_words(part)) in context.traits

    tests: dict[Type, Callable[[syntax.Expression], bool]] = {
        NUMBER: lambda part: isinstance(part, syntax.Number),
        TRUTH: lambda part: isinstance(part, syntax.Name) and part.text.lower() in TRUTHS,
        TRAIT: is_trait,
    }
    tests |= {table.row_type: is_row_of(table.family) for table in context.tables.values()}
    kinds = {key.casefold(): t.row_type for key, t in context.tables.items() if not t.node.of_cards}
    namesake = TRAIT if name in ("trait", "traits") else kinds.get(name.casefold())

    times = Counter(parts)
    misfits = {type_: [part for part in times if not test(part)] for type_, test in tests.items()}
    counts = {type_: sum(map(times.__getitem__, found)) for type_, found in misfits.items()}
    best = min(misfits, key=lambda type_: (counts[type_], type_ != namesake))
    if not misfits[best]:
        return best
    are_truths = (isinstance(x, syntax.Name) and x.text.lower() in TRUTH_WORDS for x in parts)
    if name in context.truth_columns and all(are_truths):
        return TRUTH
    if any(isinstance(part, syntax.Text) for part in misfits[best]) and best != namesake:
        return TEXT
    if 2 * counts[best] < len(parts) + (best in (NUMBER, TRUTH)):
        return best
    if context.lacks_rows():
        return typed.UNKNOWN
    if any(context.is_on_broken_line(_words(part)) for part in parts):
        return typed.UNKNOWN
    return namesake or TEXT


def _part(
    part: syntax.Expression, column: symbols.Column, type_: Type, scope: CheckScope
) -> typed.Expression:
    context, words = scope.context, _words(part)
    if type_ == NUMBER and isinstance(part, syntax.Number):
        if not limits.MIN_NUMBER <= part.value <= limits.MAX_NUMBER:
            return scope.fault(part, "bad-number.large")
        return infer(part, scope)
    if type_ == TRUTH and words.lower() in TRUTH_WORDS:
        return scope.constant(part, TRUTH_WORDS[words.lower()], TRUTH)
    if type_.sort is Sort.FACE:
        if face := context.face(words, type_.of):
            return scope.constant(part, face.index, type_)
        return unknown_row(part, words, type_.of, scope)
    if type_ == TRAIT:
        if spelling(words) not in context.traits:
            place = part.name if isinstance(part, syntax.Call) else part
            return scope.not_found(
                place,
                words,
                "unknown-name.of-sort",
                context.trait_names,
                no_such=nouns.NO_SUCH["trait"],
            )
        name = syntax.Name(spelling(words), span=part.span)
        arguments = part.arguments if isinstance(part, syntax.Call) else ()
        return expression(syntax.Call(name, arguments, span=part.span), scope, TRAIT)
    return _misfit(part, words, column, type_, scope)


def _misfit(
    place: HasSpan, words: str, column: symbols.Column, type_: Type, scope: CheckScope
) -> typed.Expression:
    name, files = column.name.text, (table.node.file for table in column.sources)
    is_listed = any(files) and not (place.span.file or ".rules").lower().endswith(".rules")
    sorts = ["number"] * (type_ == NUMBER) + ["listed"] * is_listed
    return scope.fault(
        place,
        f"wrong-cell.{'-'.join(sorts)}".rstrip("."),
        cell=words,
        column=name,
        wanted=scope.context.describe(type_),
        line=counting_line(name, [words]),
    )


def counting_line(column: str, cells: Sequence[str]) -> str:
    """The line under a table that makes numbers of these cells."""
    amounts = [_AMOUNT.fullmatch(cell) for cell in cells]
    if all(amounts):
        units = (unit.strip() for amount in amounts if amount for unit in amount.groups())
        if shown := ", ".join(map(quoted, dict.fromkeys(filter(None, units)))):
            return f"ignore {shown} in {column}"
    others = [cell for cell, amount in zip(cells, amounts, strict=True) if not amount] or cells
    return f"count {', '.join(map(quoted, dict.fromkeys(others)))} as 0 in {column}"


def report_texts_used_as_numbers(context: CheckContext) -> None:
    """Reports the cells, and not the rule, when a column such as `$1`, `$3` is used as numbers."""
    faults = sorted(x for x in context.diagnostics if _mixes_text_and_number(x, context))
    for column in context.columns.values() if faults else ():
        if column.type.known != typed.TEXT:
            continue
        name = column.name.text
        faces = (face for table in column.sources for face in table.faces)
        cells = [cell for face in faces if (cell := face.written.get(name)) and cell.text]
        words = [cell for cell in cells if [type(item) for item in cell.items] != [syntax.Number]]
        with_digits = sum(bool(re.fullmatch(r"\D{0,2}[0-9]\S*( \S+)?", x.text)) for x in cells)
        direct = [x for x in faults if name in re.findall(r"\w+", context.document.line_at(x.span))]
        # Through a `let` or a value, only a column that is all amounts is surely the cause.
        if not words or not with_digits or not (direct or with_digits == len(cells)):
            continue
        context.diagnostics.difference_update(direct)
        distinct = list(dict.fromkeys(cell.text for cell in words))
        line = counting_line(name, distinct)
        context.report(
            words[0],
            "wrong-cell.used-as-number",
            cell=words[0].text,
            column=name,
            rule=(direct or faults)[0].span.line,
            line=line if line.count('", "') < _MAX_SHOWN else counting_line(name, distinct[:1]),
        )


def _mixes_text_and_number(fault: Diagnostic, context: CheckContext) -> bool:
    return fault.code == "wrong-type" and fault.span in context.texts_as_numbers
