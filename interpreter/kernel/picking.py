"""Choices made in several steps. A step is offered only if the whole choice can be completed.

Nothing in the game changes until the last step, so steps can be undone. A form has a stage for each
pick and one for its end. Each is a plain object, so a module has code for that pick alone.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from dsl.limits import MAX_STEPS
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.plans import Form
from interpreter.kernel.selections import Accept
from interpreter.kernel.state import Ask, Formula, State, Values

# An option is (the form's number, one of these, a value).
OPEN, ITEM, DONE, READING = range(4)

Option = tuple[int, int, Any]
Options = tuple[Option, ...]
Progress = tuple[Ask | None, Values]
"""The next question, or else None and the answer: the form's number and its picks."""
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


class Common(NamedTuple):
    """What all the stages of a rulebook share."""

    formulas: Sequence[Formula]
    actors: Sequence[Values]
    """By seat, the `surroundings` of an action."""
    openers: Sequence[Options]
    """By the number of a form, the option that names it."""
    starts: Sequence[Cursor]
    has_groups: bool


class Stage:
    """A form of which `depth` picks are made. In this class, those are all that it has.

    `known` is always its surroundings and then those picks.
    """

    def __init__(self, common: Common, form: Form, depth: int) -> None:
        self._formulas, self._actors, self._openers, self._starts, self._has_groups = common
        self._form, self._depth, self._check = form, depth, form.checks[depth]
        self.is_free = depth == len(form.picks) and self._check is None
        """Whether nothing is left to pick or to test."""

    def completes(self, state: State, known: Values) -> bool:
        return self._passes(state, known) and self._can_pick(state, known, False)

    def by_name(self, state: State, captured: Values, number: int) -> Options:
        """What it adds to a menu in which it has that number."""
        known, steps = self._around(captured), state.steps
        try:
            if self._passes(state, known) and self._can_pick(state, known, True):
                return self._openers[number]
            return ()
        except Fault as fault:
            blame_choice(fault, self._form, steps)
            raise

    def take(self, state: State, ask: Ask, cursor: Cursor, step: int, value: Any) -> Progress:
        return None, (cursor.form, ())

    def reach(self, state: State, ask: Ask, cursor: Cursor) -> Progress:
        if self._has_groups and cursor.readings:
            meant = [(card, n, face) for n, faces in cursor.readings for card, face in faces]
            meant.reverse()  # A card that was picked twice stands for what it was last picked as.
            state.intent = tuple(meant)
        return None, (cursor.form, cursor.values)

    def _around(self, captured: Values) -> Values:
        return captured if self._form.action is None else self._actors[captured[0]]

    def _passes(self, state: State, known: Values) -> bool:
        return self._check is None or self._formulas[self._check](state, known) is None

    def _can_pick(self, state: State, known: Values, is_asked: bool) -> bool:
        """Whether this pick and those after it can be made."""
        return True


class Pick(Stage):
    """The pick of one plain item."""

    def __init__(self, common: Common, form: Form, depth: int, following: Stage) -> None:
        super().__init__(common, form, depth)
        self._plan, self._next = form.picks[depth], following

    def by_pick(self, state: State, captured: Values, number: int) -> Options:
        """What it adds to a menu in which it has no name."""
        steps = state.steps
        try:
            if not self._passes(state, self._around(captured)):
                return ()
            return self._steps(state, captured, self._starts[number])
        except Fault as fault:
            blame_choice(fault, self._form, steps)
            raise

    def options(self, state: State, captured: Values, cursor: Cursor) -> Options:
        steps = state.steps
        try:
            return self._steps(state, captured, cursor)
        except Fault as fault:
            blame_choice(fault, self._form, steps)
            raise

    def take(self, state: State, ask: Ask, cursor: Cursor, step: int, value: Any) -> Progress:
        if self._depth == 0 and step == OPEN:
            return self.reach(state, ask, cursor)
        values = (*cursor.values, value) if self._depth else (value,)
        return self._next.reach(state, ask, Cursor(cursor.form, values, (), False, cursor.readings))

    def reach(self, state: State, ask: Ask, cursor: Cursor) -> Progress:
        site, player, _, path, captured = ask
        options = self.options(state, captured, cursor)
        return (site, player, options, (*path, cursor) if path else (cursor,), captured), ()

    def pool(self, state: State, known: Values) -> Values:
        """It may be a zone's own list."""
        items: Values = self._formulas[self._plan.pool](state, known)
        if self._plan.may_repeat or self._plan.is_distinct:
            return items
        return tuple(dict.fromkeys(items))

    def find_candidate(self, state: State, known: Values, accept: Accept) -> bool:
        """Tries each value that it could take, before any requirement, until one is accepted."""
        return any(accept(value) for value in self._formulas[self._plan.pool](state, known))

    def _known(self, captured: Values, values: Values) -> Values:
        return (*self._around(captured), *values) if self._depth else self._around(captured)

    def _leads_on(self, state: State, known: Values, value: Any) -> bool:
        return self._next.is_free or self._next.completes(state, (*known, value))

    def _can_pick(self, state: State, known: Values, is_asked: bool) -> bool:
        state.spend(1 + state.list_cost)
        if self._plan.has_any is not None and self._next.is_free:
            return bool(self._formulas[self._plan.has_any](state, known))
        for value in self._formulas[self._plan.pool](state, known):
            if self._leads_on(state, known, value):
                return True
            state.steps -= 1
        return False

    def _steps(self, state: State, captured: Values, cursor: Cursor) -> Options:
        known, number = self._known(captured, cursor.values), cursor.form
        pool = self.pool(state, known)
        return tuple([(number, ITEM, item) for item in pool if self._leads_on(state, known, item)])


def blame_choice(fault: Fault, form: Form, steps: int) -> None:
    """Names a search that used up `steps` by itself. A small one may be in an endless loop."""
    if fault.cause is Cause.ENDLESS and not fault.details and steps > MAX_STEPS // 10:
        several = [pick for pick in form.picks if pick.bounds is not None]
        if several or len(form.picks) > 1:
            fault.cause = Cause.LARGE_CHOICE
            fault.blame((several[-1] if several else form.picks[-1]).node)
