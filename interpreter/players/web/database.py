"""A path in; its SQLite file open, sound and in today's format, or the reason why not, out.

Nothing is written to a file until it has passed every check.
"""

import errno
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from interpreter.records.catalogue import server as words

APPLICATION_ID = int.from_bytes(b"CWtb")

MIGRATIONS = [
    f"""
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        over INTEGER NOT NULL,
        company TEXT NOT NULL,
        setup TEXT NOT NULL,
        played TEXT NOT NULL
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
    CREATE TABLE archived (id TEXT PRIMARY KEY) WITHOUT ROWID;
    """,
]
"""The format's version is the number of these that a file has had. Add one; never edit one."""

_HEADER = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_COLUMNS = """
SELECT each.name, columns.name FROM sqlite_master AS each, pragma_table_info(each.name) AS columns
WHERE each.type = 'table'
"""


class StoreError(Exception):
    """A file that cannot keep tables."""


def open_database(path: Path) -> sqlite3.Connection:
    """Any thread may use it, and no other process can until it is closed. Raises StoreError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # It holds every hand and every token.
        _check_unopened(path)
        db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        raise StoreError(_trouble(path, error)) from None
    return db


def _check_unopened(path: Path) -> None:
    """SQLite takes a stub for a new file, and on closing any file, empties its log into it."""
    log, size = Path(f"{path}-wal"), path.stat().st_size
    has_log = log.exists() and log.stat().st_size > 0
    if not path.is_file():
        raise StoreError(words.STORE_UNUSABLE.format(file=path, reason=words.NOT_A_FILE))
    if size % _SMALLEST_PAGE or (has_log and size == 0):
        is_cut = _HEADER.startswith(_first_bytes(path))
        raise _damaged(path, words.CUT_SHORT if is_cut else words.NOT_A_DATABASE)
    if has_log:
        address = f"{path.absolute().as_uri()}?mode=ro"
        with closing(sqlite3.connect(address, timeout=1, uri=True)) as reader:
            _checked_version(reader, path)


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(_HEADER))


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    # Two servers would each play their own copy of a table.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    version = _checked_version(db, path)
    db.execute("PRAGMA synchronous = FULL")
    _migrate(db, version, len(MIGRATIONS))
    db.executescript("PRAGMA journal_mode = WAL; BEGIN EXCLUSIVE; COMMIT")
    # A damaged text then spoils its own row, and not every query that meets it.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    with suppress(OSError):
        os.unlink(f"{path}-shm")  # The reader's, for which an exclusive connection has no use.


def _checked_version(db: sqlite3.Connection, path: Path) -> int:
    [(application,)], [(version,)] = (
        db.execute(f"PRAGMA {name}").fetchall() for name in ("application_id", "user_version")
    )
    columns = set(db.execute(_COLUMNS))
    if application != APPLICATION_ID and (application or version or columns):
        raise StoreError(words.STORE_FOREIGN.format(file=path))
    if version > len(MIGRATIONS):
        known = len(MIGRATIONS)
        raise StoreError(words.STORE_NEWER.format(file=path, version=version, known=known))
    if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise _damaged(path, words.BAD_PAGES)
    with closing(sqlite3.connect(":memory:")) as model:
        _migrate(model, 0, max(version, 0))
        lacking = set(model.execute(_COLUMNS)) - columns
    if lacking or (application and version < 1):
        raise _damaged(path, words.PART_MISSING)
    return int(version)


def _migrate(db: sqlite3.Connection, version: int, wanted: int) -> None:
    """In one transaction, so that a failure leaves the old format whole."""
    if steps := "".join(MIGRATIONS[version:wanted]):
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {wanted}; COMMIT")


def _damaged(path: Path, reason: str) -> StoreError:
    return StoreError(words.STORE_DAMAGED.format(file=path, reason=reason))


def _trouble(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        is_denied = isinstance(error, PermissionError) or error.errno == errno.EROFS
        wording = words.STORE_READ_ONLY if is_denied else words.STORE_UNUSABLE
        return wording.format(file=path, reason=error.strerror)
    match getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return words.STORE_IN_USE.format(file=path)
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return words.STORE_READ_ONLY.format(file=path)
        case sqlite3.SQLITE_NOTADB:
            return str(_damaged(path, words.NOT_A_DATABASE))
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_ERROR:
            return str(_damaged(path, words.BAD_PAGES))
    return words.STORE_UNUSABLE.format(file=path, reason=write_failure(error))


def write_failure(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    known = {sqlite3.SQLITE_FULL: words.DISK_FULL, sqlite3.SQLITE_IOERR: words.DISK_FAILED}
    return known.get(code, str(error))
