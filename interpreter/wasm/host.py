"""Runs a translated module with wasmtime, and keeps compiled ones in the user's cache folder."""

import hashlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import wasmtime
from platformdirs import user_cache_path

from interpreter.support.files import replace_file
from interpreter.wasm import images, memory, types
from interpreter.wasm.errors import Aborted
from interpreter.wasm.memory import ARENA_BITS, ARENAS, ARGUMENTS
from interpreter.wasm.translation import signature, translate
from interpreter.wasm.types import Sort

Result = TypeVar("Result")

MAX_CACHED = 400
"""Files in the cache folder. Those that were used longest ago go first."""
SHORT_CALL, _ENDLESS = 500, 1 << 60
"""In calls of `check_interrupt`."""


@cache
def _engine() -> wasmtime.Engine:
    return wasmtime.Engine()


def compiled(write: Callable[[], str], recipe: bytes = b"") -> wasmtime.Module:
    """The module of the text that `write` gives.

    A `recipe` is all that decides that text. If it has been met before, no text is written.
    """
    folder = user_cache_path("cardwright", appauthor=False) / "modules"
    link = folder / hashlib.sha256(b"recipe" + recipe).hexdigest()
    with suppress(OSError):
        if recipe and (module := _stored(folder / link.read_bytes().hex())):
            link.touch()
            return module
    digest = hashlib.sha256((text := write()).encode())
    files = {link: digest.digest()} if recipe else {}
    if not (module := _stored(path := folder / digest.hexdigest())):
        code = bytes((module := wasmtime.Module(_engine(), text)).serialize())
        files[path] = hashlib.sha256(code).digest() + code
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file, data in files.items():
            replace_file(file, data)
        for old in sorted(folder.iterdir(), key=lambda each: each.stat().st_mtime)[:-MAX_CACHED]:
            old.unlink()
    return module


def _stored(path: Path) -> wasmtime.Module | None:
    """wasmtime itself refuses code that another of its versions compiled."""
    with suppress(OSError, wasmtime.WasmtimeError):
        # It is machine code, so a file that was cut short or damaged must not be run.
        check, code = (data := path.read_bytes())[:32], data[32:]
        if hashlib.sha256(code).digest() == check:
            path.touch()
            return wasmtime.Module.deserialize(_engine(), code)
    return None


def loaded(
    write: Callable[[], str], entries: Sequence[Callable[..., Any]], recipe: bytes
) -> "Instance | None":
    """None if wasmtime refuses it: for a function past its limits, or want of address space."""
    try:
        return Instance(compiled(write, recipe), entries)
    except wasmtime.WasmtimeError:
        return None


class Instance:
    """A running module. Nothing in its memory outlasts a call.

    A call frees the GIL, and one that comes meanwhile from another thread goes to a twin.
    `entries` are the functions that it was translated from, or others with their signatures.
    """

    def __init__(self, module: wasmtime.Module, entries: Sequence[Callable[..., Any]]) -> None:
        self._store = store = wasmtime.Store(_engine())
        exports = wasmtime.Instance(store, module, []).exports(store)
        self._exports: dict[str, Any] = dict(exports.items())
        self._bytes = memoryview(self._exports["memory"].get_buffer_ptr(store)).cast("B")
        self._words = self._bytes.cast("q")
        self._entries = {_plain(entry): str(number) for number, entry in enumerate(entries)}
        self._lock = threading.Lock()
        self._was_long = False
        """Whether the main thread's last call was. The next is then handed on at once."""
        self._twin = cache(lambda: Instance(module, entries))

    @classmethod
    def of(cls, *entries: Callable[..., Any]) -> "Instance":
        return cls(wasmtime.Module(_engine(), translate(entries)), entries)

    def call(self, entry: Callable[..., Result], *arguments: Any) -> Result:
        """Copies the arguments in and the result out. Raises Aborted if it does not return."""
        if self._lock.locked():
            return self._twin().call(entry, *arguments)
        parameters, result = _signature(_plain(entry))
        image = images.Image(ARGUMENTS << ARENA_BITS)
        words = [
            float(each) if type.sort is Sort.FLOAT else image.word(each)
            for each, type in zip(arguments, parameters, strict=True)
        ]
        end = image.start + 8 * len(image.words)
        if end >= ARGUMENTS + 1 << ARENA_BITS:
            raise Aborted("the arguments do not fit in memory")
        function = self._exports[self._entries[_plain(entry)]]

        def run(fuel: int) -> Any:
            self._words[image.start >> 3 : end >> 3] = memoryview(image.words)
            for arena in range(ARENAS):
                self._words[(memory.TOPS >> 3) + arena] = arena << ARENA_BITS
            self._words[(memory.TOPS >> 3) + ARGUMENTS] = end
            self._words[memory.FUEL >> 3] = fuel
            try:
                return function(self._store, *words)
            except wasmtime.Trap as trap:
                raise Aborted(str(trap)) from None

        with self._lock:
            word = self._run(run)
            found: Result = (
                word if result.sort is Sort.FLOAT else images.read(self._words, word, result)
            )
            return found

    def _run(self, run: Callable[[int], Any]) -> Any:
        """Python cannot hear Ctrl-C in a module, so the main thread hands a long call on."""
        self._words[memory.INTERRUPT >> 3] = 0
        if threading.current_thread() is not threading.main_thread():
            return run(_ENDLESS)
        try:
            if not self._was_long:
                return run(SHORT_CALL)
        except Aborted:
            if self._words[memory.FUEL >> 3]:
                raise
        running = _caller().submit(run, _ENDLESS)
        try:
            return running.result()
        finally:
            self._words[memory.INTERRUPT >> 3] = 1
            running.exception()
            self._was_long = _ENDLESS - self._words[memory.FUEL >> 3] >= SHORT_CALL


@cache
def _caller() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)


def _plain(entry: Any) -> Any:
    return getattr(entry, "__func__", entry)


@cache
def _signature(function: Any) -> tuple[list[types.Type], types.Type]:
    _, parameters, result = signature(function)
    return [type for name, type in parameters.items() if name != "self"], result
