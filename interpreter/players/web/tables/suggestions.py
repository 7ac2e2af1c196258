"""Asks a bot for suggestions in the background, and sends each only to those who asked."""

import asyncio

from dsl.languages import speaking
from interpreter.players.suggestions import relabelled
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.bot_pool import BotPool, Position
from interpreter.players.web.tables.connection import Connection
from interpreter.players.web.tables.table import HostedTable
from interpreter.support.json_output import to_json


class SuggestionQueue:
    """Runs one search at a time for each seat, however often it is asked.

    `lock` is the room's. It is not held meanwhile, so the table plays and talks on.
    """

    def __init__(self, table: HostedTable, bot_pool: BotPool, lock: asyncio.Lock) -> None:
        self._table = table
        self._bot_pool = bot_pool
        self._lock = lock
        self._asking: dict[int, dict[Connection, str]] = {}
        """For each seat: who is waiting, and for which decision."""
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def ask(self, connection: Connection, decision: str) -> None:
        """Queues a request. Needs the lock. Raises Refused."""
        seat = connection.playing_seat()
        self._table.require_asked(seat, decision)
        self._asking.setdefault(seat, {})[connection] = decision
        if seat not in self._tasks or self._tasks[seat].done():
            self._tasks[seat] = asyncio.create_task(self._suggest(seat))

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _suggest(self, seat: int) -> None:
        table = self._table
        while True:
            async with self._lock:
                if not self._waiting(seat):
                    return
                decision, position = table.decision_id(seat), Position.of(table)
            refusal: Refused | None = None
            try:
                picks = await self._bot_pool.suggest_picks(position, seat)
            except Refused as refused:
                picks, refusal = (), refused
            async with self._lock:
                if table.decision_id(seat) == decision:
                    for connection in self._waiting(seat):
                        with speaking(connection.language):
                            worded = await asyncio.to_thread(relabelled, table.game, seat, picks)
                            frame = {"picks": to_json(worded), "reason": refusal and str(refusal)}
                        connection.send("suggestion", {"decision": decision, **frame})
                    self._asking[seat].clear()

    def _waiting(self, seat: int) -> list[Connection]:
        """The connections that still wait: they have neither moved nor passed the screen on."""
        open_now = self._table.decision_id(seat)
        asking = self._asking[seat].items()
        self._asking[seat] = {c: id for c, id in asking if id == open_now and c.seat == seat}
        return list(self._asking[seat])
