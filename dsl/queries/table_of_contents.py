"""A rulebook's table of contents: each declaration, with those inside it."""

from collections.abc import Iterable
from typing import NamedTuple

from dsl import syntax
from dsl.document import Document
from dsl.queries.symbols import noun_of
from dsl.text.span import Span, opening

_UNLISTED = (syntax.Broken, syntax.Language, syntax.Require, syntax.Look)


class Heading(NamedTuple):
    """One line of the contents. A declaration that has no name goes by its first line."""

    name: str
    noun: str
    name_span: Span
    span: Span
    children: list["Heading"]


def contents(document: Document) -> list[Heading]:
    return _headings(document.tree.declarations, document)


def _headings(declarations: Iterable[syntax.Declaration], document: Document) -> list[Heading]:
    own = (each for each in declarations if not (each.span.file or isinstance(each, _UNLISTED)))
    return [_heading(each, document) for each in own]


def _heading(node: syntax.Declaration, document: Document) -> Heading:
    held = (getattr(node, field, ()) for field in ("declarations", "members", "rules"))
    children = _headings((each for inner in held for each in inner), document)
    name = next(filter(None, (getattr(node, x, None) for x in ("card", "name", "title"))), None)
    if name is not None and name.shown.strip():
        text = name.text if isinstance(name, syntax.Name) else name.shown
        return Heading(text, noun_of(node), name.span, node.span, children)
    start = opening(node.span, 0)
    return Heading(document.line_at(start).strip(), noun_of(node), start, node.span, children)
