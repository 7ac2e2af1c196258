"""Small rulebooks written in a test, and ways to play and read them."""

from textwrap import dedent

import dsl
from interpreter import Rulebook

HEADING = """
game "Test"
players 2 to 3
cards Number: every rank from 1 to 6, named "No. {rank}"
"""


def rulebook(text):
    """The heading comes last, so that the text's first line is line 1."""
    return Rulebook(dsl.Source("test.rules", dedent(text).lstrip("\n") + HEADING))


def line_of(book, words):
    (line,) = (n for n, text in enumerate(book.source.text.splitlines(), 1) if words in text)
    return line


def decision(game, seat):
    (found,) = (each for each in game.decisions if each.player == seat)
    return found


def answer(game, seat, *labels):
    for label in labels:
        game.choose(decision(game, seat).find(label))
    return game


def labels(game, seat):
    return [choice.label for choice in decision(game, seat).choices]


def names(game, key, reader="all"):
    (zone,) = (zone for zone in game.view(reader)["zones"] if zone["key"] == key)
    return [card["name"] for card in zone["cards"]]


def track(game, name, owner=None, reader="all"):
    tracks = game.view(reader)["tracks"]
    (value,) = (each["value"] for each in tracks if (each["name"], each["owner"]) == (name, owner))
    return value


def log(game, reader):
    return "\n".join(game.view(reader)["log"])


def samples(game, seat, count=30):
    return [game.sample(seat, seed) for seed in range(count)]
