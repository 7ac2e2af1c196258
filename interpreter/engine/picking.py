"""Choices made in several steps. A step is offered only if the whole choice can be completed.

Nothing in the game changes until the last step, so steps can be undone.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, filterfalse
from typing import Any, NamedTuple

from dsl.limits import MAX_STEPS
from dsl.typed.operations import without
from interpreter.compiler.tables import Form, PickPlan, Site, Tables
from interpreter.model.durations import Formula
from interpreter.model.faults import Cause, Fault
from interpreter.model.groups import ReadCards, stand_ins
from interpreter.model.state import Ask, State, Values

# An option is (the form's number, one of these, a value).
OPEN, ITEM, DONE, READING = range(4)
Option = tuple[int, int, Any]

Reading = tuple[int, tuple[tuple[int, int], ...]]
"""A pattern, and the face that each card stands for in it."""

_NO_CARDS: Sequence[int] = ()


class Cursor(NamedTuple):
    """How far a player has come: the picks made, and the items of the one in hand."""

    form: int
    values: Values = ()
    items: Values = ()
    needs_reading: bool = False
    readings: tuple[Reading, ...] = ()


class Bounds(NamedTuple):
    """A pick of several items, or of cards that match a pattern."""

    pool: Values
    least: int
    most: int
    patterns: tuple[int, ...] | None
    fixed: Values
    """The cards of the group to join, then those counted in."""
    joined: int
    repeats: bool
    """Whether the pool holds equal items."""


def is_labelled(site: Site, form: Form) -> bool:
    if form.action is not None:
        return len(site.forms) > 1 or not form.picks
    return form.label is not None or not form.picks


def surroundings(form: Form, captured: Values) -> Values:
    """What a form's formulas take before the picks. A site captures its player first."""
    return captured if form.action is None else (captured[0], None, None)


class Picker:
    def __init__(
        self, tables: Tables, formulas: Sequence[Formula], matchers: Sequence[ReadCards]
    ) -> None:
        self._tables = tables
        self._formulas = formulas
        self._matchers = matchers
        self._menus = [
            [(n, form, is_labelled(site, form), Cursor(n)) for n, form in enumerate(site.forms)]
            for site in tables.sites
        ]

    def can_take(self, state: State, action: int, player: int) -> bool:
        form, steps = self._tables.actions[action], state.steps
        try:
            return player in state.alive and self.completes(state, form, (player, None, None), 0)
        except Fault as fault:
            _blame_choice(fault, form, steps)
            raise

    def first_steps(self, state: State, number: int, captured: Values) -> tuple[Option, ...]:
        options: list[Option] = []
        for index, form, labelled, start in self._menus[number]:
            known, steps = surroundings(form, captured), state.steps
            try:
                if labelled:
                    if form.checks == (None,) or self.completes(state, form, known, 0):
                        options.append((index, OPEN, None))
                elif self.check(state, form, known, 0) is None:
                    options += self._steps(state, form, known, start)
            except Fault as fault:
                _blame_choice(fault, form, steps)
                raise
        return tuple(options)

    def advance(self, state: State, ask: Ask, option: Option) -> tuple[Ask | None, Values]:
        """The next question, or else None and the answer: the form's number and its picks."""
        site, player, _, path, captured = ask
        index, step, value = option
        form = self._tables.sites[site].forms[index]
        if not form.picks:
            return None, (index, ())
        if step == ITEM and len(form.picks) == 1 and form.picks[0].bounds is None:
            return None, (index, (value,))
        cursor = path[-1] if path else Cursor(index)
        if step != OPEN:
            cursor = self._after(state, form, surroundings(form, captured), cursor, step, value)
        if len(cursor.values) < len(form.picks):
            return self.reopened(state, (site, player, (), (*path, cursor), captured)), ()
        if cursor.readings:
            state.intent = {c: (n, face) for n, faces in cursor.readings for c, face in faces}
        return None, (index, cursor.values)

    def reopened(self, state: State, ask: Ask) -> Ask:
        """The same question, with the options that follow from its half-made picks."""
        site, player, _, path, captured = ask
        if not path:
            return site, player, self.first_steps(state, site, captured), path, captured
        form, steps = self._tables.sites[site].forms[path[-1].form], state.steps
        try:
            options = self._steps(state, form, surroundings(form, captured), path[-1])
        except Fault as fault:
            _blame_choice(fault, form, steps)
            raise
        return site, player, tuple(options), path, captured

    def check(self, state: State, form: Form, known: Values, depth: int) -> Any:
        """Why the first `depth` picks are refused, or None. `known` ends with those picks."""
        formula = form.checks[depth]
        return None if formula is None else self._formulas[formula](state, known)

    def completes(self, state: State, form: Form, known: Values, depth: int) -> bool:
        formula = form.checks[depth]
        if formula is not None and self._formulas[formula](state, known) is not None:
            return False
        if depth == len(form.picks):
            return True
        state.spend(1 + state.toll)
        for value in self.candidates(state, form.picks[depth], known):
            if self.completes(state, form, (*known, value), depth + 1):
                return True
            state.steps -= 1
        return False

    def pool(self, state: State, pick: PickPlan, known: Values) -> Values:
        items = self._formulas[pick.pool](state, known)
        return tuple(items if pick.may_repeat else dict.fromkeys(items))

    def candidates(self, state: State, pick: PickPlan, known: Values) -> Iterator[Any]:
        """Each value that the pick could take, before any requirement."""
        if pick.bounds is None:
            pool: Sequence[Any] = self._formulas[pick.pool](state, known)
            return iter(pool)
        subsets = self._subsets(state, self.bounds(state, pick, known), ())
        return (items[0] for items in subsets) if pick.node.least is None else subsets

    def bounds(self, state: State, pick: PickPlan, known: Values) -> Bounds:
        assert pick.bounds is not None
        least, most, group, extra = self._formulas[pick.bounds](state, known)
        patterns, joined = pick.node.forming or None, _NO_CARDS
        if pick.node.joining is not None:
            patterns = (state.patterns[group],) if group in state.patterns else ()
            joined = state.zones[group]
        fixed = (*joined, *(extra or ()))
        pool = self.pool(state, pick, known)
        if fixed:
            pool = tuple(filterfalse(fixed.__contains__, pool))
        if pick.node.least is None:
            least = most = 1
        most = len(pool) if most is None else min(max(most, 0), len(pool))
        repeats = pick.may_repeat and len(set(pool)) < len(pool)
        return Bounds(pool, max(least, 0), most, patterns, fixed, len(joined), repeats)

    def _subsets(self, state: State, bounds: Bounds, items: Values) -> Iterator[Values]:
        """Each way to complete `items`, in the pool's order."""
        state.steps -= len(bounds.pool) // 16
        rest = _rest(bounds, items) if items else bounds.pool
        least, most = max(0, bounds.least - len(items)), bounds.most - len(items)
        if most < least:
            return
        if bounds.patterns is None:
            repeats = bounds.repeats
            for size in range(least, most + 1):
                for more in _selections(rest, size) if repeats else combinations(rest, size):
                    state.spend(1 + size // 2)
                    yield _in_pool_order(bounds, (*items, *more)) if items or repeats else more
            return
        cards, bound = _held(state, bounds, items) if items or bounds.fixed else ((), [])
        for pattern in bounds.patterns:
            matcher, ids = self._matchers[pattern](state, (*cards, *rest))
            held, pool = (ids[: len(cards)], ids[len(cards) :]) if cards else ((), ids)
            for more in matcher.subsets(pool, held, bound, least, most, state.spend):
                added = tuple(map(rest.__getitem__, more))
                yield _in_pool_order(bounds, items + added) if items else added

    def _steps(self, state: State, form: Form, around: Values, cursor: Cursor) -> list[Option]:
        depth, known = len(cursor.values), (*around, *cursor.values)
        pick, number = form.picks[depth], cursor.form
        is_free = depth + 1 == len(form.picks) and form.checks[-1] is None

        def completes(value: Any) -> bool:
            return is_free or self.completes(state, form, (*known, value), depth + 1)

        if pick.bounds is None:
            pool = self.pool(state, pick, known)
            return [(number, ITEM, item) for item in (pool if is_free else filter(completes, pool))]
        bounds, items = self.bounds(state, pick, known), cursor.items
        if cursor.needs_reading:
            return [(number, READING, r) for r in self._readings(state, bounds, items)]
        single = pick.node.least is None
        left = still_to_pick(bounds.pool, items) if bounds.repeats else _rest(bounds, items)
        if is_free and bounds.patterns is None:
            usable = left if max(bounds.least, len(items) + 1) <= bounds.most else ()
        else:
            fits = (lambda subset: completes(subset[0])) if single else completes
            usable = self._usable(state, bounds, items, left, fits)
        options: list[Option] = [(number, ITEM, item) for item in usable]
        is_whole = not single and self._is_whole(state, bounds, items)
        if is_whole and completes(_in_pool_order(bounds, items)):
            options.append((number, DONE, None))
        return options

    def _usable(
        self,
        state: State,
        bounds: Bounds,
        items: Values,
        left: Sequence[Any],
        fits: Callable[[Values], bool],
    ) -> Sequence[Any]:
        """Those of `left` that can be added to `items`, in a way to complete them that `fits`."""
        # Where an item can be picked again, only its further copies show that it is usable.
        usable, repeats = set(() if bounds.repeats else items), bounds.repeats
        # A pattern has few matches, so one search finds all. Otherwise each item is tried apart,
        # and the first completion settles it, so that a large choice is never listed whole.
        for start in zip(left) if bounds.patterns is None else [()]:
            if start and start[0] in usable:
                continue
            for subset in self._subsets(state, bounds, (*items, *start)):
                added = without(subset, items) if repeats else subset
                if not usable.issuperset(added) and fits(subset):
                    usable.update(added)
                    if start:
                        break
        return tuple(filter(usable.__contains__, left))

    def _is_whole(self, state: State, bounds: Bounds, items: Values) -> bool:
        if len(items) < bounds.least:
            return False
        return bounds.patterns is None or bool(self._readings(state, bounds, items))

    def _readings(self, state: State, bounds: Bounds, items: Values) -> list[Reading]:
        found: list[Reading] = []
        for pattern in bounds.patterns or ():
            cards, bound = _held(state, bounds, items)
            matcher, ids = self._matchers[pattern](state, cards)
            for reading in matcher.readings(ids, bound, state.spend):
                meant = matcher.faces_meant(reading, map(state.face.__getitem__, cards))
                found.append((pattern, tuple(zip(cards, meant, strict=True))[bounds.joined :]))
        return found

    def _after(
        self, state: State, form: Form, around: Values, cursor: Cursor, step: int, value: Any
    ) -> Cursor:
        pick = form.picks[len(cursor.values)]
        if pick.bounds is None:
            return Cursor(cursor.form, (*cursor.values, value), readings=cursor.readings)
        bounds = self.bounds(state, pick, (*around, *cursor.values))
        items = (*cursor.items, value) if step == ITEM else cursor.items
        if step == ITEM and len(items) < bounds.most:
            return Cursor(cursor.form, cursor.values, items, readings=cursor.readings)
        items = _in_pool_order(bounds, items)
        readings = [value] if step == READING else self._readings(state, bounds, items)
        if len(readings) > 1:
            return cursor._replace(items=items, needs_reading=True)
        picked = items[0] if pick.node.least is None else items
        return Cursor(cursor.form, (*cursor.values, picked), readings=(*cursor.readings, *readings))


def _blame_choice(fault: Fault, form: Form, steps: int) -> None:
    """Names a search that used up `steps` by itself. A small one may be in an endless loop."""
    several = [pick for pick in form.picks if pick.bounds is not None]
    is_search = several or len(form.picks) > 1
    if fault.cause is Cause.ENDLESS and not fault.details and is_search and steps > MAX_STEPS / 10:
        fault.cause = Cause.LARGE_CHOICE
        fault.spans = ((several or form.picks)[-1].node.span,)


def _in_pool_order(bounds: Bounds, items: Values) -> Values:
    """So that the order of the steps cannot change whether a choice is legal."""
    ordered = tuple(filter(set(items).__contains__, bounds.pool))
    if not bounds.repeats or len(ordered) == len(items):
        return ordered
    # Of equal items, the first are the ones picked.
    return without(ordered[::-1], without(ordered, items))[::-1]


def _rest(bounds: Bounds, items: Values) -> Values:
    if bounds.repeats:
        return without(bounds.pool, items)
    return tuple(filterfalse(set(items).__contains__, bounds.pool)) if items else bounds.pool


def still_to_pick(pool: Values, items: Values) -> Sequence[Any]:
    """One of each item that is left. Repeats come last, so that the others keep their keys."""
    left = dict.fromkeys(without(pool, items) if items else pool)
    picked = set(items)
    fresh = [item for item in left if item not in picked]
    return fresh if len(fresh) == len(left) else fresh + [item for item in left if item in picked]


def _selections(items: Values, size: int) -> Iterator[Values]:
    """Like `combinations`, but equal items are not told apart, so that no selection comes twice."""
    ordered = tuple(Counter(items).elements())
    after = {item: index + 1 for index, item in enumerate(ordered)}
    places = list(range(size))
    while not places or places[-1] < len(ordered):
        yield tuple(map(ordered.__getitem__, places))
        for at in reversed(range(size)):
            start = after[ordered[places[at]]]
            if start + size - at <= len(ordered):
                places[at:] = range(start, start + size - at)
                break
        else:
            return


def _held(state: State, bounds: Bounds, items: Values) -> tuple[Values, list[int | None]]:
    """Only the wild cards that stay in their group keep what they stand for."""
    cards = (*bounds.fixed, *items)
    bound = stand_ins(state, cards[: bounds.joined]) + [None] * (len(cards) - bounds.joined)
    return cards, bound
