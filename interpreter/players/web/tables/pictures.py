"""Keeps a table's card pictures, gives them their URLs, and finds the picture behind a URL.

URLs are signed, so nobody can fetch a file that no view has shown them.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from dsl.diagnostics.catalogue.limits import stated
from dsl.languages import speaking
from dsl.limits import MAX_PICTURE_BYTES
from dsl.text.printable import printable
from interpreter.catalogue import server as words
from interpreter.engine.machine import Machine
from interpreter.kernel.faults import Fault
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.rows import Setup
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.tokens import Tokens, matches
from interpreter.publish.pictures import find_picture
from interpreter.publish.print.deck import listed_deck, viewed
from interpreter.records.faces import face_cache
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
    """One table's pictures. A studio's table stores none, so it shows the art as it is edited."""

    def __init__(
        self, store: Store, table: str, setup: Setup, folder: Path | None, report: Report
    ) -> None:
        self._store = store
        self._report = report
        self._table = table
        self._folder = folder
        self._tokens = Tokens(setup)
        self._keeps = setup.playtest is None
        self._url = lru_cache(1024)(self._make_url)

    def keep_deck(self, machine: Machine) -> None:
        """Keeps the picture of every listed card. Any other is kept when it is first shown."""
        if face_cache(machine).layout.has_pictures():
            with suppress(Fault):
                cards = viewed(machine, list(listed_deck(machine).counts))
                self._keep({card["look"]["picture"] for card in cards if "picture" in card["look"]})

    def link(self, view: Json) -> Json:
        """Replaces picture names with URLs, in copies of the cards that have one."""
        for zone in view["zones"]:
            zone["cards"] = [
                self._linked(n) if "picture" in n["look"] else n for n in zone["cards"]
            ]
        return view

    def _linked(self, card: Json) -> Json:
        """A picture that cannot be served is dropped."""
        look = card["look"].copy()
        name = look.pop("picture")
        if isinstance(name, str) and (url := self._url(name)):
            look["picture"] = url
        return card | {"look": look}

    def content(self, signature: str, name: str) -> tuple[str, bytes]:
        """A picture's media type and bytes. One that could not be kept is read from the folder."""
        if matches(signature, self._signature(name)):
            if kept := self._store.picture(self._table, name):
                return kept
            for _, media_type, content in self._read([name]):
                return media_type, content
        raise Refused("not-found")

    def _keep(self, names: Iterable[str]) -> None:
        if self._keeps:
            with suppress(Refused):  # The store has said why, and the folder still has them.
                self._store.add_pictures(self._table, self._read(names))

    def _read(self, names: Iterable[str]) -> Iterator[tuple[str, str, bytes]]:
        for name in names:
            with suppress(OSError):
                if path := self._find(name):
                    yield name, MEDIA_TYPES[path.suffix.lower()], path.read_bytes()

    def _make_url(self, name: str) -> str | None:
        if not (is_kept := self._store.has_picture(self._table, name)):
            self._keep([name])
        if not is_kept and self._find(name) is None:
            with speaking(self._store.language):
                place = {"name": printable(name), "folder": self._folder}
                self._report(words.NO_PICTURE.format(**place, limit=stated(MAX_PICTURE_BYTES)))
            return None
        return f"/pictures/{self._table}/{self._signature(name)}/{quote(name, safe='')}"

    def _signature(self, name: str) -> str:
        return self._tokens.signature(f"picture {name}")

    def _find(self, name: str) -> Path | None:
        return find_picture(self._folder, name, MEDIA_TYPES)
