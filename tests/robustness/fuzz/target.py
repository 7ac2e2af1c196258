"""What a fuzz target is, and how one is run. Each `fuzz_*.py` beside this file lists `TARGETS`."""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import hypothesis
from hypothesis import strategies


class Target(NamedTuple):
    """One kind of input.

    `attempt(input, folder)` gives the input to the product, and returns the last of `stages` that
    it reached. A worded refusal is a stage like any other; whatever it raises is a fault. It may
    write in `folder`. An input is plain data, such as bytes or text, that its `repr` brings back.
    """

    kind: str
    inputs: strategies.SearchStrategy
    attempt: Callable[[object, Path], str]
    stages: tuple[str, ...]
    """The shallowest first. The quick run fails if no input reaches the last."""
    share: float
    """Its weight in a run: about how many of every 100 inputs are of this kind."""


def targets():
    modules = sorted(path.stem for path in Path(__file__).parent.glob("fuzz_*.py"))
    return {
        t.kind: t
        for name in modules
        for t in import_module(f"tests.robustness.fuzz.{name}").TARGETS
    }


def feed(target, count, seed, take):
    """Calls `take` with `count` inputs of the target, or fewer if it has no more."""

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(given=target.inputs)
    def each(given):
        take(given)

    each()
