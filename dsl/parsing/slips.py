"""A line that does not parse in, the likeliest slip out.

A slip is named only if mending it makes the line parse, so its hint can be followed as it stands.
"""

from collections.abc import Iterator
from functools import cache

from dsl.catalogue.forms import FORMS, PLACE_FORMS, PLACES
from dsl.diagnostics import closest
from dsl.parsing.faults import Fault, between, end_of
from dsl.parsing.machine import Stack, begin, mark, read
from dsl.parsing.tokens import Token, keywords, scan, spelt
from dsl.span import NOWHERE

LONGEST_REPAIR = 120
"""Repairs are not tried on a line of more tokens."""

# What people bring from spreadsheets and other languages, and how it is said here.
_HABITS = (
    ("else", "otherwise"),
    ("elif", "otherwise if"),
    ("elseif", "otherwise if"),
    ("elsif", "otherwise if"),
    ("=", "=="),
    ("==", "="),
    ("= =", "=="),
    ("== =", "=="),
    ("<>", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("&&", "and"),
    ("&", "and"),
    ("||", "or"),
    ("!", "not"),
    ("%", "mod"),
    (":", "="),
    ("=", ":"),
    (";", ","),
    (",", "or"),
    ("-", "to"),
    ("into", "to"),
    ("onto", "to"),
    ("in", "to"),
    ("to", "in"),
    ("in", "from"),
    ("is in", "in"),
    ("is not in", "not in"),
    ("while", "repeat while"),
    ("every", "each"),
    ("foreach", "for each"),
    ("when", "if"),
    ("card", "cards"),
)
_LEFT_OUT = (":", ",", "=", "each", "times", "of", "from", "to", "a", "at", "if", "when")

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
}


def ended(tokens: list[Token], opens_block: bool) -> list[Token]:
    """`tokens` and the mark of their line's end. A colon before a block says nothing more."""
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


def explain(stack: Stack, tokens: list[Token], opens_block: bool, place: str) -> Fault:
    """Why `tokens` cannot come after `stack`, in a block of the sort `place`."""
    whole = between(tokens[0].span, tokens[-1].span)
    if fits(stack, tokens, opens_block=True):
        return Fault("missing-block", whole)
    line = ended(tokens, opens_block)
    refused = read(stack, line).refused
    if len(tokens) <= LONGEST_REPAIR:
        for mended, fault in _repairs(stack, tokens, refused, place):
            if fits(stack, mended, opens_block) or fits(stack, mended, opens_block=True):
                return fault
    if len(tokens) == 1 and tokens[0].is_text and place == "block":
        return Fault("misplaced.text", whole)
    for other, hint in PLACES.items():
        # Any word alone could run a phase.
        if other == place or len(tokens) == 1:
            continue
        if any(fits(places()[other], tokens, opens) for opens in (opens_block, False)):
            return Fault("misplaced", whole, hint=hint)
    if "ROW" in tokens[0].readings:
        return Fault("misplaced", whole, hint=PLACES["table"])
    form = FORMS.get(tokens[0].text if tokens[0].is_word else "", PLACE_FORMS[place])
    if refused >= len(line) - 1:
        return Fault("unfinished", line[-2].span, last=_quoted(line[-2]), form=form)
    return Fault("unexpected", line[refused].span, found=_quoted(line[refused]), form=form)


def opens_block_if_mended(stack: Stack, tokens: list[Token]) -> bool:
    """`else` alone reads as the name of a phase, so only the block under it shows the slip."""
    first = range(1)
    repairs = [*_habits(tokens, first), *_misspellings(tokens, first)]
    return any(fits(stack, mended, opens_block=True) for mended, _ in repairs)


def _quoted(token: Token) -> str:
    return token.text if len(token.text) <= 40 else token.text[:40] + "…"


_Repair = tuple[list[Token], Fault]


def _repairs(stack: Stack, tokens: list[Token], refused: int, place: str) -> Iterator[_Repair]:
    # A keyword that was misspelt or left out is read past as a name, so the slip may lie earlier.
    suspects = range(min(refused, len(tokens) - 1), -1, -1)
    yield from _single_quotes(tokens)
    yield from _habits(tokens, suspects)
    yield from _misspellings(tokens, suspects)
    yield from _extra_ending(tokens)
    yield from _omissions(tokens, refused, _LEFT_OUT[:3])
    yield from _missing_quotes(tokens, refused, place)
    yield from _omissions(tokens, refused, _LEFT_OUT[3:])
    yield from _split_name(tokens, refused, place)


def _words(text: str) -> list[Token]:
    """Keywords and signs for a repair. Read as names, they would mend almost anything."""
    tokens = [spelt(word, NOWHERE) for word in text.split()]
    return [each._replace(readings=each.readings[:-1]) if each.is_word else each for each in tokens]


def _habits(tokens: list[Token], suspects: range) -> Iterator[_Repair]:
    for at in suspects:
        for habit, ours in _HABITS:
            size = habit.count(" ") + 1
            if [token.text for token in tokens[at : at + size]] != habit.split():
                continue
            # The same slip is often made again further along the line.
            rest = [
                mended
                for token in tokens[at + size :]
                for mended in (_words(ours) if token.says(habit) else [token])
            ]
            span = between(tokens[at].span, tokens[at + size - 1].span)
            key = {"==": "wrong-word.test", "=": "wrong-word.set"}.get(ours, "wrong-word")
            written = habit if habit[0].isalpha() else habit.replace(" ", "")
            fault = Fault(
                key if habit in ("=", "==") else "wrong-word", span, found=written, ours=ours
            )
            yield [*tokens[:at], *_words(ours), *rest], fault


def _misspellings(tokens: list[Token], suspects: range) -> Iterator[_Repair]:
    for at in suspects:
        token = tokens[at]
        if not token.is_word:
            continue
        candidates = set(keywords())
        for _ in range(3):
            keyword = closest(token.text, candidates)
            if keyword is None:
                break
            candidates.remove(keyword)
            fault = Fault("unknown-word", token.span, word=token.text, suggestion=keyword)
            yield [*tokens[:at], *_words(keyword), *tokens[at + 1 :]], fault


def _extra_ending(tokens: list[Token]) -> Iterator[_Repair]:
    last = tokens[-1]
    if last.says(";", ".", ",", ":", "then", "do"):
        yield tokens[:-1], Fault("unexpected.ending", last.span, found=last.text)


def _omissions(tokens: list[Token], refused: int, words: tuple[str, ...]) -> Iterator[_Repair]:
    # A line that was sound up to its end lacks something only there.
    earliest = len(tokens) if refused >= len(tokens) else max(1, refused - 2)
    for word in words:
        for at in range(min(refused, len(tokens)), earliest - 1, -1):
            before = tokens[at - 1]
            if word in ":,=" and before.is_word and at == 1 and before.text in FORMS:
                continue
            fault = Fault("missing-word", before.span, word=word, before=_quoted(before))
            yield [*tokens[:at], *_words(word), *tokens[at:]], fault


def _single_quotes(tokens: list[Token]) -> Iterator[_Repair]:
    quotes = [at for at, token in enumerate(tokens) if token.says("'", "`")]
    if len(quotes) >= 2:
        first, last = quotes[0], quotes[-1]
        span = between(tokens[first].span, tokens[last].span)
        mended = [*tokens[:first], mark("TEXT", span), *tokens[last + 1 :]]
        yield mended, Fault("missing-quotes.single", span)


def _missing_quotes(tokens: list[Token], refused: int, place: str) -> Iterator[_Repair]:
    """Words that run to the end of the line, or to a colon or a comma, may be a text."""
    for start in range(min(refused, len(tokens) - 1), -1, -1):
        if not tokens[start].is_word or (start == 0 and tokens[0].text in FORMS):
            continue
        stops = [at for at in range(start + 1, len(tokens)) if tokens[at].says(":", ",")]
        for end in [*stops[:1], len(tokens)]:
            words = tokens[start:end]
            is_prose = all(
                word.is_word or word.text.isalnum() or word.says(*".,!?-") for word in words
            )
            is_whole_line = len(words) == len(tokens)
            is_sentence = tokens[0].text[0].isupper() and len(words) > 2
            if (
                is_prose
                and not any(word.is_text for word in words)
                and (is_sentence or not is_whole_line)
            ):
                span = between(words[0].span, words[-1].span)
                mended = [*tokens[:start], mark("TEXT", span), *tokens[end:]]
                yield mended, Fault("missing-quotes", span)


def _split_name(tokens: list[Token], refused: int, place: str) -> Iterator[_Repair]:
    """`phase first round`, or `zone draw-pile`."""
    if not 0 < refused < len(tokens):
        return
    start, end = refused - 1, refused + 1 + tokens[refused].says("-")
    words = [token for token in tokens[start:end] if token.is_word]
    if len(words) == 2 and start > 0:
        span = between(words[0].span, words[1].span)
        name = f"{words[0].text}_{words[1].text}"
        mended = [*tokens[:start], spelt(name, span), *tokens[end:]]
        yield mended, Fault("split-name", span, name=name)
