"""The Source of a rulebook: its text, cleaned of what word processors add."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen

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
    are bundled ones, or in its `folder`, where an editor's `unsaved` texts stand in for the files
    of those names. `typed` is the text as it was given, from which any rewrite must start, and
    `encoding` is that of the file that it was read from.
    """

    name: str
    typed: str = field(alias="text", eq=False, repr=False)
    attachments: Mapping[str, str] | None = field(default=None, hash=False, repr=False)
    folder: Path | None = field(default=None, kw_only=True)
    unsaved: Mapping[str, str] = field(factory=dict, kw_only=True, hash=False, repr=False)
    translations: Mapping[str, str] | None = field(
        default=None, kw_only=True, hash=False, repr=False
    )
    """By language, the text of a `.po` file that stands for those in the folder."""
    encoding: str = field(default="utf-8", kw_only=True, eq=False, repr=False)
    text: str = field(init=False, repr=False)

    @text.default
    def _cleaned(self) -> str:
        return clean(self.typed)
