"""Fixtures for a table server that runs in this process, and offers the games of `web_games`."""

import pytest

from tests.support.web_clients import in_this_process
from tests.support.web_games import write_all


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_all(tmp_path_factory.mktemp("served") / "games")


@pytest.fixture(scope="module")
def running(folder):
    with in_this_process(folder.parent / "tables.sqlite", folder) as server:
        yield server


@pytest.fixture
def server(running):
    yield running
    running.hang_up()
