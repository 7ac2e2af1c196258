"""Each stated rule of Maudit Halloween has an example that fails once the rule is taken out."""

from importlib.resources import files

import pytest

import dsl
from interpreter import Rulebook
from interpreter.lab.examples.verdicts import run_examples

TEXT = files("rulebooks").joinpath("maudit-halloween.rules").read_text(encoding="utf-8")

# The words that carry each rule, and what stands there without it.
WITHOUT = {
    "M1": ("= every Monster + every Special", "= every Monster"),
    "M2": ("column motifs = it.colour.motifs", "column motifs = 1"),
    "M3": ("if all(tied by count(it.owner.hand) >= 2)", "if no"),
    "M4": ("each(seats by top(it.played))", "each(seats by bottom(it.played))"),
    "M5": ("strongest = confront(hidden_cards(strongest.owner))", "nothing"),
    "M6": ("break_tie(strongest)", "break_tie(seats.played)"),
    "M7": ("  then higher it.motifs\n  then higher printed", "  then higher printed"),
    "M8": ("Weakened(triangle.ranks_lost)", "Weakened(0)"),
    "M9": ("higher it.rank + it.motifs", "higher it.rank"),
    "M10": ("zone hand hidden", "zone hand private"),
    "M11": ("      zone hand private\n\n    after", "      zone hand public\n\n    after"),
    "M12": ("move 8 from stock to unknown_reserve", "nothing"),
    "M13": ("for each player from leader", "for each player"),
    "M14": ("best(best_guessers by", "best(players by"),
    "M15": ("      then lower it.last_win\n", ""),
    "M16": ("close log", "nothing"),
    "M17": ("me.tricks += 1", "nothing"),
    "M18": ("me.points += gain", "nothing"),
    "M19": ("me.points += count(cards)", "me.points += 1"),
    "M20": ("repeat until seconds_left == 0", "repeat"),
    "M21": ("player.tricks >= it.tricks + 2", "player.tricks > it.tricks"),
    "M22": ("player.games >= 6 and ", ""),
    "M23": ("deal count(stock) / players from", "deal 10 from"),
    "M24": ("deciding = confront(deciding)", "nothing"),
    "M25": ("best(teams by it.duels_won)", "teams"),
    "M26": ('say "{me} goes again."', "end turn"),
    "M27": ("combination(player.hand + common_cards)", "combination(player.hand)"),
    "M28": ("Straight: run", "Straight: run it.rank or it.rank mod 12"),
    "M29": ("count(me.field) < 3", "yes"),
    "M30": ("character.engaged = no", "nothing"),
    "M31": ("value damage(card) = card.motifs", "value damage(card) = 1"),
    "M32": ("wound(winner)", "nothing"),
    "M33": ("card.engaged = yes", "nothing"),
    "M34": ("require empty(character.gear)", "require yes"),
    "M35": ("items = yes, specials = yes, triangles = yes", "items = yes, specials = yes"),
}


@pytest.mark.parametrize("rule", [f"M{number}" for number in range(1, 36)])
def test_an_example_fails_without_its_rule(rule):
    words, replacement = WITHOUT[rule]
    assert TEXT.count(words) == 1
    rulebook = Rulebook(dsl.Source("edited.rules", TEXT.replace(words, replacement)))
    lines = {each.line for each in rulebook.outline.examples if rule in each.name.split()}
    assert lines
    assert not all(result.passed for result in run_examples(rulebook, lines))
