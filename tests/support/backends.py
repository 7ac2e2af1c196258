"""What the tests of the kernel's two back ends share."""

import attrs

from tests.support.game_setups import all_tables

SETUPS = list({each.name.rpartition("-")[0]: each for each in all_tables()}.values())
"""Each preset, with its most players."""


def plain(value):
    """A result of the kernel as nested lists, which compare alike from either back end."""
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, dict):
        value = list(value.items())
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value
