"""The API, flags, routes, keys and codes are those recorded in surface.txt."""

import pytest

from tests.compatibility import surface
from tests.compatibility.snapshot import COMMAND, breach, broken, record, recorded
from tests.compatibility.surface.python import EXPORTED, documented


def test_the_surface_is_as_recorded():
    today, promised = surface.today(), recorded()
    if lost := broken(promised, today):
        pytest.fail(breach(lost), pytrace=False)
    if added := sorted(today - promised):
        advice = f"If these are meant to last for ever, record them with `{COMMAND}`:"
        pytest.fail("\n  ".join([advice, *added]), pytrace=False)


def test_the_manual_promises_every_exported_name_and_no_other():
    assert set(documented()) == set(EXPORTED)


PROMISED = {"command play --seed VALUE", "limit on cards is at least 100"}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "surface.txt"
    path.write_text("\n".join(PROMISED), encoding="utf-8")
    return path


def test_an_addition_or_a_higher_limit_is_recorded(file):
    today = {"command play --seed VALUE", "command play --new", "limit on cards is at least 1000"}
    record(today, file=file)
    assert recorded(file) == today


@pytest.mark.parametrize(
    "today",
    [
        {"command play --seed", "limit on cards is at least 100"},
        {"command play --seed VALUE", "limit on cards is at least 99"},
        {"command play --seed VALUE"},
    ],
)
def test_a_promise_is_dropped_only_on_request(file, today):
    with pytest.raises(SystemExit, match="promised by a release"):
        record(today, file=file)
    assert recorded(file) == PROMISED
    record(today, drop=True, file=file)
    assert recorded(file) == today


def test_a_key_may_be_null_in_the_samples_but_keeps_its_sort():
    promised = {"json diff.seed", "json diff.seed is number"}
    assert broken(promised, {"json diff.seed"}) == []
    assert broken(promised, {"json diff.seed", "json diff.seed is text"}) == [
        "json diff.seed is number"
    ]
    assert broken(promised, set()) == sorted(promised)
