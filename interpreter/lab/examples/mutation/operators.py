"""Generates a rulebook's mutants. Each is a changed syntax tree, so none needs parsing."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve, field, fields, frozen

from dsl import Span, syntax
from interpreter.catalogue import coverage as coverage_words


def _both_ways(*pairs: tuple[str, str]) -> dict[str, str]:
    return dict(pairs) | {second: first for first, second in pairs}


_BINARY = {
    "comparison": _both_ways(
        ("==", "!="), ("<", "<="), (">", ">="), ("in", "not in"), ("is", "is not")
    ),
    "logic": _both_ways(("and", "or")),
    "arithmetic": _both_ways(("+", "-"), ("*", "/")),
}
_CHANGES = _both_ways(("+=", "-="))
_TRUTHS = _both_ways(("yes", "no"))
_EXTREMES = _both_ways(("min", "max"), ("best", "worst"))
_ANYONE = syntax.Name("anyone")
_DIRECTIONS = {True: "higher", False: "lower"}

_LEFT_ALONE = (syntax.Text, syntax.Row, syntax.Product, syntax.Example, syntax.Nothing)
_RULES = (syntax.Statement, syntax.Hook, syntax.Forbid, syntax.Modifier, syntax.Ignore)
_LINES_OF_A_LIST = (
    syntax.Answer,
    syntax.Offer,
    syntax.ScoreLine,
    syntax.TermLine,
    syntax.BeatsFaces,
    syntax.ComparisonKey,
)

Path = tuple[syntax.Node, ...]


@frozen
class Mutant:
    """One change: the word `old` becomes `new`. With no `old`, a line and its block are dropped.

    `path` leads from the root of the tree to the node that `replacement` replaces.
    """

    operator: str
    old: str
    new: str
    span: Span
    path: Path = field(eq=False, repr=False)
    replacement: syntax.Node | None = field(eq=False, repr=False)

    @property
    def declaration(self) -> syntax.Declaration:
        """The innermost declaration that the mutant changes."""
        blocks = (syntax.Variant, syntax.Rulebook)
        return next(
            node
            for parent, node in zip(self.path[-2::-1], self.path[::-1], strict=False)
            if isinstance(node, syntax.Declaration)
            and (not isinstance(node, syntax.Statement) or isinstance(parent, blocks))
        )

    def tree(self) -> syntax.Rulebook:
        changed = self.replacement
        for parent, child in zip(self.path[-2::-1], self.path[::-1], strict=False):
            changed = _replaced(parent, child, changed)
        assert isinstance(changed, syntax.Rulebook)
        return changed


def mutants_of(tree: syntax.Rulebook, lines: Sequence[range] | None = None) -> list[Mutant]:
    """The mutants, or those on `lines`, in order. Tables, texts, examples and imports have none."""
    wanted = (m for m in _mutants((tree,)) if not lines or any(m.span.line in n for n in lines))
    return sorted(wanted, key=lambda mutant: (mutant.span.line, mutant.span.column))


def _mutants(path: Path) -> Iterator[Mutant]:
    parent = path[-1]
    for node in {id(child): child for child in syntax.children(parent)}.values():
        if isinstance(node, _LEFT_ALONE) or node.span.file:
            continue
        here = (*path, node)
        if _can_be_dropped(node, parent):
            yield Mutant("dropped-line", "", "", node.span, here, None)
        for operator, old, new, replacement in _changes(node):
            yield Mutant(operator, old, new, node.span, here, replacement)
        yield from _mutants(here)


def _can_be_dropped(node: syntax.Node, parent: syntax.Node) -> bool:
    """A block may be left with nothing to do, but a value or a menu needs a line."""
    if isinstance(node, _LINES_OF_A_LIST):
        return sum(isinstance(each, _LINES_OF_A_LIST) for each in syntax.children(parent)) > 1
    return isinstance(node, _RULES)


def _changes(node: syntax.Node) -> Iterator[tuple[str, str, str, syntax.Node]]:
    match node:
        case syntax.Number(value):
            yield "number", str(value), str(value + 1), evolve(node, value=value + 1)
        case syntax.Name(word) if word in _TRUTHS:
            yield "truth", word, _TRUTHS[word], evolve(node, text=_TRUTHS[word])
        case syntax.Unary("not", operand):
            yield "logic", "not", "", operand
        case syntax.Binary(operator=word):
            for operator, swaps in _BINARY.items():
                if word in swaps:
                    yield operator, word, swaps[word], evolve(node, operator=swaps[word])
        case syntax.Assign(operator=word) if word in _CHANGES:
            yield "arithmetic", word, _CHANGES[word], evolve(node, operator=_CHANGES[word])
        case syntax.Call(name) if name.text in _EXTREMES:
            opposite = evolve(name, text=_EXTREMES[name.text])
            yield "direction", name.text, opposite.text, evolve(node, name=opposite)
        case syntax.Require(afterwards=True):
            yield "timing", "afterwards", "", evolve(node, afterwards=False)
        case syntax.Period(name, since) if since or name.text != "game":
            whole = evolve(node, name=evolve(name, text="game"), since=False)
            yield "timing", f"{'since' if since else 'this'} {name.text}", "this game", whole
        case syntax.During(name):
            yield "timing", f"during {name.text}", "yes", syntax.Name("yes", span=node.span)
        case syntax.Trigger():
            yield from _wider_triggers(node)
        case syntax.Did(doer) if doer != _ANYONE:
            word = doer.text if isinstance(doer, syntax.Name) else coverage_words.DOER
            yield "subject", word, "anyone", evolve(node, doer=evolve(_ANYONE, span=doer.span))
        case syntax.ComparisonKey(higher):
            words = _DIRECTIONS[higher], _DIRECTIONS[not higher]
            yield "direction", *words, evolve(node, higher=not higher)


def _wider_triggers(node: syntax.Trigger) -> Iterator[tuple[str, str, str, syntax.Node]]:
    if node.doer and node.doer != "anyone":
        yield "subject", node.doer, "", evolve(node, doer=None)
    if node.whose:
        yield "subject", node.whose, "", evolve(node, whose=None)
    if node.causes:
        yield "subject", "by", "", evolve(node, causes=())
    if node.during:
        yield "timing", "during", "", evolve(node, during=())


def _replaced(parent: syntax.Node, old: syntax.Node, new: syntax.Node | None) -> syntax.Node:
    """Replaces a child in every field: the 3 of `choose 3 cards` is both minimum and maximum."""
    changes: dict[str, Any] = {}
    for attribute in fields(type(parent)):
        held = getattr(parent, attribute.name)
        if held is old:
            changes[attribute.alias] = new
        elif isinstance(held, tuple) and any(item is old for item in held):
            items = (new if item is old else item for item in held)
            changes[attribute.alias] = tuple(item for item in items if item is not None)
    return evolve(parent, **changes)
