"""How large a rulebook may be. Whatever stays within these compiles, and checks in a moment."""

SMALLEST_NUMBER = -(2**31)
LARGEST_NUMBER = 2**31 - 1

MOST_PLAYERS = 100
MOST_FACES = 10_000
MOST_COPIES = 10_000
"""Of all the rows of one table together."""

MOST_CELLS = 1_000_000
"""Faces times columns."""

MOST_PICKS = 8
"""In one choice. The search for a way to complete it nests one loop for each."""

# Python refuses 20 nested loops and 100 indents, and generated code adds some of its own.
DEEPEST_LOOPS = 12
DEEPEST_BLOCKS = 40
DEEPEST_EXPRESSION = 60

MOST_NODES = 500_000
"""Made while checking one set of settings."""

MOST_STEPS = 2_000_000
"""Spent on working out columns, names and starting values."""
