"""Small invented rulebooks, each made to show one thing about the server."""

from tests.support.small_rulebooks import COMPONENTS

_DEAL = """
setup
  for each player
    create every Beast in me.hand
scoring
  "Points": me.points
"""

RULES = {
    "turns": f"""{COMPONENTS}{_DEAL}
option bonus = 0 from 0 to 5
ruling ties = shared or none
  "Who wins a tie?"
preset generous: bonus = 5
require bonus != 3 "Three is unlucky."

play
  turns from p1 until count(me.hand) == 0
    take lay or pair

action lay(card from me.hand)
  "Lay one card."
  require card.power < 4 or count(me.hand) == 1 "The Dog goes last."
  move card to me.field
  me.points += card.power + bonus

action pair(first from me.hand, second from me.hand where it.power > first.power)
  move first to me.field
  move second to me.field
""",
    "prize": f"""{COMPONENTS}{_DEAL}
play
  as p1
    take rest or lay
  p2.points = 2

action rest
  nothing

action lay(card from me.hand)
  move card to me.field
  if card.power == 3: me.points = 5
""",
    "shuffled": f"""{COMPONENTS}{_DEAL}
play
  for each player
    shuffle me.hand
  turns from p1 until count(me.hand) == 0
    choose card from me.hand
    move card to me.field
""",
    "together": f"""{COMPONENTS}{_DEAL}
play
  repeat 2 times
    together for each player
      choose card from me.hand
      move card to me.field face down
      me.points += 1
""",
    "secrets": f"""{COMPONENTS}
setup
  create every Beast in stock
  shuffle stock
  move 3 from stock to p2.hand
play
  repeat 2 times
    together for each player
      if me == p2
        choose 2 shown from me.hand
        move shown to me.hand
      otherwise
        choose "Ready?"
          "Yes": nothing
          "No": nothing
    as p2
      choose card from me.hand
      move card to me.field face down
""",
    "looping": f"""{COMPONENTS}{_DEAL}
play
  as p1
    choose card from me.hand
    move card to me.field
  repeat
    shuffle stock
""",
    "timed": f"""{COMPONENTS}{_DEAL}
play
  turns from p1 until count(me.hand) == 0
    choose card from me.hand
    move card to me.field
    me.points = clock
""",
    "pictured": f"""{COMPONENTS}{_DEAL}
look picture = "art/ant.png" if it.power == 1
look picture = "../outside.png" if it.power == 2
look picture = "link.png" if it.power == 3
look picture = "pictured.rules"
play
  as p1
    choose card from me.hand
    move card to me.field
""",
}


def write_all(folder):
    folder.mkdir()
    for name, text in RULES.items():
        (folder / f"{name}.rules").write_text(text, encoding="utf-8")
    return folder
