"""Plays a game to its end as a person would: by clicks and drags, on whatever is highlighted."""

import time
from collections import Counter
from random import Random

from playwright.sync_api import expect

from tests.support.browser import PATIENCE_MS

EAGER = (
    *("Force the Four", "Lay", "Done", "Attack", "Deploy"),
    *("Forcer le Four", "Poser", "Terminer", "Attaquer", "Déployer"),
)
"""Taken more often than not, since they bring the end nearer."""
PATIENCE_GESTURES = 60
"""After so many, a game that offers to be given up is."""

ONLY_GIVING_UP = "main[aria-busy=false]:not(:has([data-offered])) [data-gives-up]"
IS_DRAGGABLE = "(n) => 'draggable' in document.querySelectorAll('main [data-offered]')[n].dataset"


def play_out(visitors, most=600, after_each=lambda visitor, count: None):
    """Returns how many gestures of each kind it took."""
    chance, made, playing = Random(1), Counter(), list(visitors)
    last_gesture = time.monotonic()
    while playing:
        for visitor in list(playing):
            offers = visitor.offers()
            if offers == "over":
                playing.remove(visitor)
            elif offers:
                after_each(visitor, made.total())
                made[_gesture(visitor, chance, made.total())] += 1
                last_gesture = time.monotonic()
            elif visitor.page.locator(ONLY_GIVING_UP).count():
                made[_give_up(visitor)] += 1
            else:
                time.sleep(0.02)
        assert made.total() < most
        assert time.monotonic() - last_gesture < PATIENCE_MS / 1000, "nobody is offered anything"
    return made


def _gesture(visitor, chance, count):
    page = visitor.page
    if count > PATIENCE_GESTURES and page.locator("[data-gives-up]").count():
        return _give_up(visitor)
    if not isinstance(offers := visitor.offers(), list):
        return "wait"
    eager = [offers.index(text) for text in EAGER if text in offers]
    index = eager[0] if eager and chance.random() < 0.6 else chance.randrange(len(offers))
    point = visitor.point_on("main [data-offered]", index)
    if not (page.evaluate(IS_DRAGGABLE, index) and chance.random() < 0.6):
        page.mouse.click(*point)
        return "click"
    page.mouse.move(*point)
    page.mouse.down()
    page.mouse.move(point[0], point[1] - 12)
    drops = page.locator("[data-drop]")
    expect(drops.first, f"{offers[index]} can be dragged, but to nowhere").to_be_attached()
    places = drops.count()
    page.mouse.move(*visitor.point_on("[data-drop]", chance.randrange(places)))
    page.mouse.up()
    return "drag"


def _give_up(visitor):
    visitor.page.locator("[data-gives-up]").first.click()
    visitor.dialog.locator("[data-main]").click()
    return "give up"
