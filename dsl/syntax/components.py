"""Declarations of what a game is played with: its settings, tables, zones and tracks."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from dsl.syntax.base import Declaration, Expression, Name, Node, Text, children
from dsl.syntax.expressions import Number
from dsl.syntax.statements import Duration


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


@frozen
class Language(Declaration):
    version: int


@frozen
class Game(Declaration):
    title: Text


@frozen
class Players(Declaration):
    """`players 2 to 6`. In `players 2`, both bounds are 2."""

    least: int
    most: int


@frozen
class Teams(Declaration):
    count: Expression


DIRECTIONS = ("clockwise", "counterclockwise")


@frozen
class PlayDirection(Declaration):
    """`direction counterclockwise`"""

    sense: str


@frozen
class Clock(Declaration):
    """`clock 10 seconds a trick`"""

    seconds: Expression
    phase: Name


@frozen
class Bounds(Node):
    """`from 0 to 10`"""

    least: Expression
    most: Expression


@frozen
class Option(Declaration):
    """`option mode = battle or poker`, or a `ruling`. An answer is a Name or a signed Number.

    In `option trump: Suit = Hearts`, the answers are rows of the `table`, and may be in quotes.
    """

    is_ruling: bool
    name: Name
    answers: tuple[Expression, ...]
    bounds: Bounds | None
    is_decided: bool = False
    table: Name | None = None


@frozen
class Setting(Node):
    """`mode = poker`, in a preset or an example; `wounds = 3`, after `holds`."""

    name: Name
    value: Expression


@frozen
class Preset(Declaration):
    name: Name
    settings: tuple[Setting, ...]


@frozen
class Variant(Declaration):
    name: Name
    condition: Expression
    declarations: tuple[Declaration, ...]


@frozen
class Use(Declaration):
    """`use standard_deck`. A Text names a file. In a Document, what it brings replaces it."""

    target: Name | Text


@frozen
class Extends(Declaration):
    """`extends "base.rules"`, which brings more than a Use does."""

    target: Name | Text


@frozen
class Cell(Node):
    """A cell of a table. `text` is the cell as written, less any quotes around it.

    `items` are its parts between commas: a signed Number, a Text (in quotes), a Call
    (`Tolerance(2)`), or else a Name, which here may hold spaces or any other character.
    Rules read a cell as one line. If it has line breaks in its list, `lines` keeps them for cards.
    """

    text: str
    items: tuple[Expression, ...]
    lines: str = ""


@frozen
class Row(Node):
    """A row of a table, with one cell for each heading."""

    cells: tuple[Cell, ...]


@frozen
class Axis(Node):
    """An axis of `every`: `family of Family` has a `kind`, and `rank from 1 to 22` has `bounds`."""

    name: Name
    kind: Name | None
    bounds: Bounds | None


@frozen
class Product(Node):
    """`every family of Family, rank from 1 to 3 where …, named "…"`"""

    axes: tuple[Axis, ...]
    condition: Expression | None
    named: Text | None


@frozen
class Table(Declaration):
    """`cards …` or `kind …`. `kind Suit: Hearts, Spades` reads as rows under the heading `name`.

    A heading has `_` for each space. `members` are its columns, tracks, zones, displays and looks.
    In a Document, `cards Spell from "spells.csv"` has the rows of its `file`, and `notes` are
    the headings of its last columns: those of text that no rule names.
    """

    of_cards: bool
    name: Name
    product: Product | None
    headings: tuple[Name, ...]
    rows: tuple[Row, ...]
    members: tuple[Declaration, ...]
    file: Text | None = None
    lines: tuple[ListLine, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def written_order(self) -> list[int]:
        """The positions of the headings, with the notes back where their file has them."""
        positions = range(len(self.headings))
        if not self.notes:
            return list(positions)
        return [0, *sorted(positions[1:], key=lambda at: self.headings[at].span)]


@frozen
class Column(Declaration):
    """`column rank = it.family.rank`"""

    name: Name
    value: Expression


@frozen
class Zone(Declaration):
    """`zone …`, `groups …` or `zones …`. `sight` is `public`, `private`, `others` or `hidden`.

    The `size` of `zones` is the length of a row, or a grid's rows and columns. `named` is what
    players call one of them.
    """

    groups: bool
    name: Name
    sight: str
    active: bool
    quiet: bool
    stacked: bool = False
    size: tuple[Expression, ...] = ()
    named: str | None = None


@frozen
class SortName(Node):
    """`card`, or `list of card`: `lists` counts each `list of`."""

    name: Name
    lists: int = 0

    @property
    def written(self) -> str:
        return "list of " * self.lists + self.name.text


@frozen
class Track(Declaration):
    """`track bid: number = 0 from 0 to 10 private until end of round`"""

    name: Name
    sort: SortName | None
    start: Expression | None
    bounds: Bounds | None
    private: bool
    quiet: bool
    duration: Duration | None


@frozen
class Display(Declaration):
    """`display "Lacks": lack(me) if not qualified(me) private`"""

    label: Text
    value: Expression
    condition: Expression | None
    private: bool


@frozen
class Look(Declaration):
    """`look colour = "red" if it.suit == Hearts`. In `look stats = a, b`, `b` is in `more`."""

    aspect: Name
    value: Expression
    condition: Expression | None
    more: tuple[Expression, ...] = ()


@frozen
class Each(Declaration):
    """`each player`, `each team` or `each card`, with its zones, tracks and displays."""

    holder: str
    members: tuple[Declaration, ...]


def rule_children(node: Node) -> list[Node]:
    """As `children`, but of a table's many cells only those with a call, which may hold a rule."""
    if isinstance(node, Row):
        return [cell for cell in node.cells if "(" in cell.text]
    return list(children(node))


def walk_rules(roots: Iterable[Node]) -> Iterator[Node]:
    """As `walk`, through `rule_children`."""
    waiting = list(roots)[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += rule_children(node)[::-1]
