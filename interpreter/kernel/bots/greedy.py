"""The `greedy` bot, which takes the choice that looks best once it has had its effect."""

from collections.abc import Sequence
from typing import Final

from attrs import define

from interpreter.kernel.bots.playouts import Playout, Playouts, Problem
from interpreter.kernel.bots.search import Rating, with_alike
from interpreter.kernel.chance import Stream, scaled
from interpreter.kernel.state import OPTIONS, SITE

MAX_DEALS: Final = 4
"""It stops at two if they agree, since chance and hidden cards then seem to have no say."""
LINES, MIN_LINES = 60, 3
"""How many ways to finish a move it tries in one deal: for all choices, and at least for each."""
MAX_LINE_LENGTH: Final = 16
ROUNDS_AHEAD: Final = 1
"""Where no choice changes anything by itself, as with a card played to a trick, each is followed
for so many answers of each seat."""


@define
class Worth:
    """Compared in this order: no lead makes up for a loss."""

    outcome: float
    lead: float

    def beats(self, other: "Worth") -> bool:
        if self.outcome != other.outcome:
            return self.outcome > other.outcome
        return self.lead > other.lead

    def differs(self, other: "Worth") -> bool:
        return self.outcome != other.outcome or self.lead != other.lead


@define
class _Look:
    """One deal, with the site of its question and how things stood before the move."""

    problem: Problem
    site: int
    before: Worth
    ahead: int
    seed: int


class Greedy:
    """Follows each choice until another seat has a move to make, or the same question comes back.

    The seat answers as well as it can on the way, and the others at random.
    """

    def __init__(self, playouts: Playouts) -> None:
        self._playouts, self._seats = playouts, playouts.standings.seats

    def rank(self, problem: Problem) -> list[Rating]:
        """Every choice, best first."""
        playouts = self._playouts
        firsts = playouts.firsts_alike(playouts.deal(problem))
        choices = [n for n in problem.shuffled(problem.count) if firsts[n] == n]
        ratings = [Rating(index) for index in choices]
        totals = self._totals(problem, ratings, 0)
        if not any(total.differs(totals[0]) for total in totals) and len(choices) > 1:
            totals = self._totals(problem, ratings, ROUNDS_AHEAD * self._seats)
        order = sorted(range(len(choices)), key=lambda n: totals[n].lead, reverse=True)
        order.sort(key=lambda n: totals[n].outcome, reverse=True)
        return with_alike([ratings[n] for n in order], firsts)

    def _totals(self, problem: Problem, ratings: Sequence[Rating], ahead: int) -> list[Worth]:
        """With `ahead`, each choice is followed at random for so many answers at most."""
        totals = [Worth(0.0, 0.0) for _ in ratings]
        latest: list[Worth] = []
        for deal in range(MAX_DEALS):
            earlier, playout = latest, self._playouts.deal(problem)
            if playout.ask is None:
                continue
            before = self._now(problem, playout, 0.0)
            look = _Look(problem, playout.ask[SITE], before, ahead, problem.stream.bits())
            latest = [self._worth(look, playout, rating.index) for rating in ratings]
            for number, worth in enumerate(latest):
                totals[number].outcome += worth.outcome
                totals[number].lead += worth.lead
                rating = ratings[number]
                rating.sees_a_gain = worth.beats(before)
                rating.ended += int(worth.outcome != 0)
                rating.is_sure = not ahead and totals[number].outcome == deal + 1
            if deal == 1 and _agree(earlier, latest):
                break
        return totals

    def _worth(self, look: _Look, deal: Playout, index: int) -> Worth:
        playout, lines = self._playouts.begin(deal), max(MIN_LINES, LINES // look.problem.count)
        if look.ahead:
            found = self._later(look, playout, index)
        else:
            found = self._after(look, playout, index, lines, MAX_LINE_LENGTH)
        self._playouts.end()
        return Worth(found.outcome, found.lead)

    def _later(self, look: _Look, playout: Playout, index: int) -> Worth:
        """How things stand when they first change. Each choice gets the same random numbers."""
        rng, worth = Stream(look.seed), look.before
        self._playouts.answer(playout, index)
        for _ in range(look.ahead):
            if playout.ask is None or worth.differs(look.before):
                break
            self._playouts.answer(playout, scaled(rng.bits(), len(playout.ask[OPTIONS])))
            worth = self._now(look.problem, playout, look.before.lead)
        return worth

    def _after(self, look: _Look, playout: Playout, index: int, lines: int, steps: int) -> Worth:
        playouts, problem = self._playouts, look.problem
        playouts.answer(playout, index)
        while (ask := playout.ask) is not None and (steps := steps - 1):
            site, seat, options, path, _ = ask
            if seat != problem.seat:
                if not playouts.is_follow_up(playout):
                    break
            elif site == look.site and not path and self._has_come_back(look, playout):
                break
            elif len(options) > 1 and lines > 1:
                some = problem.shuffled(len(options))[:lines]
                found = [
                    self._after(look, playout.copy(), n, lines // len(some), steps) for n in some
                ]
                best = found[0]
                for worth in found:
                    best = worth if worth.beats(best) else best
                return best
            playouts.answer(playout, problem.stream.randrange(len(options)))
        return self._now(problem, playout, look.before.lead)

    def _has_come_back(self, look: _Look, playout: Playout) -> bool:
        """One move may ask the same thing several times, as for each card, before it does much."""
        if not self._playouts.is_follow_up(playout):
            return True
        return self._now(look.problem, playout, look.before.lead).differs(look.before)

    def _now(self, problem: Problem, playout: Playout, usual_lead: float) -> Worth:
        leads = self._playouts.leads(playout, problem, [usual_lead] * self._seats)
        return Worth(self._playouts.outcome(playout, problem, problem.seat), leads[problem.seat])


def _agree(worths: Sequence[Worth], others: Sequence[Worth]) -> bool:
    pairs = zip(worths, others, strict=False)
    return len(worths) == len(others) and not any(one.differs(other) for one, other in pairs)
