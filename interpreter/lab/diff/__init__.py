"""Two versions of a rulebook in, what the change did out."""

from interpreter.lab.diff.common_settings import RequestedSettings
from interpreter.lab.diff.comparison import Comparison, compare_edits

__all__ = ["Comparison", "RequestedSettings", "compare_edits"]
