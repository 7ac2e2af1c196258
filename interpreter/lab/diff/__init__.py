"""Compares two versions of a rulebook: their text, their examples and their games."""

from interpreter.lab.diff.common_settings import RequestedSettings
from interpreter.lab.diff.comparison import Comparison, compare_edits

__all__ = ["Comparison", "RequestedSettings", "compare_edits"]
