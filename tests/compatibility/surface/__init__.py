"""Lists the product's public surface as a set of lines, each of which is one promise.

A line is small enough that adding to the product never changes one.
"""

from tempfile import TemporaryDirectory

from tests.compatibility.surface import commands, language, python, server
from tests.compatibility.surface.sample import write_samples


def today():
    with TemporaryDirectory() as name:
        folder = write_samples(name)
        parts = python, language, commands, server
        return {line for part in parts for line in part.promises(folder)}
