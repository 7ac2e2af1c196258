"""The `search` bot, which ranks the choices of a decision within a budget.

The choices race by sequential halving: all play the same deals with the same rolls, so that luck
cancels out, and the worse half drops out at each stage. Below each, `Tree` does the searching.
"""

from collections.abc import Sequence
from math import ceil, inf, log2, sqrt
from time import perf_counter

from attrs import frozen

from interpreter.bots.budgets import Budget
from interpreter.bots.thinking import Problem, ThinkingBot, Thought
from interpreter.bots.tree import ROLLS, Ending, Tree
from interpreter.kernel.chance import Stream

# The last two stop racing once they are so many standard errors apart, or level in every deal, but
# not before so many deals and such a share of the budget.
CLEAR_GAP, MIN_DEALS, MIN_SPENT = 2.5, 6, 0.2


class SearchBot(ThinkingBot):
    def __init__(self, stream: Stream, budget: Budget) -> None:
        super().__init__(stream)
        self._budget = budget

    def think(self, problem: Problem) -> Thought:
        best = Race(problem, self._budget).run()[0]
        return Thought(best.index, any(each.gain > 0 or each.fate > 0 for each in best.endings))


@frozen
class Runner:
    """A choice, and how its playouts ended, deal by deal."""

    index: int
    endings: list[Ending]


class Race:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem = problem
        self._budget = budget
        self._started = perf_counter()
        self._iterations = 0
        self._tree = Tree(problem)

    def run(self) -> list[Runner]:
        """Every choice, best first. Those that the budget left untried come last."""
        running = self._problem.count
        runners = [Runner(index, []) for index in self._problem.shuffled(running)]
        while running > 1 and (not self._iterations or self._spent() < 1):
            until = self._spent() + (1 - self._spent()) / ceil(log2(running))
            field = runners[:running]
            self._deal(field)
            while self._spent(running) <= until and not self._is_settled(field):
                self._deal(field)
            deals = min(len(runner.endings) for runner in field) or 1
            field.sort(key=lambda runner: self._merit(runner.endings[:deals]), reverse=True)
            runners[:running] = field
            running = ceil(running / 2)
        return runners

    def gap(self, one: Runner, other: Runner) -> tuple[float, float]:
        """How far one is ahead over the deals that both played, and the standard error of that."""
        worth, pairs = self._tree.worth, zip(one.endings, other.endings, strict=False)
        gaps = [worth(ours) - worth(theirs) for ours, theirs in pairs]
        mean, count = sum(gaps) / len(gaps), len(gaps)
        if count == 1:
            return mean, inf
        return mean, sqrt(sum((gap - mean) ** 2 for gap in gaps) / (count - 1) / count)

    def _spent(self, more: int = 0) -> float:
        """The share of the budget that is used, or will be after `more` iterations."""
        seconds, done = perf_counter() - self._started, self._iterations
        return self._budget.spent(done + more, seconds + more * seconds / max(done, 1))

    def _deal(self, field: Sequence[Runner]) -> None:
        deal, rolls = self._problem.deal(), [self._problem.roll() for _ in range(ROLLS)]
        for runner in field:
            if self._iterations and self._spent() >= 1:
                return
            runner.endings.append(self._tree.try_out(deal, runner.index, rolls))
            self._iterations += 1

    def _merit(self, endings: Sequence[Ending]) -> tuple[bool, float]:
        """A sure win comes before any hope of a wider one."""
        if not endings:
            return False, -inf
        is_sure = all(ending.wins_at_once for ending in endings)
        return is_sure, sum(map(self._tree.worth, endings)) / len(endings)

    def _is_settled(self, field: Sequence[Runner]) -> bool:
        deals = len(field[-1].endings)
        # A long race is tested ever more rarely, since a test reads all its deals.
        if len(field) > 2 or deals < MIN_DEALS or deals % (1 + deals // 64):
            return False
        mean, error = self.gap(*field)
        return self._spent() >= MIN_SPENT and abs(mean) >= CLEAR_GAP * error
