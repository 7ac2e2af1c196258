"""A game of several files is saved whole, and each state of it can be compared or gone back to."""

import base64
from functools import cache

import pytest
import xlsxwriter

import dsl
from dsl.limits import MAX_FILE_BYTES
from interpreter.lab.diff.comparison import Comparison
from interpreter.players.web.tables.lobby import Lobby
from interpreter.studio import requests, versions
from interpreter.studio.baselines import baseline
from interpreter.studio.editing import EditorService
from interpreter.studio.file_store import SaveError, read_file
from interpreter.studio.saving import GameSaver
from tests.support.studio_rules import IN_FILES, write_game

TEXT, LIST, PART = IN_FILES.values()
SHARPER, DOUBLED = LIST.replace("3", "4"), TEXT.replace("stake = 1", "stake = 2")


class Page:
    """What the studio's page asks of a newly started server."""

    def __init__(self, path):
        self.path, home = path, path.parent.parent / "my-games"
        self.service = cache(lambda x: EditorService(requests.DraftRequest("").source(x)))
        self.saver = GameSaver(Lobby([path.parent], home), self.service)
        self.had = {key: read_file(path, key).version for key in ["", *IN_FILES]}
        self.since = max((number for number, _ in self.versions()), default=None)

    def versions(self):
        listed = self.saver.versions(self.path, requests.VersionsRequest()).versions
        return [(each.number, each.cause) for each in listed]

    def save(self, text=TEXT, files={}, **more):  # noqa: B006
        body = requests.SaveRequest(text, self.had[""], self.had, files=files, **more)
        reply = self.saver.save(self.path, body)
        self.had |= {key: file.version for key, file in reply.files.items()}
        self.since = self.versions()[0][0] if reply.saved and not reply.warning else self.since
        return reply

    def keep(self, text, **more):
        return self.saver.keep(self.path, requests.KeepRequest(text, **more)).number

    def texts(self, number):
        return self.saver.version_texts(self.path, requests.VersionRequest(number))

    def changes(self, text=TEXT, **more):
        self.versions()
        body = requests.ChangesRequest(text, since=self.since, **more)
        found = Comparison(baseline(self.path, body).source, body.source(self.path)).changes
        return [(each.name, each.old, each.new) for each in found]

    def faults(self, **files):
        source = requests.DraftRequest(TEXT, files=files).source(self.path)
        return self.service(self.path).check(source, thorough=True).faults


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    return write_game(tmp_path / "game", IN_FILES).parent


@pytest.fixture
def page(folder):
    return Page(folder / "duel.rules")


def write(path, text):
    path.write_text(text, encoding="utf-8")


def test_each_save_is_a_version_of_every_text_and_outlasts_a_restart(page, folder):
    assert page.save(DOUBLED, {"blades.csv": SHARPER}).saved
    assert (folder / "blades.csv").read_text("utf-8") == SHARPER
    later = Page(page.path)
    assert later.versions() == [(2, "saved"), (1, "found")]
    assert later.texts(1) == {"": TEXT, "blades.csv": LIST, "parts/scoring.rules": PART}
    assert later.texts(2) == {"": DOUBLED, "blades.csv": SHARPER, "parts/scoring.rules": PART}


def test_a_version_holds_the_translations(page, folder):
    write(file := page.path.with_suffix(".fr.po"), 'msgid "Duel"\nmsgstr "Joute"\n')
    page.save(DOUBLED)
    [kept] = (folder / ".cardwright").rglob("*-saved-*/*.po")
    assert kept.read_bytes() == file.read_bytes()


def test_a_save_that_changes_nothing_makes_no_version(page):
    page.save()
    assert page.versions() == [(1, "found")]


def test_if_one_file_has_changed_on_disk_none_is_written(page, folder):
    write(folder / "parts/scoring.rules", PART + "# Theirs\n")
    files = {"blades.csv": SHARPER, "parts/scoring.rules": PART + "# Mine\n"}
    assert not page.save(DOUBLED, files).saved
    assert (page.path.read_text("utf-8"), read_file(page.path, "blades.csv").text) == (TEXT, LIST)


def test_what_a_save_writes_over_is_kept(page, folder):
    write(folder / "blades.csv", theirs := LIST + "Hache,5\n")
    page.had["blades.csv"] = read_file(page.path, "blades.csv").version
    page.save(files={"blades.csv": SHARPER})
    assert [page.texts(n)["blades.csv"] for n in (1, 2, 3)] == [LIST, theirs, SHARPER]


@pytest.mark.parametrize("key", ["../out.csv", "run.py", "cards.xlsx", "a\0.csv", "\ud800.csv"])
def test_a_save_writes_only_texts_of_the_games_folder(page, folder, key):
    with pytest.raises(SaveError, match="no rulebook, list or deck"):
        page.save(DOUBLED, {key: "x"})
    assert page.path.read_text("utf-8") == TEXT and not (folder.parent / "out.csv").exists()


def test_a_file_too_large_to_be_read_again_is_not_saved(page):
    with pytest.raises(SaveError, match=MAX_FILE_BYTES.name):
        page.save(files={"blades.csv": "é" * (MAX_FILE_BYTES // 2 + 1)})
    assert read_file(page.path, "blades.csv").text == LIST


def test_a_save_that_can_keep_no_version_still_saves_and_says_so(folder):
    (folder / ".cardwright").touch()
    page = Page(folder / "duel.rules")
    assert page.changes(DOUBLED) == [("stake", "1", "2")]
    assert "No version could be kept" in page.save(DOUBLED).warning
    assert page.path.read_text("utf-8") == DOUBLED


def test_unsaved_text_does_not_bring_back_the_folder_of_a_removed_game(page, folder):
    folder.rename(folder.with_name("removed"))
    with pytest.raises(SaveError, match="No version could be kept"):
        page.keep(DOUBLED)
    assert not folder.exists()


def test_a_version_keeps_a_workbook_as_it_was_and_going_back_leaves_it_alone(page, folder):
    def save_workbook(power):
        with xlsxwriter.Workbook(folder / "blades.xlsx") as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([("name", "power"), ("Épée", power), ("Dague", 1)]):
                sheet.write_row(number, 0, row)

    save_workbook(3)
    page.save(text := TEXT.replace("blades.csv", "blades.xlsx"))
    save_workbook(7)
    assert page.changes(text) == [("Épée", "3", "7")]
    assert "blades.xlsx" not in page.texts(page.since)


def test_unsaved_text_replaces_only_its_own_earlier_version(page):
    aside, typed = page.keep(TEXT + "# Aside\n"), page.keep(TEXT + "# Ty")
    later = page.keep(TEXT + "# Typed\n", replaces=typed)
    page.keep(DOUBLED, replaces=1)
    assert [number for number, _ in page.versions()] == [5, later, aside, 1]
    assert page.texts(later)[""] == TEXT + "# Typed\n"


@pytest.mark.parametrize(("limit", "most"), [("MAX_VERSIONS", 2), ("MAX_VERSIONS_BYTES", 1500)])
def test_past_a_limit_the_oldest_versions_go(page, monkeypatch, limit, most):
    assert 500 < len("".join(IN_FILES.values()).encode()) < 700
    monkeypatch.setattr(versions, limit, most)
    page.save(DOUBLED)
    page.save(TEXT)
    assert page.versions() == [(3, "saved"), (2, "saved")]
    with pytest.raises(SaveError, match="no longer kept"):
        page.texts(1)


def test_changes_shows_an_edit_to_a_list_wherever_it_was_made(page, folder):
    edit = [("Épée", "3", "4")]
    assert page.changes(files={"blades.csv": SHARPER}) == edit
    write(folder / "blades.csv", SHARPER)
    assert page.changes() == Page(page.path).changes() == edit
    assert sorted(page.changes(DOUBLED)) == [("stake", "1", "2"), *edit]
    assert page.changes(files={"blades.csv": LIST}) == [("Épée", "4", "3")]


def test_after_a_save_changes_shows_what_was_saved_and_skips_broken_versions(page):
    page.save(TEXT.replace("* stake", "* stak"))
    page.save(DOUBLED)
    assert page.changes(DOUBLED) == [("stake", "1", "2")]
    assert page.changes(DOUBLED, number=3) == []
    with pytest.raises(SaveError, match="That version has errors"):
        page.changes(DOUBLED, number=2)


def test_another_programs_edit_is_not_listed_reversed_as_mine(page, folder):
    write(page.path, TEXT.replace("repeat 2", "repeat 1"))
    for each in (page, Page(page.path)):
        assert each.changes(DOUBLED, bases={"": TEXT}) == [("stake", "1", "2")]


def test_a_version_is_a_game_that_the_commands_can_read(page, folder):
    page.save(files={"blades.csv": SHARPER})
    old = baseline(page.path, requests.ChangesRequest(TEXT))
    assert "Épée,3" in dsl.parse(dsl.read(folder / old.file)).attachments["blades.csv"]


def test_a_change_on_disk_is_noticed_in_any_file_or_folder(page, folder):
    def read():
        return page.saver.read(page.path, requests.ReadRequest(page.had))

    before = read()
    write(folder / "blades.csv", SHARPER)
    (folder / "parts/scoring.rules").unlink()
    texts = {key: file.text for key, file in read().files.items()}
    assert (before.files, texts) == ({}, {"blades.csv": SHARPER, "parts/scoring.rules": ""})
    assert read().listing != before.listing


def test_a_fault_is_placed_in_its_own_file(page):
    part = '# 🂡\nscoring\n  "Points": me.pionts\n'
    [fault] = page.faults(**{"parts/scoring.rules": part})
    start = part.index("pionts") + 1  # The emoji is two units long.
    assert (fault.file, fault.line) == ("parts/scoring.rules", 3)
    assert (fault.from_, fault.to) == (start, start + 6)
    [fault] = page.faults(**{"blades.csv": LIST + "Dague,2\n"})
    assert (fault.file, fault.cell) == ("blades.csv", (4, 1))


def test_a_picture_gets_a_plain_name_of_its_own(page, folder):
    def add(name, content):
        body = requests.PictureRequest(name, base64.b64encode(content).decode())
        return page.saver.add_picture(page.path, body)["path"]

    first, second = add("../Fire, Imp.PNG", b"one"), add("fire imp.png", b"two")
    assert (first, add("Fire Imp.png", b"one")) == ("pictures/fire-imp.png",) * 2
    assert [(folder / name).read_bytes() for name in (first, second)] == [b"one", b"two"]
    with pytest.raises(SaveError, match="no PNG"):
        add("page.html", b"<script>")
