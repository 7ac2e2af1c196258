"""Circles, equal items and the wording of texts. `conformance/` has what examples can show."""

from itertools import combinations, product

import pytest

from interpreter import PlayFault
from tests.support.small_rulebooks import labels, play, start

CIRCLES = {
    "a comparison": """
        comparison strong of Beast
          higher count(best(stock by strong))
        value trouble = count(best(stock by strong))
    """,
    "a comparison with exceptions": """
        comparison strong of Beast
          "Ant" beats "Dog"
          higher count(worst(stock by strong))
        value trouble = count(best(stock by strong))
    """,
    "one that runs out of steps first": """
        value trouble = count(1 to 50000) + (trouble if any(stock) otherwise 0)
    """,
    "a pattern and a change": """
        pattern Row: run it.power
        change power by 1 if stock forms Row
        value trouble = top(stock).power
    """,
    "a value in a pattern": """
        value level(card) = card.level if card.power > 0 otherwise 0
        pattern Row: run it.level
        value trouble = 1 if stock forms Row otherwise 0
    """,
    "a ranking": """
        ranking top_two of 2 by it.power
          Any
        set power to 1 if top_two(stock) is Any
        value trouble = top(stock).power
    """,
    "a face": """
        change power by max((every Beast).power)
        value trouble = first(every Beast).power
    """,
    "the score": """
        scoring
          "All": score(me)
        value trouble = score(p1)
    """,
    "what is allowed": """
        event hit(card): nothing
        forbid hit if can hit(card)
        value trouble = 1 if can hit(top(stock)) otherwise 0
    """,
    "what can be taken": """
        action rest
          require can rest
        value trouble = 1 if p1 can rest otherwise 0
    """,
    "an ignore": """
        trait Big
          change power by 1
        ignore Big for stock where it.power > 2
        setup: give table Big
        value trouble = top(stock).power
    """,
}
PLAY = """
        play
          create every Beast in stock
          p1.points = trouble
"""


@pytest.mark.parametrize("rules", CIRCLES.values(), ids=CIRCLES)
def test_every_circle_is_called_circular(rules):
    with pytest.raises(PlayFault) as raised:
        start(rules + PLAY)
    assert raised.value.code == "circular"


def outcomes(game):
    if game.decision is None:
        return {game.view(0)["log"][-2]}
    return set().union(*(outcomes(play(game.clone(), each)) for each in labels(game.decision)))


@pytest.mark.parametrize("dice", [(1, 1, 1), (2, 1, 2, 1), (3, 1, 3, 2, 3)])
@pytest.mark.parametrize("total", [2, 3, 6])
def test_the_picks_from_equal_numbers_are_those_of_the_dice_one_by_one(dice, total):
    game = start(f"""
        action keep(up to 3 picked from {list(dice)})
          require sum(picked) <= {total}
          say "{{sorted(picked)}}"
        play: as p1: take keep
    """)
    kept = (sorted(each) for size in range(4) for each in combinations(dice, size))
    expected = {"".join(map(str, each)) for each in kept if sum(each) <= total}
    assert {"".join(filter(str.isdigit, line)) for line in outcomes(game)} == expected


def test_a_repeated_text_leaves_the_keys_of_the_others_as_they_were():
    game = play(start('play: as p1: choose 2 words from ["up", "up", "down"]'), "up")
    assert [(c.key, c.label) for c in game.decision.choices] == [("text", "down"), ("text#2", "up")]


def test_a_card_that_is_listed_twice_is_picked_once():
    game = start("""
        play
          create every Beast in p1.hand
          as p1: choose 2 cards from me.hand + me.hand
    """)
    assert labels(play(game, "Ant").decision) == ["Bee", "Cat", "Dog"]


THINGS = ["-3", "yes", "none", "p2", "p2.team", "p1.field", "table_top", "top(p1.field)", "Big(2)"]
THINGS += ["first(p1.melds)", "[1, 2, 3]", "p1.hand.power", "pair(p1.field)", "pace", "Row"]
WORDED = """
    teams 2
    option pace = very_slow or fast
    zone table_top
    each player
      groups melds
    trait Big(size: number)
    pattern Row: run it.power
    ranking pair of 2 by it.power
      High_card
    setup
      create every Beast in p1.field
      move top(p1.field, 2) to new p1.melds
    play
"""


def test_a_text_equals_the_words_that_the_log_gives_it():
    def said(lines):
        rules = WORDED + "".join(f'      say "= {line}"\n' for line in lines)
        log = start(rules, players=2).view(0)["log"]
        return [line[2:] for line in log if line.startswith("= ")]

    words = said(f"<{{{thing}}}>" for thing in THINGS)
    assert len(set(words)) == len(THINGS)
    pairs = list(product(range(len(THINGS)), repeat=2))
    verdicts = said(f"{{«<{{{THINGS[a]}}}>» == «{words[b]}»}}" for a, b in pairs)
    assert verdicts == ["yes" if a == b else "no" for a, b in pairs]
