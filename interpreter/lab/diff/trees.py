"""Reads a syntax tree as tokens or lines, and copies it with some nodes replaced.

None of this depends on layout or comments, so two versions of a rulebook can be compared by it.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple

from attrs import evolve, fields

from dsl import syntax
from dsl.settings.questions import as_name

_FOR_READERS = frozenset({"description", "title", "label", "prompt", "reason", "text", "named"})
"""The fields whose texts no rule reads. A text anywhere else may name a card."""

_LINES = (
    syntax.Declaration,
    syntax.Statement,
    syntax.Step,
    syntax.Offer,
    syntax.ScoreLine,
    syntax.TermLine,
    syntax.BeatsFaces,
    syntax.ComparisonKey,
)

Renames = Mapping[str, str]
"""New names by old, spelt with `_`."""


class TreeToken(NamedTuple):
    """A token of a tree. A `mark` is a keyword, a number or a bracket.

    `is_wording` is true inside a text that only people read.
    """

    sort: Literal["mark", "name", "text"]
    value: str
    is_wording: bool = False

    def renamed(self, renames: Renames) -> "TreeToken":
        if self.sort == "mark":
            return self
        return self._replace(value=renames.get(self.value, self.value))


class TreeLine(NamedTuple):
    """A node that a designer writes on one line. `place` is the path of blocks that lead to it."""

    node: syntax.Node
    place: tuple[str, ...]

    @property
    def tokens(self) -> list[TreeToken]:
        return list(tokens(self.node, nested=False))

    @property
    def numbers(self) -> list[int]:
        """The numbers of its lines in the file. It may be continued, or have texts under it."""
        blocks = nested_blocks(self.node)
        inner = {id(each) for block in blocks.values() for each in block}
        own = syntax.walk(*(each for each in syntax.children(self.node) if id(each) not in inner))
        written = {each.span.line for each in own if each.span.is_written}
        return sorted({self.node.span.line, *written})


def _parts(node: syntax.Node) -> Iterator[tuple[str, Any]]:
    return ((each.name, getattr(node, each.name)) for each in fields(type(node)) if each.eq)


def nested_blocks(node: syntax.Node) -> dict[str, tuple[syntax.Node, ...]]:
    return {
        name: held
        for name, held in _parts(node)
        if isinstance(held, tuple) and held and isinstance(held[0], _LINES)
    }


def tokens(held: object, *, nested: bool = True, is_wording: bool = False) -> Iterator[TreeToken]:
    """Yields the tokens of a tree. Without `nested`, the blocks under a line are left out."""
    match held:
        case syntax.Name(text):
            yield TreeToken("name", as_name(text), is_wording)
        case syntax.Text(parts):
            for part in parts:
                if isinstance(part, str):
                    yield TreeToken("text", as_name(part), is_wording)
                else:
                    yield from tokens(part, is_wording=is_wording)
        case syntax.Cell(items=items):
            yield from tokens(items)
        case syntax.Node():
            yield TreeToken("mark", type(held).__name__, is_wording)
            skipped = () if nested else nested_blocks(held)
            for name, part in _parts(held):
                if name not in skipped and part is not None and part != ():
                    for_readers = is_wording or name in _FOR_READERS
                    yield TreeToken("mark", name, for_readers)
                    yield from tokens(part, is_wording=for_readers)
            yield TreeToken("mark", "end", is_wording)
        case tuple():
            for item in held:
                yield from tokens(item, is_wording=is_wording)
        case _:
            yield TreeToken("mark", repr(held), is_wording)


def lines(node: syntax.Node, place: tuple[str, ...] = ()) -> Iterator[TreeLine]:
    yield TreeLine(node, place)
    for name, block in nested_blocks(node).items():
        for each in block:
            yield from lines(each, (*place, name))


def rewritten(node: Any, rewrite: Callable[[syntax.Node], syntax.Node | None]) -> Any:
    """A copy of a tree. `rewrite` returns a node to keep it, another to replace it, or None."""
    if (other := rewrite(node)) is None or other is not node:
        return other
    changes: dict[str, Any] = {}
    for name, held in _parts(node):
        if isinstance(held, syntax.Node):
            changes[name] = rewritten(held, rewrite)
        elif isinstance(held, tuple):
            items = (rewritten(x, rewrite) if isinstance(x, syntax.Node) else x for x in held)
            changes[name] = tuple(item for item in items if item is not None)
    return evolve(node, **changes) if changes else node


def with_new_names(node: syntax.Node, renames: Renames) -> Any:
    def rename(part: syntax.Node) -> syntax.Node:
        if isinstance(part, syntax.Name) and as_name(part.text) in renames:
            return evolve(part, text=renames[as_name(part.text)])
        if isinstance(part, syntax.Text) and as_name(part.shown) in renames:
            return evolve(part, parts=(renames[as_name(part.shown)].replace("_", " "),))
        return part

    return rewritten(node, rename)
