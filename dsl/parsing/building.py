"""Builds syntax nodes from a parse tree.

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
from dsl.parsing.automaton import ParseTree
from dsl.parsing.tokens import Hole, Token
from dsl.text.span import Span, between


class BuildSite(NamedTuple):
    """What a builder is given: the node's span, the report, and readers for holes and rows."""

    span: Span
    report: FaultReport
    read_hole: Callable[[Hole], syntax.Expression]
    read_row: Callable[[Token], syntax.Row]


class Description(NamedTuple):
    """A line of text that will become the description of the declaration that it opens."""

    text: syntax.Text


Builder = Callable[..., Any]
"""Takes a BuildSite and a rule's children."""


_Function = TypeVar("_Function", bound=Builder)


class Builders(dict[str, Builder]):
    """Builders by the name of their rule."""

    def add(self, function: _Function) -> _Function:
        self[function.__name__.rstrip("_")] = function
        return function


def into(node: type[syntax.Node], *names: str, **fixed: object) -> Builder:
    """A builder that puts a rule's children in the fields `names`, and sets the `fixed` ones."""

    def builder(site: BuildSite, *children: Any) -> syntax.Node:
        values: dict[str, Any] = dict(zip(names, children, strict=False), **fixed)
        return node(**values, span=site.span)

    return builder


def build(root: ParseTree, builders: dict[str, Builder], site: BuildSite) -> Any:
    """Builds children first, with no recursion, however deep the tree."""
    _, report, read_hole, read_row = site
    open_trees: list[tuple[ParseTree, Iterator[Any], list[Any]]] = [(root, _children(root), [])]
    while True:
        tree, waiting, built = open_trees[-1]
        for child in waiting:
            if type(child) is ParseTree:
                # The children of a rule whose name starts with `_` are its parent's.
                is_inline = child.rule.name[0] == "_"
                open_trees.append((child, _children(child), built if is_inline else []))
                break
            built.append(child)
        else:
            open_trees.pop()
            name = tree.rule.name
            if name[0] == "_":
                continue
            span = tree.last if tree.first is tree.last else between(*tree[2:])
            node = _make(name, built, builders, BuildSite(span, report, read_hole, read_row))
            if not open_trees:
                return node
            open_trees[-1][2].append(node)


def _children(tree: ParseTree) -> Iterator[Any]:
    return iter([None if at is None else tree.symbols[at] for at in tree.rule.kept])


def _make(name: str, children: list[Any], builders: dict[str, Builder], site: BuildSite) -> Any:
    builder = builders.get(name) or _plain_builder(name)
    made = node_class(name) or builder.__annotations__.get("return")
    if not (isinstance(made, type) and issubclass(made, syntax.Declaration)):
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

    def construct(site: BuildSite, *children: Any) -> syntax.Node:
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


def _words_or_items(_: BuildSite, *children: Any) -> str | tuple[Any, ...]:
    if children and all(isinstance(child, Token) for child in children):
        return " ".join(child.text for child in children)
    return children
