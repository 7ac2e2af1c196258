"""Reads text files, and cleans their text of what word processors add."""

import codecs
import os
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import field, frozen

from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.diagnostic import Diagnostic, RulebookError, diagnose
from dsl.limits import MAX_FILE_BYTES, Limit
from dsl.text.span import NOWHERE, Span

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252"),
)
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")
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
    are bundled ones, or in its `folder`. `typed` is the text as it was given, from which any
    rewrite must start, and `encoding` is that of the file that it was read from.
    """

    name: str
    typed: str = field(alias="text", eq=False, repr=False)
    attachments: Mapping[str, str] | None = field(default=None, hash=False, repr=False)
    folder: Path | None = field(default=None, kw_only=True)
    encoding: str = field(default="utf-8", kw_only=True, eq=False, repr=False)
    text: str = field(init=False, repr=False)

    @text.default
    def _cleaned(self) -> str:
        return clean(self.typed)


def read(path: str | os.PathLike[str], most_bytes: Limit = MAX_FILE_BYTES) -> Source:
    """Raises RulebookError if `path` is not a text file that can be read."""
    name = os.fspath(path)
    text, encoding = decode(name, _read_bytes(name, most_bytes))
    return Source(name, text, folder=Path(name).absolute().parent, encoding=encoding)


def _read_bytes(name: str, most_bytes: Limit) -> bytes:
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
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise _unreadable(name, "document")
    return data


def decode(name: str, data: bytes) -> tuple[str, str]:
    """The text of a file, and its encoding. Raises RulebookError if it is not text."""
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, compat_names=False
    )
    encoding = found["encoding"]
    if encoding is None:
        raise _unreadable(name, "binary")
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError:
        raise _unreadable(name, "encoding") from None


def encode_like(path: Path, text: str) -> bytes:
    """`text`, in the encoding and with the line ends of the file that it is to replace.

    Raises UnicodeEncodeError if that encoding lacks one of its characters.
    """
    data = _read_bytes(os.fspath(path), MAX_FILE_BYTES)
    earlier, encoding = decode(os.fspath(path), data)
    line_end = next((end for end in ("\r\n", "\n", "\r") if end in earlier), "\n")
    text = text.replace("\n", line_end)
    if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):  # Python writes little-endian.
        text, encoding = f"\ufeff{text}", f"{encoding}-be"
    # Plain ASCII is in every encoding, so its first accent is free to be UTF-8.
    return text.encode("utf-8" if encoding == "cp1252" and earlier.isascii() else encoding)


def encoding_warnings(source: Source, rulebook: str, file: str = "") -> list[Diagnostic]:
    """Nothing tells Windows-1252 from its siblings for sure, so its first accent is shown.

    `file` names the source, if it is one that the rulebook brings in.
    """
    if source.encoding.startswith("utf"):
        return []
    for number, line in enumerate(source.text.split("\n"), 1):
        if found := re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", line):
            span = Span(number, found.start() + 1, number, found.end() + 1, file)
            return [diagnose(rulebook, span, "unreadable-file.not-unicode", word=found[0])]
    return []


def _unreadable(name: str, why: str, **details: Any) -> RulebookError:
    return RulebookError([diagnose(name, NOWHERE, f"unreadable-file.{why}", **details)])
