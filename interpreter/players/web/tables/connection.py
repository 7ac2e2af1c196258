"""One browser's connection to a table: its seats, and the queue of frames to send it."""

import asyncio
import json

import orjson

from dsl.languages import current_language
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.game_record import Moment
from interpreter.records.views import Json

MAX_UNSENT = 500
"""A connection that falls this many frames behind is closed, and catches up by joining again."""


def _encoded(frame: Json) -> str:
    try:
        return orjson.dumps(frame, default=list).decode()  # The story's lines are named tuples.
    except TypeError:  # A number past 64 bits, as a client's `ref` may be, or a lone surrogate.
        return json.dumps(frame)


class Connection:
    """A browser at a table. It is sent the view of `seat`, one of its `seats`.

    With several seats, `seat` is None until a player lifts the curtain.
    """

    def __init__(self, role: str, seats: tuple[int, ...], is_host: bool) -> None:
        self.role = role
        self.seats = seats
        self.is_host = is_host
        self.language = current_language().code
        self.seat = seats[0] if len(seats) == 1 else None
        self.marked: Moment | None = None
        """The moment that a note is being written about."""
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._status: Json | None = None
        self._payload: Json | None = None
        self._log_version = -1

    def playing_seat(self) -> int:
        if self.seat is None:
            raise Refused("no-seat")
        return self.seat

    def lift_curtain(self, seat: int | None) -> None:
        if seat is not None and seat not in self.seats:
            raise Refused("not-your-seat")
        self.seat = seat

    def lower_curtain(self) -> None:
        if len(self.seats) > 1:
            self.seat = None

    def follow(self, deciding: list[int]) -> None:
        """Moves a shared screen to a seat that is asked. Only for open hands, with no curtain."""
        if self.seat not in deciding:
            self.seat = next((seat for seat in deciding if seat in self.seats), self.seat)

    def send(self, kind: str, fields: Json) -> None:
        """Queues a frame without waiting, so a slow connection holds up nobody else."""
        unsent = self._outbox.qsize()
        if unsent < MAX_UNSENT:
            self._outbox.put_nowait(_encoded({"type": kind, **fields}))
        else:
            while not self._outbox.empty():
                self._outbox.get_nowait()
            self._outbox.put_nowait(None)

    async def next_frame(self) -> str | None:
        """The next frame to send, or None once the connection has fallen too far behind."""
        return await self._outbox.get()

    def send_status(self, status: Json, seconds: int) -> None:
        if status != self._status:
            self._status = status
            self.send("table", status | {"clock": status["clock"] | {"seconds": seconds}})

    def send_payload(self, payload: Json, log_version: int) -> None:
        """Sends the payload only if it changed, or a frame would betray a rival's secret pick."""
        last, view = self._payload, payload["view"]
        payload, playback = payload | {"playback": None}, payload["playback"]
        if payload == last and log_version == self._log_version:
            return
        first = start = payload["log_first"]
        if last and log_version == self._log_version and last["seat"] == payload["seat"]:
            had = last["view"]
            kept = min(had["log_end"], view["log_end"])  # A take-back shortens the log.
            start = max(first, kept) if had["log_start"] <= first else first
        self._payload, self._log_version = payload, log_version
        new_lines = {"log": view["log"][start - first :], "log_start": start}
        playback = playback if new_lines["log"] else None
        story = payload["story"][start - first :]
        self.send(
            "view", payload | {"view": view | new_lines, "story": story, "playback": playback}
        )
