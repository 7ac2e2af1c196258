"""Damages a few bytes, words or lines of a valid file, at random."""

import random
import re

from hypothesis import strategies

chances = strategies.binary(min_size=8, max_size=8).map(random.Random)
"""Hypothesis draws the seed. Drawing each step from it would cost more than trying the input."""

NUMBERS = (
    *("0", "1", "2", "-1", "7", "100", "10001", "2147483647", "2147483648", "-2147483648"),
    *("18446744073709551616", "9" * 5000, "1e400", "NaN", "inf", "8,5", "1.200", "007", "²", "٣"),
)
ODDITIES = (
    *"\0\t\n\r\x0b\x0c\x1b\x1c\x7f\x85\x9b\xa0\u0301\u200d\u2028\u202e\ufeff\ufffe\U0001f383",
    *"\"'“”«»{}()[]<>|#,;:.=-+*&!?%@`\\_/ İßǅ龍",
    *("{{", "{}", "{0}", "{it}", '""', "  ", "\n  ", "\r\n", "```", "---", "../", "#x"),
)
_PIECE = re.compile(r'"[^"\n]*"|\w+|\s+|.')


def spoil_bytes(data, chance):
    at, size = chance.randrange(len(data) + 1), chance.choice((1, 1, 2, 4, 30))
    before, cut, after = data[:at], data[at : at + size], data[at + size :]
    return chance.choice(
        (
            before + chance.randbytes(len(cut)) + after,
            before + bytes(byte ^ 1 << chance.randrange(8) for byte in cut) + after,
            before + chance.choice((b"\0", b"\xff", b"\x7f")) * len(cut) + after,
            before + chance.choice(ODDITIES).encode() + cut + after,
            before + cut + cut + after,
            before + after,
            before,
        )
    )


def spoil_word(text, chance, words=()):
    """Mostly by another of its sort from the same text, which gets past the parser.

    `words` are the format's own, such as its keywords.
    """
    pieces = _PIECE.findall(text)
    places = [at for at, piece in enumerate(pieces) if not piece.isspace()]
    if not places:
        return chance.choice(ODDITIES)
    fixed = set(words)
    free = [at for at in places if pieces[at] not in fixed and re.match(r'[\w"]', pieces[at])]
    if free and chance.random() < 0.6:
        old = pieces[at := chance.choice(free)]
        alike = [pieces[each] for each in free if _sort(pieces[each]) == _sort(old)]
        pieces[at] = chance.choice(NUMBERS if old.isdigit() else alike)
    else:
        old = pieces[at := chance.choice(places)]
        odd, word = chance.choice(ODDITIES), chance.choice(words or pieces)
        inside = chance.randrange(len(old) + 1)
        news = ("", odd, word, word, f"{old} {word}", old[:inside] + odd + old[inside:])
        pieces[at] = chance.choice(news)
    return "".join(pieces)


def _sort(piece):
    return piece.isdigit(), piece.isidentifier(), piece[0].isupper(), piece[0] == '"'


def spoil_line(text, chance, others=()):
    """`others` are lines from elsewhere."""
    lines = text.split("\n")
    at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    line = lines[at]
    margin = line[: len(line) - len(line.lstrip())]
    moved, foreign = (
        margin + lines[other].lstrip(),
        margin + chance.choice(others or lines).lstrip(),
    )
    news = (
        [],
        [],
        [line, line],
        [moved],
        [moved, line],
        [foreign, line],
        [f"  {line}"],
        [line[2:]],
    )
    lines[at : at + 1] = chance.choice(news)
    return "\n".join(lines)


def spoilt(text, chance, words=(), lines=()):
    """As bytes, usually in UTF-8."""
    spoils = chance.choices(("word", "line", "bytes"), (5, 4, 1), k=chance.choice((1, 1, 1, 2, 4)))
    for _ in range(spoils.count("word")):
        text = spoil_word(text, chance, words)
    for _ in range(spoils.count("line")):
        text = spoil_line(text, chance, lines)
    data = text.encode(chance.choices(("utf-8", "utf-16", "cp1252"), (30, 1, 1))[0], "replace")
    for _ in range(spoils.count("bytes")):
        data = spoil_bytes(data, chance)
    return data
