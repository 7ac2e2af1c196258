"""The `greedy` bot, which takes the choice that looks best once it has had its effect."""

from collections.abc import Sequence
from typing import Final

from attrs import define

from interpreter.kernel.bots.playouts import Playout, Playouts, Problem
from interpreter.kernel.bots.search import Rating
from interpreter.kernel.state import SITE

MAX_DEALS: Final = 4
"""It stops at two if they agree, since chance and hidden cards then seem to have no say."""
LINES, MIN_LINES = 60, 3
"""How many ways to finish a move it tries in one deal: for all choices, and at least for each."""
MAX_LINE_LENGTH: Final = 16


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


class Greedy:
    """Follows each choice until another seat has a move to make, or the same question comes back.

    The seat answers as well as it can on the way, and the others at random.
    """

    def __init__(self, playouts: Playouts) -> None:
        self._playouts, self._seats = playouts, playouts.standings.seats

    def best(self, problem: Problem) -> Rating:
        totals = [Worth(0.0, 0.0) for _ in range(problem.count)]
        latest: list[Worth] = []
        before = Worth(0.0, 0.0)
        for deal in range(MAX_DEALS):
            earlier, playout = latest, self._playouts.deal(problem)
            if playout.ask is None:
                continue
            before = self._now(problem, playout, 0.0)
            look = _Look(problem, playout.ask[SITE], before)
            latest = [self._worth(look, playout, index) for index in range(problem.count)]
            for index, worth in enumerate(latest):
                totals[index].outcome += worth.outcome
                totals[index].lead += worth.lead
            if deal == 1 and _agree(earlier, latest):
                break
        order = problem.shuffled(problem.count)
        best = order[0]
        for index in order:
            if totals[index].beats(totals[best]):
                best = index
        return Rating(best, sees_a_gain=len(latest) > 0 and latest[best].beats(before))

    def _worth(self, look: _Look, deal: Playout, index: int) -> Worth:
        lines = max(MIN_LINES, LINES // look.problem.count)
        found = self._after(look, self._playouts.begin(deal), index, lines, MAX_LINE_LENGTH)
        self._playouts.end()
        return Worth(found.outcome, found.lead)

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
            playouts.answer(playout, problem.stream.below(len(options)))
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
