"""Tells a deliberate press of Enter at the curtain from one left over from the last move."""

from time import monotonic

SECONDS_DOWN = 0.8
"""Longer than a double press, and than the pause before a held key starts to repeat."""
SECONDS_BETWEEN_REPEATS = 0.3


class CurtainTimer:
    """Starts when the curtain falls."""

    def __init__(self) -> None:
        self._ready_at = monotonic() + SECONDS_DOWN

    def accepts_press(self) -> bool:
        """A press that comes too soon puts the next one off, so a held key never gets through."""
        now = monotonic()
        if now >= self._ready_at:
            return True
        self._ready_at = max(self._ready_at, now + SECONDS_BETWEEN_REPEATS)
        return False
