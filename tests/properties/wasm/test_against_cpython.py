"""A random program gives the same results in a module as in CPython, or fails in both."""

import ast
import os
from random import Random

from hypothesis import example, given, settings, strategies

from interpreter.wasm.errors import Aborted
from interpreter.wasm.functions import Source
from interpreter.wasm.host import Instance
from tests.support import random_programs

PROGRAMS = int(os.environ.get("CARDWRIGHT_PROGRAMS", 100))
ARGUMENTS = [(0, 0), (1, 5), (9, -2), (-7, 30), (64, 3)]


def outcome(run, *arguments):
    try:
        result, items, box, table = run(*arguments)
    except (Aborted, LookupError, ZeroDivisionError, ValueError):
        return None
    return result, items, box, list(table.items())


@settings(derandomize=True, database=None, deadline=None, max_examples=PROGRAMS)
@given(strategies.integers(0, 2**32))
@example(696)  # A list is made of a slice of a tuple.
@example(1955)  # The unused default of a `max` has an effect.
def test_a_program_runs_as_it_does_in_cpython(seed):
    text = random_programs.program(Random(seed))
    interpreted, sources = dict(random_programs.NAMES), dict(random_programs.NAMES)
    exec(text, interpreted)
    sources |= {node.name: Source(node, sources) for node in ast.parse(text).body}
    instance = Instance.of(sources["main"])
    for arguments in ARGUMENTS:
        expected = outcome(interpreted["main"], *arguments)
        assert outcome(instance.call, sources["main"], *arguments) == expected, (text, arguments)
