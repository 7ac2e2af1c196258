"""Constant folding: evaluates the typed expressions whose values must be known before play.

Columns, the names of faces, starting values and the numbers in patterns are folded. They may read
settings, tables and values, but nothing that changes during a game.
"""

import operator
from functools import cached_property, partial
from typing import Any

from dsl import limits, syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, HasSpan, TooLargeError
from dsl.checker.declarations import columns, values
from dsl.checker.dispatch import expression
from dsl.checker.scope import CheckScope
from dsl.checker.types import core, empty_value, is_unknown
from dsl.typed import Op, Over, Sort, Value
from dsl.typed.operations import VALUES, grouped, has_value, subset_counts
from dsl.typed.wording import COMPARING, Wording, may_hold_text

Locals = dict[typed.Local, Any]


class NotFoldedError(Exception):
    """An expression has no value before play. Any error has already been reported."""


def fold(node: syntax.Expression, scope: CheckScope, wanted: typed.Type) -> Value:
    """The value of `node`, or after a fault, None."""
    try:
        value: Value = ConstantFolder(scope.context).value(expression(node, scope, wanted), {})
    except NotFoldedError:
        return None
    return value


def fold_number(node: syntax.Expression, scope: CheckScope, least: int, most: int) -> int | None:
    number = fold(node, scope, typed.NUMBER)
    if not isinstance(number, int):
        return None
    if not least <= number <= most:
        scope.fault(node, "out-of-range", number=number, least=least, most=most)
        return None
    return number


def fold_bounds(bounds: syntax.Bounds, scope: CheckScope) -> tuple[int, int] | None:
    least = fold_number(bounds.least, scope, limits.MIN_NUMBER, limits.MAX_NUMBER)
    most = fold_number(bounds.most, scope, limits.MIN_NUMBER, limits.MAX_NUMBER)
    if least is None or most is None:
        return None
    if least > most:
        scope.fault(bounds, "out-of-range.backwards", least=least, most=most)
        return None
    return least, most


def is_switched_on(condition: syntax.Expression | None, context: CheckContext) -> bool:
    """Evaluates an `if` that reads only settings."""
    return condition is None or bool(fold(condition, CheckScope(context), typed.TRUTH))


def _is_card(value: Value, type_: typed.Type) -> bool:
    return core(type_) == typed.CARD and value not in (None, ())


class ConstantFolder:
    def __init__(self, context: CheckContext) -> None:
        self.context = context
        self.open_cells: set[tuple[symbols.Column, symbols.Face]] = set()
        self._known_cells: dict[object, Value] = {}
        self._calls = 0
        """How many values are being worked out. Inside one, a face serves for a card."""

    @cached_property
    def columns(self) -> list[symbols.Column]:
        return list(self.context.columns.values())

    @cached_property
    def functions(self) -> list[symbols.Value]:
        return list(self.context.values.values())

    def cell(self, column: symbols.Column, face: symbols.Face) -> Value:
        name = column.name.text
        if name not in face.cells:
            if isinstance(column.sources.get(face.table), syntax.Column):
                face.cells[name] = self._worked_out(column, face)
            elif name in face.written:
                face.cells[name] = self._written(column, face, face.written[name])
            else:
                scope = CheckScope(self.context)
                return empty_value(columns.column_type(column, column.name, scope))
        return face.cells[name]

    def _written(self, column: symbols.Column, face: symbols.Face, cell: syntax.Cell) -> Value:
        """A long list repeats its cells, so a faultless one is worked out once."""
        key = column, face.table, cell.text, type(cell.items[0]) if cell.items else None
        if key in self._known_cells:
            return self._known_cells[key]
        context, faults = self.context, len(self.context.diagnostics)
        value: Value = self._worked_out(column, face)
        # An editor must be told of each cell, and an example keeps its faults apart.
        if faults == len(context.diagnostics) and context.infos is None and not face.example:
            self._known_cells[key] = value
        return value

    def _worked_out(self, column: symbols.Column, face: symbols.Face) -> Any:
        name = column.name.text
        if (column, face) in self.open_cells:
            raise self._fault(column.sources[face.table], "circular", name=name)
        self.open_cells.add((column, face))
        try:
            if formula := columns.formula(column, face.table, self.context):
                return self.value(formula.value, {formula.face: face.index})
            return self.value(columns.written_cell(column, face.written[name], self.context), {})
        finally:
            self.open_cells.remove((column, face))

    def value(self, node: typed.Expression, locals_: Locals) -> Any:
        self.spend(node, 1)
        if is_unknown(node.type):
            raise NotFoldedError
        match node:
            case typed.Constant():
                return node.value
            case typed.Read() if node.local in locals_:
                return locals_[node.local]
            case typed.ReadTrack() if setting := self.context.setting_tracks.get(node.track):
                self.context.open_settings.read_before_play.add(setting.node.name.text)
                return self.context.answer(setting.value)
            case typed.Operation():
                return self._operation(node, locals_)
            case typed.Query() if node.over is not Over.LEFTOVER:
                return self._query(node, locals_)
            case typed.ReadColumn():
                face = self.value(node.subject, locals_)
                if face is None:
                    raise self._impossible(node, "none")
                return self.cell(self.columns[node.column], self.context.faces[face])
            case typed.CallValue():
                self._calls += 1
                try:
                    result = self._call(node, locals_)
                finally:
                    self._calls -= 1
                if not self._calls and _is_card(result, node.type):
                    raise self._not_fixed(node)
                return result
            case typed.MakeText():
                return self._text_or_trait(node.text, node, locals_)
            case typed.MakeTrait():
                return self._text_or_trait(node.trait, node, locals_)
            case typed.IsTrait():
                trait = self.value(node.value, locals_)
                return trait is not None and trait[0] in node.traits
            case typed.InTable():
                face = self.value(node.face, locals_)
                return face is not None and self.context.faces[face].table.index == node.table
        raise self._not_fixed(node)

    def spend(self, place: HasSpan, steps: int) -> None:
        self.context.steps += max(0, steps)
        if self.context.steps > limits.MAX_FOLDING_STEPS:
            raise TooLargeError(place.span, limits.MAX_FOLDING_STEPS)

    def _text_or_trait(
        self, head: int, node: typed.MakeText | typed.MakeTrait, locals_: Locals
    ) -> Value:
        made = (head, *(self.value(each, locals_) for each in node.arguments))
        if any(map(_is_card, made[1:], (each.type for each in node.arguments))):
            raise self._not_fixed(node)
        if typed.has_too_many_pieces(made):
            raise TooLargeError(node.span, limits.MAX_PIECES)
        return made

    def _operation(self, node: typed.Operation, locals_: Locals) -> Any:
        op = node.op
        lazily = (self.value(operand, locals_) for operand in node.operands)
        if op is Op.AND or op is Op.OR:
            return all(lazily) if op is Op.AND else any(lazily)
        if op is Op.IF:
            return self.value(node.operands[1 if next(lazily) else 2], locals_)
        if op is Op.PLAYERS:
            return tuple(range(self.context.settings.players))
        if op in (Op.FIND_CARD, Op.FACE) and self._calls:
            return next(lazily)
        if op not in VALUES:
            raise self._not_fixed(node)
        operands = list(lazily)
        sizes = [len(operand) for operand in operands if isinstance(operand, tuple)]
        size = operands[1] - operands[0] + 1 if op is Op.RANGE else sum(sizes)
        if op in (Op.RANGE, Op.JOIN) and size > limits.MAX_LIST_LENGTH:
            raise TooLargeError(node.span, limits.MAX_LIST_LENGTH)
        if op in (Op.SUBSETS, Op.SUBSETS_OF):
            least, most = (1, size) if op is Op.SUBSETS else (operands[1], operands[1])
            count, size = subset_counts(size, least, most)
            if count > limits.MAX_LIST_LENGTH:
                raise TooLargeError(node.span, limits.MAX_LIST_LENGTH)
        self.spend(node, size)
        if op is Op.WITHOUT:
            self.spend(node, sizes[0] * sizes[1] // 100)
        if op in COMPARING and may_hold_text(node.operands[0].type):
            return self.wording(node).compare(op, node.operands[0].type, operands)
        if not has_value(op, operands):
            raise self._impossible(node, "zero" if op in (Op.DIVIDE, Op.MODULO) else "none")
        result = VALUES[op](*operands)
        if node.type == typed.NUMBER and isinstance(result, int):
            least, most = limits.MIN_NUMBER, limits.MAX_NUMBER
            if not least <= result <= most:
                raise self._fault(node, "out-of-range.overflow", number=result)
        return result

    def wording(self, node: typed.Expression) -> Wording:
        context, traits = self.context, list(self.context.traits.values())

        named = {
            Sort.WORD: list(context.words),
            Sort.TRAIT: list(context.traits),
            Sort.PATTERN: list(context.patterns),
        }

        def parameters(trait: int) -> list[typed.Type]:
            return [local.type for local in traits[trait].parameters]

        def name(value: int, type_: typed.Type) -> str:
            if type_.sort is Sort.FACE:
                return context.faces[value].name
            names = named.get(type_.sort)
            return names[value].replace("_", " ") if names else str(value)

        return Wording(context.texts, parameters, name, partial(self.spend, node))

    def _query(self, node: typed.Query, locals_: Locals) -> Value:
        items = self.value(node.items, locals_)
        keys = [self.value(node.body, locals_ | {node.item: item}) for item in items]
        if node.over is Over.EACH:
            return tuple(keys)
        if node.over is Over.JOINED:
            if (size := sum(map(len, keys))) > limits.MAX_LIST_LENGTH:
                raise TooLargeError(node.span, limits.MAX_LIST_LENGTH)
            self.spend(node, size)
            return tuple(item for key in keys for item in key)
        if node.over is Over.GROUPED:
            if may_hold_text(node.body.type):
                keys = [self.wording(node).key(key, node.body.type) for key in keys]
            return grouped(items, keys)
        pairs = list(zip(items, keys, strict=True))
        if node.over is Over.SORTED:
            return tuple(item for item, _ in sorted(pairs, key=operator.itemgetter(1)))
        if node.over is Over.WHERE:
            return tuple(item for item, key in pairs if key)
        extreme = (max if node.over is Over.BEST else min)(keys, default=0)
        return tuple(item for item, key in pairs if key == extreme)

    def _call(self, node: typed.CallValue, locals_: Locals) -> Any:
        value = self.functions[node.function]
        function = values.function(value, self.context)
        if function is None:
            raise self._fault(node, "circular", name=value.node.name.text)
        arguments = [self.value(argument, locals_) for argument in node.arguments]
        own: Locals = dict(zip(function.parameters, arguments, strict=True))
        for line in function.body:
            if isinstance(line, typed.If) and self.value(line.condition, own):
                line = line.then[0]
            if isinstance(line, typed.Let):
                own[line.local] = self.value(line.value, own)
            elif isinstance(line, typed.Return) and line.value is not None:
                return self.value(line.value, own)
        raise NotFoldedError

    def _not_fixed(self, node: typed.Expression) -> NotFoldedError:
        return self._fault(node, "not-fixed", what=self.context.quote(node))

    def _impossible(self, node: typed.Expression, why: str) -> NotFoldedError:
        return self._fault(node, f"no-value.{why}", what=self.context.quote(node))

    def _fault(self, place: HasSpan, key: str, /, **details: object) -> NotFoldedError:
        self.context.report(place, key, **details)
        return NotFoldedError()
