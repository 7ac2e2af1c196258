"""Prints each benchmark's ratio against its target, and fails if one is missed.

    python -m tests.benchmarks [WORD]

WORD keeps only the benchmarks whose name holds it. Each module named `bench_*` has a BENCHMARKS.
"""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from interpreter.publish.text.layout import aligned


def benchmarks():
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.startswith("bench_"):
            yield from import_module(f"{__package__}.{module.name}").BENCHMARKS


def duration(seconds):
    return f"{seconds * 1e3:,.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:,.1f} us"


def figure(value, unit):
    return duration(value) if unit is None else f"{value:,.0f} {unit}"


def row(benchmark):
    ours, yardstick = benchmark.measure()
    if benchmark.speed:
        ratio = yardstick / ours
        bound, met = "at least", ratio >= benchmark.target
    else:
        ratio = ours / yardstick
        bound, met = "at most", ratio <= benchmark.target
    figures = figure(ours, benchmark.unit), figure(yardstick, benchmark.unit), f"{ratio:.3f}"
    return benchmark.name, *figures, f"{bound} {benchmark.target:g}", "met" if met else "MISSED"


def main(word=""):
    rows = [row(benchmark) for benchmark in benchmarks() if word in benchmark.name]
    if not rows:
        return f"No benchmark has {word!r} in its name."
    heading = "Benchmark", "Ours", "Yardstick", "Ratio", "Target", ""
    print(*aligned([heading, *rows], numbers_from=1), sep="\n")
    return int(any(verdict == "MISSED" for *_, verdict in rows))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
