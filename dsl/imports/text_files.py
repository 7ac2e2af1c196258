"""Reads a text file in the encoding that it was saved in, and encodes text to replace it."""

import codecs
import os
import re
from pathlib import Path
from typing import Any

from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.diagnostic import Diagnostic, RulebookError, diagnose
from dsl.limits import MAX_FILE_BYTES, Limit
from dsl.text.reasons import os_reason
from dsl.text.source import Source
from dsl.text.span import NOWHERE, Span

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252"),
)
_LINE_END = re.compile("(\r\r?\n|[\r\n])")
_DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"%PDF-", b"{\\rtf", b"\xd0\xcf\x11\xe0")


def read(path: str | os.PathLike[str], most_bytes: Limit = MAX_FILE_BYTES) -> Source:
    """Reads a text file. Raises RulebookError if it is no text file, or cannot be read."""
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
        raise _unreadable(name, "refused", reason=os_reason(error)) from None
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
    text = _with_line_ends(earlier, text)
    if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):  # Python writes little-endian.
        text, encoding = f"\ufeff{text}", f"{encoding}-be"
    # Plain ASCII is in every encoding, so its first accent is free to be UTF-8.
    return text.encode("utf-8" if encoding == "cp1252" and earlier.isascii() else encoding)


def _with_line_ends(earlier: str, text: str) -> str:
    """Each line keeps its own end: Excel ends a row with CR LF, and a line in a cell with LF."""
    pieces = _LINE_END.split(earlier)
    old, old_ends = pieces[::2], pieces[1::2]
    usual = next((end for end in ("\r\n", "\n", "\r") if end in old_ends), "\n")
    if set(old_ends) <= {usual}:
        return text.replace("\n", usual)
    from difflib import SequenceMatcher

    new = text.split("\n")
    ends = [usual] * len(new)
    for _, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if stop - start == last - first:
            ends[first:last] = [*old_ends[start:stop], usual][: last - first]
    mixed = "".join(map(str.__add__, new, [*ends[:-1], ""]))
    # A lone CR before an empty line would join its LF.
    return mixed if _LINE_END.split(mixed)[::2] == new else text.replace("\n", usual)


def encoding_warnings(source: Source, rulebook: str, file: str = "") -> list[Diagnostic]:
    """Warns at the first accent of a file in Windows-1252, an encoding that is only a guess.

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
