"""Opens the SQLite file of tables, checks it, and migrates it to the current format.

Nothing is written to a file until it has passed every check. It uses a rollback journal and not a
write-ahead log, so that between two writes the one file holds everything and may be copied.
"""

import errno
import json
import os
import secrets
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from dsl.text.printable import printable
from dsl.text.reasons import os_reason
from interpreter.catalogue import server as words
from interpreter.records.versions import version_of
from interpreter.support.files import numbered_name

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
    """
    ALTER TABLE tables ADD COLUMN rulebook TEXT NOT NULL DEFAULT '';
    ALTER TABLE tables ADD COLUMN version TEXT NOT NULL DEFAULT '';
    ALTER TABLE tables ADD COLUMN winners TEXT;
    UPDATE tables SET rulebook = name_of_rules(CAST(source AS BLOB)),
        version = version_of_rules(CAST(source AS BLOB))
    FROM rules WHERE table_id = id;
    CREATE TABLE notes (
        table_id TEXT NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        note TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE picture_files (digest TEXT PRIMARY KEY, media_type TEXT NOT NULL, content BLOB);
    CREATE TABLE pictures (
        table_id TEXT NOT NULL REFERENCES tables,
        name TEXT NOT NULL,
        digest TEXT NOT NULL REFERENCES picture_files,
        PRIMARY KEY (table_id, name)
    ) WITHOUT ROWID;
    CREATE TABLE owner (token TEXT NOT NULL);
    INSERT INTO owner VALUES (new_token());
    """,
    "ALTER TABLE talk ADD COLUMN event TEXT NOT NULL DEFAULT '';",
]
"""The format's version is the number of these that a file has had. Add one; never edit one."""

IS_PLAYTEST = "iif(json_valid(setup), json_extract(setup, '$.playtest') IS NOT NULL, 0)"

MAX_WRITE_SECONDS = 2
"""A sound file that changed this long after its journal was put there by somebody."""

_HEADER = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_COLUMNS = """
SELECT each.name, columns.name FROM sqlite_master AS each, pragma_table_info(each.name) AS columns
WHERE each.type = 'table'
"""


class StoreError(Exception):
    """A file that cannot keep tables."""


def open_database(path: Path, report: Callable[[str], None]) -> sqlite3.Connection:
    """Opens the file for any thread, locked against other processes. Raises StoreError."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        real = Path(os.path.realpath(path))  # SQLite keeps its logs beside a link's target.
        for log in (Path(f"{real}-wal"), Path(f"{real}-journal")):
            if _is_pending(log) and not (path.exists() and _is_own_log(log, path)):
                kept = log.rename(numbered_name(Path(f"{log}.old")))
                report(words.LOG_SET_ASIDE.format(log=log, file=path, kept=kept))
        if not path.exists():
            path.touch(mode=0o600)  # It holds every hand and every token.
        _check_size(path)
        db = sqlite3.connect(path, timeout=1, check_same_thread=False)
        try:
            _prepare(db, path)
        except BaseException:
            db.close()
            raise
    except (OSError, sqlite3.Error, UnicodeDecodeError) as error:
        raise StoreError(_describe_error(path, error)) from None
    return db


def _is_pending(log: Path) -> bool:
    """Whether SQLite would apply this log. It blanks the header of one that it has done with."""
    return log.is_file() and any(_first_bytes(log))


def _is_own_log(log: Path, path: Path) -> bool:
    """Whether a log that a killed server left belongs to this file, which may be a backup.

    SQLite applies a log to whatever file has the right name, so this tries it on a copy first.
    Raises if the file is sound neither with the log nor without.
    """
    _check_size(path)
    if path.stat().st_size == 0:
        raise _damaged(path, words.CUT_SHORT)
    _check_not_in_use(path)
    suffix = log.name[log.name.rindex("-") :]
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(path, Path(scratch, "tables")))
        try:
            alone = _tables_in(copy, path)
        except (StoreError, sqlite3.Error, UnicodeDecodeError):
            alone = None  # As when the kill fell in the middle of a write.
        if alone is not None and _is_from_another_time(log, path):
            return False
        shutil.copyfile(log, f"{copy}{suffix}")
        try:
            together = _tables_in(copy, path)
        except (StoreError, sqlite3.Error, UnicodeDecodeError):
            if alone is None:
                raise
            return False
    # A write-ahead log only adds tables, and a journal only takes one write back.
    return alone is None or (alone <= together if suffix == "-wal" else together <= alone)


def _is_from_another_time(log: Path, path: Path) -> bool:
    if log.name.endswith("-wal"):
        return _first_bytes(path, 19)[18:] != b"\2"  # The header says whether the file uses one.
    file, journal = (max(each.stat().st_ctime, each.stat().st_mtime) for each in (path, log))
    return file - journal > MAX_WRITE_SECONDS


def _tables_in(copy: Path, path: Path) -> set[str]:
    """The tables that it has ever held, but for playtests. Raises if it is not sound."""
    with closing(sqlite3.connect(copy)) as db:
        version = _checked_version(db, path)
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise _damaged(path, words.BAD_PAGES)
        query = f"SELECT id FROM tables WHERE NOT {IS_PLAYTEST} UNION SELECT id FROM archived"
        return {id for (id,) in db.execute(query)} if version else set()


def _check_not_in_use(path: Path) -> None:
    """Raises if another server has it. It opens read-only, or closing would apply the log."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", 1, uri=True)) as db:
            db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise


def _check_size(path: Path) -> None:
    """Refuses a truncated file, which SQLite would take for a new one."""
    if not path.is_file():
        raise StoreError(words.STORE_UNUSABLE.format(file=path, reason=words.NOT_A_FILE))
    if path.stat().st_size % _SMALLEST_PAGE:
        is_cut = _HEADER.startswith(_first_bytes(path))
        raise _damaged(path, words.CUT_SHORT if is_cut else words.NOT_A_DATABASE)


def _first_bytes(path: Path, count: int = len(_HEADER)) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    # Two servers would each play their own copy of a table.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    version = _checked_version(db, path)
    db.executescript("""
        PRAGMA synchronous = FULL;
        PRAGMA fullfsync = ON;  -- On macOS, a plain fsync leaves the data in the drive's cache.
        PRAGMA journal_mode = DELETE;
        PRAGMA journal_size_limit = 0;
        BEGIN EXCLUSIVE; COMMIT
    """)
    _migrate(db, version, len(MIGRATIONS))
    _check_writable(db)
    # A damaged text then spoils its own row, and not every query that meets it.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    with suppress(OSError):
        os.unlink(f"{os.path.realpath(path)}-shm")  # The index of a write-ahead log.


def _check_writable(db: sqlite3.Connection) -> None:
    """Raises if the file is read-only. A full disk passes, since tables can still be read."""
    try:
        db.executescript(f"BEGIN; PRAGMA application_id = {APPLICATION_ID}")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_FULL:
            raise
    db.rollback()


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
    """Runs the migrations in one transaction, so that a failure leaves the old format whole."""
    if steps := "".join(MIGRATIONS[version:wanted]):
        db.create_function("new_token", 0, new_token)
        db.create_function("name_of_rules", 1, lambda stored: _name_and_version(stored)[0])
        db.create_function("version_of_rules", 1, lambda stored: _name_and_version(stored)[1])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {wanted}; COMMIT")


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _name_and_version(stored: bytes) -> tuple[str, str]:
    """Of stored rules. Damaged ones have neither, so that they do not stop the migration."""
    try:
        source = json.loads(stored)
        return printable(source["name"]), version_of(source["text"], source["attachments"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return "", ""


def _damaged(path: Path, reason: str) -> StoreError:
    return StoreError(words.STORE_DAMAGED.format(file=path, reason=reason))


def _describe_error(path: Path, error: Exception) -> str:
    if isinstance(error, OSError):
        is_denied = isinstance(error, PermissionError) or error.errno == errno.EROFS
        wording = words.STORE_READ_ONLY if is_denied else words.STORE_UNUSABLE
        return wording.format(file=path, reason=os_reason(error))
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
