"""The studio in two tabs of one browser loses the typing of neither."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.studio_rules import RULES
from tests.support.web_clients import as_a_command

FIRST, SECOND = RULES + "# First\n", RULES + "# Second\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture(scope="module")
def server(folder, tmp_path_factory):
    with as_a_command(tmp_path_factory.mktemp("server") / "tables.sqlite", folder) as server:
        yield server


@pytest.fixture
def duel(folder):
    (folder / "duel.rules").write_text(RULES, encoding="utf-8")
    return folder / "duel.rules"


@pytest.fixture
def lobby(duel, server, visit):
    owner = visit(f"/#owner={server.owner}")
    expect(owner.page.get_by_role("link", name="Edit in the studio: Duel")).to_be_visible()
    return owner.page


@pytest.fixture
def new_tab(lobby):
    """With the plain editor, whose whole text can be read."""
    errors, browser = [], lobby.context
    browser.on("weberror", lambda error: errors.append(error.error.stack))
    browser.route(
        "**/api/studio/*/open",
        lambda route: route.fulfill(json=route.fetch().json() | {"has_bundle": False}),
    )

    def new_tab(showing=RULES):
        page = browser.new_page()
        page.goto("/studio/duel")
        shows(page, showing)
        return page

    yield new_tab
    assert errors == []


def shows(page, text):
    expect(page.locator("textarea.editor")).to_have_value(text)


def type_in(page, text):
    page.locator("textarea.editor").fill(text)


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def save(page):
    page.get_by_role("button", name="Save", exact=True).click()


def test_typing_outlasts_a_save_in_another_tab_and_a_reload(new_tab, duel):
    first, second = new_tab(), new_tab()
    type_in(first, FIRST)
    type_in(second, SECOND)
    save(second)
    expect(second.locator(".state")).to_contain_text("Saved in")
    for page, text in ((first, FIRST), (second, SECOND)) * 2:
        page.reload()
        shows(page, text)
    save(first)
    expect(first.get_by_role("dialog")).to_contain_text("Nothing has been saved.")
    assert duel.read_text("utf-8") == SECOND


def test_the_typing_of_two_closed_tabs_comes_back(new_tab):
    first, second = new_tab(), new_tab()
    type_in(first, FIRST)
    type_in(second, SECOND)
    expect(first.get_by_role("button", name="1 other unsaved version")).to_be_visible()
    first.close(), second.close()
    page = new_tab(showing=SECOND)
    for text in (FIRST, SECOND):
        press(page, "1 other unsaved version")
        press(page, "Open the one of")
        shows(page, text)
    press(page, "Discard changes")
    press(page, "Discard changes")
    shows(page, RULES)
    page.close()
    expect(new_tab(showing=FIRST).get_by_role("button", name="other unsaved")).to_be_hidden()


def test_discarding_in_a_later_tab_leaves_the_first_its_text(new_tab):
    first = new_tab()
    type_in(first, FIRST)
    second = new_tab(showing=FIRST)
    press(second, "Discard changes")
    press(second, "Discard changes")
    expect(second.get_by_role("button", name="1 other unsaved version")).to_be_visible()
    first.reload()
    shows(first, FIRST)


def test_text_that_release_0_1_kept_comes_back(new_tab, lobby, duel):
    saved = {"text": RULES, "version": "", "file": str(duel), "bundled": False}
    record = [f"cardwright:draft:{duel}", json.dumps({"text": FIRST, "saved": saved})]
    lobby.evaluate("(record) => localStorage.setItem(...record)", record)
    new_tab(showing=FIRST)


def test_with_full_storage_the_browser_asks_before_it_leaves(new_tab):
    page = new_tab()
    page.evaluate("Storage.prototype.setItem = () => { throw new Error('Full'); }; 0")
    page.locator("textarea.editor").click()
    type_in(page, FIRST)
    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    shows(page, FIRST)
