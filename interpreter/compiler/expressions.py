"""Emits the Python expression for a typed expression.

Code for a list may give a zone's own list. `kept` makes it a tuple, for all that outlives a line.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import singledispatch

from dsl import typed
from dsl.typed import Holder, Moment, Op, Sort
from interpreter.compiler.facts import is_op
from interpreter.compiler.flow import as_tuple, untraced, unwrapped
from interpreter.compiler.nodes import AsCard, ByWording, FaceOf, IsCard, ReadEither
from interpreter.compiler.unit import Scope, name_of

_TEMPLATES = {
    Op.DIVIDE: "({} // {})",
    Op.MODULO: "({} % {})",
    Op.MIN: "lesser({}, {})",
    Op.MAX: "greater({}, {})",
    Op.LESS: "({} < {})",
    Op.AT_MOST: "({} <= {})",
    Op.GREATER: "({} > {})",
    Op.AT_LEAST: "({} >= {})",
    Op.RANGE: "number_range(s, {}, {})",
    Op.WITHOUT: "without({}, {})",
    Op.CONTAINS: "({1} in {0})",
    Op.COUNT: "len({})",
    Op.LAST: "({} or no_item())[-1]",
    Op.DISTINCT: "tuple(dict.fromkeys({}))",
    Op.REVERSED: "{}[::-1]",
    Op.LOWEST: "min({}, default=0)",
    Op.HIGHEST: "max({}, default=0)",
    Op.LAST_FEW: "last_few({}, {})",
    Op.ITEM: "item_at({}, {})",
    Op.POSITION: "position({}, {})",
    Op.RANDOM: "pick_at_random(s, {})",
    Op.PLAYERS: "s.alive",
    Op.PLAYERS_FROM: "players_from(s, {})",
    Op.ROTATED: "rotated(s, {}, {})",
    Op.RIVALS: "rivals(s, {})",
    Op.RIVAL: "rival(s, {})",
    Op.NEXT: "next_player(s, {})",
    Op.PREVIOUS: "previous_player(s, {})",
    Op.ELIMINATED: "({} not in s.alive)",
    Op.MEMBERS: "members(s, {})",
    Op.SCORE: "score(s, {})",
    Op.WINNERS: "(s.result.winners if s.result else ())",
    Op.GAME_OVER: "(s.result is not None)",
    Op.CLOCK: "s.clock",
    Op.CARDS: "s.zones[{}]",
    Op.ZONE_OWNER: "s.keepers[{}]",
    Op.ZONE_PATTERN: "pattern_of(s, {})",
    Op.OWNER: "s.owner[{}]",
    Op.PLACE: "s.place[{}]",
    Op.FIND_CARD: "find_card(s, {})",
    Op.FORMS: "forms(s, {}, {})",
    Op.CATEGORY: f"({{}} // {typed.HAND_STEP} * {typed.HAND_STEP})",
    Op.TRAIT_ARGUMENT: "{}[1 + {}]",
}

# These can pass 32 bits.
_ARITHMETIC = {
    Op.ADD: "({} + {})",
    Op.SUBTRACT: "({} - {})",
    Op.MULTIPLY: "({} * {})",
    Op.NEGATE: "(-{})",
    Op.ABS: "abs({})",
    Op.SUM: "sum({})",
}
MAX_ADDED = 8
"""A longer sum stays a call, since Python cannot compile a very long one."""
_GIVE_TUPLES = (Op.LIST, Op.JOIN, Op.PLAYERS, Op.PLAYERS_FROM, Op.RIVALS, Op.RANGE, Op.WITHOUT)
_ALL, _FIRST, _SECOND = (0, 1), (0,), (1,)
_REFUSE_NONE = {
    **dict.fromkeys((Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST, Op.MIN, Op.MAX, Op.FORMS), _ALL),
    **dict.fromkeys((Op.LOWEST, Op.HIGHEST, Op.CATEGORY, Op.TRAITS, Op.TRAIT_ARGUMENT), _FIRST),
    **dict.fromkeys((Op.PLAYERS_FROM, Op.RIVALS, Op.RIVAL, Op.NEXT, Op.PREVIOUS), _FIRST),
    **dict.fromkeys((Op.ELIMINATED, Op.TEAM, Op.CARDS, Op.ZONE_OWNER, Op.OWNER), _FIRST),
    **dict.fromkeys((Op.PLACE, Op.FIND_CARD), _FIRST),
    Op.ROTATED: _SECOND,
}
"""The places of the operands for which `none` is a fault."""


def code(node: typed.Expression, scope: Scope) -> str:
    return _marked(node, unmarked(node, scope), scope)


def _marked(node: typed.Expression, written: str, scope: Scope) -> str:
    return f"reading({scope.unit.mark_of(node.span)}, {written})" if scope.unit.survey else written


@singledispatch
def unmarked(node: typed.Expression, scope: Scope) -> str:
    """The emitters register here. `code` adds the mark that a survey notes."""
    raise TypeError(f"no emitter for {type(node).__name__}")


@singledispatch
def exists(node: typed.Expression, scope: Scope) -> str:
    """Code that counts as true if the list has an item."""
    return code(node, scope)


@singledispatch
def first_of(node: typed.Expression, scope: Scope) -> str:
    return f"({code(node, scope)} or no_item())[0]"


def condition(node: typed.Expression, scope: Scope) -> str:
    """Code to be tested and not kept, so it need not give a `bool`."""
    if isinstance(node, typed.Operation):
        if node.op is Op.ANY:
            return _marked(node, exists(node.operands[0], scope), scope)
        if node.op in (Op.AND, Op.OR):
            parts = (condition(operand, scope) for operand in node.operands)
            return _marked(node, _chain(node.op, parts), scope)
    return code(node, scope)


def _chain(op: Op, codes: Iterable[str]) -> str:
    return "(" + f" {op.name.lower()} ".join(codes) + ")"


def kept(node: typed.Expression, scope: Scope) -> str:
    is_tuple = isinstance(node, typed.Constant | typed.Read | typed.ReadTrack | typed.CallValue)
    if node.type.sort is not Sort.LIST or is_tuple or is_op(node, *_GIVE_TUPLES):
        return code(node, scope)
    return f"tuple({code(node, scope)})"


def all_kept(nodes: Iterable[typed.Expression], scope: Scope) -> list[str]:
    return [kept(node, scope) for node in nodes]


def or_none(node: typed.Expression | None, scope: Scope) -> str:
    return "None" if node is None else kept(node, scope)


def checked(written: str, node: typed.Expression | None, scope: Scope) -> str:
    """`written`, which gives the value of `node`, with a fault if that is or holds `none`."""
    if node is None or not scope.unit.nones.may_be_none(node):
        return written
    if node.type.sort is Sort.LIST:
        return f"all_present({written})"
    if untraced(written).isalnum():  # In CPython, this is quicker than a call.
        return f"({written} if {written} is not None else no_value())"
    return f"present({written})"


def present(node: typed.Expression, scope: Scope) -> str:
    return checked(code(node, scope), node, scope)


def slot(sort: Holder, base: int, holder: str, scope: Scope) -> str:
    """Where a holder's track, or the ids of its zones, are kept."""
    if sort is Holder.CARD:
        return f"s.marks[{holder} * {scope.unit.layout.stride} + {base}]"
    return f"s.tracks[{base}]" if sort is Holder.TABLE else f"s.tracks[{base} + {holder}]"


def track_slot(track: int, holder: str, scope: Scope) -> str:
    unit = scope.unit
    return slot(unit.program.tracks[track].holder, unit.layout.track_base[track], holder, scope)


def column_of_card(column: int, card: str, scope: Scope) -> str:
    if column in scope.unit.facts.modified_columns:
        return f"column{column}(s, {card})"
    return f"COLUMN{column}[s.acts[{card}]]"


def _or_recalled(
    reading: tuple[str, int], card: str, live: Callable[[str], str], scope: Scope
) -> str:
    """A bearer that has left play keeps the values that it had there."""
    if reading not in scope.recalled or scope.trait is None:
        return live(card)
    if not card.isalnum():  # Written twice, it would double at each link of a chain.
        return f"(lambda c: {_or_recalled(reading, 'c', live, scope)})({card})"
    gone = f"{scope.memory} and {card} == {name_of(scope.trait.this)}"
    return f"({scope.recalled[reading]} if {gone} else {live(card)})"


@unmarked.register
def _constant(node: typed.Constant, scope: Scope) -> str:
    return f"({node.value})" if isinstance(node.value, int) and node.value < 0 else repr(node.value)


@unmarked.register
def _read(node: typed.Read, scope: Scope) -> str:
    name = scope.variable(node.local.number)
    return unwrapped(name) if scope.unit.secrecy.holds(node.local) else name


@unmarked.register
def _operation(node: typed.Operation, scope: Scope) -> str:
    op, operands = node.op, node.operands
    if (
        op is Op.SUM
        and isinstance(terms := operands[0], typed.Operation)
        and terms.op is Op.LIST
        and 0 < len(terms.operands) <= MAX_ADDED
    ):
        return f"fit({' + '.join(code(term, scope) for term in terms.operands)})"
    if op in _ARITHMETIC:
        return "fit(" + _ARITHMETIC[op].format(*(code(n, scope) for n in operands)) + ")"
    match op:
        case Op.EQUAL | Op.NOT_EQUAL:
            return (
                "(" + (" == " if op is Op.EQUAL else " != ").join(all_kept(operands, scope)) + ")"
            )
        case Op.LIST:
            return as_tuple(all_kept(operands, scope))
        case Op.FIRST:
            return first_of(operands[0], scope)
        case Op.ANY:
            return f"(not not {exists(operands[0], scope)})"
        case Op.NOT:
            return f"(not {condition(operands[0], scope)})"
        case Op.IF:
            test, then, otherwise = operands
            return (
                f"({code(then, scope)} if {condition(test, scope)} else {code(otherwise, scope)})"
            )
    refused = _REFUSE_NONE.get(op, ())
    codes = [(present if n in refused else code)(each, scope) for n, each in enumerate(operands)]
    if op in (Op.DIVIDE, Op.MODULO) and not _is_positive(operands[1]):
        codes[1] = f"divisor({codes[1]})"
    match op:
        case Op.AND | Op.OR:
            return _chain(op, codes)
        case Op.JOIN:
            joined = as_tuple([f"*{part}" for part in codes])
            # Only a list that can hold itself can grow out of bounds.
            return joined if all(is_op(n, Op.CARDS) for n in operands) else f"counted(s, {joined})"
        case Op.FACE if not scope.unit.nones.may_be_none(operands[0]):
            return f"s.face[{codes[0]}]"
        case Op.FACE if isinstance(operands[0], typed.Read):
            return f"(None if {codes[0]} is None else s.face[{codes[0]}])"
        case Op.FACE:
            return f"face_of(s, {codes[0]})"
        case Op.DIVIDE if not _is_positive(operands[1]):  # The least number by -1 is too large.
            return f"fit{_TEMPLATES[op].format(*codes)}"
        case Op.TEAM:
            return f"({codes[0]} % {scope.unit.program.teams or scope.unit.program.players})"
        case Op.TRAITS:
            holder = "player" if operands[0].type.sort is Sort.PLAYER else "card"
            return f"{holder}_traits(s, {codes[0]})"
    return _TEMPLATES[op].format(*codes)


def _is_positive(node: typed.Expression) -> bool:
    return isinstance(node, typed.Constant) and isinstance(node.value, int) and node.value > 0


@unmarked.register
def _read_column(node: typed.ReadColumn, scope: Scope) -> str:
    if node.subject.type.sort is Sort.FACE:
        return f"COLUMN{node.column}[{present(node.subject, scope)}]"
    if node.printed:
        return f"COLUMN{node.column}[s.face[{present(node.subject, scope)}]]"

    def live(card: str) -> str:
        return column_of_card(node.column, checked(card, node.subject, scope), scope)

    return _or_recalled(("column", node.column), code(node.subject, scope), live, scope)


def face_of_either(card: str, own: bool) -> str:
    """Code for the face of a card, or of a face in its place: its `own`, or what it stands for."""
    if not card.isalnum():
        return f"{'face_of' if own else 'acting_face'}(s, {card})"
    return f"(s.{'face' if own else 'acts'}[{card}] if {card} >= 0 else ~{card})"


@unmarked.register
def _read_either(node: ReadEither, scope: Scope) -> str:
    if not node.printed and node.column in scope.unit.facts.modified_columns:
        return _read_column(node, scope)
    return f"COLUMN{node.column}[{face_of_either(present(node.subject, scope), node.printed)}]"


@unmarked.register
def _as_card(node: AsCard, scope: Scope) -> str:
    face = code(node.face, scope)
    return f"card_or_face(s, {face})" if node.named else f"as_card({face})"


@unmarked.register
def _is_card(node: IsCard, scope: Scope) -> str:
    return f"(({code(node.card, scope)} or 0) >= 0)"


@unmarked.register
def _face_of(node: FaceOf, scope: Scope) -> str:
    if node.own:
        return f"face_of(s, {code(node.card, scope)})"
    return face_of_either(present(node.card, scope), own=False)


def compared(op: Op | None, type: typed.Type, operands: Sequence[str], scope: Scope) -> str:
    """Code for an operation on texts, whose first operand has that type."""
    comparings = scope.unit.tables.comparings
    if (op, type) not in comparings:
        comparings.append((op, type))
    return f"by_wording(s, {comparings.index((op, type))}, {', '.join(operands)})"


@unmarked.register
def _by_wording(node: ByWording, scope: Scope) -> str:
    return compared(node.op, node.operands[0].type, all_kept(node.operands, scope), scope)


@unmarked.register
def _read_track(node: typed.ReadTrack, scope: Scope) -> str:
    def live(holder: str) -> str:
        return track_slot(node.track, checked(holder, node.holder, scope), scope)

    return _or_recalled(("track", node.track), or_none(node.holder, scope), live, scope)


@unmarked.register
def _zone_of(node: typed.ZoneOf, scope: Scope) -> str:
    zone, base = scope.unit.program.zones[node.zone], scope.unit.layout.zone_base[node.zone]
    holder = checked(or_none(node.holder, scope), node.holder, scope)
    if zone.groups:
        return slot(zone.holder, base, holder, scope)
    if zone.holder is Holder.CARD:
        return f"{slot(zone.holder, base, holder, scope)}[0]"
    return str(base) if zone.holder is Holder.TABLE else f"({base} + {holder})"


@unmarked.register
def _call_value(node: typed.CallValue, scope: Scope) -> str:
    *others, last = all_kept(node.arguments, scope)

    def live(card: str) -> str:
        return f"value{node.function}(s, {', '.join((*others, card))})"

    return _or_recalled(("value", node.function), last, live, scope)


@unmarked.register
def _unbeaten(node: typed.Unbeaten, scope: Scope) -> str:
    arguments = f"{code(node.me, scope)}, {code(node.items, scope)}, {node.worst}"
    return f"unbeaten{node.comparison}(s, {arguments})"


@unmarked.register
def _beats(node: typed.Beats, scope: Scope) -> str:
    return (
        f"beats{node.comparison}(s, {', '.join(all_kept((node.me, node.left, node.right), scope))})"
    )


@unmarked.register
def _best_hand(node: typed.BestHand, scope: Scope) -> str:
    return f"best_hand(s, {node.ranking}, {present(node.cards, scope)})"


def _holding(head: int, arguments: Sequence[typed.Expression], scope: Scope) -> str:
    """A text or a trait. Only through a name can it come to hold an earlier form of itself."""
    made = as_tuple([str(head), *all_kept(arguments, scope)])
    may_grow = any(
        isinstance(part, typed.Read | typed.ReadTrack | typed.CallValue)
        and (part.type.item or part.type).sort in (Sort.TEXT, Sort.TRAIT)
        for part in typed.walk(*arguments)
    )
    return f"pieced({made})" if may_grow else made


@unmarked.register
def _make_text(node: typed.MakeText, scope: Scope) -> str:
    return _holding(node.text, node.arguments, scope)


@unmarked.register
def _make_trait(node: typed.MakeTrait, scope: Scope) -> str:
    return _holding(node.trait, node.arguments, scope)


@unmarked.register
def _is_trait(node: typed.IsTrait, scope: Scope) -> str:
    return f"(({code(node.value, scope)} or (-1,))[0] in {node.traits})"


@unmarked.register
def _in_table(node: typed.InTable, scope: Scope) -> str:
    face = code(node.face, scope)
    if scope.unit.nones.may_be_none(node.face):
        return f"is_in_table({face}, TABLE_OF, {node.table})"
    return f"(TABLE_OF[{face}] == {node.table})"


@unmarked.register
def _bearers(node: typed.Bearers, scope: Scope) -> str:
    return f"usable_cards(s, {node.trait}, {code(node.player, scope)})"


@unmarked.register
def _allowed(node: typed.Allowed, scope: Scope) -> str:
    if not scope.unit.facts.hooks(node.routine, Moment.FORBID):
        return "True"
    arguments = as_tuple(all_kept(node.arguments, scope))
    return f"({_test('refusal', node, arguments, scope)} is None)"


@unmarked.register
def _can_take(node: typed.CanTake, scope: Scope) -> str:
    return _test("can_take", node, code(node.player, scope), scope)


def _test(function: str, node: typed.Allowed | typed.CanTake, argument: str, scope: Scope) -> str:
    if (type(node), node.routine) in scope.unit.depths.tests:
        return f"one_deeper(s, lambda: {function}(s, {node.routine}, {argument}))"
    return f"{function}(s, {node.routine}, {argument})"
