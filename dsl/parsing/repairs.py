"""Proposes small changes that might make a broken line parse, the likeliest first.

Each repair comes with the error to report if it works.
"""

from collections.abc import Iterable, Iterator

from dsl.diagnostics.catalogue import forms as forms_words
from dsl.diagnostics.faults import SourceFault
from dsl.parsing.automaton import mark
from dsl.parsing.tokens import Token, keywords, spelt
from dsl.text.span import NOWHERE, between
from dsl.text.spelling import closest

Repair = tuple[list[Token], SourceFault]

# What people bring from spreadsheets and other languages, and how it is said here.
_FOREIGN_WORDS = (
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
    (",", "+"),
    ("or", ","),
    ("and", ","),
    ("-", "to"),
    ("into", "to"),
    ("onto", "to"),
    ("in", "to"),
    ("to", "in"),
    ("in", "from"),
    ("is in", "in"),
    ("is not in", "not in"),
    ("after me", "after I"),
    ("before me", "before I"),
    ("when I", "after I"),
    ("while", "repeat while"),
    ("every", "each"),
    ("foreach", "for each"),
    ("when", "if"),
    ("card", "cards"),
    ("draw", "move"),
    ("put", "move"),
    ("discard", "move"),
)
# In these lines a comma was meant to join cards. "or" would parse too, and then fail to check.
_TAKE_CARDS = ("create", "move", "deal", "reveal", "show")
_DECLARE_ONE_NAME = ("zone", "zones", "groups", "track")
_ARE_DESCRIBED = ("phase", "event", "action", "trait", "option", "ruling", *_DECLARE_ONE_NAME)
_SIGNS_LEFT_OUT = ("=", ":", ",")
_WORDS_LEFT_OUT = ("each", "times", "of", "in", "from", "to", "a", "at", "if", "when")
_TAKE_A_TEXT = ("game", "example", "say", "tell")
_FOREIGN_WORD_KEYS = {("=", "=="): "wrong-word.test", ("==", "="): "wrong-word.set"}


def repairs(tokens: list[Token], refused: int) -> Iterator[Repair]:
    """Every repair to try. `refused` is the index of the first token that could not be read."""
    # A keyword that is misspelt is read past as a name, so the mistake may lie earlier.
    suspects = range(min(refused, len(tokens) - 1), -1, -1)
    yield from _single_quotes(tokens)
    yield from _plain_english(tokens, refused)
    yield from _times_and_durations(tokens, refused)
    yield from other_words(tokens, suspects)
    yield from _extra_ending(tokens)
    yield from _unknown_verb(tokens, refused)
    yield from _omissions(tokens, refused, _SIGNS_LEFT_OUT)
    yield from _missing_quotes(tokens, suspects)
    yield from _omissions(tokens, refused, _WORDS_LEFT_OUT)
    yield from _split_name(tokens, refused)


def other_words(tokens: list[Token], suspects: Iterable[int]) -> Iterator[Repair]:
    """Repairs that put one of the language's words in the place of a suspect."""
    for at in suspects:
        yield from _foreign_words(tokens, at)
        if tokens[at].is_word:
            yield from _misspellings(tokens, at)


def never_a_name(token: Token) -> Token:
    return token._replace(terminals=tuple(each for each in token.terminals if each != "NAME"))


def _words(text: str) -> list[Token]:
    """Keywords and signs for a repair. Read as names, they would mend almost anything."""
    return [never_a_name(spelt(word, NOWHERE)) for word in text.split()]


def _foreign_words(tokens: list[Token], at: int) -> Iterator[Repair]:
    for foreign, ours in _FOREIGN_WORDS:
        end = at + foreign.count(" ") + 1
        if [token.text for token in tokens[at:end]] != foreign.split():
            continue
        if ours == ":" and end == len(tokens):  # It would only open a block.
            continue
        if foreign == "," and (ours == "+") != tokens[0].says(*_TAKE_CARDS):
            continue
        mended = [*tokens[:at], *_words(ours)]
        for token in tokens[end:]:  # The same mistake is often made again further along the line.
            mended += _words(ours) if token.says(foreign) else [token]
        key = _FOREIGN_WORD_KEYS.get((foreign, ours), "wrong-word")
        found = foreign if foreign[0].isalpha() else foreign.replace(" ", "")
        span = between(tokens[at].span, tokens[end - 1].span)
        fault = SourceFault(key, span, found=found, ours=ours)
        yield [*tokens[:at], *_words(ours), *tokens[end:]], fault
        yield mended, fault


def _misspellings(tokens: list[Token], at: int) -> Iterator[Repair]:
    word, candidates = tokens[at], set(keywords())
    for _ in range(3):
        keyword = closest(word.text, candidates)
        if keyword is None:
            return
        candidates.remove(keyword)
        fault = SourceFault("unknown-word", word.span, word=word.text, suggestion=keyword)
        yield [*tokens[:at], *_words(keyword), *tokens[at + 1 :]], fault


def _plain_english(tokens: list[Token], refused: int) -> Iterator[Repair]:
    """Repairs for lines that read well, but that the language says in another way."""
    first = tokens[0]
    for at, token in enumerate(tokens):
        before, after = tokens[:at], tokens[at + 1 :]
        if token.says("*=", "/="):
            fault = SourceFault("wrong-word.in-place", token.span, sign=token.text[0])
            yield [*before, *_words("="), *after], fault
        elif token.says("+") and at == refused:
            yield [*before, *after], SourceFault("unexpected.plus", token.span)
        elif token.is_word and token.text.endswith("'s") and at in (refused - 1, refused):
            before = before[:-1] if before and before[-1].says("each", "every", "the") else before
            fault = SourceFault("unexpected.possessive", token.span, found=token.text)
            yield [*before, token, *_words("."), *after], fault
        elif at == 1 and first.says("create") and "NUMBER" in token.terminals:
            after = after[1:] if after and after[0].says("of") else after
            yield [first, *after], SourceFault("unexpected.copies", token.span, number=token.text)
        elif at == 2 and first.says(*_DECLARE_ONE_NAME) and token.says(",") and after:
            if after[0].terminals == ("NAME",):
                fault = SourceFault("unexpected.second-name", token.span, word=first.text)
                yield [first, *after], fault
        elif at > 3 and token.says("every") and before[-1].says(","):
            yield [*before, *after], SourceFault("unexpected.second-every", token.span)
        elif at == refused and first.says(*_ARE_DESCRIBED) and token.is_text and not after:
            yield before, SourceFault("misplaced.description", token.span)


def _times_and_durations(tokens: list[Token], refused: int) -> Iterator[Repair]:
    """Repairs for a `did`, or a `set`, `change` or `ignore` among statements."""
    before, after = tokens[:refused], tokens[refused:]
    period = [*_words("this"), mark("NAME", NOWHERE)]
    if any(token.says("did") for token in before):
        if before[-1].says("did") and after and after[0].says("not"):
            yield [*before, *after[1:]], SourceFault("unexpected.did-not", after[0].span)
        fault = SourceFault("missing-word.period", before[-1].span)
        yield [*before, *period, *after], fault
        if after and after[0].is_word:
            yield [*before, *period[:1], *after[1:]], fault
    elif tokens[0].says("set", "change", "ignore") and not after:
        yield [*tokens, *period], SourceFault("missing-word.duration", tokens[-1].span)


def _extra_ending(tokens: list[Token]) -> Iterator[Repair]:
    last = tokens[-1]
    if last.says(";", ".", ",", ":", "then", "do"):
        yield tokens[:-1], SourceFault("unexpected.ending", last.span, found=last.text)


def _unknown_verb(tokens: list[Token], refused: int) -> Iterator[Repair]:
    """Repairs `discard me.hand`, where a word that is not the language's is used as a verb."""
    verb, *rest = tokens
    if (
        refused == 1
        and rest
        and verb.is_word
        and verb.text not in forms_words.SAMPLES
        and rest[0].is_word
    ):
        things = "".join(each.text for each in rest)
        if not all(dot.says(".") for dot in rest[1::2]):
            things = "…"
        fault = SourceFault("unknown-word.verb", verb.span, word=verb.text, things=things)
        yield [verb, *_words("("), *rest, *_words(")")], fault


def _omissions(tokens: list[Token], refused: int, words: tuple[str, ...]) -> Iterator[Repair]:
    # A line that was sound up to its end lacks something only there.
    earliest = len(tokens) if refused >= len(tokens) else max(1, refused - 2)
    if words is _SIGNS_LEFT_OUT and tokens[0].text in forms_words.SAMPLES:
        earliest = max(earliest, 2)  # `shuffle = stock` would parse, but was not meant.
    for word in words:
        for at in range(min(refused, len(tokens)), earliest - 1, -1):
            before = tokens[at - 1]
            fault = SourceFault("missing-word", before.span, word=word, before=before.quoted)
            yield [*tokens[:at], *_words(word), *tokens[at:]], fault


def _as_text(tokens: list[Token], start: int, end: int, key: str) -> Repair:
    span = between(tokens[start].span, tokens[end - 1].span)
    return [*tokens[:start], mark("TEXT", span), *tokens[end:]], SourceFault(key, span)


def _single_quotes(tokens: list[Token]) -> Iterator[Repair]:
    quotes = [at for at, token in enumerate(tokens) if token.says("'", "`")]
    if len(quotes) >= 2:
        yield _as_text(tokens, quotes[0], quotes[-1] + 1, "missing-quotes.single")


def _missing_quotes(tokens: list[Token], suspects: Iterable[int]) -> Iterator[Repair]:
    """Repairs that quote the words from a capital to a colon, a comma or the end of the line."""
    for start in suspects:
        is_awaited = start > 0 and tokens[0].says(*_TAKE_A_TEXT)
        if not (is_awaited or tokens[start].text[:1].isupper()):
            continue
        stops = [at for at in range(start + 1, len(tokens)) if tokens[at].says(":", ",")]
        for end in [*stops[:1], len(tokens)]:
            is_short_line = end - start == len(tokens) <= 2
            if not is_short_line and all(map(_is_prose, tokens[start:end])):
                yield _as_text(tokens, start, end, "missing-quotes")


def _is_prose(token: Token) -> bool:
    return not token.is_text and (token.text[0].isalnum() or token.says(*".,!?-{}"))


def _split_name(tokens: list[Token], refused: int) -> Iterator[Repair]:
    """Repairs a name written as two words: `phase first round`, or `zone draw-pile`."""
    if not 1 < refused < len(tokens):
        return
    start, end = refused - 1, refused + 1 + tokens[refused].says("-")
    words = [token for token in tokens[start:end] if token.is_word]
    if len(words) == 2:
        span = between(words[0].span, words[1].span)
        name = f"{words[0].text}_{words[1].text}"
        mended = [*tokens[:start], spelt(name, span), *tokens[end:]]
        yield mended, SourceFault("split-name", span, name=name)
