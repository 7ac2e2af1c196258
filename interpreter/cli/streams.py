"""The standard streams in; streams that accept any text, whatever their encoding, out."""

import codecs
import io
import os
import sys
import unicodedata

_PLAINER = str.maketrans(
    {"“": '"', "”": '"', "«": '"', "»": '"', "–": "-", "—": "-", "─": "-", "·": "-", "→": "->"}
    | {"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE", "ß": "ss", "×": "x"}
)


def tolerate_any_text() -> None:
    codecs.register_error("nearest", _nearest_letters)
    for name, mode, errors in (
        ("stdin", "r", "replace"),
        ("stdout", "w", "nearest"),
        ("stderr", "w", "nearest"),
    ):
        stream = getattr(sys, name)
        if stream is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest_letters(error: UnicodeError) -> tuple[str, int]:
    """A letter that the terminal lacks loses its accent, and only then becomes `?`."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_PLAINER)
    letters = (c for c in unicodedata.normalize("NFKD", lacking) if not unicodedata.combining(c))
    return "".join(letters).encode("ascii", "replace").decode(), error.end
