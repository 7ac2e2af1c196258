"""The pick of several items, or of cards that match a pattern."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.matching.shapes import (
    MAX_BITS,
    NO_SUBSET,
    Fits,
    Keying,
    Shape,
    find_in_shape,
    lowest,
    patterns_of,
    selections,
    shapes_in,
    usable_in,
)
from interpreter.kernel.picking import (
    DONE,
    ITEM,
    OPEN,
    READING,
    Common,
    Cursor,
    Option,
    Options,
    Pick,
    Progress,
    Stage,
)
from interpreter.kernel.plans import Form
from interpreter.kernel.searching import Searches
from interpreter.kernel.selections import (
    Accept,
    Bounds,
    Listing,
    bit_of,
    in_pool_order,
    items_at,
    rest_of,
    still_to_pick,
)
from interpreter.kernel.state import CAPTURED, Ask, State, Values


class PickOfSeveral(Pick):
    """It `keeps_listings` from one step to the next, unless the game can change meanwhile."""

    def __init__(
        self,
        common: Common,
        form: Form,
        depth: int,
        following: Stage,
        searches: Searches,
        keeps_listings: bool,
    ) -> None:
        super().__init__(common, form, depth, following)
        self._searches, self._keeps_listings = searches, keeps_listings

    @cached_property
    def _keyings(self) -> list[Keying] | None:
        """None if shapes cannot serve."""
        if self._plan.in_order or self._plan.joins or not self._plan.is_several:
            return None
        return self._searches.matchers.keyings(self._plan.forming)

    def take(self, state: State, ask: Ask, cursor: Cursor, step: int, value: Any) -> Progress:
        if step != OPEN:
            cursor = self._after(state, ask[CAPTURED], cursor, step, value)
        if len(cursor.values) == self._depth:
            return self.reach(state, ask, cursor)
        return self._next.reach(state, ask, cursor)

    def find_candidate(self, state: State, known: Values, accept: Accept) -> bool:
        def accepts(items: Values) -> bool:
            return accept(items if self._plan.is_several else items[0])

        return self._searches.find_subset(state, self.bounds(state, known), (), accepts)

    def bounds(self, state: State, known: Values) -> Bounds:
        assert self._plan.bounds is not None
        least, most, group, extra = self._formulas[self._plan.bounds](state, known)
        patterns = self._plan.forming if self._plan.forming else None
        fixed: Values = () if self._plan.node.extra is None or extra is None else tuple(extra)
        joined = 0
        if self._plan.joins:
            if group is None:
                raise Fault(Cause.NONE)
            pattern = state.patterns[group]
            patterns = () if pattern is None else (pattern,)
            fixed, joined = (*state.zones[group], *fixed), len(state.zones[group])
        pool = self.pool(state, known)
        if fixed:
            pool = tuple([item for item in pool if item not in fixed])
        if patterns and ((self._plan.may_hold_none and None in pool) or None in fixed):
            raise Fault(Cause.NONE)
        if not self._plan.is_several:
            least = most = 1
        most = len(pool) if most is None else min(max(most, 0), len(pool))
        repeats = self._plan.may_repeat and len(set(pool)) < len(pool)
        in_order = self._plan.in_order
        return Bounds(pool, max(least, 0), most, patterns, fixed, joined, repeats, in_order)

    def _listed(self, state: State, known: Values) -> Listing:
        bounds = self.bounds(state, known)
        pool, least, most = bounds.pool, bounds.least, bounds.most
        shapes: Sequence[Shape] | None = None
        is_plain = len(pool) <= MAX_BITS and not bounds.fixed and not bounds.repeats
        if self._keyings is not None and is_plain:
            if self._plan.forming:
                shapes = shapes_in(state, self._keyings, pool, least, most)
            else:
                shapes = selections(len(pool), least, most)
        return Listing(self._plan.pool, known, bounds, shapes)

    def _keep(self, state: State, listing: Listing) -> None:
        """A traced game works each step out afresh, since it notes what is read."""
        if self._keeps_listings and state.trace is None:
            listing.earlier, state.listing = state.listing, listing

    def _listing(self, state: State, captured: Values, values: Values) -> Listing:
        kept: Listing | None = state.listing
        while kept is not None:
            is_ours = kept.formula == self._plan.pool and kept.known[0] is captured[0]
            if is_ours and kept.values is values:
                return kept
            kept = kept.earlier
        listing = self._listed(state, self._known(captured, values))
        listing.values = values
        self._keep(state, listing)
        return listing

    def _can_pick(self, state: State, known: Values, is_asked: bool) -> bool:
        state.spend(1 + state.list_cost)
        listing = self._listed(state, known)
        can_pick = self._has_answer(state, listing)
        if can_pick and is_asked:
            self._keep(state, listing)
        return can_pick

    def _has_answer(self, state: State, listing: Listing) -> bool:
        known, shapes = listing.known, listing.shapes
        if self._keyings is not None and shapes is not None:
            if self._next.is_free or not shapes:
                return len(shapes) > 0
            fits = self._fitting(state, listing)
            return any(find_in_shape(state, n, 0, n.cards, fits) != NO_SUBSET for n in shapes)

        def leads_on(items: Values) -> bool:
            if self._leads_on(state, known, items if self._plan.is_several else items[0]):
                return True
            state.steps -= 1
            return False

        return self._searches.find_subset(state, listing.bounds, (), leads_on)

    def _fitting(self, state: State, listing: Listing) -> Fits:
        known, pool = listing.known, listing.bounds.pool

        def fits(bits: int) -> bool:
            return self._leads_on(state, known, items_at(pool, bits))

        return fits

    def _picked(self, listing: Listing, items: Values) -> int:
        """Their bits, or NO_SUBSET if the listing has no shapes for them."""
        if listing.shapes is None:
            return NO_SUBSET
        if items is not listing.items:
            listing.items, listing.picked = items, 0
            for item in items:
                listing.picked |= bit_of(listing.bounds.pool, item)
        return listing.picked

    def _steps(self, state: State, captured: Values, cursor: Cursor) -> Options:
        listing, number = self._listing(state, captured, cursor.values), cursor.form
        if cursor.needs_reading:
            readings = self._searches.readings(state, listing.bounds, cursor.items)
            return tuple([(number, READING, each) for each in readings])
        if self._keyings is not None and (picked := self._picked(listing, cursor.items)) >= 0:
            return tuple(self._steps_in_shapes(state, listing, number, picked))
        return tuple(self._searched_steps(state, listing, number, cursor.items))

    def _steps_in_shapes(
        self, state: State, listing: Listing, number: int, picked: int
    ) -> list[Option]:
        shapes, pool = listing.shapes, listing.bounds.pool
        assert shapes is not None
        fits = None if self._next.is_free else self._fitting(state, listing)
        usable = usable_in(state, shapes, picked, fits)
        options: list[Option] = []
        while usable:
            options.append((number, ITEM, pool[lowest(usable)]))
            usable &= usable - 1
        is_enough = picked.bit_count() >= listing.bounds.least
        if is_enough and patterns_of(shapes, picked) and (fits is None or fits(picked)):
            options.append((number, DONE, None))
        return options

    def _searched_steps(
        self, state: State, listing: Listing, number: int, items: Values
    ) -> list[Option]:
        known, bounds = listing.known, listing.bounds

        def fits(subset: Values) -> bool:
            return self._leads_on(state, known, subset if self._plan.is_several else subset[0])

        left = still_to_pick(bounds.pool, items) if bounds.repeats else rest_of(bounds, items)
        if not self._next.is_free or bounds.patterns is not None:
            left = self._searches.usable(state, bounds, items, left, fits)
        elif max(bounds.least, len(items) + 1) > bounds.most:
            left = ()
        options: list[Option] = [(number, ITEM, item) for item in left]
        is_whole = self._plan.is_several and self._searches.is_whole(state, bounds, items)
        if is_whole and fits(in_pool_order(bounds, items)):
            options.append((number, DONE, None))
        return options

    def _after(
        self, state: State, captured: Values, cursor: Cursor, step: int, value: Any
    ) -> Cursor:
        listing = self._listing(state, captured, cursor.values)
        bounds, shapes = listing.bounds, listing.shapes
        items, picked = cursor.items, self._picked(listing, cursor.items)
        if step == ITEM:
            items = (*items, value)
            if shapes is not None:
                picked |= bit_of(bounds.pool, value)
                listing.items, listing.picked = items, picked
            if len(items) < bounds.most:
                return Cursor(cursor.form, cursor.values, items, False, cursor.readings)
        if shapes is not None and picked != NO_SUBSET:
            items = items_at(bounds.pool, picked)
            # Only a group keeps what its cards were picked as.
            if not self._has_groups and patterns_of(shapes, picked) == 1:
                return Cursor(cursor.form, (*cursor.values, items), (), False, cursor.readings)
        else:
            items = in_pool_order(bounds, items)
        readings = [value] if step == READING else self._searches.readings(state, bounds, items)
        if len(readings) > 1:
            return Cursor(cursor.form, cursor.values, items, True, cursor.readings)
        values = (*cursor.values, items if self._plan.is_several else items[0])
        return Cursor(cursor.form, values, (), False, (*cursor.readings, *readings))
