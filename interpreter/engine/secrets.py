"""Which locals a seat cannot know: those picked in secret, drawn, or read from hidden things."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from dsl.typed import Holder
from interpreter.engine.narrator import Attempt
from interpreter.model.layout import Layout
from interpreter.model.sight import Eyes, mask_of, trace_of
from interpreter.model.state import State, Values
from interpreter.model.trace import Secret

DEEPEST_SECRET = 40
"""A local worked out from itself in a loop keeps only so much of its past."""


class _Watched:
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

    def __getattr__(self, name: str) -> Any:
        return getattr(self._items, name)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)


class Secrets:
    def __init__(self, layout: Layout, attempt: Attempt) -> None:
        self._layout = layout
        self._eyes = Eyes(layout)
        self._attempt = attempt
        self._private_slots: dict[int, tuple[int, int | None]] = {}
        self._card_tracks: dict[int, int] = {}
        for number, track in enumerate(layout.program.tracks):
            base = layout.track_base[number]
            if track.holder is Holder.CARD:
                self._card_tracks[base] = number
            elif track.private:
                for holder in layout.holders_of(track.holder):
                    self._private_slots[base + (holder or 0)] = (number, holder)

    @contextmanager
    def watching(self, state: State) -> Iterator[list[int]]:
        """Gives a list of one mask: the readers who know all that has been read meanwhile."""
        trace = trace_of(state)
        readers = [trace.everyone]

        def face_read(card: int) -> None:
            readers[0] &= trace.knowledge.seen[card]

        def track_read(slot: int) -> None:
            if slot in self._private_slots:
                readers[0] &= self._eyes.track_readers(state, *self._private_slots[slot])

        def mark_read(slot: int) -> None:
            card, mark = divmod(slot, self._layout.stride)
            if mark in self._card_tracks:
                readers[0] &= self._eyes.track_readers(state, self._card_tracks[mark], card)

        reports = {"face": face_read, "acts": face_read, "tracks": track_read, "marks": mark_read}
        plain = {name: getattr(state, name) for name in reports}
        for name, report in reports.items():
            setattr(state, name, _Watched(plain[name], report))
        try:
            yield readers
        finally:
            for name, items in plain.items():
                setattr(state, name, items)

    def keep_secret(
        self,
        state: State,
        local: int,
        formula: int,
        captured: Values,
        inputs: Sequence[int],
        draws: bool,
        pick: tuple[int, Any, bool] | None,
    ) -> None:
        """`pick` is the player, what they picked, and whether `secretly` rather than as cards."""
        trace = trace_of(state)
        sources = tuple(trace.secrets.get(number) for number in inputs)
        if pick is not None:
            readers = self._pick_readers(state, *pick)
        elif draws:
            readers = 0
        else:
            with self.watching(state) as watched:
                slips = trace.slips
                self._attempt(state, formula, captured)
                trace.slips = slips  # the rule itself is about to meet any such fault
            readers = watched[0]
            for source in filter(None, sources):
                readers &= source.readers
        if readers != trace.everyone:
            kept = tuple(s if s and s.depth < DEEPEST_SECRET else None for s in sources)
            depth = 1 + max((source.depth for source in kept if source), default=0)
            secret = Secret(object(), readers, formula, captured, kept, pick is not None, depth)
            trace.secrets = {**trace.secrets, local: secret}
        elif local in trace.secrets:
            trace.secrets = {n: secret for n, secret in trace.secrets.items() if n != local}

    def make_known(
        self, state: State, locals: Sequence[int], audience: Sequence[int] | None
    ) -> None:
        trace = trace_of(state)
        readers = trace.everyone if audience is None else mask_of(audience)
        if told := {trace.secrets[local].token for local in locals if local in trace.secrets}:
            trace.secrets = {
                local: each._replace(readers=each.readers | readers) if each.token in told else each
                for local, each in trace.secrets.items()
            }

    def pass_secret(self, state: State, local: int, parameter: int) -> None:
        """The parameter is the same secret as the local, or like it, none."""
        trace = trace_of(state)
        if local in trace.secrets:
            trace.secrets = {**trace.secrets, parameter: trace.secrets[local]}
        elif parameter in trace.secrets:
            trace.secrets = {n: secret for n, secret in trace.secrets.items() if n != parameter}

    @staticmethod
    def _pick_readers(state: State, player: int, picked: Any, secretly: bool) -> int:
        trace = trace_of(state)
        if secretly:
            return 1 << player
        readers = trace.everyone
        for card in picked if isinstance(picked, tuple) else (picked,):
            if card is not None and trace.knowledge.seen[card] >> player & 1:
                readers &= trace.knowledge.seen[card]
        return readers
