"""One server for all the browser tests."""

from pathlib import Path

import pytest

from tests.support.browser_fixtures import chromium, visit  # noqa: F401
from tests.support.web_clients import as_a_command

OFFERED = (
    Path(__file__).parent / "rulebooks",
    "substances",
    "maudit-halloween",
    "chroniques",
    "athanor",
    "hearts",
)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with as_a_command(tmp_path_factory.mktemp("server") / "tables.sqlite", *OFFERED) as server:
        yield server
