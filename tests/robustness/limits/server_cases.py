"""Takes a real table server past each of its limits, and returns the reason it gives.

What takes days of play to pile up is written into the server's file before it starts.
"""

import asyncio
import json
import sqlite3
import time
from collections import Counter
from contextlib import AsyncExitStack, closing
from http.client import HTTPConnection

from websockets.asyncio.client import connect

from dsl import limits
from tests.support.game_zips import GAME, zipped
from tests.support.long_run import IS_LONG
from tests.support.web_clients import PATIENCE

TWO_PEOPLE = {"rulebook": "turns", "seats": [{"kind": "human"}] * 2}
AT_ONCE = 50
"""How many sockets open, or how many messages go, before their answers are awaited."""
NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT ?)"


def tries(limit):
    """Where each is a round trip, only the long run makes all ten times as many."""
    return 10 * limit if IS_LONG else 2 * limit


def stored(file, count, insertion, *values):
    """Makes one insertion for each `n` of `numbers` below `count`."""
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute(f"{NUMBERS} {insertion}", (count, *values))


def more_tables(file, count):
    columns = "created, over, company, setup, played"
    rows = f"SELECT n, {columns} FROM numbers, tables WHERE tables.rowid = 1"
    stored(file, count, f"INSERT INTO tables (id, {columns}) {rows}")


def more_talk(file, table, count, text="'Hello'"):
    stored(
        file,
        count,
        f"INSERT INTO talk (table_id, seat, name, text) SELECT ?, 0, 'Ann', {text} FROM numbers",
        table["id"],
    )


def refusal(client, kind, **fields):
    assert client.ask(kind, **fields) != "done"
    return client.frames[-1]["reason"]


def tables(host, limit):
    table = host.store_table()
    more_tables(host.file, limit - 2)
    with host.serving() as server:
        last, refused = (server.request("/api/tables", TWO_PEOPLE) for _ in range(2))
        assert last.status == 200
        assert len(server.request("/api/tables", token=server.owner).json["tables"]) == limit
        server.join(table, 0).choose("lay", "Ant")
    return refused.json["reason"]


def a_file_of_too_many_tables(host, limit):
    table = host.store_table()
    more_tables(host.file, 10 * limit)
    with host.serving() as server:
        server.join(table, 0).choose("lay", "Ant")
        return server.request("/api/tables", TWO_PEOPLE).json["reason"]


def stored_size(host, limit):
    """Just past it: ten times as much would be 10 GB of disk, which no server can come to write."""
    table, filler = host.store_table(), host.store_table()
    more_talk(host.file, filler, limit // limits.MB, f"zeroblob({limits.MB})")
    with host.serving() as server:
        player = server.join(table, 0)
        player.choose("lay", "Ant")
        assert limit.name in refusal(player, "say", text="Hello")
        return server.request("/api/tables", TWO_PEOPLE).json["reason"]


def moves(host, limit):
    """An action is opened and undone again and again. No game can get past the limit to go on."""
    table = host.store_table()
    move = "?, n, 0, iif(n % 2, NULL, 'lay'), 0, '[]'"
    stored(host.file, limit - 1, f"INSERT INTO moves SELECT {move} FROM numbers", table["id"])
    with host.serving() as server:
        player = server.join(table, 0)
        player.do("undo", decision=player.decision["id"])
        reason = refusal(player, "choose", decision=player.decision["id"], key="lay")
        player.do("concede")
        player.do("review", step=limit)
    return reason


def talk(host, limit):
    nearly_full, overfull = host.store_table(), host.store_table()
    more_talk(host.file, nearly_full, limit - 1)
    more_talk(host.file, overfull, 10 * limit)
    with host.serving() as server:
        player = server.join(nearly_full, 0)
        player.do("say", text="The last word")
        assert limit.name in refusal(player, "say", text="Hello")
        return refusal(server.join(overfull, 0), "say", text="Hello")


def remark(server, limit):
    player = server.join(server.open("turns"), 0)
    player.do("say", text="a" * limit)
    return refusal(player, "say", text="a" * 10 * limit)


async def knock(server, table, staying):
    """The first frame for one more spectator. One who is welcome stays until `staying` closes."""
    socket = await connect(
        server.socket_address(table), proxy=None, open_timeout=PATIENCE, ping_interval=None
    )
    answer = asyncio.ensure_future(socket.recv())
    hello = json.dumps({"type": "hello", "token": table["tokens"]["spectator"]})
    # A full server hangs up without waiting for this.
    await asyncio.gather(socket.send(hello), return_exceptions=True)
    frame = json.loads(await asyncio.wait_for(answer, PATIENCE))
    if frame["type"] == "welcome":
        staying.callback(socket.transport.abort)
    else:
        await socket.close()
    return frame


def crowd(server, tables, count):
    """So many spectators come, each to the next table. Gives how many got each reason, or None."""

    async def come():
        frames = []
        async with AsyncExitStack() as staying:
            for first in range(0, count, AT_ONCE):
                wanted = (tables[n % len(tables)] for n in range(first, first + AT_ONCE))
                frames += await asyncio.gather(*(knock(server, t, staying) for t in wanted))
        return frames

    return Counter(frame.get("reason") for frame in asyncio.run(come()))


def only_refusal(reasons, admitted):
    assert reasons.pop(None) == admitted
    [reason] = reasons
    return reason


def guests(server, limit):
    return only_refusal(crowd(server, [server.open("turns")], tries(limit)), limit)


def connections(host, limit):
    tables = [host.store_table() for _ in range(2 * limit // limits.MAX_GUESTS)]
    with host.serving() as server:
        return only_refusal(crowd(server, tables, tries(limit)), limit)


def message_size(server, limit):
    player = server.join(server.open("turns"), 0)
    lift = '{"type": "lift", "seat": 0}'
    player.socket.send(lift.ljust(limit))
    assert player.receive()["type"] == "done"
    player.socket.send(lift.ljust(10 * limit))
    assert limit.name in player.receive()["reason"]
    return server.request("/api/tables", b" " * 10 * limit).json["reason"]


def draft_size(server, limit):
    """Just past it, since the server stops reading there."""
    body = b'{"text": ""}'.ljust(limit)
    assert server.request("/api/studio/turns/format", body, server.owner).status == 200
    return server.request("/api/studio/turns/format", body + b" ", server.owner).json["reason"]


def flood(limit, answers):
    """`answers()` sends AT_ONCE. All within the rate get some other refusal, which costs little."""
    started, sent, too_fast = time.monotonic(), 0, []
    # A busy computer sends slowly, and earns more meanwhile.
    while sent < (tries(limit) if too_fast else 10 * limit):
        too_fast += (reply for reply in answers() if reply["code"] == "too-fast")
        sent += AT_ONCE
    assert too_fast, "No refusal, or this computer cannot send as fast as the limit."
    assert limit <= sent - len(too_fast) <= limit * (1 + (time.monotonic() - started) / 60)
    return too_fast[-1]["reason"]


def message_rate(server, limit):
    flooder = server.join(server.open("turns"), "spectator")

    def answers():
        for _ in range(AT_ONCE):
            flooder.send("unknown")
        return [flooder.receive() for _ in range(AT_ONCE)]

    return flood(limit, answers)


def request_rate(host, limit):
    with (
        host.serving() as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as http,
    ):

        def answer():
            http.request("GET", "/api/tables")
            return json.load(http.getresponse())

        return flood(limit, lambda: [answer() for _ in range(AT_ONCE)])


def zip_size(server, limit):
    """Its index claims that much. A picture of zeros would pack as well, but takes seconds."""

    def claim(archive):
        archive.getinfo("big.png").file_size = 10 * limit

    claimed = zipped({"game.rules": GAME, "big.png": "0"}, claim)
    announced = {"Content-Length": str(10 * limit)}
    sent = server.request("/api/home/import", b"", server.owner, **announced)
    assert limit.name in sent.json["reason"]
    return server.request("/api/home/import", claimed, server.owner).json["reason"]


def zip_files(server, limit):
    def send(count):
        files = {"game.rules": GAME} | {f"art/{n}.png": "" for n in range(count - 1)}
        return server.request("/api/home/import", zipped(files), server.owner)

    assert send(limit).status == 200
    return send(tries(limit)).json["reason"]


def bot_budget(unit):
    def case(server, limit):
        server.open("turns", ("human", f"search:{limit:d}{unit}"))
        seats = [{"kind": f"search:{10 * limit}{unit}"}] * 2
        return server.request("/api/tables", TWO_PEOPLE | {"seats": seats}).json["reason"]

    return case


ON_ANY_SERVER = {
    "MAX_REMARK_LENGTH": remark,
    "MAX_GUESTS": guests,
    "MAX_MESSAGE_BYTES": message_size,
    "MAX_DRAFT_BYTES": draft_size,
    "MAX_MESSAGES": message_rate,
    "MAX_ZIP_BYTES": zip_size,
    "MAX_ZIP_FILES": zip_files,
    "MAX_BOT_ITERATIONS": bot_budget(""),
    "MAX_BOT_SECONDS": bot_budget("s"),
}
ON_ITS_OWN = {"MAX_TABLES": a_file_of_too_many_tables, "MAX_REMARKS": talk}
SLOW = {
    "MAX_TABLES": tables,
    "MAX_STORED_BYTES": stored_size,
    "MAX_TABLE_MOVES": moves,
    "MAX_CONNECTIONS": connections,
    "MAX_MESSAGES": request_rate,
}
"""These need a server of their own too."""
TRIED = {*ON_ANY_SERVER, *ON_ITS_OWN, *SLOW}
