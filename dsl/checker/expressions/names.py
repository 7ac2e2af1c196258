"""Resolves a bare name in an expression.

A local comes first, then what the rulebook declares, then what is built in, and last the answers
to options. Where a name has several meanings, the first that suits its place is taken. A name that
means nothing by itself is read of `it`.
"""

import re

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import builtins, lookup, symbols
from dsl.checker.context import HasSpan
from dsl.checker.conversions import unknown_row
from dsl.checker.declarations.components import held_type, read_held, team_count
from dsl.checker.declarations.patterns import lowest_hand
from dsl.checker.declarations.values import value_type
from dsl.checker.dispatch import infer_node
from dsl.checker.expressions.calls import call_value, make_trait
from dsl.checker.scope import CheckScope
from dsl.checker.types import akin, core, is_unknown
from dsl.diagnostics.catalogue import nouns
from dsl.text.spelling import spelling
from dsl.typed import Expression, Holder, Sort, Type

_Candidate = symbols.Meaning | typed.Local | builtins.BuiltInName
_LABELS = (symbols.Face, symbols.Trait, symbols.Pattern, symbols.RankingLine, symbols.Word)
# What people bring from spreadsheets and other languages, and how it is said here.
_FOREIGN_WORDS = {
    "true": "yes",
    "vrai": "yes",
    "false": "no",
    "faux": "no",
    "null": "none",
    "nil": "none",
    "i": "me",
    "my": "me",
}
_SEAT = re.compile(r"p([1-9][0-9]{0,8})")


@infer_node.register
def _name(node: syntax.Name, scope: CheckScope, hint: Type | None = None) -> Expression:
    binding = scope.names.get(node.text)
    if binding is not None and not isinstance(binding, typed.Local):
        read = binding(node)
        return evolve(read, printed=scope.printed) if isinstance(read, typed.ReadColumn) else read
    candidates = _candidates(node.text, scope)
    if item := _implied_subject(node.text, scope):
        if all(_gives_way(each, node, scope, hint) for each in candidates):
            scope.context.implied.add(item)
            member = syntax.Member(syntax.Name("it", span=node.span), node, span=node.span)
            return infer_node(member, scope.binding(it=item), hint)
        if not scope.muted:
            scope.context.shadowed.append((item, node))
    if not candidates:
        seat = find_seat(node, scope)
        if seat is None:
            return _unknown(node, scope, hint)
        return scope.constant(node, seat, typed.PLAYER)
    chosen = candidates[0]
    if hint is not None and len(candidates) > 1:
        types = [_type_of(candidate, node, scope) for candidate in candidates]
        suited = [each for each, type_ in zip(candidates, types, strict=True) if akin(type_, hint)]
        chosen = suited[0] if suited else chosen
    return _read(chosen, node, scope)


def is_label(node: syntax.Expression, scope: CheckScope) -> bool:
    """Whether `node` only names a row, a trait or the like, so that its type needs a hint."""
    if not isinstance(node, syntax.Name) or node.text in scope.names:
        return isinstance(node, syntax.Text)
    return all(isinstance(each, _LABELS) for each in _candidates(node.text, scope))


def has_meaning(name: str, scope: CheckScope) -> bool:
    """Whether `name` is a local, or something of the rulebook's that has a value of its own."""
    meanings = scope.context.meanings.get(name, ())
    return name in scope.names or not all(isinstance(each, _LABELS) for each in meanings)


def is_word(node: syntax.Expression, word: str, scope: CheckScope) -> bool:
    """Whether `node` is a word such as `nobody`, to which the rulebook gives no meaning."""
    return node == syntax.Name(word) and not has_meaning(word, scope)


def find_setting(node: syntax.Expression, scope: CheckScope) -> symbols.Setting | None:
    if not isinstance(node, syntax.Name) or node.text in scope.names:
        return None
    meanings = scope.context.meanings.get(node.text, ())
    return next((each for each in meanings if isinstance(each, symbols.Setting)), None)


def find_seat(node: syntax.Name, scope: CheckScope) -> int | None:
    """The seat of `p1`, `p2`…, from 0."""
    match = _SEAT.fullmatch(node.text)
    if match is None:
        return None
    seats = scope.seats or scope.context.document.outline.most_players
    if int(match[1]) > seats and not scope.context.has_broken("players", "with", "use"):
        where = "example" if scope.seats else "game"
        scope.fault(node, f"unknown-seat.{where}", name=node.text, seats=seats, seat=match[1])
    scope.context.names_empty_seats |= int(match[1]) > scope.context.settings.players
    return int(match[1]) - 1


def _candidates(name: str, scope: CheckScope) -> list[_Candidate]:
    found: list[_Candidate] = []
    if isinstance(local := scope.names.get(name), typed.Local):
        found.append(local)
    found += scope.context.meanings.get(spelling(name), ())
    if name in builtins.NAMES:
        found.append(builtins.NAMES[name])
    return sorted(found, key=_precedence) if len(found) > 1 else found


def _implied_subject(name: str, scope: CheckScope) -> typed.Local | None:
    """The nearest item that has a `name`, or else the only card that is named here.

    The card is not taken for a name that players have too, which could as well be meant as mine.
    """

    def has_it(type_: Type) -> bool:
        return name in lookup.members_of(type_, scope.context) and not _SEAT.fullmatch(name)

    if item := next((it for it in scope.items if has_it(it.type)), None):
        return item
    named = [x for x in scope.names.values() if x not in scope.same_as_this]
    cards = [x for x in named if type(x) is typed.Local and x.type in (typed.CARD, typed.FACE)]
    is_sure = len(cards) == 1 and all(type(x) is typed.Local for x in named)
    return cards[0] if is_sure and has_it(typed.CARD) and not has_it(typed.PLAYER) else None


def _gives_way(candidate: _Candidate, place: HasSpan, scope: CheckScope, hint: Type | None) -> bool:
    """Whether this meaning would be a fault here, so that the name can be read of `it` instead."""
    if isinstance(candidate, symbols.Value):
        return bool(candidate.parameters)
    if hint is None or not isinstance(candidate, symbols.Word):
        return False
    return not akin(_type_of(candidate, place, scope), hint)


def _precedence(candidate: _Candidate) -> int:
    if isinstance(candidate, symbols.Word):
        return 4
    if isinstance(candidate, symbols.Value) and candidate.parameters:
        return 3
    if isinstance(candidate, builtins.BuiltInName):
        return 2
    return int(isinstance(candidate, _LABELS))


def _type_of(candidate: _Candidate, place: HasSpan, scope: CheckScope) -> Type:
    match candidate:
        case typed.Local():
            return candidate.type
        case builtins.BuiltInName():
            return candidate.gives
        case symbols.Setting(node=syntax.Option(table=syntax.Name(name))):
            table = scope.context.tables.get(name)
            return table.row_type if table else typed.UNKNOWN
        case symbols.Setting():
            return candidate.type
        case symbols.Word():
            return typed.WORD
        case symbols.Zone() | symbols.Track():
            return held_type(candidate, place, scope)
        case symbols.Value():
            return typed.UNKNOWN if candidate.parameters else value_type(candidate, place, scope)
        case symbols.Face():
            return candidate.table.row_type
        case symbols.RankingLine():
            return candidate.ranking.hand_type
    return typed.TRAIT if isinstance(candidate, symbols.Trait) else typed.PATTERN


def _read(candidate: _Candidate, node: syntax.Name, scope: CheckScope) -> Expression:
    match candidate:
        case typed.Local():
            return scope.read(node, candidate)
        case builtins.BuiltInName():
            return _built_in(candidate, node, scope)
        case symbols.Setting(track=symbols.Track() as track):
            return read_held(track, None, node, scope)
        case symbols.Setting(node=syntax.Option(table=syntax.Name() as table)):
            return _chosen_row(str(candidate.value), table, node, scope)
        case symbols.Setting():
            return scope.constant(node, scope.context.answer(candidate.value), candidate.type)
        case symbols.Zone() | symbols.Track():
            return read_held(candidate, None, node, scope)
        case symbols.Value():
            return call_value(candidate, (), node, scope)
        case symbols.Trait():
            return make_trait(candidate, (), node, scope)
        case symbols.RankingLine():
            return lowest_hand(candidate, node, scope)
    return scope.constant(node, candidate.index, _type_of(candidate, node, scope))


def _chosen_row(answer: str, name: syntax.Name, place: HasSpan, scope: CheckScope) -> Expression:
    """The value of an option whose answers are rows. A variant may have replaced their table."""
    context, table = scope.context, scope.context.tables.get(name.text)
    if table and (face := context.face(answer, table.family)):
        return scope.constant(place, face.index, table.row_type)
    if any(fault.code == "bad-option" for fault in context.document.diagnostics):
        return scope.unknown(place)
    if table is None:
        return scope.not_found(place, name.text, "unknown-name", ())
    return unknown_row(place, answer, table.family, scope)


def _built_in(built_in: builtins.BuiltInName, node: syntax.Name, scope: CheckScope) -> Expression:
    operands = [scope.acting(node)] if built_in.of_me else []
    if built_in.op is not None:
        return scope.op(node, built_in.op, built_in.gives, *operands)
    if node.text == "teams":
        return scope.constant(node, tuple(range(team_count(scope.context))), built_in.gives)
    if node.text == "yes":
        return scope.constant(node, True, typed.TRUTH)
    return operands[0] if operands else scope.empty(node, built_in.gives)


def _unknown(node: syntax.Name, scope: CheckScope, hint: Type | None) -> Expression:
    context, name = scope.context, node.text
    if any(is_unknown(it.type) for it in scope.items):
        return scope.unknown(node)  # It may be a member of that item.
    if context.is_on_broken_line(name) or (context.lacks_rows() and not name.islower()):
        return scope.unknown(node)
    if name in builtins.BOUND_ELSEWHERE:
        return scope.fault(node, f"unknown-name.{name}")
    if (Holder.PLAYER, name) in context.held:
        return scope.fault(
            node, "missing-holder", name=name, whose=nouns.BARE["player"], holder="me"
        )
    if (Holder.TEAM, name) in context.held:
        return scope.fault(
            node, "missing-holder", name=name, whose=nouns.BARE["team"], holder="me.team"
        )
    if (Holder.CARD, name) in context.held or (None, name) in context.columns:
        holder = next((each for each in ("it", "this") if each in scope.names), "card")
        return scope.fault(
            node, "missing-holder", name=name, whose=nouns.BARE["card"], holder=holder
        )
    if name in context.tables:
        return scope.fault(node, "wrong-name.table", name=name)
    if name in context.routines_by_name:
        found = lookup.what_is(name, context)
        return scope.fault(node, "misplaced.routine", name=name, found=found)
    if found := lookup.what_is(name, context):
        wanted = nouns.NOUNS["value"] if hint is None else context.describe(hint)
        return scope.fault(node, "wrong-name", name=name, found=found, wanted=wanted)
    if hint is not None and core(hint).sort is Sort.FACE and core(hint).of is not None:
        return unknown_row(node, name, core(hint).of, scope)
    if name == "player" and scope.source and "this" in scope.names:
        return scope.fault(node, "unknown-name.doer")
    if name != "i" and (ours := _FOREIGN_WORDS.get(name.casefold())):
        return scope.fault(node, "unknown-name.habit", name=name, suggestion=ours)
    known = [*scope.names, *context.meanings, *context.categories, *builtins.NAMES]
    known += [each for it in scope.items for each in lookup.members_of(it.type, context)]
    if forms := builtins.FUNCTIONS_BY_NAME.get(name):
        return scope.not_found(node, name, "unknown-name.function", known, usage=forms[0].usage)
    return scope.not_found(node, name, "unknown-name", known)
