"""How the cost grows with the turns, the stock and the traits in play."""

from functools import partial

import dsl
from interpreter import Rulebook
from tests.benchmarks.timing import Benchmark, compare

ROUNDS = 21

RULES = """
game "Scaling"
players 2
option length = 500 from 1 to 100000
option packs = 20 from 1 to 1000
option idlers = 0 from 0 to 100

cards Number: every rank from 1 to 50, named "No. {rank}"
cards Idler
  | name  | traits |
  | Idler | Idle   |

zone stock hidden
zone field public active
each player
  zone hand private
  track points = 0

setup
  repeat packs times: create every Number in stock
  repeat idlers times: create every Idler in field
  shuffle stock
  deal 5 from stock to players.hand

play
  repeat length times
    for each player
      move 1 from stock to me.hand
      choose card from me.hand
      discard(card)
  rest

event discard(card)
  me.points += card.rank
  move card to bottom of stock

event rest
  nothing

trait Idle
  after rest
    p1.points += 1
"""


def playing(options):
    rulebook = Rulebook(dsl.Source("scaling.rules", RULES))

    def play():
        game = rulebook.start(options=options, seed=1)
        while game.result is None:
            game.choose(0)

    return play


def against_the_defaults(**options):
    return compare(playing(options), playing({}), rounds=ROUNDS)


def idle_traits():
    """In a long game, so that making their cards does not count."""
    return compare(
        playing({"length": 3000, "idlers": 20}), playing({"length": 3000}), rounds=ROUNDS
    )


BENCHMARKS = [
    Benchmark("scaling: 10,000 turns / 1,000", 12, partial(against_the_defaults, length=5000)),
    Benchmark("scaling: a stock of 10,000 / 1,000", 12, partial(against_the_defaults, packs=200)),
    Benchmark("scaling: 20 idle traits / none", 1.05, idle_traits),
]
