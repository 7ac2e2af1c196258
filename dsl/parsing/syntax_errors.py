"""Explains why a line does not parse.

A mistake is named only if mending it makes the line parse, so its hint can be followed as it is.
"""

from functools import cache

from dsl.diagnostics.catalogue import forms as words
from dsl.diagnostics.faults import SourceFault
from dsl.parsing.automaton import Stack, begin, feed, mark, read
from dsl.parsing.repairs import never_a_name, other_words, repairs
from dsl.parsing.tokens import Token, scan
from dsl.text.span import between, end_of

MAX_REPAIR_LENGTH = 120
"""Repairs are not tried on a line of more tokens."""

# These may be names, but in a broken line they hardly ever are.
_JOINING_WORDS = ("and", "or", "not", "if", "is", "has", "where", "in", "from", "to", "of", "by")

# For each place, lines that open a block of that sort.
_OPENINGS = {
    "top": (),
    "block": ("play",),
    "example": ('example ""',),
    "trait": ("trait t",),
    "table": ("cards t",),
    "scoring": ("scoring",),
    "comparison": ("comparison c of card",),
    "pattern": ("pattern p",),
    "menu": ("play", "choose"),
    "ranking": ("ranking r of 5 by 1",),
    "preset": ("preset p",),
    "value": ("value v",),
    "decks": ("decks",),
}


def ended(tokens: list[Token], opens_block: bool) -> list[Token]:
    """Adds the end-of-line token, and drops the optional colon before a block."""
    if opens_block and len(tokens) > 1 and tokens[-1].says(":"):
        tokens = tokens[:-1]
    return [*tokens, mark("_INDENT" if opens_block else "_NL", end_of(tokens[-1].span))]


@cache
def places() -> dict[str, Stack]:
    """The parser's stack at the start of a line, in each sort of block."""
    stacks = {}
    for place, openings in _OPENINGS.items():
        tokens = [token for line in openings for token in ended(scan(line, 1).tokens, True)]
        stack = read(begin("declaration"), tokens).stack
        assert stack is not None
        stacks[place] = stack
    return stacks


def fits(stack: Stack, tokens: list[Token], opens_block: bool) -> bool:
    return bool(tokens) and read(stack, ended(tokens, opens_block)).stack is not None


def fits_either_way(stack: Stack, tokens: list[Token]) -> bool:
    return fits(stack, tokens, opens_block=False) or fits(stack, tokens, opens_block=True)


def explain(stack: Stack, tokens: list[Token], opens_block: bool, place: str) -> SourceFault:
    """Why `tokens` cannot come after `stack`, in a block of the sort `place`."""
    if fits(stack, tokens, opens_block=True):
        return SourceFault("missing-block", between(tokens[0].span, tokens[-1].span))
    tokens = [never_a_name(each) if each.text in _JOINING_WORDS else each for each in tokens]
    line = ended(tokens, opens_block)
    refused = read(stack, line).refused
    if len(tokens) <= MAX_REPAIR_LENGTH:
        for mended, fault in repairs(tokens, refused):
            if fits(stack, mended, opens_block) or fits(stack, mended, opens_block=True):
                return fault
    first = tokens[0]
    starts_well = (
        first.says(*words.SAMPLES) and feed(stack, first.text, first, first.span) is not None
    )
    if not starts_well and (misplaced := _misplaced(tokens, place)):
        return misplaced
    form = (
        words.FORM.format(sample=words.SAMPLES[first.text])
        if starts_well
        else words.PLACE_FORMS[place]
    )
    if refused >= len(line) - 1:
        return SourceFault("unfinished", line[-2].span, last=line[-2].quoted, form=form)
    return SourceFault("unexpected", line[refused].span, found=line[refused].quoted, form=form)


def _misplaced(tokens: list[Token], place: str) -> SourceFault | None:
    whole = between(tokens[0].span, tokens[-1].span)
    if len(tokens) == 1 and tokens[0].is_text:
        return SourceFault("misplaced.text" if place == "block" else "misplaced.description", whole)
    if len(tokens) == 1 and tokens[0].is_word:  # Any word alone could run a phase.
        return None
    for other, hint in words.PLACES.items():
        if other != place and fits_either_way(places()[other], tokens):
            return SourceFault("misplaced", whole, hint=hint)
    return None


def opens_block_if_mended(stack: Stack, tokens: list[Token]) -> bool:
    """Whether another first word opens a block: `else` alone parses as the name of a phase."""
    return any(fits(stack, mended, opens_block=True) for mended, _ in other_words(tokens, [0]))
