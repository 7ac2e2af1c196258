"""Gives card pictures their URLs, and finds the file behind a URL.

URLs are signed, so nobody can fetch a file that no view has shown them.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from dsl.text.printable import printable
from interpreter.catalogue import server as words
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.tokens import Tokens, matches
from interpreter.publish.pictures import find_picture
from interpreter.records.views import Json

MEDIA_TYPES = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}

Report = Callable[[str], None]
"""Tells the person who runs the server."""


class Pictures:
    def __init__(self, table: str, folder: Path | None, tokens: Tokens, report: Report) -> None:
        self._report = report
        self._table = table
        self._folder = folder
        self._tokens = tokens
        self._url = lru_cache(1024)(self._make_url)

    def link(self, view: Json) -> Json:
        """Replaces picture names with URLs, in place. One that cannot be served is dropped."""
        for zone in view["zones"]:
            for card in zone["cards"]:
                name = card["look"].pop("picture", None)
                if isinstance(name, str) and (url := self._url(name)):
                    card["look"]["picture"] = url
        return view

    def file(self, signature: str, name: str) -> Path:
        path = self._find(name) if matches(signature, self._signature(name)) else None
        if path is None:
            raise Refused("not-found")
        return path

    def _make_url(self, name: str) -> str | None:
        if self._find(name) is None:
            self._report(words.NO_PICTURE.format(name=printable(name), folder=self._folder))
            return None
        return f"/pictures/{self._table}/{self._signature(name)}/{quote(name, safe='')}"

    def _signature(self, name: str) -> str:
        return self._tokens.signature(f"picture {name}")

    def _find(self, name: str) -> Path | None:
        return find_picture(self._folder, name, MEDIA_TYPES)
