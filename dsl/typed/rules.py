"""The rules of a game, in the typed form: routines, values, traits and their hooks, scoring."""

from enum import Enum
from typing import NamedTuple

from attrs import frozen

from dsl.typed.base import Local, Node, Type
from dsl.typed.expressions import Expression
from dsl.typed.statements import Block, Pick, Requirement

# The first routines of every Program. The four events have empty bodies.
MOVE, AIM, AIM_PLAYER, USE, SETUP, PLAY = range(6)

SOURCE_PARAMETERS = 3
"""Every routine first takes `me`, the source card and the source trait, each possibly none."""


class Role(Enum):
    PHASE = "phase"
    ACTION = "action"
    EVENT = "event"


@frozen
class Ending(Node):
    """An `end when`. In a phase, it reads the phase's parameters only."""

    condition: Expression
    reason: Expression | None


@frozen
class Routine(Node):
    """A phase, action or event. An action's declared parameters are the locals of its picks.

    The action of a trait picks its card first, from Bearers, and works out the trait's own
    parameters where they are read.
    """

    name: str
    role: Role
    description: str
    parameters: tuple[Local, ...]
    picks: tuple[Pick, ...]
    requirements: tuple[Requirement, ...]
    endings: tuple[Ending, ...]
    body: Block
    result: Type | None


@frozen
class Function(Node):
    """A `value`. It takes `me`, then those declared. Its body has only Let, If and Return."""

    name: str
    parameters: tuple[Local, ...]
    body: Block
    result: Type


@frozen
class ComparisonKey(Node):
    value: Expression
    higher: bool


@frozen
class Comparison(Node):
    """A `comparison`. `item` beats `other` if an exception holds. The keys read `item` alone."""

    name: str
    me: Local
    item: Local
    other: Local
    exceptions: tuple[Expression, ...]
    keys: tuple[ComparisonKey, ...]


class Effect(NamedTuple):
    """The `kind` of a lasting change, the `names` that it is about, and the trait that gave it."""

    kind: str
    names: tuple[str, ...]
    giver: str | None = None


@frozen
class Trait(Node):
    """A `trait`. Its rules read `me`, `this`, `value` (the trait itself) and `parameters`.

    `description` is a text that reads only `parameters`. With no `zones`, it works in active ones.
    """

    name: str
    categories: tuple[str, ...]
    description: Expression | None
    zones: tuple[int, ...]
    me: Local
    this: Local
    value: Local
    parameters: tuple[Local, ...]
    of_card: bool = False
    """Whether it is a `card` block: the rules of the one face whose name it has."""
    effect: Effect | None = None
    """What its name is made of, if it stands for a lasting change and the checker named it."""


class Moment(Enum):
    FORBID = "forbid"
    BEFORE = "before"
    INSTEAD = "instead"
    AFTER = "after"


@frozen
class Once:
    """`once a …`. Hooks with the same `number` share one use. `phase` is None for once a game."""

    number: int
    phase: int | None


@frozen
class Hook(Node):
    """A `forbid`, `before`, `instead` or `after` rule, with its own locals for the parameters.

    `trait` is None for a game's rule, whose `me` is the first parameter. `text` is the reason of a
    `forbid` or the prompt of a `may`.
    """

    moment: Moment
    routine: int
    trait: int | None
    parameters: tuple[Local, ...]
    condition: Expression | None
    text: Expression | None
    may: bool
    once: Once | None
    priority: int
    body: Block
    repeatedly: bool = False
    """Whether it may set itself off again while it runs."""


@frozen
class Modifier(Node):
    """`set` or `change`, on a column (`parameters` is the card) or on a function (its own)."""

    column: int | None
    function: int | None
    trait: int | None
    parameters: tuple[Local, ...]
    condition: Expression | None
    sets: bool
    value: Expression
    priority: int


@frozen
class Ignore(Node):
    """`ignore traits of whom` if `borne`, else `… for whom`: a list of cards or of players."""

    trait: int | None
    traits: tuple[int, ...]
    borne: bool
    whom: Expression
    condition: Expression | None


@frozen
class ScoreLine(Node):
    label: str
    value: Expression
    condition: Expression | None
    tie_break: bool


@frozen
class Scoring(Node):
    me: Local
    lines: tuple[ScoreLine, ...]
    lowest_wins: bool


@frozen
class Invariant(Node):
    """`always …`: it holds at every decision, and when the game ends."""

    condition: Expression
    reason: Expression | None


@frozen
class Measure(Node):
    """A number or truth for playtests. `me` is None where it does not read that.

    It has no value in a game that ends with its `condition` false.
    """

    name: str
    me: Local | None
    value: Expression
    condition: Expression | None = None
