"""Emits the Python expression for a typed expression.

Code for a list may give a zone's own list. `kept` makes it a tuple, for all that outlives a line.
"""

import ast
from collections.abc import Callable, Iterable, Sequence
from functools import singledispatch

from dsl import typed
from dsl.typed import Holder, Moment, Op, Sort
from dsl.typed.operations import OPERATIONS
from interpreter.compiler.lowering.unit import Scope, name_of
from interpreter.compiler.passes.facts import is_op
from interpreter.compiler.passes.nodes import AsCard, ByWording, FaceOf, IsCard, ReadEither
from interpreter.compiler.trees import (
    Code,
    Expr,
    Name,
    S,
    and_,
    compare,
    either,
    equal,
    fn,
    is_atom,
    is_none,
    is_not_none,
    lambda_,
    literal,
    not_,
    or_,
    spread,
    total,
    unwrapped,
)

_COMPARISONS = {Op.LESS: ast.Lt, Op.AT_MOST: ast.LtE, Op.GREATER: ast.Gt, Op.AT_LEAST: ast.GtE}
_WITH_STATE = {
    Op.RANGE: fn.number_range,
    Op.RANDOM: fn.pick_at_random,
    Op.PLAYERS_FROM: fn.players_from,
    Op.ROTATED: fn.rotated,
    Op.RIVALS: fn.rivals,
    Op.RIVAL: fn.rival,
    Op.NEXT: fn.next_player,
    Op.PREVIOUS: fn.previous_player,
    Op.MEMBERS: fn.members,
    Op.SIDE: fn.side_of,
    Op.SIDES: fn.numbered_sides,
    Op.LAID_DOWN: fn.is_laid_down,
    Op.FACE_DOWN: fn.is_face_down,
    Op.SCORE: fn.score,
    Op.ZONE_PATTERN: fn.pattern_of,
    Op.ROW: fn.row_of,
    Op.COLUMN: fn.column_of,
    Op.NEIGHBOURS: fn.neighbours_of,
    Op.FIND_CARD: fn.find_card,
    Op.FORMS: fn.forms,
    Op.FORMED: fn.formed,
    Op.SUBSETS: fn.subsets,
    Op.SUBSETS_OF: fn.subsets_of,
}
"""The operations that are a call with the state and their operands."""
_TEMPLATES: dict[Op, Callable[..., Expr]] = {
    Op.ADD: lambda left, right: fn.fit(left + right),
    Op.SUBTRACT: lambda left, right: fn.fit(left - right),
    Op.MULTIPLY: lambda left, right: fn.fit(left * right),
    Op.NEGATE: lambda number: fn.fit(-number),
    Op.ABS: lambda number: fn.fit(fn.abs(number)),
    Op.SUM: lambda numbers: fn.fit(fn.sum(numbers)),
    Op.DIVIDE: lambda left, right: left // right,
    Op.MODULO: lambda left, right: left % right,
    Op.MIN: fn.lesser,
    Op.MAX: fn.greater,
    Op.AND: and_,
    Op.OR: or_,
    Op.WITHOUT: fn.without,
    Op.CONTAINS: lambda items, item: compare(item, ast.In, items),
    Op.COUNT: fn.len,
    Op.LAST: lambda items: or_(items, fn.no_item())[-1],
    Op.DISTINCT: lambda items: fn.tuple(fn.dict.fromkeys(items)),
    Op.REVERSED: lambda items: items[::-1],
    Op.LOWEST: lambda numbers: fn.min(numbers, default=0),
    Op.HIGHEST: lambda numbers: fn.max(numbers, default=0),
    Op.LAST_FEW: fn.last_few,
    Op.ITEM: fn.item_at,
    Op.POSITION: fn.position,
    Op.PLAYERS: lambda: S.alive,
    Op.CONTENDERS: S.contenders,
    Op.ELIMINATED: lambda player: compare(player, ast.NotIn, S.alive),
    Op.WINNERS: lambda: either(S.result.winners, S.result, ()),
    Op.GAME_OVER: lambda: is_not_none(S.result),
    Op.CLOCK: lambda: S.clock,
    Op.CARDS: lambda zone: S.zones[zone],
    Op.ZONE_OWNER: lambda zone: S.keepers[zone],
    Op.OWNER: lambda card: S.owner[card],
    Op.PLACE: lambda card: S.place[card],
    Op.CATEGORY: lambda hand: hand // typed.HAND_STEP * typed.HAND_STEP,
    Op.TRAIT_ARGUMENT: lambda trait, place: trait[literal(1) + place],
}
MAX_ADDED = 8
"""A longer sum stays a call, since Python cannot compile a very long one."""
_GIVE_TUPLES = (Op.LIST, Op.JOIN, Op.PLAYERS, Op.PLAYERS_FROM, Op.RIVALS, Op.RANGE, Op.WITHOUT)


def code(node: typed.Expression, scope: Scope) -> Expr:
    return _marked(node, unmarked(node, scope), scope)


def _marked(node: typed.Expression, written: Expr, scope: Scope) -> Expr:
    return fn.reading(scope.unit.mark_of(node.span), written) if scope.unit.survey else written


@singledispatch
def unmarked(node: typed.Expression, scope: Scope) -> Expr:
    """The emitters register here. `code` adds the mark that a survey notes."""
    raise TypeError(f"no emitter for {type(node).__name__}")


@singledispatch
def exists(node: typed.Expression, scope: Scope) -> Expr:
    """Code that counts as true if the list has an item."""
    return code(node, scope)


@exists.register
def _any_joined(node: typed.Operation, scope: Scope) -> Expr:
    if (
        node.op is Op.JOIN
        and scope.unit.optimise
        and all(is_op(n, Op.CARDS) for n in node.operands)
    ):
        return or_(*(code(each, scope) for each in node.operands))
    return code(node, scope)


@singledispatch
def first_of(node: typed.Expression, scope: Scope) -> Expr:
    return or_(code(node, scope), fn.no_item())[0]


def condition(node: typed.Expression, scope: Scope) -> Expr:
    """Code to be tested and not kept, so it need not give a `bool`."""
    if isinstance(node, typed.Operation):
        if node.op is Op.ANY:
            return _marked(node, exists(node.operands[0], scope), scope)
        if node.op in (Op.AND, Op.OR):
            parts = (condition(operand, scope) for operand in node.operands)
            return _marked(node, _TEMPLATES[node.op](*parts), scope)
    return code(node, scope)


def kept(node: typed.Expression, scope: Scope) -> Expr:
    is_tuple = isinstance(node, typed.Constant | typed.Read | typed.ReadTrack | typed.CallValue)
    if node.type.sort is not Sort.LIST or is_tuple or is_op(node, *_GIVE_TUPLES):
        return code(node, scope)
    return fn.tuple(code(node, scope))


def all_kept(nodes: Iterable[typed.Expression], scope: Scope) -> list[Expr]:
    return [kept(node, scope) for node in nodes]


def or_none(node: typed.Expression | None, scope: Scope) -> Expr:
    return literal(None) if node is None else kept(node, scope)


def checked(written: Expr, node: typed.Expression | None, scope: Scope) -> Expr:
    """`written`, which gives the value of `node`, with a fault if that is or holds `none`."""
    if node is None or not scope.unit.nones.may_be_none(node):
        return written
    if node.type.sort is Sort.LIST:
        return fn.all_present(written)
    if is_atom(written):  # In CPython, this is quicker than a call.
        return either(written, is_not_none(written), fn.no_value())
    return fn.present(written)


def present(node: typed.Expression, scope: Scope) -> Expr:
    return checked(code(node, scope), node, scope)


def slot(sort: Holder, base: int, holder: Expr, scope: Scope) -> Expr:
    """Where a holder's track, or the ids of its zones, are kept."""
    if sort is Holder.CARD:
        return S.marks[holder * scope.unit.layout.stride + base]
    return S.tracks[base if sort is Holder.TABLE else literal(base) + holder]


def cells(column: int) -> Expr:
    """A column's printed values, by face."""
    return Name(f"COLUMN{column}")


def track_slot(track: int, holder: Expr, scope: Scope) -> Expr:
    unit = scope.unit
    return slot(unit.program.tracks[track].holder, unit.layout.track_base[track], holder, scope)


def column_of_card(column: int, card: Expr, scope: Scope) -> Expr:
    if column in scope.unit.facts.modified_columns:
        return Name(f"column{column}")(S, card)
    return cells(column)[S.acts[card]]


def _or_recalled(
    reading: tuple[str, int], card: Expr, live: Callable[[Expr], Expr], scope: Scope
) -> Expr:
    """A bearer that has left play keeps the values that it had there."""
    if reading not in scope.recalled or scope.trait is None:
        return live(card)
    if not is_atom(card):  # Written twice, it would double at each link of a chain.
        return lambda_([Name("c")], _or_recalled(reading, Name("c"), live, scope))(card)
    gone = and_(scope.memory, equal(card, name_of(scope.trait.this)))
    return either(scope.recalled[reading], gone, live(card))


@unmarked.register
def _constant(node: typed.Constant, scope: Scope) -> Expr:
    return literal(node.value)


@unmarked.register
def _read(node: typed.Read, scope: Scope) -> Expr:
    name = scope.variable(node.local.number)
    return unwrapped(name) if scope.unit.secrecy.holds(node.local) else name


@unmarked.register
def _operation(node: typed.Operation, scope: Scope) -> Expr:
    op, operands = node.op, node.operands
    match op:
        case Op.SUM if (
            isinstance(terms := operands[0], typed.Operation)
            and terms.op is Op.LIST
            and 0 < len(terms.operands) <= MAX_ADDED
        ):
            return fn.fit(total(code(term, scope) for term in terms.operands))
        case Op.EQUAL | Op.NOT_EQUAL:
            left, right = all_kept(operands, scope)
            return compare(left, ast.Eq if op is Op.EQUAL else ast.NotEq, right)
        case Op.LIST:
            return literal(tuple(all_kept(operands, scope)))
        case Op.FIRST:
            return first_of(operands[0], scope)
        case Op.ANY:
            return not_(not_(exists(operands[0], scope)))
        case Op.NOT:
            return not_(condition(operands[0], scope))
        case Op.IF:
            test, then, otherwise = operands
            return either(code(then, scope), condition(test, scope), code(otherwise, scope))
    refused = OPERATIONS[op].refuses_none
    codes = [(present if n in refused else code)(each, scope) for n, each in enumerate(operands)]
    match op:
        case Op.JOIN:
            joined = literal(tuple(map(spread, codes)))
            # Only a list that can hold itself can grow out of bounds.
            return joined if all(is_op(n, Op.CARDS) for n in operands) else fn.counted(S, joined)
        case Op.FACE if not scope.unit.nones.may_be_none(operands[0]):
            return S.face[codes[0]]
        case Op.FACE if isinstance(operands[0], typed.Read):
            return either(None, is_none(codes[0]), S.face[codes[0]])
        case Op.FACE:
            return fn.face_of(S, codes[0])
        case Op.DIVIDE if not _is_positive(operands[1]):  # The least number by -1 is too large.
            return fn.fit(codes[0] // fn.divisor(codes[1]))
        case Op.MODULO if not _is_positive(operands[1]):
            return codes[0] % fn.divisor(codes[1])
        case Op.TEAM:
            return codes[0] % (scope.unit.program.teams or scope.unit.program.players)
        case Op.TRAITS:
            is_player = operands[0].type.sort is Sort.PLAYER
            return (fn.player_traits if is_player else fn.card_traits)(S, codes[0])
    if op in _COMPARISONS:
        return compare(codes[0], _COMPARISONS[op], codes[1])
    return _WITH_STATE[op](S, *codes) if op in _WITH_STATE else _TEMPLATES[op](*codes)


def _is_positive(node: typed.Expression) -> bool:
    return isinstance(node, typed.Constant) and isinstance(node.value, int) and node.value > 0


@unmarked.register
def _read_column(node: typed.ReadColumn, scope: Scope) -> Expr:
    if node.subject.type.sort is Sort.FACE:
        return cells(node.column)[present(node.subject, scope)]
    if node.printed:
        return cells(node.column)[S.face[present(node.subject, scope)]]

    def live(card: Expr) -> Expr:
        return column_of_card(node.column, checked(card, node.subject, scope), scope)

    return _or_recalled(("column", node.column), code(node.subject, scope), live, scope)


def face_of_either(card: Expr, own: bool) -> Expr:
    """Code for the face of a card, or of a face in its place: its `own`, or what it stands for."""
    if not is_atom(card):
        return (fn.face_of if own else fn.acting_face)(S, card)
    return either((S.face if own else S.acts)[card], compare(card, ast.GtE, 0), ~card)


@unmarked.register
def _read_either(node: ReadEither, scope: Scope) -> Expr:
    if not node.printed and node.column in scope.unit.facts.modified_columns:
        return _read_column(node, scope)
    return cells(node.column)[face_of_either(present(node.subject, scope), node.printed)]


@unmarked.register
def _as_card(node: AsCard, scope: Scope) -> Expr:
    face = code(node.face, scope)
    return fn.card_or_face(S, face) if node.named else fn.as_card(face)


@unmarked.register
def _is_card(node: IsCard, scope: Scope) -> Expr:
    return compare(or_(code(node.card, scope), 0), ast.GtE, 0)


@unmarked.register
def _face_of(node: FaceOf, scope: Scope) -> Expr:
    if node.own:
        return fn.face_of(S, code(node.card, scope))
    return face_of_either(present(node.card, scope), own=False)


def compared(op: Op | None, type: typed.Type, operands: Sequence[Expr], scope: Scope) -> Expr:
    """Code for an operation on texts, whose first operand has that type."""
    comparings = scope.unit.tables.comparings
    if (op, type) not in comparings:
        comparings.append((op, type))
    return fn.by_wording(S, comparings.index((op, type)), *operands)


@unmarked.register
def _by_wording(node: ByWording, scope: Scope) -> Expr:
    return compared(node.op, node.operands[0].type, all_kept(node.operands, scope), scope)


@unmarked.register
def _read_track(node: typed.ReadTrack, scope: Scope) -> Expr:
    def live(holder: Expr) -> Expr:
        return track_slot(node.track, checked(holder, node.holder, scope), scope)

    return _or_recalled(("track", node.track), or_none(node.holder, scope), live, scope)


@unmarked.register
def _zone_of(node: typed.ZoneOf, scope: Scope) -> Expr:
    zone, base = scope.unit.program.zones[node.zone], scope.unit.layout.zone_base[node.zone]
    holder = checked(or_none(node.holder, scope), node.holder, scope)
    if zone.groups:
        return slot(zone.holder, base, holder, scope)
    if zone.holder is Holder.CARD:
        return slot(zone.holder, base, holder, scope)[0]
    return literal(base) if zone.holder is Holder.TABLE else literal(base) + holder


@unmarked.register
def _call_value(node: typed.CallValue, scope: Scope) -> Expr:
    *others, last = all_kept(node.arguments, scope)

    def live(card: Expr) -> Expr:
        return Name(f"value{node.function}")(S, *others, card)

    return _or_recalled(("value", node.function), last, live, scope)


@unmarked.register
def _unbeaten(node: typed.Unbeaten, scope: Scope) -> Expr:
    arguments = code(node.me, scope), code(node.items, scope), node.worst
    return Name(f"unbeaten{node.comparison}")(S, *arguments)


@unmarked.register
def _beats(node: typed.Beats, scope: Scope) -> Expr:
    return Name(f"beats{node.comparison}")(S, *all_kept((node.me, node.left, node.right), scope))


@unmarked.register
def _best_hand(node: typed.BestHand, scope: Scope) -> Expr:
    return fn.best_hand(S, node.ranking, present(node.cards, scope))


def _holding(head: int, arguments: Sequence[typed.Expression], scope: Scope) -> Expr:
    """A text or a trait. Only through a name can it come to hold an earlier form of itself."""
    made = literal((head, *all_kept(arguments, scope)))
    may_grow = any(
        isinstance(part, typed.Read | typed.ReadTrack | typed.CallValue)
        and (part.type.item or part.type).sort in (Sort.TEXT, Sort.TRAIT)
        for part in typed.walk(*arguments)
    )
    return fn.pieced(made) if may_grow else made


@unmarked.register
def _make_text(node: typed.MakeText, scope: Scope) -> Expr:
    return _holding(node.text, node.arguments, scope)


@unmarked.register
def _make_trait(node: typed.MakeTrait, scope: Scope) -> Expr:
    return _holding(node.trait, node.arguments, scope)


@unmarked.register
def _is_trait(node: typed.IsTrait, scope: Scope) -> Expr:
    return compare(or_(code(node.value, scope), (-1,))[0], ast.In, node.traits)


@unmarked.register
def _in_table(node: typed.InTable, scope: Scope) -> Expr:
    face = code(node.face, scope)
    if scope.unit.nones.may_be_none(node.face):
        return fn.is_in_table(face, fn.TABLE_OF, node.table)
    return equal(fn.TABLE_OF[face], node.table)


@unmarked.register
def _bearers(node: typed.Bearers, scope: Scope) -> Expr:
    return fn.usable_cards(S, node.trait, code(node.player, scope))


@unmarked.register
def _working(node: typed.Working, scope: Scope) -> Expr:
    is_card = node.bearer.type.sort is Sort.CARD
    test = fn.has_working(S, node.traits, present(node.bearer, scope), is_card)
    in_ignores = (n for rule in scope.unit.program.ignores for n in scope.unit.facts.reach(rule))
    may_circle = any(isinstance(each, typed.Working) for each in in_ignores)
    return fn.one_deeper(S, lambda_([], test)) if may_circle else test


@unmarked.register
def _allowed(node: typed.Allowed, scope: Scope) -> Expr:
    if not scope.unit.facts.hooks(node.routine, Moment.FORBID):
        return literal(True)
    arguments = tuple(all_kept(node.arguments, scope))
    return is_none(_test(fn.refusal, node, arguments, scope))


@unmarked.register
def _can_take(node: typed.CanTake, scope: Scope) -> Expr:
    return _test(fn.can_take, node, code(node.player, scope), scope)


def _test(function: Name, node: typed.Allowed | typed.CanTake, given: Code, scope: Scope) -> Expr:
    test = function(S, node.routine, given)
    is_counted = (type(node), node.routine) in scope.unit.depths.tests
    return fn.one_deeper(S, lambda_([], test)) if is_counted else test
