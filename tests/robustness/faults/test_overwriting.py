"""No command replaces a file that it did not make, unless it is told to."""

import os
import stat
from pathlib import Path
from unittest.mock import patch

import pytest

from interpreter.cli.commands import simulate
from tests.robustness.faults.cases import WRITERS, everything, lay_out
from tests.robustness.faults.write_failures import posix_only
from tests.support.commands import cardwright, write_rules

MINE = b"name,cost\r\nMy only copy,3\r\n"
CASES = [case for case in WRITERS if case.name not in ("new", "fmt", "settle", "translate")]
SIMULATE = ("simulate", "game.rules", "--seats=random", "--games=4", "--jobs=1", "--skill-games=0")


def unforced(case):
    return [word for word in case.arguments if word != "--force"]


@pytest.mark.parametrize(("case", "file"), [(c, f) for c in CASES for f in c.files], ids=str)
def test_a_file_of_the_designers_is_refused_before_any_work_and_replaced_by_force(case, file):
    lay_out(case, replaced=False)
    Path(file).write_bytes(MINE)
    before = everything()
    ran = cardwright(*unforced(case))
    assert (ran.status, ran.out, everything()) == (1, "", before)
    assert str(Path(file)) in ran.err and "--force" in ran.err
    assert cardwright(*unforced(case), "--force").status == 0
    written = Path(file).read_bytes()
    assert MINE not in written and b"--force" not in written


@posix_only
@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_new_file_follows_the_umask_and_all_but_an_export_may_be_made_again(case):
    lay_out(case, replaced=False)
    usual = os.umask(0o022)
    try:
        assert cardwright(*unforced(case)).status == 0
        assert cardwright(*unforced(case)).status == (case.name == "export")
    finally:
        os.umask(usual)
    assert {stat.S_IMODE(file.stat().st_mode) for file in Path("out").iterdir()} == {0o644}


@pytest.mark.parametrize(
    ("flag", "edit"),
    [
        ("--csv", lambda report: report.replace(b"note\r\n", b"note,my remarks\r\n", 1)),
        ("--html", lambda report: report.replace(b"</main>", b"<p>My remarks</p></main>")),
    ],
)
def test_a_report_that_the_designer_has_added_to_is_theirs(flag, edit):
    lay_out()
    cardwright(*SIMULATE, flag, "report")
    Path("report").write_bytes(edited := edit(Path("report").read_bytes()))
    assert (cardwright(*SIMULATE, flag, "report").status, Path("report").read_bytes()) == (
        1,
        edited,
    )


def test_a_file_that_comes_while_the_games_are_played_is_kept():
    lay_out()
    playtest = simulate.playtest

    def meanwhile(*arguments, **more):
        Path("r.csv").write_bytes(MINE)
        return playtest(*arguments, **more)

    with patch.object(simulate, "playtest", meanwhile):
        ran = cardwright(*SIMULATE, "--csv=r.csv", "--json")
    assert (ran.status, ran.json["games"], Path("r.csv").read_bytes()) == (1, 4, MINE)


@pytest.mark.parametrize("file", ["game.rules", "other.rules", "guests.csv"])
@pytest.mark.parametrize(
    "command",
    [("page", "game.rules", "-o"), ("play", "game.rules", "--save"), (*SIMULATE, "--csv")],
)
def test_not_even_force_replaces_a_rulebook_or_its_card_list(command, file):
    lay_out()
    Path("guests.csv").write_bytes(MINE)
    with Path("game.rules").open("a", encoding="utf-8") as rules:
        rules.write('\nkind Guest from "guests.csv"\n')
    before = everything()
    ran = cardwright(*command, file, "--force")
    assert (ran.status, "is a rulebook" in ran.err, everything()) == (1, True, before)


def test_a_deep_check_keeps_a_finding_that_was_edited_and_repeats_none():
    write_rules(".", "play\n  as p1: take go or pass\naction go\n  me.points = 1 / me.points\n")
    deep = ("check", "game.rules", "--deep", "--games=9", "--seed=1", "--keep=found")
    cardwright(*deep)
    edited = [*Path("found").iterdir()]
    for file in edited:
        file.write_bytes(MINE)
    cardwright(*deep)
    cardwright(*deep)
    assert [file.read_bytes() for file in edited] == [MINE, MINE]
    assert len(os.listdir("found")) == 4
