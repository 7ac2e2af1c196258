"""Every limit on what comes in: files, rules, play and the server's traffic.

Within them, a rulebook compiles, and time and memory grow with the job. Past one, the refusal
names it. docs/limits.md has the same table, and the tests try each at ten times its value.
"""

from typing import Self

MB = 1_000_000


class Limit(int):
    """A limit, with its `name` for a refusal, and its `unit` where the name does not say it."""

    name: str
    unit: str

    def __new__(cls, most: int, name: str = "", unit: str = "") -> Self:
        limit = super().__new__(cls, most)
        limit.name, limit.unit = name, unit
        return limit


# ---- Files

MAX_FILE_BYTES = Limit(2 * MB, "the size of a rulebook or card list", "bytes")
MAX_UNPACKED_BYTES = Limit(100 * MB, "the unpacked size of a spreadsheet", "bytes")
MAX_SAVE_BYTES = Limit(20 * MB, "the size of a save", "bytes")
MAX_PICTURE_BYTES = Limit(20 * MB, "the size of a picture", "bytes")
MAX_PICTURE_PIXELS = Limit(40_000_000, "the pixels of a picture to print")
MAX_ZIP_BYTES = Limit(500 * MB, "the size of a game in a zip file", "bytes")
MAX_ZIP_FILES = Limit(5_000, "the files of a game in a zip file")
MAX_FILES = Limit(20, "files brought in")
MAX_LIST_CELLS = Limit(100_000, "the cells of a card list")
MAX_DECKS = Limit(100, "the decks of a rulebook")
MAX_DECK_LINES = Limit(1_000, "the lines of a deck")
MAX_DECK_CARDS = Limit(1_000, "the cards of a deck")
MAX_TRANSLATION_BYTES = Limit(5 * MB, "the size of a translation", "bytes")
MAX_ENTRIES = Limit(25_000, "the entries of a translation")
MAX_ENTRY_LINES = Limit(1_000, "the lines of an entry of a translation")
MAX_ALIASES = Limit(1_000, "YAML aliases")

# ---- How rules are written

MAX_FAULTS = Limit(100, "faults listed")
"""A file with more is hardly a rulebook, and finding each mistake takes a search."""

MAX_RUN_ON_LENGTH = Limit(500, "the length of one statement", "lines")

MAX_TEXT_LENGTH = Limit(10_000, "the length of a text, a name or a cell", "characters")
MAX_NAMES = Limit(200, "the names in one block")
"""A paused game carries each of them past each question."""

# Python refuses 20 nested loops and 100 indents, and generated code adds some of its own.
MAX_LOOP_DEPTH = Limit(16, "nested loops")
MAX_BLOCK_DEPTH = Limit(30, "nested blocks")
MAX_EXPRESSION_DEPTH = Limit(50, "nested expressions")
MAX_TEXT_DEPTH = Limit(5, "nested texts")
MAX_LIST_DEPTH = Limit(5, "nested lists")

# ---- What rules describe

MAX_PLAYERS = Limit(100, "players")
MAX_VARIANTS = Limit(100, "variants")
MAX_PRESETS = Limit(100, "presets")
MAX_FACES = Limit(10_000, "the rows of all tables")
MAX_COPIES = Limit(10_000, "the copies in one table")
MAX_CELLS = Limit(1_000_000, "rows times columns")
MAX_GRID = Limit(400, "the zones of a row or grid")
MAX_PICKS = Limit(8, "the picks in one choice")
"""The search for a way to complete it nests one loop for each."""

MAX_NUMBER = Limit(2**31 - 1, "the size of a number")
MIN_NUMBER = -MAX_NUMBER - 1
MAX_LIST_LENGTH = Limit(100_000, "the length of a list", "items")
MAX_PIECES = Limit(300, "the texts that make up one text")
MAX_RANGE_LENGTH = Limit(10_000, "a range in a condition on settings", "numbers")

# ---- Checking

MAX_NODES = Limit(200_000, "the parts of a rulebook")
"""Made while checking one set of settings."""

MAX_CHECKED_NODES = Limit(1_000_000, "the parts of all variants together")
"""Each combination of variants is checked whole."""

MAX_CHAIN_LENGTH = Limit(50, "a chain of values and columns", "links")
"""Python's own stack sets this one: somewhat more may work."""

MAX_FOLDING_STEPS = Limit(2_000_000, "steps before play")
"""Spent on working out columns, names and starting values."""

# ---- Play

MAX_STEPS = Limit(1_000_000, "steps between two decisions")
"""The budget for statements, value calls, searches and new things."""

MAX_CARDS = Limit(100_000, "the cards in a game")
MAX_HAND_SIZE = Limit(128, "the cards in a ranking's hand")
MAX_CALL_DEPTH = Limit(200, "the depth of calls")
MAX_HOOK_DEPTH = Limit(50, "the depth of triggers")

# ---- The table server

MAX_TABLES = Limit(10_000, "the tables of a server")
MAX_STORED_BYTES = Limit(1_000 * MB, "the size of a server's tables", "bytes")
MAX_TABLE_MOVES = Limit(100_000, "the moves at one table")
MAX_REMARKS = Limit(10_000, "the talk at one table", "lines")
MAX_REMARK_LENGTH = Limit(1_000, "a line of table talk", "characters")
MAX_CONNECTIONS = Limit(2_000, "connections to a server")
MAX_GUESTS = Limit(200, "connections by one link")
MAX_MESSAGE_BYTES = Limit(16_384, "the size of a message", "bytes")
MAX_DRAFT_BYTES = Limit(30 * MB, "the size of a request from the studio", "bytes")
MAX_MESSAGES = Limit(6_000, "the rate of messages", "a minute")
"""On one socket, and again for the requests from one address."""

MAX_BOT_ITERATIONS = Limit(10_000, "a served bot's search", "iterations")
MAX_BOT_SECONDS = Limit(60, "a served bot's time for a move", "seconds")
