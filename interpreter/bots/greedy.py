"""The `greedy` bot, which takes the choice that looks best once it has had its effect."""

from typing import NamedTuple

from interpreter.api.playouts import Playout
from interpreter.bots.thinking import Problem, ThinkingBot, Thought
from interpreter.kernel.state import SITE

MAX_DEALS = 4
"""It stops at two if they agree, since chance and hidden cards then seem to have no say."""
LINES, MIN_LINES = 60, 3
"""How many ways to finish a move it tries in one deal: for all choices, and at least for each."""
MAX_LINE_LENGTH = 16


class Worth(NamedTuple):
    """Compared in this order: no lead makes up for a loss."""

    fate: float
    lead: float


class GreedyBot(ThinkingBot):
    def think(self, problem: Problem) -> Thought:
        lines, tried = max(MIN_LINES, LINES // problem.count), list[list[Worth]]()
        while len(tried) < MAX_DEALS and not (len(tried) == 2 and tried[0] == tried[1]):
            look = _Look(problem, problem.deal())
            tried.append([look.worth(index, lines) for index in range(problem.count)])
        totals = [tuple(map(sum, zip(*worths, strict=True))) for worths in zip(*tried, strict=True)]
        best = max(problem.shuffled(problem.count), key=totals.__getitem__)
        return Thought(best, tried[-1][best] > look.before)


class _Look:
    """Follows each choice in one deal, until another seat has a move of its own to make or the same
    question comes back. The seat answers as well as it can on the way, and the others at random.
    """

    def __init__(self, problem: Problem, deal: Playout) -> None:
        assert deal.ask is not None
        self._problem = problem
        self._deal = deal
        self._site = deal.ask[SITE]
        self.before = self._now(deal, 0)

    def worth(self, index: int, lines: int) -> Worth:
        return self._after(self._deal.copy(), index, lines, MAX_LINE_LENGTH)

    def _after(self, playout: Playout, index: int, lines: int, steps: int) -> Worth:
        problem = self._problem
        playout.answer(index)
        while (ask := playout.ask) is not None and (steps := steps - 1):
            site, seat, options, path, _ = ask
            if seat != problem.seat:
                if not playout.is_follow_up:
                    break
            elif site == self._site and not path and self._has_come_back(playout):
                break
            elif len(options) > 1 and lines > 1:
                some = problem.shuffled(len(options))[:lines]
                return max(self._after(playout.copy(), n, lines // len(some), steps) for n in some)
            playout.answer(problem.below(len(options)))
        return self._now(playout, self.before.lead)

    def _has_come_back(self, playout: Playout) -> bool:
        """One move may ask the same thing several times, as for each card, before it does much."""
        return not playout.is_follow_up or self._now(playout, self.before.lead) != self.before

    def _now(self, playout: Playout, usual_lead: float) -> Worth:
        seat, leads = self._problem.seat, playout.leads()
        return Worth(playout.fate(seat), usual_lead if leads is None else leads[seat])
