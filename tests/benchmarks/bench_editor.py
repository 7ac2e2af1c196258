"""What diagnostics cost after an edit to the largest rulebook, beside a cold `check` of it."""

import sys
import tempfile
from itertools import cycle

import dsl
from interpreter.api.bundled_rulebooks import bundled, locate
from interpreter.editor.draft import Draft
from interpreter.editor.messages import Translator
from interpreter.editor.positions import utf16_units
from tests.benchmarks.timing import Benchmark, compare, compare_commands


def editing(edit):
    path = max(map(locate, bundled()), key=lambda each: each.stat().st_size)
    source = dsl.read(path)
    draft, texts = Draft(source), cycle([edit(source.text), source.text])

    def ours():
        text = next(texts)
        draft.edit(text)
        translator = Translator(path.as_uri(), text, draft.document, utf16_units)
        shown = [translator.diagnostic(fault) for fault in draft.faults]
        assert bool(shown) == (text != source.text)

    check = [sys.executable, "-m", "interpreter.cli", "check", str(path)]
    with tempfile.TemporaryDirectory() as folder:
        cold, _ = compare_commands(check, [sys.executable, "-c", ""], folder)
    return sum(compare(ours, ours)) / 2, cold  # Making the slip, and taking it back.


def typing():
    return editing(lambda text: text.replace(" me.hand", " me.han", 1))


def adding_a_line():
    """The worst case: every declaration moves, and is parsed again."""
    return editing(lambda text: "value unfinished =\n" + text)


BENCHMARKS = [
    Benchmark("diagnostics after a keystroke / cold check", 1 / 3, typing),
    Benchmark("diagnostics after a new first line / cold check", 1 / 3, adding_a_line),
]
