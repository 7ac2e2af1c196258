"""Fixtures for Chromium, with a fresh profile for each visitor. `visit` needs a `server`."""

import pytest

from tests.support.browser import CHROMIUM, DESKTOP, Visitor, launch_chromium


# Not for the whole session: while Playwright is open, no other test can call asyncio.run.
@pytest.fixture(scope="module")
def chromium():
    if CHROMIUM is None:
        pytest.skip("The browser tests need Chromium on the PATH.")
    with launch_chromium() as browser:
        yield browser


@pytest.fixture
def visit(chromium, server):
    """Opens a path or link. The test fails if a page logs an error or turns to another site."""
    visitors = []

    def visit(link, playback=0, address=f"http://127.0.0.1:{server.port}", **device):
        """The moves are not played out, unless `playback` gives their pace."""
        device = {**DESKTOP, "reduced_motion": "reduce", **device}
        visitors.append(Visitor(chromium.new_context(base_url=address, **device), address))
        visitors[-1].set_playback(playback)
        if link is not None:
            visitors[-1].page.goto(link)
        return visitors[-1]

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
