"""A file as people really save it in, clean text out."""

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import field, frozen

from dsl.catalogue.limits import stated
from dsl.diagnostics import RulebookError, diagnose
from dsl.limits import MOST_FILE_BYTES, Limit
from dsl.span import NOWHERE, Span

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # It starts like the mark of UTF-16, so it comes first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LATIN = re.compile("[\xa0-\u017f\u2010-\u2026]")
LINE_END = re.compile("\r\r?\n|[\r\x0b\x85\u2028\u2029]")

# What a word processor puts in place of what was typed, and what it adds unseen.
_AS_TYPED = {
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u205f\u3000", " "),
    **dict.fromkeys("\u2212\u2010\u2011", "-"),
    **dict.fromkeys("\u2018\u2019", "'"),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\xad\x0c\x1a", ""),
}
# Half a surrogate pair, which JSON and YAML can spell, could never be written to a file.
_RETYPED = re.compile(f"[{''.join(_AS_TYPED)}\ud800-\udfff]")


def clean(text: str) -> str:
    """`text` in NFC, with plain line ends, spaces, hyphens and apostrophes."""
    lines = LINE_END.sub("\n", text)
    as_typed = _RETYPED.sub(lambda found: _AS_TYPED.get(found[0], "\ufffd"), lines)
    return unicodedata.normalize("NFC", as_typed)


@frozen
class Source:
    """A rulebook's text, cleaned, and the name by which diagnostics call it.

    The files that it brings in come from `attachments`, by name, if it has those. Otherwise they
    are bundled ones, or in its `folder`.
    """

    name: str
    text: str = field(converter=clean, repr=False)
    attachments: Mapping[str, str] | None = field(default=None, hash=False, repr=False)
    folder: Path | None = field(default=None, kw_only=True)


def read(path: str | os.PathLike[str], most_bytes: Limit = MOST_FILE_BYTES) -> Source:
    """Raises RulebookError if `path` is not a text file that can be read."""
    name = os.fspath(path)
    return Source(name, read_typed(name, most_bytes), folder=Path(name).absolute().parent)


def read_typed(name: str, most_bytes: Limit = MOST_FILE_BYTES) -> str:
    """As `read`, but the text alone and not cleaned, for whatever will write it back."""
    if os.path.isdir(name):
        raise _unreadable(name, "folder")
    try:
        with Path(name).open("rb") as file:
            data = file.read(most_bytes + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise _unreadable(name, "missing") from None
    except OSError as error:
        raise _unreadable(name, "refused", reason=error.strerror) from None
    if len(data) > most_bytes:
        raise _unreadable(name, "large", limit=stated(most_bytes))
    return _decode(name, data)


def _decode(name: str, data: bytes) -> str:
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise _unreadable(name, "document")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if _CONTROL.search(data.decode(encoding, "ignore")) or not encoding.startswith("utf-8"):
            raise _unreadable(name, "binary") from None
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _unreadable(name, "mixed", Span(line, 1, line, 1)) from None
    if "\x00" in text or len(_CONTROL.findall(text)) > len(text) // 20:
        raise _unreadable(name, "binary")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Keywords and spaces are ASCII, so UTF-16 shows as zeros in every other byte.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    # By chance, Windows-1252 forms a few letters of UTF-8, but hardly ever Latin ones. A file that
    # holds both would be misread in silence under either, so it is left to fail as UTF-8.
    text = data.decode("utf-8", "replace")
    damaged = text.count("\N{REPLACEMENT CHARACTER}")
    sound = len(re.findall("[^\x00-\x7f\ufffd]", text)) + 10 * len(_LATIN.findall(text))
    return "cp1252" if damaged > sound else "utf-8"


def _unreadable(name: str, why: str, span: Span = NOWHERE, **details: Any) -> RulebookError:
    return RulebookError([diagnose(name, span, f"unreadable-file.{why}", **details)])
