"""docs/diagnostics.md has an entry for every code, whose wrong and right examples are so."""

import re
from pathlib import Path

import pytest

import dsl
from dsl.diagnostics.catalogue import wordings
from interpreter.api.bundled_rulebooks import locate
from tests.support.commands import cardwright

PAGE = (Path(__file__).parents[4] / "docs" / "diagnostics.md").read_text("utf-8")
SAMPLE = re.search(r"```rules\n(.*?)```", PAGE, re.DOTALL)[1]
ENTRIES = re.findall(r"(?ms)^### `([\w-]+)`\n(?:(?!^#).)*?^```diff\n(.*?)^```", PAGE)


def side(example, sign):
    """The lines of one side of an example. "… 70 times" repeats the line above it."""
    text = "".join(f"{line[1:]}\n" for line in example.splitlines() if line[0] in f" {sign}")
    return re.sub(r"(.*\n)… (\d+) times\n", lambda match: match[1] * int(match[2]), text)


def codes(text, folder):
    if text.startswith("cardwright check "):
        try:
            source = dsl.read(locate(text.split()[-1]))
        except dsl.RulebookError as error:
            return {fault.code for fault in error.diagnostics}
    elif "msgid " in text:
        rules = folder / "entry.rules"
        rules.write_text(f'{SAMPLE}play\n  as p1: say "{{me}} takes the pot."\n', "utf-8")
        (folder / "entry.fr.po").write_text(text, "utf-8")
        return {each["code"] for each in cardwright("check", rules, "--json").json["diagnostics"]}
    elif text.startswith("game "):
        source = dsl.Source("entry.rules", text)
    else:
        (folder / "sample.rules").write_text(SAMPLE, "utf-8")
        (folder / "entry.rules").write_text(f'{text}extends "sample.rules"', "utf-8")
        source = dsl.read(folder / "entry.rules")
    return {fault.code for fault in dsl.check(dsl.parse(source))}


def test_every_code_has_one_entry():
    known = {key.partition(".")[0] for key in wordings()}
    assert sorted(code for code, _ in ENTRIES) == sorted(known)


@pytest.mark.parametrize(("code", "example"), ENTRIES, ids=[code for code, _ in ENTRIES])
def test_the_wrong_example_gives_its_code_and_the_right_one_none(code, example, tmp_path):
    # A short example may declare something that it has no room to use.
    tolerated = {"unused"} - {code}
    wrong = codes(side(example, "-"), tmp_path) - tolerated
    assert wrong == {code} or (code == "too-many-faults" and code in wrong)
    assert codes(side(example, "+"), tmp_path) <= tolerated
