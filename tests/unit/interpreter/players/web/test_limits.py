"""Past each of the server's limits, a refusal names it, and other tables go on.

Most are lowered here. tests/robustness/limits/test_server.py tries them at their real values.
"""

import pytest

from dsl import limits
from interpreter.players.web.http import rate_limits, sockets
from interpreter.players.web.http.rate_limits import TokenBucket
from interpreter.players.web.storage import store
from interpreter.players.web.tables import bot_pool, room
from tests.support.small_rulebooks import names
from tests.support.web_clients import in_this_process

TWO_PEOPLE = {"rulebook": "turns", "seats": [{"kind": "human"}] * 2}


@pytest.fixture
def lower(monkeypatch):
    def lower(module, name, most):
        real = getattr(limits, name)
        monkeypatch.setattr(module, name, limits.Limit(most, real.name, real.unit))

    return lower


@pytest.fixture
def fresh(tmp_path, folder):
    with in_this_process(tmp_path / "tables.sqlite", folder) as server:
        yield server


def hello(server, table, role):
    client = server.connect(table)
    client.send("hello", token=table["tokens"][role])
    return client.receive()


def test_tables(fresh, lower):
    lower(store, "MAX_TABLES", 3)
    replies = [fresh.request("/api/tables", TWO_PEOPLE) for _ in range(30)]
    assert [reply.status for reply in replies] == [200] * 3 + [503] * 27
    assert replies[-1].json["reason"].endswith("The limit on the tables of a server is 3.")
    fresh.join(replies[0].json, 0).choose("lay", "Ant")


def test_a_full_server_archives_an_unplayed_table_whole(fresh, lower, folder):
    lower(store, "MAX_TABLES", 3)
    told = []
    fresh.store._report = told.append
    watched, old, recent = (fresh.open("turns") for _ in range(3))
    player = fresh.join(old, 0)
    player.choose("lay", "Bee")
    player.do("say", text="Until next year")
    player.socket.close()
    fresh.join(watched, "spectator")
    aged = "UPDATE tables SET played = date('now', '-31 days') WHERE id != ?"
    fresh.store._write((aged, (recent["id"],)))

    assert [fresh.request("/api/tables", TWO_PEOPLE).status for _ in range(2)] == [200, 503]
    assert hello(fresh, old, "host")["code"] == "put-away"
    assert old["id"] in told[0] and "tables-archive.sqlite" in told[0]
    fresh.open("turns")  # The owner never has to wait.
    assert hello(fresh, recent, "host")["code"] == "put-away"
    assert hello(fresh, watched, "host")["type"] == "welcome"
    with in_this_process(fresh.store.archive, folder) as archive:
        player = archive.join(old, 1)
        assert names(player.view, "p1.field") == ["Bee"]
        assert player.latest("talk")["lines"][0]["text"] == "Until next year"


def test_a_table_that_cannot_be_archived_stays(fresh, lower):
    lower(store, "MAX_TABLES", 1)
    table = fresh.open("turns")
    fresh.store.archive.write_text("Somebody's notes")
    assert fresh.request("/api/tables", TWO_PEOPLE, fresh.owner).code == "server-full"
    assert hello(fresh, table, "host")["type"] == "welcome"
    assert fresh.store.archive.read_text() == "Somebody's notes"


def test_stored_size(fresh, lower):
    player = fresh.join(fresh.open("turns"), 0)
    lower(store, "MAX_STORED_BYTES", fresh.store._size() // 10)
    assert player.ask("say", text="Hello") == "too-much-talk"
    for refusal in (player.frames[-1], fresh.request("/api/tables", TWO_PEOPLE).json):
        assert "The limit on the size of a server's tables" in refusal["reason"]
    player.choose("lay", "Ant")


def test_moves(server, lower):
    lower(store, "MAX_TABLE_MOVES", 3)
    player = server.join(server.open("turns"), 0)
    player.choose("lay")
    player.do("undo", decision=player.decision["id"])
    player.choose("lay")
    codes = {player.ask("undo", decision=player.decision["id"]) for _ in range(27)}
    assert codes == {"too-many-moves"}
    assert player.frames[-1]["reason"].endswith("The limit on the moves at one table is 3.")
    player.do("concede")


def test_talk(server, lower):
    lower(store, "MAX_REMARKS", 3)
    player, other = (server.join(server.open("turns"), 0) for _ in range(2))
    assert player.ask("say", text="a" * 10 * limits.MAX_REMARK_LENGTH) == "long-remark"
    assert player.frames[-1]["reason"].endswith("a line of table talk is 1,000 characters.")
    codes = [player.ask("say", text="a" * limits.MAX_REMARK_LENGTH) for _ in range(30)]
    assert codes == ["done"] * 3 + ["too-much-talk"] * 27
    assert player.frames[-1]["reason"].endswith("The limit on the talk at one table is 3 lines.")
    player.choose("lay")
    other.do("say", text="Quiet here")


def test_connections(fresh, lower):
    table = fresh.open("turns")
    player = fresh.join(table, 0)
    lower(rate_limits, "MAX_CONNECTIONS", 2)
    fresh.join(table, 1)
    refusals = [fresh.connect(table).receive() for _ in range(18)]
    for refusal in (*refusals, fresh.request("/api/lobby").json):
        assert refusal["reason"].endswith("The limit on connections to a server is 2.")
    assert fresh.request("/").status == 200
    player.choose("lay", "Ant")


def test_connections_by_one_link(server, lower):
    lower(room, "MAX_GUESTS", 2)
    table = server.open("turns")
    frames = [hello(server, table, "spectator") for _ in range(20)]
    assert [frame["type"] for frame in frames] == ["welcome"] * 2 + ["refused"] * 18
    assert frames[-1]["reason"].endswith("The limit on connections by one link is 2.")
    server.join(table, 0).choose("lay")


def test_the_rate_of_messages(fresh, lower):
    table = fresh.open("turns")
    lower(sockets, "MAX_MESSAGES", 5)
    flooder = fresh.join(table, "spectator")
    codes = [flooder.ask("lift", seat=None) for _ in range(50)]
    assert codes == ["done"] * 5 + ["too-fast"] * 45
    assert flooder.frames[-1]["reason"].endswith("the rate of messages is 5 a minute.")
    fresh.join(table, 0).choose("lay")


def test_the_rate_of_requests(fresh, lower):
    lower(rate_limits, "MAX_MESSAGES", 5)
    replies = [fresh.request("/api/tables") for _ in range(50)]
    assert [reply.code for reply in replies] == ["owner-only"] * 5 + ["too-fast"] * 45


def test_a_token_bucket_refills_with_time_and_no_further(monkeypatch):
    def spent_at(seconds):
        monkeypatch.setattr(rate_limits, "monotonic", lambda: seconds)
        return sum(bucket.spend() for _ in range(1000))

    monkeypatch.setattr(rate_limits, "monotonic", lambda: 0)
    bucket = TokenBucket(120)
    assert [spent_at(seconds) for seconds in (0, 0, 5, 3600)] == [120, 0, 10, 120]


@pytest.mark.parametrize(
    ("kind", "named"),
    [("search:100000", "search is 10,000 iterations."), ("search:600s", "move is 60 seconds.")],
)
def test_a_bots_budget(server, kind, named):
    host = server.join(server.open("turns"), "host")
    assert host.ask("seat", seat=1, kind=kind) == "slow-bot"
    opening = server.request("/api/tables", TWO_PEOPLE | {"seats": [{"kind": kind}] * 2})
    assert host.frames[-1]["reason"].endswith(named) and opening.json["reason"].endswith(named)


def test_a_bot_that_overruns_is_stopped_and_another_can_take_its_seat(server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bot_pool, "SECONDS_OF_GRACE", 0.3 - limits.MAX_BOT_SECONDS)
        host = server.join(server.open("turns", ("search:60s", "human")), 1, host=True)
        host.until(lambda: host.latest("fault"))
    assert host.latest("fault")["code"] == "slow-bot"
    host.do("seat", seat=0, kind="greedy")
    host.until(lambda: host.decision)
