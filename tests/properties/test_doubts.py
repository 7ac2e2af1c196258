"""A game between bots leaves the module just where a seat may lack a value."""

import pytest

import dsl
from interpreter import Rulebook
from tests.support.doubts import sure_decisions
from tests.support.game_setups import GameSetup

RULES = """
game "Doubts"
players 2
use standard_deck
zone stock hidden
zone pile public
zone aside hidden
track mark = 0 quiet
track kept: card = none quiet
each player
  zone hand private
phase ask
  choose n from 1 to 3
play
  create every Card in stock
  shuffle stock
  deal 3 from stock to players.hand
  as p1
{lines}
  as p2: ask
  say "{{mark}} {{kept}}"
"""
RED = "if top(stock).suit.red"
KEEP = "move 1 from stock to pile; kept = top(pile); move kept to my hand"


@pytest.mark.parametrize(
    ("lines", "is_secret"),
    [
        (f"{RED};   mark = 1;   move 1 from stock to aside", True),
        (f'{RED};   mark = 1;   move 1 from stock to aside; say "{{mark}}"', False),
        (f"{RED};   mark = 1;   move 1 from stock to aside; mark = 2", False),
        (f"{RED};   shuffle stock;   mark = 1;   mark = 2", True),
        ("repeat while top(stock).suit.red: shuffle stock", False),
    ],
)
def test_a_secret_branch_hides_a_quiet_track_until_it_is_shown_or_set(lines, is_secret):
    assert (handed_over(lines) > 0) is is_secret


@pytest.mark.parametrize(
    ("test", "is_secret"),
    [("card == kept", False), ("position(my hand, kept) == 1", True)],
)
def test_matching_a_card_in_sight_is_no_secret_but_finding_a_mixed_one_is(test, is_secret):
    played = "choose card from my hand where it != kept; move card to pile"
    lines = f"{KEEP}; {played}; mark = 1 if {test} otherwise 0; kept = none"
    assert (handed_over(lines) > 0) is is_secret


DRAWN = "mark = random(1 to 9); let found = {}; mark = 0; as p2: ask; mark = found"
BOAST = 'action boast\n  require mark > 4\n  say "Ha"'
MIXED = "kept = top(stock); shuffle stock; mark = depth; kept = none"


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ('scoring\n  "Mark": mark', DRAWN.format("score(me)")),
        (BOAST, DRAWN.format("1 if can boast otherwise 0")),
        ("value depth = 0\nchange depth by position(stock, kept)", MIXED),
    ],
)
def test_a_secret_is_followed_through_the_rules_that_a_value_consults(rules, lines):
    assert handed_over(lines, rules) > 0


def handed_over(lines, rules=""):
    """`sure_decisions` also holds each kept decision to what the traced build says."""
    text = RULES.format(lines="    " + lines.replace("; ", "\n    ")) + rules
    rulebook = Rulebook(dsl.Source("doubts.rules", text))
    setup = GameSetup("doubts", rulebook, rulebook.outline.settle())
    counts = [sure_decisions(setup, seed, 5) for seed in range(6)]
    assert all(sum(each) for each in counts)
    return sum(unsure for _, unsure in counts)
