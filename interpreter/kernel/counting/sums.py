"""Sums and sums of products of rows of numbers, from which means and their errors follow.

They lie in one flat list: the number of rows, and then for each column its total, followed by its
products with the columns up to itself. Two such lists are merged by adding them item by item.
"""

from collections.abc import Sequence


def sums_size(columns: int) -> int:
    """The length of the list. It is also where the total of the next column would lie."""
    return (columns + 1) * (columns + 2) >> 1


def add_row(sums: list[float], row: Sequence[float]) -> None:
    sums[0] += 1
    place = 1
    for column, value in enumerate(row):
        if value:
            sums[place] += value
            for other in range(column + 1):
                sums[place + 1 + other] += value * row[other]
        place += column + 2
