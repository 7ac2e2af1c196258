"""Samples that a bot plays on, with no labels or log, and no way back from a fault."""

from collections.abc import Sequence
from typing import Final

from attrs import define

from dsl.limits import MAX_STEPS
from interpreter.kernel.bots.evaluation import Evaluation, Term
from interpreter.kernel.bots.holdings import Holdings
from interpreter.kernel.bots.option_keys import OptionKeys, mixed
from interpreter.kernel.bots.priors import Priors, slot
from interpreter.kernel.bots.standings import Standings
from interpreter.kernel.bots.tricks import Tricks, drawn_by
from interpreter.kernel.chance import Stream
from interpreter.kernel.dealing import Unseen
from interpreter.kernel.driver import MAIN, Driver, seen_from
from interpreter.kernel.faults import Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.sampling import Sampler
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE, Ask, State, new_state
from interpreter.wasm.intrinsics import check_interrupt, reset_arena, use_arena

SEARCH_ARENA: Final = 3
SAMPLE_ARENA: Final = 4
PLAYOUT_ARENA: Final = 5

# What each thing costs, in nanoseconds. They were fitted to the bundled games.
ANSWER_WORK, OPTION_WORK, STEP_WORK = 200, 30, 30
DEALT_CARD_WORK, COPIED_CARD_WORK, TERM_WORK, HOLDING_WORK = 40, 8, 8, 1_000

PLAYOUT_STEPS: Final = MAX_STEPS // 10
"""For one answer. A bot may meet one endless rule a hundred times."""
CANDIDATES: Final = 4
"""With stakes, a deal is one of so many samples: the likelier for how the rivals have played."""


@define
class Problem:
    """One decision as a bot thinks about it: a seat, a number of choices, and samples to try.

    With `unseen`, the one of `states` is the true game, which only the sampler reads. Without it,
    they are samples that were drawn beforehand, and they are used in turn.
    """

    seat: int
    count: int
    priors: Priors
    face_down: Sequence[int]
    states: Sequence[State]
    unseen: Unseen | None
    stream: Stream
    deals: int = 0
    playouts: int = 0
    work: int = 0
    """What it has cost so far, in nanoseconds of a typical module."""
    allowed: Sequence[int] = ()
    """The options that a ban leaves, if there is one. The playouts know nothing of it."""

    def roll(self) -> float:
        """A number from 0 up to 1."""
        return (self.stream.bits() >> 11 & (1 << 53) - 1) / (1 << 53)

    def shuffled(self, size: int) -> list[int]:
        """The numbers below `size`."""
        numbers: list[int] = []
        for number in range(size):
            numbers.insert(self.stream.randrange(number + 1), number)
        return numbers


@define
class Playout:
    """`ask` is the next question, or None after the end or a fault.

    In a `together`, the questions of the problem's seat come first.
    """

    state: State
    problem: Problem
    branch: int
    ask: Ask | None

    def copy(self) -> "Playout":
        self.problem.work += COPIED_CARD_WORK * (len(self.state.face) + len(self.state.zones))
        return Playout(self.state.clone(), self.problem, self.branch, self.ask)

    def find_question(self) -> None:
        state, seat = self.state, self.problem.seat
        self.branch, self.ask = MAIN, None if state.branches else state.ask
        if state.result is None:
            for number, branch in enumerate(state.branches):
                if branch.ask is not None and (self.ask is None or branch.player == seat):
                    self.branch, self.ask = number, branch.ask


class Playouts:
    def __init__(
        self,
        driver: Driver,
        sampler: Sampler,
        keys: OptionKeys,
        standings: Standings,
        evaluation: Evaluation,
        holdings: Holdings,
        tricks: Tricks,
    ) -> None:
        self._driver, self._sampler, self._keys = driver, sampler, keys
        self.standings, self.evaluation, self._holdings = standings, evaluation, holdings
        self.sites, self.tricks = len(keys.follow_ups), tricks

    def deal(self, problem: Problem) -> Playout:
        """It lasts until the next deal. Raises Fault if the rules cannot be played on from any."""
        outer = use_arena(SAMPLE_ARENA)
        reset_arena(SAMPLE_ARENA)
        playout = self._sample(problem)
        if self.is_bluffing_game(problem):
            total = self._likelihood(playout)
            for _ in range(CANDIDATES - 1):
                other = self._sample(problem)
                likelihood = self._likelihood(other)
                total += likelihood
                if problem.roll() * total < likelihood:
                    playout = other
        use_arena(outer)
        return playout

    def _sample(self, problem: Problem) -> Playout:
        state, stream = problem.states[problem.deals % len(problem.states)], problem.stream
        if problem.unseen is not None:
            state = self._sampler.sample(state, problem.seat, problem.unseen, Stream(stream.bits()))
        else:
            state = state.clone()
            state.seed = stream.bits()
        # In a `together`, a rival who has answered is guessed at like one who has not. Otherwise
        # the lowest seat, which is asked first, would be the only one to expect a good rival.
        for number, branch in enumerate(state.branches):
            if branch.ask is None and branch.player != problem.seat:
                self._driver.redo_branch(state, number, stream.bits(), None)
        problem.deals += 1
        problem.work += DEALT_CARD_WORK * len(state.face)
        state.budget = PLAYOUT_STEPS
        playout = Playout(state, problem, MAIN, None)
        playout.find_question()
        return playout

    def _likelihood(self, playout: Playout) -> float:
        """How often, in self-play, rivals with these holdings left the seat with its question."""
        likelihood, counts = 1.0, playout.problem.priors.counts
        if playout.ask is not None:
            slots = self.holding_slots(playout, self.keys(playout, playout.problem))
            for seat, (asked, held) in enumerate(slots):
                if seat != playout.ask[PLAYER]:
                    likelihood *= (counts[asked] + 1) / (counts[held] + 2)
        return likelihood

    def new_game(self, layout: Layout, problem: Problem) -> Playout:
        playout = Playout(new_state(layout, problem.stream.bits()), problem, MAIN, None)
        try:
            self._driver.start(playout.state)
        except Fault:
            return playout
        problem.work += STEP_WORK * (playout.state.budget - playout.state.steps)
        problem.work += DEALT_CARD_WORK * len(playout.state.face)
        playout.state.budget = PLAYOUT_STEPS
        playout.find_question()
        return playout

    def begin(self, deal: Playout) -> Playout:
        """A copy that lasts until the next, in an arena that is current until `end`."""
        check_interrupt()
        deal.problem.playouts += 1
        use_arena(PLAYOUT_ARENA)
        reset_arena(PLAYOUT_ARENA)
        return deal.copy()

    def end(self) -> None:
        use_arena(SEARCH_ARENA)

    def is_follow_up(self, playout: Playout) -> bool:
        """Whether the question belongs to a move that has begun, and not yet had all its effect."""
        ask = playout.ask
        return ask is not None and (
            len(ask[PATH]) > 0 or playout.branch != MAIN or self._keys.follow_ups[ask[SITE]]
        )

    def keys(self, playout: Playout, problem: Problem) -> list[int]:
        assert playout.ask is not None
        state = seen_from(playout.state, playout.branch)
        problem.work += OPTION_WORK * len(playout.ask[OPTIONS])
        return self._keys.keys(state, playout.ask, problem.face_down)

    def firsts_alike(self, deal: Playout) -> list[int]:
        """For each choice of the problem, the first that is the same to the seat."""
        ask, problem = deal.ask, deal.problem
        if ask is None or len(ask[OPTIONS]) != problem.count:
            return list(range(problem.count))
        return self._keys.firsts_alike(seen_from(deal.state, deal.branch), ask, problem.face_down)

    def card_of(self, playout: Playout, index: int) -> int | None:
        assert playout.ask is not None
        return self._keys.card_of(playout.ask, index)

    def is_ordering(self, playout: Playout) -> bool:
        ask = playout.ask
        if ask is None or playout.branch != MAIN:
            return False
        return playout.problem.priors.orderings[ask[SITE]]

    def pile(self, playout: Playout) -> Sequence[int]:
        """The last cards played at ordering sites, if they are too few to be a whole round."""
        zone = playout.problem.priors.pile
        if zone < 0 or len(playout.state.zones[zone]) >= self.standings.seats:
            return ()
        return playout.state.zones[zone]

    def odds(self, playout: Playout, cells: Sequence[int]) -> list[float]:
        playout.problem.work += OPTION_WORK * len(cells)
        table = playout.problem.priors.odds
        return self.tricks.odds(playout.state, cells, self.pile(playout), table)

    def play_orderings(self, playout: Playout, rolls: Sequence[float], most: int) -> int:
        """Answers by the learnt odds, until another question or a new deal. Gives how often."""
        drawn, count = playout.state.drawn, 0
        while count < most and playout.state.drawn == drawn and self.is_ordering(playout):
            assert playout.ask is not None
            index = 0
            if len(playout.ask[OPTIONS]) > 1:
                cells = self.tricks.cells(playout.state, playout.ask, self.pile(playout))
                index = drawn_by(self.odds(playout, cells), rolls[count % len(rolls)])
            self.answer(playout, index)
            count += 1
        return count

    def is_bluffing_game(self, problem: Problem) -> bool:
        """Whether it is played for stakes, on what each seat alone knows."""
        return self._holdings.are_private and problem.priors.for_stakes

    def slots(self, playout: Playout, keys: Sequence[int]) -> list[int]:
        """Where each option's advantage is kept. With stakes, that goes by what the seat holds."""
        assert playout.ask is not None
        context = playout.ask[SITE]
        if self.is_bluffing_game(playout.problem):
            state = seen_from(playout.state, playout.branch)
            playout.problem.work += HOLDING_WORK
            held = self._holdings.key(state, playout.ask[PLAYER])
            context = mixed(held, _question(playout.ask, keys))
        return [slot(mixed(context, key)) for key in keys]

    def holding_slots(self, playout: Playout, keys: Sequence[int]) -> list[tuple[int, int]]:
        """With stakes, the slots of `Priors.counts` for each seat."""
        ask, state = playout.ask, playout.state
        if ask is None or not self.is_bluffing_game(playout.problem):
            return []
        question = _question(ask, keys)
        playout.problem.work += HOLDING_WORK * self.standings.seats
        return [self._holdings.slots(state, question, n) for n in range(self.standings.seats)]

    def terms(self, playout: Playout) -> list[Term]:
        """Those of the evaluation. A game that is over has none."""
        if playout.ask is None:
            return []
        terms = self.evaluation.terms(playout.state, playout.ask)
        playout.problem.work += TERM_WORK * len(terms)
        return terms

    def answer(self, playout: Playout, index: int) -> None:
        state, problem = playout.state, playout.problem
        try:
            self._driver.answer(state, playout.branch, index)
            playout.find_question()
        except Fault:
            playout.ask = None
        steps = state.budget - max(0, state.steps) if state.result is None else 0
        problem.work += ANSWER_WORK + STEP_WORK * steps

    def answer_openly(self, playout: Playout, index: int) -> bool:
        """Answers, and says whether the other seats would know that answer."""
        ask, is_simultaneous = playout.ask, playout.branch != MAIN
        assert ask is not None
        self.answer(playout, index)
        return not is_simultaneous and self._keys.is_open(playout.state, ask, index)

    def leads(self, playout: Playout, problem: Problem, usual: list[float]) -> list[float]:
        """How far each seat is ahead, or `usual` where that cannot be told, as after a fault."""
        if playout.ask is None and playout.state.result is None:
            return usual
        leads = self.standings.leads(playout.state, problem.priors.for_stakes)
        problem.work += STEP_WORK * (len(usual) + MAX_STEPS - max(0, playout.state.steps))
        return leads or usual

    def outcome(self, playout: Playout, problem: Problem, seat: int) -> float:
        return self.standings.outcome(playout.state, seat, problem.priors.for_stakes)


def _question(ask: Ask, keys: Sequence[int]) -> int:
    """What is on offer tells a bet to answer from a chance to bet."""
    question = ask[SITE]
    for key in keys:
        question = mixed(question, key)
    return question
