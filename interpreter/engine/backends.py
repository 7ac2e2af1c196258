"""The two back ends of the kernel, which give the same results: WebAssembly and CPython."""

import pickle
import sys
from array import array
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from enum import StrEnum
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from attrs import evolve

from interpreter.compiler import Build, Compiled
from interpreter.compiler.passes.rounds import round_of
from interpreter.engine.aims import aims_of
from interpreter.engine.drivers import FastDriver
from interpreter.engine.informing import Informed
from interpreter.engine.linking import Linked, namespace
from interpreter.engine.runtime import loaded
from interpreter.kernel.batches import Matches, Request
from interpreter.kernel.bots.evaluation import Evaluation
from interpreter.kernel.bots.holdings import Holdings
from interpreter.kernel.bots.option_keys import OptionKeys
from interpreter.kernel.bots.playouts import Playouts
from interpreter.kernel.bots.priors import Priors
from interpreter.kernel.bots.standings import Aims, Standings
from interpreter.kernel.bots.thinkers import Past, Thinkers
from interpreter.kernel.bots.thinking import Move, Strategy, Thinking
from interpreter.kernel.bots.tricks import Tricks
from interpreter.kernel.chance import Stream
from interpreter.kernel.counting.bans import Bans
from interpreter.kernel.counting.leads import Leaders
from interpreter.kernel.counting.subjects import Subjects
from interpreter.kernel.driver import Driver
from interpreter.kernel.entries import Contests, Entries
from interpreter.kernel.picker import Picker
from interpreter.kernel.state import Values
from interpreter.wasm.errors import Aborted, TranslationError

if TYPE_CHECKING:
    from interpreter.wasm.host import Instance

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Backend(StrEnum):
    WASM = "wasm"
    PYTHON = "python"


@cache
def usual_backend() -> Backend:
    try:
        import wasmtime  # noqa: F401
    except (ImportError, OSError, RuntimeError):  # It has no library for this platform.
        return Backend.PYTHON
    return Backend.WASM


def _matches(linked: Linked, driver: Driver, thinkers: Thinkers | None) -> Matches:
    layout, tables = linked.compiled.layout, linked.compiled.tables
    leaders = Leaders(layout, tables, linked.formulas, linked.scorer)
    subjects, has_rounds = Subjects(layout.program, tables), round_of(layout.program) is not None
    bans = Bans(subjects.plan, linked.picker)
    return Matches(layout, driver, linked.scorer, leaders, subjects, bans, has_rounds, thinkers)


def _entries(linked: Linked, driver: Driver) -> Entries:
    return Entries(_matches(linked, driver, None))


def _thinkers(linked: Informed) -> Thinkers:
    thinking = _thinking(linked, linked.driver)
    return Thinkers(thinking, linked.driver, linked.visibility, linked.doubts)


def _contests(linked: Informed) -> Contests:
    thinkers = _thinkers(linked)
    return Contests(_matches(linked, linked.driver, thinkers), thinkers.thinking)


def _thinking(linked: Linked, driver: Driver) -> Thinking:
    layout, tables = linked.compiled.layout, linked.compiled.tables
    hint = None if tables.hint is None else linked.formulas[tables.hint]
    standings = Standings(linked.scorer, hint, aims_of(layout.program))
    evaluation = Evaluation(layout, tables, standings.is_shared)
    keys, holdings = OptionKeys(layout, tables), Holdings(layout, linked.matchers)
    sampler, tricks = linked.sampler(driver), Tricks(layout, keys)
    playouts = Playouts(driver, sampler, keys, standings, evaluation, holdings, tricks)
    return Thinking(layout, driver, playouts)


_EXPORTED: dict[type, list[Any]] = {
    Entries: [Entries.play_batch],
    Contests: [Contests.learn, Contests.play_batch],
    Thinking: [*(n for key, n in vars(Thinking).items() if key[0] != "_"), Thinkers.choose_after],
}
"""The calls that a back end answers, by the class that stands for their module."""
_OWNERS = {entry: owner for owner, entries in _EXPORTED.items() for entry in entries}


class Kernel:
    """Answers calls for one compiled rulebook. Each back end is built when it is first needed."""

    def __init__(self, compiled: Compiled, fast: Callable[[], FastDriver]) -> None:
        self._compiled, self._fast = compiled, fast
        self.interpreted = cache(self._interpret)
        self.instance = cache(self._instantiate)
        self._priors: Priors | None = None
        self._starts: Values = ()
        self._origin = self

    def starting_with(self, starts: Values) -> "Kernel":
        """A kernel with the same modules, whose batches of games have these `Request.starts`."""
        other = copy(self)
        other._starts = self._starts + starts
        return other

    @cached_property
    def aims(self) -> Aims:
        return aims_of(self._compiled.program)

    @property
    def picker(self) -> Picker:
        """That of the build which Python runs."""
        return self._fast().runtime.picker

    def priors(self, wanted: Backend | None, owner: Any = Thinking) -> Priors:
        """Either module of the bots can learn them."""
        if self._origin is not self:
            return self._origin.priors(wanted, owner)
        if self._priors is None:
            learnt = self.call(wanted, owner.learn)
            # They go with each call, and an array is copied into a module at once.
            large = ("odds", "weights", "advantages", "counts")
            arrays: dict[str, Any] = {name: array("d", getattr(learnt, name)) for name in large}
            self._priors = evolve(learnt, **arrays)
        return self._priors

    def backend(self, wanted: Backend | None = None, owner: type = Entries) -> Backend:
        """The one that does the work."""
        is_wasm = (wanted or usual_backend()) is Backend.WASM and self.instance(owner) is not None
        return Backend.WASM if is_wasm else Backend.PYTHON

    def call(
        self,
        wanted: Backend | None,
        entry: Callable[Concatenate[Any, Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        """A call that the module gives up, for a fault or for want of memory, is made in Python."""
        owner, given = _OWNERS[entry], list[Any](arguments)
        if self._starts:
            given = [n._replace(starts=self._starts) if type(n) is Request else n for n in given]
        if (wanted or usual_backend()) is Backend.WASM and (instance := self.instance(owner)):
            with suppress(Aborted):
                return instance.call(entry, *given)
        return entry(self.interpreted(owner), *given, **named)

    def choose_after(
        self, wanted: Backend | None, past: Past, strategy: Strategy, stream: Stream
    ) -> Move | None:
        """A bot's move, if a module can find it with no trace of the game."""
        if self.backend(wanted, Thinking) is Backend.PYTHON or self._compiled.needs_trace:
            return None
        given = past._replace(starts=self._starts), strategy, self.priors(wanted), stream
        with suppress(Aborted):
            return self.instance(Thinking).call(Thinkers.choose_after, *given)  # type: ignore[union-attr]
        return None

    def text(self, owner: type = Entries) -> str:
        """A module, as WebAssembly text. Raises TranslationError."""
        from interpreter.wasm.translation import translate

        if owner is Entries:
            linked, compiled = Linked(*self._sources(Build.TRANSLATED)), self._compiled
            parts = linked.routines, compiled.tables, linked.picker, linked.scorer
            objects: list[Any] = [_entries(linked, Driver(*parts, compiled.depths.routines))]
        elif owner is Contests:
            objects = [_contests(self._informed_sources)]
        else:
            objects = [thinkers := _thinkers(self._informed_sources), thinkers.thinking]
        by_class = {type(each).__name__: each for each in objects}
        return translate(
            [n.__get__(by_class[n.__qualname__.split(".")[0]]) for n in _EXPORTED[owner]]
        )

    @cached_property
    def _informed_sources(self) -> Informed:
        return Informed(*self._sources(Build.INFORMED))

    def _sources(self, build: Build) -> tuple[Any, ...]:
        """What links a build that has syntax trees in place of its functions."""
        from interpreter.wasm.functions import Source

        module, names = self._compiled.module(build), namespace()
        names |= {name: Source(define(), names) for name, define in module.definitions.items()}
        return self._compiled, module, names, lambda: self._fast().runtime

    def _interpret(self, owner: type) -> Any:
        if owner is Contests:
            return _contests(self.informed)
        return (_entries if owner is Entries else _thinking)(self._fast().runtime, self._fast())

    @cached_property
    def informed(self) -> Informed:
        """That build, for Python to run."""
        module = self._compiled.module(Build.INFORMED)
        return Informed(self._compiled, module, loaded(self._compiled, module))

    def _instantiate(self, owner: type) -> "Instance | None":
        """None for a rulebook that needs a part of the engine which is outside the subset."""
        from interpreter.wasm import host

        try:
            return host.loaded(lambda: self.text(owner), _EXPORTED[owner], self._recipe(owner))
        except TranslationError:
            return None

    def _recipe(self, owner: type) -> bytes:
        """All that decides a module's text, or nothing for a rulebook that nests too deeply."""
        with suppress(RecursionError):
            compiled = self._compiled
            return pickle.dumps((owner.__name__, compiled.program, compiled.flags, _own_files()))
        return b""


@cache
def _own_files() -> list[tuple[str, int, int]]:
    """The source of the compiler and the kernel, by size and time, and the Python that runs it."""
    root = Path(__file__).parents[2]
    folders = "dsl", *(f"interpreter/{n}" for n in ("compiler", "engine", "kernel", "wasm"))
    files = sorted(file for folder in folders for file in (root / folder).rglob("*.py"))
    stats = ((str(file), file.stat()) for file in (*files, Path(sys.executable)))
    return [(name, stat.st_size, stat.st_mtime_ns) for name, stat in stats]
