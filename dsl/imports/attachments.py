"""Finds and reads the other files that a rulebook names.

Only two places are ever read: the rulebook's own folder, and what is bundled with Cardwright.
"""

import os
import posixpath
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from dsl import syntax
from dsl.diagnostics.catalogue import reading as words
from dsl.diagnostics.diagnostic import Diagnostic, RulebookError
from dsl.diagnostics.faults import SourceFault
from dsl.imports.text_files import encoding_warnings, read
from dsl.limits import MAX_DECKS
from dsl.text.source import Source, clean
from dsl.text.span import BUNDLED, Span, split_sheet
from dsl.text.spelling import closest

_BUNDLED_FOLDERS = {"part": ("parts",), "rulebook": ("", "classics")}

FileKind = Literal["part", "list", "deck", "workbook", "folder"]

Prepare = Callable[[str, str], str]
"""Given a file's text as it was typed, and its name, gives the text to keep."""


class Attachments:
    """Fetches a rulebook's other files into `texts`. Raises SourceFault if one cannot be read."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.texts: dict[str, str] = {}
        self.named: dict[str, FileKind] = {}
        self.warnings: list[Diagnostic] = encoding_warnings(source, source.name)

    def bundled(self, name: syntax.Name, sort: str) -> str:
        """Fetches a `part` or a `rulebook`, and gives its file's name."""
        folders = [posixpath.join(BUNDLED, each).rstrip("/") for each in _BUNDLED_FOLDERS[sort]]
        found = (file for folder in folders for file in self._bundled_in(folder))
        files = {Path(file).name.removesuffix(".rules").replace("-", "_"): file for file in found}
        if name.text in files:
            return self._fetch(files[name.text], name.span)
        suggestion = closest(name.text, files)
        listed = words.PHRASES["known-bundled"].format(names=", ".join(sorted(files)))
        known = listed if files and not suggestion else ""
        details = {"sort": words.PHRASES[sort], "name": name.text, "known": known}
        raise SourceFault("cannot-bring.unknown", name.span, suggestion=suggestion, **details)

    def beside(
        self, path: syntax.Text, prepare: Prepare | None = None, kind: FileKind = "list"
    ) -> str:
        """Fetches a file from the folder of the file in which `path` stands, and gives its name.

        A file on disk goes through `prepare`, whose result is what a saved game stores.
        """
        file = file_named(path)
        self._note(file, kind)
        return self._fetch(file, path.span, prepare)

    def in_folder(self, path: syntax.Text, endings: tuple[str, ...], prepare: Prepare) -> list[str]:
        """Fetches the files of a folder that have those endings, and gives their names in order."""
        folder, carried = file_named(path), self.source.attachments
        self._note(folder, "folder")
        held = self.source.unsaved if carried is None else carried
        names = [name for name in held if (posixpath.dirname(name) or ".") == folder]
        if carried is None and self.source.folder is not None:
            with suppress(OSError):
                listed = os.listdir(path_inside(self.source.folder, folder, path.span))
                names += [posixpath.normpath(f"{folder}/{x}") for x in listed if x[0] not in ".~"]
        names = sorted({name for name in names if name.lower().endswith(endings)})
        if len(names) > MAX_DECKS:
            raise SourceFault("bad-deck.many", path.span)
        for name in names:
            self._note(name, "deck")
        return [self._fetch(name, path.span, prepare) for name in names]

    def rules_beside(self, path: syntax.Text) -> str:
        """Fetches a `.rules` file. Any other is refused: errors would quote its private lines."""
        if not file_named(path).lower().endswith(".rules"):
            raise SourceFault("cannot-bring.not-rules", path.span, name=path.shown)
        return self.beside(path, kind="part")

    def sheets(
        self, path: syntax.Text, read_workbook: Callable[[Path, str, Span], dict[str, str]]
    ) -> dict[str, str]:
        """The text of each sheet of a spreadsheet, as `file#sheet`. It adds none to `texts`."""
        file, carried = file_named(path), self.source.attachments
        self._note(file, "workbook")
        if carried is None and self.source.folder is not None:
            found = read_workbook(path_inside(self.source.folder, file, path.span), file, path.span)
            return {f"{file}#{sheet}": text for sheet, text in found.items()}
        kept = {key: text for key, text in (carried or {}).items() if key.startswith(f"{file}#")}
        if not kept:
            raise SourceFault("cannot-bring.absent", path.span, name=file)
        return {key: clean(text) for key, text in kept.items()}

    def is_the_rulebook(self, file: str) -> bool:
        return file == os.path.basename(self.source.name) and self.texts[file] == self.source.text

    def _note(self, file: str, kind: FileKind) -> None:
        if not file.startswith(f"{BUNDLED}/"):
            self.named.setdefault(file, kind)

    def _bundled_in(self, folder: str) -> list[str]:
        if self.source.attachments is not None:
            return [file for file in self.source.attachments if posixpath.dirname(file) == folder]
        paths = bundled_folder().joinpath(*folder.split("/")[1:]).glob("*.rules")
        return [f"{folder}/{path.name}" for path in paths]

    def _fetch(self, file: str, span: Span, prepare: Prepare | None = None) -> str:
        carried = self.source.attachments
        if file in self.texts:
            return file
        if carried is not None and file in carried:
            self.texts[file] = clean(carried[file])
        elif carried is None and file.startswith(f"{BUNDLED}/"):
            self.texts[file] = _read(bundled_folder(), file.partition("/")[2], span).text
        elif carried is None and self.source.folder is not None:
            typed = self.source.unsaved.get(file)
            found = _read(self.source.folder, file, span) if typed is None else Source(file, typed)
            self.warnings += encoding_warnings(found, self.source.name, file)
            self.texts[file] = found.text  # A fault in `prepare` quotes it.
            if prepare is not None:
                self.texts[file] = clean(prepare(found.typed, file))
        else:
            raise SourceFault("cannot-bring.absent", span, name=file)
        return file


def file_holding(attachment: str) -> str:
    """The attachment's own name, or for a sheet, that of its spreadsheet."""
    return split_sheet(attachment)[0]


def file_named(path: syntax.Text) -> str:
    written = path.shown.replace("\\", "/")
    if written.startswith("/") or ":" in written or ".." in written.split("/"):
        raise SourceFault("cannot-bring.outside", path.span, name=path.shown)
    if split_sheet(written)[1] is not None:  # It would be taken for a sheet of another file.
        raise SourceFault("cannot-bring.format", path.span, name=path.shown)
    return posixpath.normpath(posixpath.join(posixpath.dirname(path.span.file), written))


def bundled_folder() -> Path:
    from importlib.resources import files  # Most rulebooks bring nothing in.

    return Path(str(files("rulebooks")))


def path_inside(folder: Path, file: str, span: Span) -> Path:
    # A link may lead out of the folder or to another sort of file, and a pipe might never end.
    path = Path(os.path.realpath(folder / file.replace("\0", "?")))
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    is_disguised = path.suffix.lower() != Path(file).suffix.lower()
    if is_special or is_disguised or not path.is_relative_to(os.path.realpath(folder)):
        raise SourceFault("cannot-bring.outside", span, name=file)
    return path


def _read(folder: Path, file: str, span: Span) -> Source:
    try:
        return read(path_inside(folder, file, span))
    except RulebookError as error:
        (why,) = error.diagnostics
        key = "cannot-bring.unreadable"
        raise SourceFault(key, span, name=file, reason=why.message, hint=why.hint) from None
