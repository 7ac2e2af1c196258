"""Lists the manual's pages, and extracts their fenced snippets.

A snippet that is not a whole rulebook is followed by the rest of one, in a comment that readers do
not see: `<!-- The tests add:`, the lines, and `-->`.
"""

import re
import shlex
from pathlib import Path
from typing import NamedTuple

import dsl

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
TUTORIALS = {"en": DOCS / "tutorial.md", "fr": DOCS / "fr" / "tutoriel.md"}

_FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```\n(?:<!-- The tests add:\n(.*?)^-->)?")


class Snippet(NamedTuple):
    page: Path
    line: int
    language: str
    text: str
    context: str

    @property
    def name(self):
        return f"{self.page.name}:{self.line}"

    @property
    def source(self):
        """Blank lines in front make a failure's line the page's own."""
        return dsl.Source(self.page.name, "\n" * self.line + self.text + "\n\n" + self.context)


def snippets(page, language=None):
    text = page.read_text("utf-8")
    return [
        Snippet(page, text.count("\n", 0, found.start()) + 1, *found.groups(""))
        for found in _FENCED.finditer(text)
        if language in (None, found[1])
    ]


def commands(*blocks):
    """The arguments of each `cardwright` command in the snippets."""
    lines = (line for block in blocks for line in block.text.splitlines())
    found = (re.fullmatch(r"(?:\$ )?cardwright (.*)", line) for line in lines)
    return [shlex.split(each[1], comments=True) for each in found if each]


def reads_like(shown, printed):
    """Whether `printed` holds the `shown` lines in order, where "…" stands for anything."""
    lines = (".*".join(map(re.escape, line.split("…"))) for line in shown.splitlines())
    wanted = [line for line in lines if line != ".*"]
    remaining = iter(printed.splitlines())
    return all(any(re.fullmatch(line, each) for each in remaining) for line in wanted)
