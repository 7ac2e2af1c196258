"""Finds the rows of a spreadsheet that may not be cards: totals, and the titles of sections."""

import re
from collections.abc import Sequence, Set

from dsl.spelling import letters

Texts = Sequence[Sequence[str]]

_TOTALS = {
    *("total", "totals", "totaux", "totale", "totales", "subtotal", "subtotals", "sub_total"),
    *("sous_total", "grand_total", "total_general", "sum", "somme", "average", "averages"),
    *("avg", "moyenne", "moyennes", "median", "mediane"),
}
_ALSO_NAMES = {"max", "min", "maximum", "minimum", "mean", "count", "nombre", "overall"}
_DECORATED = re.compile(r"[-=*#_~—–]{2}.*|# .*|.*:|\[.*\]")
_OFTEN_EMPTY = ("copies", "trait", "traits")


def summary_rows(names: Sequence[str], others: Texts) -> list[int]:
    """`others` has each row's cells, without its name."""
    words = [re.findall(r"[^\W_]+", letters(name)) for name in names]
    is_statistic = ["_".join(each) in _TOTALS | _ALSO_NAMES for each in words]
    footer = len(names)
    while footer and is_statistic[footer - 1]:
        footer -= 1
    cards = [row for row, listed in zip(others, is_statistic, strict=True) if not listed]
    usual = _mostly_filled(cards)

    def is_summary(at: int) -> bool:
        if at >= footer or "_".join(words[at]) in _TOTALS:
            return True
        has_gap = any(not others[at][column] for column in usual)
        is_last = at == footer - 1
        sums = _sums_matched(others[at], others[:at]) if is_last and at >= 3 else 0
        # "Total War" and "Max Power" are cards, unless their cells say otherwise.
        if (_TOTALS | _ALSO_NAMES).intersection(words[at][:1] + words[at][-1:]):
            return has_gap or sums > 0 or ("total" in words[at] and _ends_a_sum(others, at))
        return sums + (has_gap and sums > 0) >= 2

    return [at for at, name in enumerate(names) if name and is_summary(at)]


def section_rows(
    names: Sequence[str], others: Texts, headings: Sequence[str], after_gaps: Set[int]
) -> list[int]:
    """Rows with nothing but a name, where cards have more. `after_gaps` follow an empty row."""
    bare = [at for at, name in enumerate(names) if name and not any(others[at])]
    full = [row for row in others if any(row)]
    needed = [at for at in _mostly_filled(full) if letters(headings[at]) not in _OFTEN_EMPTY]
    if needed and len(bare) <= len(full):
        return bare
    titles = [at for at in bare if _DECORATED.fullmatch(names[at]) or (full and at in after_gaps)]
    return sorted({0, *titles}) if titles and bare[0] == 0 and full else titles


def _mostly_filled(rows: Texts) -> list[int]:
    columns = enumerate(zip(*rows, strict=True))
    return [at for at, cells in columns if 2 * sum(map(bool, cells)) > len(cells)]


def _number(cell: str) -> int | None:
    return int(cell) if re.fullmatch(r"-?[0-9]{1,18}", cell) else None


def _sums_matched(row: Sequence[str], above: Texts) -> int:
    """In how many columns the row holds the sum of three or more numbers above it."""
    matched = 0
    for cell, column in zip(row, zip(*above, strict=True), strict=True):
        terms = [number for each in column if (number := _number(each))]
        matched += len(terms) >= 3 and _number(cell) == sum(terms)
    return matched


def _ends_a_sum(rows: Texts, at: int) -> bool:
    """Whether each number of the row is the sum of the same few rows just above it."""
    wanted = {column: number for column, cell in enumerate(rows[at]) if (number := _number(cell))}
    sums = dict.fromkeys(wanted, 0)
    for count, row in enumerate(reversed(rows[max(0, at - 200) : at]), 1):
        for column in sums:
            sums[column] += _number(row[column]) or 0
        if wanted and count > 1 and sums == wanted:
            return True
    return False
