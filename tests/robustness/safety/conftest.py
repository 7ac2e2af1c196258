import sys
from contextlib import contextmanager

import pytest

_listeners = []
sys.addaudithook(lambda event, details: _listeners and _listeners[-1](event, details))


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def audit():
    """`with audit("open") as events` lists the details of Python's audit events of that name."""

    @contextmanager
    def listening(*names):
        events = []
        _listeners.append(lambda event, details: event in names and events.append(details))
        try:
            yield events
        finally:
            _listeners.pop()

    return listening
