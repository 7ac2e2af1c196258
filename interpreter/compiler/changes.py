"""Emits the statements that change cards, tracks and traits, or what is known of them."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from dsl import typed
from dsl.typed import Change, Op, Sort
from interpreter.compiler import flow
from interpreter.compiler.concealing import conceal_creation
from interpreter.compiler.effects import change, disclose, note_stored
from interpreter.compiler.expressions import (
    all_kept,
    checked,
    code,
    compared,
    kept,
    or_none,
    present,
    track_slot,
)
from interpreter.compiler.facts import is_op
from interpreter.compiler.moving import move_with_hooks
from interpreter.compiler.statements import emit, shown
from interpreter.compiler.texts import holds_text
from interpreter.compiler.unit import Mode, Perform, Scope, name_of
from interpreter.compiler.weighings import weighing

_NEW_VALUE = {
    Change.SET: "{1}",
    Change.ADD: "fit({0} + {1})",
    Change.EXTEND: "counted(s, (*{0}, *{1}))",
    Change.REMOVE: "without({0}, {1})",
}


def _calling(function: str, *constants: object) -> Perform:
    def perform(scope: Scope, names: Sequence[str]) -> None:
        scope.out.line(f"{function}({', '.join(('s', *names, *map(repr, constants)))})")

    return perform


def _check(name: str, node: typed.Expression | None, scope: Scope) -> None:
    """A fault if the variable, which holds the value of `node`, is or holds `none`."""
    if (written := checked(name, node, scope)) != name:
        scope.out.assign("_", written)


def _moves_are_hooked(scope: Scope) -> bool:
    return scope.mode is Mode.PLAY and bool(scope.unit.facts.hooks(typed.MOVE))


def _source(node: typed.Move | typed.Deal, scope: Scope) -> list[str]:
    return all_kept(node.source, scope) if scope.unit.facts.hooks(typed.MOVE) else []


def _is_bare_move(node: typed.Move, scope: Scope) -> bool:
    # The top of a long pile is quicker to find from the top, as `put` does.
    is_one = (
        isinstance(node.cards, typed.Read) and node.cards.type == typed.CARD and not node.bottom
    )
    return is_one and scope.unit.layout.moves_are_plain and not _moves_are_hooked(scope)


def _put_in_place(node: typed.Move, card: str, zone: str, scope: Scope) -> None:
    """`Moves.put`, without the call."""
    lines = [
        f"s.zones[s.place[{card}]].remove({card})",
        f"s.zones[{zone}].append({card})",
        f"s.place[{card}] = {zone}",
    ]
    zones, to = scope.unit.program.zones, node.destination
    if not isinstance(to, typed.ZoneOf) or zones[to.zone].holder is typed.Holder.PLAYER:
        lines.append(f"if s.keepers[{zone}] is not None: s.owner[{card}] = s.keepers[{zone}]")
    call = f"put(s, {card}, {zone}, {node.face_down})"
    lines = ["if s.watcher is None:", *(f"    {line}" for line in lines), f"else: {call}"]
    scope.out.add(flow.Line(scope.out.span, call, untraced=lines))


@emit.register
def _move(node: typed.Move, scope: Scope) -> None:
    several = node.cards.type.sort is Sort.LIST
    by_position = is_op(node.cards, Op.CARDS, Op.FIRST, Op.LAST, Op.LAST_FEW) and all(
        is_op(operand, Op.CARDS) or operand.type.sort is not Sort.LIST
        for operand in typed.children(node.cards)
        if isinstance(operand, typed.Expression)
    )

    def perform(scope: Scope, names: Sequence[str]) -> None:
        cards, zone, *source = names
        _check(cards, node.cards, scope)
        if not _moves_are_hooked(scope) and scope.unit.nones.may_be_none(node.destination):
            with scope.out.when(cards) if several else nullcontext():
                _check(zone, node.destination, scope)
        if not by_position:
            scope.out.traced(f"single_out(s, {cards if several else f'({cards},)'})")
        if scope.unit.optimise and _is_bare_move(node, scope):
            _put_in_place(node, cards, zone, scope)
        elif not _moves_are_hooked(scope):
            _calling("put_all" if several else "put", node.face_down, node.bottom)(scope, names[:2])
        else:
            move_with_hooks(node, source, cards if several else f"({cards},)", zone, scope)

    arguments = [*all_kept((node.cards, node.destination), scope), *_source(node, scope)]
    change(scope, arguments, perform, [node.cards.type])


@emit.register
def _deal(node: typed.Deal, scope: Scope) -> None:
    def perform(scope: Scope, names: Sequence[str]) -> None:
        count, origin, zones, *source = names
        _check(origin, node.origin, scope)
        dealing = f"dealing(s, {count}, {node.up_to}, {origin}, {zones})"
        if not _moves_are_hooked(scope) and scope.unit.nones.may_be_none(node.destinations):
            dealing = f"all_present({dealing})"
        if _moves_are_hooked(scope):
            move_with_hooks(node, source, origin, dealing, scope)
        else:
            _calling("deal", node.face_down, node.bottom)(scope, (origin, dealing))

    zones = kept(node.destinations, scope)
    if node.destinations.type.sort is not Sort.LIST:
        zones = f"({zones},)"
    arguments = [or_none(node.count, scope), code(node.origin, scope), zones]
    change(scope, [*arguments, *_source(node, scope)], perform)


def _outside_together(scope: Scope) -> None:
    """The checker sees to a `together`'s own lines, and this to the phases that it calls."""
    if scope.mode is Mode.BRANCH:
        scope.out.fail("Fault(Cause.MADE_TOGETHER)")


@emit.register
def _create(node: typed.Create, scope: Scope) -> None:
    _outside_together(scope)
    conceal_creation(node, scope)
    made = f"create(s, {present(node.faces, scope)}, {present(node.zone, scope)}, {node.face_down})"
    scope.out.assign("_" if node.made is None else name_of(node.made), made)


@emit.register
def _new_group(node: typed.NewGroup, scope: Scope) -> None:
    _outside_together(scope)
    scope.out.assign(
        name_of(node.group), f"new_group(s, {node.zone}, {or_none(node.holder, scope)})"
    )


@emit.register
def _bind_group(node: typed.BindGroup, scope: Scope) -> None:
    change(scope, [present(node.group, scope)], _calling("bind_group", node.patterns))


@emit.register
def _shuffle(node: typed.Shuffle, scope: Scope) -> None:
    def perform(scope: Scope, names: Sequence[str]) -> None:
        _calling("arrange", True)(scope, names)
        scope.out.traced(f"cards_shuffled(s, {names[0]})")

    zone = scope.held(present(node.zone, scope))
    change(scope, [zone, f"shuffled(s, {zone})"], perform)


@emit.register
def _arrange(node: typed.Arrange, scope: Scope) -> None:
    change(scope, all_kept((node.zone, node.cards), scope), _calling("arrange", False))


def _marking(node: typed.Statement, outer: Scope) -> Callable[[Scope, str, str, str], None]:
    """Gives a writer of the call that tells players of a change to a card that may be hidden."""
    marking = outer.unit.unseen.markings.get(node.id)

    def write(scope: Scope, function: str, card: str, change: str) -> None:
        # The effects of a branch land where their bearer is no longer at hand.
        if marking is not None and not (marking.by_bearer and outer.mode is Mode.BRANCH):
            readers = f"knowers(s, {scope.bearer})" if marking.by_bearer else "-1"
            scope.out.traced(f"{function}(s, {card}, {readers}, {marking.by_place}, {change})")

    return write


@emit.register
def _change_track(node: typed.ChangeTrack, scope: Scope) -> None:
    def perform(scope: Scope, names: Sequence[str]) -> None:
        holder, operand = names
        _check(holder, node.holder, scope)
        slot = track_slot(node.track, holder, scope)
        value = _NEW_VALUE[node.change].format(slot, operand)
        if node.change is Change.REMOVE and holds_text(node.value.type, scope.unit.program):
            value = compared(typed.Op.WITHOUT, node.value.type, [slot, operand], scope)
        value = scope.held(value)
        # The log reads the old value, on which a trial would then take the new one to depend.
        unless = "is_trial(s) or " if scope.unit.secrecy.keeps(node.track) else ""
        scope.out.traced(f"{unless}track_changes(s, {node.track}, {holder}, {slot}, {value})")
        if scope.unit.explain:
            number = weighing(node, scope)
            scope.out.traced(f"{unless}witness_change(s, {number}, {holder}, {slot}, {value})")
        scope.out.line(f"{slot} = {value}")
        adds = node.change is Change.ADD
        mark(scope, "changes_track", holder, f"{node.track}, {operand}, {adds}")

    mark = _marking(node, scope)
    holder, value = scope.held(or_none(node.holder, scope)), scope.held(kept(node.value, scope))
    note_stored(scope, value, node.value.type)
    change(scope, [holder, value], perform)


@emit.register
def _set_clock(node: typed.SetClock, scope: Scope) -> None:
    change(
        scope,
        [code(node.seconds, scope)],
        lambda inner, names: inner.out.line(f"s.clock = {names[0]}"),
    )


def _card_and_player(holder: typed.Expression | None, scope: Scope) -> list[str]:
    if holder is None:
        return ["None", "None"]
    known = present(holder, scope)  # or else it would stand for the table
    return [known, "None"] if holder.type.sort is Sort.CARD else ["None", known]


def _term(duration: typed.Duration | None, scope: Scope) -> str:
    if duration is None:
        return "(None, False, None, ())"
    condition = "None, ()"
    if duration.condition is not None:
        condition = scope.unit.closure(code(duration.condition, scope), duration.span)
    return f"({duration.phase}, {duration.next}, {condition})"


@emit.register
def _give(node: typed.Give, scope: Scope) -> None:
    def perform(scope: Scope, names: Sequence[str]) -> None:
        _calling("give")(scope, names)
        mark(scope, "gains_trait", names[0], names[2])

    mark = _marking(node, scope)
    arguments = [*_card_and_player(node.holder, scope), code(node.trait, scope)]
    change(scope, [*arguments, _term(node.duration, scope)], perform)


@emit.register
def _remove_traits(node: typed.RemoveTraits, scope: Scope) -> None:
    def perform(scope: Scope, names: Sequence[str]) -> None:
        _calling("remove_traits", node.traits)(scope, names)
        mark(scope, "loses_traits", names[0], repr(node.traits))

    mark = _marking(node, scope)
    change(scope, _card_and_player(node.holder, scope), perform)


@emit.register
def _eliminate(node: typed.Eliminate, scope: Scope) -> None:
    change(scope, [present(node.player, scope)], _calling("eliminate"))


@emit.register
def _reveal(node: typed.Reveal, scope: Scope) -> None:
    disclose(scope, "reveal", shown(node.cards, scope))


@emit.register
def _reveal_track(node: typed.RevealTrack, scope: Scope) -> None:
    holder = shown(node.holder, scope)
    disclose(scope, "reveal_track", str(node.track), holder)
    disclose(scope, "track_shown", str(node.track), holder)


@emit.register
def _show(node: typed.Show, scope: Scope) -> None:
    cards, audience = (f"{shown(part, scope)} or ()" for part in (node.cards, node.audience))
    disclose(scope, "show", cards, audience, _term(node.duration, scope))
