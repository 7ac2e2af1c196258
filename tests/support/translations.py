"""A small invented game, and ways to write and read its `.po` files."""

import polib

import dsl
from dsl.languages import speaking
from tests.support.commands import cardwright

MARKET = """\
game "Market"
  "Reach {goal} coins at a {pace} pace, with {count(every Fruit)} sorts of card."
players 2
option goal = 5 from 1 to 20
ruling pace = slow_and_steady or fast
  "How fast is it?"
require goal < 20 "A goal of {goal} is too far at a {pace} pace."
preset short: goal = 2

kind Size: Small, Large
cards Fruit
  | name  | price | motto           | ink     | size  |
  | Apple | 1     | Keeps you well. | red     | Small |
  | Pear  | 2     | Ripens late.    | #00aa00 | Large |
  look colour = ink
cards Coin: every size of Size, named "{size} coin"

zone stock hidden
zones stalls: 2, named stall
each player
  zone hand private
  track coins = 0
  track rich = no

setup
  create every Fruit in stock
  deal 1 from stock to players.hand
play
  for each player: take sell "Your turn."
action sell(card from my hand "Sell what?")
  "Sell a fruit."
  move card to stock
  my coins += card.price
  say "{me} sells {card} for {card.price}."
scoring
  "Coins": my coins

example "A far goal is refused"
  with goal = 20
  refused because "too far"
"""


def market(folder, text=MARKET):
    path = folder / "market.rules"
    path.write_text(text, "utf-8")
    return path


def translate(rules, translations, code="fr"):
    """Runs `translate`, and fills in the entries: each by its msgid, or its msgctxt and msgid."""
    assert cardwright("translate", rules, code).status == 0
    path = rules.with_suffix(f".{code}.po")
    file = polib.pofile(path, wrapwidth=0)
    entries = {(e.msgctxt, e.msgid) if e.msgctxt else e.msgid: e for e in file}
    for key, text in translations.items():
        entries[key].msgstr = text
    file.save(path)
    return path


def french(source):
    """The French of a rulebook, given by its path or its Source."""
    with speaking("fr"):
        return dsl.parse(source if isinstance(source, dsl.Source) else dsl.read(source)).translation
