"""Checks `subject.name`: a zone, track, column, value or built-in member of something."""

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import builtins, lookup
from dsl.checker.conversions import as_list, as_text, common_type, convert, item_of
from dsl.checker.declarations.columns import column_type
from dsl.checker.declarations.components import read_held
from dsl.checker.dispatch import infer, infer_node
from dsl.checker.expressions.calls import call_value
from dsl.checker.expressions.names import has_meaning
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS, HOLDER_TYPES, core, is_unknown
from dsl.diagnostics.catalogue import nouns
from dsl.diagnostics.phrases import a_row_of
from dsl.settings.variants import nested_declarations
from dsl.typed import CARD, FACE, ZONE, Expression, Holder, Op, Over, Sort, Type
from dsl.typed.operations import OPERATIONS

_HOLDERS = {type_: holder for holder, type_ in HOLDER_TYPES.items()}


@infer_node.register
def _member(node: syntax.Member, scope: CheckScope, hint: Type | None = None) -> Expression:
    if node.subject == syntax.Name("source") and scope.source and not has_meaning("source", scope):
        return _source(node, scope)
    subject = infer(node.subject, scope)
    if isinstance(subject, typed.Read):
        scope.context.dotted.add((subject.local, node.name.text))
    if subject.type == typed.TEXT:
        named = common_type([subject], scope)
        if is_unknown(named):
            return scope.unknown(node)
        subject = convert(subject, FACE if named == typed.TEXT else named, scope)
    return _read(subject, node, scope)


def _source(node: syntax.Member, scope: CheckScope) -> Expression:
    parts = dict(zip(builtins.SOURCE, scope.source, strict=False))
    if node.name.text in parts:
        return scope.read(node, parts[node.name.text])
    return scope.not_found(node.name, node.name.text, "unknown-member.source", parts)


def _read(subject: Expression, node: syntax.Member, scope: CheckScope) -> Expression:
    type_, name = subject.type, node.name.text
    if is_unknown(type_):
        return scope.unknown(node)
    if core(type_) == ZONE and name not in lookup.built_in_members(core(type_), scope.context):
        value = scope.context.values.get(name)
        if not (value and [parameter.type for parameter in value.parameters] == [ZONE]):
            subject = convert(subject, CARDS, scope)
    if subject.type.item is None:
        found = _declared(subject, node, scope) or _built_in(subject, node, scope)
        return found or _of_first_card(subject, node, scope) or _unknown(subject, node, scope)
    whole = _value_of(subject, node, scope) or _formed(subject, node, scope)
    if whole is not None:
        return whole
    items = as_list(subject, scope)
    it = scope.context.local("it", item_of(items))
    return scope.query(node, Over.EACH, items, it, _read(scope.read(node, it), node, scope))


def _formed(cards: Expression, node: syntax.Member, scope: CheckScope) -> Expression | None:
    """Checks `cards.pattern`. For a pick, only the patterns after its `forming` are tried."""
    context = scope.context
    if node.name.text != "pattern" or item_of(cards) not in (CARD, FACE):
        return None
    if "pattern" in lookup.members_of(CARD, context):
        return None
    picked = context.formings.get(cards.local) if isinstance(cards, typed.Read) else None
    among = picked or tuple(range(len(context.patterns)))
    patterns = scope.constant(node, among, typed.list_of(typed.PATTERN))
    return scope.op(node, Op.FORMED, typed.PATTERN, convert(cards, CARDS, scope), patterns)


def _declared(subject: Expression, node: syntax.Member, scope: CheckScope) -> Expression | None:
    context, type_, name = scope.context, subject.type, node.name.text
    if type_ in _HOLDERS and (held := context.held.get((_HOLDERS[type_], name))):
        return read_held(held, subject, node, scope)
    if type_.sort in (Sort.CARD, Sort.FACE) and (column := context.columns.get((type_.of, name))):
        is_named = type_ == FACE and isinstance(subject, typed.Constant)
        if scope.seats and is_named and not scope.printed:
            subject = convert(subject, CARD, scope)  # An example means the card that it has made.
        found = column_type(column, node, scope)
        return typed.ReadColumn(column.index, subject, scope.printed, type=found, **scope.at(node))
    if type_ == typed.TRAIT and (argument := _trait_argument(subject, node, scope)):
        return argument
    return _value_of(subject, node, scope)


def _value_of(subject: Expression, node: syntax.Member, scope: CheckScope) -> Expression | None:
    """Checks `me.points` as `points(me)`. A value with no parameter runs as that player."""
    value = scope.context.values.get(node.name.text)
    if value is None:
        return None
    if not value.parameters and subject.type == typed.PLAYER:
        call = call_value(value, (), node, evolve(scope, muted=True))
        assert isinstance(call, typed.CallValue)
        return evolve(call, arguments=(subject,))
    if not lookup.takes(value, subject.type):
        return None
    return call_value(value, (subject,), node, scope)


def _trait_argument(
    subject: Expression, node: syntax.Member, scope: CheckScope
) -> Expression | None:
    """Checks `trait.points`, which is empty on a trait that has no such parameter."""
    places: dict[tuple[int, Type], list[int]] = {}
    for trait in scope.context.traits.values():
        for position, parameter in enumerate(trait.parameters):
            if parameter.name == node.name.text:
                places.setdefault((position, parameter.type), []).append(trait.index)
    if len(places) != 1:
        return None
    [((position, type_), traits)] = places.items()
    it = scope.context.local("it", typed.TRAIT)
    has_it = typed.IsTrait(scope.read(node, it), tuple(traits), type=typed.TRUTH, **scope.at(node))
    index = scope.constant(node, position, typed.NUMBER)
    argument = scope.op(node, Op.TRAIT_ARGUMENT, type_, scope.read(node, it), index)
    either = scope.op(node, Op.IF, type_, has_it, argument, scope.empty(node, type_))
    # A list of one names the subject, which is then worked out only once.
    only = scope.op(node, Op.LIST, typed.list_of(typed.TRAIT), subject)
    each = typed.Query(Over.EACH, only, it, either, type=typed.list_of(type_), **scope.at(node))
    return scope.op(node, Op.FIRST, type_, each)


def _built_in(subject: Expression, node: syntax.Member, scope: CheckScope) -> Expression | None:
    member = lookup.built_in_members(subject.type, scope.context).get(node.name.text)
    if member is None:
        return None
    if member.op is None:
        return as_text(subject, scope)
    if member.op is Op.TEAM and not _has_teams(scope.context.document.tree.declarations):
        return scope.not_found(node.name, "teams", "missing-teams", ())
    return scope.op(node, member.op, OPERATIONS[member.op].result(subject.type), subject)


def _has_teams(declarations: tuple[syntax.Declaration, ...]) -> bool:
    """Whether any variant has teams: a rule may read them under an `if` on the same setting."""
    return any(isinstance(each, syntax.Teams) for each, _ in nested_declarations(declarations))


def _of_first_card(
    subject: Expression, node: syntax.Member, scope: CheckScope
) -> Expression | None:
    """Checks a card's member on a face, as in `"Ace".owner`, by finding the first such card."""
    name = node.name.text
    if subject.type != FACE:
        return None
    if name == "face":
        return subject
    if (Holder.CARD, name) in scope.context.held or name in builtins.MEMBERS[Sort.CARD]:
        return _read(convert(subject, CARD, scope), node, scope)
    return None


def _held_by_table(
    declared: syntax.Zone | syntax.Track, holder: Holder, node: syntax.Member, scope: CheckScope
) -> Expression:
    """Reports a member that is the table's. Just under an `each`, it has lost its indentation."""
    span = declared.span
    details = {"name": node.name.text, "holder": holder.value, "whose": nouns.BARE[holder.value]}
    for block, _ in nested_declarations(scope.context.document.tree.declarations):
        is_above = (block.span.file, block.span.end_line + 1) == (span.file, span.line)
        if is_above and isinstance(block, syntax.Each) and block.holder == holder.value:
            return scope.fault(declared.name, "misplaced.outside-each", **details)
    return scope.fault(node.name, "unknown-member.of-table", line=span.line, **details)


def _unknown(subject: Expression, node: syntax.Member, scope: CheckScope) -> Expression:
    context, type_, name = scope.context, subject.type, node.name.text
    if type_.sort in (Sort.CARD, Sort.FACE) and context.has_broken("cards", "kind"):
        return scope.unknown(node)
    holder = Holder.CARD if type_ == FACE else _HOLDERS.get(type_)
    shared = context.held.get((Holder.TABLE, name))
    if holder and shared and not context.is_on_broken_line(name):
        return _held_by_table(shared.node, holder, node, scope)
    known = [each for owner, each in context.held if owner is holder]
    known += lookup.built_in_members(type_, context)
    known += [each for each, value in context.values.items() if lookup.takes(value, type_)]
    if type_.sort in (Sort.CARD, Sort.FACE):
        tables = [table for table in context.tables.values() if table.family == type_.of]
        columns = [each for family, each in context.columns if family == type_.of]
        whose = a_row_of(tables[0].node.name.shown) if len(tables) == 1 else nouns.A_CARD
        listed = ", ".join(["name", *columns])
        return scope.not_found(
            node.name, name, "unknown-column", known + columns, whose=whose, columns=listed
        )
    details = {"subject": context.quote(subject), "found": context.describe(type_)}
    if not known:
        return scope.not_found(node.name, name, "unknown-member.of-none", (), **details)
    listed = ", ".join(known)
    return scope.not_found(node.name, name, "unknown-member", known, known=listed, **details)
