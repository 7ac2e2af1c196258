"""Stands in for a game's state, where a search only spends its steps."""


class Budget:
    def __init__(self, most=float("inf")):
        self.most, self.spent = most, 0

    def spend(self, steps):
        self.spent += steps
        if self.spent > self.most:
            raise TimeoutError
