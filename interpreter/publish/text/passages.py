"""A passage of a game's rules in plain text, which each kind of page lays out in its own way."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from dsl import syntax
from dsl.describing import Describer
from dsl.text.spelling import titled


@frozen
class Passage:
    """A paragraph that opens with its `title`, if it has one, then a table if there are `rows`."""

    title: str = ""
    text: str = ""
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


def tabled(
    title: str, text: str, headings: Iterable[str], rows: Sequence[Sequence[str]]
) -> Passage:
    """Makes a passage without its empty columns. A table of names alone becomes a sentence."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    if len(columns) < 2:
        return Passage(title, f"{text} {', '.join(row[0] for row in rows)}.".lstrip())
    kept_headings, *kept_rows = zip(*columns, strict=True)
    return Passage(title, text, kept_headings, kept_rows)


def shown_title(game: Describer, name: syntax.Name | str, sort: str) -> str:
    """A name of that sort, translated and with a capital."""
    shown = game.words.name(name.replace("_", " ") if isinstance(name, str) else name.shown, sort)
    return titled(shown)
