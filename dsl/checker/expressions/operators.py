"""Checks literals, lists, arithmetic, `where` and the other operators that give no truth."""

from attrs import evolve

from dsl import limits, syntax, typed
from dsl.checker import lookup
from dsl.checker.context import HasSpan
from dsl.checker.conversions import as_list, common_type, convert, headcount, item_of
from dsl.checker.declarations.folding import ConstantFolder
from dsl.checker.declarations.tables import copies
from dsl.checker.dispatch import expression, infer, infer_node, items
from dsl.checker.expressions import conditions
from dsl.checker.expressions.calls import within_depth
from dsl.checker.scope import CheckScope
from dsl.checker.types import FACES, NUMBERS, PILE, core, is_unknown, unify_items
from dsl.typed import CARD, FACE, NUMBER, TEXT, TRUTH, ZONE, Expression, Op, Over, Sort, Type

_ARITHMETIC = {"-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE, "mod": Op.MODULO}


def _is_of_rows(hint: Type) -> bool:
    """Whether a quoted name stands for a row where a `hint` is due."""
    return core(hint).sort in (Sort.CARD, Sort.FACE, Sort.ZONE)


@infer_node.register
def _literal(node: syntax.Number, scope: CheckScope, hint: Type | None = None) -> Expression:
    return scope.constant(node, node.value, NUMBER)


@infer_node.register
def _text(node: syntax.Text, scope: CheckScope, hint: Type | None = None) -> Expression:
    if hint and _is_of_rows(hint) and (face := scope.context.face(node.plain or "", core(hint).of)):
        return scope.constant(node, face.index, face.table.row_type)
    arguments = [infer(hole, scope) for hole in node.holes]
    text = scope.context.text(node.pieces, (argument.type for argument in arguments))
    return typed.MakeText(text, tuple(arguments), type=TEXT, **scope.at(node))


@infer_node.register
def _list(node: syntax.ListOf, scope: CheckScope, hint: Type | None = None) -> Expression:
    if not node.items:
        return scope.empty(node, typed.list_of(typed.NOTHING))
    values = [infer(item, scope, hint and (hint.item or hint)) for item in node.items]
    item = common_type(values, scope)
    if item == TEXT and hint is not None and _is_of_rows(hint):
        item = Type(Sort.FACE, of=core(hint).of)
    operands = [convert(value, item, scope) for value in values]
    made = scope.op(node, Op.LIST, typed.list_of(PILE if item == ZONE else item), *operands)
    return within_depth(made, scope)


@infer_node.register
def _every(node: syntax.Every, scope: CheckScope, hint: Type | None = None) -> Expression:
    table = lookup.find_table(node.table, scope)
    if table is None:
        return scope.unknown(node)
    folder = ConstantFolder(scope.context)
    counts = [copies(face, folder) if scope.creating else 1 for face in table.faces]
    if sum(counts) > limits.MAX_COPIES:
        return scope.fault(node, "too-large.copies")
    folder.spend(node, sum(counts) // 10)
    pairs = zip(table.faces, counts, strict=True)
    faces = tuple(face.index for face, count in pairs for _ in range(count))
    return scope.constant(node, faces, typed.list_of(table.row_type))


@infer_node.register
def _where(node: syntax.Where, scope: CheckScope, hint: Type | None = None) -> Expression:
    pool = items(node.items, scope, hint)
    it, inner = scope.over(item_of(pool), node.items)
    return scope.query(node, Over.WHERE, pool, it, expression(node.condition, inner, TRUTH))


@infer_node.register
def _each_item(node: syntax.EachItem, scope: CheckScope, hint: Type | None = None) -> Expression:
    return items(node.items, scope, hint)


@infer_node.register
def _conditional(
    node: syntax.Conditional, scope: CheckScope, hint: Type | None = None
) -> Expression:
    condition = expression(node.condition, scope, TRUTH)
    value = infer(node.value, scope, hint)
    otherwise = infer(node.otherwise, scope, hint or value.type)
    both = [value, otherwise]
    if scope.muted and is_unknown(value.type) != is_unknown(otherwise.type):
        # A value that uses itself on one side gives what the other side shows.
        return value if is_unknown(otherwise.type) else otherwise
    is_text = hint == TEXT and value.type == otherwise.type == TEXT
    shared = TEXT if is_text else common_type(both, scope)
    return scope.op(node, Op.IF, shared, condition, *(convert(x, shared, scope) for x in both))


@infer_node.register
def _facing(node: syntax.Facing, scope: CheckScope, hint: Type | None = None) -> Expression:
    is_down = scope.op(node, Op.FACE_DOWN, TRUTH, expression(node.card, scope, CARD))
    return is_down if node.down else scope.negation(node, is_down)


@infer_node.register
def _unary(node: syntax.Unary, scope: CheckScope, hint: Type | None = None) -> Expression:
    if node.operator == "not":
        return scope.negation(node, expression(node.operand, scope, TRUTH))
    if node.operator == "printed":
        value = infer(node.operand, evolve(scope, printed=True), hint)
        reads_column = any(isinstance(part, typed.ReadColumn) for part in typed.walk(value))
        if reads_column or is_unknown(value.type):
            return value
        return scope.fault(node, "misplaced.printed", what=scope.context.quote(node.operand))
    if isinstance(node.operand, syntax.Number):
        return scope.constant(node, -node.operand.value, NUMBER)
    return scope.op(node, Op.NEGATE, NUMBER, expression(node.operand, scope, NUMBER))


@infer_node.register
def _binary(node: syntax.Binary, scope: CheckScope, hint: Type | None = None) -> Expression:
    if node.operator == "+":
        first = infer(node.left, scope, hint)
        return _added(node, first, infer(node.right, scope, first.type), scope)
    if node.operator == "without":
        return without(node, items(node.left, scope, hint), node.right, scope)
    if node.operator != "to" and node.operator not in _ARITHMETIC:
        return conditions.condition(node, scope)
    left = expression(node.left, scope, NUMBER)
    right = (
        infer(node.right, scope) if is_unknown(left.type) else expression(node.right, scope, NUMBER)
    )
    if node.operator == "to":
        return scope.op(node, Op.RANGE, NUMBERS, left, right)
    if is_unknown(left.type):
        return scope.unknown(node)
    return scope.op(node, _ARITHMETIC[node.operator], NUMBER, left, right)


@infer_node.register
def _long_sum(node: syntax.LongSum, scope: CheckScope, hint: Type | None = None) -> Expression:
    """Checks a long sum term by term, with a placeholder for all the terms before each."""
    so_far = infer(node.terms[0], scope, hint)
    terms: list[Expression] = []
    for operator, term in zip(node.operators, node.terms[1:], strict=True):
        if operator == "-" and not is_unknown(so_far.type):
            taken = scope.op(term, Op.NEGATE, NUMBER, expression(term, scope, NUMBER))
            step = scope.op(node, Op.ADD, NUMBER, convert(so_far, NUMBER, scope), taken)
        else:
            step = _added(node, so_far, infer(term, scope, so_far.type), scope)
        if not isinstance(step, typed.Operation) or is_unknown(step.type):
            so_far = scope.unknown(node)
            continue
        left, right = step.operands
        if not terms:
            terms = [left]
        elif step.type != so_far.type:
            terms = [convert(_total(node, terms, so_far.type, scope), step.type, scope)]
        terms.append(right)
        so_far = scope.read(node, scope.context.local("sum", step.type))
    return so_far if is_unknown(so_far.type) else _total(node, terms, so_far.type, scope)


def _total(place: HasSpan, terms: list[Expression], type_: Type, scope: CheckScope) -> Expression:
    if type_ == NUMBER:
        return scope.op(place, Op.SUM, NUMBER, scope.op(place, Op.LIST, NUMBERS, *terms))
    return scope.op(place, Op.JOIN, type_, *terms)


def _added(node: HasSpan, left: Expression, right: Expression, scope: CheckScope) -> Expression:
    """Adds numbers, and joins anything else into a list."""
    sides = [left, right]
    if is_unknown(left.type) or is_unknown(right.type):
        return scope.unknown(node)
    has_list = any(side.type.item and headcount(side, scope) is None for side in sides)
    if not has_list and (NUMBER in (left.type, right.type) or left.type == TRUTH):
        return scope.op(node, Op.ADD, NUMBER, *(convert(side, NUMBER, scope) for side in sides))
    if left.type == right.type == TEXT and common_type(sides, scope) == TEXT:
        scope.context.texts_as_numbers.add(node.span)
        return scope.fault(node, "wrong-type.joined-texts")
    shared = common_type(sides, scope)
    both = typed.list_of(unify_items(shared, shared) or typed.UNKNOWN)
    return scope.op(node, Op.JOIN, both, *(convert(side, both, scope) for side in sides))


def without(
    place: HasSpan, pool: Expression, node: syntax.Expression, scope: CheckScope
) -> Expression:
    """Checks `without`. Cards match by identity; a face or a trait's name drops all matches."""
    it = scope.context.local("it", item_of(pool))
    if it.type == typed.TRAIT and (traits := lookup.traits_named(node, scope)) is not None:
        covered = conditions.is_trait(place, scope.read(place, it), traits, scope)
        return scope.query(place, Over.WHERE, pool, it, scope.negation(place, covered))
    dropped = infer(node, scope, pool.type)
    if it.type == CARD and core(dropped.type) in (FACE, TEXT):
        face = convert(scope.read(place, it), FACE, scope)
        covered = scope.op(place, Op.CONTAINS, TRUTH, convert(dropped, FACES, scope), face)
        return scope.query(place, Over.WHERE, pool, it, scope.negation(place, covered))
    if it.type == typed.NOTHING:
        dropped = as_list(dropped, scope)
        pool = convert(pool, dropped.type, scope)
    return scope.op(place, Op.WITHOUT, pool.type, pool, convert(dropped, pool.type, scope))
