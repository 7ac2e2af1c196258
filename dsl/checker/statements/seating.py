"""Checks `reverse direction` and `sides`. Each sets a track, which `passes/seating.py` reads."""

from dsl import syntax, typed
from dsl.checker.context import HasSpan
from dsl.checker.dispatch import lower
from dsl.checker.scope import CheckScope
from dsl.checker.statements.effects import named_players
from dsl.checker.types import NUMBERS, PLAYERS
from dsl.diagnostics.catalogue import arranging as words
from dsl.languages import ENGLISH, speaking
from dsl.typed import TEXT, TRUTH, WORD, Change, Expression, Op, Statement, list_of


def _direction(word: str, place: HasSpan, scope: CheckScope) -> Expression:
    return scope.constant(place, scope.context.words[word].index, WORD)


def is_counterclockwise(track: int, place: HasSpan, scope: CheckScope) -> Expression:
    now = typed.ReadTrack(track, None, type=WORD, **scope.at(place))
    return scope.op(place, Op.EQUAL, TRUTH, now, _direction("counterclockwise", place, scope))


@lower.register
def _reverse(node: syntax.ReverseDirection, scope: CheckScope) -> list[Statement]:
    track = scope.context.direction
    if track is None:  # Its name is taken, which has been reported.
        return []
    directions = (_direction(word, node, scope) for word in syntax.DIRECTIONS)
    other = scope.op(node, Op.IF, WORD, is_counterclockwise(track, node, scope), *directions)
    return [typed.ChangeTrack(track, None, Change.SET, other, **scope.at(node))]


@lower.register
def _sides(node: syntax.Sides, scope: CheckScope) -> list[Statement]:
    context = scope.context
    assert context.sides is not None
    if any(context.each(syntax.Teams)):
        scope.fault(node, "misplaced.sides")
    given = [] if node.lists == (syntax.Name("none"),) else node.lists
    lets = [
        typed.Let(context.local("side", PLAYERS), named_players(each, scope), **scope.at(node))
        for each in given
    ]

    def read() -> tuple[Expression, ...]:
        return tuple(scope.read(node, let.local) for let in lets)

    with speaking(ENGLISH.code):  # A program is the same in every language.
        pieces = (
            [words.SIDES, *[words.AGAINST] * (len(lets) - 1), "."] if lets else [words.NO_SIDES]
        )
    text = context.text(pieces, [PLAYERS] * len(lets))
    said = typed.Say(
        typed.MakeText(text, read(), type=TEXT, **scope.at(node)), None, **scope.at(node)
    )
    sides = scope.empty(node, NUMBERS)
    if lets:
        sides = scope.op(
            node, Op.SIDES, NUMBERS, scope.op(node, Op.LIST, list_of(PLAYERS), *read())
        )
    return [
        *lets,
        said,
        typed.ChangeTrack(context.sides, None, Change.SET, sides, **scope.at(node)),
    ]
