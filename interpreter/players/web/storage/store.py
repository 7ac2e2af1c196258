"""Stores tables, moves and chat. Each write is on disk by the time that it returns."""

import hashlib
import json
import os
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TypeAlias

import cattrs
from attrs import evolve
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override
from cattrs.preconf.json import make_converter

from dsl import Source
from dsl.languages import current_language, speaking
from dsl.limits import MAX_REMARKS, MAX_STORED_BYTES, MAX_TABLE_MOVES, MAX_TABLES, Limit
from interpreter.catalogue import server as words
from interpreter.players.web.refusals import Refused, over_limit
from interpreter.players.web.storage.database import (
    IS_PLAYTEST,
    StoreError,
    new_token,
    open_database,
    write_failure,
)
from interpreter.players.web.storage.rows import ChatMessage, Listing, Note, Setup, StoredMove
from interpreter.players.web.storage.seating import TableSeating
from interpreter.records.versions import version_of

_ID_COLUMNS = dict.fromkeys(("rules", "moves", "talk", "notes", "pictures"), "table_id")
_ID_COLUMNS["tables"] = "id"
"""Where a table has rows, and the column that names it there."""
_LISTINGS = """
SELECT id, created, over, company, setup, rulebook, version, played, winners,
(SELECT count(*) FROM notes WHERE table_id = id) FROM tables
"""
_PICTURE_FILES = "picture_files WHERE digest IN (SELECT digest FROM pictures WHERE table_id = ?)"
_JSON = make_converter()
# A stored rulebook has a name, a text, attachments, translations and a folder.
_STORED: dict[str, Any] = {"typed": override(rename="text"), "encoding": override(omit=True)}
_JSON.register_unstructure_hook(Source, make_dict_unstructure_fn(Source, _JSON, **_STORED))
_JSON.register_structure_hook(Source, make_dict_structure_fn(Source, _JSON, **_STORED))

Winners: TypeAlias = tuple[int, ...] | None
"""None while the game goes on."""
_Statement: TypeAlias = tuple[str, tuple[object, ...]]
_Write: TypeAlias = tuple[tuple[_Statement, ...], Future[None]]


class Store:
    """The table database, for any thread. A call that fails raises Refused, and writes nothing.

    `report` is told what the person who runs the server should know, in `language`, which is
    theirs and not that of the visitor whose request brought it up.
    """

    def __init__(self, path: Path, report: Callable[[str], None] = lambda notice: None) -> None:
        """Opens the file, and deletes the playtests of the last run. Raises StoreError."""
        self.path = path
        self.archive = path.with_stem(f"{path.stem}-archive")
        self._report = report
        self.language = current_language().code
        self._lock = threading.RLock()
        self._waiting = deque[_Write]()
        self._is_failing = False
        self._db = open_database(path, report)
        self._opened = path.stat()
        with suppress(Refused):  # On a full disk they can wait.
            playtests = self._rows(f"SELECT id FROM tables WHERE {IS_PLAYTEST}")
            self._write(*chain.from_iterable(_delete_statements(id) for (id,) in playtests))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def owner_token(self) -> str:
        """The token of whoever runs the server. It lasts as long as the file, unless renewed."""
        rows = self._rows("SELECT token FROM owner WHERE length(token) > 0")
        return str(rows[0][0]) if rows else self.renew_owner_token()

    def renew_owner_token(self) -> str:
        token = new_token()
        self._write(("DELETE FROM owner", ()), ("INSERT INTO owner VALUES (?)", (token,)))
        return token

    def add_table(
        self, id: str, rules: Source, setup: Setup, seating: TableSeating, winners: Winners
    ) -> None:
        """Stores a table. A playtest always has room, since it lasts only until the next start."""
        version = version_of(rules.text, rules.attachments)
        row = (id, _JSON.dumps(seating), _JSON.dumps(setup), rules.name, version)
        columns = "id, company, setup, rulebook, version, over, played"
        with self._lock:
            if setup.playtest is None and (limit := self.limit_reached()):
                raise over_limit("server-full", limit)
            self._write(
                (f"INSERT INTO tables ({columns}) VALUES (?, ?, ?, ?, ?, 0, date())", row),
                ("INSERT INTO rules VALUES (?, ?)", (id, _JSON.dumps(rules))),
                *_ending(id, winners),
            )

    def add_move(self, id: str, number: int, move: StoredMove, winners: Winners) -> None:
        if number >= MAX_TABLE_MOVES:
            raise over_limit("too-many-moves", MAX_TABLE_MOVES)
        row = (id, number, move.seat, move.key, move.seconds, json.dumps(move.chances))
        self._write(
            ("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", row),
            *_ending(id, winners),
            ("UPDATE tables SET played = date() WHERE id = ? AND played != date()", (id,)),
        )

    def set_seating(
        self, id: str, seating: TableSeating, moves_kept: int, notes: Mapping[int, Note]
    ) -> None:
        """`notes` replace those of their numbers, whose moves are being taken back."""
        noting = "UPDATE notes SET note = ? WHERE table_id = ? AND number = ?"
        self._write(
            ("UPDATE tables SET company = ? WHERE id = ?", (_JSON.dumps(seating), id)),
            ("DELETE FROM moves WHERE table_id = ? AND number >= ?", (id, moves_kept)),
            *((noting, (_JSON.dumps(note), id, number)) for number, note in notes.items()),
            *_ending(id, seating.winners),
        )

    def set_winners(self, id: str, winners: tuple[int, ...]) -> None:
        self._write(*_ending(id, winners))

    def add_chat_message(self, id: str, message: ChatMessage) -> None:
        self._next_remark("talk", id)
        self._write(("INSERT INTO talk VALUES (?, ?, ?, ?, ?)", (id, *message)))

    def _next_remark(self, kind: Literal["talk", "notes"], id: str) -> int:
        """The number of a table's next message or note. Refuses one that is past a limit."""
        [(count,)] = self._rows(f"SELECT count(*) FROM {kind} WHERE table_id = ?", id)
        if count >= MAX_REMARKS:
            raise over_limit("too-much-talk", MAX_REMARKS)
        if self._size() >= MAX_STORED_BYTES:
            raise over_limit("too-much-talk", MAX_STORED_BYTES)
        return int(count)

    def add_note(self, id: str, note: Note) -> None:
        count = self._next_remark("notes", id)
        self._write(("INSERT INTO notes VALUES (?, ?, ?)", (id, count, _JSON.dumps(note))))

    def notes(self, id: str) -> dict[int, Note]:
        """By number. A damaged one is skipped."""
        notes = {}
        for number, note in self._rows("SELECT number, note FROM notes WHERE table_id = ?", id):
            with suppress(Refused), _refusing_damage():
                notes[number] = _JSON.loads(note, Note)
        return notes

    def add_pictures(self, id: str, pictures: Iterable[tuple[str, str, bytes]]) -> None:
        """Keeps each name, media type and content, while there is room. Tables share a content."""
        links: list[_Statement] = []
        for name, media_type, content in pictures:
            digest = hashlib.sha256(media_type.encode() + content).hexdigest()
            link = ("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (id, name, digest))
            if self._rows("SELECT 1 FROM picture_files WHERE digest = ?", digest):
                links.append(link)
            elif self._size() + len(content) < MAX_STORED_BYTES:
                query = "INSERT OR IGNORE INTO picture_files VALUES (?, ?, ?)"
                self._write((query, (digest, media_type, content)), link)
        if links:
            self._write(*links)

    def has_picture(self, id: str, name: str) -> bool:
        return bool(self._rows("SELECT 1 FROM pictures WHERE table_id = ? AND name = ?", id, name))

    def picture(self, id: str, name: str) -> tuple[str, bytes] | None:
        """The media type and content of a picture that the table keeps."""
        query = """
        SELECT media_type, CAST(content AS BLOB) FROM pictures JOIN picture_files USING (digest)
        WHERE table_id = ? AND name = ?
        """
        return next(((kind, content) for kind, content in self._rows(query, id, name)), None)

    def listings(self) -> tuple[list[Listing], int]:
        """The tables, newest first, and how many more are too damaged to list."""
        rows, sound = self._rows(f"{_LISTINGS} ORDER BY rowid DESC"), []
        for row in rows:
            with suppress(Refused):
                sound.append(_listing(row))
        return sound, len(rows) - len(sound)

    def listing(self, id: str) -> Listing | None:
        rows = self._rows(f"{_LISTINGS} WHERE id = ?", id)
        return _listing(rows[0]) if rows else None

    def rules(self, id: str) -> Source:
        with _refusing_damage():
            [(source,)] = self._rows("SELECT source FROM rules WHERE table_id = ?", id)
            return _JSON.loads(source, Source)

    def moves(self, id: str) -> list[StoredMove]:
        query = "SELECT number, seat, key, seconds, chances FROM moves WHERE table_id = ?"
        rows = self._rows(f"{query} ORDER BY number", id)
        if [row[0] for row in rows] != list(range(len(rows))):
            raise Refused("damaged-table")
        with _refusing_damage():
            return [
                StoredMove(int(seat), key, int(seconds), tuple(json.loads(chances)))
                for _, seat, key, seconds, chances in rows
            ]

    def chat(self, id: str, latest: int) -> list[ChatMessage]:
        """The latest chat messages, oldest first. A damaged one is skipped."""
        query = """
        SELECT seat, name, text, event FROM talk WHERE table_id = ?
        AND typeof(seat) IN ('integer', 'null') AND typeof(name) = 'text' AND typeof(text) = 'text'
        AND typeof(event) = 'text'
        ORDER BY rowid DESC LIMIT ?
        """
        return [ChatMessage(*row) for row in reversed(self._rows(query, id, latest))]

    def limit_reached(self) -> Limit | None:
        """The limit that leaves no room for another table, if any."""
        if self._rows("SELECT count(*) FROM tables")[0][0] >= MAX_TABLES:
            return MAX_TABLES
        return MAX_STORED_BYTES if self._size() >= MAX_STORED_BYTES else None

    def unplayed(self, days: int) -> list[str]:
        """The tables with no move in so many days, the longest unplayed first."""
        query = "SELECT id FROM tables WHERE played <= date('now', ?) ORDER BY played, rowid"
        return [id for (id,) in self._rows(query, f"-{days} days")]

    def archive_table(self, id: str) -> None:
        """Moves a table to the archive, a database like this one. It copies before it deletes."""
        copying = _delete_statements(id)
        for row in self._rows(f"SELECT * FROM {_PICTURE_FILES}", id):
            copying.append(("INSERT OR IGNORE INTO picture_files VALUES (?, ?, ?)", (*row,)))
        for part, column in _ID_COLUMNS.items():
            for row in self._rows(f"SELECT * FROM {part} WHERE {column} = ?", id):
                copying.append(
                    (f"INSERT INTO {part} VALUES ({', '.join('?' * len(row))})", (*row,))
                )
        try:
            with closing(open_database(self.archive, self._report)) as archive, archive:
                for statement in copying:
                    archive.execute(*statement)
        except (StoreError, sqlite3.Error) as error:
            with speaking(self.language):
                self._report(words.NOT_PUT_AWAY.format(reason=error))
            raise over_limit("server-full", self.limit_reached() or MAX_TABLES) from None
        self._write(*_delete_statements(id), ("INSERT OR IGNORE INTO archived VALUES (?)", (id,)))
        with speaking(self.language):
            self._report(words.PUT_AWAY.format(id=id, file=self.archive))

    def is_archived(self, id: str) -> bool:
        return bool(self._rows("SELECT 1 FROM archived WHERE id = ?", id))

    def _size(self) -> int:
        query = """
        SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size
        """
        return int(self._rows(query)[0][0])

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise Refused("not-read", reason=error) from None

    def _write(self, *statements: _Statement) -> None:
        """Commits as a group: whoever gets the lock writes for all who wait, in one sync."""
        written = Future[None]()
        self._waiting.append((statements, written))
        with self._lock:
            if not written.done():
                self._commit([self._waiting.popleft() for _ in range(len(self._waiting))])
        written.result()

    def _commit(self, writes: Sequence[_Write]) -> None:
        try:
            self._check_in_place()
            with self._db:
                for statement in chain.from_iterable(statements for statements, _ in writes):
                    self._db.execute(*statement)
        except Exception as error:  # Whatever it is, the others must not wait for ever.
            if len(writes) == 1:
                self._fail(writes[0][1], error)
                return
            for write in writes:  # It may be the fault of one alone.
                self._commit([write])
        else:
            self._is_failing = False
            for _, written in writes:
                written.set_result(None)

    def _check_in_place(self) -> None:
        """Raises if the file was deleted or replaced, since SQLite would go on writing to it."""
        with suppress(FileNotFoundError, NotADirectoryError):
            if os.path.samestat(os.stat(self.path), self._opened):
                return
        raise StoreError(words.FILE_GONE)

    def _fail(self, written: Future[None], error: Exception) -> None:
        written.set_exception(Refused("not-stored", reason=write_failure(error)))
        if not self._is_failing:
            self._is_failing = True
            with speaking(self.language):
                reason = write_failure(error)
                self._report(words.STORE_FAILING.format(file=self.path, reason=reason))


def _ending(id: str, winners: Winners) -> list[_Statement]:
    query = "UPDATE tables SET over = 1, winners = ? WHERE id = ?"
    return [] if winners is None else [(query, (json.dumps(winners), id))]


def _delete_statements(id: str) -> list[_Statement]:
    is_unshared = "digest NOT IN (SELECT digest FROM pictures WHERE table_id != ?)"
    return [(f"DELETE FROM {_PICTURE_FILES} AND {is_unshared}", (id, id))] + [
        (f"DELETE FROM {part} WHERE {column} = ?", (id,)) for part, column in _ID_COLUMNS.items()
    ]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, RecursionError, cattrs.BaseValidationError):
        raise Refused("damaged-table") from None


def _listing(row: sqlite3.Row) -> Listing:
    id, created, over, company, stored_setup, rulebook, version, played, won, notes = row
    with _refusing_damage():
        seating, setup = _JSON.loads(company, TableSeating), _JSON.loads(stored_setup, Setup)
        winners = seating.winners if won is None else tuple(map(int, json.loads(won)))
    if not all(each.fits(len(setup.kinds)) for each in (seating, evolve(seating, winners=winners))):
        raise Refused("damaged-table")
    rules = str(rulebook), str(version)
    return Listing(
        str(id), str(created), bool(over), seating, setup, *rules, str(played), winners, notes
    )
