"""Rows and grids of zones. Each cell is declared as a zone of its own, and their name is a list."""

from collections.abc import Callable, Iterator

from attrs import evolve

from dsl import limits, syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, HasSpan
from dsl.checker.conversions import convert
from dsl.checker.declarations.folding import fold_number
from dsl.checker.scope import CheckScope
from dsl.checker.types import CARDS, PILE, PILES
from dsl.text.span import column_letters
from dsl.typed import NUMBER, Expression, Op, Over, list_of

HolderExpression = Expression | None
"""What gives the holder of a zone. None for the table."""


def cells(node: syntax.Zone, context: CheckContext) -> Iterator[typed.Cell]:
    """In reading order. It is called when only the settings have been declared for certain."""
    scope = CheckScope(context)
    rows, columns = [1, *(_side(side, scope) for side in node.size)][-2:]
    if rows * columns > limits.MAX_GRID:
        scope.fault(node.name, "too-large.grid")
        rows = columns = 1
    for row in range(1, rows + 1):
        for column in range(1, columns + 1):
            yield typed.Cell(node.name.shown, rows, columns, row, column)


def _side(node: syntax.Expression, scope: CheckScope) -> int:
    known = {"players", "min", "max", *scope.context.settings.options}
    for name in syntax.walk(node):
        if isinstance(name, syntax.Name) and name.text not in known:
            scope.fault(name, "not-fixed.size", name=name.text)
            return 1
    return fold_number(node, scope, 1, limits.MAX_GRID) or 1


def cell_name(node: syntax.Zone, cell: typed.Cell) -> str:
    """`lane 2` in a row, and in a grid `map C2`, as a spreadsheet names its cells."""
    name = (node.named or node.name.text).replace("_", " ")
    if len(node.size) == 1:
        return f"{name} {cell.column}"
    return f"{name} {column_letters(cell.column)}{cell.row}"


def read_grid(
    first: symbols.Zone, holder: HolderExpression, place: HasSpan, scope: CheckScope
) -> Expression:
    """The list of all its zones. `first` is the top left one."""
    assert first.cell is not None
    count = first.cell.rows * first.cell.columns
    return _reading_holder_once(
        holder, lambda read: _zones(first.index, count, read, place, scope), place, scope
    )


def grid_in(
    value: Expression, context: CheckContext
) -> tuple[symbols.Zone, HolderExpression] | None:
    """The first zone and the holder, if `value` is one whole row or grid, read by its name."""
    match value:
        case typed.Operation(Op.LIST, (typed.ZoneOf() as first, *_)) if first.span == value.span:
            zone = context.zones[first.zone]
            return (zone, first.holder) if zone.cell and value.type.item is PILE else None
        case typed.Query(Over.JOINED, typed.Operation(Op.LIST, (holder,)), item, body):
            inner = grid_in(body, context)
            if inner and isinstance(inner[1], typed.Read) and inner[1].local == item:
                return inner[0], holder
    return None


def named_grid(value: Expression, context: CheckContext) -> symbols.Zone | None:
    """The first zone, if `value` is a whole row or grid, or that of each of several holders."""
    while isinstance(value, typed.Query) and value.over is Over.JOINED:
        value = value.body
    found = grid_in(value, context)
    return found and found[0]


def contents(items: Expression, scope: CheckScope) -> Expression:
    """What `any` and `empty` look at. A row always has its zones, so they mean its cards."""
    return convert(items, CARDS, scope) if named_grid(items, scope.context) else items


def zone_at(operands: list[Expression], place: HasSpan, scope: CheckScope) -> Expression | None:
    """`item(lanes, 2)` or `item(map, 2, 3)`. None where an ordinary `item` will do."""
    grid, *numbers = operands
    found = grid_in(grid, scope.context)
    if found is None:
        if len(numbers) == 1 or grid.type.item == typed.UNKNOWN:
            return None if len(numbers) == 1 else scope.unknown(place)
        return scope.fault(grid, "wrong-type.grid", subject=scope.context.quote(grid))
    first, holder = found
    assert first.cell is not None
    rows, columns = first.cell.rows, first.cell.columns
    known = [x.value for x in numbers if isinstance(x, typed.Constant) and x.type == NUMBER]
    sizes = (rows * columns,) if len(numbers) == 1 else (rows, columns)
    # One that is off the grid is left for play to refuse: an `if` on the settings may skip it.
    if len(known) == len(numbers) and all(
        n in range(1, most + 1) for n, most in zip(known, sizes, strict=True)
    ):
        row, column = [1, *(n for n in known if isinstance(n, int))][-2:]
        index = first.index + (row - 1) * columns + column - 1
        return typed.ZoneOf(index, holder, type=PILE, **scope.at(place))
    if len(numbers) == 1:
        return None

    def by_rows(read: Callable[[], HolderExpression]) -> Expression:
        starts = range(first.index, first.index + rows * columns, columns)
        listed = (_zones(start, columns, read, grid, scope) for start in starts)
        return scope.op(grid, Op.LIST, list_of(PILES), *listed)

    in_row = scope.op(
        place, Op.ITEM, PILES, _reading_holder_once(holder, by_rows, grid, scope), numbers[0]
    )
    return scope.op(place, Op.ITEM, PILE, in_row, numbers[1])


def _zones(
    start: int,
    count: int,
    holder: Callable[[], HolderExpression],
    place: HasSpan,
    scope: CheckScope,
) -> Expression:
    zones = (typed.ZoneOf(start + n, holder(), type=PILE, **scope.at(place)) for n in range(count))
    return scope.op(place, Op.LIST, PILES, *zones)


def _reading_holder_once(
    holder: HolderExpression,
    build: Callable[[Callable[[], HolderExpression]], Expression],
    place: HasSpan,
    scope: CheckScope,
) -> Expression:
    """Builds a list that reads the holder for each zone, and yet works it out only once."""
    if holder is None or isinstance(holder, typed.Read | typed.Constant):
        return build(lambda: holder and evolve(holder, **scope.at(holder)))
    it = scope.context.local("it", holder.type)
    only = scope.op(holder, Op.LIST, list_of(holder.type), holder)
    return scope.query(place, Over.EACH, only, it, build(lambda: scope.read(place, it)))
