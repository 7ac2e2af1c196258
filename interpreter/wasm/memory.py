"""How values lie in a module's memory.

Every value but a float is one 64-bit *word*. An integer is itself. A reference is TAG plus the
address of an object, and `None` is NONE, whose address is that of an empty sequence. So a word of
type `Any` tells what it is, and an integer needs no tag.
"""

TAG = 0x7FF9_0000 << 32
"""As a float this is not a number, so no float looks like a reference either."""
NONE = 0x7FF9_0001 << 32
LOW_HALF = 0xFFFF_FFFF
"""The mask of a word's lower 32 bits, where a reference has its address."""

# An object starts with four 32-bit fields. Its items follow, unless it is a list that has grown.
LENGTH, ITEMS, CAPACITY, KIND = 0, 4, 8, 12
HEADER = 16

# The kinds. A record's fields that may hold references come first, and its LENGTH counts them. Its
# CAPACITY counts all its fields, and its KIND has a number for its class above the lowest byte.
LIST, TUPLE, RECORD, MOVED = range(4)

ARENAS = 7
"""The first holds the constants, and the last is where `compacted` works."""
ARENA_BITS = 27
MARGIN = 32
"""The bytes at the end of an arena that are never allocated, since a copy may run over."""
ARGUMENTS = 1
"""The arena that holds the arguments of a call, and that is current when it starts."""

INTERRUPT = 16
"""The address of the flag that stops a call."""
FUEL = 24
"""The address of how many more times a call may test that flag."""
TOPS = 32
"""The address of the first free byte of each arena that is not the current one."""
CONSTANTS = TOPS + 8 * ARENAS


def signed(number: int) -> int:
    """The 64-bit pattern of any integer."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)
