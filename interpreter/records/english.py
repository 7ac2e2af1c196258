"""Turns a rulebook's names and questions into statements, where their English allows it."""

import re
from typing import NamedTuple

from interpreter.engine.tracing.messages import HOLE

# A name that does not begin with one of these verbs is quoted instead.
VERBS = frozenset(
    """accept activate add answer ask attack ban banish bet bid block bomb bring build burn bury buy
    call capture carry cast challenge charge check claim close collect continue copy counter curse
    cut deal decline declare defend deploy destroy discard double douse draft draw drop end equip
    exchange explore extend fight finish flee flip fold follow force forecast gain give go guess
    heal hide hit hold join keep knock lay lead leave look make meld move name offer open order pass
    pay pick place plant play propose protect put raise recruit redeal redouble refuse remove rest
    retire retreat return reveal sacrifice score search sell send shoot show shuffle skip sow spend
    split stand stay steal stop strike summon surrender swap take tap target throw trade trail trash
    turn upgrade use wager wait walk""".split()  # noqa: SIM905
)
TAKE_CARDS = frozenset({"burn", "buy", "discard", "draw", "fold", "play", "take"})
"""Verbs whose object is the cards that then move, even if none was picked."""
NEED_A_PLACE = frozenset({"move", "place", "put", "return", "send", "take"})
DRAW = frozenset({"draw", "take"})
PREPOSITIONS = "as|at|for|from|in|into|of|on|onto|to|with"
AUXILIARIES = ("can ", "has ", "is ", "may ", "must ", "was ")

_ASKED = "which|what|whom|where|how many"
_ORDER = re.compile(
    rf"(?:(?!(?:{PREPOSITIONS})\b)(\w+) )?(?:({PREPOSITIONS}) )?({_ASKED})\b(.*?)"
    rf"( (?:{PREPOSITIONS}) .*| face down)?\?",
    re.IGNORECASE,
)
_OF_YOU = re.compile(rf"({_ASKED})\b(.*?) do you (\w+)(?: ({PREPOSITIONS})|( .*))?\?", re.I)
_OF_SUBJECT = re.compile(rf"(?:who|which \w+) (\w+s\b.*?)(?: (?:{PREPOSITIONS}) {HOLE})?\?", re.I)
_PERSONAL = re.compile(rf"\b(?:I|me|my|you|your)\b|{HOLE}", re.IGNORECASE)


class Deed(NamedTuple):
    """What somebody does: `attack` and `with Ant`. The verb may be empty."""

    verb: str
    rest: str = ""

    def __str__(self) -> str:
        return f"{third_person(self.verb)} {self.rest}".strip()


def third_person(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "o")) else f"{verb}s"


def is_plural(name: str) -> bool:
    return singular(name) != name


def singular(name: str) -> str:
    """`rounds won` gives `round won`. A plural that is more than an added s is left as it is."""
    return re.sub(r"(?<=\w[^\Wsuie])s\b|(?<=[^\Wihosvx]e)s\b", "", name, count=1)


def is_participle(name: str) -> bool:
    return (
        re.search(r"(?:\w\w[^\We]|us)ed$|\b(?:burnt|spent|won)$", name, re.IGNORECASE) is not None
    )


def is_phrase(name: str) -> bool:
    """Whether it takes no article, as `to beat` and `on offer` do not."""
    return re.match(rf"(?:{PREPOSITIONS}) ", name) is not None


def counted(number: int | str, name: str) -> str:
    return f"{number} {singular(name) if str(number) == '1' else name}"


def deed_named(name: str) -> Deed | None:
    """From an action's name or a menu's label, such as `force the Four`."""
    first, _, rest = name.partition(" ")
    if first.lower() not in VERBS or _PERSONAL.search(rest):
        return None
    return Deed(first.lower(), rest)


def first_sentence(question: str) -> str:
    """Without a heading such as `Duel: `."""
    return re.split(r"(?<=[?.!]) ", question)[0].rpartition(": ")[2]


def deed_asked(question: str, answer: str, verb_so_far: str = "") -> Deed | None:
    """`Attack with which card?` and `Ant` give `attack with Ant`.

    After a deed with `verb_so_far`, the question may also read `… attacks which card?`.
    """
    question = first_sentence(question)
    if verb_so_far:
        question = re.sub(rf"^{HOLE}.* {third_person(verb_so_far)} ", f"{verb_so_far} ", question)
    if found := _OF_YOU.fullmatch(question):
        asked, noun, verb, preposition, tail = found.groups("")
    elif found := _ORDER.fullmatch(question):
        verb, preposition, asked, noun, tail = found.groups("")
    else:
        return None
    if verb.lower() not in VERBS and (verb or not preposition):
        return None
    if asked.lower() == "how many":
        answer = counted(answer, noun.strip())
    tail = "" if _PERSONAL.search(tail) else tail
    return Deed(verb.lower(), f"{preposition.lower()} {answer}{tail}".strip())


def outcome_asked(question: str, answer: str) -> str | None:
    """`Who takes the wear of …?` and `Ant` give `Ant takes the wear`."""
    found = _OF_SUBJECT.fullmatch(first_sentence(question))
    return None if found is None or _PERSONAL.search(found[1]) else f"{answer} {found[1]}"
