"""How the cost grows with the turns, the stock, the traits in play and the number of games."""

import subprocess
import sys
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

MEMORY_HELD = """
import gc, sys
from interpreter import load
from interpreter.lab.matches import Match
from tests.support.tallies import tally
hearts = load("hearts")
match = Match(hearts, hearts.outline.settle(None, None, {"passing": False}))
totals = tally(match, 1, int(sys.argv[1]))
gc.collect()
print(sys.getallocatedblocks())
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


def memory():
    """The blocks that Python still holds after each number of games, in a fresh process."""
    commands = ([sys.executable, "-c", MEMORY_HELD, str(games)] for games in (100_000, 1_000))
    return tuple(int(subprocess.check_output(command)) for command in commands)


BENCHMARKS = [
    Benchmark("scaling: 10,000 turns / 1,000", 12, partial(against_the_defaults, length=5000)),
    Benchmark("scaling: a stock of 10,000 / 1,000", 12, partial(against_the_defaults, packs=200)),
    Benchmark("scaling: 20 idle traits / none", 1.05, idle_traits),
    Benchmark("memory: 100,000 games of Hearts / 1,000", 1.05, memory, unit="blocks"),
]
