"""Which cards form a pattern, and what its wild cards stand for.

In go a pattern's terms, as tables of keys by face id, and lists of faces. Out come whether they
fit, the ways to read their wild cards, and the subsets of a hand that fit.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, cast

from attrs import frozen

# By face id. A face whose key is None cannot take part, unless it is wild.
Keys = tuple[Hashable | None, ...]
Numbering = tuple[int | None, ...]

# Told the steps of work done; it raises when the budget is gone.
Spend = Callable[[int], None]

# The face that each card stands for.
Reading = tuple[int, ...]


@frozen
class Terms:
    """`runs` are alternative numberings: all the cards use the same one. `each` holds truths.

    `groups` counts cards of equal rank, which only a ranking defines: a pattern does not read it.
    """

    least: int
    most: int | None
    same: tuple[Keys, ...]
    different: tuple[Keys, ...]
    runs: tuple[Keys, ...]
    groups: tuple[int, ...]
    each: tuple[Keys, ...]

    @property
    def numberings(self) -> tuple[Numbering, ...]:
        return cast("tuple[Numbering, ...]", self.runs)

    def allows_count(self, count: int) -> bool:
        return self.least <= count and (self.most is None or count <= self.most)

    def families(self, faces: Iterable[int]) -> list[list[int]]:
        """The faces that can take part, sorted into those that agree on every `same` key."""
        families: dict[Hashable, list[int]] = {}
        for face in sorted(faces):
            if all(truths[face] for truths in self.each) and all(
                keys[face] is not None for keys in self.same + self.different
            ):
                families.setdefault(tuple(keys[face] for keys in self.same), []).append(face)
        return list(families.values())

    def marks(self, faces: Iterable[int]) -> dict[int, int]:
        """For each face, a bit for each of its `different` keys. Faces that share a bit clash."""
        bits: dict[Hashable, int] = {}
        return {
            face: sum(
                bits.setdefault((term, keys[face]), 1 << len(bits))
                for term, keys in enumerate(self.different)
            )
            for face in faces
        }

    def can_differ(self, faces: Sequence[int], count: int) -> bool:
        """Whether each `different` key has at least `count` values among `faces`."""
        return all(len({keys[face] for face in faces}) >= count for keys in self.different)


def by_rank(faces: Iterable[int], numbering: Numbering) -> dict[int, list[int]]:
    """The faces of each rank, in the order given. Those with no rank are left out."""
    ranks: dict[int, list[int]] = {}
    for face in faces:
        if (rank := numbering[face]) is not None:
            ranks.setdefault(rank, []).append(face)
    return ranks


def _unmetered(_steps: int) -> None:
    """Stand in for a budget where the caller has none."""


class _Fit(NamedTuple):
    """`ranks` gives each card's rank in the run, and is empty if the pattern has no run."""

    reading: Reading
    ranks: list[int]


class PatternMatcher:
    """One pattern, over the `faces` that exist.

    `bound[i]` is the face that card i already stands for, if it is wild. A binding holds for the
    `same` and `run` keys only, so a set with a wild card in it can still take the real card.
    """

    def __init__(
        self, terms: Terms, faces: tuple[int, ...], wild: frozenset[int], most_wild: int | None
    ) -> None:
        self._terms = terms
        self._wild = wild
        self._most_wild = most_wild
        self._families = terms.families(face for face in faces if face not in wild)
        self._family_of = {
            face: family for family, members in enumerate(self._families) for face in members
        }
        self._marks = terms.marks(self._family_of)
        self._ladders = [
            [(numbering, by_rank(members, numbering)) for numbering in terms.numberings]
            for members in self._families
        ]
        self._alike: dict[Hashable, list[int]] = {}
        for face in self._family_of:
            self._alike.setdefault(self._binding(face), []).append(face)

    def fits(
        self, faces: Sequence[int], bound: Sequence[int | None], spend: Spend = _unmetered
    ) -> bool:
        return next(self._fits(faces, bound, spend), None) is not None

    def readings(
        self, faces: Sequence[int], bound: Sequence[int | None], spend: Spend = _unmetered
    ) -> list[Reading]:
        """The ways to read the cards that bind their wild cards differently, lowest run first."""
        distinct: dict[Hashable, Reading] = {}
        for fit in self._lowest_first(faces, bound, spend):
            bindings = sorted(self._alike[self._binding(face)][0] for face in fit.reading)
            distinct.setdefault(tuple(bindings), fit.reading)
        return list(distinct.values())

    def written_reading(self, faces: Sequence[int], spend: Spend = _unmetered) -> Reading | None:
        """The reading whose run ascends in the order given, or else the lowest, if there is one."""
        fits = self._lowest_first(faces, [None] * len(faces), spend)
        ascending = [fit for fit in fits if fit.ranks == sorted(fit.ranks)]
        return (ascending or fits)[0].reading if fits else None

    def sort_key(self, face: int) -> tuple[int, int]:
        """Where a face lies in a group: by its rank in the first numbering that gives it one."""
        ranks = (numbering[face] for numbering in self._terms.numberings)
        return next((rank for rank in ranks if rank is not None), 0), face

    def laid_out(self, reading: Sequence[int]) -> list[int]:
        """The indexes of a reading in run order, by the numbering that makes it a run."""
        indexes = range(len(reading))
        if (
            fit := next(self._fits(reading, [None] * len(reading), _unmetered), None)
        ) and fit.ranks:
            return sorted(indexes, key=fit.ranks.__getitem__)
        return sorted(indexes, key=lambda index: self.sort_key(reading[index]))

    def subsets(
        self,
        pool: Sequence[int],
        fixed: Sequence[int],
        bound: Sequence[int | None],
        least: int,
        most: int | None,
        spend: Spend,
    ) -> Iterator[tuple[int, ...]]:
        """Each ascending tuple of `least` to `most` indexes into `pool` that fits with `fixed`."""
        spend(len(pool) + len(fixed))
        wilds: list[int] = []
        members: dict[int, list[int]] = {}
        for index, face in enumerate(pool):
            if face in self._family_of:
                members.setdefault(self._family_of[face], []).append(index)
            elif face in self._wild:
                wilds.append(index)

        anchors = [face for face in fixed if face not in self._wild]
        if anchors:
            if any(face not in self._family_of for face in anchors):
                return
            family = self._family_of[anchors[0]]
            members = {family: members.get(family, [])}
        fixed_wilds = len(fixed) - len(anchors)
        spare = len(wilds)
        if self._most_wild is not None:
            spare = min(spare, self._most_wild - fixed_wilds)
        least = max(least, self._terms.least - len(fixed))
        most = len(pool) if most is None else most
        if self._terms.most is not None:
            most = min(most, self._terms.most - len(fixed))
        if spare < 0 or least > most:
            return

        fewest = max(0, least - spare)
        for indexes in members.values():
            if len(indexes) < fewest:
                continue
            for core in self._cores(
                pool, indexes, anchors, fewest, most, spare + fixed_wilds, spend
            ):
                # Unbound wild cards are all alike, so one trial settles every choice of as many.
                for count in range(max(0, least - len(core)), min(spare, most - len(core)) + 1):
                    added = [pool[index] for index in (*core, *wilds[:count])]
                    if self.fits([*fixed, *added], [*bound, *[None] * len(added)], spend):
                        for chosen in combinations(wilds, count):
                            spend(1)
                            yield tuple(sorted(core + chosen))

    def _cores(
        self,
        pool: Sequence[int],
        indexes: list[int],
        anchors: list[int],
        fewest: int,
        most: int,
        wilds: int,
        spend: Spend,
    ) -> Iterator[tuple[int, ...]]:
        """Sets of `indexes`, all of one family, that `wilds` wild cards might join to `anchors`."""
        marks = self._marks
        taken = 0
        for face in anchors:
            taken |= marks[face]
        indexes = [index for index in indexes if not marks[pool[index]] & taken]
        if not self._terms.can_differ([pool[index] for index in indexes], fewest):
            return
        offered: set[frozenset[int]] = set()
        for numbering in self._terms.numberings or (None,):
            cards = _ranked(pool, indexes, anchors, numbering)
            stack: list[tuple[tuple[int, ...], int, list[tuple[int, int]]]] = [((), 0, cards)]
            while stack:
                core, start, following = stack.pop()
                spend(1 + len(following))
                if len(core) >= fewest and frozenset(core) not in offered:
                    offered.add(frozenset(core))
                    yield core
                if len(core) == most:
                    continue
                for at in reversed(range(len(following))):
                    rank, index = following[at]
                    first = start if core else rank
                    gaps = rank - first - len(core)
                    if gaps > wilds + len(anchors):
                        continue
                    mark = marks[pool[index]]
                    rest = [
                        card
                        for card in following[at + 1 :]
                        if not (marks[pool[card[1]]] & mark or (numbering and card[0] == rank))
                    ]
                    if len(core) + 1 + len(rest) >= fewest:
                        stack.append(((*core, index), first, rest))

    def _binding(self, face: int) -> Hashable:
        """What a wild card that stands for `face` is held to."""
        return tuple(keys[face] for keys in self._terms.same + self._terms.runs)

    def _lowest_first(
        self, faces: Sequence[int], bound: Sequence[int | None], spend: Spend
    ) -> list[_Fit]:
        return sorted(self._fits(faces, bound, spend), key=lambda fit: min(fit.ranks, default=0))

    def _fits(
        self, faces: Sequence[int], bound: Sequence[int | None], spend: Spend
    ) -> Iterator[_Fit]:
        """One fit for each stretch of each numbering that the cards can cover."""
        spend(len(faces))
        plain = [face for face in faces if face not in self._wild]
        if not plain or not self._terms.allows_count(len(faces)):
            return
        if self._most_wild is not None and len(faces) - len(plain) > self._most_wild:
            return
        family = self._family_of.get(plain[0])
        if family is None:
            return

        # The faces that each card may stand for; empty for a wild card that is still free.
        options: list[list[int]] = []
        for face, meant in zip(faces, bound, strict=True):
            if face not in self._wild:
                choices = [face]
            elif meant is None:
                options.append([])
                continue
            else:
                choices = sorted(self._alike.get(self._binding(meant), ()), key=meant.__ne__)
            if not choices or self._family_of.get(choices[0]) != family:
                return
            options.append(choices)

        if not self._terms.runs:
            members = self._families[family]
            if reading := self._choose([choices or members for choices in options], spend):
                yield _Fit(reading, [])
        for numbering, ladder in self._ladders[family]:
            known = [numbering[choices[0]] for choices in options if choices]
            for gaps in _gaps(known, len(faces)):
                spend(len(faces))
                if all(rank in ladder for rank in gaps):
                    fillers = (ladder[rank] for rank in gaps)
                    filled = [choices or next(fillers) for choices in options]
                    if reading := self._choose(filled, spend):
                        yield _Fit(reading, [numbering[face] or 0 for face in reading])

    def _choose(self, options: list[list[int]], spend: Spend) -> Reading | None:
        """One face from each list, the earliest such that no two share a `different` key."""
        if not self._terms.different:
            return tuple(choices[0] for choices in options)
        if not self._terms.can_differ([face for row in options for face in row], len(options)):
            return None
        order = sorted(range(len(options)), key=lambda card: len(options[card]))
        tried: set[int] = set()
        stack: list[tuple[int, Reading]] = [(0, ())]
        while stack:
            taken, chosen = stack.pop()
            if len(chosen) == len(options):
                return tuple(face for _, face in sorted(zip(order, chosen, strict=True)))
            # What can follow depends only on the keys taken, not on who took which.
            if taken not in tried:
                tried.add(taken)
                choices = options[order[len(chosen)]]
                spend(len(choices))
                stack += [
                    (taken | self._marks[face], (*chosen, face))
                    for face in reversed(choices)
                    if not taken & self._marks[face]
                ]
        return None


def _ranked(
    pool: Sequence[int], indexes: list[int], anchors: list[int], numbering: Numbering | None
) -> list[tuple[int, int]]:
    """The rank and index of each card that could join `anchors` in a run, lowest first."""
    if numbering is None:
        return [(0, index) for index in indexes]
    held = {numbering[face] for face in anchors}
    cards = [
        (rank, index)
        for index in indexes
        if (rank := numbering[pool[index]]) is not None and rank not in held
    ]
    return sorted(cards)


def _gaps(known: list[int | None], length: int) -> Iterator[list[int]]:
    """For each run of `length` ranks that holds each `known` rank once, the ranks that it lacks."""
    ranks = {rank for rank in known if rank is not None}
    if len(ranks) == len(known):
        for start in range(max(ranks) - length + 1, min(ranks) + 1):
            yield [rank for rank in range(start, start + length) if rank not in ranks]
