"""A person at a browser: what they can find on the page, and how they play a game by clicking."""

import re
import shutil
from contextlib import contextmanager
from functools import partial

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 60_000
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
"""Chromium would spend more time on these, for each new window, than on our page."""

_flags = ["--disable-gpu"]

expect.set_options(timeout=PATIENCE_MS)


OFFERS = """() => {
  if (!document.querySelector("main[aria-busy=false]")) return null;
  if (document.querySelector("dialog .verdict")) return "over";
  const offered = [...document.querySelectorAll("main [data-offered]")];
  return offered.length ? offered.map((each) => each.ariaLabel ?? each.textContent) : null;
}"""
# A point where a click reaches the element, though other cards may overlap it.
POINT_ON = """([selector, index]) => {
  const element = document.querySelectorAll(selector)[index];
  if (!element) return null;
  element.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const shares = [0.5, 0.3, 0.15, 0.08, 0.04];
  const column = (across) => shares.map((down) => [x + width * across, y + height * down]);
  const points = shares.flatMap(column);
  return points.find((point) => element.contains(document.elementFromPoint(...point)));
}"""


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright:
        launch = partial(playwright.chromium.launch, executable_path=CHROMIUM)
        if len(_flags) == 1:
            with launch(args=_flags) as first:
                _flags.append(f"{_disabling_flag(first)},{UNUSED_FEATURES}")
        with launch(args=_flags) as browser:
            yield browser


def _disabling_flag(browser):
    """Playwright's own. Chromium heeds only the last such flag, so ours must repeat it."""
    command = browser.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    return re.findall(r"--disable-features=\S+", command)[-1]


def link(table, role):
    """`role` is a seat's number, or the name of another token."""
    tokens = table["tokens"]
    return (
        f"/table/{table['id']}#{tokens['seats'][role] if isinstance(role, int) else tokens[role]}"
    )


class Visitor:
    def __init__(self, context, address):
        self.page = page = context.new_page()
        self.complaints = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.complaints.append(error.stack))
        page.on("console", lambda m: m.type == "error" and self.complaints.append(m.text))
        own = (address, f"blob:{address}")
        page.on("request", lambda r: r.url.startswith(own) or self.complaints.append(r.url))
        self.question = page.locator(".asked")
        self.notice = page.locator("#notice")
        self.dialog = page.get_by_role("dialog")
        self.log = page.get_by_role("log", name="Log")

    def set_playback(self, pace):
        """As the menu would. With 0, only the end of a round is shown."""
        script = f"if (window === top) localStorage['cardwright:playback'] ??= '{pace}'"
        self.page.add_init_script(f"if (location.protocol === 'http:') {script}")

    def button(self, name):
        within = self.dialog if self.dialog.count() else self.page
        return within.get_by_role("button", name=name, exact=True)

    def zone(self, key):
        return self.page.locator(f'.zone[data-place="{key}"]')

    def card(self, zone, name):
        return self.zone(zone).locator(".piece", has_text=name)

    def offers(self):
        """The texts of what can be clicked now; "over" at the end; None while waiting."""
        return self.page.evaluate(OFFERS)

    def click_offer(self, index):
        self.page.mouse.click(*self.point_on("main [data-offered]", index))

    def point_on(self, selector, index=0):
        point = self.page.evaluate(POINT_ON, [selector, index])
        assert point, f"number {index} of {selector} is covered, or not there"
        return point

    def drag(self, start, end):
        """From one place to another, each given by its key."""
        self.page.mouse.move(*self.point_on(f'[data-place="{start}"]'))
        self.page.mouse.down()
        self.page.mouse.move(*self.point_on(f'[data-place="{end}"]'), steps=3)
        self.page.mouse.up()

    def drag_by_touch(self, start, end):
        """As `drag`, with a finger. The browser takes it for a scroll wherever the page lets it."""
        (x, y), (to_x, to_y) = (self.point_on(f'[data-place="{key}"]') for key in (start, end))
        path = [{"x": x + (to_x - x) * n / 6, "y": y + (to_y - y) * n / 6} for n in range(7)]
        touches = [("Start", path[:1]), *(("Move", [point]) for point in path[1:]), ("End", [])]
        screen = self.page.context.new_cdp_session(self.page)
        for kind, points in touches:
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def serious_findings(self):
        found = Axe().run(self.page).response["violations"]
        return [
            (finding["id"], node["html"], node["failureSummary"])
            for finding in found
            if finding["impact"] in ("serious", "critical")
            for node in finding["nodes"]
        ]
