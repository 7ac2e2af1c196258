"""The commands, card lists and Python that the pages show work as they stand."""

import re
from pathlib import Path

import click
import pytest

from interpreter.cli.commands import NAMES
from interpreter.cli.commands import cardwright as command_group
from tests.support.commands import cardwright
from tests.support.manual_pages import DOCS, PAGES, ROOT, commands, reads_like, snippets

README = ROOT / "README.md"
SUBSTANCES = ROOT / "rulebooks" / "substances.rules"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")  # The width at which the pages show reports.


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_command_exists_and_takes_its_flags(page):
    for name, *arguments in commands(*snippets(page)):
        context = click.Context(command_group)
        command_group.get_command(context, name).make_context(name, arguments, context)


@pytest.mark.parametrize("name", NAMES)
def test_the_table_of_commands_lists_each_flag(name):
    page = (DOCS / "commands.md").read_text("utf-8")
    [row] = re.findall(rf"(?m)^\| `cardwright {name}\b.*", page)
    settings = page.partition("## Settings")[2].partition("\n## ")[0]
    row = row.replace("[settings]", " ".join(re.findall(r"(?m)^\| `(--\w+)", settings)))
    command = command_group.get_command(click.Context(command_group), name)
    flags = {flag for each in command.params for flag in each.opts if flag.startswith("--")}
    assert set(re.findall(r"(?<![\w-])--[a-z-]+", row)) | {"--lang"} == flags  # Told once.


def test_the_readme_lists_each_page():
    readme = README.read_text("utf-8")
    pages = (
        page.relative_to(ROOT).as_posix() for page in (*DOCS.glob("*.md"), *DOCS.glob("dev/*.md"))
    )
    assert [page for page in pages if f"]({page}) |" not in readme] == []


def test_the_page_on_python_plays_a_game():
    by_chance, by_bots = snippets(DOCS / "dev" / "api.md", "python")
    for block in by_chance, by_bots:
        names = {}
        exec(block.text, names)
        assert sum(names["game"].result.scores) == 0


def test_the_readme_makes_a_game():
    shown = commands(*snippets(README, "sh"))
    assert shown
    for arguments in shown:
        ran = cardwright(*arguments, typed=["1"] * 20)
        assert ran.status == 0, ran.out + ran.err


def test_the_readme_quotes_substances_word_for_word():
    [quoted] = snippets(README, "rules")
    lines = SUBSTANCES.read_text("utf-8").splitlines()
    assert [line for line in quoted.text.splitlines() if line not in lines] == []


def test_the_readmes_edit_gives_the_report_shown():
    [block] = snippets(README, "console")
    shown = block.text.partition("\n")[2]
    old, new = re.findall(r"(?m)^ +[-+] +\d+ \| (.*)", shown)
    Path("mine.rules").write_text(SUBSTANCES.read_text("utf-8").replace(old, new), "utf-8")

    ran = cardwright(*commands(block)[0], "--jobs", 1)
    assert reads_like(shown, ran.out), ran.out


@pytest.mark.parametrize(
    "sample",
    [each for name in ("comparing.md", "tuning.md") for each in snippets(DOCS / name, "console")],
    ids=lambda sample: sample.name,
)
def test_a_command_with_a_seed_prints_what_is_shown(sample):
    [arguments] = commands(sample)
    ran = cardwright(*arguments, "--jobs", 1)
    assert reads_like(sample.text.partition("\n")[2], ran.out), ran.out


def test_a_table_moves_to_a_card_list_as_shown():
    export, table, in_yaml, *_ = snippets(DOCS / "card-lists.md")
    assert cardwright(*commands(export)[0]).status == 0
    Path("cards.yaml").write_text(in_yaml.text, "utf-8")

    for rules in (table.text, table.text.replace("cards.xlsx", "cards.yaml")):
        Path("game.rules").write_text(f"extends substances\n{rules}", "utf-8")
        ran = cardwright("export", "game.rules", "Substance", "-o", "again.csv", "--force")
        assert ran.status == 0, ran.out + ran.err
        assert "Caféine,Stimulant" in Path("again.csv").read_text("utf-8")
