"""A rulebook's texts and names in other languages, from the gettext files beside it."""

from dsl.imports.translations.files import TranslationFiles, translation_name, translation_paths
from dsl.imports.translations.lookup import UNTRANSLATED, Translation

__all__ = [
    "UNTRANSLATED",
    "Translation",
    "TranslationFiles",
    "translation_name",
    "translation_paths",
]
