"""A secret branch that creates or moves cards, or asks its owner, does not tell which it was."""

import pytest

from tests.support.engine_games import answer, names, rulebook, samples, track

TABLE = """
track shown = 0
track code = 0 quiet
zone stock hidden
zone vault hidden
setup: create every Number in stock
phase wait
  as p2
    choose "Go on?"
      "Go on": nothing
"""


def start(play, rules=""):
    """`play` is run as p1. In both texts, a semicolon stands for a new line."""
    lines = "".join(f"    {line}\n" for line in play.split("; "))
    return rulebook(f"{TABLE}{rules.replace('; ', chr(10))}\nplay\n  as p1\n{lines}").start(seed=0)


def outcomes(game, seat, count=30):
    return [track(answer(each, 1, "Go on"), "shown") for each in samples(game, seat, count)]


PICK = "choose secretly n from 1 to 2; "
ONE, TWO = 'create "No. 1" in vault', 'create "No. 2" in vault'
MAKING = {
    "actions": ("take secretly A or B", f"action A: {ONE}; action B: {TWO}", "AB"),
    "a menu": (f'choose secretly "Pick";   "A": {ONE};   "B": {TWO}', "", "AB"),
    "a test": (f"{PICK}if n == 1: {ONE}; otherwise: {TWO}", "", "12"),
    "two tests": (f"{PICK}if n == 1: {ONE}; if n == 2: {TWO}", "", "12"),
    "phases": (
        f"{PICK}if n == 1: one; otherwise: two",
        f"phase one: {ONE}; phase two: {TWO}",
        "12",
    ),
    "an argument": (
        f'{PICK}if n == 1: make("No. 1"); otherwise: make("No. 2")',
        "phase make(wanted: face): create wanted in vault",
        "12",
    ),
    "hooks": (
        f"{PICK}ring(n)",
        f"event ring(x: number): nothing; after ring if x == 1: {ONE}; after ring if x == 2: {TWO}",
        "12",
    ),
    "an early return": (
        f"{PICK}make(n)",
        f"phase make(x: number);   if x == 1;     {ONE};     return;   {TWO}",
        "12",
    ),
}


@pytest.mark.parametrize(("play", "rules", "labels"), MAKING.values(), ids=MAKING)
def test_a_card_that_a_secret_branch_creates_is_not_named(play, rules, labels):
    game, twin = (answer(start(f"{play}; wait", rules), 0, label) for label in labels)
    assert game.view(1) == twin.view(1)
    dealt = [names(each, "vault")[0] for each in samples(game, 1)]
    assert set(dealt) == {"No. 1", "No. 2"}
    assert dealt == [names(each, "vault")[0] for each in samples(twin, 1)]
    assert {names(each, "vault")[0] for each in samples(game, 0)} == {"No. 1"}


def test_a_card_created_after_the_branch_is_known():
    play = f'{PICK}if n == 1: {ONE}; otherwise: {TWO}; create "No. 3" in vault; wait'
    assert all("No. 3" in names(n, "vault") for n in samples(answer(start(play), 0, "1"), 1))


MOVE = "move 1 from stock to vault"
ASK = "choose secretly other from 7 to 8"
SETTING = {
    "a move": (f"if n == 1;   {MOVE};   code = 1; otherwise;   {MOVE};   code = 2", ""),
    "one branch sets": (f"code = 2; if n == 1;   code = 1;   {MOVE}; otherwise: {MOVE}", ""),
    "two tests": (f"if n == 1;   {MOVE};   code = 1; if n == 2;   {MOVE};   code = 2", ""),
    "a loop": (f"for each k in 1 to 2;   if k == n;     {MOVE};     code = k", ""),
    "a trait": (
        "code = 2; if n == 1;   give me Mark;   code = 1; otherwise: give me Mark",
        "trait Mark;   after wait: nothing",
    ),
    "a shuffle": ("code = 2; if n == 1;   shuffle vault;   code = 1", ""),
    "a phase": (
        "if n == 1: hide(1); otherwise: hide(2)",
        f"phase hide(x: number);   {MOVE};   code = x",
    ),
    "a result": (
        "if n == 1: code = hide(1); otherwise: code = hide(2)",
        f"phase hide(x: number);   {MOVE};   return x",
    ),
    "a local": (f"let m = 2; if n == 1;   {MOVE};   m = 1; otherwise: {MOVE}; code = m", ""),
    "a question": (f"if n == 1;   {ASK};   code = 1; otherwise;   {ASK};   code = 2", ""),
    "a question in a phase": ("if n == 1: ask; otherwise: ask; code = n", f"phase ask: {ASK}"),
}


@pytest.mark.parametrize(("play", "rules"), SETTING.values(), ids=SETTING)
def test_what_a_secret_branch_sets_is_secret_and_agrees_with_its_test(play, rules):
    text = f"{PICK}{play}; wait; shown = 10 * n + code"
    asked = ["7"] if ASK in play + rules else []
    game, twin = (answer(start(text, rules), 0, label, *asked) for label in "12")
    assert set(outcomes(game, 1)) == {11, 22}
    assert outcomes(game, 1) == outcomes(twin, 1)
    assert set(outcomes(game, 0, 3)) == {11}


@pytest.mark.parametrize(
    ("play", "rules"),
    [
        (
            f'choose secretly "Pick";   "A";     {MOVE};     code = 1;'
            f'   "B";     {MOVE};     code = 2',
            "",
        ),
        ("take secretly A or B", f"action A;   {MOVE};   code = 1; action B;   code = 2;   {MOVE}"),
    ],
)
def test_what_a_line_of_a_secret_menu_sets_is_secret(play, rules):
    game, twin = (answer(start(f"{play}; wait; shown = code", rules), 0, label) for label in "AB")
    assert set(outcomes(game, 1)) == {1, 2}
    assert outcomes(game, 1) == outcomes(twin, 1)


def test_what_a_secret_branch_says_is_known():
    play = f'{PICK}if n == 1;   {MOVE};   code = 1;   say "One."; wait; shown = code'
    assert set(outcomes(answer(start(play), 0, "1"), 1)) == {1}


def test_a_secret_with_no_value_in_any_deal_does_not_keep_its_true_one():
    play = (
        "choose secretly n from 1 to 900; let m = 5000 / (1 if n == 7 otherwise 0); wait; shown = m"
    )
    assert outcomes(answer(start(play), 0, "7"), 1, 10).count(5000) <= 3
