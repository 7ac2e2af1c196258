"""Follows each tutorial as a reader would: each edit is made, and each command is typed."""

import re
import shlex
from functools import partial
from pathlib import Path

import pytest

from tests.support.commands import cardwright
from tests.support.long_run import IS_LONG
from tests.support.manual_pages import TUTORIALS, reads_like, snippets

FIRST_CHOICES = ["1"] * 100


def side(edit, sign):
    return "".join(f"{line[1:]}\n" for line in edit.splitlines() if line[0] in f" {sign}")


def make_edit(snippet, rulebook):
    text, old = rulebook.read_text("utf-8"), side(snippet.text, "-")
    assert text.count(old) == 1, f"{snippet.name}: the reader cannot find the place"
    rulebook.write_text(text.replace(old, side(snippet.text, "+")), "utf-8")


def add_at_the_end(snippet, rulebook):
    rulebook.write_text(f"{rulebook.read_text('utf-8')}\n{snippet.text}", "utf-8")


def type_commands(snippet, with_bots):
    for command, shown in re.findall(r"(?m)^\$ cardwright (.*)\n((?:[^$].*\n)*)", snippet.text):
        if command.startswith(("play", "simulate", "diff")) and not with_bots:
            continue
        ran = cardwright(*shlex.split(command), typed=FIRST_CHOICES)
        printed = ran.out + ran.err
        is_meant_to_fail = re.search(r"(?m)^\S+\.rules:…\s?: ", shown) is not None
        assert ran.status == int(is_meant_to_fail), f"{snippet.name}\n{printed}"
        assert reads_like(shown, printed), f"{snippet.name}\n{printed}"
        assert not re.search("warning:|left unfinished|avertissement\\s:|inachevée", printed)


@pytest.mark.parametrize(("language", "name"), [("en", "my-game"), ("fr", "mon-jeu")])
def test_the_tutorial_can_be_followed_and_each_step_ends_in_a_playable_game(
    language, name, tmp_path, monkeypatch
):
    page, rulebook = TUTORIALS[language], Path(f"{name}.rules")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", language)
    lines = page.read_text("utf-8").splitlines()
    headings = [number for number, line in enumerate(lines, 1) if line.startswith("## ")]
    # The tutorials teach the same game, so the usual run has bots play it in English alone.
    with_bots = language == "en" or IS_LONG
    blocks = snippets(page)
    follow = {
        "diff": partial(make_edit, rulebook=rulebook),
        "rules": partial(add_at_the_end, rulebook=rulebook),
        "console": partial(type_commands, with_bots=with_bots),
    }

    for start, end in zip(headings, [*headings[1:], len(lines)], strict=True):
        for snippet in blocks:
            if start < snippet.line < end:
                follow[snippet.language](snippet)
        if with_bots:
            ran = cardwright(
                "simulate", rulebook, "--seats=random", "--games", 5, "--seed", 1, "--json"
            )
            assert ran.json.get("finished") == 5, f"{lines[start - 1]}\n{ran.out}"


@pytest.mark.parametrize(
    ("shown", "is_alike"),
    [("3 passed, …\n…\nend", True), ("3 passed", False), ("end\n3 passed, …", False)],
)
def test_shown_output_must_match_whole_lines_in_order(shown, is_alike):
    assert reads_like(shown, "3 passed, 0 failed.\nmore\nend\n") is is_alike
