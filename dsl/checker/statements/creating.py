"""Checks `create`. What it makes of a deck list, or `secretly`, is known to one player alone."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.declarations.descriptions import faults_set_aside
from dsl.checker.declarations.folding import ConstantFolder, NotFoldedError
from dsl.checker.scope import CheckScope
from dsl.syntax.walking import with_each
from dsl.typed import Expression, Over


def creation(
    node: syntax.Create, faces: Expression, zone: Expression, scope: CheckScope
) -> typed.Statement:
    context, place = scope.context, scope.at(node)
    made = typed.Create(faces, zone, node.face_down, None, **place)
    if listed := _deck_list(faces, context):
        assert listed.holder is not None
        if any(getattr(part, "op", None) is typed.Op.RANDOM for part in typed.walk(listed)):
            scope.fault(listed, "misplaced.decklist")
        return evolve(
            made, known_to=_copy(listed.holder, scope), disguises=_disguises(faces, context)
        )
    if node.secretly:
        knower = scope.acting(node) if scope.me else None
        return evolve(made, known_to=knower, disguises=(_any_card(context),))
    return made


def _copy(node: Expression, scope: CheckScope) -> Expression:
    """The same expression, with nodes of its own."""
    copied = with_each(node, Expression, lambda part: _copy(part, scope))
    return evolve(copied, **scope.at(node))


def _deck_list(faces: typed.Node, context: CheckContext) -> typed.ReadTrack | None:
    """The list that is created, whole or with a `where`."""
    if isinstance(faces, typed.Query) and faces.over is Over.WHERE:
        faces = faces.items
    return faces if isinstance(faces, typed.ReadTrack) and faces.track == context.decklist else None


def _any_card(context: CheckContext) -> tuple[int, ...]:
    return tuple(x.index for x in context.faces if x.table.node.of_cards and not x.example)


def _disguises(faces: Expression, context: CheckContext) -> tuple[tuple[int, ...], ...]:
    """The rulebook's own decks, or else any card, less what would not pass the same `where`."""
    choices = [context.decks.lists if context.decks else (), (_any_card(context),)]
    if isinstance(faces, typed.Query):
        folder, body, it = ConstantFolder(context), faces.body, faces.item
        with suppress(NotFoldedError), faults_set_aside(context):
            passing = {face for face in _any_card(context) if folder.value(body, {it: face})}
            choices[:0] = [
                tuple(tuple(face for face in each if face in passing) for each in lists)
                for lists in choices
            ]
    return next((tuple(filter(None, lists)) for lists in choices if any(lists)), ())


def report_stray_deck_lists(context: CheckContext, roots: Iterable[typed.Node]) -> None:
    """Only `create` may read a deck list. Its secret then lies in cards, which bots redraw.

    Whether a player has brought one is no secret.
    """
    if context.decklist is None:
        return
    nodes = list(typed.walk(*(root for root in roots if not isinstance(root, typed.Example))))
    allowed = {id(_deck_list(x.faces, context)) for x in nodes if isinstance(x, typed.Create)}
    for node in nodes:
        if isinstance(node, typed.Operation) and node.op is typed.Op.ANY:
            allowed.add(id(node.operands[0]))
    for node in nodes:
        is_use = isinstance(node, typed.ReadTrack | typed.ChangeTrack | typed.RevealTrack)
        if is_use and getattr(node, "track", None) == context.decklist and id(node) not in allowed:
            context.report(node, "misplaced.decklist")
