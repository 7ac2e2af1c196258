"""A guest's wish for a suggestion in; a bot's advice out, later, to that guest alone."""

import asyncio

from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.bot_pool import BotPool, Position
from interpreter.players.web.tables.connection import Connection
from interpreter.players.web.tables.table import HostedTable


class Adviser:
    """It thinks for each seat about one decision at a time, however often it is asked.

    `lock` is the room's. It is not held meanwhile, so the table plays and talks on.
    """

    def __init__(self, table: HostedTable, bot_pool: BotPool, lock: asyncio.Lock) -> None:
        self._table = table
        self._bot_pool = bot_pool
        self._lock = lock
        self._asking: dict[int, dict[Connection, str]] = {}
        """For each seat: who is waiting, and for which decision."""
        self._thoughts: dict[int, asyncio.Task[None]] = {}

    def ask(self, connection: Connection, decision: str) -> None:
        """Needs the lock. Raises Refused."""
        seat = connection.playing_seat()
        self._table.require_asked(seat, decision)
        self._asking.setdefault(seat, {})[connection] = decision
        if seat not in self._thoughts or self._thoughts[seat].done():
            self._thoughts[seat] = asyncio.create_task(self._advise(seat))

    def close(self) -> None:
        for thought in self._thoughts.values():
            thought.cancel()

    async def _advise(self, seat: int) -> None:
        table = self._table
        while True:
            async with self._lock:
                if not self._waiting(seat):
                    return
                decision, position = table.decision_id(seat), Position.of(table)
            try:
                picks, reason = await self._bot_pool.suggest_picks(position, seat), None
            except Refused as refusal:
                picks, reason = (), str(refusal)
            frame = {"decision": decision, "picks": [p._asdict() for p in picks], "reason": reason}
            async with self._lock:
                if table.decision_id(seat) == decision:
                    for connection in self._waiting(seat):
                        connection.send("suggestion", frame)
                    self._asking[seat].clear()

    def _waiting(self, seat: int) -> list[Connection]:
        """Not one who has since moved, or whose screen has been passed on to another seat."""
        open_now = self._table.decision_id(seat)
        asking = self._asking[seat].items()
        self._asking[seat] = {g: id for g, id in asking if id == open_now and g.seat == seat}
        return list(self._asking[seat])
