"""What a player can do on the page, tried on rulebooks/parlour.rules, whose deal is fixed."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, link

CROWN = "<b>Crown</b>"


@pytest.fixture
def table(server):
    return server.open("parlour")


@pytest.fixture
def first(table, visit):
    return visit(link(table, 0))


@pytest.fixture
def second(table, visit):
    return visit(link(table, 1))


def names_in(visitor, zone):
    return visitor.zone(zone).locator(".card-name")


def lay_the_bell(visitor, seat=1):
    visitor.card(f"p{seat}.hand", "Bell").and_(visitor.page.locator("[data-offered]")).click()


def test_the_lobby_sets_a_table_and_gives_the_host_its_links(server, visit):
    host = visit(f"/#owner={server.owner}")
    page = host.page
    page.locator(".box", has_text="Parlour <i>game</i>").click()
    assert "owner" not in page.url
    expect(host.dialog).not_to_contain_text("Anything up to")
    page.get_by_role("radio", name="Generous").check()
    expect(host.dialog).to_contain_text("Anything up to 3 goes.")
    expect(page.locator("select[name=players]")).to_have_value("3")
    page.get_by_label("Name for seat 1").fill("Ada")
    page.get_by_label("Seat 2", exact=True).select_option("human")
    page.get_by_text("Options", exact=True).click()
    expect(page.get_by_label("Limit")).to_have_value("3")
    assert host.serious_findings() == []

    page.get_by_label("Limit").fill("1")
    page.get_by_label("Limit").blur()
    for place in (".trouble", ".how-to-play"):
        expect(host.dialog.locator(place)).to_contain_text("Three players need a higher limit.")
    assert "400" in host.complaints.pop()  # The browser logs every refused request.

    page.get_by_label("Limit").fill("3")
    host.button("Deal").click()
    guest = visit(page.get_by_label("Link: Player 2").input_value())
    expect(guest.question).to_have_text("Waiting for Ada…")
    host.button("Close").click()
    host.card("p1.hand", CROWN).click()
    expect(names_in(guest, "cloth")).to_have_text([CROWN])

    host.button("Invite").click()
    page.get_by_label("Who plays for Player 2").select_option("random")
    expect(guest.log).to_contain_text(re.compile("Player 2 (lays|burns)"))


def test_a_click_on_a_card_plays_it_asks_what_for_or_says_why_not(first):
    first.card("p1.hand", CROWN).click(force=True)
    expect(first.notice).to_have_text(f"Lay: {CROWN} is worth too much.")

    first.card("p1.hand", "Acorn").click()
    expect(first.question).to_have_text("What will you do with Acorn?")
    first.button("Cancel").click()

    first.button("Burn").click()
    expect(first.question).to_have_text("Burn which card?")
    first.button("Undo").click()

    lay_the_bell(first)
    expect(names_in(first, "cloth")).to_have_text(["Bell"])
    first.card("p1.hand", "Acorn").click(force=True)
    expect(first.notice).to_have_text("It is not your move.")

    first.log.get_by_role("button", name=re.compile("points up to 2")).click()
    expect(first.log.locator(".reasons").first).to_contain_text("me.points += card.worth")


def test_the_keyboard_alone_plays_a_card(first):
    focused = first.page.locator(":focus")
    expect(first.button("Lay")).to_be_visible()
    first.page.keyboard.press("n")
    expect(focused).to_have_accessible_name("Acorn, Worth 1")
    first.page.keyboard.press("ArrowRight")
    expect(focused).to_have_accessible_name("Bell, Worth 2")
    first.page.keyboard.press("Enter")
    expect(first.page.get_by_role("status").last).to_have_text("Waiting for Player 2…")
    expect(names_in(first, "cloth")).to_have_text(["Bell"])


def test_picked_cards_stay_raised_through_a_reload_and_a_phone_needs_no_sideways_scroll(
    server, visit
):
    player = visit(link(server.open("hearts", ("human", *["random"] * 3)), 0), **PHONE)
    picked = player.page.locator(".piece[data-picked]")
    player.page.locator(".piece[data-offered]").last.tap()
    name = picked.get_attribute("aria-label")
    player.page.reload()
    expect(picked).to_have_accessible_name(name)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390
    picked.tap(force=True)
    expect(picked).to_have_count(0)


def test_one_screen_shows_no_hand_until_its_player_lifts_the_curtain(table, visit):
    screen = visit(link(table, "screen"))
    for seat in (1, 2):
        expect(screen.question).to_have_text(f"Pass the screen to Player {seat}.")
        expect(screen.page.locator(".seat .card-name")).to_have_count(0)
        screen.button(f"I am Player {seat}: show my cards").click()
        expect(names_in(screen, f"p{seat}.hand")).to_have_text(["Acorn", "Bell", CROWN])
        lay_the_bell(screen, seat)


def test_a_spectator_hears_the_talk_as_text_from_inside_a_frame(table, first, visit):
    spectator = visit("/")
    frame = (
        "(src) => document.body.append(Object.assign(document.createElement('iframe'), { src }))"
    )
    spectator.page.evaluate(frame, link(table, "spectator"))
    framed = spectator.page.frame_locator("iframe")
    first.page.get_by_label("Say something…").fill("<img src=x> Ahoy")
    first.button("Say").click()
    expect(framed.get_by_role("log", name="Table talk")).to_have_text("Player 1 <img src=x> Ahoy")
    expect(framed.get_by_text("You are watching.")).to_be_attached()
    first.button("Rules").click()
    expect(first.dialog).to_contain_text("<img src=x onerror=alert(1)>")
    expect(first.dialog).to_contain_text("Lay a card that is within the limit")


def test_a_take_back_needs_consent(first, second):
    lay_the_bell(first)
    answers = ("Refuse", ["Bell"], "did not allow Player 1"), ("Allow it", [], "took back a move")
    for answer, left, told in answers:
        first.button("Take back").click()
        expect(second.question).to_have_text("Player 1 asks to take back their last move.")
        second.button(answer).click()
        expect(first.notice).to_contain_text(told)
        expect(first.question).not_to_contain_text("take back")
        expect(names_in(first, "cloth")).to_have_text(left)
    expect(second.log).not_to_contain_text("lays")


def test_a_conceded_game_can_be_stepped_through_and_played_again(table, first, second):
    lay_the_bell(first)
    expect(second.button("Lay")).to_be_visible()
    second.button("Menu").click()
    second.button("Concede").click()
    second.button("Concede").click()
    expect(first.dialog).to_contain_text("You win!")
    expect(second.dialog).to_contain_text("Player 1 wins.")

    first.button("Step through").click()
    expect(names_in(first, "p2.hand")).to_have_count(3)
    expect(names_in(first, "cloth")).to_have_count(0)
    first.page.get_by_role("slider", name="Step").press("End")
    expect(names_in(first, "cloth")).to_have_text(["Bell"])
    first.button("Done").click()

    first.button("Rematch").click()
    expect(first.page).not_to_have_url(re.compile(table["id"]))
    second.button("Join the rematch").click()
    expect(second.question).to_have_text("Waiting for Player 1…")


def test_among_people_a_lone_pass_waits_unless_that_is_turned_on(server, visit):
    table = server.open("parlour", options={"opening": "with_a_pass"})
    player = visit(None)
    player.page.clock.install()
    player.page.goto(link(table, 0))
    expect(player.button("Pass")).to_be_visible()
    player.page.clock.run_for(5000)
    player.page.reload()
    expect(player.button("Pass")).to_be_visible()
    player.button("Menu").click()
    player.page.get_by_label("Pass for me").check()
    player.page.reload()
    expect(player.button("Lay")).to_be_visible()


def test_against_bots_a_lone_pass_answers_itself_unless_that_is_turned_off(server, visit):
    seats, options = ("human", "random"), {"opening": "with_a_pass"}
    eager, careful = (server.open("parlour", seats, options=options) for _ in range(2))
    player = visit(link(eager, 0))
    expect(player.button("Lay")).to_be_visible()
    player.button("Menu").click()
    player.page.get_by_label("Pass for me").uncheck()
    player.page.clock.install()
    player.page.goto(link(careful, 0))
    expect(player.button("Pass")).to_be_visible()
    player.page.clock.run_for(5000)
    player.page.reload()
    expect(player.button("Pass")).to_be_visible()


def test_a_dropped_connection_catches_up_by_itself(table, first, visit):
    player, sockets = visit(None), []

    def relay(socket):
        sockets.append((socket, socket.connect_to_server()))

    player.page.route_web_socket(re.compile("/socket"), relay)
    player.page.goto(link(table, 1))
    expect(player.question).to_have_text("Waiting for Player 1…")
    for end in sockets[0]:
        end.close(code=4000)
    lay_the_bell(first)
    lay_the_bell(player, 2)
    expect(names_in(player, "cloth")).to_have_text(["Bell", "Bell"])
    expect(player.log.get_by_text("Player 1 lays Bell (points up to 2).")).to_have_count(1)
    assert len(sockets) == 2


def test_a_wrong_link_is_told_so(table, visit):
    stranger = visit(f"/table/{table['id']}#wrong")
    expect(stranger.page.locator("#prompt").get_by_role("link", name="Lobby")).to_be_visible()
    expect(stranger.page.locator(".seat")).to_have_count(0)


@pytest.mark.parametrize(("motion", "flown"), [("no-preference", True), ("reduce", False)])
def test_a_played_card_flies_unless_motion_is_reduced(table, visit, motion, flown):
    player = visit(link(table, 0), reduced_motion=motion)
    player.page.evaluate("""() => {
      window.flown = [];
      Element.prototype.animate = function () { flown.push(this.closest(".zone")?.dataset.place); };
    }""")
    lay_the_bell(player)
    expect(names_in(player, "cloth")).to_have_text(["Bell"])
    assert ("cloth" in player.page.evaluate("flown")) == flown
