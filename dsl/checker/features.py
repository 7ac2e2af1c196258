"""What a rulebook uses that changes how its other rules are built, wherever they stand."""

from collections.abc import Iterable

from attrs import frozen

from dsl import syntax

_MAY_LAY_DOWN = (syntax.Create, syntax.Destination, syntax.Holds)


@frozen
class Features:
    direction: syntax.PlayDirection | syntax.ReverseDirection | None = None
    """The declaration, or else the first statement that needs one."""
    sides: syntax.Sides | None = None
    """The first `sides` statement."""
    turns_cards: bool = False
    brings_back: bool = False
    """Whether a player can be out for a while."""
    facing: bool = False
    """Whether play must know which cards are face down. Otherwise only the players do."""


def features_of(declarations: Iterable[syntax.Declaration]) -> Features:
    first: dict[type, syntax.Node] = {}
    lays_down = brings_back = False
    for node in syntax.walk_rules(declarations):
        first.setdefault(type(node), node)
        lays_down = lays_down or (isinstance(node, _MAY_LAY_DOWN) and node.face_down)
        brings_back = brings_back or (isinstance(node, syntax.Eliminate) and bool(node.duration))
    direction = first.get(syntax.PlayDirection) or first.get(syntax.ReverseDirection)
    sides = first.get(syntax.Sides)
    assert isinstance(direction, syntax.PlayDirection | syntax.ReverseDirection | None)
    assert isinstance(sides, syntax.Sides | None)
    facing = lays_down and (syntax.Facing in first or syntax.Swap in first)
    return Features(direction, sides, syntax.TurnInto in first, brings_back, facing)
