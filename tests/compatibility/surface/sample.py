"""Small invented rulebooks whose games fill every key of every report."""

from pathlib import Path

GAME = """\
game "Sample"
  "Lay two cards."
players 2 to 4
clock 5 seconds a round
option bonus = 0 from 0 to 4
  "What each card adds."
option crews = no
option rounds = 2 from 1 to 9
option trouble = none_at_all or fault or stall
ruling reward = 1 or 3
  "What is a point of power worth?"
ruling spare = 0 from 0 to 1
  "What is a card in hand worth?"
preset generous: bonus = 2, players = 2
  "Cards are worth more."
require bonus != 4 "Four is too much."
variant crewed if crews
  teams 2
  each team
    zone won
    track flags = 0

cards Beast
  | name | power | traits |
  | Ant  | 1     | Sting  |
  | Bee  | 2     |        |
  | Cat  | 3     |        |
  | Dog  | 4     |        |
  track wounds = 0
  zone gear
cards Ghost: Wisp
cards Wild: Joker
look colour = "red"
look emoji = "🐜"
look corner = "{it.power}"
look turned = it.wounds > 0
look picture = "ant.png"

zone stock hidden stacked
each player
  zone hand private
  zone field public active
  groups melds
  track points = 0
  track plans: list of number private
  display "Cards": count(me.hand)

pattern Pair: exactly 2, same it.power, wild it is Joker
trait Sting
  "Scores when laid."
  after lay if card == this: me.points += 1
trait Calm
  "Does nothing."
event bless: p1.points += 1
value worth(card) = card.power * reward + bonus

setup
  for each player
    create every Beast in me.hand
    shuffle me.hand
    move 1 from me.hand to stock
    give me Calm
  give table Calm

play
  repeat rounds times: round
  if p1.points == 99: bless
  if p1.points == p2.points + 1: nobody wins "Too close."
  end "Two rounds are played."

phase round
  for each player: turn

phase turn: take lay or rest or meld

action lay(card from me.hand)
  require card.power < 4 "The Dog stays in hand."
  move card to me.field
  me.points += worth(card)
  if trouble == fault and card.power == 3: me.points += top(card.gear).power
  if trouble == stall and card.power == 3: repeat: take rest

action rest: nothing

action meld
  require me.points < 0 "Not yet."
  nothing

scoring
  "Points": me.points
  "Hand": spare * count(me.hand)
measure "Laid": count(me.field)
measure "Ant laid": "Ant" in players.field

example "A Bee scores 2"
  given p1.hand holds "Bee"
  run take lay as p1
  p1 chooses "Bee"
  expect p1.points == 2
"""

# Its opening shows all that a view can hold.
SHOWCASE = """\
extends "game.rules"
setup
  create every Beast in p1.hand
  create "Joker" in p1.hand
  create "Wisp" in top(p1.hand).gear
  create "Bee" in p2.field
  give top(p2.field) Calm
  give p1 Calm
  give table Calm
  p2.plans += 1
play
  as p1
    choose cards from me.hand forming Pair
    move cards to new me.melds
  together for each player
    choose card from me.hand + me.field
    me.points += card.power
    choose zone from players.melds
    say "{zone}"
"""

STUCK = """\
game "Stuck"
players 2
zone pile
play
  as p1
    choose number from [1]
    move number from pile to pile
"""


def write_samples(name):
    folder = Path(name)
    texts = {
        "game": GAME,
        "showcase": SHOWCASE,
        "changed": GAME.replace("card.power * reward", "card.power * reward * 2").replace(
            "| Dog  | 4 ", "| Dog  | 5 "
        ),
        "broken": GAME.replace("worth(card)\n", "wroth(card)\n"),
        "stuck": STUCK,
        "faulty": GAME.replace("none_at_all or fault", "fault or none_at_all"),
    }
    for stem, text in texts.items():
        (folder / f"{stem}.rules").write_text(text, encoding="utf-8")
    (folder / "ant.png").write_bytes(b"")
    return folder
