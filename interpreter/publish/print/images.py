"""Draws cards as pictures, and writes a PNG file for each."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from PIL import Image, PngImagePlugin

from dsl.languages import in_every_language
from interpreter.catalogue import printing as words
from interpreter.publish.card_lists import as_csv
from interpreter.publish.print.job import Job
from interpreter.publish.print.options import MARK
from interpreter.publish.print.sheets import single_card
from interpreter.publish.print.typesetting import Typesetter
from interpreter.records.views import Json

PPI = 300
BACK, COPIES = "back.png", "copies.csv"
MAX_NAME_LENGTH = 50

_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*#%\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?= *\.|$)")


def png_names(job: Job) -> list[str]:
    """In the order of `png_files`."""
    return [*_card_names(job.faces.values()), *[BACK] * job.options.backs, COPIES]


def is_copies_list(content: bytes) -> bool:
    return content.startswith(in_every_language(lambda: as_csv([words.COPIES_HEADINGS])))


def png_files(job: Job, setter: Typesetter) -> Iterator[bytes]:
    faces, bleed = list(job.faces.values()), job.options.bleed
    for picture in fronts(setter, faces, bleed, PPI):
        yield as_png(picture, PPI)
    if job.options.backs:
        yield as_png(back(setter, bleed, PPI), PPI)
    names = (face["name"] for face in faces)
    rows = zip(_card_names(faces), names, job.deck.counts.values(), strict=True)
    yield as_csv([words.COPIES_HEADINGS, *rows])


def fronts(
    setter: Typesetter, faces: Sequence[Json], bleed: float, ppi: float
) -> Iterator[Image.Image]:
    return map(_opened, setter.cards(faces, single_card(bleed).as_json(), "png", ppi))


def back(setter: Typesetter, bleed: float, ppi: float) -> Image.Image:
    page = single_card(bleed).as_json(backs=True, fronts=False) | {"faces": [None]}
    return _opened(*setter.typeset("sheets.typ", page, "png", ppi))


def as_png(picture: Image.Image, ppi: float) -> bytes:
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", MARK)
    picture.save(file, "PNG", dpi=(ppi, ppi), pnginfo=notes, compress_level=3)
    return file.getvalue()


def file_stem(name: str) -> str:
    """A name that every system allows for a file, and that needs no escape in a `file:` address."""
    plain = _NOT_IN_NAMES.sub("_", name)[:MAX_NAME_LENGTH].strip(". ")
    return _WINDOWS_DEVICE.sub(r"\1_", plain) or "_"


def _opened(png: bytes) -> Image.Image:
    with Image.open(io.BytesIO(png)) as picture:
        return picture.convert("RGB")


def _card_names(faces: Iterable[Json]) -> Iterator[str]:
    """Each is distinct even on a disk that ignores capitals."""
    taken = {BACK}
    for face in faces:
        stem = file_stem(face["name"])
        names = chain([f"{stem}.png"], (f"{stem} ({number}).png" for number in count(2)))
        name = next(each for each in names if each.casefold() not in taken)
        taken.add(name.casefold())
        yield name
