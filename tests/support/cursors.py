"""A small invented rulebook, and cursors in it: a `‸` marks the place."""

import dsl

RULES = """\
game "Potions"
players 2
option mode = calm or wild
option dose = 2

kind Type: Feu, Eau

cards Potion
  | name       | type | power | traits       |
  | Thé vert   | Eau  | 1     | Tolérance(2) |
  | Café       | Feu  | 3     | Élan         |
  | Eau de vie | Feu  | 5     |              |
  track wounds = 0

zone stock hidden
track pot = 0
each player
  zone hand private
  zone field active
  track health = 10

value strength(card) = card.power + dose

setup
  create every Potion in stock
  move "Café" to p1.hand

play
  turns from p1
    round

phase round
  "One player's go."
  let bonus = 1
  take drink or pass
  say "🍷 é {me.health} and {bonus}, health"
  pot += bonus

action drink(card from me.hand)
  hit(card, strength(card))

event hit(card, amount: number)
  rival.health -= amount

trait Tolérance(points: number) is resistance
  "Takes {points} less."
  before hit if card == this
    amount -= points

trait Élan
  change power by 1 if card.type == Feu

variant storm if mode == wild
  phase round
    me.health += pot

end when any(players where it.health <= 0)

example "Drinking hurts"
  with mode = calm
  given p1.hand holds "Thé vert"
  run round as p1
  p1 chooses drink, "Thé vert"
  expect p2.health == 7
"""


def cursor(marked, text=RULES):
    """The document, line and column of `marked`, which must stand in the text."""
    plain = marked.replace("‸", "")
    assert plain in text
    return typed(plain, marked, text)


def typed(old, new, text=RULES):
    """The same, once `old` has been replaced by `new`."""
    assert old in text
    before, after = text.replace(old, new, 1).split("‸")
    lines = before.split("\n")
    return parsed(before + after), len(lines), len(lines[-1]) + 1


def parsed(text):
    return dsl.parse(dsl.Source("potions.rules", text))


def lines_of(spans, text=RULES):
    return [text.split("\n")[span.line - 1].strip() for span in spans]
