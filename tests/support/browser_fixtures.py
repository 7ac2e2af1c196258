"""Fixtures for Chromium, with a fresh profile for each visitor. `visit` needs a `server`."""

import shutil

import pytest

from tests.support.browser import Visitor

DESKTOP = {"width": 1280, "height": 800}


# Not for the whole session: while Playwright is open, no other test can call asyncio.run.
@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("The browser tests need Chromium on the PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, server):
    """Opens a path or link. The test fails if a page logs an error or turns to another site."""
    visitors = []
    address = f"http://127.0.0.1:{server.port}"

    def visit(link, **device):
        device = {"viewport": DESKTOP, "reduced_motion": "reduce", **device}
        visitors.append(Visitor(chromium.new_context(base_url=address, **device), address))
        if link is not None:
            visitors[-1].page.goto(link)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
