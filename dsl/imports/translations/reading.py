"""Reads the text of a `.po` file with polib. Its header is kept, and never obeyed."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.faults import SourceFault
from dsl.limits import MAX_ENTRIES, MAX_ENTRY_LINES
from dsl.text.source import LINE_END
from dsl.text.span import Span

if TYPE_CHECKING:
    import polib

_QUOTED_LINE = re.compile(
    r'(?:(msgctxt|msgid(?:_plural)?|msgstr(?:\[\d\])?)\s*)?("(?:[^"\\]|\\.)*+")'
)
_OTHER_BREAKS = re.compile("[\x0c\x1c-\x1e]")
_UNSPACED_COMMENT = re.compile(r"#([.,:]?)(?=[^\s.,:|~#])")

# polib opens any text that could be a path, and drops the last entry if a comment follows it.
# A last entry that no path can hold prevents both.
_LAST = "\0"


def read_po(text: str, file: str) -> tuple[polib.POFile, str]:
    """The entries, and the comment after the last. Raises SourceFault at the first faulty line."""
    import polib

    lines = lines_in(text)
    try:
        whole = "\n".join([*_checked(lines, file), f'msgid "{_LAST}"', 'msgstr ""'])
        entries = polib.pofile(whole, encoding="utf-8", wrapwidth=0)
    except (OSError, IndexError) as error:
        found = re.search(r"\(line (\d+)\)", str(error))
        line = min(int(found[1]) if found else 1, len(lines))
        raise SourceFault("bad-translation.order", line_span(lines, line, file)) from None
    return entries, entries.pop().tcomment


def lines_in(text: str) -> list[str]:
    """Unlike a rulebook, a translation keeps its no-break spaces and curly apostrophes."""
    plain = _OTHER_BREAKS.sub(" ", LINE_END.sub("\n", text.removeprefix("\ufeff")))
    whole = plain.encode("utf-8", "replace").decode()  # A save may spell half a surrogate pair.
    return unicodedata.normalize("NFC", whole).rstrip().split("\n")


def line_span(lines: list[str], line: int, file: str) -> Span:
    return Span(line, 1, line, len(lines[line - 1]) + 1, file)


def _checked(lines: list[str], file: str) -> list[str]:
    """polib would take a letter for a missing quote, and is slow on an entry of many lines."""
    checked, entries, length = [], 0, 0
    for number, written in enumerate(lines, 1):
        line = written.strip()
        is_obsolete = line.startswith("#~") and not line.startswith("#~|")
        rest = line[2:].strip() if is_obsolete else line
        if found := _QUOTED_LINE.fullmatch(rest):
            line = " ".join(filter(None, ("#~" * is_obsolete, *found.groups())))
            if found[1] == "msgid":
                entries, length = entries + 1, 0
        elif is_obsolete:
            line = rest and f"# {rest}"
        elif _UNSPACED_COMMENT.match(line):
            line = _UNSPACED_COMMENT.sub(r"#\1 ", line, count=1)
        elif line and not line.startswith("#"):
            raise SourceFault("bad-translation.line", line_span(lines, number, file))
        length += 1
        for count, limit in ((entries - 1, MAX_ENTRIES), (length, MAX_ENTRY_LINES)):
            if count > limit:
                span = line_span(lines, number, file)
                raise SourceFault("bad-translation.large", span, limit=stated(limit))
        checked.append(line)
    return checked
