"""Every place that shows the rules shows them as the game is set up."""

import pytest

import dsl
from dsl.describing import Describer
from dsl.queries.hover_text import hover
from interpreter.api.rulebook import Rulebook
from interpreter.players.terminal.describing import rule_lines
from interpreter.players.web.tables.rulebooks import rules_json
from interpreter.publish.print.job import print_job
from interpreter.publish.print.options import PrintOptions
from interpreter.publish.text.game_page import page
from interpreter.publish.text.how_to_play import how_to_play
from tests.support.commands import cardwright

RULES = """\
game "Race"
  "Reach {goal} points."
players 2 to 4
option goal = 33
option mode = plain or wild_west
ruling survivors = go_back or stay
preset long: goal = 45
  "Up to {warning} and beyond."
value warning = goal - 5
kind Element
  | name | bonus |
  | Fire | 7     |
cards Beast
  | name  | power | traits  |
  | Imp   | 1     | Bite(2) |
  | Hydra | 9     | Regrow  |
zone stock
category attack "Used in a fight."
trait Bite(depth: number) is attack
  "Bites {depth} deep, of {goal}."
  "It lingers." if survivors == stay
trait Regrow
  "Grows a head."
setup: create every Beast where it.power < 5 or mode == wild_west in stock
phase round
  "A bell rings at {warning}, for {count(players)} players, in {mode}. Pay {X}."
  "Survivors stay in play." if survivors == stay
  "Survivors go back." if survivors == go_back
  nothing
after round if mode == wild_west
  "Tumbleweed passes."
  nothing
variant saloon if mode == wild_west
  "Doors swing."
  ruling doors = both or one
    "Which doors?"
  require players < 4 "The saloon seats three."
scoring
  "Heads": 1
  "Bounty": 2 if mode == wild_west
phase showdown
  "Draw at noon."
  give p1 Wanted
trait Wanted
  "Has a price."
after showdown
  "Dust settles."
  nothing
play
  if mode == wild_west: showdown
  round
"""
DOCUMENT = dsl.parse(dsl.Source("race.rules", RULES))


def on_page(settings):
    return page(DOCUMENT, "race", settings)


def in_booklet(settings):
    return repr(print_job(Rulebook(DOCUMENT.source), settings, PrintOptions(only="rules")).booklet)


def in_terminal(settings):
    return "\n".join(rule_lines(how_to_play(Describer(DOCUMENT, settings))))


def at_table(settings):
    return repr(rules_json(DOCUMENT, settings))


@pytest.mark.parametrize("shown", [on_page, in_booklet, in_terminal, at_table])
def test_the_rules_follow_the_settings(shown):
    usual = shown(DOCUMENT.outline.settle())
    changed = shown(DOCUMENT.outline.settle(3, "long", {"survivors": "stay", "mode": "wild_west"}))
    only_usual = ["33 points", "at 28, for 2 players, in plain", "Survivors go back", "of 33."]
    only_changed = ["45 points", "at 40, for 3 players, in wild west", "Survivors stay", "lingers"]
    only_changed += ["Up to 40", "Doors swing", "Tumbleweed", "Hydra", "Grows a head"]
    only_changed += ["Draw at noon", "Has a price", "Dust settles", "Heads, Bounty"]
    both = ["Pay {X}.", "Imp", "Fire", "Bites {depth} deep", "Used in a fight"]
    phrases = only_usual + only_changed + both
    assert [each for each in phrases if each in usual] == only_usual + both
    assert [each for each in phrases if each in changed] == only_changed + both


def test_a_ruling_is_asked_only_where_its_variant_is_on():
    wild = DOCUMENT.outline.settle(options={"mode": "wild_west"})
    for shown in (on_page, in_booklet, at_table):
        assert "Which doors?" in shown(wild)
        assert "Which doors?" not in shown(DOCUMENT.outline.settle())


def test_a_page_with_no_settings_also_has_the_other_variants():
    usual, others = on_page(None).split("## Other ways to play")
    for phrase in ("Doors swing", "Draw at noon", "Has a price", "Tumbleweed"):
        assert (phrase in usual, phrase in others) == (False, True)
    assert "- The saloon seats three." in usual
    assert "Up to 40 and beyond." in usual


def test_page_takes_settings_and_says_how_to_play_with_them(tmp_path):
    rules = tmp_path / "race.rules"
    rules.write_text(RULES)
    markdown = cardwright("page", rules, "--preset", "long", "--set", "survivors=stay").out
    assert "Reach 45 points." in markdown
    assert "--players 2 --preset long --set survivors=stay`" in markdown


def test_a_card_shows_the_lines_of_its_trait_that_hold():
    book = Rulebook(DOCUMENT.source)
    for answer, ending in (("go_back", ""), ("stay", " It lingers.")):
        [stock] = book.start(options={"survivors": answer}).view(0)["zones"]
        assert stock["cards"][0]["traits"][0]["description"] == f"Bites 2 deep, of 33.{ending}"


def test_hover_shows_what_players_read():
    note = hover(DOCUMENT, RULES.count("\n"), 4).note
    assert "A bell rings at 28, for 2 players, in plain. Pay {X}. Survivors go back." in note


def test_the_list_of_rulings_works_their_questions_out(tmp_path):
    rules = tmp_path / "race.rules"
    rules.write_text(RULES.replace("Which doors?", "Which doors, at {warning}?"))
    assert "Which doors, at 28?" in cardwright("rulings", rules).out


def test_a_decided_ruling_is_no_question_but_its_texts_follow_it():
    text = RULES.replace("go_back or stay", "stay or go_back, decided")
    document = dsl.parse(dsl.Source("r.rules", text))
    markdown = page(document, "r", document.outline.settle())
    assert "Survivors stay in play." in markdown
    assert "`survivors`" not in markdown
