"""A limit in seconds or in pieces of work in, whether to go on out."""

import time


class Allowance:
    """It runs out at whichever limit comes first. With a count alone, a run can be repeated."""

    def __init__(self, seconds: float | None = None, count: int | None = None) -> None:
        self._seconds = seconds
        self._count = count
        self._started = time.monotonic()
        self._spent = 0

    @property
    def used(self) -> float:
        """From 0 to 1."""
        spending = (time.monotonic() - self._started, self._seconds), (self._spent, self._count)
        shares = [
            spent / limit if spent < limit else 1 for spent, limit in spending if limit is not None
        ]
        return max(shares, default=0)

    def spend(self) -> bool:
        """Takes one piece of work, if there is room for it."""
        has_room = self.used < 1
        self._spent += has_room
        return has_room
