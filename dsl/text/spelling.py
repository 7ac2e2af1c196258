"""Normalises the spelling of names, and suggests the name that a word misspells."""

import unicodedata
from collections.abc import Iterable


def spelling(name: str) -> str:
    """The one form under which a name is looked up, whether it is bare or in quotes."""
    return name.replace(" ", "_").replace("’", "'")


def letters(name: str) -> str:
    """`name` without its capitals and accents."""
    decomposed = unicodedata.normalize("NFD", name.casefold().replace(" ", "_"))
    if decomposed.isascii():
        return decomposed
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def plain_name(name: str) -> str:
    """`letters` of a name as it may be typed: with any spaces, and with wide letters and digits."""
    return letters(spelling(" ".join(unicodedata.normalize("NFKC", name).split())))


def quoted(words: str) -> str:
    """`words` as a text of a rulebook, for a message that shows a line to write."""
    plain = words.replace("{", "{{").replace("}", "}}")
    return f"«{plain}»" if any(quote in plain for quote in '"“”') else f'"{plain}"'


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` most likely misspells, whatever its case and accents."""
    from difflib import get_close_matches  # Only a faulty rulebook pays for this import.

    by_letters = {letters(name): name for name in sorted(known, reverse=True) if name != word}
    matches = get_close_matches(letters(word), by_letters, n=1, cutoff=0.7)
    return by_letters[matches[0]] if matches else None


def titled(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the others as they are."""
    return text[:1].upper() + text[1:]
