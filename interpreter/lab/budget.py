"""A limit in seconds or in pieces of work in, whether to go on out."""

import time


class Deadline:
    """A moment that can be sent to another machine, whatever its clock says."""

    def __init__(self, seconds: float) -> None:
        self._moment = time.monotonic() + seconds

    def __reduce__(self) -> tuple[type["Deadline"], tuple[float]]:
        return Deadline, (self.left,)

    @property
    def left(self) -> float:
        return max(0.0, self._moment - time.monotonic())


class WorkBudget:
    """It runs out at whichever limit comes first. With a count alone, a run can be repeated."""

    def __init__(self, seconds: float | None = None, count: int | None = None) -> None:
        self._seconds = seconds
        self.count = count
        self.deadline = None if seconds is None else Deadline(seconds)
        self._started = time.monotonic()
        self._spent = 0

    @property
    def used(self) -> float:
        """From 0 to 1."""
        spending = (time.monotonic() - self._started, self._seconds), (self._spent, self.count)
        shares = [
            spent / limit if spent < limit else 1 for spent, limit in spending if limit is not None
        ]
        return max(shares, default=0)

    def spend(self) -> bool:
        """Takes one piece of work, if there is room for it."""
        has_room = self.used < 1
        self._spent += has_room
        return has_room
