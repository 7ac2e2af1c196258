"""Decides when a run has used up its time or its work."""

import time


class Deadline:
    """A moment in time. It is pickled as the seconds left, so it holds on another machine."""

    def __init__(self, seconds: float) -> None:
        self._moment = time.monotonic() + seconds

    def __reduce__(self) -> tuple[type["Deadline"], tuple[float]]:
        return Deadline, (self.left,)

    @property
    def left(self) -> float:
        return max(0.0, self._moment - time.monotonic())


class WorkBudget:
    """A limit in seconds, in units of work, or both. It runs out at whichever comes first.

    With a count alone, a run can be repeated exactly.
    """

    def __init__(self, seconds: float | None = None, count: int | None = None) -> None:
        self._seconds = seconds
        self.count = count
        self.deadline = None if seconds is None else Deadline(seconds)
        self._started = time.monotonic()
        self._spent = 0

    @property
    def used(self) -> float:
        """The share of the budget that is spent, from 0 to 1."""
        spending = (time.monotonic() - self._started, self._seconds), (self._spent, self.count)
        shares = [
            spent / limit if spent < limit else 1 for spent, limit in spending if limit is not None
        ]
        return max(shares, default=0)

    def part(self, share: float, count: int | None = None) -> "WorkBudget":
        """A budget for one step: a share of the time, or else `count` if time is not limited."""
        if self._seconds is None:
            return WorkBudget(count=count)
        return WorkBudget(self._seconds * min(share, 1 - self.used))

    def spend(self, units: int = 1) -> bool:
        """Spends work, and returns whether there was room for any."""
        has_room = self.used < 1
        self._spent += units * has_room
        return has_room
