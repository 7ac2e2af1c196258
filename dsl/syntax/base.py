"""What every part of the syntax tree shares: nodes, names, texts and the mark of a broken line."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import field, frozen

from dsl.syntax.walking import held_by, parents_first
from dsl.text.span import NOWHERE, Span


@frozen
class Node:
    """A syntax node. Spans do not count in equality, so two layouts give equal trees."""

    span: Span = field(default=NOWHERE, kw_only=True, eq=False, repr=False)


class Expression(Node):
    __slots__ = ()


class Statement(Node):
    __slots__ = ()


class Step(Node):
    """A line of an example."""

    __slots__ = ()


Block = tuple[Statement, ...]


@frozen
class Name(Expression):
    """A word as written, in NFC. `yes`, `no`, `none`, `me` and `it` are names like any other."""

    text: str

    @property
    def shown(self) -> str:
        """The name as a player reads it."""
        return self.text.replace("_", " ")


@frozen
class Text(Expression):
    """A quoted text: `"{me} takes {count(pile)} cards."` `written` is what the quotes hold."""

    parts: tuple[str | Expression, ...]
    written: str = field(default="", eq=False, repr=False)

    @property
    def plain(self) -> str | None:
        """The words of a text that holds no `{…}`."""
        words = [part for part in self.parts if isinstance(part, str)]
        return "".join(words) if len(words) == len(self.parts) else None

    @property
    def holes(self) -> list[Expression]:
        return [part for part in self.parts if not isinstance(part, str)]

    @property
    def pieces(self) -> list[str]:
        """The words before, between and after its holes."""
        pieces = [""]
        for part in self.parts:
            if isinstance(part, str):
                pieces[-1] += part
            else:
                pieces.append("")
        return pieces

    @property
    def shown(self) -> str:
        """The text for a reader, where nothing can be evaluated: each `{…}` stays as written."""
        plain = self.plain
        return self.written if plain is None else plain


@frozen
class ConditionalText(Text):
    """A line of a description that holds under some settings only: `"…" if mode == poker`."""

    condition: Expression = field(kw_only=True)


@frozen
class Declaration(Node):
    """A declaration. `description` holds the texts that open its block."""

    description: tuple[Text, ...] = field(default=(), kw_only=True, repr=False)


@frozen
class Broken(Declaration, Statement, Step, Expression):
    """A line, or a `{…}`, whose fault has been reported. It covers the lines under it too.

    `keyword` is its first word. `words` are all its words: it may have declared or used any.
    """

    keyword: str
    words: frozenset[str]


@frozen
class Comment(Node):
    """A comment. `text` starts with the `#`."""

    text: str


def children(node: Node) -> Iterator[Node]:
    """The nodes that `node` holds directly, in the order of its fields."""
    return iter(held_by(node, Node))


def walk(*roots: Node | None) -> Iterator[Node]:
    """Each root and all that it holds, parents first."""
    return parents_first(roots, Node)
