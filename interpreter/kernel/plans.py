"""What the compiler tells the engine about the code that it wrote.

A formula is a generated function of the state and a tuple of captured values, given by number.
"""

from enum import Enum, auto
from typing import NamedTuple

from attrs import Factory, define, frozen

from dsl import typed
from dsl.text.span import Span


@frozen
class PickPlan:
    """Its formulas take the form's captured values, then the earlier picks.

    `bounds` gives (least, most, group to join, cards counted in). It is None for one plain item.
    """

    node: typed.Pick
    pool: int
    bounds: int | None
    prompt: int | None
    is_several: bool
    may_repeat: bool
    """Equal items count apart where several are picked. A card is only ever there once."""
    forming: tuple[int, ...]
    joins: bool
    in_order: bool = False
    is_distinct: bool = False
    """Whether its pool surely holds no item twice."""
    has_any: int | None = None
    """A formula that tells whether the pool has an item, if that is quicker than to list it."""
    may_hold_none: bool = True

    @property
    def item_type(self) -> typed.Type:
        """Of what one step picks."""
        type = self.node.local.type
        return type if self.node.least is None else type.item or typed.NOTHING


@frozen
class Form:
    """One way to answer a `choose` or `take`: a menu line, an action, or to pass.

    `checks[n]` is read once n picks are made. It gives None, or (formula or None, captured) for
    the reason. An action's captured values are its `me` and an empty source.
    """

    action: int | None
    label: int | None
    passes: bool
    picks: tuple[PickPlan, ...]
    checks: tuple[int | None, ...]


class Asking(Enum):
    ITEM = auto()  # one plain pick; the options are its items, from the formula `options`
    FORMS = auto()  # the options are steps through `forms`
    MAY = auto()  # yes or no; it captures the hook's turn and its arguments
    ANSWER = auto()  # which hidden card answers, if any; it captures (rules, arguments, used)


@frozen
class Site:
    """A place in the rulebook that asks."""

    asking: Asking
    span: Span
    forms: tuple[Form, ...] = ()
    options: int | None = None
    prompt: int | None = None
    secret: bool = False
    written_prompt: typed.Expression | None = None


PASSED_OVER, APPLIES, ASKED_FOR_SHOW = range(3)
"""A hook's verdict. The last is for a `may` that a hidden card rules out: not to ask would give
that card away, so it is asked with only "no" on offer."""


@frozen
class HookPlan:
    """Its formulas take (bearer, arguments, memory), but for `recall`, which takes (card, `me`).

    `applies` gives a verdict, and `recall` the memory: what the bearer has while it is in play.
    `concealed_in` are the zones that hide the bearer of a `may`. For such a one, `gate` gives
    whether the part of its condition that everyone can work out holds.
    """

    applies: int
    text: int | None
    recall: int | None
    gate: int | None
    concealed_in: tuple[int, ...]


@frozen
class ShapePlan:
    """The formulas of a Shape's terms. Each takes a card, or a face in its place.

    `runs` has the key of groups that are in no run.
    """

    same: tuple[int, ...]
    different: tuple[int, ...]
    runs: tuple[int, ...]
    each: tuple[int, ...]


@frozen
class MatcherPlan:
    """It `varies` if its terms must be read at each use. Those in `need_cards` take no face."""

    shapes: tuple[ShapePlan, ...]
    wild: int | None
    key: int | None
    tie_break: int | None
    varies: bool
    need_cards: frozenset[int]


@frozen
class Note:
    """A line whose result the traced build can report, to explain a value."""

    node: typed.Node
    name: str
    subjects: tuple[typed.Type, ...]
    result: typed.Type


class Probe(NamedTuple):
    """A rule that a build made to explain itself reads: one expression of it, then its terms."""

    rule: typed.Node
    expressions: tuple[typed.Expression, ...]


RuleList = tuple[tuple[int, int, int | None], ...]
"""Rules that take turns: each one's rank (lowest first), its number, and its trait or None."""


@define
class Tables:
    formulas: list[str] = Factory(list)
    sites: list[Site] = Factory(list)
    actions: dict[int, Form] = Factory(dict)
    hooks: dict[int, HookPlan] = Factory(dict)
    rule_lists: list[RuleList] = Factory(list)
    forbids: dict[int, int] = Factory(dict)
    """For each routine that can be forbidden, its list of rules."""
    branches: list[str] = Factory(list)
    """For each `together`, the function of its branches."""
    endings: list[Span] = Factory(list)
    """The place of each rule that ends the game."""
    ignores: list[int] = Factory(list)
    """For each Ignore, a formula of (bearer,) for whom it covers."""
    track_conditions: list[tuple[int, int]] = Factory(list)
    patterns: list[MatcherPlan] = Factory(list)
    rankings: list[MatcherPlan] = Factory(list)
    comparings: list[tuple[typed.Op | None, typed.Type]] = Factory(list)
    """For each comparison of texts, its operation and the type of its first operand."""
    displays: list[int] = Factory(list)
    """For each Display, a formula of (holder,) for (its value,), or () where it does not apply."""
    descriptions: list[int | None] = Factory(list)
    """For each Trait, a formula of its arguments."""
    looks: list[int] = Factory(list)
    """For each Look, a formula of (card,), which gives what a Display's does."""
    invariants: list[tuple[int, int | None]] = Factory(list)
    """For each Invariant, the formulas of its condition and its reason. They capture nothing."""
    measures: list[int] = Factory(list)
    """For each Measure, a formula of (player,)."""
    hint: int | None = None
    step_functions: list[str] = Factory(lambda: ["land"])
    """The functions that run a step again, to see what it reads or for a sample."""
    secret_calls: set[int] = Factory(set)
    """The phases and events that a secret may decide to run."""
    notes: list[Note] = Factory(list)
    probes: list[Probe] = Factory(list)
    marks: dict[Span, int] = Factory(dict)
    """The number of each place that an unoptimised traced build notes when it gets there."""
    steps: dict[int, str] = Factory(dict)
    """By the id of an example's Given or Run, its function."""
    expressions: dict[int, int] = Factory(dict)
    """By the id of an example's Expression, its formula."""
