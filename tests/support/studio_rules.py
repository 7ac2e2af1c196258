"""The rulebook that the tests of the studio edit."""

RULES = """\
game "Duel 🂡"
players 2

option stake = 1 from 1 to 9
  "What the better card earns."

cards Blade
  | name  | power |
  | Épée  | 3     |
  | Dague | 1     |

each player
  zone hand private
  zone shown public
  track points = 0

setup
  for each player
    create every Blade in me.hand

play
  repeat 2 times
    for each player
      choose card from me.hand
      move card to me.shown
      me.points += card.power * stake

scoring
  "Points": me.points

example "The sword earns 3"
  run setup
  run play
  p1 chooses "Épée"
  expect p1.points == 3
"""
