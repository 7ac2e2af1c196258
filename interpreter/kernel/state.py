"""A game in progress, as plain data that copies in microseconds.

Only the lists are changed in place. Every other field is replaced when it changes, so a copy
shares it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple, Protocol, TypeAlias

from attrs import define

from dsl.limits import MAX_LIST_LENGTH, MAX_STEPS
from dsl.typed import Holder
from interpreter.kernel.chance import scaled, splitmix64
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.layout import ITEMS_IN_A_STEP, Layout
from interpreter.wasm.intrinsics import INTERPRETED

Values: TypeAlias = tuple[Any, ...]
"""Values whose sorts the checker has proved, and Python's types cannot tell."""

Frame: TypeAlias = Values
"""(block to resume, the caller's frame or None, *the locals that are still needed)."""

Ask: TypeAlias = tuple[int, int, Values, Values, Values]
"""An open question. One is made at each decision, and a NamedTuple is far slower to make."""

# The parts of an Ask.
SITE: Final = 0
PLAYER: Final = 1
OPTIONS: Final = 2
PATH: Final = 3
"""The steps taken so far, in a choice that has several."""
CAPTURED: Final = 4
"""The values of the locals that the site reads."""

Fork: TypeAlias = tuple[int, Values, Values, bool, bool]
"""A `together`: its number, players and captured values, and whether it rehearses and draws."""

BearerKey: TypeAlias = tuple[int, int]
"""(card, the trait's place in its row), or (GIVEN, the grant's serial)."""

GIVEN: Final = -1


class Tracing(Protocol):
    """What a state needs of its trace. `sight.trace_of` gives the whole of it."""

    chances: tuple[tuple[int, int], ...]
    knowledge: Any

    def clone(self) -> Tracing: ...


class Bearer(NamedTuple):
    """One working copy of a trait.

    `trait`, like any value of that sort, is the trait's number followed by its arguments.
    """

    arrival: int
    key: BearerKey
    card: int | None
    player: int | None
    trait: Values


Turn: TypeAlias = tuple[int, Bearer | None, Values | None]
"""A rule about to be tried: its number, its bearer, and what that bearer had in play if gone."""


class Term(NamedTuple):
    """How long something lasts. `condition` is a formula, read with `captured`."""

    phase: int | None
    waiting: bool
    condition: int | None
    captured: Values


class Grant(NamedTuple):
    """A given trait. With neither a card nor a player, the table bears it."""

    serial: int
    card: int | None
    player: int | None
    trait: Values
    term: Term


class Outcome(NamedTuple):
    """`sheet` has, for each seat, the value of each scoring line, None where it does not apply."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    sheet: tuple[tuple[int | None, ...], ...]


OpenPhase: TypeAlias = tuple[int, int, Values, bool]
"""A running phase that can end early: its routine, `State.busy` at its start, its arguments, and
whether it is over."""


@define(eq=False)
class Branch:
    """One player's part of a `together`. It has finished when `ask` is None. It never changes."""

    player: int
    scratch: State | None
    frame: Frame | None
    ask: Ask | None
    effects: Values
    seed: int
    drawn: int


@define(eq=False, repr=False)
class State:
    """`new_state` makes the first of a game."""

    # By zone: its cards from the bottom, its declaration, its holder, the player who owns it, and
    # for a group, its pattern.
    zones: list[list[int]]
    kinds: tuple[int, ...]
    holders: tuple[int | None, ...]
    keepers: tuple[int | None, ...]
    patterns: tuple[int | None, ...]

    # By card. `acts` is the face that it stands for: its own, but for a wild card in a group.
    face: tuple[int, ...]
    acts: tuple[int, ...]
    place: list[int]
    owner: list[int | None]
    marks: list[Any]

    tracks: list[Any]
    alive: tuple[int, ...]
    bearers: tuple[tuple[Bearer, ...], ...]
    """By trait."""
    seed: int
    script: tuple[int, ...]
    list_cost: int
    """The steps that a walk through a list is charged: enough for the longest that there is."""
    effects: list[Values]
    """What the running branch has recorded. Each run starts a new list, so copies can share it."""

    drawn: int = 0
    steps: int = int(MAX_STEPS)
    budget: int = int(MAX_STEPS)
    """What `steps` starts from at each decision."""
    intent: tuple[tuple[int, int, int], ...] = ()
    """Each card last picked for a group, with its pattern and stand-in, until it gets there."""
    clock: int = 0
    timed: bool = False

    grants: tuple[Grant, ...] = ()
    spent: tuple[tuple[int | None, int, BearerKey | None], ...] = ()
    """Each `once` that is used up: its phase, its number and its bearer."""
    running: tuple[tuple[int, BearerKey | None], ...] = ()
    """The hooks in progress, outermost first, each with its bearer."""
    serial: int = 0
    turns: list[tuple[Turn, ...] | None] | None = None
    """For each list of rules, their order while `bearers` is still `turns_for`."""
    turns_for: tuple[tuple[Bearer, ...], ...] | None = None

    frame: Frame | None = None
    ask: Ask | None = None
    value: Any = None
    """An answer or a result, on its way to the frame that resumes."""
    phases: tuple[OpenPhase, ...] = ()
    busy: int = 0
    """How many running phases were called by an action, event or hook. Endings wait for those."""
    depth: int = 0
    """How many calls are in progress, in a rulebook where they could pass the limit."""
    result: Outcome | None = None
    ending: int | None = None
    """Which of `Tables.endings` ended the game. None if `play` ran out."""

    fork: Fork | None = None
    branches: tuple[Branch, ...] = ()
    rehearsing: bool = False
    """Whether a branch also makes its changes here, on its own copy, so as to read them."""
    rounds: int = 0
    """How often the phase that the game repeats has begun. No rule reads it."""

    deferred: Values = ()
    """Empty outside an `at once`. See `deferring.py`."""
    absent: tuple[tuple[int, int], ...] = ()
    """Each player who is out only until the end of a phase, with that phase."""

    traits_met: tuple[int, ...] = ()
    """Each trait that has had a bearer. Those that have one now are among them."""

    trace: Tracing | None = None
    knowledge: Any = None
    """A `knowledge.Knowledge`, if traced or played by bots. Only a traced copy has one."""
    watcher: Any = None
    """A `watching.Watcher`, while the game is watched for a playtest. A copy has none."""
    listing: Any = None
    """The latest `selections.Listing` of the open choice, to save work. A copy has none."""

    def clone(self) -> State:
        turns = self.turns
        twin = State(
            [pile.copy() for pile in self.zones], self.kinds, self.holders, self.keepers,
            self.patterns, self.face, self.acts, self.place.copy(), self.owner.copy(),
            self.marks.copy(), self.tracks.copy(), self.alive, self.bearers, self.seed, self.script,
            self.list_cost, self.effects, self.drawn, self.steps, self.budget, self.intent,
            self.clock, self.timed, self.grants, self.spent, self.running, self.serial,
            None if turns is None else turns.copy(), self.turns_for, self.frame, self.ask,
            self.value, self.phases, self.busy, self.depth, self.result, self.ending, self.fork,
            self.branches, self.rehearsing, self.rounds, self.deferred, self.absent,
        )  # fmt: skip
        twin.traits_met = self.traits_met
        if INTERPRETED and self.trace is not None:
            twin.trace = self.trace.clone()
            twin.knowledge = twin.trace.knowledge
        return twin

    def draw(self, sizes: Sequence[int]) -> list[int]:
        """A chance outcome below each size. Every draw of a game passes here.

        The outcomes in `script` come first, and the trace lists each with its size, so a test can
        script chance or walk all of it.
        """
        found: list[int] = []
        seed, drawn = self.seed, self.drawn
        for size in sizes:
            drawn += 1
            found.append(scaled(splitmix64(seed, drawn), size))
        self.drawn = drawn
        if self.script:
            scripted, self.script = self.script[: len(sizes)], self.script[len(sizes) :]
            for index, outcome in enumerate(scripted):
                if not 0 <= outcome < sizes[index]:
                    raise Fault(Cause.BAD_SCRIPT, (outcome, sizes[index]))
                found[index] = outcome
        if INTERPRETED and self.trace is not None:
            self.trace.chances += tuple(zip(sizes, found, strict=True))
        return found

    def contenders(self) -> tuple[int, ...]:
        """The players who are in, or who will be back."""
        if not self.absent:
            return self.alive
        return tuple(sorted(dict.fromkeys([*self.alive, *[seat for seat, _ in self.absent]])))

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Fault(Cause.ENDLESS)

    def note_length(self, length: int) -> None:
        if length > MAX_LIST_LENGTH:
            raise Fault(Cause.LONG_LIST)
        self.list_cost = max(self.list_cost, length // ITEMS_IN_A_STEP)

    def slot(
        self, layout: Layout, sort: Holder, base: int, holder: int | None
    ) -> tuple[list[Any], int]:
        """The list and the index where a holder's track, or the ids of its zones, are kept."""
        index = 0 if holder is None else holder
        if sort is Holder.CARD:
            return self.marks, index * layout.stride + base
        return self.tracks, base + index

    def track(self, layout: Layout, track: int, holder: int | None) -> Any:
        sort = layout.program.tracks[track].holder
        values, index = self.slot(layout, sort, layout.track_base[track], holder)
        return values[index]

    def zones_of(self, layout: Layout, kind: int, holder: int | None) -> tuple[int, ...]:
        """The ids of a holder's zone of that declaration, or of their groups."""
        zone = layout.program.zones[kind]
        if not zone.groups and zone.holder is not Holder.CARD:
            return (layout.zone_base[kind] + (0 if holder is None else holder),)
        values, index = self.slot(layout, zone.holder, layout.zone_base[kind], holder)
        zones: tuple[int, ...] = values[index]
        return zones


Formula: TypeAlias = Callable[[State, Values], Any]
"""A compiled expression. It takes the values of the locals that it reads."""


def new_state(layout: Layout, seed: int, script: tuple[int, ...] = ()) -> State:
    """A game in which nothing has run."""
    return State(
        zones=[[] for _ in layout.kinds],
        kinds=layout.kinds,
        holders=layout.holders,
        keepers=layout.keepers,
        patterns=layout.no_patterns,
        face=(),
        acts=(),
        place=[],
        owner=[],
        marks=[],
        tracks=list(layout.tracks),
        alive=layout.seats,
        bearers=layout.no_bearers,
        seed=seed,
        script=script,
        list_cost=layout.list_cost,
        effects=[],
    )


def starting_state(layout: Layout, seed: int, starts: Values) -> State:
    """`starts` has slots of tracks that begin with another value, each followed by that value."""
    state = new_state(layout, seed)
    for at in range(0, len(starts), 2):
        state.tracks[starts[at]] = starts[at + 1]
    return state
