"""The files of a new rulebook: a starter game of some kind, or a copy of another rulebook."""

import re
import sys
from importlib.resources import files
from pathlib import Path

from dsl.imports.attachments import file_holding
from dsl.imports.translations import translation_paths
from dsl.languages import ENGLISH, current_language
from dsl.text.printable import printable
from dsl.text.span import BUNDLED
from dsl.text.spelling import titled
from interpreter.api.bundled_rulebooks import locate
from interpreter.api.documents import read_document
from interpreter.api.game_files import translation_files
from interpreter.catalogue import commands as words

DEFAULT_KIND = "simple"

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *\..*", re.IGNORECASE)
"""Refused on every system, since a rulebook is made to be sent to others."""
_NOT_ON_WINDOWS = frozenset('<>:"|?*')


def is_reserved(file_name: str) -> bool:
    """Whether Windows would refuse a file of this name."""
    has_bad_character = sys.platform == "win32" and not _NOT_ON_WINDOWS.isdisjoint(file_name)
    return has_bad_character or _DEVICE.fullmatch(file_name) is not None


def starter_text(path: Path, kind: str = DEFAULT_KIND) -> str:
    """A whole rulebook of one of the KINDS, titled after its file. Nothing is written.

    It is in the current language, if the starters have been written in that one.
    """
    if kind not in words.KINDS:
        raise ValueError(words.UNKNOWN_KIND.format(kind=kind, kinds=", ".join(words.KINDS)))
    # Quotes, braces and backslashes would mean something inside the title's own quotes.
    title = " ".join(re.sub(r'[-_"“”«»{}\\]', " ", printable(path.stem)).split()) or "?"
    starters = files("interpreter.api") / "starters"
    folder = starters / current_language().code
    if not folder.is_dir():
        folder = starters / ENGLISH.code
    text = "".join((folder / name).read_text("utf-8") for name in ("heading.txt", f"{kind}.rules"))
    return text.replace("TITLE", titled(title))


def copied_files(original: str, path: Path) -> dict[Path, bytes]:
    """The rulebook and its translations, and in another folder, its parts and card lists."""
    document = read_document(original)
    contents, folder = {path: locate(original).read_bytes()}, document.source.folder
    if folder is not None and folder != path.absolute().parent:
        for name in document.attachments:
            if not name.startswith(f"{BUNDLED}/"):
                file = file_holding(name)
                contents[path.parent / file] = (folder / file).read_bytes()
    copies = dict(
        zip(translation_paths(Path(locate(original).name)), translation_paths(path), strict=True)
    )
    for file, _ in translation_files(document):
        if folder is not None and (Path(file) in copies or folder != path.absolute().parent):
            contents[copies.get(Path(file), path.parent / file)] = (folder / file).read_bytes()
    return contents
