"""Applies a language's usual nouns and verbs, which its catalogue lists, to a rulebook's names.

English has more rules than that, in `english`.
"""

import re
from functools import cache

from dsl.languages import ENGLISH, current_language
from interpreter.catalogue import play, story

_FORMS = ("the", "their", "one")


def is_english() -> bool:
    return current_language() is ENGLISH


def mentions(text: str, words: str) -> bool:
    is_there = bool(words) and words in text
    return is_there and re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text) is not None


def usual_noun(name: str, form: str) -> str | None:
    """A usual noun in one of its forms: with "the", with "their", or for a plural, "one" of it."""
    return _nouns(play.NOUNS).get((name.lower(), form))


def is_plural(with_article: str) -> bool:
    return with_article.partition(" ")[0] in story.PLURAL_ARTICLES.split()


def third_person(label: str) -> str | None:
    """An action's name or a menu's label as the story tells it, if each of its verbs is known."""
    if set(re.findall(r"\w+", label.lower())) & set(story.PERSONAL_WORDS.lower().split()):
        return None
    joints = "|".join(f",? {re.escape(word)} " for word in story.CONJUNCTIONS.split())
    parts = re.split(f"({joints}|, )", label)
    for at in range(0, len(parts), 2):
        if (told := _conjugated(parts[at])) is None:
            return None
        parts[at] = told
    return "".join(parts)


def _conjugated(words: str) -> str | None:
    lowered = words.lower().replace("'", "’") + " "
    verbs = _verbs(story.VERBS)
    verb = next((verb for verb in verbs if lowered.startswith(f"{verb} ")), None)
    return verb and verbs[verb] + words[len(verb) :]


@cache
def _nouns(listed: str) -> dict[tuple[str, str], str]:
    lines = (line.split(", ") for line in listed.splitlines())
    return {
        (noun, form): words
        for noun, *forms in lines
        for form, words in zip(_FORMS, forms, strict=False)
    }


@cache
def _verbs(listed: str) -> dict[str, str]:
    pairs = (pair.partition(":") for pair in listed.split(","))
    return {verb.strip(): told.strip() for verb, _, told in pairs}
