"""Prints each benchmark's ratio against its target, and fails if one is missed.

    python -m tests.benchmarks [WORD]

WORD keeps only the benchmarks whose name holds it. Each module named `bench_*` has a BENCHMARKS.
"""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from interpreter.players.terminal.layout import aligned


def benchmarks():
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.startswith("bench_"):
            yield from import_module(f"{__package__}.{module.name}").BENCHMARKS


def duration(seconds):
    return f"{seconds * 1e3:,.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:,.1f} us"


def main(word=""):
    rows, missed = [("Benchmark", "Ours", "Yardstick", "Ratio", "At most", "")], False
    for benchmark in benchmarks():
        if word in benchmark.name:
            ours, yardstick = benchmark.measure()
            ratio = ours / yardstick
            missed |= ratio > benchmark.target
            figures = duration(ours), duration(yardstick), f"{ratio:.3f}", f"{benchmark.target:g}"
            rows.append((benchmark.name, *figures, "MISSED" if ratio > benchmark.target else "met"))
    print(*aligned(rows, numbers_from=1), sep="\n")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
