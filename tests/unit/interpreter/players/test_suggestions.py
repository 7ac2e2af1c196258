"""A suggestion reads only what the seat knows, and a piped game gets one in words."""

from interpreter.players.suggestions import suggest_picks
from interpreter.records.saves import read_save
from tests.support.commands import cardwright, write_rules
from tests.support.small_rulebooks import start
from tests.support.web_games import RULES

GUESS = """
setup
  create every Beast in stock
  shuffle stock
play
  as p1
    choose guess from 1 to 4
    if top(stock).power == guess: me.points = 1
scoring
  "Points": me.points
"""


def test_a_suggestion_is_the_same_whatever_the_unseen_cards_are():
    games = [start(GUESS, seed=seed) for seed in range(12)]
    tops = {game.view("all")["zones"][0]["cards"][-1]["name"] for game in games}
    assert len(tops) == 4
    assert len({suggest_picks(game, 0) for game in games}) == 1


def test_a_seat_that_is_not_asked_gets_none():
    assert suggest_picks(start(GUESS), 1) == ()


def test_the_line_player_suggests_a_whole_choice_and_waits(tmp_path):
    rules, save = write_rules(tmp_path, RULES["prize"], ""), tmp_path / "save"
    ran = cardwright("play", rules, "--save", save, typed=["suggest", "2", "hint"])
    assert (
        "> suggest\nSuggested: lay (type 2), then Cat. It won about 10 in 10 trial games.\n> 2\n"
        in ran.out
    )
    assert "> hint\nSuggested: Cat (type 3). " in ran.out
    saved = read_save(save)
    assert ([move.label for move in saved.moves], saved.seats) == (["lay"], ("human", "search"))


def test_a_game_against_bots_is_the_same_with_suggestions_or_a_break(tmp_path):
    rules = write_rules(tmp_path, RULES["shuffled"], "")

    def played(name, *typed):
        table = "--seats", "human,search:7,random", "--seed", 3
        cardwright("play", rules, *table, "--save", tmp_path / name, typed=typed)
        return tmp_path / name

    plain, helped = played("plain", *"1111"), played("helped", *["suggest", "1"] * 4)
    cardwright("play", "--resume", broken := played("broken", *"11"), typed="11")
    assert read_save(plain) == read_save(helped) == read_save(broken)
    assert (len(read_save(plain).moves), read_save(broken).seats[1]) == (12, "search:7")
