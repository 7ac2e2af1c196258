"""Matches the cards of a game against patterns and rankings.

The tables of terms that never vary are made once, and are constants in a module. Those of the
others are made at each use.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TypeVar

from dsl.typed.operations import subsets_between
from interpreter.kernel.faults import Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.lists import charge_subsets, in_subset_order
from interpreter.kernel.matching import patterns, rankings, subsets
from interpreter.kernel.matching.leftovers import left_over
from interpreter.kernel.matching.patterns import FEW_CARDS, Bound, Pattern, Reading
from interpreter.kernel.matching.ranking_tables import Ranking
from interpreter.kernel.matching.shapes import Keying, keyings_of
from interpreter.kernel.matching.subsets import AcceptIndexes
from interpreter.kernel.matching.term_reading import (
    Rows,
    Source,
    TermReader,
    pattern_from,
    ranking_from,
    source_of,
)
from interpreter.kernel.plans import Tables
from interpreter.kernel.state import Formula, State
from interpreter.wasm.intrinsics import INTERPRETED

MAX_KEPT = 256
"""In CPython, the tables of terms that vary in play which are kept for the next use."""

Made = TypeVar("Made", Pattern, Ranking)


class Matchers:
    """`bound` has, for each card, the face that it already stands for, or None.

    Terms that never vary are read on a `blank` state. Where Python cannot run `formulas`, as in a
    module, `runnable` gives the matchers of a build whose formulas it can.
    """

    def __init__(
        self,
        layout: Layout,
        tables: Tables,
        formulas: Sequence[Formula],
        blank: State,
        runnable: "Callable[[], Matchers] | None" = None,
    ) -> None:
        program = layout.program
        self._blank, self._runnable = blank, runnable
        self._reader = TermReader(program, formulas)
        self._pattern_sources = list(map(source_of, program.patterns, tables.patterns))
        self._ranking_sources = list(map(source_of, program.rankings, tables.rankings))
        self._patterns_vary = any(plan.varies for plan in tables.patterns)
        self._rankings_vary = any(plan.varies for plan in tables.rankings)
        self._key_tables: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._kept_pattern = lru_cache(MAX_KEPT)(self._new_pattern)
        self._kept_ranking = lru_cache(MAX_KEPT)(ranking_from)

    def forms(self, state: State, cards: Sequence[int], pattern: int) -> bool:
        fixed: Pattern | None = self._fixed_patterns[pattern]
        if fixed is not None and fixed.is_simple and len(cards) <= FEW_CARDS:
            state.spend(len(cards))
            return patterns.fits_as_printed(fixed, state.face, cards)
        tables, ids = self._pattern(state, pattern, cards)
        return patterns.fits(state, tables, ids, stand_ins(state, cards))

    def formed(self, state: State, cards: Sequence[int], among: Sequence[int]) -> int | None:
        """The first of those patterns that the cards form."""
        if self._pattern_sources:
            for pattern in among:
                if self._rules_out(pattern, len(cards), len(cards)):
                    continue
                if self.forms(state, cards, pattern):
                    return pattern
        return None

    def subsets_forming(
        self, state: State, cards: Sequence[int], size: int | None, pattern: int
    ) -> Sequence[tuple[int, ...]]:
        """`subsets(cards) where it forms pattern`, without making the others if it can."""
        least, most = (1, len(cards)) if size is None else (size, size)
        charge_subsets(state, len(cards), least, most)
        fixed: Pattern | None = self._fixed_patterns[pattern]
        if fixed is None or not fixed.is_simple:
            every = subsets_between(cards, least, most)
            return [each for each in every if self.forms(state, each, pattern)]
        found: list[list[int]] = []

        def note(indexes: Sequence[int]) -> bool:
            found.append(list(indexes))
            return False

        subsets.find_subset(state, fixed, _faces_of(state, cards), (), (), least, most, note)
        return in_subset_order(cards, found)

    def written_reading(self, state: State, pattern: int, cards: Sequence[int]) -> list[int] | None:
        """The face that each card stands for, with a run in the order given if it can be."""
        tables, ids = self._pattern(state, pattern, cards)
        reading = patterns.written_reading(state, tables, ids)
        return None if reading is None else self._faces_meant(state, reading, cards)

    def readings(
        self, state: State, pattern: int, cards: Sequence[int], bound: Bound
    ) -> list[list[int]]:
        """Each way to read the cards, as the face that each stands for."""
        if self._rules_out(pattern, len(cards), len(cards)):
            return []
        tables, ids = self._pattern(state, pattern, cards)
        found = patterns.readings(state, tables, ids, bound)
        return [self._faces_meant(state, reading, cards) for reading in found]

    def laid_out(self, state: State, pattern: int, cards: Sequence[int], bound: Bound) -> list[int]:
        """The indexes of a group's cards, in the order in which they lie."""
        tables, ids = self._pattern(state, pattern, cards)
        reading = [ids[index] if meant is None else meant for index, meant in enumerate(bound)]
        return patterns.laid_out(state, tables, reading)

    def find_subset(
        self,
        state: State,
        pattern: int,
        held: Sequence[int],
        bound: Bound,
        pool: Sequence[int],
        least: int,
        most: int,
        accept: AcceptIndexes,
    ) -> bool:
        """Tries each set of indexes into `pool` that fits with `held`, until one is accepted."""
        if self._rules_out(pattern, len(held) + least, len(held) + most):
            return False
        tables, ids = self._pattern(state, pattern, (*held, *pool))
        fixed, others = ids[: len(held)], ids[len(held) :]
        return subsets.find_subset(state, tables, others, fixed, bound, least, most, accept)

    def keyings(self, among: Sequence[int]) -> list[Keying] | None:
        """Those of all these patterns, unless one of them has no shapes."""
        found: list[Keying] = []
        for number in among:
            pattern = self._fixed_patterns[number]
            if pattern is None or (each := keyings_of(number, pattern, self._key_tables)) is None:
                return None
            found += each
        return found

    def best_hand(self, state: State, ranking: int, cards: Sequence[int]) -> int:
        tables: Ranking | None = self._fixed_rankings[ranking]
        ids = _faces_of(state, cards)
        if tables is None:
            source: Source = self._ranking_sources[ranking]
            rows, ids = self._read(state, source, cards, ids)
            if INTERPRETED:
                tables = self._kept_ranking(source, rows)
            elif self._rankings_vary:
                tables = ranking_from(source, rows)
        assert tables is not None
        return rankings.best_hand(state, tables, ids)

    def leftover(
        self, state: State, cards: Sequence[int], weigh: Callable[[int], int], among: Sequence[int]
    ) -> list[int]:
        return left_over(state, cards, weigh, [self._pattern(state, each, cards) for each in among])

    def _rules_out(self, pattern: int, least: int, most: int) -> bool:
        """Whether no such number of cards can form it. That is quicker than to read the cards."""
        fixed: Pattern | None = self._fixed_patterns[pattern]
        if fixed is None:
            return False
        return most < fixed.terms.least or (fixed.terms.most or least) < least

    def _pattern(
        self, state: State, number: int, cards: Sequence[int]
    ) -> tuple[Pattern, list[int]]:
        """Its tables, and the id by which they know each card."""
        tables: Pattern | None = self._fixed_patterns[number]
        ids = _faces_of(state, cards)
        if tables is None:
            source: Source = self._pattern_sources[number]
            rows, ids = self._read(state, source, cards, ids)
            if INTERPRETED:
                tables = self._kept_pattern(source, rows)
            elif self._patterns_vary:
                tables = self._new_pattern(source, rows)
        assert tables is not None
        return tables, ids

    def _read(
        self, state: State, source: Source, cards: Sequence[int], faces: list[int]
    ) -> tuple[Rows, list[int]]:
        """Terms that do not vary come here only if they have a fault, which CPython raises."""
        if INTERPRETED and not source.plan.varies:
            return tuple(self._reader.printed(self._blank, source)), faces
        assert source.plan.varies
        if self._patterns_vary or self._rankings_vary:
            return self._reader.now(state, source, cards, faces)
        return (), faces

    def _new_pattern(self, source: Source, rows: Rows) -> Pattern:
        return pattern_from(source, rows, self._reader.real_faces)

    def _faces_meant(self, state: State, reading: Reading, cards: Sequence[int]) -> list[int]:
        real = self._reader.real_faces
        return [each if each < real else state.face[cards[n]] for n, each in enumerate(reading)]

    @cached_property
    def _fixed_patterns(self) -> list[Pattern | None]:
        if self._runnable is not None:
            return self._runnable()._fixed_patterns
        return [self._fixed(source, self._new_pattern) for source in self._pattern_sources]

    @cached_property
    def _fixed_rankings(self) -> list[Ranking | None]:
        if self._runnable is not None:
            return self._runnable()._fixed_rankings
        return [self._fixed(source, ranking_from) for source in self._ranking_sources]

    def _fixed(self, source: Source, make: Callable[[Source, Rows], Made]) -> Made | None:
        """None if the terms vary, or have a fault. That waits until they are used."""
        if not source.plan.varies:
            with suppress(Fault):
                return make(source, self._reader.printed(self._blank, source))
        return None


def stand_ins(state: State, cards: Sequence[int]) -> list[int | None]:
    """For each card, the other face that it stands for, if any."""
    acts, face = state.acts, state.face
    return [None if card < 0 or acts[card] == face[card] else acts[card] for card in cards]


def _faces_of(state: State, cards: Sequence[int]) -> list[int]:
    """A negative number is a face that serves for a card."""
    face = state.face
    return [face[card] if card >= 0 else ~card for card in cards]
