"""Keeps the latest files that the owner has asked for, until their browser fetches them."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import FileResponse

from dsl.text.reasons import os_reason
from interpreter.catalogue import home as words
from interpreter.players.web.refusals import Refused

MAX_KEPT = 4


class Downloads:
    """A link sends no token, so a file's secret id acts as one."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Path, str]] = {}

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        """It is deleted when the server stops."""
        return TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True)

    @contextmanager
    def new_file(self) -> Iterator[Path]:
        """A path to write to. The file is deleted afterwards, unless it has been offered."""
        try:
            path = Path(self._folder.name, secrets.token_urlsafe(24))
            try:
                yield path
            finally:
                if path.name not in self._kept:
                    path.unlink(missing_ok=True)
        except OSError as error:
            reason = words.FAILED.format(place=words.TEMPORARY_FOLDER, reason=os_reason(error))
            raise Refused("not-done", reason=reason) from None

    def offer(self, path: Path, name: str) -> str:
        """Returns the address at which the file is downloaded under that name."""
        self._kept[path.name] = path, name
        if len(self._kept) > MAX_KEPT:
            oldest, _ = self._kept.pop(next(iter(self._kept)))
            with suppress(OSError):
                oldest.unlink()
        return f"/downloads/{path.name}"

    def response(self, id: str) -> FileResponse:
        if id not in self._kept:
            raise Refused("not-found")
        path, name = self._kept[id]
        return FileResponse(path, filename=name)
