"""`none`, wherever a rulebook can put it, either plays or is a fault with its line."""

import pytest

from interpreter import PlayFault
from tests.support.engine_games import answer, log, rulebook

TABLE = """
    teams 2
    kind Suit
      | name | weight | prey |
      | Sun  | 1      | Moon |
      | Moon | 2      |      |
    cards Odd
      | name  | suit | might | cry  | traits |
      | Blank |      |       |      | Keen   |
      | Full  | Sun  | 1     | Ha   |        |
    pattern Set: at least 2, same it.rank
    pattern Suited: same it.suit, run it.suit.weight
    ranking poker of 2 by it.rank
      Pair: groups 2
      High_card
    comparison strength of card
      higher it.rank
    zone stock public active
    zone pile public
    track pot = 0
    track flag = no
    track omen: text = "Calm"
    track no_card: card = none
    track no_player: player = none
    track no_zone: zone = none
    track no_suit: Suit = none
    track no_trait: trait = none
    track no_text: text = none
    track no_team: team = none
    each team
      track bank = 0
    each player
      zone hand private
      groups melds public
      track bid = 0 from 0 to 3 private
    each card
      zone gear public
      track wounds = 0
    trait Keen
      after hit if card == this: pot += 1
    trait Heavy(load: number)
      after hit: pot += load
    event hit(card): nothing
    action deploy(card from me.hand): move card to pile
    forbid hit if flag and card.rank > 1
    scoring
      "Bid": me.bid
    setup
      create every Number in stock
      create every Odd in pile
"""

LINES = """
give p1 no_trait ; give no_card Keen ; give no_player Keen ; remove Keen from no_card
reveal no_card ; reveal [no_card] ; reveal no_player.bid ; reveal no_zone
show no_card to p1 ; show [no_card] to p1 ; show stock to no_player ; show stock to [no_player]
tell no_player "Hello." ; tell [no_player] "Hello." ; say "{no_text} {no_trait} {no_team}"
say "{no_card} {no_player} {no_zone} {no_suit} {[no_card]} {[no_player]} {[no_trait]}"
no_player wins ; [no_player, p1] wins ; no_team wins ; eliminate no_player ; shuffle no_zone
sort no_zone by it.rank ; move no_card to pile ; move [no_card] to pile ; move stock to no_zone
move 1 from no_zone to pile ; deal 1 from stock to [no_zone] ; move stock to new no_player.melds
move [no_card] to new p1.melds ; create "Full" in no_zone ; no_card.wounds += 1
no_team.bank += 1 ; pot = count(no_team.players) ; pot = score(no_player) ; pot = no_suit.weight
pot = top(stock).might + 1 ; pot = first(pile).might + 1 ; pot = count(traits(no_card))
pot = count(leftover([no_card] forming Set)) ; pot = count(best([no_card] by strength))
flag = [no_card] forms Set ; flag = pile forms Suited ; flag = poker([no_card]) > poker(stock)
flag = no_player can deploy ; flag = can hit(no_card) ; flag = no_card beats no_card by strength
flag = no_card has Keen ; flag = no_player has Keen ; flag = no_card is Odd
flag = no_text == omen ; flag = omen in [no_text] ; flag = no_player did deploy this game
flag = no_player.eliminated ; flag = no_trait is Keen ; hit(no_card) ; as no_player: nothing
for each player from no_player: nothing ; for each player in [no_player]: nothing
together for each player in [no_player]: me.bid = 1 ; ignore Keen of no_card this game
change no_card.might by 1 this game ; omen = no_text ; omen = "{first(pile).cry}"
choose card from [no_card, top(stock)] ; choose player from [no_player, p1]
choose zone from [no_zone, pile] ; choose suit from [no_suit, Sun]
choose secretly card from [no_card] ; choose 2 cards from [no_card, top(stock)]
choose cards from stock + [no_card] forming Set ; choose card from stock joining no_zone
show stock to p1 while no_card.rank > 1
choose trait from [no_trait] ; choose word from [no_text] ; choose team from [no_team]
"""
STATEMENTS = [each for line in LINES.strip().splitlines() for each in line.split(" ; ")]


@pytest.fixture(scope="module", params=["", "after move: pot += 1"], ids=["plain", "hooked"])
def start(request):
    offers = "".join(
        f'          "{number}"\n            {statement}\n'
        for number, statement in enumerate(STATEMENTS)
    )
    play = f"""
    {request.param}
    play
      as p1
        choose "Which?"\n{offers}
        choose number from 1 to 2
    """
    return rulebook(TABLE + play).start(players=2, seed=1)


@pytest.mark.parametrize("statement", STATEMENTS)
def test_none_never_reaches_python(start, statement):
    game = start.clone()
    try:
        answer(game, 0, str(STATEMENTS.index(statement)))
        for _ in range(3):
            for reader in (0, 1, "all"):
                game.view(reader)
            if game.decision is not None:
                assert all(choice.label for choice in game.decision.choices)
                game.sample(1, seed=1)
                game.choose(0)
    except PlayFault as fault:
        assert statement in str(fault)


def test_revealing_the_track_of_none_reveals_nobody_s(start):
    game = start.clone()
    answer(game, 0, str(STATEMENTS.index("reveal no_player.bid")))
    assert not [line for line in log(game, 1) if "bid" in line]
