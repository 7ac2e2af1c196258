"""Reads a card list, as people really save it, into the headings and rows of a table."""

from dsl.imports.card_lists.reading import read_card_list, report_doubtful_columns
from dsl.imports.card_lists.tidying import Vocabulary, words_of

__all__ = ["Vocabulary", "read_card_list", "report_doubtful_columns", "words_of"]
