"""Every limit on what comes in: files, rules, play and the server's traffic.

Within them, a rulebook compiles, and time and memory grow with the job. Past one, the refusal
names it. docs/limits.md has the same table, and the tests try each at ten times its value.
"""

from typing import Self

MB = 1_000_000


class Limit(int):
    """A number that knows what a refusal calls it, and what it counts if its name does not say."""

    name: str
    unit: str

    def __new__(cls, most: int, name: str = "", unit: str = "") -> Self:
        limit = super().__new__(cls, most)
        limit.name, limit.unit = name, unit
        return limit


# ---- Files

MOST_FILE_BYTES = Limit(2 * MB, "the size of a rulebook or card list", "bytes")
MOST_UNPACKED_BYTES = Limit(100 * MB, "the unpacked size of a spreadsheet", "bytes")
MOST_SAVE_BYTES = Limit(20 * MB, "the size of a save", "bytes")
MOST_PICTURE_BYTES = Limit(20 * MB, "the size of a picture", "bytes")
MOST_FILES = Limit(20, "files brought in")
MOST_LIST_CELLS = Limit(100_000, "the cells of a card list")
MOST_ALIASES = Limit(1_000, "YAML aliases")

# ---- How rules are written

MOST_FAULTS = Limit(100, "faults listed")
"""A file with more is hardly a rulebook, and finding each slip takes a search."""

LONGEST_RUN_ON = Limit(500, "the length of one statement", "lines")

LONGEST_TEXT = Limit(10_000, "the length of a text, a name or a cell", "characters")
MOST_NAMES = Limit(200, "the names in one block")
"""A paused game carries each of them past each question."""

# Python refuses 20 nested loops and 100 indents, and generated code adds some of its own.
DEEPEST_LOOPS = Limit(16, "nested loops")
DEEPEST_BLOCKS = Limit(30, "nested blocks")
DEEPEST_EXPRESSION = Limit(50, "nested expressions")
DEEPEST_TEXT = Limit(5, "nested texts")
DEEPEST_LIST = Limit(5, "nested lists")

# ---- What rules describe

MOST_PLAYERS = Limit(100, "players")
MOST_VARIANTS = Limit(100, "variants")
MOST_PRESETS = Limit(100, "presets")
MOST_FACES = Limit(10_000, "the rows of all tables")
MOST_COPIES = Limit(10_000, "the copies in one table")
MOST_CELLS = Limit(1_000_000, "rows times columns")
MOST_PICKS = Limit(8, "the picks in one choice")
"""The search for a way to complete it nests one loop for each."""

LARGEST_NUMBER = Limit(2**31 - 1, "the size of a number")
SMALLEST_NUMBER = -LARGEST_NUMBER - 1
LONGEST_LIST = Limit(100_000, "the length of a list", "items")
MOST_PIECES = Limit(300, "the texts that make up one text")
LONGEST_RANGE = Limit(10_000, "a range in a condition on settings", "numbers")

# ---- Checking

MOST_NODES = Limit(200_000, "the parts of a rulebook")
"""Made while checking one set of settings."""

MOST_CHECKED_NODES = Limit(1_000_000, "the parts of all variants together")
"""Each mix of variants is checked whole."""

LONGEST_CHAIN = Limit(50, "a chain of values and columns", "links")
"""Python's own stack sets this one: somewhat more may work."""

MOST_FOLDING_STEPS = Limit(2_000_000, "steps before play")
"""Spent on working out columns, names and starting values."""

# ---- Play

MOST_STEPS = Limit(1_000_000, "steps between two decisions")
"""The budget for statements, value calls, searches and new things."""

MOST_CARDS = Limit(100_000, "the cards in a game")
DEEPEST_CALLS = Limit(200, "the depth of calls")
DEEPEST_HOOKS = Limit(50, "the depth of triggers")

# ---- The table server

MOST_TABLES = Limit(10_000, "the tables of a server")
MOST_STORED_BYTES = Limit(1_000 * MB, "the size of a server's tables", "bytes")
MOST_TABLE_MOVES = Limit(100_000, "the moves at one table")
MOST_REMARKS = Limit(10_000, "the talk at one table", "lines")
LONGEST_REMARK = Limit(1_000, "a line of table talk", "characters")
MOST_CONNECTIONS = Limit(2_000, "connections to a server")
MOST_GUESTS = Limit(200, "connections by one link")
MOST_MESSAGE_BYTES = Limit(16_384, "the size of a message", "bytes")
MOST_MESSAGES = Limit(6_000, "the rate of messages", "a minute")
"""On one socket, and again for the requests from one address."""

MOST_BOT_ITERATIONS = Limit(10_000, "a served bot's search", "iterations")
MOST_BOT_SECONDS = Limit(60, "a served bot's time for a move", "seconds")
