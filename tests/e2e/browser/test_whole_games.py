"""Each of the four source games is played to its end with the mouse, and its score is checked."""

import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS, PHONE, link
from tests.support.commands import cardwright

AUDITED_CLICK = 12
MAX_CLICKS = 600
EAGER = ("Force the Four", "Lay", "Done", "Attack", "Deploy")
"""Taken whenever they are offered, since they bring the end nearer."""


def choose(offers, chance):
    eager = [offers.index(text) for text in EAGER if text in offers]
    return eager[0] if eager else chance.randrange(len(offers))


def play_out(visitors):
    chance, clicks, playing = Random(1), 0, list(visitors)
    last_click = time.monotonic()
    while playing:
        for visitor in list(playing):
            offers = visitor.offers()
            if offers == "over":
                playing.remove(visitor)
            elif offers:
                if clicks == AUDITED_CLICK:
                    assert visitor.serious_findings() == []
                    offers = visitor.offers()
                visitor.click_offer(choose(offers, chance))
                clicks, last_click = clicks + 1, time.monotonic()
        assert clicks < MAX_CLICKS
        assert time.monotonic() - last_click < PATIENCE_MS / 1000, "nobody is offered anything"
        time.sleep(0.03)
    assert clicks > AUDITED_CLICK


def check_the_score_sheet(visitor, folder):
    """The downloaded save, replayed by the command line, gives the scores that the page shows."""
    assert visitor.serious_findings() == []
    with visitor.page.expect_download() as download:
        visitor.button("Download").click()
    download.value.save_as(folder / "game.yaml")
    replayed = cardwright("replay", folder / "game.yaml", "--json").json
    expect(visitor.dialog.locator("tfoot td")).to_have_text([str(s) for s in replayed["scores"]])
    expect(visitor.dialog.locator("th[data-winner]")).to_have_count(len(replayed["winners"]))


@pytest.mark.parametrize(
    ("rulebook", "settings", "device"),
    [
        ("substances", {"seed": 11}, PHONE),
        ("chroniques", {"seed": 1}, {}),
        ("athanor", {"seed": 3, "options": {"starting_stones": 1}}, {}),
    ],
    ids=["substances on a phone", "chroniques", "athanor"],
)
def test_a_game_against_a_bot(server, visit, tmp_path, rulebook, settings, device):
    table = server.open(rulebook, ("human", "random"), **settings)
    player = visit(link(table, 0), **device)
    play_out([player])
    check_the_score_sheet(player, tmp_path)


def test_maudit_halloween_from_two_browsers_at_once(server, visit, tmp_path):
    table = server.open("maudit-halloween", options={"choice": "secret"})
    players = [visit(link(table, seat)) for seat in (0, 1)]
    for seat, player in enumerate(players, 1):
        expect(player.zone(f"p{seat}.hand").locator("[data-offered]")).to_have_count(24)
        expect(player.zone(f"p{3 - seat}.hand").locator(".back")).to_have_count(24)
    play_out(players)
    for player in players:
        check_the_score_sheet(player, tmp_path)
