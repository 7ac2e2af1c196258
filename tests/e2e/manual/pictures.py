"""Takes the manual's pictures again: `python -m tests.e2e.manual.pictures [NAME…]`."""

import io
import re
import sys
import tempfile
from contextlib import chdir
from functools import partial
from itertools import count
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from interpreter import Bots, load
from tests.support.browser import DESKTOP, Visitor, launch_chromium, link
from tests.support.commands import cardwright
from tests.support.fitting import play_by_socket
from tests.support.manual_pages import DOCS, commands, snippets
from tests.support.web_clients import as_a_command

NAMES = ("Alice", "Bruno", "Chloé", "Dimitri")


def keys(game):
    return [(move.seat, move.key) for move in game.history]


def lsd_attacks():
    """The first deal in which Alice can begin, and attack a Benzodiazépine with LSD."""
    rulebook = load("substances")
    for seed in count():
        game = rulebook.start(seed=seed)
        hands = {z["owner"]: z["cards"] for z in game.view("all")["zones"] if z["name"] == "hand"}
        mine, theirs = ({card["name"] for card in hands[seat]} for seat in (0, 1))
        if game.decision.player == 0 and "LSD" in mine and "Benzodiazépine" in theirs:
            break
    for card in ("LSD", "Benzodiazépine", min(mine - {"LSD"}), min(theirs - {"Benzodiazépine"})):
        for label in ("deploy", card):
            game.choose(game.decision.find(label))
    for label in ("attack", "LSD", "Benzodiazépine"):
        game.choose(game.decision.find(label))
    return game


def played_until(name, players, seed, is_ready, preset=None):
    game = load(name).start(players, preset, seed=seed)
    bots = Bots(["greedy"] * players, seed)
    while not is_ready(game):
        game.choose(bots.choose(game, game.decision))
    return game


def a_card_attacks():
    def is_ready(game):
        return "against DEF" in str(game.view(0)["log"])

    return played_until("chroniques", 2, 2, is_ready, "friendly")


def melds_are_laid():
    def is_ready(game):
        melds = sum(zone["group"] for zone in game.view(0)["zones"])
        labels = [choice.label for choice in game.decision.choices]
        return melds >= 4 and game.decision.player == 0 and "discard" in labels

    return played_until("athanor", 4, 3, is_ready)


def table(browser, server, rulebook, make_game, caption=None, locale="en-GB"):
    """Alice's table. With a `caption`, it is paused at that step of the last move."""
    game = make_game()
    seats = [{"kind": "human", "name": name} for name in NAMES[: game.settings.players]]
    opened = server.open(rulebook, seed=game.seed, seats=seats, preset=game.settings.preset)
    clients, moves = server.seat_all(opened), keys(game)
    play_by_socket(clients, moves[:-1] if caption else moves)
    address = f"http://127.0.0.1:{server.port}"
    context = browser.new_context(
        base_url=address, locale=locale, reduced_motion="reduce", **DESKTOP
    )
    visitor = Visitor(context, address)
    page = visitor.page
    visitor.set_playback(50)
    with page.expect_response("**/rules"):
        page.goto(link(opened, 0))
    page.wait_for_selector("main[aria-busy=false]")
    if caption:
        play_by_socket(clients, moves[-1:])
        page.click("[data-focus=pause]")
        while not re.search(caption, shown := visitor.question.text_content()):
            page.click("[data-focus=forward]")
            expect(visitor.question).not_to_have_text(shown)
        page.evaluate("document.activeElement.blur()")
        page.mouse.move(0, 0)
    return page.screenshot(animations="disabled")


def report(browser, _server, arguments, first_heading=None):
    """The opening of an HTML report, or the chart under a heading and the next."""
    Path("study.rules").write_text(snippets(DOCS / "study.md", "rules")[0].text, "utf-8")
    assert cardwright(*arguments, "--html", "report.html", "--jobs", 1).status == 0
    page = browser.new_page(viewport={"width": 900, "height": 790 if first_heading else 750})
    page.set_content(Path("report.html").read_text("utf-8"))
    if first_heading:
        chart = page.locator("section", has=page.get_by_role("heading", name=first_heading))
        chart.evaluate("chart => scrollTo(0, chart.offsetTop - 8)")
    return page.screenshot()


[SWEEP, *_] = commands(*snippets(DOCS / "study.md", "sh"))
PICTURES = {
    "substances": partial(table, rulebook="substances", make_game=lsd_attacks, caption="7 life"),
    "substances-fr": partial(
        table, rulebook="substances", make_game=lsd_attacks, caption=r"7\sPV", locale="fr-FR"
    ),
    "combat": partial(
        table, rulebook="chroniques", make_game=a_card_attacks, caption="against DEF"
    ),
    "table": partial(table, rulebook="athanor", make_game=melds_are_laid),
    "playtest": partial(report, arguments=("simulate", "substances", "--seed", 7)),
    "study": partial(report, arguments=SWEEP, first_heading="The higher families win"),
}


def main(*names):
    with (
        tempfile.TemporaryDirectory() as folder,
        as_a_command(Path(folder) / "tables") as server,
        launch_chromium() as browser,
        chdir(folder),
    ):
        for name in names or PICTURES:
            picture = Image.open(io.BytesIO(PICTURES[name](browser, server))).convert("RGB")
            picture.save(DOCS / "images" / f"{name}.webp", quality=88)


if __name__ == "__main__":
    main(*sys.argv[1:])
