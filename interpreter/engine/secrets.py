"""Watches what a piece of code reads, to tell which readers know all of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from interpreter.engine.tracing.disclosure import Knowers
from interpreter.engine.tracing.sight import Eyes, trace_of
from interpreter.engine.tracing.slots import Slots
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import with_item
from interpreter.kernel.state import State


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
        self._layout = layout
        self._eyes = Eyes(layout)
        self._slots = Slots(layout)

    @contextmanager
    def watching(self, state: State, shows_quiet: bool = False) -> Iterator[list[int]]:
        """Gives a list of one mask: the readers who know all that has been read meanwhile.

        A rule that `shows_quiet` tracks, as a display does, shows any secret that they hold.
        """
        trace = trace_of(state)
        readers = [trace.everyone]

        def face_read(card: int) -> None:
            readers[0] &= trace.knowledge.seen[card]

        def slot_read(number: int, holder: int | None) -> None:
            readers[0] &= self._eyes.track_readers(state, number, holder)
            secret = trace.secret_tracks.get((number, holder))
            if secret and not (shows_quiet or self._layout.program.tracks[number].private):
                readers[0] &= Knowers(state).of(secret)

        def track_read(index: int) -> None:
            if index in self._slots.tracks:
                slot_read(*self._slots.tracks[index])

        def mark_read(index: int) -> None:
            if slot := self._slots.of_mark(index):
                slot_read(*slot)

        reports = {"face": face_read, "acts": face_read, "tracks": track_read, "marks": mark_read}
        plain = {name: getattr(state, name) for name in reports}
        for name, report in reports.items():
            setattr(state, name, Watched(plain[name], report))
        try:
            yield readers
        finally:
            for name, items in plain.items():
                setattr(state, name, items)
