"""Bounds the work of an audit that compares every line with every other."""

MAX_STEPS = 100_000


class OutOfStepsError(Exception):
    """Ends an audit, which keeps the warnings that it has given."""


class Budget:
    def __init__(self) -> None:
        self.left = MAX_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfStepsError
