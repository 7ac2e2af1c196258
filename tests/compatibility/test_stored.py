"""What each release stored opens whole today, holds what its facts say, and plays on.

A failure here is mended in the product, with a migration if need be: see docs/dev/formats.md.
"""

import hashlib
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

import dsl
from dsl.languages import speaking
from interpreter import load
from interpreter.api.conceding import conceded_view
from interpreter.bots import BOTS, RANDOM
from interpreter.catalogue.play import PHRASES, WORDS
from interpreter.lab.replay import replay
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.rulebooks import rulebook_of
from interpreter.records.saves import read_save
from tests.support.commands import cardwright
from tests.support.engine_games import decision
from tests.support.web_clients import in_this_process

RELEASES = Path(__file__).parent / "releases"
DIGESTS = {
    "0.1": "f157ab27de790d5c0d2ba745382cd70d7682a10819a6751d375dbc37ecc368ae",
    "0.2": "322dbeb086a778949d2b671b7aa2f7459168516be92a9fdd6c8a2b8bc24101d3",
}
"""Add a line for each release. Never change one."""
FACTS = {
    release: yaml.safe_load((RELEASES / release / "facts.yaml").read_bytes()) for release in DIGESTS
}


def for_each(section):
    cases = [
        pytest.param(release, name, facts, id=f"{release}/{name}")
        for release in DIGESTS
        for name, facts in FACTS[release][section].items()
    ]
    return pytest.mark.parametrize(("stored", "name", "facts"), cases, indirect=["stored"])


@pytest.fixture
def stored(request, tmp_path):
    """A copy of a release's folder, since playing on writes to it."""
    return shutil.copytree(RELEASES / request.param, tmp_path / "stored")


@pytest.fixture(params=["as it is", "much changed"])
def product(request, monkeypatch, tmp_path):
    """A later release may have other bundled parts, other words and other bots."""
    if request.param == "much changed":
        monkeypatch.setattr("dsl.imports.attachments.bundled_folder", lambda: tmp_path / "no parts")
        assert dsl.parse(
            dsl.Source("a.rules", 'game "A"\nplayers 2\nuse standard_deck')
        ).diagnostics
        for catalogue in PHRASES, WORDS:
            for key, words in catalogue.items():
                monkeypatch.setitem(catalogue, key, f"~{words}")
        for name in BOTS:
            monkeypatch.setitem(BOTS, name, BOTS[RANDOM])
        rulebook_of.cache_clear()
    yield
    rulebook_of.cache_clear()


def assert_holds(view, facts):
    zones = {zone["key"]: [card["name"] for card in zone["cards"]] for zone in view["zones"]}
    for key, cards in facts.get("zones", {}).items():
        assert zones[key] == cards
    for name, values in facts.get("tracks", {}).items():
        assert [track["value"] for track in view["tracks"] if track["name"] == name] == values
    for key in facts.keys() & {"deciding", "clock"}:
        assert view[key] == facts[key]
    result = view["result"] and {key: view["result"][key] for key in ("winners", "scores")}
    assert result == facts.get("result")


@pytest.mark.parametrize("release", DIGESTS)
def test_no_file_of_a_release_is_ever_edited(release):
    folder, digest = RELEASES / release, hashlib.sha256()
    files = {p.relative_to(folder).as_posix(): p for p in folder.rglob("[!.]*") if p.is_file()}
    for name, path in sorted(files.items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    assert digest.hexdigest() == DIGESTS[release], "Users have such files: restore these from git."


def test_every_release_has_its_files():
    assert {path.name for path in RELEASES.glob("[!.]*")} == set(DIGESTS)
    assert ".".join(version("cardwright").split(".")[:2]) in DIGESTS


@for_each("rulebooks")
def test_a_rulebook_checks_and_passes_its_examples(stored, name, facts):
    """A later release may find more to warn of."""
    path = stored / "rulebooks" / name
    ran = cardwright("test", path, "--json")
    assert (ran.status, ran.json["passed"]) == (0, facts["examples"]), ran.out
    assert load(path).outline.title == facts["title"]


@for_each("cards")
def test_card_lists_give_the_same_cards(stored, name, facts):
    zones = load(stored / "rulebooks" / name).start(seed=0).view("all")["zones"]
    cards = {zone["key"]: zone["cards"] for zone in zones}
    for key, rows in facts.items():
        for card, row in zip(cards[key], rows, strict=True):
            columns = {column["name"]: column["value"] for column in card["columns"]}
            assert row.items() <= (columns | {"name": card["name"]}).items()


@for_each("saves")
def test_a_save_opens_and_plays_on(product, stored, name, facts):
    shutil.rmtree(stored / "rulebooks")
    saved = read_save(stored / "saves" / name)
    game, bots = replay(saved)

    def view():
        return conceded_view(game, game.view("all"), saved.concession)

    assert len(game.history) == facts["decisions"]
    assert [[note.name, note.text] for note in saved.notes] == facts.get("notes", [])
    with speaking("fr"):
        french = dsl.parse(saved.rulebook).translation
    assert all(french.name(name) == shown for name, shown in facts.get("french", {}).items())
    assert_holds(view(), facts)
    for seat, answer in facts.get("play_on", ()):
        game.choose(decision(game, seat).find(answer))
        while asked := next((each for each in game.decisions if each.player in bots), None):
            game.choose(asked.choices[bots.choose(game, asked)])
    assert_holds(view(), facts.get("then", facts))


@for_each("saves")
def test_the_commands_replay_a_save_and_resume_it(stored, name, facts):
    path = stored / "saves" / name
    shown, moves = cardwright("replay", path, "--json").json, read_save(path).moves
    assert (shown["decisions"], shown["finished"]) == (facts["decisions"], "result" in facts)
    assert facts.get("result", {}).items() <= shown.items()
    if not shown["finished"]:
        assert cardwright("play", "--resume", path, "--seats", "random").status == 0
        assert cardwright("replay", path, "--json").json["finished"]
        assert read_save(path).moves[: len(moves)] == moves


@for_each("findings")
def test_a_game_that_was_kept_for_its_fault_still_shows_it(stored, name, facts):
    fault = cardwright("replay", stored / "saves" / name, "--json").json["fault"]
    assert f"[{facts['code']}]" in fault and f".rules:{facts['line']}:" in fault


@pytest.mark.parametrize("stored", DIGESTS, indirect=True)
def test_tables_open_by_their_old_links_and_play_on(product, stored, request):
    tables = FACTS[request.node.callspec.params["stored"]]["tables"]
    shutil.rmtree(stored / "rulebooks")
    with in_this_process(stored / "tables.sqlite") as server:
        listing = server.request("/api/tables", token=server.owner).json
        assert listing["damaged"] == 0
        assert [(each["id"], each["names"], each["over"]) for each in listing["tables"]] == [
            (id, facts["names"], "result" in facts) for id, facts in reversed(tables.items())
        ]
        for id, facts in tables.items():
            play_on(server, {"id": id, "tokens": {"seats": facts["tokens"]}}, facts)

    with in_this_process(stored / "tables.sqlite") as server:
        for id, facts in tables.items():
            save = server.request(f"/api/tables/{id}/save", token=facts["tokens"][0])
            (stored / "save.yaml").write_bytes(save.body)
            shown = cardwright("replay", stored / "save.yaml", "--json").json
            assert facts.get("then", facts)["result"].items() <= shown.items()
        for each in server.request("/api/tables", token=server.owner).json["tables"]:
            facts = tables[each["id"]]
            assert each["winners"] == facts.get("then", facts)["result"]["winners"]
            assert each["rulebook"].endswith(".rules") and len(each["version"]) == 7


def play_on(server, table, facts):
    seats = [seat for seat, token in enumerate(facts["tokens"]) if token]
    players = {seat: server.join(table, seat) for seat in seats}
    first, last = players[seats[0]], players[seats[-1]]
    talk = [[line["name"], line["text"]] for line in first.latest("talk")["lines"]]
    assert [line for line in talk if line[0]] == facts.get("talk", [])
    assert sum(1 for name, text in talk if text and not name) == facts.get("events", 0)
    if "result" in facts:
        last.do("review", step=facts["decisions"])
        assert_holds(last.latest("review")["view"] | {"result": last.view["result"]}, facts)
        return
    assert_holds(first.view, facts)
    for seat, label in facts["play_on"]:
        player = players[seat].catch_up()
        player.until(lambda player=player: player.decision)
        player.choose(label)
    first.until(lambda: first.view["result"])
    assert_holds(first.view, facts["then"])


def test_tables_of_format_1_are_reported_on_untouched_and_migrate_despite_a_damaged_one(tmp_path):
    file = Path(shutil.copy(Path(__file__).parent / "releases/0.1/tables.sqlite", tmp_path))
    tables, before = FACTS["0.1"]["tables"], file.read_bytes()
    report = cardwright("report", "--data", file, "--games", 0, "--json").json
    assert report["games"] + sum(each["games"] for each in report["other_groups"]) == len(tables)
    assert (report["damaged"], file.read_bytes()) == ([], before)

    damaged = next(iter(tables))
    with closing(sqlite3.connect(file)) as db, db:
        assert db.execute("PRAGMA user_version").fetchall() == [(1,)]
        db.execute("UPDATE rules SET source = CAST(x'ff' AS TEXT) WHERE table_id = ?", (damaged,))
    with closing(Store(file)) as store:
        has_version = {each.id: bool(each.version) for each in store.listings()[0]}
    assert has_version == {id: id != damaged for id in tables}
