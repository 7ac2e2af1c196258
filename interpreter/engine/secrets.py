"""Watches what a piece of code reads, to tell which readers know all of it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from interpreter.engine.tracing.disclosure import Knowers
from interpreter.engine.tracing.secrets import Slot
from interpreter.engine.tracing.sight import TracedVisibility, trace_of
from interpreter.engine.tracing.slots import Slots
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import with_item
from interpreter.kernel.state import State, Values


class Watched:
    """Stands in for one of the state's lists, and reports each index that is read."""

    def __init__(self, items: Sequence[Any], report: Callable[[int], None]) -> None:
        self._items = items
        self._report = report

    def __getitem__(self, index: int) -> Any:
        item = self._items[index]
        self._report(index)
        return item

    def index(self, item: Any) -> int:
        found = self._items.index(item)
        self._report(found)
        return found

    def with_item(self, index: int, item: Any) -> "Watched":
        """A changed copy, whose reads are still reported."""
        items: Any = self._items
        is_watched = isinstance(items, Watched)
        changed = items.with_item(index, item) if is_watched else with_item(items, index, item)
        return Watched(changed, self._report)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._items, name)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


class Secrets:
    def __init__(self, layout: Layout) -> None:
        self._visibility = TracedVisibility(layout)
        self._slots = Slots(layout)

    def watching(self, state: State, shows_quiet: bool = False) -> "Watch":
        """A rule that `shows_quiet` tracks, as a display does, shows any secret that they hold."""
        return Watch(state, self._visibility, self._slots, shows_quiet)


class Watch:
    """Gives a list of one mask: the readers who know all that has been read since it was entered.

    It may be entered again, as long as the state is only read.
    """

    def __init__(
        self, state: State, visibility: TracedVisibility, slots: Slots, shows_quiet: bool
    ) -> None:
        self._state, self._trace = state, trace_of(state)
        self._visibility, self._slots = visibility, slots
        self._shows_quiet, self._readers = shows_quiet, [0]
        self._masks: dict[int, int] = {}
        """By index, the readers of each mark that has been read."""
        self._plain: Values = state.face, state.acts, state.tracks, state.marks

    def __enter__(self) -> list[int]:
        state, self._readers = self._state, [self._trace.everyone]
        # Kept on `self`, these would be a cycle, and hold the state until a collection.
        reports = self._face_read, self._face_read, self._track_read, self._mark_read
        watched: Values = tuple(map(Watched, self._plain, reports))
        state.face, state.acts, state.tracks, state.marks = watched
        return self._readers

    def __exit__(self, *_: object) -> None:
        state = self._state
        state.face, state.acts, state.tracks, state.marks = self._plain

    def _face_read(self, card: int) -> None:
        self._readers[0] &= self._trace.knowledge.seen[card]

    def _track_read(self, index: int) -> None:
        self._readers[0] &= self._readers_of(self._slots.tracks.get(index))

    def _mark_read(self, index: int) -> None:
        if index not in self._masks:
            self._masks[index] = self._readers_of(self._slots.of_mark(index))
        self._readers[0] &= self._masks[index]

    def _readers_of(self, slot: Slot | None) -> int:
        if slot is None:
            return -1
        readers = self._visibility.track_readers(self._state, *slot)
        secret = self._trace.secret_tracks.get(slot)
        if secret and not (
            self._shows_quiet or self._visibility.layout.program.tracks[slot[0]].private
        ):
            return readers & Knowers(self._state).of(secret)
        return readers
