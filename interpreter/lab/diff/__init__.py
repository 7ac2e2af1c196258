"""Two versions of a rulebook in, what the change did out."""

from interpreter.lab.diff.comparison import Comparison, Table, compare, glance

__all__ = ["Comparison", "Table", "compare", "glance"]
