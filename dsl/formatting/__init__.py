"""The formatter, which gives every rulebook the same layout."""

from dsl.formatting.lines import format_text

__all__ = ["format_text"]
