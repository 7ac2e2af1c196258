"""Choices made in several steps. A step is offered only if the whole choice can be completed.

Nothing in the game changes until the last step, so steps can be undone.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from dsl.limits import MAX_STEPS
from dsl.typed.operations import without
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.matching.matchers import Matchers, stand_ins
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
from interpreter.kernel.matching.subsets import AcceptIndexes
from interpreter.kernel.plans import Form, PickPlan, Tables
from interpreter.kernel.selections import (
    Accept,
    Bounds,
    Listing,
    bits_of,
    find_selection,
    find_sequence,
    in_pool_order,
    items_at,
    rest_of,
    still_to_pick,
)
from interpreter.kernel.state import Ask, Formula, State, Values

# An option is (the form's number, one of these, a value).
OPEN, ITEM, DONE, READING = range(4)

Option = tuple[int, int, Any]
Reading = tuple[int, tuple[tuple[int, int], ...]]
"""A pattern, and the face that each card stands for in it."""


class Cursor(NamedTuple):
    """How far a player has come: the picks made, and the items of the one in hand."""

    form: int
    values: Values = ()
    items: Values = ()
    needs_reading: bool = False
    readings: tuple[Reading, ...] = ()


def is_labelled(forms: Sequence[Form], form: Form) -> bool:
    """Whether, in a menu of those forms, it is offered by name and not by its first pick."""
    if form.action is not None:
        return len(forms) > 1 or not form.picks
    return form.label is not None or not form.picks


def surroundings(form: Form, captured: Values) -> Values:
    """What a form's formulas take before the picks. A site captures its player first."""
    return captured if form.action is None else (captured[0], None, None)


class Picker:
    def __init__(
        self, layout: Layout, tables: Tables, formulas: Sequence[Formula], matchers: Matchers
    ) -> None:
        program = layout.program
        self._formulas = formulas
        self._matchers = matchers
        self._has_patterns = bool(program.patterns)
        self._forms = [site.forms for site in tables.sites]
        self._actions = [tables.actions.get(number) for number in range(len(program.routines))]
        self._starts = [Cursor(n) for n in range(max(map(len, self._forms), default=0))]
        self._openers = [(n, OPEN, None) for n in range(len(self._starts))]
        self._actors = [(seat, None, None) for seat in layout.seats]
        forms = [*tables.actions.values(), *(form for site in self._forms for form in site)]
        self._several = [pick for form in forms for pick in form.picks if pick.bounds is not None]
        self._has_several = bool(self._several)
        self._has_groups = any(zone.groups for zone in program.zones)
        self._keeps_listings = program.clock is None  # Time passes between two steps.

    @cached_property
    def _keyings(self) -> list[list[Keying] | None]:
        """By the formula of a pick's pool. None for a pick that shapes cannot serve."""
        found: list[list[Keying] | None] = [None] * len(self._formulas)
        for pick in self._several:
            if pick.is_several and not (pick.in_order or pick.joins):
                found[pick.pool] = self._matchers.keyings(pick.forming)
        return found

    def can_take(self, state: State, action: int, player: int | None) -> bool:
        form, steps = self._actions[action], state.steps
        if form is None or player not in state.alive:
            return False
        try:
            return self.completes(state, form, (player, None, None), 0)
        except Fault as fault:
            _blame_choice(fault, form, steps)
            raise

    def first_steps(self, state: State, site: int, captured: Values) -> tuple[Option, ...]:
        options: list[Option] = []
        forms, state.listing = self._forms[site], None
        for index, form in enumerate(forms):
            known, steps = self._around(form, captured), state.steps
            try:
                if form.checks[0] is not None and self.check(state, form, known, 0) is not None:
                    continue
                if not is_labelled(forms, form):
                    found = self._steps(state, form, captured, self._starts[index])
                    if len(forms) == 1:
                        return found
                    options.extend(found)
                elif not form.picks or self._can_pick(state, form, known, 0, True):
                    options.append(self._openers[index])
            except Fault as fault:
                _blame_choice(fault, form, steps)
                raise
        return tuple(options)

    def advance(self, state: State, ask: Ask, option: Option) -> tuple[Ask | None, Values]:
        """The next question, or else None and the answer: the form's number and its picks."""
        site, player, _, path, captured = ask
        index, step, value = option
        form = self._forms[site][index]
        if not form.picks:
            return None, (index, ())
        cursor: Cursor = path[-1] if path else self._starts[index]
        if step != OPEN:
            if self._has_several and form.picks[len(cursor.values)].bounds is not None:
                cursor = self._after(state, form, captured, cursor, step, value)
            else:
                cursor = Cursor(index, (*cursor.values, value), (), False, cursor.readings)
        if len(cursor.values) < len(form.picks):
            options = self._following(state, form, captured, cursor)
            return (site, player, options, (*path, cursor) if path else (cursor,), captured), ()
        if self._has_groups and cursor.readings:
            meant = [(card, n, face) for n, faces in cursor.readings for card, face in faces]
            meant.reverse()  # A card that was picked twice stands for what it was last picked as.
            state.intent = tuple(meant)
        return None, (index, cursor.values)

    def reopened(self, state: State, ask: Ask) -> Ask:
        """The same question, with the options that follow from its half-made picks.

        The game may have changed since they were made, and may change again.
        """
        site, player, _, path, captured = ask
        state.listing = None
        if path:
            cursor: Cursor = path[-1]
            options = self._following(state, self._forms[site][cursor.form], captured, cursor)
        else:
            options = self.first_steps(state, site, captured)
        state.listing = None
        return site, player, options, path, captured

    def _following(
        self, state: State, form: Form, captured: Values, cursor: Cursor
    ) -> tuple[Option, ...]:
        steps = state.steps
        try:
            return self._steps(state, form, captured, cursor)
        except Fault as fault:
            _blame_choice(fault, form, steps)
            raise

    def _around(self, form: Form, captured: Values) -> Values:
        """`surroundings`, with no tuple made."""
        return captured if form.action is None else self._actors[captured[0]]

    def check(self, state: State, form: Form, known: Values, depth: int) -> Any:
        """Why the first `depth` picks are refused, or None. `known` ends with those picks."""
        formula = form.checks[depth]
        return None if formula is None else self._formulas[formula](state, known)

    def completes(self, state: State, form: Form, known: Values, depth: int) -> bool:
        formula = form.checks[depth]
        if formula is not None and self._formulas[formula](state, known) is not None:
            return False
        return depth == len(form.picks) or self._can_pick(state, form, known, depth, False)

    def _can_pick(self, state: State, form: Form, known: Values, depth: int, keeps: bool) -> bool:
        """Whether that pick and those after it can be made. It `keeps` the listing if so."""
        state.spend(1 + state.list_cost)
        pick = form.picks[depth]
        if self._has_several and pick.bounds is not None:
            listing = self._listed(state, pick, known)
            can_pick = self._some_completes(state, form, listing, depth)
            if can_pick and keeps:
                self._keep(state, listing)
            return can_pick
        if pick.has_any is not None and _is_free(form, depth):
            return bool(self._formulas[pick.has_any](state, known))
        for value in self._formulas[pick.pool](state, known):
            if self.completes(state, form, (*known, value), depth + 1):
                return True
            state.steps -= 1
        return False

    def _some_completes(self, state: State, form: Form, listing: Listing, depth: int) -> bool:
        known, bounds, shapes = listing.known, listing.bounds, listing.shapes
        if shapes is not None and (not shapes or _is_free(form, depth)):
            return len(shapes) > 0
        if shapes is not None:
            fits = self._fitting(state, form, listing, depth)
            return any(find_in_shape(state, n, 0, n.cards, fits) != NO_SUBSET for n in shapes)
        is_several = form.picks[depth].is_several

        def completes(items: Values) -> bool:
            if self.completes(state, form, (*known, items if is_several else items[0]), depth + 1):
                return True
            state.steps -= 1
            return False

        return self._find_subset(state, bounds, (), completes)

    def _fitting(self, state: State, form: Form, listing: Listing, depth: int) -> Fits:
        known, pool = listing.known, listing.bounds.pool

        def fits(bits: int) -> bool:
            return self.completes(state, form, (*known, items_at(pool, bits)), depth + 1)

        return fits

    def _listed(self, state: State, pick: PickPlan, known: Values) -> Listing:
        bounds, keyings = self.bounds(state, pick, known), self._keyings[pick.pool]
        pool, least, most = bounds.pool, bounds.least, bounds.most
        shapes: Sequence[Shape] | None = None
        if keyings is not None and len(pool) <= MAX_BITS and not (bounds.fixed or bounds.repeats):
            if self._has_patterns and pick.forming:
                shapes = shapes_in(state, keyings, pool, least, most)
            else:
                shapes = selections(len(pool), least, most)
        return Listing(pick.pool, known, bounds, shapes)

    def _keep(self, state: State, listing: Listing) -> None:
        """A traced game works each step out afresh, since it notes what is read."""
        if self._keeps_listings and state.trace is None:
            listing.earlier, state.listing = state.listing, listing

    def _listing(self, state: State, form: Form, captured: Values, values: Values) -> Listing:
        """That of the pick which follows those `values`."""
        pick = form.picks[len(values)]
        kept: Listing | None = state.listing
        while kept is not None:
            if kept.formula == pick.pool and kept.values is values and kept.known[0] == captured[0]:
                return kept
            kept = kept.earlier
        listing = self._listed(state, pick, (*self._around(form, captured), *values))
        listing.values = values
        self._keep(state, listing)
        return listing

    def pool(self, state: State, pick: PickPlan, known: Values) -> Values:
        items = self._formulas[pick.pool](state, known)
        return tuple(items) if pick.may_repeat or pick.is_distinct else tuple(dict.fromkeys(items))

    def find_candidate(self, state: State, pick: PickPlan, known: Values, accept: Accept) -> bool:
        """Tries each value that the pick could take, before any requirement, until one is taken."""
        if pick.bounds is None:
            return any(accept(value) for value in self._formulas[pick.pool](state, known))
        bounds = self.bounds(state, pick, known)
        if pick.is_several:
            return self._find_subset(state, bounds, (), accept)
        return self._find_subset(state, bounds, (), lambda items: accept(items[0]))

    def bounds(self, state: State, pick: PickPlan, known: Values) -> Bounds:
        assert pick.bounds is not None
        least, most, group, extra = self._formulas[pick.bounds](state, known)
        patterns = pick.forming if pick.forming else None
        fixed: Values = () if extra is None else tuple(extra)
        joined = 0
        if pick.joins:
            if group is None:
                raise Fault(Cause.NONE)
            pattern = state.patterns[group]
            patterns = () if pattern is None else (pattern,)
            fixed, joined = (*state.zones[group], *fixed), len(state.zones[group])
        pool = self.pool(state, pick, known)
        if fixed:
            pool = tuple([item for item in pool if item not in fixed])
        if patterns and ((pick.may_hold_none and None in pool) or None in fixed):
            raise Fault(Cause.NONE)
        if not pick.is_several:
            least = most = 1
        most = len(pool) if most is None else min(max(most, 0), len(pool))
        repeats = pick.may_repeat and len(set(pool)) < len(pool)
        return Bounds(pool, max(least, 0), most, patterns, fixed, joined, repeats, pick.in_order)

    def _find_subset(self, state: State, bounds: Bounds, items: Values, accept: Accept) -> bool:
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
            self._matchers.find_subset(state, pattern, held, bound, rest, least, most, accept)
            for pattern in bounds.patterns
        )

    def _steps(
        self, state: State, form: Form, captured: Values, cursor: Cursor
    ) -> tuple[Option, ...]:
        depth, number, known = len(cursor.values), cursor.form, self._around(form, captured)
        pick = form.picks[depth]
        if self._has_several and pick.bounds is not None:
            listing = self._listing(state, form, captured, cursor.values)
            picked = bits_of(listing.bounds.pool, cursor.items)
            if listing.shapes is None or picked == NO_SUBSET or cursor.needs_reading:
                return tuple(self._searched_steps(state, form, listing, cursor))
            return tuple(self._steps_in_shapes(state, form, listing, cursor, picked))
        if depth:
            known = (*known, *cursor.values)
        pool = self.pool(state, pick, known)
        if _is_free(form, depth):
            return tuple([(number, ITEM, item) for item in pool])
        return tuple(
            [(number, ITEM, n) for n in pool if self.completes(state, form, (*known, n), depth + 1)]
        )

    def _steps_in_shapes(
        self, state: State, form: Form, listing: Listing, cursor: Cursor, picked: int
    ) -> list[Option]:
        depth, number, shapes = len(cursor.values), cursor.form, listing.shapes
        assert shapes is not None
        fits = None if _is_free(form, depth) else self._fitting(state, form, listing, depth)
        usable, pool = usable_in(state, shapes, picked, fits), listing.bounds.pool
        options: list[Option] = []
        while usable:
            options.append((number, ITEM, pool[lowest(usable)]))
            usable &= usable - 1
        is_enough = len(cursor.items) >= listing.bounds.least
        if is_enough and patterns_of(shapes, picked) and (fits is None or fits(picked)):
            options.append((number, DONE, None))
        return options

    def _searched_steps(
        self, state: State, form: Form, listing: Listing, cursor: Cursor
    ) -> list[Option]:
        depth, number, items = len(cursor.values), cursor.form, cursor.items
        pick, is_free = form.picks[depth], _is_free(form, depth)
        known, bounds = listing.known, listing.bounds
        if cursor.needs_reading:
            return [(number, READING, each) for each in self._readings(state, bounds, items)]

        def fits(subset: Values) -> bool:
            value = subset if pick.is_several else subset[0]
            return is_free or self.completes(state, form, (*known, value), depth + 1)

        left = still_to_pick(bounds.pool, items) if bounds.repeats else rest_of(bounds, items)
        if not is_free or bounds.patterns is not None:
            left = self._usable(state, bounds, items, left, fits)
        elif max(bounds.least, len(items) + 1) > bounds.most:
            left = ()
        options: list[Option] = [(number, ITEM, item) for item in left]
        is_whole = pick.is_several and self._is_whole(state, bounds, items)
        if is_whole and fits(in_pool_order(bounds, items)):
            options.append((number, DONE, None))
        return options

    def _usable(
        self, state: State, bounds: Bounds, items: Values, left: Values, fits: Accept
    ) -> Values:
        """Those of `left` that can be added to `items`, in a way to complete them that `fits`."""
        if bounds.in_order:
            return tuple([n for n in left if self._find_subset(state, bounds, (*items, n), fits)])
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
                self._find_subset(state, bounds, (*items, item), adds_any)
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

    def _is_whole(self, state: State, bounds: Bounds, items: Values) -> bool:
        if len(items) < bounds.least:
            return False
        return bounds.patterns is None or bool(self._readings(state, bounds, items))

    def _readings(self, state: State, bounds: Bounds, items: Values) -> list[Reading]:
        found: list[Reading] = []
        if self._has_patterns and bounds.patterns is not None:
            cards, bound = (*bounds.fixed, *items), _bound(state, bounds, items)
            for pattern in bounds.patterns:
                for meant in self._matchers.readings(state, pattern, cards, bound):
                    pairs = [(cards[n], meant[n]) for n in range(bounds.joined, len(cards))]
                    found.append((pattern, tuple(pairs)))
        return found

    def _after(
        self, state: State, form: Form, captured: Values, cursor: Cursor, step: int, value: Any
    ) -> Cursor:
        listing = self._listing(state, form, captured, cursor.values)
        pick, bounds, shapes = form.picks[len(cursor.values)], listing.bounds, listing.shapes
        items = (*cursor.items, value) if step == ITEM else cursor.items
        if step == ITEM and len(items) < bounds.most:
            return Cursor(cursor.form, cursor.values, items, False, cursor.readings)
        picked = NO_SUBSET if shapes is None else bits_of(bounds.pool, items)
        if shapes is not None and picked != NO_SUBSET:
            items = items_at(bounds.pool, picked)
            # Only a group keeps what its cards were picked as.
            if not self._has_groups and patterns_of(shapes, picked) == 1:
                return Cursor(cursor.form, (*cursor.values, items), (), False, cursor.readings)
        else:
            items = in_pool_order(bounds, items)
        readings = [value] if step == READING else self._readings(state, bounds, items)
        if len(readings) > 1:
            return Cursor(cursor.form, cursor.values, items, True, cursor.readings)
        values = (*cursor.values, items if pick.is_several else items[0])
        return Cursor(cursor.form, values, (), False, (*cursor.readings, *readings))


def _is_free(form: Form, depth: int) -> bool:
    """Whether nothing follows that pick: no other, and no requirement."""
    return depth + 1 == len(form.picks) and form.checks[depth + 1] is None


def _blame_choice(fault: Fault, form: Form, steps: int) -> None:
    """Names a search that used up `steps` by itself. A small one may be in an endless loop."""
    if fault.cause is Cause.ENDLESS and not fault.details and steps > MAX_STEPS // 10:
        several = [pick for pick in form.picks if pick.bounds is not None]
        if several or len(form.picks) > 1:
            fault.cause = Cause.LARGE_CHOICE
            fault.blame((several[-1] if several else form.picks[-1]).node)


def _bound(state: State, bounds: Bounds, items: Values) -> list[int | None]:
    """What each fixed or picked card stands for. Only those that stay in their group keep it."""
    bound = stand_ins(state, bounds.fixed[: bounds.joined])
    bound.extend([None] * (len(bounds.fixed) + len(items) - bounds.joined))
    return bound
