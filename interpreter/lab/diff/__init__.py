"""Two versions of a rulebook in, what the change did out."""

from interpreter.lab.diff.comparison import Comparison, glance
from interpreter.lab.diff.settling import Table

__all__ = ["Comparison", "Table", "glance"]
