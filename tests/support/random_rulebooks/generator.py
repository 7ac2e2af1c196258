"""Generates the text of a well-typed rulebook at random."""

import re
from functools import partial
from itertools import count
from textwrap import indent
from typing import NamedTuple

from tests.support.random_rulebooks.phrases import COMPOUND, RISKY, SIMPLE
from tests.support.random_rulebooks.skeletons import COMPONENTS, DECLARATIONS, FILTERS

HOLE = re.compile(r"<([a-z][a-z_: ]*)>")
MAX_EXPRESSION_DEPTH = 3
MAX_BLOCK_DEPTH = 2

ALWAYS = frozenset({"create", "together", "might"})
GUARDED = ALWAYS | {"me", "this", "random", "stop", "return", "source", *DECLARATIONS}
"""A phrase that holds one of these words is used only where that word is allowed."""
NEEDS = {"rival": "me", "rivals": "me", "lay": "create", "new": "create"}


class Place(NamedTuple):
    """What may be written here: the names by sort, the guarded words, and how much more."""

    names: dict
    words: frozenset
    expressions: int = MAX_EXPRESSION_DEPTH
    blocks: int = MAX_BLOCK_DEPTH

    def changed(self, changes):
        """After such words as `with it:card stop without random`."""
        names, words, adding = dict(self.names), set(self.words), True
        for word in changes:
            name, _, sort = word.partition(":")
            if word in ("with", "without"):
                adding = word == "with"
            elif sort:
                names[name] = sort
            else:
                (words.add if adding else words.discard)(word)
        return self._replace(names=names, words=frozenset(words))

    def allows(self, phrase):
        words = set(re.findall(r"\w+", HOLE.sub("", phrase)))
        needed = words & GUARDED | {NEEDS[word] for word in words & NEEDS.keys()}
        return needed <= self.words


class RulebookGenerator:
    def __init__(self, chance):
        self._chance = chance
        self._serials = count(1)
        self._risk = chance.choice((0, 0, 0.01, 0.04))

    def rulebook(self):
        declarations = FILTERS if self._chance.random() < 0.2 else DECLARATIONS
        parts, words = [self._filled(COMPONENTS, Place({}, ALWAYS))], ALWAYS
        for name, declaration in declarations.items():
            parts.append(self._filled(declaration, Place({}, words)))
            words |= {name}
        return "\n\n".join(part.strip("\n") for part in parts) + "\n"

    def _filled(self, phrase, place):
        lines = []
        for line in phrase.split("\n"):
            code, fresh = line.partition(" #")[0], {}
            margin = " " * (len(code) - len(code.lstrip()))
            text = HOLE.sub(partial(self._fill, place, fresh), code.strip())
            lines.append(indent(text, margin))
            place = place._replace(names=place.names | fresh)
        return "\n".join(lines)

    def _fill(self, place, fresh, hole):
        sort, *changes = hole[1].split()
        if sort == "serial":
            return str(next(self._serials))
        if sort == "new":
            fresh[name := f"{changes[0]}{next(self._serials)}"] = changes[0]
            return name
        place = place.changed(changes)
        if sort == "block":
            inside = place._replace(blocks=place.blocks - 1)
            size = self._chance.randint(1, 2)
            return "\n".join(self._phrase("statement", inside) for _ in range(size))
        return self._phrase(sort, place)

    def _phrase(self, sort, place):
        chance = self._chance
        named = [name for name, its_sort in place.names.items() if its_sort == sort]
        if named and chance.random() < (0.5 if sort == "number" else 0.8):
            return "it" if "it" in named and chance.random() < 0.7 else chance.choice(named)
        if sort == "statement":
            is_compound = place.blocks > 0 and chance.random() < 0.5
        else:
            odds = 0.8 if sort in ("truth", "knot") else 0.45
            is_compound = sort in COMPOUND and place.expressions > 0 and chance.random() < odds
            if is_compound:
                place = place._replace(expressions=place.expressions - 1)
        is_risky = sort in RISKY and chance.random() < self._risk
        phrases = (RISKY if is_risky else COMPOUND if is_compound else SIMPLE)[sort]
        allowed = list(filter(place.allows, phrases)) or ["nothing"]
        return self._filled(chance.choice(allowed), place)
