"""Loads a rulebook, compiles it for each set of settings, and starts games."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from types import NoneType

from attrs import evolve

import dsl
from dsl.checker import build
from dsl.diagnostics.diagnostic import has_errors
from interpreter.api.bundled_rulebooks import locate
from interpreter.api.game import Game, checked_names, checked_script, checked_seed
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session
from interpreter.model.faults import Fault
from interpreter.records.faults import word_fault

MAX_MACHINES = 16
"""How many combinations of settings a rulebook keeps compiled."""
MAX_RECEIVED = 8
"""How many unpickled rulebooks a process caches."""


def load(rulebook: str | os.PathLike[str]) -> "Rulebook":
    """Reads a rulebook by its path or bundled name. Raises RulebookError if it cannot be read."""
    return Rulebook(dsl.read(locate(rulebook)))


class Rulebook:
    """A parsed rulebook. Names and types are checked when a game starts, under its settings.

    `dsl.check(rulebook.document)` checks every variant and example.
    """

    def __init__(self, source: dsl.Source) -> None:
        """Raises RulebookError, with every fault of the text, if a line of it cannot be read."""
        document = dsl.parse(source)
        if has_errors(document.diagnostics):
            raise dsl.RulebookError(dsl.check(document), source.text, document.attachments)
        self._adopt(document)

    def _adopt(self, document: dsl.Document) -> None:
        self.source = document.source
        self.document = document
        self.outline = document.outline
        self._machines = lru_cache(MAX_MACHINES)(self._compile)
        self._settled = lru_cache(MAX_MACHINES)(self._settle)

    def __repr__(self) -> str:
        return f"<Rulebook {self.outline.title!r}>"

    def __reduce__(self) -> tuple[Callable[[dsl.Source], "Rulebook"], tuple[dsl.Source]]:
        """Pickles the texts alone, so another process needs no file and compiles them once."""
        texts = dict(self.document.attachments)
        return _unpickle, (evolve(self.source, attachments=texts, folder=None),)

    def machine(self, settings: dsl.Settings) -> Machine:
        """The rules compiled under these settings. Raises RulebookError if they have an error."""
        return self._machines(settings)

    def start(
        self,
        players: int | None = None,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        script: Sequence[int] = (),
        names: Sequence[str] = (),
    ) -> Game:
        """A new game, played as far as its first decision.

        `script` gives the first chance outcomes, and `names` stand for "Player 1" and so on.
        Raises SettingsError, RulebookError or PlayFault.
        """
        pairs = options.items() if isinstance(options, Mapping) else ()
        given = tuple((name, type(value), value) for name, value in pairs)
        is_plain = type(players) in (int, NoneType) and type(preset) in (str, NoneType)
        if (
            is_plain
            and (given or options is None)
            and all(k in (bool, int, str) for _, k, _ in given)
        ):
            settings = self._settled(players, preset, given)
        else:
            settings = self.outline.settle(players, preset, options)
        seed = secrets.randbits(63) if seed is None else checked_seed(seed)
        script, names = checked_script(script), checked_names(names)
        try:
            session = Session.start(self.machine(settings), seed, script)
        except Fault as fault:
            raise word_fault(fault, self.document) from None
        return Game(self, settings, seed, session, names)

    def _settle(
        self, players: int | None, preset: str | None, given: tuple[tuple[str, type, object], ...]
    ) -> dsl.Settings:
        """Resolves settings. Each value comes with its type, so the cache tells 1 from True."""
        return self.outline.settle(players, preset, {name: value for name, _, value in given})

    def _compile(self, settings: dsl.Settings) -> Machine:
        return Machine(build(self.document, settings))


@lru_cache(MAX_RECEIVED)
def _unpickle(source: dsl.Source) -> Rulebook:
    return Rulebook(source)
