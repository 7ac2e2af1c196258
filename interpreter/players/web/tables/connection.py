"""One connection to a table: what it may see in, the frames that it has not yet had out."""

import asyncio
import json

from interpreter.players.web.refusals import Refused
from interpreter.records.views import Json

MAX_UNSENT = 500
"""A guest that falls this many frames behind is let go, and catches up by joining again."""


class Connection:
    """`seat` is the one of `seats` whose view it is sent. With several, the curtain starts down."""

    def __init__(self, role: str, seats: tuple[int, ...], is_host: bool) -> None:
        self.role = role
        self.seats = seats
        self.is_host = is_host
        self.seat = seats[0] if len(seats) == 1 else None
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._table: Json | None = None
        self._sight: Json | None = None
        self._telling = -1

    def playing_seat(self) -> int:
        if self.seat is None:
            raise Refused("no-seat")
        return self.seat

    def lift(self, seat: int | None) -> None:
        if seat is not None and seat not in self.seats:
            raise Refused("not-your-seat")
        self.seat = seat

    def lower_curtain(self) -> None:
        if len(self.seats) > 1:
            self.seat = None

    def follow(self, deciding: list[int]) -> None:
        """With nothing to hide there is no curtain, and a shared screen goes to who is asked."""
        if self.seat not in deciding:
            self.seat = next((seat for seat in deciding if seat in self.seats), self.seat)

    def send(self, kind: str, fields: Json) -> None:
        """Never waits, so a slow connection holds up nobody else."""
        unsent = self._outbox.qsize()
        if unsent < MAX_UNSENT:
            self._outbox.put_nowait(json.dumps({"type": kind, **fields}, separators=(",", ":")))
        else:
            while not self._outbox.empty():
                self._outbox.get_nowait()
            self._outbox.put_nowait(None)

    async def next_frame(self) -> str | None:
        """None once it has fallen too far behind."""
        return await self._outbox.get()

    def show_table(self, table: Json, seconds: int) -> None:
        if table != self._table:
            self._table = table
            self.send("table", table | {"clock": table["clock"] | {"seconds": seconds}})

    def show_sight(self, sight: Json, telling: int) -> None:
        """Sends nothing if nothing has changed, or a frame would tell of a rival's secret pick."""
        last, view = self._sight, sight["view"]
        if sight == last and telling == self._telling:
            return
        first = start = sight["log_first"]
        if last and telling == self._telling and last["seat"] == sight["seat"]:
            had = last["view"]
            start = max(first, had["log_end"]) if had["log_start"] <= first else first
        self._sight, self._telling = sight, telling
        news = {"log": view["log"][start - first :], "log_start": start}
        self.send("view", sight | {"view": view | news})
