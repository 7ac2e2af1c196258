"""Answers the page about a game's files: opening, watching, saving, versions and pictures."""

import base64
import os
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import dsl
from dsl.text import system_errors
from dsl.text.reasons import os_reason
from interpreter.api.game_files import named_files, translation_files
from interpreter.catalogue import studio as words
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.lobby import Lobby
from interpreter.studio import requests
from interpreter.studio.editing import EditorService
from interpreter.studio.file_store import (
    ChangedOnDisk,
    FileStore,
    FileText,
    SaveError,
    is_bundled,
    is_text,
    read_file,
    version_of_file,
)
from interpreter.studio.home.my_games import MyGames
from interpreter.studio.replies import Place, ReadReply, SaveReply, VersionsReply
from interpreter.studio.versions import Cause, Version, VersionStore, contents_of


class GameSaver:
    """`editor_service` gives that of a rulebook, which has often just parsed the same text."""

    def __init__(self, lobby: Lobby, editor_service: Callable[[Path], EditorService]) -> None:
        self._lobby = lobby
        self._files = FileStore(lobby.places, lobby.home)
        self._editor_service = editor_service
        self._lock = threading.Lock()

    def read(self, path: Path, body: requests.ReadRequest) -> ReadReply:
        """The files that are no longer at the `versions` that the page has."""
        changed = [key for key, had in body.versions.items() if version_of_file(path, key) != had]
        folders = {path.parent / name for name in body.folders}
        folders |= {(path.parent / key).parent for key in body.versions}
        return ReadReply({key: read_file(path, key) for key in changed}, _listing(folders))

    def versions(self, path: Path, body: requests.VersionsRequest) -> VersionsReply:
        """Lists the versions, having made one of any change on disk."""
        with self._lock, suppress(SaveError):
            self._keep_disk(path, "found", body.files)
        return VersionsReply(VersionStore(path).all())

    def keep(self, path: Path, body: requests.KeepRequest) -> Version:
        """Keeps unsaved text as a version."""
        with self._lock:
            return self._keep(path, body.source(path), body.texts, "unsaved", body.replaces)

    def version_texts(self, path: Path, body: requests.VersionRequest) -> dict[str, str]:
        store = VersionStore(path)
        version = find_version(store, body.number)
        keys = filter(is_text, store.contents(version))
        texts = {key: read_file(store.rulebook(version), key).text for key in keys}
        return {key: text for key, text in texts.items() if text is not None}

    def save(self, path: Path, body: requests.SaveRequest) -> SaveReply:
        """Keeps a version of what it writes over, and one of what it writes."""
        versions, texts = {**body.versions, "": body.version}, body.texts
        warning, name = None, None
        with self._lock:
            if is_bundled(path):
                original, path = path, MyGames(self._lobby).copy(path, body.text)
                name, texts = self._lobby.name_of(path), body.files
                versions = {key: version_of_file(path, key) for key in texts}
                with suppress(SaveError):
                    self._keep(path, dsl.read(original), {}, "found", beside=original)
            else:
                with suppress(SaveError):
                    self._keep_disk(path, "found", texts)
            files = {key: FileText(text, versions.get(key, "")) for key, text in texts.items()}
            try:
                self._files.save(path, files)
            except ChangedOnDisk:
                return SaveReply(False, place_of(path), {})
            try:
                self._keep_disk(path, "saved", texts, body.replaces)
            except SaveError as error:
                warning = str(error)
            written = {key: read_file(path, key) for key in body.texts}
        return SaveReply(True, place_of(path), written, name, warning)

    def add_picture(self, path: Path, body: requests.PictureRequest) -> dict[str, str]:
        if is_bundled(path):
            raise SaveError(words.BUNDLED)
        try:
            content = base64.b64decode(body.content, validate=True)
        except ValueError:
            raise Refused("bad-message", why=words.NOT_BASE64) from None
        return {"path": self._files.add_picture(path, body.name, content)}

    def _keep_disk(
        self, path: Path, cause: Cause, also: Iterable[str] = (), replaced: int | None = None
    ) -> None:
        """Keeps the game as it is on disk, unless that is its latest version."""
        store = VersionStore(path)
        for latest in store.on_disk()[:1]:
            kept = store.contents(latest)
            if kept == contents_of(path, [*kept, *also], {}):
                return
        if (text := read_file(path).text) and not is_bundled(path):
            source = requests.DraftRequest(text).source(path)
            self._keep(path, source, {}, cause, replaced, also)

    def _keep(
        self,
        path: Path,
        source: dsl.Source,
        unsaved: Mapping[str, str],
        cause: Cause,
        replaced: int | None = None,
        also: Iterable[str] = (),
        beside: Path | None = None,
    ) -> Version:
        """The files are those `beside` the rulebook of that path, if it is given."""
        if is_bundled(path):
            raise SaveError(words.BUNDLED)
        if not path.parent.is_dir():  # The game has been moved or removed.
            raise SaveError(words.NO_VERSION.format(reason=system_errors.REASONS["ENOENT"]))
        store, document = VersionStore(path), self._editor_service(beside or path).document(source)
        self._files.inside(store.folder)
        files = [*named_files(document)[1:], *translation_files(document)]
        keys = ["", *(each.path for each in files), *also]
        try:
            return store.add(contents_of(beside or path, keys, unsaved), cause, replaced)
        except OSError as error:
            raise SaveError(words.NO_VERSION.format(reason=os_reason(error))) from None


def place_of(path: Path) -> Place:
    return Place(str(path), requests.DraftRequest("").source(path).name, is_bundled(path))


def find_version(store: VersionStore, number: int) -> Version:
    for version in store.all():
        if version.number == number:
            return version
    raise SaveError(words.VERSION_GONE)


def _listing(folders: Iterable[Path]) -> str:
    """Changes when a file, such as a deck or a picture, comes into one of the folders or leaves."""
    names = []
    for folder in sorted(folders):
        with suppress(OSError, ValueError):
            names.append(sorted(name for name in os.listdir(folder) if name[0] not in ".~"))
    return sha256(ascii(names).encode()).hexdigest()
