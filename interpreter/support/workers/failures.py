"""How workers fail, as against how a task does."""

MAX_ATTEMPTS = 3
"""Work that has been lost with this many workers is taken to be what ends them."""


class WorkersError(Exception):
    """The workers cannot do the work. The message says why, and what to try."""
