"""Tables, moves and talk in; the same out again after any stop. Each write is on disk at return."""

import json
import sqlite3
import threading
from collections import deque
from concurrent.futures import Future
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeAlias

from attrs import field, frozen
from cattrs.preconf.json import make_converter

from dsl import Source
from interpreter.players.web.company import Company
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tokens import Tokens
from interpreter.records.catalogue import server as words

APPLICATION_ID = int.from_bytes(b"CWtb")
SCHEMA_VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
    over INTEGER NOT NULL,
    company TEXT NOT NULL,
    setup TEXT NOT NULL
);
CREATE TABLE rules (table_id TEXT PRIMARY KEY REFERENCES tables, source TEXT NOT NULL);
CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    key TEXT,
    seconds INTEGER NOT NULL,
    chances TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;
CREATE TABLE talk (
    table_id TEXT NOT NULL REFERENCES tables,
    seat INTEGER,
    name TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX talk_by_table ON talk (table_id);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""
_PLAYTESTS = "SELECT id FROM tables WHERE json_extract(setup, '$.playtest') IS NOT NULL"
_FORGET_PLAYTESTS = f"""
BEGIN;
DELETE FROM rules WHERE table_id IN ({_PLAYTESTS});
DELETE FROM moves WHERE table_id IN ({_PLAYTESTS});
DELETE FROM talk WHERE table_id IN ({_PLAYTESTS});
DELETE FROM tables WHERE id IN ({_PLAYTESTS});
COMMIT;
"""
_JSON = make_converter()

_Statement: TypeAlias = tuple[str, tuple[object, ...]]
_Write: TypeAlias = tuple[tuple[_Statement, ...], Future[None]]


@frozen
class Playtest:
    """Marks a table of the studio. `example` is the line of the one that it starts from."""

    open_hands: bool = False
    example: int | None = None


@frozen
class Setup:
    """What never changes at a table, but for its rules.

    `timed` is whether moves carry the real clock, and `seeded` whether somebody chose the seed.
    """

    title: str
    kinds: tuple[str, ...]
    preset: str | None
    options: dict[str, str]
    pace: int
    timed: bool
    seeded: bool
    seed: int = field(repr=False)
    opening: tuple[int, ...] = field(repr=False)
    secret: str = field(repr=False)
    playtest: Playtest | None = None

    @property
    def open_hands(self) -> bool:
        return self.playtest is not None and self.playtest.open_hands

    @property
    def tokens(self) -> Tokens:
        return Tokens(self.secret, self.kinds)


class StoredMove(NamedTuple):
    """A choice by its key, or with None, an undo; and the chance outcomes that followed it."""

    seat: int
    key: str | None
    seconds: int
    chances: tuple[int, ...] = ()


class Remark(NamedTuple):
    seat: int | None
    name: str
    text: str


class Listing(NamedTuple):
    id: str
    created: str
    over: bool
    company: Company
    setup: Setup


class StoreError(Exception):
    """A file that cannot keep tables."""


class Store:
    """Any thread may call it. A write that fails raises Refused, and has written nothing."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        self._waiting = deque[_Write]()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # It holds every hand and every token.
            self._db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise _unusable(path, error) from None
        try:
            self._prepare()
        except sqlite3.Error as error:
            self._db.close()
            raise _unusable(path, error) from None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def add_table(self, id: str, rules: Source, setup: Setup, company: Company, over: bool) -> None:
        row = (id, over, _JSON.dumps(company), _JSON.dumps(setup))
        self._write(
            ("INSERT INTO tables (id, over, company, setup) VALUES (?, ?, ?, ?)", row),
            ("INSERT INTO rules VALUES (?, ?)", (id, _JSON.dumps(rules))),
        )

    def add_move(self, id: str, number: int, move: StoredMove, ends: bool) -> None:
        row = (id, number, move.seat, move.key, move.seconds, json.dumps(move.chances))
        self._write(
            ("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", row),
            ("UPDATE tables SET over = 1 WHERE id = ? AND ?", (id, ends)),
        )

    def set_company(self, id: str, company: Company, moves_kept: int) -> None:
        row = (_JSON.dumps(company), company.winners is not None, id)
        self._write(
            ("UPDATE tables SET company = ?, over = over OR ? WHERE id = ?", row),
            ("DELETE FROM moves WHERE table_id = ? AND number >= ?", (id, moves_kept)),
        )

    def add_remark(self, id: str, remark: Remark) -> None:
        self._write(("INSERT INTO talk VALUES (?, ?, ?, ?)", (id, *remark)))

    def listings(self) -> list[Listing]:
        return [_listing(*row) for row in self._rows("SELECT * FROM tables ORDER BY rowid DESC")]

    def listing(self, id: str) -> Listing | None:
        rows = self._rows("SELECT * FROM tables WHERE id = ?", id)
        return _listing(*rows[0]) if rows else None

    def rules(self, id: str) -> Source:
        [(source,)] = self._rows("SELECT source FROM rules WHERE table_id = ?", id)
        return _JSON.loads(source, Source)

    def moves(self, id: str) -> list[StoredMove]:
        query = "SELECT seat, key, seconds, chances FROM moves WHERE table_id = ? ORDER BY number"
        return [
            StoredMove(seat, key, seconds, tuple(json.loads(chances)))
            for seat, key, seconds, chances in self._rows(query, id)
        ]

    def talk(self, id: str, latest: int) -> list[Remark]:
        query = "SELECT seat, name, text FROM talk WHERE table_id = ? ORDER BY rowid DESC LIMIT ?"
        return [Remark(*row) for row in reversed(self._rows(query, id, latest))]

    def _prepare(self) -> None:
        db = self._db
        # Two servers would each play their own copy of a table.
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        if db.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
            db.executescript(_SCHEMA)
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError(words.STORE_FOREIGN)
        if db.execute("PRAGMA user_version").fetchone()[0] > SCHEMA_VERSION:
            raise sqlite3.DatabaseError(words.STORE_NEWER)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; COMMIT"
        )
        db.executescript(_FORGET_PLAYTESTS)

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._db.execute(query, values).fetchall()

    def _write(self, *statements: _Statement) -> None:
        """Whoever gets the lock commits for all who wait, so that tables share the disk's delay."""
        written = Future[None]()
        self._waiting.append((statements, written))
        with self._lock:
            if not written.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        written.result()

    def _commit(self, writes: list[_Write]) -> None:
        try:
            with self._db:
                for statement in chain.from_iterable(statements for statements, _ in writes):
                    self._db.execute(*statement)
        except Exception as error:  # Whatever it is, the others must not wait for ever.
            for _, written in writes:
                written.set_exception(Refused("not-stored", reason=error))
        else:
            for _, written in writes:
                written.set_result(None)


def _listing(id: str, created: str, over: int, company: str, setup: str) -> Listing:
    return Listing(
        id, created, bool(over), _JSON.loads(company, Company), _JSON.loads(setup, Setup)
    )


def _unusable(path: Path, error: OSError | sqlite3.Error) -> StoreError:
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
        return StoreError(words.STORE_IN_USE.format(file=path))
    reason = error.strerror if isinstance(error, OSError) else error
    return StoreError(words.STORE_UNUSABLE.format(file=path, reason=reason))
