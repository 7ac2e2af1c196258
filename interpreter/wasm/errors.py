"""What can go wrong in translating a program, or in running it."""


class TranslationError(Exception):
    """A line is outside the subset. `str()` gives `file:line: cause`."""


class OutsideSubset(Exception):
    """The cause of a TranslationError, before its place is known."""


class Aborted(Exception):
    """A call did not return: it raised, or broke a bound on an index, on memory or on the stack."""
