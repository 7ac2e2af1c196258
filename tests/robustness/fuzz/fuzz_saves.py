"""Saved games, with odd entries or damaged, through `replay` and `play --resume`."""

import copy
import json
import random
import zlib
from functools import cache

import yaml

import dsl
from interpreter import Rulebook
from interpreter.api.autosave import saved_game
from interpreter.records.saves import SaveError, read_save
from interpreter.records.saves.writing import save_text
from tests.robustness.fuzz.fuzz_card_lists import YAML_ESCAPES, YAML_WORDS
from tests.robustness.fuzz.mutations import NUMBERS, ODDITIES, chances, spoil_word, spoilt
from tests.robustness.fuzz.target import Target
from tests.support.commands import cardwright

STAGES = ("refused", "read", "played")
RULES = """game "G"
players 2 to 3
option size = 2 from 1 to 3
preset big: size = 3
cards Beast from "beasts.csv"
zone pile
play
  create every Beast in pile
  for each player
    choose up to size cards from pile
    shuffle pile
  together for each player: choose n from 1 to 2
example "E"
  run play
"""
FILES = {"beasts.csv": "name\nAnt\nBee\n"}
KEYS = (
    "example",
    "finding",
    "undo",
    "clock",
    "chance",
    "key",
    "label",
    "player",
    "size",
    "players",
    "conceded",
    "winners",
)
EXTRAS = (
    *({"finding": "endless-game"}, {"finding": "x"}, {"example": 13}),
    *({"conceded": [1]}, {"conceded": [2], "winners": [1]}),
)
VALUES = (
    *(None, True, [], {}, [[]], [0], ["human"], {"player": 1, "undo": True}, 13, 2**64 - 1),
    *("", "big", "human", "random", "greedy", "search:1", "search:0", "search:", "endless-game"),
    *("/etc/x.csv", "../x.csv", "(bundled)/parts/x.rules", "beasts.csv#x", "done", "pile[0]"),
    *NUMBERS,
    *ODDITIES[:20],
)


@cache
def corpus():
    """A save after each move of a game, as text and as data."""
    game = Rulebook(dsl.Source("g.rules", RULES, FILES)).start(seed=1)
    texts = []
    while True:
        texts.append(save_text(saved_game(game, ["human", "random"])))
        if game.decision is None:
            return [(text, yaml.safe_load(text)) for text in texts]
        game.choose(0)


def _holders(data):
    if isinstance(data, dict | list):
        yield data
        for held in data.values() if isinstance(data, dict) else data:
            yield from _holders(held)


def structured(chance):
    """Sound YAML, since JSON is, with an entry or two changed, added or left out."""
    save = copy.deepcopy(chance.choice(corpus())[1])
    if chance.random() < 0.2:
        save |= chance.choice(EXTRAS)
    for _ in range(chance.choice((1, 1, 2))):
        holder = chance.choice([save, *_holders(save)])
        is_list = isinstance(holder, list)
        keys = range(len(holder)) if is_list else list(holder)
        new, way = copy.deepcopy(chance.choice(VALUES)), chance.random()
        if not keys or way < 0.2:
            if is_list:
                holder.append(copy.deepcopy(chance.choice([new, *holder])))
            else:
                holder[chance.choice(KEYS)] = new
            continue
        key = chance.choice(keys)
        if way < 0.35:
            del holder[key]
        elif way < 0.6 and isinstance(holder[key], str | int):
            holder[key] = spoil_word(str(holder[key]), chance)
        else:
            holder[key] = new
    if isinstance(save.get("moves"), list) and "move_count" in save:
        save["move_count"] = len(save["moves"])
    return "".join(
        f"{key}: {json.dumps(held, ensure_ascii=False)}\n" for key, held in save.items()
    ).encode()


def mutated(chance):
    return spoilt(chance.choice(corpus())[0], chance, (*YAML_WORDS, *YAML_ESCAPES))


def attempt(data, folder):
    (path := folder / "fuzzed.yaml").write_bytes(data)
    try:
        read_save(path)
    except SaveError as error:
        assert error.in_file(path.name).encode()
        return "refused"
    ways = (("replay",), ("replay", "--json"), ("replay", "--why"), ("play", "--resume"))
    ran = cardwright(*random.Random(zlib.crc32(data)).choice(ways), path, typed=["1"])
    assert ran.status in (0, 1) and bool(ran.err) == bool(ran.status), ran
    if ran.status == 0:
        read_save(path)  # Resuming has written it again.
    return "read" if ran.status else "played"


TARGETS = [
    Target("saves: structured", chances.map(structured), attempt, STAGES, 9),
    Target("saves: spoilt", chances.map(mutated), attempt, STAGES, 9),
]
