"""Searches the subsets of a pool one by one, for the picks that shapes cannot serve."""

from collections.abc import Sequence
from typing import Any

from dsl.typed.operations import without
from interpreter.kernel.matching.matchers import Matchers, stand_ins
from interpreter.kernel.matching.subsets import AcceptIndexes
from interpreter.kernel.picking import Reading
from interpreter.kernel.selections import (
    Accept,
    Bounds,
    find_selection,
    find_sequence,
    in_pool_order,
    rest_of,
)
from interpreter.kernel.state import State, Values


class Searches:
    def __init__(self, matchers: Matchers, has_patterns: bool) -> None:
        self.matchers, self._has_patterns = matchers, has_patterns

    def find_subset(self, state: State, bounds: Bounds, items: Values, accept: Accept) -> bool:
        """Tries each way to complete `items`, in the pool's order, until one is accepted."""
        state.steps -= len(bounds.pool) // 16
        rest = rest_of(bounds, items)
        least, most = max(0, bounds.least - len(items)), bounds.most - len(items)
        if most < least:
            return False
        if bounds.in_order:
            return find_sequence(state, items, rest, least, most, accept)
        if not self._has_patterns or bounds.patterns is None:
            return find_selection(state, bounds, items, rest, least, most, accept)

        def accept_more(more: Sequence[int]) -> bool:
            added = tuple([rest[index] for index in more])
            return accept(in_pool_order(bounds, (*items, *added)) if items else added)

        return self._find_match(state, bounds, items, rest, accept_more)

    def _find_match(
        self, state: State, bounds: Bounds, items: Values, rest: Values, accept: AcceptIndexes
    ) -> bool:
        """Tries each set of indexes into `rest` that makes a pattern with `items`."""
        assert bounds.patterns is not None
        least, most = max(0, bounds.least - len(items)), bounds.most - len(items)
        held, bound = (*bounds.fixed, *items), _bound(state, bounds, items)
        return any(
            self.matchers.find_subset(state, pattern, held, bound, rest, least, most, accept)
            for pattern in bounds.patterns
        )

    def usable(
        self, state: State, bounds: Bounds, items: Values, left: Values, fits: Accept
    ) -> Values:
        """Those of `left` that can be added to `items`, in a way to complete them that `fits`."""
        if bounds.in_order:
            return tuple([n for n in left if self.find_subset(state, bounds, (*items, n), fits)])
        if self._has_patterns and bounds.patterns is not None:
            return self._usable_in_patterns(state, bounds, items, left, fits)
        # Where an item can be picked again, only its further copies show that it is usable.
        usable: set[Any] = set(() if bounds.repeats else items)

        def adds_any(subset: Values) -> bool:
            added = without(subset, items) if bounds.repeats else subset
            if all(item in usable for item in added) or not fits(subset):
                return False
            for item in added:
                usable.add(item)
            return True

        # The first completion settles an item, so that a large choice is never listed whole.
        for item in left:
            if item not in usable:
                self.find_subset(state, bounds, (*items, item), adds_any)
        return tuple([item for item in left if item in usable])

    def _usable_in_patterns(
        self, state: State, bounds: Bounds, items: Values, left: Values, fits: Accept
    ) -> Values:
        """A pattern has few matches, so one search goes through them, until all is usable."""
        is_usable = [False] * len(left)

        def completes_all(more: Sequence[int]) -> bool:
            if all(is_usable[index] for index in more):
                return False
            added = tuple([left[index] for index in more])
            if not fits(in_pool_order(bounds, (*items, *added)) if items else added):
                return False
            for index in more:
                is_usable[index] = True
            return all(is_usable)

        state.steps -= len(bounds.pool) // 16
        self._find_match(state, bounds, items, left, completes_all)
        return tuple([item for index, item in enumerate(left) if is_usable[index]])

    def is_whole(self, state: State, bounds: Bounds, items: Values) -> bool:
        if len(items) < bounds.least:
            return False
        return bounds.patterns is None or bool(self.readings(state, bounds, items))

    def readings(self, state: State, bounds: Bounds, items: Values) -> list[Reading]:
        found: list[Reading] = []
        if self._has_patterns and bounds.patterns is not None:
            cards, bound = (*bounds.fixed, *items), _bound(state, bounds, items)
            for pattern in bounds.patterns:
                for meant in self.matchers.readings(state, pattern, cards, bound):
                    pairs = [(cards[n], meant[n]) for n in range(bounds.joined, len(cards))]
                    found.append((pattern, tuple(pairs)))
        return found


def _bound(state: State, bounds: Bounds, items: Values) -> list[int | None]:
    """What each fixed or picked card stands for. Only those that stay in their group keep it."""
    bound = stand_ins(state, bounds.fixed[: bounds.joined])
    bound.extend([None] * (len(bounds.fixed) + len(items) - bounds.joined))
    return bound
