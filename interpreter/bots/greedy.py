"""The `greedy` bot: a decision in, the choice with the best immediate effect out."""

from random import Random

from interpreter.bots.thinking import Deals, ThinkingBot, worth


class GreedyBot(ThinkingBot):
    def think(self, deals: Deals, dice: Random) -> int:
        totals = [dice.random() / 1e6 for _ in range(deals.count)]
        for _ in range(2):
            deal = deals.draw()
            for index in range(deals.count):
                playout = deal.copy()
                playout.answer(index)
                while playout.ask is not None and (playout.ask[3] or playout.state.branches):
                    playout.answer(int(dice.random() * len(playout.ask[2])))
                totals[index] += worth(playout, deals.seat)
        return totals.index(max(totals))
