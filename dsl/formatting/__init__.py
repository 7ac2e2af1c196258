"""A rulebook's text in, the same rules out in the one layout."""

from dsl.formatting.lines import format_text

__all__ = ["format_text"]
