"""Limits the work of a lint, so that a huge rulebook cannot make `check` slow."""

from dsl.checker.declarations.folding import NotFoldedError

MAX_LINT_STEPS = 100_000


class OutOfStepsError(NotFoldedError):
    """Ends a lint, which keeps the warnings that it has given. Nothing more can be evaluated."""


class StepBudget:
    def __init__(self, steps: int = MAX_LINT_STEPS) -> None:
        self.left = steps

    @property
    def is_spent(self) -> bool:
        return self.left < 0

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.is_spent:
            raise OutOfStepsError
