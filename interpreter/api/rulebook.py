"""`load` and `Rulebook`, which compiles its rules under any settings and starts games."""

from __future__ import annotations

import operator
import os
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from types import NoneType
from typing import SupportsIndex

from attrs import evolve

import dsl
from dsl.checker import build
from dsl.checker.brought_decks import BroughtDecks
from dsl.diagnostics.diagnostic import has_errors
from dsl.diagnostics.faults import SourceFault
from dsl.settings.decks import GivenDeck
from dsl.text.span import NOWHERE
from interpreter.api.bundled_rulebooks import locate
from interpreter.api.game import Game, checked_names, checked_seed
from interpreter.catalogue import play as words
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session
from interpreter.kernel.faults import Fault
from interpreter.records.faults import word_fault

MAX_MACHINES = 16
"""How many combinations of settings a rulebook keeps compiled."""
MAX_RECEIVED = 8
"""How many unpickled rulebooks a process caches."""


def checked_script(script: Iterable[SupportsIndex]) -> tuple[int, ...]:
    try:
        return tuple(map(operator.index, script))
    except TypeError:
        raise TypeError(words.MISUSE["bad-script"].format(given=repr(script))) from None


def read_decks(decks: Sequence[GivenDeck | os.PathLike[str]]) -> Sequence[GivenDeck]:
    if isinstance(decks, str) or not isinstance(decks, Sequence):
        raise dsl.SettingsError(SourceFault("bad-setting.decks", NOWHERE, value=repr(decks)))
    from dsl.imports.deck_lists import read_deck

    return [read_deck(deck) if isinstance(deck, os.PathLike) else deck for deck in decks]


def new_machine(document: dsl.Document, settings: dsl.Settings, **build_flags: bool) -> Machine:
    """Compiles a document that no Rulebook holds, with any decks. Raises RulebookError."""
    machine = Machine(build(document, settings), **build_flags)
    if not settings.decks or machine.program.decks is None:
        return machine
    brought = BroughtDecks(document, settings, machine.program.decks)
    return machine.with_decks([brought.faces(deck) for deck in settings.decks])


def load(rulebook: str | os.PathLike[str]) -> Rulebook:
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
            raise document.error(dsl.check(document))
        self._adopt(document)

    def _adopt(self, document: dsl.Document) -> None:
        self.source = document.source
        self.document = document
        self.outline = document.outline
        self._machines = lru_cache(MAX_MACHINES)(self._compile)
        self._with_decks = lru_cache(MAX_MACHINES)(self._bring_decks)
        self._deck_checkers = lru_cache(MAX_MACHINES)(self._deck_checker)
        self._settled = lru_cache(MAX_MACHINES)(self._settle)

    def __repr__(self) -> str:
        return f"<Rulebook {self.outline.title!r}>"

    def __reduce__(self) -> tuple[Callable[[dsl.Source], Rulebook], tuple[dsl.Source]]:
        """Pickles the texts alone, so another process needs no file and compiles them once."""
        return _unpickle, (evolve(self.document.self_contained(), folder=None),)

    def machine(self, settings: dsl.Settings) -> Machine:
        """The rules compiled under these settings. Raises RulebookError if they have an error.

        So it does if a deck has one. Settings that differ only in decks share a compilation.
        """
        return self._with_decks(settings) if settings.decks else self._machines(settings)

    def deck_faces(self, settings: dsl.Settings, deck: dsl.Deck | None) -> tuple[int, ...]:
        """The faces of a deck under these settings. Raises RulebookError if it has a fault."""
        return self._deck_checkers(evolve(settings, decks=())).faces(deck)

    def _deck_checker(self, settings: dsl.Settings) -> BroughtDecks:
        declared = self._machines(settings).program.decks
        assert declared is not None
        return BroughtDecks(self.document, settings, declared)

    def _bring_decks(self, settings: dsl.Settings) -> Machine:
        lists = [self.deck_faces(settings, deck) for deck in settings.decks]
        return self._machines(evolve(settings, decks=())).with_decks(lists)

    def start(
        self,
        players: int | None = None,
        preset: str | None = None,
        options: Mapping[str, object] | None = None,
        seed: int | None = None,
        script: Sequence[int] = (),
        names: Sequence[str] = (),
        decks: Sequence[GivenDeck | os.PathLike[str]] = (),
    ) -> Game:
        """A new game, played as far as its first decision.

        `script` gives the first chance outcomes, and `names` stand for "Player 1" and so on.
        Each of `decks` is the name of one of the rulebook's, a Deck, the Path of a list, or None.
        Raises SettingsError, RulebookError or PlayFault.
        """
        pairs = options.items() if isinstance(options, Mapping) else ()
        given = tuple((name, type(value), value) for name, value in pairs)
        is_plain = type(players) in (int, NoneType) and type(preset) in (str, NoneType)
        if decks != ():
            settings = self.outline.settle(players, preset, options, read_decks(decks))
        elif (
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
