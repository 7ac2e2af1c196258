"""A whole rulebook under one set of settings: what the interpreter compiles."""

from typing import cast

from attrs import frozen

from dsl.syntax.walking import held_by
from dsl.typed.base import Node
from dsl.typed.components import (
    Column,
    Decks,
    Display,
    Face,
    Look,
    Pattern,
    Ranking,
    Table,
    Text,
    Track,
    Zone,
)
from dsl.typed.examples import Example
from dsl.typed.rules import (
    Comparison,
    Ending,
    Function,
    Hook,
    Ignore,
    Invariant,
    Measure,
    Modifier,
    Routine,
    Scoring,
    Trait,
)


@frozen
class Program:
    """A checked rulebook. Nodes refer to one another by index. Rules are in file order.

    `teams` is 0 without teams; seat `n` is in team `n % teams`. `clock` is a phase and the
    seconds that it takes when no person plays.

    `direction` and `sides` are tracks of the table. The second has a number for each seat, from 0
    with no gap, or is empty while no sides have formed. With `facing`, play keeps track of which
    cards are face down.
    """

    title: str
    players: int
    teams: int
    clock: tuple[int, int] | None
    words: tuple[str, ...]
    texts: tuple[Text, ...]
    tables: tuple[Table, ...]
    faces: tuple[Face, ...]
    columns: tuple[Column, ...]
    zones: tuple[Zone, ...]
    tracks: tuple[Track, ...]
    displays: tuple[Display, ...]
    patterns: tuple[Pattern, ...]
    rankings: tuple[Ranking, ...]
    comparisons: tuple[Comparison, ...]
    functions: tuple[Function, ...]
    routines: tuple[Routine, ...]
    traits: tuple[Trait, ...]
    hooks: tuple[Hook, ...]
    modifiers: tuple[Modifier, ...]
    ignores: tuple[Ignore, ...]
    endings: tuple[Ending, ...]
    scoring: Scoring | None
    examples: tuple[Example, ...]
    invariants: tuple[Invariant, ...] = ()
    measures: tuple[Measure, ...] = ()
    hint: Measure | None = None
    looks: tuple[Look, ...] = ()
    direction: int | None = None
    sides: int | None = None
    facing: bool = False
    names_empty_seats: bool = False
    """Whether a rule names a seat, such as `p3`, that this number of players leaves empty."""
    decks: Decks | None = None


def roots(program: Program) -> list[Node]:
    """The nodes that a Program holds directly, in the order of its fields."""
    return held_by(cast(Node, program), Node)
