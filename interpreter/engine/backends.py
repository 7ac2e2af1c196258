"""The two back ends of the kernel, which give the same results: WebAssembly and CPython."""

import ast
from collections.abc import Callable
from enum import StrEnum
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from interpreter.compiler import Build, Compiled
from interpreter.engine.drivers import FastDriver
from interpreter.engine.linking import Linked, namespace
from interpreter.kernel.driver import Driver
from interpreter.kernel.entries import Entries
from interpreter.kernel.matches import Matches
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


def entries_of(linked: Linked, driver: Driver) -> Entries:
    return Entries(Matches(linked.compiled.layout, driver, linked.scorer))


class Kernel:
    """Answers calls for one compiled rulebook. Each back end is built when it is first needed."""

    def __init__(self, compiled: Compiled, fast: Callable[[], FastDriver]) -> None:
        self._compiled, self._fast = compiled, fast

    def backend(self, wanted: Backend | None = None) -> Backend:
        """The one that does the work."""
        is_wasm = (wanted or usual_backend()) is Backend.WASM and self._instance is not None
        return Backend.WASM if is_wasm else Backend.PYTHON

    def call(
        self,
        wanted: Backend | None,
        entry: Callable[Concatenate[Entries, Arguments], Result],
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Result:
        """A call that the module gives up, for a fault or for want of memory, is made in Python."""
        if self.backend(wanted) is Backend.WASM:
            assert self._instance is not None
            try:
                return self._instance.call(entry, *arguments)
            except Aborted:
                pass
        return entry(self._entries, *arguments, **named)

    @cached_property
    def _entries(self) -> Entries:
        return entries_of(self._fast().runtime, self._fast())

    def text(self) -> str:
        """The module, as WebAssembly text. Raises TranslationError."""
        from interpreter.wasm.functions import Source
        from interpreter.wasm.translation import translate

        compiled, names = self._compiled, namespace()
        module = compiled.module(Build.FAST)
        for node in ast.parse("\n".join(module.lines)).body:
            assert isinstance(node, ast.FunctionDef)
            names[node.name] = Source(node, names)
        linked = Linked(compiled, module, names)
        parts = linked.routines, compiled.tables, linked.picker, linked.scorer
        entries = entries_of(linked, Driver(*parts, compiled.depths.routines))
        return translate([entry.__get__(entries) for entry in _exported()])

    @cached_property
    def _instance(self) -> "Instance | None":
        """None for a rulebook that needs a part of the engine which is outside the subset."""
        from interpreter.wasm import host

        try:
            return host.Instance(host.compiled(self.text()), _exported())
        except TranslationError:
            return None


def _exported() -> list[Any]:
    return [entry for name, entry in vars(Entries).items() if not name.startswith("_")]
