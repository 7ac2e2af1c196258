"""The languages that people read: which one is in use, and texts in it."""

from dsl.languages.catalogues import translatable
from dsl.languages.language import (
    ENGLISH,
    Language,
    best_language,
    current_language,
    in_every_language,
    in_this_language,
    installed_languages,
    language_code,
    language_named,
    speaking,
    system_language,
)
from dsl.languages.templates import Plural, Template, formatted

__all__ = [
    "ENGLISH",
    "Language",
    "Plural",
    "Template",
    "best_language",
    "current_language",
    "formatted",
    "in_every_language",
    "in_this_language",
    "installed_languages",
    "language_code",
    "language_named",
    "speaking",
    "system_language",
    "translatable",
]
