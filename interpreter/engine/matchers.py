"""Patterns and rankings in, their matchers out, with each term worked out for every face."""

from collections.abc import Callable, Sequence
from typing import Any

from dsl import typed
from interpreter.compiler import Compiled
from interpreter.compiler.tables import MatcherPlan, ShapePlan
from interpreter.model.durations import Formula
from interpreter.model.faults import PLAY_ERRORS, Cause, Fault
from interpreter.model.leftovers import left_over
from interpreter.model.patterns import PatternMatcher, Terms
from interpreter.model.rankings import RankingMatcher
from interpreter.model.state import State
from interpreter.model.trace import Trace


class Matchers:
    def __init__(self, compiled: Compiled, formulas: Sequence[Formula]) -> None:
        program, tables = compiled.program, compiled.tables
        self._formulas = formulas
        self._blank = State(compiled.layout, 0)
        self._blank.trace = Trace(program.players)  # the traced build of a value looks for one
        self._is_card = [program.tables[face.table].of_cards for face in program.faces]
        self._faces = tuple(face for face, is_card in enumerate(self._is_card) if is_card)
        self._plans = list(zip(program.rankings, tables.rankings, strict=True))
        self._rankings: dict[int, RankingMatcher] = {}
        self.patterns = [
            PatternMatcher(
                self._terms(pattern.shape, plan.shapes[0]),
                self._faces,
                self._wild(plan),
                pattern.most_wild,
            )
            for pattern, plan in zip(program.patterns, tables.patterns, strict=True)
        ]

    def best_hand(self, state: State, ranking: int, cards: Sequence[int]) -> int:
        if ranking not in self._rankings:
            self._rankings[ranking] = self._ranking(*self._plans[ranking])
        return self._rankings[ranking].best([state.face[card] for card in cards], state.spend)

    def leftover(
        self,
        state: State,
        cards: Sequence[int],
        weigh: Callable[[int], int],
        patterns: Sequence[int],
    ) -> list[int]:
        faces = [*map(state.face.__getitem__, cards)]
        matchers = map(self.patterns.__getitem__, patterns)
        left = left_over(faces, lambda index: weigh(cards[index]), matchers, state.spend)
        return [*map(cards.__getitem__, left)]

    def _ranking(self, ranking: typed.Ranking, plan: MatcherPlan) -> RankingMatcher:
        assert plan.key is not None
        lines = tuple(map(self._terms, ranking.lines, plan.shapes))
        key = self._keys(plan.key)
        tie_break = None if plan.tie_break is None else self._keys(plan.tie_break)
        try:
            return RankingMatcher(
                ranking.size,
                key,
                tie_break,
                lines,
                self._faces,
                self._wild(plan),
                ranking.most_wild,
            )
        except ValueError:
            raise Fault(Cause.RANKING_TOO_LARGE, ranking.name) from None

    def _wild(self, plan: MatcherPlan) -> frozenset[int]:
        keys = () if plan.wild is None else self._keys(plan.wild)
        return frozenset(face for face, is_wild in enumerate(keys) if is_wild)

    def _terms(self, shape: typed.Shape, plan: ShapePlan) -> Terms:
        same, different, runs, each = (
            tuple(map(self._keys, formulas))
            for formulas in (plan.same, plan.different, plan.runs, plan.each)
        )
        return Terms(shape.least, shape.most, same, different, runs, shape.groups, each)

    def _keys(self, formula: int) -> tuple[Any, ...]:
        return tuple(
            self._key(formula, face) if is_card else None
            for face, is_card in enumerate(self._is_card)
        )

    def _key(self, formula: int, face: int) -> Any:
        """A face for which a term cannot be worked out, such as a Joker, has no such key."""
        try:
            return self._formulas[formula](self._blank.clone(), (face,))
        except PLAY_ERRORS:
            return None
