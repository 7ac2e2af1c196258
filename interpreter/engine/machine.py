"""A rulebook under one set of settings, ready to run. Each build is made when first needed."""

from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property

from dsl import typed
from interpreter.compiler import Build, compile_program
from interpreter.engine.backends import Kernel
from interpreter.engine.drivers import FastDriver, TracedDriver
from interpreter.engine.runtime import Runtime
from interpreter.engine.tracing.sight import TracedVisibility
from interpreter.kernel.sampling import Sampler


class Machine:
    """`program` is the typed form with its settings folded away; states refer to that one."""

    def __init__(
        self,
        program: typed.Program,
        optimise: bool = True,
        survey: bool = False,
        explain: bool = False,
    ) -> None:
        self._unoptimised = program if optimise else None
        self.compiled = compile_program(program, optimise, survey, explain)
        self.program = self.compiled.program
        self.layout = self.compiled.layout
        self.visibility = TracedVisibility(self.layout)
        self.kernel = Kernel(self.compiled, lambda: self.fast)

    @cached_property
    def fast(self) -> FastDriver:
        return FastDriver(Runtime(self.compiled, Build.FAST))

    @cached_property
    def traced(self) -> TracedDriver:
        return TracedDriver(Runtime(self.compiled, Build.TRACED))

    @cached_property
    def plain(self) -> "Machine":
        """The same rules with no value written in place, so that each can explain itself.

        It can read this machine's states, but not play on from them: its frames differ.
        """
        return self if self._unoptimised is None else Machine(self._unoptimised, optimise=False)

    @cached_property
    def sampler(self) -> Sampler:
        """For the samples of a traced game."""
        return self.traced.runtime.sampler(self.traced)

    def with_decks(self, decks: Sequence[tuple[int, ...]]) -> "Machine":
        """The same compiled rules, whose games begin with these faces as the seats' deck lists."""
        assert self.program.decks is not None
        base = self.layout.track_base[self.program.decks.track]
        return StartedMachine(self, dict(enumerate(decks, base)))


class StartedMachine(Machine):
    """Shares the builds of a machine. Its games begin with other values in some track slots."""

    def __init__(self, shared: Machine, starts: Mapping[int, typed.Value]) -> None:
        vars(self).update(vars(shared))
        self._shared, self.layout = shared, copy(shared.layout)
        self.layout.tracks = [starts.get(*slot) for slot in enumerate(shared.layout.tracks)]
        self.kernel = shared.kernel.starting_with(tuple(x for pair in starts.items() for x in pair))

    @property
    def fast(self) -> FastDriver:
        return self._shared.fast

    @property
    def traced(self) -> TracedDriver:
        return self._shared.traced
