"""Times the curtain, the page that hides one player's cards until the next presses Enter."""

from time import monotonic

SECONDS_DOWN = 0.8
"""Longer than a double press, and than the pause before a held key starts to repeat."""
SECONDS_BETWEEN_REPEATS = 0.3


class CurtainTimer:
    """Tells a deliberate press of Enter from one left over from the last move."""

    def __init__(self) -> None:
        self._ready_at = monotonic() + SECONDS_DOWN

    def accepts_press(self) -> bool:
        """Whether a press counts. An early one extends the wait, so a held key never does."""
        now = monotonic()
        if now >= self._ready_at:
            return True
        self._ready_at = max(self._ready_at, now + SECONDS_BETWEEN_REPEATS)
        return False
