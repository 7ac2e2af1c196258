"""A parsed phrase in, its syntax node out.

A grammar rule builds the node class of its name from its children, in order. A rule with no class
gives its keywords as a string, or else its children as a tuple. The exceptions are in
`statement_builders.py` and `declaration_builders.py`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_origin

from attrs import evolve, fields

from dsl import syntax
from dsl.diagnostics.faults import FaultReport
from dsl.parsing.automaton import Phrase
from dsl.parsing.tokens import Hole, Token
from dsl.text.span import Span, between


class Site(NamedTuple):
    """Where a node is being built, and the means to read what a single token holds."""

    span: Span
    report: FaultReport
    read_hole: Callable[[Hole], syntax.Expression]
    read_row: Callable[[Token], syntax.Row]


class Description(NamedTuple):
    """A line of text on its way to the declaration that it opens."""

    text: syntax.Text


Builder = Callable[..., Any]
"""Takes a Site and a rule's children."""


_Function = TypeVar("_Function", bound=Builder)


class Builders(dict[str, Builder]):
    """Builders by the name of their rule."""

    def add(self, function: _Function) -> _Function:
        self[function.__name__.rstrip("_")] = function
        return function


def build(root: Phrase, builders: dict[str, Builder], site: Site) -> Any:
    """Builds children first, with no recursion, however deep the phrase."""
    _, report, read_hole, read_row = site
    open_phrases: list[tuple[Phrase, Iterator[Any], list[Any]]] = [(root, _children(root), [])]
    while True:
        phrase, waiting, built = open_phrases[-1]
        for child in waiting:
            if type(child) is Phrase:
                # The children of a rule whose name starts with `_` are its parent's.
                is_inline = child.rule.name[0] == "_"
                open_phrases.append((child, _children(child), built if is_inline else []))
                break
            built.append(child)
        else:
            open_phrases.pop()
            name = phrase.rule.name
            if name[0] == "_":
                continue
            span = phrase.last if phrase.first is phrase.last else between(*phrase[2:])
            node = _make(name, built, builders, Site(span, report, read_hole, read_row))
            if not open_phrases:
                return node
            open_phrases[-1][2].append(node)


def _children(phrase: Phrase) -> Iterator[Any]:
    return iter([None if at is None else phrase.symbols[at] for at in phrase.rule.kept])


def _make(name: str, children: list[Any], builders: dict[str, Builder], site: Site) -> Any:
    builder = builders.get(name) or _plain_builder(name)
    if not issubclass(node_class(name) or object, syntax.Declaration):
        return builder(site, *children)
    description: list[syntax.Text] = []
    node = builder(site, *_without_description(children, description))
    return evolve(node, description=tuple(description)) if description else node


def _without_description(items: Any, description: list[syntax.Text]) -> Iterator[Any]:
    for item in items:
        if isinstance(item, Description):
            description.append(item.text)
        elif type(item) is tuple:
            yield tuple(_without_description(item, description))
        else:
            yield item


@cache
def node_class(rule: str) -> type[syntax.Node] | None:
    found = getattr(syntax, rule.title().replace("_", ""), None)
    return found if isinstance(found, type) and issubclass(found, syntax.Node) else None


@cache
def _plain_builder(rule: str) -> Builder:
    made = node_class(rule)
    if made is None:
        return _words_or_items
    readers = [_reader(field.type) for field in fields(made) if not field.kw_only]

    def construct(site: Site, *children: Any) -> syntax.Node:
        # Fields beyond the last child have defaults.
        values = [read(child) for read, child in zip(readers, children, strict=False)]
        return made(*values, span=site.span)

    return construct


def _reader(annotation: object) -> Callable[[Any], Any]:
    """Turns a child, which is None for a part left out, into a field's value."""
    if annotation is bool:
        return bool
    if get_origin(annotation) is tuple:
        return lambda child: child or ()
    if annotation in (int, "int"):
        return lambda child: int(child.text)
    return lambda child: child.text if isinstance(child, Token) else child


def _words_or_items(_: Site, *children: Any) -> str | tuple[Any, ...]:
    if children and all(isinstance(child, Token) for child in children):
        return " ".join(child.text for child in children)
    return children
