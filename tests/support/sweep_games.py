"""Small invented games whose figures can be worked out by hand."""

from fractions import Fraction
from itertools import product

import dsl
from interpreter import Rulebook

DICE = """\
game "Dice"
players 2 to 3
option handicap = 0 from -20 to 40
option rounds = 1 from 1 to 200
ruling ties = shared or to_second
  "Who wins a tie?"
ruling colour = red or blue
  "What colour is the die?"
require handicap != 13 "Thirteen is unlucky."
value head_start = 4
each player
  track points = 0
play
  p1.points = head_start
  p2.points = handicap
  repeat rounds times
    for each player
      wait
  for each player
    me.points += random(1 to 10)
  if ties == to_second and p1.points == p2.points: p2 wins
phase wait
  choose n from 1 to 2
scoring
  "Points": me.points
measure "Margin": p1.points - p2.points
measure "High roll": me.points > 8
"""
"""Each player rolls a ten-sided die. Player 1 begins and adds 4, and Player 2 adds the handicap."""

BEASTS = """\
| name    | power | traits      |
| Ant     | 2     |             |
| Bee     | 4     | Sting(0, 1) |
| Éléphant | 6     |             |
| Old cat | 8     | Purr(0)     |
"""

SHOWDOWN = """\
game "Showdown"
players 2
cards Beast
{table}
trait Sting(bonus: number, times: number)
  change power by bonus * times if card == this
trait Purr(bonus: number)
  change power by bonus if card == this
zone stock hidden
each player
  zone field public active
play
  create every Beast in stock
  shuffle stock
  deal 1 from stock to players.field
  for each player
    choose n from 1 to 2
scoring
  "Power": sum(me.field by it.power)
measure "Total": sum(stock + players.field by printed it.power)
""".format(table="".join(f"  {line}\n" for line in BEASTS.splitlines()).rstrip())
"""Each player is dealt one beast, and the stronger wins."""


def rulebook_of(text):
    return Rulebook(dsl.Source("game.rules", text))


def odds(lead):
    """The chances that a die with that lead wins, and ties."""
    margins = [a + lead - b for a, b in product(range(10), repeat=2)]
    return tuple(float(Fraction(n, 100)) for n in (sum(m > 0 for m in margins), margins.count(0)))


def is_near(figure, truth):
    """Within twice its 95% margin, which a true figure misses about once in 10,000."""
    return abs(figure.value - truth) <= figure.high - figure.low + 1e-9
