"""Lays out tables, lists and paragraphs for a terminal. Widths are in cells, not characters."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

MIN_WIDTH, MAX_WIDTH = 30, 120
GAP = "  "


def screen_width() -> int:
    return max(MIN_WIDTH, min(MAX_WIDTH, shutil.get_terminal_size((100, 24)).columns - 1))


def wrapped(text: str, bullet: str = "") -> list[str]:
    """Wraps a paragraph to the screen. Its later lines are indented past the bullet."""
    return textwrap.wrap(
        text,
        screen_width(),
        initial_indent=bullet,
        subsequent_indent=" " * len(bullet),
        break_on_hyphens=False,
    )


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def aligned(rows: Sequence[Sequence[str]], numbers_from: int | None = None) -> list[str]:
    """Lays out a table. The columns from `numbers_from` on are aligned to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def placed(at: int, cell: str) -> str:
        room = " " * (widths[at] - cell_len(cell))
        return room + cell if numbers_from is not None and at >= numbers_from else cell + room

    return [GAP.join(placed(*each) for each in enumerate(row)).rstrip() for row in rows]


def flowed(opening: str, items: Iterable[str], separator: str, width: int) -> list[str]:
    """Wraps a list that follows `opening`, with a hanging indent. No item is split."""
    margin = " " * min(cell_len(opening), width // 3)
    lines, is_first = [opening], True
    for item in items:
        if is_first:
            lines[-1] += item
        elif cell_len(lines[-1] + separator + item) < width:
            lines[-1] += separator + item
        else:
            lines[-1] += separator.rstrip()
            lines.append(margin + item)
        is_first = False
    return [line.rstrip() for line in lines]


def in_columns(items: Sequence[str], width: int) -> list[str]:
    """Lays out items in as many columns as fit, filling each column from the top."""
    each = max(map(cell_len, items), default=0) + 2 * len(GAP)
    height = -(-len(items) // max(1, (width + 2 * len(GAP)) // each))
    rows = (items[row::height] for row in range(height))
    return ["".join(padded(item, each) for item in row).rstrip() for row in rows]
