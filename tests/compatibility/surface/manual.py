"""The names that the manual shows. Only those are promised."""

import re
from functools import cache

from tests.support.manual_pages import PAGES


def is_shown(name):
    return name in _words_in_code()


@cache
def _words_in_code():
    pages = (page for page in PAGES if page.name != "changelog.md" and page.parent.name != "games")
    text = "\n".join(page.read_text("utf-8") for page in pages)
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`\n]+`", text))
    return {*re.findall(r"\w+", code), *re.findall(r"[\w-]+", code)}
