"""Typesets the cards and the booklet as a PDF, and reports what could not be printed well.

A rulebook's words reach Typst only as JSON data, so they can never become markup or code.
"""

import json
import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from attrs import asdict, evolve, frozen
from attrs.filters import exclude

from dsl.text.printable import printable
from interpreter.publish.pictures import find_picture
from interpreter.publish.print.booklet import Booklet
from interpreter.publish.print.faces import PrintedFace

PAPERS = {"a4": "a4", "letter": "us-letter"}
ACROSS, DOWN = 3, 3
SMALLEST_POINTS = 5
"""Below this, text is hard to read."""

_PDF_KEYWORD = "Made by cardwright print"
_TEMPLATES = Path(__file__).parent
_PICTURE_SUFFIXES = (".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp")


class TypesettingError(Exception):
    """Typst could not make the pages. The message is its own."""


@frozen
class Job:
    """What to print. With no `faces` or `booklet`, that part is left out. `folder` has pictures."""

    title: str
    faces: Sequence[PrintedFace]
    booklet: Booklet | None
    paper: str = "a4"
    backs: bool = False
    folder: Path | None = None


@frozen
class Printed:
    """The PDF, and the problems to warn of."""

    pdf: bytes
    missing_characters: list[str]
    missing_pictures: list[str]
    crowded_cards: list[str]


def is_printed(pdf: bytes) -> bool:
    """Whether `typeset` made this file, going by its keywords."""
    return _PDF_KEYWORD.encode() in pdf


def typeset(job: Job, fonts: typst.Fonts | None = None) -> Printed:
    """Makes the PDF, by default with the fonts of Typst and this computer.

    Raises TypesettingError.
    """
    with TemporaryDirectory() as folder:
        try:
            return _Typesetter(Path(folder), fonts or typst.Fonts()).run(job)
        except typst.TypstError as error:
            raise TypesettingError(error.message) from None


class _Typesetter:
    """Runs Typst in a temporary folder, so that no link in an SVG can reach a user's files."""

    def __init__(self, folder: Path, fonts: typst.Fonts) -> None:
        self._folder = folder
        self._fonts = fonts
        for template in _TEMPLATES.glob("*.typ"):
            shutil.copyfile(template, folder / template.name)

    def run(self, job: Job) -> Printed:
        names = list(dict.fromkeys(face.picture for face in job.faces if face.picture))
        files = {name: f"picture{number}" for number, name in enumerate(names)}
        files = {
            name: file for name, file in files.items() if self._copy_picture(job.folder, name, file)
        }
        faces = [evolve(face, picture=files.get(face.picture or "")) for face in job.faces]
        data = _as_json(evolve(job, faces=faces))
        (self._folder / "job.json").write_text(data, "utf-8")
        pages = self._compiler("pages.typ")
        pdf = pages.compile(format="pdf")
        assert isinstance(pdf, bytes)
        return Printed(
            pdf,
            missing_characters=list(
                _missing_glyphs(_characters_to_draw(data), self._compiler("letters.typ"))
            ),
            missing_pictures=[name for name in names if name not in files],
            crowded_cards=list(dict.fromkeys(json.loads(pages.query("<crowded>", field="value")))),
        )

    def _compiler(self, template: str) -> typst.Compiler:
        return typst.Compiler(self._folder / template, root=self._folder, font_paths=self._fonts)

    def _copy_picture(self, folder: Path | None, name: str, file: str) -> bool:
        """Copies a picture in and tries it alone, so that a damaged one does not cost the PDF."""
        path = find_picture(folder, name, _PICTURE_SUFFIXES)
        if path is None:
            return False
        try:
            shutil.copyfile(path, self._folder / file)
            self._compiler("picture.typ").compile(sys_inputs={"file": file})
        except (OSError, typst.TypstError):
            return False
        return True


def _as_json(job: Job) -> str:
    data = asdict(job, filter=exclude("folder")) | {
        "paper": PAPERS[job.paper],
        "mark": _PDF_KEYWORD,
        "across": ACROSS,
        "down": DOWN,
        "smallest": SMALLEST_POINTS,
    }
    return json.dumps(_cleaned(data), ensure_ascii=False)


def _cleaned(data: object) -> object:
    match data:
        case str():
            return printable(" ".join(data.splitlines()))
        case dict():
            return {key: _cleaned(value) for key, value in data.items()}
        case list() | tuple():
            return [_cleaned(item) for item in data]
    return data


def _characters_to_draw(text: str) -> list[str]:
    """Returns the non-ASCII characters that need a glyph: no joiner, space or selector."""
    return [
        letter
        for letter in sorted(set(text))
        if not letter.isascii()
        and unicodedata.category(letter) not in ("Cf", "Zs")
        and not unicodedata.name(letter, "").startswith("VARIATION SELECTOR")
    ]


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
