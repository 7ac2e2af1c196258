"""A card list as people really save it in; the headings and rows of a table in a rulebook out."""

from dsl.card_lists.reading import read_card_list
from dsl.card_lists.tidying import words_of

__all__ = ["read_card_list", "words_of"]
