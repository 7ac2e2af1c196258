import pytest

from interpreter.catalogue.play import PHRASES
from interpreter.engine.tracing.messages import Phrase
from tests.support.small_rulebooks import COMPONENTS, labels, play, start

WAIT = '\n  as p1\n    choose "Wait"\n      "On"\n'
MANY = COMPONENTS + 'cards Pip: every n from 1 to 30, named "Pip {n}"\n'


def log(statements, reader, components=COMPONENTS):
    body = "".join(f"\n  {statement}" for statement in statements)
    return start(f"play{body}{WAIT}", components).view(reader)["log"]


def test_every_phrase_has_words_and_no_words_are_left_over():
    assert {key.partition(".")[0] for key in PHRASES} == {phrase.value for phrase in Phrase}
    assert all(phrase.value in PHRASES for phrase in Phrase)


@pytest.mark.parametrize(
    ("reader", "drawn", "hit"),
    [
        (0, "Cat", "Cat"),
        ("all", "Cat", "Cat"),
        (1, "A card", "A face-down card"),
        (None, "A card", "A face-down card"),
    ],
)
def test_a_card_is_named_only_to_those_who_know_it(reader, drawn, hit):
    statements = [
        "create [Cat, Cat] in stock",
        "shuffle stock",
        "move 1 from stock to p1.hand",
        "move p1.hand to p1.field face down",
        'say "{top(p1.field)} is hit."',
    ]
    assert log(statements, reader)[2:] == [
        f"{drawn} goes from the stock to Player 1's hand.",
        f"{drawn} goes from Player 1's hand to their field, face down.",
        f"{hit} is hit.",
    ]


def test_unseen_cards_are_counted_after_the_known_ones():
    statements = [
        "create every Beast in stock",
        "shuffle stock",
        "move 2 from stock to p1.hand",
        "create Ant in p1.field",
        'say "{cards(p1.hand) + cards(p1.field)}; {cards(stock)}; {cards(p2.hand)}"',
    ]
    assert log(statements, 1)[-1] == "Ant and 2 other cards; 2 cards; nothing"


def test_many_cards_are_counted_and_a_long_list_is_cut():
    lines = log(["create every Pip in p1.field", 'say "{cards(p1.field)}"'], 0, MANY)
    listed = ", ".join(f"Pip {n}" for n in range(1, 16))
    assert lines == ["30 cards are put in Player 1's field.", f"{listed} and 15 more"]


@pytest.mark.parametrize(
    ("ending", "line"),
    [
        ('p2 wins "Too bad."', "The game is over. Too bad. Player 2 wins."),
        ('p2 wins "Most tricks"', "The game is over. Most tricks. Player 2 wins."),
        ("everyone wins", "The game is over. Player 1 and Player 2 win."),
        ("nobody wins", "The game is over. Nobody wins."),
    ],
)
def test_the_last_line_names_the_winners(ending, line):
    assert start(f"play\n  {ending}\n").view(None)["log"] == [line]


def test_a_track_says_what_it_was():
    lines = log(["p1.points += 3", "pot = 2"], None, COMPONENTS + "track pot = 0\n")
    assert lines == ["Player 1's points: 3 (was 0).", "Pot: 2 (was 0)."]


def test_a_designers_text_stays_text():
    odd = "{{0}} \x1b[2J \u202e"
    rules = f'play\n  say "{odd}"\n  as p1\n    choose "{odd}"\n      "{odd}"\n'
    game = start(rules.replace("}}", "}"), names=["\x1b[2J"])
    shown = "{0} \ufffd[2J \ufffd"
    assert [*game.view(0)["log"], game.decision.prompt, *labels(game.decision)] == [shown] * 3
    assert game.view(0)["players"][0]["name"] == "\ufffd[2J"


def test_a_prompt_for_several_cards_says_how_many_and_which_so_far():
    game = start("""
        play
          create every Beast in p1.hand
          as p1
            choose 1 to 3 cards from me.hand "Lay which?"
            move cards to me.field
    """)
    assert game.decision.prompt == "Lay which? Pick 1 to 3."
    assert play(game, "Bee").decision.prompt == "Lay which? Pick 1 to 3. So far: Bee."
