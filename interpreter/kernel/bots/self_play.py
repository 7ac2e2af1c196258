"""Learns a rulebook's priors from quick games with no search, always from the same seed.

The evaluation is fitted by TD(λ). A move's advantage is the mean amount by which what followed it
beat the evaluation. The players mostly make the move with the best advantage so far.
"""

from collections.abc import Sequence
from typing import Final

from attrs import define

from interpreter.kernel.bots.evaluation import Term
from interpreter.kernel.bots.orderings import ordering_sites
from interpreter.kernel.bots.playouts import PLAYOUT_ARENA, SEARCH_ARENA, Playout, Playouts, Problem
from interpreter.kernel.bots.priors import SLOTS, Priors
from interpreter.kernel.bots.trick_learning import TrickLearning
from interpreter.kernel.chance import GAME, Stream, derive
from interpreter.kernel.driver import Driver, ask_of, first_open
from interpreter.kernel.faults import Fault
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import OPTIONS, PLAYER, Outcome, new_state
from interpreter.wasm.intrinsics import check_interrupt, reset_arena, use_arena

TRIAL_GAMES: Final = 12
MAX_TRIAL_LENGTH: Final = 300
"""The random games, of so many decisions at most, that tell whether a game is for stakes."""

MAX_WORK: Final = 50_000_000
MAX_GAMES: Final = 3_000
MAX_LENGTH: Final = 400
"""Learning stops at either of the first two. A game is cut after so many answers."""

RATE, FACE_RATE = 1.5, 0.3
"""A face is met seldom, so its weight moves slowly: it would else be mostly noise."""
EPSILON: Final = 0.3
TRACE, DISCOUNT = 0.8, 0.99
FIRST_VISITS, MAX_VISITS = 10, 300
"""An advantage starts as if from so many even visits, and forgets all but about so many."""

NOISE: Final = 4
"""An advantage is dropped if its square is under so many times that of its standard error."""

MIN_HORIZON, MAX_HORIZON = 3, 6
"""In answers for each seat. Between them, it is twice the time for which a lead stands still."""


@define
class _Moment:
    """A decision, as the learning seat stood. `move` is the slot of its own move, or else -1."""

    terms: list[Term]
    lead: float
    guess: float
    move: int


@define
class _Fit:
    weights: list[float]
    scales: list[float]
    """The largest square of each feature so far, by which its steps are divided."""
    totals: list[float]
    """All 0, but during a step."""
    advantages: list[float]
    visits: list[int]
    variances: list[float]
    counts: list[float]
    games: int = 0
    prize: float = 0.0
    """What a win is worth: by how much a lead changes in a game, on average."""
    moments: int = 0
    stillness: int = 0
    """Over all moments, the sum of how long the lead had stood still."""


class SelfPlay:
    def __init__(self, layout: Layout, driver: Driver, playouts: Playouts) -> None:
        self._layout, self._driver, self._playouts = layout, driver, playouts
        self._evaluation, self._seats = playouts.evaluation, len(layout.seats)
        self._has_hint = playouts.standings.has_hint
        self._trick_learning = TrickLearning(layout, playouts)

    def learn(self) -> Priors:
        for_stakes, size = self._is_for_stakes(), self._evaluation.size
        use_arena(SEARCH_ARENA)
        counts = [0.0] * (SLOTS if for_stakes else 0)
        fit = _Fit(
            [0.0] * size,
            [1.0] * size,
            [0.0] * size,
            [0.0] * SLOTS,
            [0] * SLOTS,
            [0.0] * SLOTS,
            counts,
        )
        priors = Priors(for_stakes, 0, 0.0, (), -1, (), fit.weights, fit.advantages, counts)
        problem = Problem(0, 0, priors, (), (), None, Stream(0))
        use_arena(PLAYOUT_ARENA)
        while problem.work < MAX_WORK and fit.games < MAX_GAMES:
            reset_arena(PLAYOUT_ARENA)
            check_interrupt()
            problem.seat, fit.games = fit.games % self._seats, fit.games + 1
            playout = self._playouts.new_game(self._layout, problem)
            if playout.ask is None:
                break
            self._learn_from(fit, playout, self._play(fit, playout))
        if not for_stakes:
            _shrink(fit)
        seats = max(2, self._seats)
        wanted = 4 * fit.stillness // max(1, fit.moments)
        priors.horizon = min(max(wanted, MIN_HORIZON * seats), MAX_HORIZON * seats)
        priors.prize = fit.prize
        use_arena(SEARCH_ARENA)
        priors.orderings = ordering_sites(self._playouts, self._layout, problem)
        if any(priors.orderings):
            self._trick_learning.learn(problem)
        return priors

    def _play(self, fit: _Fit, playout: Playout) -> list[_Moment]:
        playouts, problem = self._playouts, playout.problem
        moments: list[_Moment] = []
        leads, seat, still = [0.0] * self._seats, problem.seat, 0
        holdings = [-1] * self._seats
        for _ in range(MAX_LENGTH):
            if (ask := playout.ask) is None or problem.work > 2 * MAX_WORK:
                break
            index, still = problem.stream.randrange(len(ask[OPTIONS])), still + 1
            if len(ask[OPTIONS]) > 1:
                keys = playouts.keys(playout, problem)
                slots = playouts.slots(playout, keys)
                if problem.roll() >= EPSILON:
                    for other, slot in enumerate(slots):
                        if fit.advantages[slot] > fit.advantages[slots[index]]:
                            index = other
                leads, terms = playouts.leads(playout, problem, leads), playouts.terms(playout)
                guess = self._evaluation.growth(terms, fit.weights, seat)
                if moments and moments[-1].lead != leads[seat]:
                    still = 0
                fit.moments, fit.stillness = fit.moments + 1, fit.stillness + still
                move = slots[index] if ask[PLAYER] == seat else -1
                moments.append(_Moment(terms, leads[seat], guess, move))
                for holder, (asked, held) in enumerate(playouts.holding_slots(playout, keys)):
                    fit.counts[asked] += int(holder != ask[PLAYER])
                    fit.counts[held] += int(held != holdings[holder])
                    holdings[holder] = held
            playouts.answer(playout, index)
        return moments

    def _learn_from(self, fit: _Fit, playout: Playout, moments: Sequence[_Moment]) -> None:
        playouts, problem, evaluation = self._playouts, playout.problem, self._evaluation
        seat = problem.seat
        usual = [moments[-1].lead if moments else 0.0] * self._seats
        lead = playouts.leads(playout, problem, usual)[seat]
        fit.prize += (abs(lead - (moments[0].lead if moments else lead)) - fit.prize) / fit.games
        future = playouts.outcome(playout, problem, seat) * (fit.prize or 1.0)
        future += evaluation.growth(playouts.terms(playout), fit.weights, seat)
        rate = max(0.02, 1 - max(problem.work / MAX_WORK, fit.games / MAX_GAMES))
        trace = 1.0 if problem.priors.for_stakes else TRACE
        for moment in reversed(moments):
            target = lead - moment.lead + DISCOUNT * future
            error = target - evaluation.growth(moment.terms, fit.weights, seat)
            self._correct(fit, moment.terms, seat, rate * error / len(moment.terms))
            advantage, move = target - moment.guess, moment.move
            if move >= 0:
                visits = fit.visits[move] = min(fit.visits[move] + 1, MAX_VISITS)
                fit.advantages[move] += (advantage - fit.advantages[move]) / (FIRST_VISITS + visits)
                fit.variances[move] += (advantage * advantage - fit.variances[move]) / visits
            future, lead = moment.guess + trace * advantage, moment.lead

    def _correct(self, fit: _Fit, terms: Sequence[Term], seat: int, step: float) -> None:
        """A normalised least-mean-squares step, so the weights stay bounded in any game."""
        for side, feature, amount in terms:
            fit.totals[feature] += self._evaluation.share(side, seat) * amount
        for _, feature, _ in terms:
            total, fit.totals[feature] = fit.totals[feature], 0.0
            if total != 0:
                scale = fit.scales[feature] = max(total * total, fit.scales[feature])
                rate = FACE_RATE if self._evaluation.is_face[feature] else RATE
                fit.weights[feature] += rate * step * total / scale

    def _is_for_stakes(self) -> bool:
        any_won = False
        use_arena(PLAYOUT_ARENA)
        for seed in range(0 if self._has_hint else TRIAL_GAMES):
            reset_arena(PLAYOUT_ARENA)
            result = self._trial(seed)
            if result is None or sum(result.scores) != 0:
                return False
            any_won = any_won or any(result.scores)
        return any_won

    def _trial(self, seed: int) -> Outcome | None:
        state, rng = new_state(self._layout, derive(seed, GAME)), Stream(seed)
        try:
            self._driver.start(state)
            for _ in range(MAX_TRIAL_LENGTH):
                if state.result is None:
                    branch = first_open(state)
                    options = ask_of(state, branch)[OPTIONS]
                    self._driver.answer(state, branch, rng.randrange(len(options)))
        except Fault:
            return None
        return state.result


def _shrink(fit: _Fit) -> None:
    """Takes from each advantage what chance could have given it."""
    for slot, advantage in enumerate(fit.advantages):
        if advantage != 0:
            noise = NOISE * fit.variances[slot] / (FIRST_VISITS + fit.visits[slot])
            fit.advantages[slot] *= max(0.0, 1 - noise / (advantage * advantage))
