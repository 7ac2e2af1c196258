"""The lines under a table that say what its rows, columns and cells mean."""

from attrs import frozen

from dsl.syntax.base import Name, Node, Text
from dsl.syntax.expressions import Number


class ListLine(Node):
    """A line under a table. It gives a heading, a row or a cell as a Text, however written."""

    __slots__ = ()


@frozen
class ReadAs(ListLine):
    """`read "Qty" as copies`"""

    heading: Text
    column: Name


@frozen
class NumberRows(ListLine):
    """`number the rows`"""


@frozen
class SkipUnnamed(ListLine):
    """`skip unnamed rows`"""


@frozen
class Selection(ListLine):
    """`skip rows "Total", "Max"`, `keep column "Qty"`"""

    keeps: bool
    of_rows: bool
    labels: tuple[Text, ...]


@frozen
class CountAs(ListLine):
    """`count "X" as 0 in cost`"""

    cells: tuple[Text, ...]
    number: Number
    columns: tuple[Name, ...]


@frozen
class IgnoreUnit(ListLine):
    """`ignore "$" in cost`"""

    units: tuple[Text, ...]
    columns: tuple[Name, ...]
