"""Which cards form a pattern, and what its wild cards stand for.

In go a pattern's terms, as tables of keys by face id, and lists of faces. Out come whether they
fit, the ways to read their wild cards, and the subsets of a hand that fit.
"""

import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, repeat
from typing import NamedTuple, cast

from attrs import frozen

from interpreter.kernel.remembering import Remembered, Spend
from interpreter.kernel.sieves import NO_FAMILY, in_stretches, repeated, rungs_of

# By face id. A face whose key is None cannot take part, unless it is wild.
Keys = tuple[Hashable | None, ...]
Numbering = tuple[int | None, ...]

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

    Ids from `altered` up are cards that read unlike their face. No wild card stands for those.
    """

    def __init__(
        self,
        terms: Terms,
        faces: tuple[int, ...],
        wild: frozenset[int],
        most_wild: int | None,
        altered: int = sys.maxsize,
    ) -> None:
        self._altered = altered
        self._terms = terms
        self._wild = wild
        self._most_wild = most_wild
        self._families = terms.families(face for face in faces if face not in wild)
        self._family_of = {
            face: family for family, members in enumerate(self._families) for face in members
        }
        self._marks = terms.marks(self._family_of)
        self._stand_ins = [[face for face in each if face < altered] for each in self._families]
        self._ladders = [
            [(numbering, by_rank(members, numbering)) for numbering in terms.numberings]
            for members in self._stand_ins
        ]
        self._alike: dict[Hashable, list[int]] = {}
        for face in self._family_of:
            self._alike.setdefault(self._binding(face), []).append(face)
        self._rungs = [rungs_of(self._families, numbering) for numbering in terms.numberings]
        self._known_fits = Remembered(self._fits)
        self._known_subsets = Remembered(self._subsets_of_family)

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

    def faces_meant(self, reading: Reading, own: Iterable[int]) -> Iterator[int]:
        """The face that each card stands for in a reading, given its `own`."""
        return (n if n < self._altered else face for n, face in zip(reading, own, strict=True))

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
        wild, terms = self._wild, self._terms
        has_wilds = wild and not wild.isdisjoint(pool)
        wilds = [index for index, face in enumerate(pool) if face in wild] if has_wilds else []
        anchors = [face for face in fixed if face not in wild] if fixed else []
        spare = len(wilds)
        if self._most_wild is not None:
            spare = min(spare, self._most_wild - len(fixed) + len(anchors))
        least = max(least, terms.least - len(fixed))
        most = len(pool) if most is None else most
        if terms.most is not None:
            most = min(most, terms.most - len(fixed))
        if spare < 0 or least > most:
            return

        for indexes in self._by_family(pool, anchors, least - spare, not (spare or fixed)):
            # In the order of faces, so that hands that differ only in order ask the same thing.
            indexes.sort(key=pool.__getitem__)
            plain, index_of = tuple(map(pool.__getitem__, indexes)), (indexes + wilds).__getitem__
            others = tuple(map(pool.__getitem__, wilds)), tuple(fixed), tuple(bound)
            for subset in self._known_subsets.find(spend, plain, *others, least, most, spare):
                yield tuple(sorted(map(index_of, subset)))

    def _by_family(
        self, pool: Sequence[int], anchors: list[int], fewest: int, unaided: bool
    ) -> list[list[int]]:
        """The indexes of each family that has `fewest` cards that might go with `anchors`."""
        if unaided and self._rungs and fewest > 1:
            covered = in_stretches(pool, self._rungs, fewest)
            if not covered:
                return []
            pool = [face if face in covered else NO_FAMILY for face in pool]
        families = [*map(self._family_of.get, pool, repeat(NO_FAMILY))]
        if anchors:
            if any(face not in self._family_of for face in anchors):
                return []
            family = self._family_of[anchors[0]]
            chosen = [family] if families.count(family) >= fewest else []
        else:
            chosen = repeated(families, fewest)
        return [[at for at, family in enumerate(families) if family == n] for n in chosen]

    def _subsets_of_family(
        self,
        plain: Sequence[int],
        wild: Sequence[int],
        fixed: Sequence[int],
        bound: Sequence[int | None],
        least: int,
        most: int,
        spare: int,
        spend: Spend,
    ) -> Iterator[tuple[int, ...]]:
        """Indexes into `plain`, which are of one family, and then `spare` of `wild` at most."""
        anchors = [face for face in fixed if face not in self._wild]
        fillers = spare + len(fixed) - len(anchors)
        for core in self._cores(plain, anchors, max(0, least - spare), most, fillers, spend):
            # Unbound wild cards are all alike, so one trial settles every choice of as many.
            for count in range(max(0, least - len(core)), min(spare, most - len(core)) + 1):
                added = [*(plain[index] for index in core), *wild[:count]]
                if self.fits([*fixed, *added], [*bound, *[None] * len(added)], spend):
                    for chosen in combinations(range(len(plain), len(plain) + len(wild)), count):
                        spend(1)
                        yield core + chosen

    def _cores(
        self,
        pool: Sequence[int],
        anchors: list[int],
        fewest: int,
        most: int,
        wilds: int,
        spend: Spend,
    ) -> Iterator[tuple[int, ...]]:
        """Sets of indexes into `pool` that `wilds` wild cards might join to `anchors`."""
        marks = self._marks
        taken = 0
        for face in anchors:
            taken |= marks[face]
        indexes = [index for index, face in enumerate(pool) if not marks[face] & taken]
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
        fits = self._known_fits.find(spend, tuple(faces), tuple(bound))
        return sorted(fits, key=lambda fit: min(fit.ranks, default=0))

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
                alike = self._alike.get(self._binding(meant), ())
                choices = sorted(filter(self._altered.__gt__, alike), key=meant.__ne__)
            if not choices or self._family_of.get(choices[0]) != family:
                return
            options.append(choices)

        if not self._terms.runs:
            filled = [choices or self._stand_ins[family] for choices in options]
            if all(filled) and (reading := self._choose(filled, spend)):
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
