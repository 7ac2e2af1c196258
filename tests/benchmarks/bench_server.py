"""A move's round trip on loopback, at 100 busy tables beside one table alone; and a take-back.

A round trip is in real time, since waiting is the point. Both seats of every table are connected.
"""

import asyncio
import gc
import json
import random
import statistics
import tempfile
from contextlib import AsyncExitStack, closing
from pathlib import Path
from time import perf_counter, process_time

from websockets.asyncio.client import connect

import dsl
from interpreter.api.bundled_rulebooks import locate
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.connection import Connection
from interpreter.players.web.tables.seat_payload import seat_payload
from interpreter.players.web.tables.table import HostedTable
from tests.benchmarks.timing import Benchmark
from tests.support.web_clients import as_a_command

TABLES = 100
LONG_GAME = 10_000
ROUNDS = 4
SECONDS_A_ROUND = 10


class Seat:
    def __init__(self, socket):
        self.socket = socket
        self.decision = None
        self.is_over = False
        self.replies = asyncio.Queue()

    async def listen(self):
        async for text in self.socket:
            frame = json.loads(text)
            if frame["type"] == "view":
                self.decision = frame["decision"]
                self.is_over = frame["view"]["result"] is not None
            elif frame["type"] in ("talk", "done", "refused"):
                self.replies.put_nowait(frame["type"])

    async def ask(self, **message):
        await self.socket.send(json.dumps(message))
        return await self.replies.get()


async def sit_down(server, table, stack):
    seats = []
    for token in table["tokens"]["seats"]:
        socket = await stack.enter_async_context(connect(server.socket_address(table), proxy=None))
        seats.append(seat := Seat(socket))
        stack.callback(asyncio.create_task(seat.listen()).cancel)
        await seat.ask(type="hello", token=token)
    return seats


async def play(seats, chance):
    """A move in each second, at a moment of the table's own, so that moves do collide."""
    trips, start = [], perf_counter()
    for second in range(SECONDS_A_ROUND):
        await asyncio.sleep(start + second + chance.uniform(0.05, 1) - perf_counter())
        while (seat := next((each for each in seats if each.decision), None)) is None:
            if seats[0].is_over:
                return trips
            await asyncio.sleep(0.001)  # The next player's view is still on its way.
        decision, sent = seat.decision, perf_counter()
        key = chance.choice(decision["choices"])["key"]
        assert await seat.ask(type="choose", decision=decision["id"], key=key) == "done"
        trips.append(perf_counter() - sent)
    return trips


async def measure(server):
    """The two are taken turn about, so that whatever else the machine does falls on both."""
    busy, alone, chance = [], [], random.Random(1)
    opened = [server.open("substances", seed=seed) for seed in range(TABLES + 1)]
    async with AsyncExitStack() as stack:
        lone, *others = [await sit_down(server, table, stack) for table in opened]
        for _ in range(ROUNDS):
            alone += await play(lone, chance)
            for trips in await asyncio.gather(*(play(seats, chance) for seats in others)):
                busy += trips
    assert len(busy) > 0.9 * TABLES * ROUNDS * SECONDS_A_ROUND
    return [statistics.quantiles(each, n=20, method="inclusive")[-1] for each in (busy, alone)]


def round_trips():
    with tempfile.TemporaryDirectory() as folder, as_a_command(Path(folder, "tables")) as server:
        gc.disable()  # This process is every player, so its pauses would pass for the server's.
        try:
            return asyncio.run(measure(server))
        finally:
            gc.enable()


def take_back():
    """In CPU time, with every seat's view built and encoded, as a room does after each change."""
    chance, seats = random.Random(1), [SeatRequest("human")] * 4
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "tables"))) as store:
        store._rows("PRAGMA synchronous = OFF")
        source = dsl.read(locate("athanor"))
        table = HostedTable.open(store, source, TableRequest("", seats, seed=1))
        connections = [Connection("", (seat,), False) for seat in range(len(seats))]

        def move():
            asked = table.game.decision
            table.play(
                asked.player, table.decision_id(asked.player), chance.choice(asked.choices).key
            )

        def back():
            table.ask_take_back(table.last_to_choose(range(len(seats))))
            table.consent(range(len(seats)), True)

        def timed(change):
            started = process_time()
            change()
            for each in connections:
                each.send_payload(seat_payload(table, each.seat), table.log_version)
            return process_time() - started

        while len(table.record.moves) < LONG_GAME:
            move()
        timed(move)
        rounds = [([timed(move) for _ in range(10)], timed(back)) for _ in range(20)]
    moves = [each for some, _ in rounds for each in some]
    return statistics.mean(each for _, each in rounds), statistics.mean(moves)


BENCHMARKS = [
    Benchmark("a take-back at move 10,000 of Athanor / a move", 10, take_back),
    Benchmark("serve 100 tables / one, 95th percentile of a move", 5, round_trips),
]
