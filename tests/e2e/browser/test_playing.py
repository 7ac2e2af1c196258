"""The bundled games at the table: what happened is shown, the usual gestures work, and it fits."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from interpreter import load
from tests.support.browser import PHONE, link
from tests.support.fitting import faults_of_fit, moves_to_the_fullest, play_by_socket
from tests.support.web_clients import as_a_command

EAGER = ("force the Four", "lay", "done", "check", "call", "attack", "deploy")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with as_a_command(tmp_path_factory.mktemp("server") / "tables.sqlite") as server:
        yield server


def moves_until(name, players, seed, is_reached, **settings):
    """Moves up to the first after which `is_reached(game, the first seat's new lines)`."""
    game, chance, moves = load(name).start(players, seed=seed, **settings), Random(seed), []
    while True:
        decision, read = game.decision, game.view(0)["log_end"]
        choices = [each for each in decision.choices if each.key != "give up"]
        eager = [each for key in EAGER for each in choices if each.key == key]
        choice = eager[0] if eager else chance.choice(choices)
        moves.append((decision.player, choice.key))
        game.choose(choice)
        if is_reached(game, "\n".join(game.view(0, read)["log"])):
            return moves


@pytest.fixture
def sit(server, visit):
    """Opens the first seat's page after `moves`. Those in `watched` are made once it is open."""

    def sit(name, players, seed, moves=(), watched=(), device=(), playback=0, **settings):
        table = server.open(name, ["human"] * players, seed, **settings)
        clients = server.seat_all(table)
        play_by_socket(clients, moves)
        player = visit(None, playback, **dict(device))
        with player.page.expect_response("**/rules"):
            player.page.goto(link(table, 0))
        player.page.wait_for_selector("main[aria-busy=false]")
        play_by_socket(clients, watched)
        player.clients = clients
        return player

    yield sit
    server.hang_up()


def watching(sit, name, players, seed, pattern, device=(), playback=0, **settings):
    """The page of one who watches the first move whose lines match."""
    moves = moves_until(name, players, seed, lambda _, lines: re.search(pattern, lines), **settings)
    return sit(name, players, seed, moves[:-1], moves[-1:], device, playback, **settings)


def faces_in(player, zone):
    return player.zone(zone).locator(".card-name")


def step_back_to(player, pattern):
    for _ in range(60):
        player.page.wait_for_selector("main[aria-busy=false]")
        if re.search(pattern, player.question.inner_text()):
            return
        player.button("Back").click()
    raise AssertionError(f"no step says {pattern}")


def moves_made(player, seat=0):
    return int(player.clients[seat].catch_up().decision["id"].split(".")[-1])


# What happened is shown


def test_a_four_stays_with_its_turned_cards_and_its_winner(sit):
    player = watching(sit, "athanor", 2, 3, "The pot goes to", preset="quick")
    expect(player.question).to_contain_text(re.compile("best hand.*The pot goes to"))
    expect(faces_in(player, "Four")).to_have_count(5)
    assert player.page.locator('[data-place$=".kept_cards"] .card-name').count() in (2, 4)
    assert faults_of_fit(player) == []
    player.button("Continue").click()
    expect(faces_in(player, "Four")).to_have_count(3)


def test_a_combat_stays_and_each_attack_points_at_its_target(sit):
    player = watching(sit, "chroniques", 3, 5, r"(?s)against DEF.*Round 2", preset="friendly")
    expect(player.question).to_contain_text(re.compile("wins round 1"))
    expect(player.log).not_to_contain_text("Round 2")
    player.button("Back").click()
    step_back_to(player, "against DEF")
    attacker, target = re.match("(.+) attacks (.+): ATK", player.question.inner_text()).groups()
    arrow = player.page.locator(".arrow[data-now]")
    for end, name in (("from", attacker), ("to", target)):
        place = arrow.get_attribute(f"data-{end}")
        expect(player.page.locator(f'[data-place="{place}"] .card-name')).to_have_text(name)
    assert player.serious_findings() == []
    player.button("Skip").click()
    expect(player.log).to_contain_text("Round 2")


def test_a_card_points_at_its_target_under_a_translated_name_too(sit):
    moves = moves_to_the_fullest("chroniques", 3, 5, most=40, preset="friendly")
    player = sit("chroniques", 3, 5, moves, device={"locale": "fr-FR"}, preset="friendly")
    view = player.clients[0].view
    cards = [card for zone in view["zones"] if zone["active"] for card in zone["cards"]]
    attackers = [x for x in cards if any(track["name"] == "Attacks" for track in x["tracks"])]
    assert attackers
    for card in attackers:
        expect(player.page.locator(f'[data-place="{card["key"]}"] .marks')).to_contain_text("→")


def test_a_showdown_stays_even_if_skipped_and_can_be_watched_again(sit):
    player = watching(sit, "holdem", 4, 7, " shows ", playback=1.6, options={"hands": 3})
    player.button("Skip").click()
    expect(player.question).to_contain_text("from the pot")
    for seat in range(1, 5):
        expect(faces_in(player, f"p{seat}.hand")).to_have_count(2)
    player.button("Continue").click()
    player.page.keyboard.press("Escape")
    expect(faces_in(player, "p2.hand")).to_have_count(0)
    player.button("Watch again").click()
    expect(faces_in(player, "p2.hand")).to_have_count(2)


def test_on_a_phone_an_attack_on_me_points_at_me_and_my_health_says_what_it_lost(sit):
    def hits_me(game, _):
        return (game.history[-1].seat, game.history[-1].label) == (1, "Player 1")

    moves = moves_until("substances", 2, 2, hits_me)
    player = sit("substances", 2, 2, moves[:-2], moves[-2:], PHONE, playback=1)
    health = player.page.locator('[data-place="p1"] [data-counter="health"]')
    seen = player.page.wait_for_function("""() => {
      const arrow = document.querySelector('.arrow[data-now][data-to="p1"]');
      const lost = document.querySelector('[data-place="p1"] [data-delta]');
      return arrow && lost && [arrow.dataset.from, lost.dataset.delta];
    }""")
    attacker, change = seen.json_value()
    assert attacker.startswith("p2.field[") and re.fullmatch(r"\N{MINUS SIGN}\d+", change)
    assert int(health.inner_text()) < 50


# The usual gestures


def test_klondike_takes_clicks_and_drags_and_asks_before_giving_up(sit):
    def can_build(game, _):
        return not game.decision.can_undo and "build" in [c.key for c in game.decision.choices]

    player = sit("klondike", 1, 1, moves_until("klondike", 1, 1, can_build))
    page, [client] = player.page, player.clients
    expect(page.locator('.zone[data-place^="foundation"]')).to_have_count(4)
    [build] = [each for each in client.catch_up().decision["choices"] if each["key"] == "build"]
    card = build["next"]["choices"][0]
    column, name = card["next"]["choices"][0]["zone"], card["label"]

    player.drag(card["card"], "stock")
    expect(player.notice).to_have_text("It cannot go there.")
    player.drag(card["card"], column)
    expect(player.card(column, name)).to_have_count(1)
    assert faults_of_fit(player) == []
    player.button("Take back").click()
    expect(player.card(column, name)).to_have_count(0)
    page.mouse.click(*player.point_on(f'[data-place="{card["card"]}"][data-offered]'))
    expect(player.zone(column)).to_have_attribute("data-target", "")
    page.mouse.click(*player.point_on(f'[data-place="{column}"] > .cards'))
    expect(player.card(column, name)).to_have_count(1)

    before = moves_made(player)
    page.mouse.dblclick(*player.point_on('[data-place="stock"] .piece'), delay=120)
    player.button("Give up").click()
    player.button("Cancel").click()
    assert moves_made(player) == before + 1
    player.button("Give up").click()
    player.button("Give up").click()
    expect(player.dialog).to_contain_text("Nobody wins.")


def test_gin_rummy_draws_from_either_pile_and_shows_deadwood_and_low_aces(sit):
    player = sit("gin-rummy", 2, 2)
    hand = faces_in(player, "p1.hand")
    expect(player.page.locator('[data-place="p1"]')).to_contain_text(re.compile(r"Deadwood \d+"))
    expect(player.page.locator('[data-place="p2"]')).not_to_contain_text("Deadwood")
    upcard = faces_in(player, "pile").text_content()
    player.zone("pile").locator(".piece").click()
    expect(player.card("p1.hand", upcard)).to_have_count(1)
    figures = ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"]
    held = [name.split(" of ") for name in hand.all_text_contents()]
    assert held == sorted(held, key=lambda card: (card[1], figures.index(card[0])))
    assert "Ace" in [figure for figure, _ in held]

    player.drag(player.card("p1.hand", upcard).get_attribute("data-place"), "pile")
    expect(hand).to_have_count(10)
    play_by_socket(player.clients, [(1, "option 2"), (1, "option 1: p2.hand[1]")])
    player.zone("stock").and_(player.page.locator("[data-target]")).locator(".piece").click()
    expect(hand).to_have_count(11)


def test_holdem_buttons_say_their_cost_and_a_folded_hand_leaves(sit):
    player = sit("holdem", 3, 1, [(2, "raise")])
    # The blinds are 1 and 2, and the raise made it 4.
    expect(player.button("Call · 3 chips")).to_be_visible()
    expect(player.button("Raise · 5 chips")).to_be_visible()
    player.button("Fold").click()
    expect(player.zone("p1.hand")).to_have_count(0)


def test_a_double_click_plays_one_card_and_says_one_thing(sit):
    player = sit("maudit-halloween", 2, 1, options={"choice": "secret"})
    page, rival = player.page, player.clients[1]
    rival.catch_up().choose_any(Random(1))
    page.mouse.dblclick(*player.point_on(".piece[data-offered]", 5), delay=200)
    expect(faces_in(player, "p1.hand")).to_have_count(23)
    page.get_by_label("Say something…").fill("Boo")
    player.button("Say").dblclick()
    expect(page.get_by_role("log", name="Table talk")).to_have_text("Player 1 Boo")
    assert moves_made(player) == 1
    assert [len(frame["lines"]) for frame in rival.catch_up().frames if "lines" in frame] == [0, 1]


@pytest.mark.parametrize("device", [(), PHONE], ids=["mouse", "finger"])
def test_a_card_is_dragged_onto_the_rival_that_it_attacks(sit, device):
    def can_attack(game, _):
        return game.decision.player == 0 and "attack" in [c.key for c in game.decision.choices]

    player = sit("substances", 2, 2, moves_until("substances", 2, 2, can_attack), device=device)
    damage = player.zone("p1.field").locator('[data-counter="damage"]').first.inner_text()
    drag = player.drag_by_touch if device else player.drag
    drag("p1.field[1]", "p1.deck")
    expect(player.notice).to_have_text("It cannot go there.")
    drag("p1.field[1]", "p2")
    health = player.page.locator('[data-place="p2"] [data-counter="health"]')
    expect(health).to_have_text(str(50 - int(damage)))


# It fits


def test_the_fullest_table_of_chroniques_fits_both_screens_and_marks_its_targets(sit):
    moves = moves_to_the_fullest("chroniques", 3, 5, most=40, preset="friendly")
    player = sit("chroniques", 3, 5, moves, preset="friendly")
    expect(player.page.locator("[data-targeted] .targeted").first).to_be_visible()
    expect(player.page.locator("[data-subject] .card-rule").first).to_be_visible()
    assert faults_of_fit(player) == []
    player.page.set_viewport_size(PHONE["viewport"])
    player.button("Read the cards").click()
    expect(player.dialog.locator(".card-rule").first).to_be_visible()
    player.button("Close").click()
    assert faults_of_fit(player) == []


def test_families_on_a_phone_is_sorted_coloured_and_marks_unread_talk(sit):
    player = sit("maudit-halloween", 2, 5, device=PHONE, preset="families")
    page, hand = player.page, player.zone("p1.hand")
    assert faults_of_fit(player) == []
    ranks = [int(rank) for rank in hand.locator(".card-index b").all_inner_texts()]
    assert ranks == sorted(ranks) and len(ranks) > 4
    orange = player.card("p1.hand", "orange").first
    expect(orange.locator(".card-pip")).to_have_text("3")
    expect(orange.locator(".card-foot")).to_have_css("border-bottom-color", "rgb(216, 92, 0)")

    player.clients[1].do("say", text="Hello")
    player.button("Talk: 1 new").tap()
    expect(page.get_by_role("log", name="Table talk")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Log", exact=True)).to_be_attached()

    page.set_viewport_size({"width": 320, "height": 330})
    expect(
        page.locator('.scroll-cue[data-more="below"], [data-more="above"]').first
    ).to_be_visible()


def test_a_grid_is_drawn_in_rows_and_columns(sit):
    player = sit("wildfire", 2, 1)
    [grid] = {str(zone["grid"]["name"]) for zone in player.clients[0].view["zones"] if zone["grid"]}
    cells = [zone for zone in player.clients[0].view["zones"] if zone["grid"]]
    boxes = [player.zone(zone["key"]).bounding_box() for zone in cells]
    across, down = (sorted({round(box[axis]) for box in boxes}) for axis in "xy")
    assert [(down.index(round(b["y"])) + 1, across.index(round(b["x"])) + 1) for b in boxes] == [
        (zone["grid"]["row"], zone["grid"]["column"]) for zone in cells
    ], grid
    assert len(across) > 2 and len(down) > 2 and faults_of_fit(player) == []


def test_the_lobby_finds_a_game_and_its_form_shows_what_applies(visit):
    host = visit("/")
    page, boxes = host.page, host.page.locator(".box b")
    expect(page.get_by_role("heading", level=3).first).to_have_text("Original games")
    page.get_by_role("search").get_by_role("combobox").select_option("1")
    expect(boxes.filter(has_text="Klondike")).to_have_count(1)
    expect(boxes.filter(has_text="Hearts")).to_have_count(0)
    page.get_by_role("search").get_by_role("combobox").select_option("0")
    page.get_by_role("searchbox").fill("oubliees")
    expect(boxes).to_have_text(["Les Chroniques des Mers Oubliées"])
    page.get_by_role("searchbox").fill("maudit")
    boxes.click()

    players, minutes = page.locator("select[name=players]"), page.locator("[name=minutes]")
    page.get_by_text("Options", exact=True).click()
    expect(page.locator(".preset .muted:empty")).to_have_count(0)
    page.locator("[name=preset][value=duo]").check()
    expect(players).to_have_value("4")
    expect(minutes).to_be_hidden()
    page.locator("[name=preset][value=timed]").check()
    expect(players).to_have_value("2")
    expect(minutes).to_be_visible()
    assert host.serious_findings() == []
    players.select_option("5")
    expect(host.dialog.get_by_role("alert")).to_contain_text("Bataille is for two or three")
    assert "400" in host.complaints.pop()  # The browser logs every refused request.


def test_the_rules_give_the_description_once_and_the_table_of_types(sit):
    player = sit("substances", 2, 1)
    player.button("Rules").click()
    description = player.clients[0].latest("welcome")["description"]
    assert player.dialog.inner_text().count(description) == 1
    player.dialog.locator("summary", has_text=re.compile("^Type$")).click()
    expect(player.dialog.get_by_role("group", name="Type").get_by_role("row")).to_have_count(7)


@pytest.mark.parametrize("device", [(), PHONE], ids=["laptop", "phone"])
def test_the_log_is_a_story_in_turns_and_a_line_opens_to_its_own_cause(sit, device):
    moves = moves_until("substances", 2, 2, lambda _, lines: "has 0 left" in lines)
    player = sit("substances", 2, 2, moves, device=device)
    expect(player.log.get_by_role("heading", name="Player 2's turn").first).to_be_attached()
    expect(player.log).to_contain_text(re.compile(r"Player 1 deploys \w+"))
    expect(player.log).not_to_contain_text("chooses")
    player.log.get_by_role("button", name=re.compile(r"^Player \d loses 5 health")).last.click()
    cause = player.log.locator("li > .reasons").first
    expect(cause).to_contain_text(re.compile("its owner loses 5 health.*my health -= 5"))
    assert cause.locator("> li").count() <= 4
    assert player.serious_findings() == []
