"""The tables that the search for a best hand reads."""

from collections.abc import Sequence

from attrs import frozen

from interpreter.kernel.matching.kickers import MISSING
from interpreter.kernel.matching.terms import Families, Numbering, Terms, by_rank, families_of


@frozen(eq=False)
class Ladder:
    """One family by one numbering. A rung is a place in `ranks`, which go from the highest down.

    `runs` has the first rung of each run that is as long as a hand.
    """

    numbering: Numbering
    ranks: list[int]
    rung_of: dict[int, int]
    ids: list[list[int]]
    runs: list[int]


@frozen(eq=False)
class Line:
    """One line of a ranking. It `is_picky` if the right ranks can fail for want of the right faces.

    `piles` are its groups, largest first. `ladders` has those of each family.
    """

    terms: Terms
    families: Families
    ladders: list[list[Ladder]]
    piles: list[int]
    fewest: int
    is_picky: bool


@frozen(eq=False)
class Ranking:
    """A ranking's tables. `lines` go from best to worst.

    `ranks` and `ties` have every value that those can have, or are None if they vary in play.
    """

    size: int
    key: Numbering
    tie_of: list[int]
    has_ties: bool
    lines: list[Line]
    is_plain: list[bool]
    plain: int
    is_wild: Sequence[bool]
    most_wild: int | None
    ranks: list[int] | None
    ties: list[int] | None


def ranking_of(
    size: int,
    key: Numbering,
    tie_break: Numbering | None,
    lines: Sequence[Terms],
    is_wild: Sequence[bool],
    most_wild: int | None,
    varies: bool,
) -> Ranking:
    is_plain = [rank is not None and not is_wild[each] for each, rank in enumerate(key)]
    tie_of = [MISSING] * len(key)
    if tie_break is not None:
        tie_of = [MISSING if tie is None else tie for tie in tie_break]
    numberings = [key, *[numbering for line in lines for numbering in line.runs]]
    return Ranking(
        size,
        key,
        tie_of,
        any(tie != MISSING for tie in tie_of),
        [_line(terms, size, key, is_plain) for terms in lines],
        is_plain,
        sum(is_plain),
        is_wild,
        most_wild,
        None if varies else _values(numberings, is_plain),
        None if varies else _values([tie_of], is_plain),
    )


def _values(numberings: Sequence[Numbering], is_plain: Sequence[bool]) -> list[int]:
    found = [
        n for each in numberings for at, n in enumerate(each) if is_plain[at] and n is not None
    ]
    return sorted(dict.fromkeys([MISSING, *found]))


def _line(terms: Terms, size: int, key: Numbering, is_plain: Sequence[bool]) -> Line:
    families, numberings = families_of(terms, is_plain), terms.runs or [key]
    ladders = [
        [_ladder(members, numbering, size) for numbering in numberings]
        for members in families.members
    ]
    needs_all = bool(terms.same or terms.different or terms.runs)
    fewest = max(sum(terms.groups), size if needs_all else 0)
    is_picky = bool(terms.different or (terms.runs and terms.groups))
    return Line(terms, families, ladders, sorted(terms.groups, reverse=True), fewest, is_picky)


def _ladder(members: Sequence[int], numbering: Numbering, size: int) -> Ladder:
    ids = by_rank(members, numbering)
    ranks = sorted(ids, reverse=True)
    rung_of: dict[int, int] = {}
    for rung, rank in enumerate(ranks):
        rung_of[rank] = rung
    runs = [n for n in range(len(ranks) - size + 1) if ranks[n] - ranks[n + size - 1] == size - 1]
    return Ladder(numbering, ranks, rung_of, [ids[rank] for rank in ranks], runs)
