"""Matches cards against patterns and rankings, with each term worked out for each card."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, Generic, TypeVar

from dsl import typed
from interpreter.kernel.faults import PLAY_ERRORS, Cause, Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.leftovers import left_over
from interpreter.kernel.patterns import Keys, PatternMatcher, Terms
from interpreter.kernel.plans import MatcherPlan, ShapePlan, Tables
from interpreter.kernel.rankings import RankingMatcher
from interpreter.kernel.state import Formula, State

MAX_KEPT = 64
"""Matchers of one pattern or ranking whose terms vary in play."""

_Row = tuple[Any, ...]
"""What each term gives for one card or face."""

_Rows = tuple[tuple[int, _Row], ...]
"""Rows after their ids. An id past those of the faces is a card that reads unlike its face."""

Matcher = TypeVar("Matcher", PatternMatcher, RankingMatcher)

_Keys = dict[int, Keys]
"""For each term's formula, what it gives for each id."""

_Build = Callable[[_Keys, tuple[int, ...], frozenset[int]], Matcher]
"""Makes a matcher from the keys, all the ids, and the wild ones."""


class Matchers:
    """`bound` has, for each card, the face that it already stands for, or None.

    Terms that never vary are read on a `blank` state.
    """

    def __init__(
        self, layout: Layout, tables: Tables, formulas: Sequence[Formula], blank: State
    ) -> None:
        program = layout.program
        faces = sum(not face.stand_in for face in program.faces)
        self._patterns = [
            _Reader(layout, blank, formulas, plan, partial(_pattern_matcher, pattern, plan, faces))
            for pattern, plan in zip(program.patterns, tables.patterns, strict=True)
        ]
        self._rankings = [
            _Reader(layout, blank, formulas, plan, partial(_ranking_matcher, ranking, plan))
            for ranking, plan in zip(program.rankings, tables.rankings, strict=True)
        ]

    def fits(
        self, state: State, pattern: int, cards: Sequence[int], bound: Sequence[int | None]
    ) -> bool:
        matcher, ids = self._patterns[pattern].read(state, cards)
        return matcher.fits(ids, bound, state.spend)

    def written_reading(self, state: State, pattern: int, cards: Sequence[int]) -> list[int] | None:
        """The face that each card stands for, with a run in the order given if it can be."""
        matcher, ids = self._patterns[pattern].read(state, cards)
        if (reading := matcher.written_reading(ids)) is None:
            return None
        return list(matcher.faces_meant(reading, [state.face[card] for card in cards]))

    def readings(
        self, state: State, pattern: int, cards: Sequence[int], bound: Sequence[int | None]
    ) -> list[list[int]]:
        """Each way to read the cards, as the face that each stands for."""
        matcher, ids = self._patterns[pattern].read(state, cards)
        own = [state.face[card] for card in cards]
        readings = matcher.readings(ids, bound, state.spend)
        return [list(matcher.faces_meant(reading, own)) for reading in readings]

    def laid_out(
        self, state: State, pattern: int, cards: Sequence[int], bound: Sequence[int | None]
    ) -> list[int]:
        """The indexes of a group's cards, in the order in which they lie."""
        matcher, ids = self._patterns[pattern].read(state, cards)
        pairs = zip(ids, bound, strict=True)
        return matcher.laid_out([own if meant is None else meant for own, meant in pairs])

    def find_subset(
        self,
        state: State,
        pattern: int,
        held: Sequence[int],
        bound: Sequence[int | None],
        pool: Sequence[int],
        least: int,
        most: int,
        accept: Callable[[Sequence[int]], bool],
    ) -> bool:
        """Tries each set of indexes into `pool` that fits with `held`, until one is accepted."""
        matcher, ids = self._patterns[pattern].read(state, (*held, *pool))
        subsets = matcher.subsets(
            ids[len(held) :], ids[: len(held)], bound, least, most, state.spend
        )
        return any(map(accept, subsets))

    def best_hand(self, state: State, ranking: int, cards: Sequence[int]) -> int:
        matcher, ids = self._rankings[ranking].read(state, cards)
        return matcher.best(ids, state.spend)

    def leftover(
        self,
        state: State,
        cards: Sequence[int],
        weigh: Callable[[int], int],
        patterns: Sequence[int],
    ) -> list[int]:
        faces = _faces_of(state, cards)
        read = [self._patterns[pattern].read(state, cards, faces) for pattern in patterns]
        left = left_over(len(cards), lambda index: weigh(cards[index]), read, state.spend)
        return [*map(cards.__getitem__, left)]


class _Acting:
    """Stands in for `State.acts`, with one card that stands for another face."""

    def __init__(self, acts: Sequence[int], card: int, face: int) -> None:
        self._acts, self._card, self._face = acts, card, face

    def __getitem__(self, card: int) -> int:
        return self._face if card == self._card else self._acts[card]


class _Reader(Generic[Matcher]):
    """Reads the terms of one pattern or ranking: once if they are fixed, and else at each use."""

    def __init__(
        self,
        layout: Layout,
        blank: State,
        formulas: Sequence[Formula],
        plan: MatcherPlan,
        build: _Build[Matcher],
    ) -> None:
        self._program = program = layout.program
        self._blank = blank
        self._formulas = formulas
        self._plan = plan
        self._build: _Build[Matcher] = build
        self._numbers = list(_formulas_of(plan))
        self._count = len(program.faces)
        self._faces = [
            n for n, face in enumerate(program.faces) if program.tables[face.table].of_cards
        ]
        self._fixed: Matcher | None = None
        self._kept: Callable[[_Rows], Matcher] = lru_cache(MAX_KEPT)(self._matcher)

    def read(
        self, state: State, cards: Sequence[int], faces: Sequence[int] = ()
    ) -> tuple[Matcher, Sequence[int]]:
        """A matcher, and the id by which it knows each card. A wild one stands for a face's id."""
        faces = faces or _faces_of(state, cards)
        if self._fixed is not None:
            return self._fixed, faces
        if self._plan.varies:
            return self._read_now(state, cards, faces)
        rows = tuple((n, self._row(self._blank.clone(), ~n, n)) for n in self._faces)
        self._fixed = self._matcher(rows)
        return self._fixed, faces

    def _read_now(
        self, state: State, cards: Sequence[int], faces: Sequence[int]
    ) -> tuple[Matcher, list[int]]:
        plan = self._plan
        if plan.need_cards:
            cards = [card if card >= 0 else self._first_card(state, ~card) for card in cards]
        own = [self._row(state, card, face) for card, face in zip(cards, faces, strict=True)]
        # Only a wild card has any use for the faces that are not among the cards.
        rows: dict[int, _Row] = {}
        for card, row in zip(cards, own, strict=True):
            if plan.wild is not None and row[0]:
                real = (n for n in self._faces if not self._program.faces[n].stand_in)
                rows = {face: self._row(state, ~face, face, card) for face in real}
                break
        pairs = list(zip(faces, own, strict=True))
        unlike = dict.fromkeys(pair for pair in pairs if rows.get(pair[0]) != pair[1])
        ids = {pair: n for n, pair in enumerate(sorted(unlike, key=lambda p: p[0]), self._count)}
        rows |= {n: row for (_, row), n in ids.items()}
        return self._kept(tuple(rows.items())), [ids.get(pair, pair[0]) for pair in pairs]

    def _first_card(self, state: State, face: int) -> int:
        if face not in state.face:
            raise Fault(Cause.NO_SUCH_CARD, (self._program.faces[face].name,))
        return state.face.index(face)

    def _row(self, state: State, card: int, face: int, wild: int | None = None) -> _Row:
        """Of a face, a term that needs a card reads the `wild` card as it would stand for it."""
        state.spend(1 + len(self._numbers))
        row = []
        for number in self._numbers:
            if wild is None or number not in self._plan.need_cards:
                row.append(self._key(state, number, card, face))
            else:
                row.append(number != self._plan.wild and self._key(state, number, wild, face))
        return tuple(row)

    def _key(self, state: State, formula: int, card: int, face: int) -> Any:
        """A card for which a term cannot be worked out, such as a Joker, has no such key."""
        acts = state.acts
        try:
            if card >= 0 and acts[card] != face:
                state.acts = _Acting(acts, card, face)  # type: ignore[assignment]
            return self._formulas[formula](state, (card,))
        except PLAY_ERRORS as error:
            cause = error.cause if isinstance(error, Fault) else None
            if isinstance(error, RecursionError) or cause in (Cause.ENDLESS, Cause.CIRCULAR):
                raise
            return None
        finally:
            state.acts = acts

    def _matcher(self, rows: _Rows) -> Matcher:
        size = max([self._count, *(n + 1 for n, _ in rows)])
        columns: list[list[Any]] = [[None] * size for _ in self._numbers]
        for n, row in rows:
            for column, key in zip(columns, row, strict=True):
                column[n] = key
        keys = dict(zip(self._numbers, map(tuple, columns), strict=True))
        wild = frozenset(n for n, row in rows if self._plan.wild is not None and row[0])
        return self._build(keys, tuple(n for n, _ in rows), wild)


def _pattern_matcher(
    pattern: typed.Pattern,
    plan: MatcherPlan,
    faces: int,
    keys: _Keys,
    ids: tuple[int, ...],
    wild: frozenset[int],
) -> PatternMatcher:
    terms = _terms(pattern.shape, plan.shapes[0], keys)
    return PatternMatcher(terms, ids, wild, pattern.most_wild, faces)


def _ranking_matcher(
    ranking: typed.Ranking,
    plan: MatcherPlan,
    keys: _Keys,
    ids: tuple[int, ...],
    wild: frozenset[int],
) -> RankingMatcher:
    assert plan.key is not None
    pairs = zip(ranking.lines, plan.shapes, strict=True)
    lines = tuple(_terms(shape, formulas, keys) for shape, formulas in pairs)
    ties = None if plan.tie_break is None else keys[plan.tie_break]
    try:
        return RankingMatcher(
            ranking.size, keys[plan.key], ties, lines, ids, wild, ranking.most_wild, plan.varies
        )
    except ValueError:
        raise Fault(Cause.RANKING_TOO_LARGE, (ranking.name,)) from None


def _faces_of(state: State, cards: Sequence[int]) -> Sequence[int]:
    """A negative id is a face that serves for a card. Whole hands of real cards are read fast."""
    face = state.face
    if len(cards) > 2 and min(cards) >= 0:
        faces: Sequence[int] = itemgetter(*cards)(face)
        return faces
    return [face[card] if card >= 0 else ~card for card in cards]


def _formulas_of(plan: MatcherPlan) -> Iterator[int]:
    """That of `wild` comes first."""
    yield from (each for each in (plan.wild, plan.key, plan.tie_break) if each is not None)
    for shape in plan.shapes:
        yield from (*shape.same, *shape.different, *shape.runs, *shape.each)


def _terms(shape: typed.Shape, plan: ShapePlan, keys: dict[int, Keys]) -> Terms:
    same, different, runs, each = (
        tuple(map(keys.__getitem__, formulas))
        for formulas in (plan.same, plan.different, plan.runs, plan.each)
    )
    return Terms(shape.least, shape.most, same, different, runs, shape.groups, each)
