"""Reads stored tables as saved games, for reports, without playing them again."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from dsl.limits import MAX_REMARKS
from dsl.text.reasons import os_reason
from interpreter.bots import HUMAN
from interpreter.catalogue import server as words
from interpreter.lab.recorded.groups import Record
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.database import StoreError
from interpreter.players.web.storage.rows import Listing
from interpreter.players.web.storage.store import Store
from interpreter.records.saves import SavedGame, SavedMove, SaveError
from interpreter.records.saves.saved import Remark, SavedNote


@contextmanager
def opened_copy(path: Path) -> Iterator[Store]:
    """A copy of the file, which a running server keeps locked. Raises StoreError."""
    with TemporaryDirectory() as scratch:
        real, copy = path.resolve(), Path(scratch, path.name)
        try:
            shutil.copyfile(real, copy)
            for suffix in ("-wal", "-journal"):
                if Path(f"{real}{suffix}").is_file():
                    shutil.copyfile(f"{real}{suffix}", f"{copy}{suffix}")
            store = Store(copy)
        except OSError as error:
            raise StoreError(
                words.STORE_UNREAD.format(file=path, reason=os_reason(error))
            ) from None
        except StoreError as error:
            raise StoreError(str(error).replace(str(copy), str(path))) from None
        with closing(store):
            yield store


def played_by_people(store: Store) -> list[Listing]:
    """Newest first, without the studio's tables."""
    listings, _ = store.listings()
    return [n for n in listings if n.setup.playtest is None and HUMAN in n.setup.kinds]


def record_of(store: Store, listing: Listing) -> Record:
    setup = listing.setup
    settings = len(setup.kinds), setup.preset, setup.options
    load = partial(_saved_game, store, listing)
    return Record(words.TABLE.format(id=listing.id), setup.title, listing.version, *settings, load)


def with_talk(saved: SavedGame, store: Store, id: str) -> SavedGame:
    """The save of a table, with its talk and its notes."""
    talk = tuple(Remark(each.name, each.text) for each in store.chat(id, MAX_REMARKS))
    notes = (
        SavedNote(n.step, n.name, n.text, bool(n.taken_back)) for n in store.notes(id).values()
    )
    return evolve(saved, talk=talk, notes=tuple(notes))


def _saved_game(store: Store, listing: Listing) -> SavedGame:
    setup, seating = listing.setup, listing.seating
    try:
        moves = tuple(
            SavedMove(seat, key, "", seconds if setup.timed and key is not None else None, chances)
            for seat, key, seconds, chances in store.moves(listing.id)
        )
        saved = SavedGame(
            evolve(store.rules(listing.id), folder=None),
            setup.preset,
            setup.options,
            setup.seed,
            seating.kinds,
            setup.opening,
            moves,
            concession=seating.concession,
            decks=setup.decks,
            names=seating.names,
        )
        return with_talk(saved, store, listing.id)
    except Refused as refusal:
        raise SaveError(str(refusal)) from None
