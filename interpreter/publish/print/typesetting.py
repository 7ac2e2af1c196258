"""Runs Typst on a few cards at a time, and notes what could not be printed well.

A rulebook's words reach Typst only as JSON data, so they can never become markup or code.
"""

import json
import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import typst

from dsl.languages import current_language
from dsl.text.pictures import PICTURE_ENDINGS
from dsl.text.printable import printable
from interpreter.catalogue import printing as words
from interpreter.publish.pictures import find_picture
from interpreter.publish.print.artwork import reduce_picture
from interpreter.publish.print.options import PrintError
from interpreter.records.views import Json

CARD_WIDTH, CARD_HEIGHT = 63, 88
"""In millimetres."""
SMALLEST_POINTS = 5
"""Below this, text is hard to read."""
BATCH_WEIGHT, PICTURE_WEIGHT = 72, 4
"""Typst holds all of a document in memory, so each has about this many cards without pictures."""
CACHE_AGE = 11
"""Typst forgets what it has laid out after this many other compilations."""

_TEMPLATES = Path(__file__).parent


class Typesetter:
    """Each method raises PrintError if Typst fails. `folder` is where the pictures are."""

    def __init__(self, root: Path, folder: Path | None) -> None:
        self._root, self._folder, self._fonts = root, folder, typst.Fonts()
        self._pictures: dict[str, str | None] = {}
        self._letters: set[str] = set()
        self.crowded_cards: dict[str, None] = {}
        for template in _TEMPLATES.glob("*.typ"):
            shutil.copyfile(template, root / template.name)

    @property
    def missing_pictures(self) -> list[str]:
        return [name for name, file in self._pictures.items() if file is None]

    def missing_characters(self) -> list[str]:
        """Those that no font has, of all that were set."""
        letters = [letter for letter in sorted(self._letters) if _needs_glyph(letter)]
        return list(_missing_glyphs(letters, self._compiler("letters.typ"))) if letters else []

    def cards(
        self, faces: Sequence[Json], page: Json, format: Literal["pdf", "png"], ppi: float = 300
    ) -> Iterator[bytes]:
        """A PDF for each batch of whole pages, or a PNG for each page. `page` is from a Sheet."""
        for batch in _batches(faces, page["across"] * page["down"]):
            drawn = [face | {"picture": self._picture(face["picture"])} for face in batch]
            data = page | {"faces": drawn, "smallest": SMALLEST_POINTS}
            yield from self.typeset("sheets.typ", data, format, ppi)

    def typeset(
        self, template: str, data: Json, format: Literal["pdf", "png"] = "pdf", ppi: float = 300
    ) -> list[bytes]:
        text = json.dumps(_cleaned(data | {"lang": current_language().code}), ensure_ascii=False)
        self._letters.update(text)
        (self._root / "job.json").write_text(text, "utf-8")
        compiler = self._compiler(template)
        try:
            made = compiler.compile(format=format, ppi=ppi, pdf_tags=False)
            crowded = json.loads(compiler.query("<crowded>", field="value"))
        except typst.TypstError as error:
            raise PrintError(words.CANNOT_TYPESET.format(reason=error.message)) from None
        self.crowded_cards |= dict.fromkeys(crowded)
        blank = self._compiler("letters.typ")
        for _ in range(CACHE_AGE):
            blank.compile(sys_inputs={"letters": ""})
        assert made is not None
        return made if isinstance(made, list) else [made]

    def _compiler(self, template: str) -> typst.Compiler:
        return typst.Compiler(self._root / template, root=self._root, font_paths=self._fonts)

    def _picture(self, name: str | None) -> str | None:
        """The name of a copy that Typst can read, so that a damaged picture costs only itself."""
        if name is None:
            return None
        if name not in self._pictures:
            copy, is_usable = self._root / f"picture{len(self._pictures)}", False
            path = find_picture(self._folder, name, PICTURE_ENDINGS)
            if path and path.suffix.lower() == ".svg":
                with suppress(OSError, typst.TypstError):
                    shutil.copyfile(path, copy)
                    self._compiler("picture.typ").compile(sys_inputs={"file": copy.name})
                    is_usable = True
            elif path:
                is_usable = reduce_picture(path, copy)
            self._pictures[name] = copy.name if is_usable else None
        return self._pictures[name]


@contextmanager
def typesetter(folder: Path | None) -> Iterator[Typesetter]:
    # Typst runs in a temporary folder, so that no link in an SVG can reach a user's files.
    with TemporaryDirectory() as root:
        yield Typesetter(Path(root), folder)


def _batches(faces: Sequence[Json], per_page: int) -> Iterator[Sequence[Json]]:
    start = weight = 0
    for end, face in enumerate(faces, 1):
        weight += (PICTURE_WEIGHT if face["picture"] else 1) + len(str(face["text"])) // 300
        if end == len(faces) or (weight >= BATCH_WEIGHT and end % per_page == 0):
            yield faces[start:end]
            start, weight = end, 0


def _cleaned(data: object) -> object:
    match data:
        case str():
            return "\n".join(map(printable, data.splitlines()))
        case dict():
            return {key: _cleaned(value) for key, value in data.items()}
        case list() | tuple():
            return [_cleaned(item) for item in data]
    return data


def _needs_glyph(letter: str) -> bool:
    """Whether it is outside ASCII, and no joiner, space or selector."""
    return (
        not letter.isascii()
        and unicodedata.category(letter) not in ("Cf", "Zs")
        and not unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    )


def _missing_glyphs(letters: Sequence[str], compiler: typst.Compiler) -> Iterator[str]:
    """Finds by bisection the characters that no font has. Typst reports them only for PDF/A."""
    try:
        compiler.compile(sys_inputs={"letters": " ".join(letters)}, pdf_standards="a-2b")
    except typst.TypstError as error:
        if "could not be displayed" not in error.diagnostic:
            return
        if len(letters) == 1:
            yield letters[0]
            return
        half = len(letters) // 2
        yield from _missing_glyphs(letters[:half], compiler)
        yield from _missing_glyphs(letters[half:], compiler)
