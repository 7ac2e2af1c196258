"""People come and go: concessions, absent hosts, take-backs, restarts, edits and notes."""

import random
import sqlite3
from contextlib import closing

import pytest

import dsl
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables import game_record
from interpreter.players.web.tables.seat_payload import seat_payload
from interpreter.players.web.tables.table import HostedTable
from interpreter.records.saves import read_save
from tests.support.commands import cardwright
from tests.support.small_rulebooks import COMPONENTS, names, zone
from tests.support.web_clients import as_a_command, in_this_process
from tests.support.web_games import RULES, write_all

NO_STEPS = {"playback": None}
THREE = ["human"] * 3
FIXED_SCORES = f"""{COMPONENTS}
scoring
  "Points": me.points
play
  p1.points = 3
  p2.points = 9
  p3.points = 5
  as p1: choose n from 1 to 2
"""
LOWEST_WINS = FIXED_SCORES.replace("scoring", "scoring lowest wins").replace(
    ".points = ", ".points -= "
)
ENDLESS = f"""{COMPONENTS}
setup
  for each player: create every Beast in me.hand
play
  turns from p1 until me.points > 9000
    take boast

action boast(card from me.hand, times from 1 to 2)
  me.points += card.power * times
  tell me "You show off {{card}}."
  shuffle me.hand
"""
ROUNDS = f"""{COMPONENTS}
play
  repeat: round
phase round
  repeat 3 times
    as p1: choose n from 1 to 2
  say "Round over."
"""


def told(client):
    talk = (frame["lines"] for frame in client.catch_up().frames if frame["type"] == "talk")
    return [line["text"] for lines in talk for line in lines if not line["name"]]


def downloaded(server, table, folder):
    reply = server.request(f"/api/tables/{table['id']}/save", token=table["tokens"]["host"])
    (folder / "save.yaml").write_bytes(reply.body)
    return folder / "save.yaml"


def listed(server):
    return {
        each["id"]: each
        for each in server.request("/api/tables", token=server.owner).json["tables"]
    }


@pytest.mark.parametrize("text", [FIXED_SCORES, LOWEST_WINS], ids=["highest", "lowest"])
def test_when_a_conceded_seat_scores_best_the_next_best_wins_everywhere(
    server, folder, tmp_path, text
):
    (folder / "fixed.rules").write_text(text)
    first, second, third = server.seat_all(table := server.open("fixed", THREE))
    second.do("concede")
    assert told(third) == ["Player 2 conceded. A bot plays that seat on, and cannot win."]
    first.choose("1")
    ending = "The game is over. Player 2 conceded. Player 3 wins."
    assert (third.catch_up().view["result"]["winners"], third.log[-1]) == ([2], ending)
    assert third.latest("view")["playback"]["steps"][-1]["text"] == ending
    assert third.latest("view")["story"][-1][1] == ending
    third.do("review", step=1)
    assert third.latest("review")["view"]["log"][-1] == ending
    assert listed(server)[table["id"]]["winners"] == [2]
    save = downloaded(server, table, tmp_path)
    for shown in (cardwright("replay", save).out, cardwright("replay", save, "--why").out):
        assert "Player 3 wins." in shown and "Player 2 wins" not in shown
    assert cardwright("replay", save, "--json").json["winners"] == [2]


def test_once_the_host_has_left_the_others_call_a_bot_and_the_seat_can_be_taken_back(server):
    table = server.open("turns", THREE)
    host, guest = server.join(table, 0, host=True), server.join(table, 1)
    watcher, bot = server.join(table, "spectator"), guest.latest("welcome")["rival"]
    assert guest.ask("seat", seat=2, kind=bot) == "host-only"
    third = server.join(table, 2)
    host.socket.close()
    guest.until(lambda: guest.table["replaceable"] == [0])
    assert (
        guest.ask("seat", seat=2, kind=bot) == watcher.ask("seat", seat=0, kind=bot) == "host-only"
    )
    guest.do("seat", seat=0, kind=bot)
    guest.until(lambda: guest.decision)
    server.join(table, 0).do("seat", seat=0, kind="human")
    assert told(third) == [
        f"Player 2 let the {bot} bot play for Player 1.",
        "Player 1 has their seat back.",
    ]


def test_everybody_is_told_how_a_take_back_ended(server):
    first, second = server.seat_all(table := server.open("turns"))
    first.choose("lay", "Ant")
    for answering, agree in ((second, False), (first, False), (second, True)):
        first.do("take_back")
        answering.do("consent", agree=agree)
    expected = [
        "Player 2 did not allow Player 1 to take back a move.",
        "The move stands: Player 1 did not take it back.",
        "Player 1 took back a move.",
    ]
    assert told(first) == told(server.join(table, "spectator")) == expected


def test_a_ref_of_any_size_comes_back(server):
    player = server.join(server.open("turns"), 0)
    player.send("mark", ref=10**30)
    assert player.receive() == {"type": "done", "ref": 10**30}


def test_a_seat_alone_is_told_when_its_link_is_opened_again(server):
    first, second = server.seat_all(table := server.open("turns"))
    again = server.join(table, 0)
    assert "another device" in first.catch_up().latest("notice")["text"]
    assert second.catch_up().latest("notice") is again.catch_up().latest("notice") is None


def test_take_backs_leave_the_game_that_its_stored_moves_give(tmp_path, monkeypatch):
    monkeypatch.setattr(game_record, "MOVES_PER_CHECKPOINT", 7)
    monkeypatch.setattr(game_record, "CHOICES_KEPT", 2)
    chance, source = random.Random(1), dsl.Source("endless.rules", ENDLESS)
    with closing(Store(tmp_path / "tables")) as store:
        store._rows("PRAGMA synchronous = OFF")
        table = HostedTable.open(
            store, source, TableRequest("", [SeatRequest("human")] * 2, seed=1)
        )
        for _ in range(6):
            for _ in range(chance.randint(20, 40)):
                asked = table.game.decision
                key = (
                    None
                    if asked.can_undo and chance.random() < 0.2
                    else chance.choice(asked.choices).key
                )
                table.play(asked.player, table.decision_id(asked.player), key)
                seat_payload(table, 0)
            for _ in range(chance.randint(1, 4)):
                if table.can_take_back(seat := chance.randrange(2)):
                    table.ask_take_back(seat)
                    table.consent([1 - seat], True)
                again = HostedTable.resume(store, store.listing(table.id), source, print)
                for seat in (0, 1):
                    live, resumed = (seat_payload(n, seat) | NO_STEPS for n in (table, again))
                    assert live == resumed
                    assert table.record.before_last_choice(seat) == again.record.before_last_choice(
                        seat
                    )
        assert table.seating.take_backs > 6 and table.record.moves


def test_a_resumed_table_has_the_steps_of_each_readers_latest_move(tmp_path):
    """Among them is the end of a round, which is held only for a seat that chose three times."""
    source = dsl.Source("rounds.rules", ROUNDS)
    with closing(Store(tmp_path / "tables")) as store:
        table = HostedTable.open(store, source, TableRequest("", [SeatRequest("human")] * 2))
        for _ in range(3):
            table.play(0, table.decision_id(0), "1")
            again = HostedTable.resume(store, store.listing(table.id), source, print)
            sent = [seat_payload(again, seat) for seat in (0, 1, None)]
            assert sent == [seat_payload(table, seat) for seat in (0, 1, None)]
    held = [[n["text"] for n in each["playback"]["steps"] if n["hold"]] for each in sent]
    assert held == [["Round over."], [], []]


def test_a_take_back_replays_no_move_and_sends_no_old_line(server, monkeypatch):
    first, second = server.seat_all(server.open("turns"))
    first.choose("lay", "Ant")
    second.choose("lay", "Ant")
    log = first.catch_up().log
    first.choose("lay", "Bee")
    monkeypatch.setattr(game_record, "play", None)
    first.do("take_back")
    second.do("consent", agree=True)
    assert (first.catch_up().log, first.view["log"]) == (log, [])


def test_the_owners_link_and_every_table_outlast_a_restart(tmp_path, folder):
    with in_this_process(tmp_path / "tables", folder) as server:
        owner, (won, given_up, open_one) = server.owner, (server.open("prize") for _ in range(3))
        server.join(won, 0).choose("lay", "Cat")
        server.join(given_up, 0).do("concede")
    with in_this_process(tmp_path / "tables", folder) as server:
        assert server.owner == owner
        tables = listed(server)
        assert [tables[each["id"]]["winners"] for each in (won, given_up, open_one)] == [
            [0],
            [1],
            None,
        ]
        [prize] = (
            n for n in server.request("/api/lobby").json["rulebooks"] if n["name"] == "prize"
        )
        assert {(n["rulebook"], n["version"]) for n in tables.values()} == {
            ("prize.rules", prize["version"])
        }
    with as_a_command(tmp_path / "tables", folder, "--new-link") as server:
        assert server.request("/api/tables", token=owner).code == "owner-only"
        assert len(listed(server)) == 3


def test_a_guest_finds_only_the_tables_whose_links_they_have(server):
    mine, other = server.open("turns"), server.open("turns")
    token = mine["tokens"]["seats"][1]
    asked = {"tokens": {mine["id"]: token, other["id"]: token, "gone": token, "\ud800": "é"}}
    [found] = server.request("/api/visited", asked).json["tables"]
    assert found["id"] == mine["id"] and "tokens" not in found


def test_the_owner_removes_a_table_into_the_archive(tmp_path):
    games = write_all(tmp_path / "games")
    (games / "art").mkdir()
    (games / "art/ant.png").write_bytes(b"An ant")
    with in_this_process(tmp_path / "tables", games) as server:
        removed, kept = server.open("pictured"), server.open("pictured")
        server.join(kept, 0)

        def remove(table, token):
            return server.request(f"/api/tables/{table['id']}/remove", {}, token)

        assert remove(removed, removed["tokens"]["host"]).code == "owner-only"
        assert remove(kept, server.owner).code == "table-in-use"
        assert remove(removed, server.owner).status == 200
        assert list(listed(server)) == [kept["id"]]
        assert server.store.picture(kept["id"], "art/ant.png") == ("image/png", b"An ant")
    with closing(Store(tmp_path / "tables-archive")) as archive:
        assert archive.picture(removed["id"], "art/ant.png") == ("image/png", b"An ant")


def test_a_table_keeps_its_pictures_and_tables_share_one_copy(tmp_path):
    games = write_all(tmp_path / "games")
    (games / "art").mkdir()
    with in_this_process(tmp_path / "tables", games) as server:
        tables = []
        for art in (b"Old", b"Old", b"New"):
            (games / "art/ant.png").write_bytes(art)
            tables.append(server.open("pictured"))
    (games / "art/ant.png").unlink()
    with in_this_process(tmp_path / "tables", games) as server:
        ants = (zone(server.join(table, 0).view, "p1.hand")["cards"][0] for table in tables)
        assert [server.request(ant["look"]["picture"]).body for ant in ants] == [
            b"Old",
            b"Old",
            b"New",
        ]
    with closing(sqlite3.connect(tmp_path / "tables")) as db:
        assert db.execute("SELECT count(*) FROM picture_files").fetchall() == [(2,)]


def test_a_rematch_has_the_edited_rules_and_says_so_or_the_old_ones_if_asked(server, folder):
    path, text = folder / "edited.rules", RULES["turns"]
    path.write_text(text)
    players = [server.join(server.open("edited", options={"ties": "none"}), 0) for _ in range(2)]

    def rematch(player):
        invitation = player.catch_up().table["rematch"]
        again = server.join({**invitation, "tokens": {"own": invitation["token"]}}, "own")
        return again.latest("welcome")["settings"]["options"], told(again)

    for player in players:
        player.do("concede")
    path.write_text(text.replace("bonus = 0 from", "bonus = 2 from"))
    players[0].do("rematch")
    options, said = rematch(players[0])
    assert options == {"bonus": 2, "ties": "none"} and "has the new rules" in said[0]
    path.write_text(text.replace("card.power + bonus", "card.powr"))
    assert players[1].ask("rematch") == "bad-rulebook"
    players[1].do("rematch", same_rules=True)
    assert rematch(players[1]) == ({"bonus": 0, "ties": "none"}, [])


def test_a_note_is_found_with_its_position_though_play_went_on_or_back(server, folder):
    (folder / "noted.rules").write_text(RULES["turns"])
    first, second = server.seat_all(table := server.open("noted"))

    def position(number, token=server.owner):
        return server.request(f"/api/tables/{table['id']}/notes/{number}", token=token).json

    first.choose("lay", "Ant")
    second.do("mark")
    second.choose("lay", "Bee")
    second.do("note", text="Too <b>easy</b>")
    first.choose("lay", "Cat")
    first.do("note", text="Oops")
    first.do("take_back")
    second.do("consent", agree=True)
    first.choose("lay", "Bee")
    assert "Oops" not in str(second.catch_up().frames)
    assert first.ask("note", text="Early", step=1) == "not-over"
    assert first.ask("note", text=" ") == "bad-text"

    notes = server.request("/api/playtests", {"rulebook": "noted.rules"}, server.owner).json[
        "notes"
    ]
    assert [(n["name"], n["text"], n["step"], n["taken_back"]) for n in notes] == [
        ("Player 2", "Too <b>easy</b>", 2, False),
        ("Player 1", "Oops", 4, True),
    ]
    view = position(0)["view"]
    assert (names(view, "p1.field"), names(view, "p2.field")) == (["Ant"], [])
    assert not any(names(view, "p1.hand")) and all(names(view, "p2.hand"))
    assert names(position(1)["view"], "p1.field") == ["Ant", "Cat"]
    assert position(0, table["tokens"]["host"])["code"] == "owner-only"
    assert position(2)["code"] == "not-found"
    assert server.request("/api/playtests", {"rulebook": "noted.rules"}).code == "owner-only"


def test_a_save_keeps_names_talk_and_notes(server, tmp_path):
    first, second = server.seat_all(table := server.open("prize"))
    first.do("rename", name='Zoé "Z"')
    second.do("say", text="good: luck # {x}")
    first.do("note", text="Why would I rest?")
    first.choose("lay", "Cat")
    saved = read_save(save := downloaded(server, table, tmp_path))
    assert (saved.names, saved.talk) == (
        ('Zoé "Z"', "Player 2"),
        (("Player 2", "good: luck # {x}"),),
    )
    shown = cardwright("replay", save).out
    assert 'Zoé "Z" wins.' in shown and 'Zoé "Z", after move 0: Why would I rest?' in shown
    assert "Player 2: good: luck # {x}" in shown
