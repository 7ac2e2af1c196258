"""A game in progress, as plain data that copies in microseconds.

Only the lists are changed in place. Every other field is replaced when it changes, so a copy
shares it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple, Protocol, TypeAlias

from dsl.limits import MAX_LIST_LENGTH, MAX_STEPS
from dsl.typed import Holder
from interpreter.model import chance
from interpreter.model.faults import Cause, Fault
from interpreter.model.layout import ITEMS_IN_A_STEP, Layout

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

Fork: TypeAlias = tuple[str, Values, Values, bool, bool]
"""A `together`: its function, players and captured values, and whether it rehearses and draws."""

GIVEN = -1
"""In a Bearer's key, in place of the card on which the trait is printed."""


class Tracing(Protocol):
    """What a state needs of its trace. `sight.trace_of` gives the whole of it."""

    chances: tuple[tuple[int, int], ...]

    def clone(self) -> Tracing: ...


class Bearer(NamedTuple):
    """One working copy of a trait. `key` is (card, its place in the row), or (GIVEN, grant).

    `trait`, like any value of that sort, is the trait's number followed by its arguments.
    """

    arrival: int
    key: tuple[int, int]
    card: int | None
    player: int | None
    trait: Values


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


class OpenPhase(NamedTuple):
    """A running phase that can end early. `depth` is `State.busy` at its start."""

    routine: int
    depth: int
    arguments: Values
    over: bool


class Branch(NamedTuple):
    """One player's part of a `together`. It has finished when `ask` is None."""

    player: int
    scratch: State | None
    frame: Frame | None
    ask: Ask | None
    effects: Values
    seed: int
    drawn: int


class Outcome(NamedTuple):
    """`sheet` has, for each seat, the value of each scoring line, None where it does not apply."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    sheet: tuple[tuple[int | None, ...], ...]


class State:
    __slots__ = (  # noqa: RUF023 - in the order of __init__, by subject
        "zones", "kinds", "holders", "keepers", "patterns",
        "face", "acts", "place", "owner", "marks", "intent",
        "tracks", "alive", "clock", "timed",
        "grants", "bearers", "spent", "running", "serial",
        "seed", "drawn", "script", "steps", "toll",
        "frame", "ask", "value", "phases", "busy", "depth", "result",
        "fork", "branches", "effects", "rehearsing", "trace",
    )  # fmt: skip

    def __init__(self, layout: Layout, seed: int, script: Sequence[int] = ()) -> None:
        # By zone: its cards from the bottom, its declaration, its holder, the player who owns it.
        self.zones: list[list[int]] = [[] for _ in layout.kinds]
        self.kinds = tuple(layout.kinds)
        self.holders = tuple(layout.holders)
        self.keepers = layout.keepers
        self.patterns: Mapping[int, int] = {}

        # By card. `acts` is the face that it stands for: its own, but for a wild card in a group.
        self.face: tuple[int, ...] = ()
        self.acts: tuple[int, ...] = ()
        self.place: list[int] = []
        self.owner: list[int | None] = []
        self.marks: list[Any] = []
        # The pattern and stand-in that each card was last picked for, until it reaches its group.
        self.intent: Mapping[int, tuple[int, int]] = {}

        self.tracks: list[Any] = list(layout.tracks)
        self.alive = layout.seats
        self.clock = 0
        self.timed = False

        self.grants: tuple[Grant, ...] = ()
        self.bearers: Mapping[int, tuple[Bearer, ...]] = {}
        # Each `once` that is used up, as (phase, its number, the bearer's key).
        self.spent: frozenset[Values] = frozenset()
        # The hooks in progress, outermost first, as (hook, the bearer's key).
        self.running: Values = ()
        self.serial = 0

        self.seed = seed
        self.drawn = 0
        self.script = tuple(script)
        self.steps = int(MAX_STEPS)
        # The steps that a walk through a list is charged: enough for the longest that there is.
        self.toll = layout.toll

        self.frame: Frame | None = None
        self.ask: Ask | None = None
        # An answer or a result, on its way to the frame that resumes.
        self.value: Any = None
        self.phases: tuple[OpenPhase, ...] = ()
        # How many running phases were called by an action, event or hook. Endings wait for those.
        self.busy = 0
        # How many calls are in progress, in a rulebook where they could pass the limit.
        self.depth = 0
        self.result: Outcome | None = None

        self.fork: Fork | None = None
        self.branches: tuple[Branch, ...] = ()
        # What the running branch has recorded. Each run starts a new list, so copies can share it.
        self.effects: list[Values] = []
        # Whether a branch also makes its changes here, on its own copy, so as to read them.
        self.rehearsing = False
        self.trace: Tracing | None = None

    def clone(self) -> State:
        twin = object.__new__(type(self))
        twin.zones = [*map(list.copy, self.zones)]
        twin.kinds = self.kinds
        twin.holders = self.holders
        twin.keepers = self.keepers
        twin.patterns = self.patterns
        twin.face = self.face
        twin.acts = self.acts
        twin.place = self.place.copy()
        twin.owner = self.owner.copy()
        twin.marks = self.marks.copy()
        twin.intent = self.intent
        twin.tracks = self.tracks.copy()
        twin.alive = self.alive
        twin.clock = self.clock
        twin.timed = self.timed
        twin.grants = self.grants
        twin.bearers = self.bearers
        twin.spent = self.spent
        twin.running = self.running
        twin.serial = self.serial
        twin.seed = self.seed
        twin.drawn = self.drawn
        twin.script = self.script
        twin.steps = self.steps
        twin.toll = self.toll
        twin.frame = self.frame
        twin.ask = self.ask
        twin.value = self.value
        twin.phases = self.phases
        twin.busy = self.busy
        twin.depth = self.depth
        twin.result = self.result
        twin.fork = self.fork
        twin.branches = self.branches
        twin.effects = self.effects
        twin.rehearsing = self.rehearsing
        twin.trace = self.trace and self.trace.clone()
        return twin

    def draw(self, sizes: Sequence[int]) -> list[int]:
        """A chance outcome below each size. Every draw of a game passes here.

        The outcomes in `script` come first, and the trace lists each with its size, so a test can
        script chance or walk all of it.
        """
        found = chance.outcomes(self.seed, self.drawn, sizes)
        self.drawn += len(sizes)
        if self.script:
            scripted, self.script = self.script[: len(sizes)], self.script[len(sizes) :]
            for outcome, size in zip(scripted, sizes, strict=False):
                if not 0 <= outcome < size:
                    raise Fault(Cause.BAD_SCRIPT, outcome, size)
            found[: len(scripted)] = scripted
        if self.trace is not None:
            self.trace.chances += tuple(zip(sizes, found, strict=True))
        return found

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise Fault(Cause.ENDLESS)

    def note_length(self, length: int) -> None:
        if length > MAX_LIST_LENGTH:
            raise Fault(Cause.LONG_LIST)
        self.toll = max(self.toll, length // ITEMS_IN_A_STEP)

    def slot(
        self, layout: Layout, sort: Holder, base: int, holder: int | None
    ) -> tuple[list[Any], int]:
        """The list and the index where a holder's track, or the ids of its zones, are kept."""
        if sort is Holder.CARD:
            return self.marks, (holder or 0) * layout.stride + base
        return self.tracks, base + (holder or 0)

    def track(self, layout: Layout, track: int, holder: int | None) -> Any:
        sort = layout.program.tracks[track].holder
        values, index = self.slot(layout, sort, layout.track_base[track], holder)
        return values[index]

    def zones_of(self, layout: Layout, kind: int, holder: int | None) -> tuple[int, ...]:
        """The ids of a holder's zone of that declaration, or of their groups."""
        zone = layout.program.zones[kind]
        if not zone.groups and zone.holder is not Holder.CARD:
            return (layout.zone_base[kind] + (holder or 0),)
        values, index = self.slot(layout, zone.holder, layout.zone_base[kind], holder)
        return tuple(values[index])
