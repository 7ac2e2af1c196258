"""Checks `example` blocks, and builds the typed steps that the example runner takes."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import groupby
from operator import itemgetter

from attrs import evolve

from dsl import syntax, typed
from dsl.checker import lookup, symbols
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.conversions import convert
from dsl.checker.declarations.components import held_type, plain_label
from dsl.checker.declarations.decks import deck_claim
from dsl.checker.declarations.grids import grid_in, named_grid
from dsl.checker.declarations.stand_ins import StandIns, with_stand_ins
from dsl.checker.dispatch import block, expression, infer
from dsl.checker.expressions.conditions import chained
from dsl.checker.expressions.names import find_seat
from dsl.checker.scope import CheckScope
from dsl.checker.statements import history
from dsl.checker.statements.control import acting
from dsl.checker.statements.effects import new_group
from dsl.checker.types import CARDS, FACES
from dsl.diagnostics.catalogue.limits import stated
from dsl.limits import MAX_FOLDING_STEPS, MAX_NODES
from dsl.typed import Claim, Holder, Op

_CLAIMS = {
    "is offered": Claim.OFFERED,
    "is offered only": Claim.OFFERED_ONLY,
    "is not offered": Claim.NOT_OFFERED,
    "is refused": Claim.REFUSED,
    "is asked": Claim.ASKED,
    "is not asked": Claim.NOT_ASKED,
    "reads": Claim.READS,
    "does not read": Claim.DOES_NOT_READ,
    "sees": Claim.SEES,
    "does not see": Claim.DOES_NOT_SEE,
}


def with_examples(
    program: typed.Program, seats: Mapping[int, int], context: CheckContext
) -> typed.Program:
    """Adds the examples whose lines are in `seats`, which has the number of players of each."""
    nodes = (node for node in context.each(syntax.Example) if node.span.line in seats)
    made = [_example(node, seats[node.span.line], context) for node in nodes]
    examples = tuple(each for each in made if not context.example_faults[each.span.line])
    return evolve(with_stand_ins(program, context), examples=examples, texts=tuple(context.texts))


def _example(node: syntax.Example, seats: int, context: CheckContext) -> typed.Example:
    scope = CheckScope(context, seats=seats)
    stand_ins = StandIns(node, scope)
    context.example_faults[node.span.line] = set()
    identity, spent = scope.at(node), context.steps
    steps = [*_open_settings(node, scope)]
    try:
        for step in node.steps:
            context.step = step
            steps += _steps(step, stand_ins, scope)
    except TooLargeError as error:
        if error.limit is MAX_NODES:  # No one example is to blame.
            raise
        context.report(error, "too-large", limit=stated(error.limit))
        # Only a part of its work is counted: others can still be checked, but not for ever.
        context.steps = min(spent + MAX_FOLDING_STEPS // 10, context.steps, MAX_FOLDING_STEPS)
    finally:
        context.step = None
        stand_ins.forget()
    return typed.Example(node.name.shown, tuple(steps), **identity)


def _open_settings(node: syntax.Example, scope: CheckScope) -> Iterator[typed.Step]:
    """The step that puts the example's own answers in the tracks of the open settings, if any."""
    context, changes = scope.context, list[typed.Statement]()
    settings = context.open_settings.of_examples.get(node.span.line, context.settings)
    for track, setting in context.setting_tracks.items():
        value = scope.constant(node, context.answer(settings[setting.node.name.text]), setting.type)
        changes.append(typed.ChangeTrack(track, None, typed.Change.SET, value, **scope.at(node)))
    if changes:
        yield typed.Given(tuple(changes), **scope.at(node))


def _steps(node: syntax.Step, stand_ins: StandIns, scope: CheckScope) -> Iterator[typed.Step]:
    """The typed steps of one line. `with` and `refused because` concern settings, and have none."""
    match node:
        case syntax.StandIns():
            for item in node.items:
                for track in stand_ins.make(item)[1]:
                    scope.fault(track.name, "misplaced.stand-in-track", name=track.name.text)
        case syntax.Holds():
            yield typed.Given(_holds(node, stand_ins, scope), **scope.at(node))
        case syntax.Given():
            yield typed.Given(_statement(node, scope), **scope.at(node))
        case syntax.GivenDid():
            yield history.given_did(node, scope)
        case syntax.GivenDuring():
            yield history.given_during(node, scope)
        case syntax.Run():
            yield typed.Run(_statement(node, scope), **scope.at(node))
        case syntax.Chooses():
            labels = _labels(node.labels, scope)
            yield typed.Chooses(_seat(node.player, scope), labels, **scope.at(node))
        case syntax.DeckClaim():
            yield deck_claim(node, scope)
        case syntax.PlayOn():
            yield typed.PlayOn(**scope.at(node))
        case syntax.Expect():
            for side in chained(node.condition, "and"):
                condition = expression(side, scope, typed.TRUTH)
                yield typed.Expect(condition, _parts(side, scope), **scope.at(side))
        case syntax.Observe():
            yield _observe(node, scope)


def _statement(node: syntax.Given | syntax.Run, scope: CheckScope) -> typed.Block:
    if node.player is None:
        return block([node.statement], scope)
    return (acting(node, expression(node.player, scope, typed.PLAYER), (node.statement,), scope),)


def _holds(node: syntax.Holds, stand_ins: StandIns, scope: CheckScope) -> typed.Block:
    context = scope.context
    body: list[typed.Statement] = []
    place = infer(node.zone, scope, typed.ZONE)
    if grid_in(place, context):
        return _one_in_each(node, place, stand_ins, scope)
    is_group = place.type.item is not None
    if is_group:
        body, zone = new_group(place, node.zone, scope)
    else:
        zone = convert(place, typed.ZONE, scope)
    if node.forming and not is_group and zone.type == typed.ZONE:
        scope.fault(node.forming[0], "misplaced.forming", subject=context.quote(node.zone))
    held = zone.local if isinstance(zone, typed.Read) else None

    setting: list[typed.Statement] = []
    for number, (faces, tracks) in enumerate(_batches(node, stand_ins, scope)):
        if number:  # No two nodes may share an id.
            zone = scope.read(node, held) if held else expression(node.zone, scope, typed.ZONE)
        making, *marking = _created(node, faces, zone, tracks, scope)
        body.append(making)
        setting += marking
    if node.forming and held:
        group, patterns = scope.read(node, held), lookup.find_patterns(node.forming, scope)
        body.append(typed.BindGroup(group, patterns, **scope.at(node)))
    return (*body, *setting)


def _created(
    node: syntax.Holds,
    faces: typed.Expression,
    zone: typed.Expression,
    tracks: Sequence[syntax.Setting],
    scope: CheckScope,
) -> Iterator[typed.Statement]:
    """The statement that makes the cards, and then any that sets their tracks."""
    made = scope.context.local("cards", CARDS) if tracks else None
    yield typed.Create(faces, zone, node.face_down, made, **scope.at(node))
    if made is not None:
        card = scope.context.local("card", typed.CARD)
        changes = tuple(change for each in tracks for change in _set_track(card, each, scope))
        yield typed.ForEach(card, scope.read(node, made), changes, **scope.at(node))


def _one_in_each(
    node: syntax.Holds, grid: typed.Expression, stand_ins: StandIns, scope: CheckScope
) -> typed.Block:
    """A row or a grid takes one card in each zone, in reading order."""
    first, items = named_grid(grid, scope.context), _held_items(node, stand_ins, scope)
    assert first is not None
    assert first.cell is not None
    size, subject = first.cell.rows * first.cell.columns, scope.context.quote(node.zone)
    if node.forming:
        scope.fault(node.forming[0], "misplaced.forming", subject=subject)
    if len(items) > size or any(face.type.item for _, face in items):
        scope.fault(node.zone, "wrong-type.grid-holds", subject=subject, zones=size)
        return ()
    zones = scope.context.local("zones", grid.type)
    body: list[typed.Statement] = [typed.Let(zones, grid, **scope.at(node))]
    for number, (tracks, face) in enumerate(items, 1):
        place = scope.constant(node, number, typed.NUMBER)
        zone = scope.op(node, Op.ITEM, typed.ZONE, scope.read(node, zones), place)
        body += _created(node, _faces(node, [face], scope), zone, tracks, scope)
    return tuple(body)


def _batches(
    node: syntax.Holds, stand_ins: StandIns, scope: CheckScope
) -> Iterator[tuple[typed.Expression, Sequence[syntax.Setting]]]:
    """The faces after `holds`, as one list for each stretch of them that has the same tracks."""
    for settings, stretch in groupby(_held_items(node, stand_ins, scope), key=itemgetter(0)):
        yield _faces(node, [value for _, value in stretch], scope), settings


def _held_items(
    node: syntax.Holds, stand_ins: StandIns, scope: CheckScope
) -> list[tuple[Sequence[syntax.Setting], typed.Expression]]:
    """Each face, or list of faces, after the tracks that it is given."""
    items: list[tuple[Sequence[syntax.Setting], typed.Expression]] = []
    for item in node.faces:
        if not isinstance(item, syntax.StandIn):
            items.append((node.tracks, infer(item, scope, typed.FACE)))
            continue
        faces, tracks = stand_ins.make(item)
        if faces and not faces[0].table.node.of_cards:
            scope.fault(item.table, "misplaced.stand-in-row", kind=item.table.text)
        items += ((tuple(tracks), scope.constant(item, face.index, typed.FACE)) for face in faces)
    return items


def _faces(
    node: syntax.Holds, values: list[typed.Expression], scope: CheckScope
) -> typed.Expression:
    """One list of faces. Each value is one face, or a list such as `every Monster`."""
    lists: list[typed.Expression] = []
    for is_single, stretch in groupby(values, key=lambda value: value.type.item is None):
        converted = [convert(x, typed.FACE if is_single else FACES, scope) for x in stretch]
        lists += [scope.op(node, Op.LIST, FACES, *converted)] if is_single else converted
    return reduce(lambda joined, other: scope.op(node, Op.JOIN, FACES, joined, other), lists)


def _set_track(
    card: typed.Local, node: syntax.Setting, scope: CheckScope
) -> Iterator[typed.Statement]:
    context = scope.context
    track = context.held.get((Holder.CARD, node.name.text))
    if not isinstance(track, symbols.Track):
        known = [each.node.name.text for each in context.tracks if each.holder is Holder.CARD]
        lookup.missing(node.name, "card-track", known, scope)
        return
    value = expression(node.value, scope, held_type(track, node.name, scope))
    holder = scope.read(node, card)
    yield typed.ChangeTrack(track.index, holder, typed.Change.SET, value, **scope.at(node))


def _parts(node: syntax.Expression, scope: CheckScope) -> tuple[typed.Expression, ...]:
    """What a failed `expect` shows: the things that its test is about, but for the constants."""
    while isinstance(node, syntax.Unary) and node.operator == "not":
        node = node.operand
    if isinstance(node, syntax.Did | syntax.During):
        return ()
    test = infer(node, scope)  # Read afresh, since no two nodes may share an id.
    parts: list[typed.Node] = [test]
    while len(parts) == 1 and _is_test(parts[0]):
        parts = [part for part in typed.children(parts[0]) if not _is_constant(part)]
    # For `all(players.passed)`, the whole list says more than each "no" in it.
    parts = [x.items if isinstance(x, typed.Query) and _filters_truths(x) else x for x in parts]
    return tuple(part for part in parts if isinstance(part, typed.Expression) and part is not test)


def _filters_truths(query: typed.Query) -> bool:
    return query.over is typed.Over.WHERE and query.type.item == typed.TRUTH


def _is_test(node: typed.Node) -> bool:
    if isinstance(node, typed.Query):
        return False
    tests = typed.Operation | typed.IsTrait | typed.InTable
    return isinstance(node, tests) and node.type == typed.TRUTH


def _is_constant(node: typed.Node) -> bool:
    if isinstance(node, typed.Operation) and node.op in (Op.LIST, Op.FIND_CARD):
        return all(map(_is_constant, node.operands))
    if isinstance(node, typed.MakeText | typed.MakeTrait):
        return all(map(_is_constant, node.arguments))
    return isinstance(node, typed.Constant)


def _observe(node: syntax.Observe, scope: CheckScope) -> typed.Observe:
    claim = _CLAIMS[node.claim]
    if claim in (Claim.SEES, Claim.DOES_NOT_SEE):
        for label in node.labels:  # A misspelt card is never seen, so the claim would pass.
            if not _names_a_display(label, scope.context):
                expression(label, scope, typed.FACE)
    because = None if node.because is None else node.because.shown
    words = _labels(node.labels, scope)
    return typed.Observe(_seat(node.player, scope), claim, words, because, **scope.at(node))


def _names_a_display(label: syntax.Expression, context: CheckContext) -> bool:
    """Whether it is a display's label, alone or with a value: "Points", "Points: 33"."""
    words = f"{label.shown}: " if isinstance(label, syntax.Text) else ""
    return any(words.startswith(f"{display.label.shown}: ") for display, *_ in context.displays)


def _seat(name: syntax.Name, scope: CheckScope) -> int:
    seat = find_seat(name, scope)
    if seat is None:
        scope.fault(name, "unknown-seat", name=name.text)
    return seat or 0


def _labels(nodes: tuple[syntax.Expression, ...], scope: CheckScope) -> tuple[str, ...]:
    labels = []
    for node in nodes:
        if isinstance(node, syntax.Text):
            labels.append(plain_label(node, scope))
        elif isinstance(node, syntax.Name):
            labels.append(node.shown)
        elif isinstance(node, syntax.Number):
            labels.append(str(node.value))
    return tuple(labels)
