"""Lists the files that make up a game: its rulebook, parts, lists, translations and pictures."""

import glob
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import dsl
from dsl import syntax
from dsl.text.pictures import PICTURE_ENDINGS

TEXT_KINDS = ("rulebook", "part", "list", "deck")
KINDS = (*TEXT_KINDS, "workbook", "translation", "picture")


class GameFile(NamedTuple):
    """`path` starts from the rulebook's folder, and is written with `/`."""

    path: str
    kind: str


def game_files(document: dsl.Document) -> list[GameFile]:
    """The files in the order of KINDS, whatever faults the game has. Bundled parts are left out.

    So are missing pictures, and whatever a link leads to outside the folder. Any other file that
    the rulebook names is listed, even if it is missing.
    """
    return named_files(document) + translation_files(document) + picture_files(document)


def named_files(document: dsl.Document) -> list[GameFile]:
    """All that the rules name but the pictures, which take longer to find."""
    folder, kinds = document.source.folder, {Path(document.source.name).name: "rulebook"}
    for path, kind in document.named.items():
        if kind in KINDS and folder is not None and is_own_file(folder, path):
            kinds.setdefault(path, kind)
    return sorted(map(GameFile._make, kinds.items()), key=lambda file: KINDS.index(file.kind))


def translation_files(document: dsl.Document) -> list[GameFile]:
    """The `.po` files that are there."""
    folder, names = document.source.folder, document.translations.on_disk()
    found = (x for x in names if folder and is_own_file(folder, x) and os.path.isfile(folder / x))
    return [GameFile(name, "translation") for name in found]


def picture_files(document: dsl.Document) -> list[GameFile]:
    if (folder := document.source.folder) is None:
        return []
    paths = sorted(set(_pictures(document, folder)))
    return [GameFile(path, "picture") for path in paths if is_own_file(folder, path)]


def is_own_file(folder: Path, path: str) -> bool:
    """Whether a path leads to a plain file with that ending inside the folder, or to nothing."""
    if _leads_out(path):
        return False
    real = Path(os.path.realpath(folder / path))
    is_plain = os.path.isfile(real) or not os.path.exists(real)
    is_alike = real.suffix.lower() == Path(path).suffix.lower()
    return is_plain and is_alike and real.is_relative_to(os.path.realpath(folder))


def _leads_out(path: str) -> bool:
    """Whether it is no path inside a folder, going by its spelling."""
    return bool(
        re.search("[\0:\ud800-\udfff]", path) or Path(path).anchor or ".." in Path(path).parts
    )


def _pictures(document: dsl.Document, folder: Path) -> Iterator[str]:
    for pattern in set(_picture_patterns(document.tree)):
        if not _leads_out(pattern):
            for name in glob.iglob(pattern, root_dir=folder):
                if name.lower().endswith(PICTURE_ENDINGS):
                    yield Path(name).as_posix()


def _picture_patterns(tree: syntax.Rulebook) -> Iterator[str]:
    """Nothing is evaluated, so `"art/{it.name}.png"` stands for every PNG file in `art`."""
    for node in syntax.walk(tree):
        if isinstance(node, syntax.Cell) and node.text.lower().endswith(PICTURE_ENDINGS):
            yield glob.escape(node.text)
        elif isinstance(node, syntax.Text) and node.shown.lower().endswith(PICTURE_ENDINGS):
            yield _pattern(node)
        elif isinstance(node, syntax.Look) and node.aspect.text == "picture":
            yield from (_pattern(x) for x in syntax.walk(node) if isinstance(x, syntax.Text))


def _pattern(text: syntax.Text) -> str:
    return "".join(glob.escape(part) if isinstance(part, str) else "*" for part in text.parts)
