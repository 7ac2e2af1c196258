"""Two versions of a rulebook in, what the change did out."""

from interpreter.lab.diff.common_settings import Table
from interpreter.lab.diff.comparison import Comparison, glance

__all__ = ["Comparison", "Table", "glance"]
