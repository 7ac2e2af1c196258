"""Joins the sheets of cards and the parts of the booklet into one PDF."""

import io

from attrs import asdict
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, RectangleObject, TextStringObject

from dsl.languages import current_language
from interpreter.publish.print.booklet import booklet_parts
from interpreter.publish.print.job import Job
from interpreter.publish.print.options import MARK
from interpreter.publish.print.sheets import PAPER_SIZES, sheet_of
from interpreter.publish.print.typesetting import Typesetter

POINTS_PER_MM = 72 / 25.4


def as_pdf(job: Job, setter: Typesetter) -> bytes:
    """The cards come first, so that their backs always fall on even pages."""
    options, writer = job.options, PdfWriter()
    sheet = sheet_of(options.paper, options.bleed)
    cards = [face for number, face in job.faces.items() for _ in range(job.deck.counts[number])]
    for part in setter.cards(cards, sheet.as_json(options.backs), "pdf"):
        _append(writer, part)
    if not sheet.marks:  # A print shop reads where to cut from the page itself.
        bleed = options.bleed * POINTS_PER_MM
        for page in writer.pages:
            page.bleedbox = whole = page.mediabox
            page.trimbox = RectangleObject(
                (bleed, bleed, whole.width - bleed, whole.height - bleed)
            )
    sheets = len(writer.pages)
    for rules in booklet_parts(job.booklet) if job.booklet else ():
        place = {"paper": PAPER_SIZES[options.paper], "page": len(writer.pages) - sheets + 1}
        _append(writer, *setter.typeset("booklet.typ", asdict(rules) | place))
    writer.add_metadata({"/Title": job.title, "/Keywords": MARK})
    writer.root_object[NameObject("/Lang")] = TextStringObject(current_language().code)
    # PDF readers then offer to print at actual size.
    writer.create_viewer_preferences()[NameObject("/PrintScaling")] = NameObject("/None")
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()


def _append(writer: PdfWriter, part: bytes) -> None:
    # Closing the reader frees its copy of the pictures, though the writer still refers to it.
    with io.BytesIO(part) as file, PdfReader(file) as reader:
        writer.append(reader)
