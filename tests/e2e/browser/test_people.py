"""People come and go: notes, an absent host, concessions, restarts, edits and a proxy."""

# ruff: noqa: F811

import re
from random import Random

from playwright.sync_api import expect

import dsl
from interpreter.api.bundled_rulebooks import locate
from interpreter.players.web.messages import SeatRequest, TableRequest
from interpreter.players.web.tables import game_record
from interpreter.players.web.tables.table import HostedTable
from interpreter.records.saves import read_save
from tests.support.browser import PHONE, link
from tests.support.commands import cardwright
from tests.support.long_run import IS_LONG
from tests.support.small_rulebooks import COMPONENTS
from tests.support.tls_proxy import tls_proxy
from tests.support.web_clients import in_this_process
from tests.support.web_fixtures import folder, running, server  # noqa: F401
from tests.support.web_games import RULES

SECOND_SCORES_BEST = f"""{COMPONENTS}
scoring
  "Points": me.points
play
  p2.points = 9
  p3.points = 5
  as p1: choose n from 1 to 2
"""


def test_an_evening_is_remembered(server, visit):
    table = server.open("prize")
    host, guest = visit(link(table, 0)), visit(link(table, 1), **PHONE)
    expect(host.button("Rest")).to_be_visible()
    guest.button("Menu").click()
    guest.button("A note on this moment").click()
    guest.dialog.get_by_role("textbox").fill("I have <b>nothing</b> to do")
    guest.button("Keep the note").click()
    expect(guest.notice).to_have_text("Your note is kept.")

    host.page.goto(f"/#owner={server.owner}")
    guest.button("Let a bot play for Player 1").click()
    expect(guest.notice).to_contain_text("bot play for Player 1")
    expect(guest.dialog).to_contain_text("Player 1 wins.")
    guest.page.goto("/")
    expect(guest.page.locator(".table-link")).to_contain_text(["Player 1 wins."])

    for _ in range(17):
        server.open("prize")
    host.page.reload()
    host.page.get_by_role("button", name="Playtests: 18 games, 1 note").wait_for()
    host.button("Show all 17").click()
    expect(host.page.locator(".table-link", has_text="(current)")).to_have_count(18)
    host.page.get_by_role("button", name="Remove Test").first.click()
    host.button("Remove").click()
    host.page.get_by_role("button", name="Playtests: 17 games, 1 note").click()
    expect(host.dialog.get_by_role("row", name="Player 1 wins").first).to_contain_text("100")
    assert host.serious_findings() == []
    host.dialog.get_by_role("link", name="I have <b>nothing</b> to do").click()
    expect(host.question).to_have_text("I have <b>nothing</b> to do")
    expect(host.zone("p1.hand").locator(".card-name")).to_have_count(4)
    host.button("Done").click()
    expect(host.question).to_have_text("Player 1 wins.")


def test_a_conceded_seat_that_scores_best_does_not_win_and_the_save_has_the_evening(
    server, folder, visit, tmp_path
):
    (folder / "scored.rules").write_text(SECOND_SCORES_BEST)
    table = server.open("scored", ["human"] * 3)
    player, quitter = visit(link(table, 0)), server.join(table, 1)
    expect(player.button("1")).to_be_visible()
    quitter.do("rename", name="Zoé")
    quitter.do("say", text="Good night")
    quitter.do("concede")
    expect(player.notice).to_contain_text("Zoé conceded.")
    player.button("1").click()
    expect(player.dialog.locator(".verdict")).to_have_text("Player 3 wins.")
    expect(player.log).to_contain_text("Zoé conceded. Player 3 wins.")

    def downloaded():
        with player.page.expect_download() as download:
            player.page.get_by_role("button", name="Download").last.click()
        download.value.save_as(save := tmp_path / "save.yaml")
        return save

    save = downloaded()
    assert read_save(save).talk[0] == ("Zoé", "Good night")
    shown = cardwright("replay", save).out
    assert "Player 3 wins." in shown and "Zoé wins" not in shown

    server.join(table := server.open("prize"), 1).do("concede")
    player.page.goto(link(table, 0))
    assert "Player 2 wins." in cardwright("play", "--resume", downloaded(), typed=["rest"]).out


def test_after_a_restart_the_owner_finds_every_table_and_watches_a_friends(tmp_path, folder, visit):
    with in_this_process(tmp_path / "tables", folder) as before:
        for _ in range(10):
            before.join(before.open("prize"), 0).choose("lay", "Cat")
        *_, table = (before.open("turns", one_screen=False) for _ in range(8))
        before.join(table, 0).choose("lay", "Bee")
    with in_this_process(tmp_path / "tables", folder, port=before.port):
        address = f"http://127.0.0.1:{before.port}"
        owner = visit(f"/#owner={before.owner}", address=address)
        tiles = owner.page.locator(".table-link")
        owner.button("Show all 10").click()
        expect(tiles.filter(has_text=re.compile(r"20\d\d · .*\(current\)"))).to_have_count(18)
        expect(tiles.filter(has_text="Player 1 wins.")).to_have_count(10)

        owner.page.locator(f'.table-link[href*="{table["id"]}"]').click()
        owner.dialog.get_by_role("button", name="Close").click()  # The invitations.
        expect(owner.page.locator("main")).to_contain_text("You are watching.")
        expect(owner.zone("p1.field").locator(".card-name")).to_have_text(["Bee"])
        expect(owner.page.locator("[data-offered]")).to_have_count(0)
        owner.button("Watch again").click()
        expect(owner.question).to_contain_text("Bee")

        owner.page.close()  # Or it would complain that the server has gone.

        guest = visit(link(table, 1), address=address)
        expect(guest.button("Lay")).to_be_visible()
        guest.page.goto("/")
        guest.page.locator(".table-link").click()
        expect(guest.button("Lay")).to_be_visible()
        guest.page.close()


def test_a_table_keeps_a_picture_that_is_replaced_or_removed(server, folder, visit):
    (folder / "art").mkdir(exist_ok=True)
    (folder / "drawn.rules").write_text(RULES["turns"] + 'look picture = "art/beast.svg"\n')
    picture = folder / "art/beast.svg"
    picture.write_text(square := '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>')
    player = visit(link(server.open("drawn"), 0))
    image = player.zone("p1.hand").locator("img").first
    for change in (lambda: picture.write_text(square.replace("7", "9")), picture.unlink):
        expect(image).to_have_js_property("naturalWidth", 7)
        change()
        player.page.reload()
    expect(image).to_have_js_property("naturalWidth", 7)


def test_a_take_back_late_in_athanor_plays_no_move_again(server, visit, monkeypatch):
    request = TableRequest("", [SeatRequest("human")] * 4, seed=1, one_screen=False)
    table, chance = HostedTable.open(server.store, dsl.read(locate("athanor")), request), Random(1)
    while len(table.record.moves) < (10_000 if IS_LONG else 20) or table.game.decision.can_undo:
        asked = table.game.decision
        table.play(asked.player, table.decision_id(asked.player), chance.choice(asked.choices).key)
    seat, links = table.last_to_choose(range(4)), {"id": table.id, "tokens": table.tokens.as_json()}
    others = [server.join(links, each) for each in range(4) if each != seat]
    player = visit(link(links, seat))
    player.button("Take back").wait_for()
    table.record.rewind(table.record.before_last_choice(seat))
    monkeypatch.setattr(game_record, "play", None)
    player.button("Take back").click()
    for other in others:
        other.until(lambda other=other: other.table["take_back"])
        other.do("consent", agree=True)
    expect(player.notice).to_contain_text("took back a move")
    expect(player.question).to_have_text(table.game.decision.prompt)


def test_behind_a_proxy_with_https_an_invitation_has_the_public_address(tmp_path, folder, visit):
    with (
        tls_proxy(tmp_path) as proxy,
        in_this_process(tmp_path / "tables", folder, names=[proxy.address]) as behind,
    ):
        proxy.target, table = behind.port, behind.open("prize")
        host = visit(link(table, "host"), address=f"http://127.0.0.1:{behind.port}")
        invitation = host.page.get_by_label("Link: Player 1").input_value()
        assert invitation == proxy.address + link(table, 0)
        guest = visit(invitation, address=proxy.address, ignore_https_errors=True)
        guest.button("Rest").click()
        expect(guest.dialog).to_contain_text("Player 2 wins.")
        for visitor in (host, guest):
            visitor.page.close()  # Or it would complain that the server has gone.


def test_a_rematch_has_the_edited_rules_or_offers_the_old_if_those_are_broken(
    server, folder, visit
):
    (path := folder / "edited.rules").write_text(RULES["prize"])
    table = server.open("edited", ["human", "random"])
    player = visit(link(table, 0))
    player.button("Rest").click()
    path.write_text(RULES["prize"].replace("p2.points", "p2.pionts"))
    expect(player.dialog).to_contain_text("Player 2 wins.")
    player.button("Rematch").click()
    expect(player.dialog).to_contain_text("pionts")
    player.button("Play with the rules of this game").click()
    player.button("Rest").click()
    path.write_text(RULES["prize"].replace("rest", "doze"))
    expect(player.dialog).to_contain_text("Player 2 wins.")
    player.button("Rematch").click()
    expect(player.page.get_by_role("button", name="Doze")).to_be_visible()
    expect(player.page.locator("body")).to_contain_text("has the new rules")


def test_an_old_error_goes_once_the_connection_is_back(server, visit):
    table, player, sockets = server.open("prize"), visit(None), []
    player.page.route_web_socket(
        "**/socket", lambda own: sockets.append((own, own.connect_to_server()))
    )
    player.page.goto(link(table, 0))
    expect(player.button("Rest")).to_be_visible()
    server.join(table, 0)
    expect(player.notice).to_contain_text("on another device")
    for end in sockets[0]:
        end.close()
    expect(player.notice).to_be_empty()
    expect(player.button("Rest")).to_be_visible()


def test_an_owners_link_of_another_server_says_so(visit):
    visitor = visit("/#owner=stale")
    expect(visitor.page.locator("#trouble")).to_contain_text("not that of this server")
    visitor.complaints.clear()  # The browser logs the refusal.
