"""Each seat's deck list, which lies in a quiet track that only `create` reads."""

from collections.abc import Sequence

from interpreter.kernel.chance import Stream
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import State


class Decks:
    def __init__(self, layout: Layout) -> None:
        decks = layout.program.decks
        self._seats = layout.seats
        self._base = 0 if decks is None else layout.track_base[decks.track]
        self._has_decks = decks is not None
        self._declared: Sequence[tuple[int, ...]] = () if decks is None else decks.lists
        self._count = len(self._declared)

    def hand_out_decks(self, state: State) -> None:
        """A seat that has brought no deck gets one of the rulebook's, by chance."""
        if self._count > 0:
            for seat in self._seats:
                if not state.tracks[self._base + seat]:
                    drawn = state.draw([self._count])[0] if self._count > 1 else 0
                    state.tracks[self._base + seat] = self._declared[drawn]

    def forget_decks(self, state: State, seat: int, stream: Stream) -> None:
        """For a sample: the others have decks of the rulebook, or else the same as `seat`."""
        if self._has_decks:
            for other in self._seats:
                if other != seat and state.tracks[self._base + other]:
                    guess = state.tracks[self._base + seat]
                    if self._count > 0:
                        guess = self._declared[stream.randrange(self._count)]
                    state.tracks[self._base + other] = guess
