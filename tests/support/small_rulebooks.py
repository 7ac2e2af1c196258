"""Small invented rulebooks for tests of the API, and short ways to play and read them."""

from textwrap import dedent

import dsl
from interpreter import Rulebook

MINIMAL_GAME = 'game "G"\nplayers 2\nzone pile\nplay: for each player: choose n from 1 to 2\n'
COMPONENTS = """
game "Test"
players 2 to 3
cards Beast
  | name | power |
  | Ant  | 1     |
  | Bee  | 2     |
  | Cat  | 3     |
  | Dog  | 4     |
zone stock hidden
each player
  zone hand private
  zone field public active
  track points = 0
"""


def rulebook(rules, components=COMPONENTS):
    return Rulebook(dsl.Source("test.rules", dedent(components) + dedent(rules)))


def start(rules, components=COMPONENTS, seed=1, **settings):
    return rulebook(rules, components).start(seed=seed, **settings)


def line_of(book, words):
    """The number of the one line of the rulebook that holds `words`."""
    [number] = [n for n, line in enumerate(book.source.text.split("\n"), 1) if words in line]
    return number


def labels(decision):
    return [choice.label for choice in decision.choices]


def play(game, *answers):
    for answer in answers:
        game.choose(game.decision.find(answer))
    return game


def zone(view, key):
    [found] = [each for each in view["zones"] if each["key"] == key]
    return found


def names(view, key):
    return [card["name"] for card in zone(view, key)["cards"]]
