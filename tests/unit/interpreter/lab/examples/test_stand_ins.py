"""Stand-ins serve their own example, and are no part of the game or of any other example."""

import pytest
from attrs import evolve

import dsl
import interpreter
from dsl.checker import build
from interpreter.engine.machine import Machine
from interpreter.lab.examples import verdicts
from interpreter.lab.examples.positions import start_example
from interpreter.lab.examples.verdicts import run_examples

RULES = """\
game "Menagerie"
players 2

kind Clan
  | name | rank | foe  |
  | Reed | 1    | Moss |
  | Moss | 2    | Reed |
cards Beast
  | name  | clan | size | tame | traits    |
  | Ant   | Reed | 1    | yes  |           |
  | Bee   | Reed | 2    | no   | Armour(1) |
  | Cat   | Moss | 3    | yes  |           |
  | Joker | Moss | 0    | no   |           |
  column rank = it.clan.rank
  column weight = it.size * 10
  column share = 12 / (it.size + 1 - it.clan.rank * 4)
  track wounds = 0
cards Tool
  | name | size |
  | Axe  | 9    |

zone stock hidden
each player
  zone hand private
  zone field active
  groups melds
  track points = 0

trait Armour(points: number)
  before hit if card == this
    amount -= points
trait Giant
  change size by 5 if card == this

pattern Row: at least 3, run it.size, wild it.name == "Joker"
ranking Hands of 3 by it.size
  wild it.name == "Joker"
  Straight: run
  Pair: groups 2
  High

event hit(card, amount: number)
  card.wounds += amount

setup
  create every Beast in stock
  shuffle stock
  deal 2 from stock to players.hand
play
  for each player: turn
phase turn
  take lay or pass
action lay(card from me.hand)
  move card to me.field
  me.points += card.size
scoring
  "Points": me.points
"""


def with_examples(*examples):
    written = (f'example "Number {n}"\n  ' + "\n  ".join(x) for n, x in enumerate(examples))
    return interpreter.Rulebook(dsl.Source("m.rules", RULES + "\n".join(written)))


def failures(*examples):
    rulebook = with_examples(*examples)
    return [each.failure and each.failure.expected for each in run_examples(rulebook)]


HOLDING = {
    "columns, traits and tracks": [
        'given p1.field holds a Beast "Wall" with size = 6, wounds = 2, traits = Armour(3)',
        'run hit("Wall", 5)',
        'expect "Wall".wounds == 4 and "Wall".size == 6 and "Wall" has Armour',
    ],
    "what is left out is empty": [
        'given p1.field holds a Beast "Plain"',
        'expect "Plain".size == 0 and not "Plain".tame and empty("Plain".traits)',
        'expect "Plain".clan not in every Clan and "Plain".clan.foe == none',
    ],
    "each has its own settings, and they keep their order": [
        'given p1.hand holds a Beast "A" with wounds = 1, "Ant", an Tool "B" with size = 2',
        'given p1.hand holds "A", "Bee" with wounds = 7',
        'expect p1.hand == ["A", "Ant", "B", "A", "Bee"] and p1.hand.wounds == [1, 0, 0, 7, 7]',
        'expect "B" is Tool and "A" is Beast and "A" is not Tool and "B".size == 2',
    ],
    "filler and copies": [
        "given stock holds 2 Beasts with size = 4, 1 Beast face down",
        'given p1.hand holds 2 Beasts "Twin"',
        'expect stock == ["Beast 1", "Beast 2", "Beast 3"] and stock.size == [4, 4, 0]',
        'expect p1.hand == ["Twin", "Twin"]',
    ],
    "rows of a kind, and columns that are worked out": [
        'given a Clan "Oak" with rank = 7, a Clan "Elm" with foe = "Oak"',
        'given a Beast "Later" with clan = "Oak", size = 2',
        "expect empty(stock)",
        'run create "Later" in stock',
        'expect "Later".rank == 7 and "Later".weight == 20 and "Elm".foe == "Oak"',
    ],
    "a column that cannot be worked out is empty": [
        'given stock holds a Beast "Odd" with size = 3, clan = Reed',
        'expect "Odd".share == 0',
    ],
    "a stated column stays, while one that is worked out follows a change": [
        'given p1.field holds a Beast "Stated" with weight = 3, traits = Giant',
        'given p1.field holds a Beast "Free" with size = 1, traits = Giant',
        'expect "Stated".weight == 3 and "Free".weight == 60',
    ],
    "it hides a real card": [
        'given p1.hand holds a Beast "Ant" with size = 8',
        "run turn as p1",
        'p1 chooses lay, "Ant"',
        "expect p1.points == 8",
        'p2 sees "Ant"',
    ],
    "it is in no table": [
        'given p1.hand holds a Beast "Extra"',
        "run create every Beast in stock",
        'expect stock == ["Ant", "Bee", "Cat", "Joker"] and count(every Clan) == 2',
        'p2 does not see "Extra"',
    ],
    "patterns and rankings": [
        'given p1.melds holds "Bee", "Cat", a Beast "Four" with size = 4 forming Row',
        'given p1.hand holds a Beast "Twin" with size = 3, "Cat", "Ant"',
        "expect first(p1.melds).pattern == Row and Hands(first(p1.melds)) is Straight",
        "expect Hands(p1.hand) is Pair",
    ],
    "a wild card stands for no stand-in": [
        'given a Beast "Six" with size = 6',
        'given p1.hand holds a Beast "Five" with size = 5, a Beast "Seven" with size = 7, "Joker"',
        "expect not (p1.hand forms Row) and Hands(p1.hand) is not Straight",
    ],
}


def test_stand_ins_serve_side_by_side_in_one_compilation(monkeypatch):
    built = []
    monkeypatch.setattr(
        verdicts, "Machine", lambda *args, **kw: built.append(args) or Machine(*args, **kw)
    )
    assert dict(zip(HOLDING, failures(*HOLDING.values()), strict=True)) == dict.fromkeys(HOLDING)
    assert len(built) == 1


def test_each_example_has_its_own_card_of_a_name():
    def sized(size, expected):
        return [
            f'given stock holds a Beast "Ant" with size = {size}',
            f'expect "Ant".size == {expected}',
        ]

    real = ['given stock holds "Ant"', 'expect "Ant".size == 1']
    found = failures(sized(5, 5), real, sized(6, 6), sized(7, 5))
    assert found == [None, None, None, '"Ant".size == 5']


def test_the_rules_are_built_as_they_are_without_stand_ins():
    rulebook = with_examples(*HOLDING.values())
    document, settings = rulebook.document, rulebook.outline.settle()
    game = build(document, settings)
    tested = build(document, settings, [each.line for each in rulebook.outline.examples])
    assert [face.name for face in game.faces] == [
        "Reed",
        "Moss",
        "Ant",
        "Bee",
        "Cat",
        "Joker",
        "Axe",
    ]
    assert tested.faces[:7] == game.faces
    assert all(face.stand_in for face in tested.faces[7:])
    same = {name: getattr(game, name) for name in ("faces", "columns", "examples", "texts")}
    assert evolve(tested, **same) == game


@pytest.mark.parametrize("seed", range(3))
def test_a_seed_deals_the_same_cards_beside_stand_ins(seed):
    dealt = ["run setup", "expect p1.hand == {0} and p2.hand == {1}"]
    zones = with_examples().start(seed=seed).view("all")["zones"]
    hands = [[c["name"] for c in zone["cards"]] for zone in zones if zone["name"] == "hand"]
    lists = (str(hand).replace("'", '"') for hand in hands)
    steps = [f"with seed = {seed}", 'given a Beast "Extra"', dealt[0], dealt[1].format(*lists)]
    assert failures(steps) == [None]


def test_a_game_can_start_from_a_position_with_stand_ins():
    game = start_example(with_examples(HOLDING["it hides a real card"]), "Number 0")
    for label in ("lay", "Ant"):
        game.choose(next(x for x in game.decision.choices if label.lower() in x.label.lower()))
    assert game.result.scores[0] == 8
