"""Finds which variables' values a paused frame may still hold, for `kernel/knowing/doubts.py`."""

from collections import defaultdict
from collections.abc import Sequence

from dsl.checker.graphs import reachable
from interpreter.compiler import flow
from interpreter.compiler.splitting import Run, Suspend, read_by
from interpreter.compiler.trees import Name, variables_in
from interpreter.kernel.knowing.holders import LANDING


def holder_of(variable: Name) -> int:
    """The number by which the kernel knows a variable."""
    return 2 * int(variable.id[1:]) + 1 + (variable.id[0] == "t")


def live_holders(function: flow.Function, entry: Run, runs: Sequence[Run]) -> list[tuple[int, ...]]:
    """For each run: what it needs or has passed on as it paused, and all that those came from."""
    sources = defaultdict[Name, list[Name]](list)
    passed = defaultdict[int, list[Name]](list)
    holders = set[Name]()
    for node in flow.flatten([node for run in (entry, *runs) for node in run.nodes]):
        if isinstance(node, Suspend):
            passed[node.to.number] += read_by(node)
        elif isinstance(node, flow.For):
            sources[node.item] += variables_in(node.items)
        elif isinstance(node, flow.Line):
            holders.update(node.holders)
            for target in () if node.traced_only else node.targets:
                sources[target] += variables_in(node.code)
    landing = (LANDING,) if function.name in ("land", "after_all") else ()
    kept = (reachable([*run.needs, *passed[run.number]], sources) for run in runs)
    return [(*landing, *sorted(map(holder_of, holders.intersection(each)))) for each in kept]
