"""Has each bundled rulebook parsed once in a process, and not by every test that loads it."""

from functools import cache, wraps
from pathlib import Path

import dsl
from dsl.languages import current_language

BUNDLED = Path(__file__).resolve().parents[2] / "rulebooks"


def install():
    """A document never changes, nor do the bundled files. Each load still compiles its own."""
    parse, sources = dsl.parse, {str(path): dsl.read(path) for path in BUNDLED.rglob("*.rules")}
    parse_once = cache(lambda name, language: parse(sources[name]))

    @wraps(parse)
    def cached(source, *more, **named):
        if more or named or source != sources.get(source.name):
            return parse(source, *more, **named)
        return parse_once(source.name, current_language().code)

    dsl.parse = cached
