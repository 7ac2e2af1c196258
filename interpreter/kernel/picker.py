"""Answers for every form of a rulebook, by handing each question to the stage that it is at."""

from collections.abc import Callable, Sequence
from typing import Any

from interpreter.kernel.faults import Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.matching.matchers import Matchers
from interpreter.kernel.picking import (
    OPEN,
    Common,
    Cursor,
    Option,
    Options,
    Pick,
    Progress,
    Stage,
    blame_choice,
    is_labelled,
)
from interpreter.kernel.plans import Asking, Form, PickPlan, Tables
from interpreter.kernel.searching import Searches
from interpreter.kernel.selections import Accept, Bounds
from interpreter.kernel.several import PickOfSeveral
from interpreter.kernel.state import PATH, SITE, Ask, Formula, State, Values


class Picker:
    """A module cannot hold a stage, so its tables hold their methods, by site, form and depth.

    Unless it `is_translated`, it can also step through a choice of one item, as guessing does.
    """

    def __init__(
        self,
        layout: Layout,
        tables: Tables,
        formulas: Sequence[Formula],
        matchers: Matchers,
        is_translated: bool,
    ) -> None:
        program = layout.program
        numbers = range(max((len(site.forms) for site in tables.sites), default=0))
        actors = [(seat, None, None) for seat in layout.seats]
        has_groups = any(zone.groups for zone in program.zones)
        self._starts = [Cursor(number) for number in numbers]
        openers = [((number, OPEN, None),) for number in numbers]
        self._common = Common(formulas, actors, openers, self._starts, has_groups)
        self._searches = Searches(matchers, bool(program.patterns))
        self._has_clock = program.clock is not None
        self._picks: dict[int, Pick] = {}
        """By the formula of the pool."""

        forms = [*tables.actions.values(), *(form for site in tables.sites for form in site.forms)]
        stages = {id(form): self._stages(form) for form in {id(n): n for n in forms}.values()}
        self._actions = [tables.actions.get(number) for number in range(len(program.routines))]
        self._completers = [
            None if form is None else stages[id(form)][0].completes for form in self._actions
        ]
        menus = [() if is_translated and n.asking is Asking.ITEM else n.forms for n in tables.sites]
        self._offers = [[self._offer(menu, n, stages[id(n)][0]) for n in menu] for menu in menus]
        picks = [[stages[id(form)][: len(form.picks) or 1] for form in menu] for menu in menus]
        self._takers = [[[stage.take for stage in form] for form in menu] for menu in picks]
        self._listers = [
            [[self._picks[pick.pool].options for pick in form.picks] for form in menu]
            for menu in menus
        ]

    def _stages(self, form: Form) -> list[Stage]:
        stages = [Stage(self._common, form, len(form.picks))]
        for depth, plan in reversed(list(enumerate(form.picks))):
            parts = self._common, form, depth, stages[0]
            if plan.bounds is None:
                self._picks[plan.pool] = Pick(*parts)
            else:
                self._picks[plan.pool] = PickOfSeveral(*parts, self._searches, not self._has_clock)
            stages.insert(0, self._picks[plan.pool])
        return stages

    def _offer(
        self, menu: Sequence[Form], form: Form, first: Stage
    ) -> Callable[[State, Values, int], Options]:
        return first.by_name if is_labelled(menu, form) else self._picks[form.picks[0].pool].by_pick

    def can_take(self, state: State, action: int, player: int | None) -> bool:
        form, completes, steps = self._actions[action], self._completers[action], state.steps
        if form is None or completes is None or player not in state.alive:
            return False
        try:
            return completes(state, (player, None, None))
        except Fault as fault:
            blame_choice(fault, form, steps)
            raise

    def first_steps(self, state: State, site: int, captured: Values) -> Options:
        offers, state.listing = self._offers[site], None
        if len(offers) == 1:
            return offers[0](state, captured, 0)
        options: list[Option] = []
        for number, offer in enumerate(offers):
            for option in offer(state, captured, number):
                options.append(option)
        return tuple(options)

    def advance(self, state: State, ask: Ask, option: Option) -> Progress:
        number, step, value = option
        cursor: Cursor = ask[PATH][-1] if ask[PATH] else self._starts[number]
        return self._takers[ask[SITE]][number][len(cursor.values)](state, ask, cursor, step, value)

    def reopened(self, state: State, ask: Ask) -> Ask:
        """The same question, with the options that follow from its half-made picks.

        The game may have changed since they were made, and may change again.
        """
        site, player, _, path, captured = ask
        state.listing = None
        if path:
            cursor: Cursor = path[-1]
            options = self._listers[site][cursor.form][len(cursor.values)](state, captured, cursor)
        else:
            options = self.first_steps(state, site, captured)
        state.listing = None
        return site, player, options, path, captured

    # The rest is for explaining a question, which only Python does.

    def check(self, state: State, form: Form, known: Values, depth: int) -> Any:
        """Why the first `depth` picks are refused, or None. `known` ends with those picks."""
        formula = form.checks[depth]
        return None if formula is None else self._common.formulas[formula](state, known)

    def pool(self, state: State, pick: PickPlan, known: Values) -> Values:
        return tuple(self._picks[pick.pool].pool(state, known))

    def find_candidate(self, state: State, pick: PickPlan, known: Values, accept: Accept) -> bool:
        return self._picks[pick.pool].find_candidate(state, known, accept)

    def bounds(self, state: State, pick: PickPlan, known: Values) -> Bounds:
        several = self._picks[pick.pool]
        assert isinstance(several, PickOfSeveral)
        return several.bounds(state, known)
