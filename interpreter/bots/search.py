"""The `search` bot: a decision in, the choice that did best in playouts out."""

from random import Random
from time import perf_counter

from interpreter.bots.budgets import Budget
from interpreter.bots.thinking import Deals, ThinkingBot, worth
from interpreter.model.chance import Stream


class SearchBot(ThinkingBot):
    def __init__(self, stream: Stream, budget: Budget) -> None:
        super().__init__(stream)
        self._budget = budget

    def think(self, deals: Deals, dice: Random) -> int:
        totals = [dice.random() / 1e6 for _ in range(deals.count)]
        start, done = perf_counter(), 0
        while self._budget.spent(done, perf_counter() - start) < 1:
            deal = deals.draw()
            for index in range(deals.count):
                playout, done = deal.copy(), done + 1
                playout.answer(index)
                for _ in range(10):
                    if playout.ask is not None:
                        playout.answer(int(dice.random() * len(playout.ask[2])))
                totals[index] += worth(playout, deals.seat)
        return totals.index(max(totals))
