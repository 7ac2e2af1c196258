"""Typesets the cards and the booklet as a PDF, and reports what could not be printed well.

A rulebook's words reach Typst only as JSON data, so they can never become markup or code.
"""

import json
import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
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
    # Typst runs in a temporary folder, so that no link in an SVG can reach a user's files.
    with TemporaryDirectory() as folder:
        try:
            return _typeset_in(Path(folder), job, fonts or typst.Fonts())
        except typst.TypstError as error:
            raise TypesettingError(error.message) from None


def _typeset_in(root: Path, job: Job, fonts: typst.Fonts) -> Printed:
    def compiler(template: str) -> typst.Compiler:
        return typst.Compiler(root / template, root=root, font_paths=fonts)

    for template in _TEMPLATES.glob("*.typ"):
        shutil.copyfile(template, root / template.name)
    names = list(dict.fromkeys(face.picture for face in job.faces if face.picture))
    files = {}
    for number, name in enumerate(names):
        if path := find_picture(job.folder, name, _PICTURE_SUFFIXES):
            # Each is tried alone, so that a damaged one does not cost the PDF.
            with suppress(OSError, typst.TypstError):
                copy = shutil.copyfile(path, root / f"picture{number}")
                compiler("picture.typ").compile(sys_inputs={"file": copy.name})
                files[name] = copy.name
    faces = [evolve(face, picture=files.get(face.picture or "")) for face in job.faces]
    data = _as_json(evolve(job, faces=faces))
    (root / "job.json").write_text(data, "utf-8")
    pages = compiler("pages.typ")
    pdf = pages.compile(format="pdf")
    assert isinstance(pdf, bytes)
    return Printed(
        pdf,
        missing_characters=list(_missing_glyphs(_needing_glyphs(data), compiler("letters.typ"))),
        missing_pictures=[name for name in names if name not in files],
        crowded_cards=list(dict.fromkeys(json.loads(pages.query("<crowded>", field="value")))),
    )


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


def _needing_glyphs(text: str) -> list[str]:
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
