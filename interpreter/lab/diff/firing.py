"""Counts how often the lines that an edit touches run, in a copy of each version that is played.

The copy has a quiet track and a measure for each such line. What it adds has no place in the text,
so like the checker's own bookkeeping it changes nothing in play.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from textwrap import shorten
from typing import Any, NamedTuple

from attrs import evolve

from dsl import Document, RulebookError, Span, syntax
from dsl.settings.questions import as_name
from dsl.text.printable import printable
from dsl.text.span import NOWHERE
from interpreter.api.rulebook import MAX_RECEIVED, Rulebook
from interpreter.catalogue import metrics as words
from interpreter.lab.diff.changes import Change
from interpreter.lab.diff.matching import DeclaredItem, Matching
from interpreter.lab.diff.trees import TreeLine, lines, nested_blocks, rewritten, tokens
from interpreter.lab.matches import Match

MAX_COUNTED, MAX_READERS, MAX_QUOTED = 6, 3, 56

_RUN_IN_PLAY = frozenset({"play", "phase", "event", "action", "rule", "trait"})
_READ_BY_NAME = frozenset({"value", "option", "ruling"})
_DECLARED = (syntax.Require, syntax.EndWhen)
"""They stand among statements, but do not run in their turn."""

_RUNNING = (
    *(syntax.Statement, syntax.Offer, syntax.Hook),
    *(syntax.Action, syntax.Phase, syntax.Event, syntax.Play),
)

Sites = tuple[tuple[str, Span], ...]
"""The name of each count, with the line that it counts. A line with a block counts that block."""


class CountedLine(NamedTuple):
    """A line that is counted. `edited` names the change, and a version may lack the line."""

    name: str
    edited: str
    text: str
    old: Span | None
    new: Span | None

    @property
    def quoted(self) -> str:
        return shorten(self.text, MAX_QUOTED, placeholder="…")

    @property
    def label(self) -> str:
        return words.RUNS.format(line=self.quoted)


_Found = tuple[syntax.Node | None, syntax.Node | None]


def counted_lines(
    old: Document, new: Document, matching: Matching, changes: Sequence[Change]
) -> list[CountedLine]:
    """The first edited line of each rule, and the lines that read an edited value or setting."""
    found: dict[tuple[Span | None, ...], CountedLine] = {}
    for change in (each for each in changes if each.edits):
        pairs: Sequence[_Found] = ()
        if change.sort in _RUN_IN_PLAY:
            pairs = _edited_lines(change, matching)
        elif change.sort in _READ_BY_NAME:
            pairs = list(islice(_readers(as_name(change.name), matching), MAX_READERS))
        for before, after in pairs:
            was, now = (each.span if each else None for each in (before, after))
            document, span = (new, now) if now else (old, was)
            assert span is not None
            text = printable(document.line_at(span).strip())
            subject = change.name.strip('"') or (text if change.sort == "rule" else change.sort)
            earlier = sum(each.edited == subject for each in found.values())
            name = f"rule.{subject}" + (f".{earlier + 1}" if earlier else "")
            found.setdefault((was, now), CountedLine(name, subject, text, was, now))
    # Each change has its first line counted before any has its second.
    return sorted(found.values(), key=lambda each: each.name != f"rule.{each.edited}")[:MAX_COUNTED]


def _edited_lines(change: Change, matching: Matching) -> list[_Found]:
    """The first line that both versions have, or else the first that came and that went."""
    items = [each for pair in matching.pairs for each in pair if each]
    edits = [(_running(edit.old, items), _running(edit.new, items)) for edit in change.edits]
    if both := [(old, new) for old, new in edits if old and new]:
        return [both[0]]
    gone, come = (next(filter(None, side), None) for side in zip(*edits, strict=True))
    if isinstance(whole := come or gone, syntax.Declaration):
        # As for a new `require`. The other version may have the rule too.
        pairs = ((old and old.node, new and new.node) for old, new in matching.pairs)
        return [next((each for each in pairs if any(n is whole for n in each)), (gone, come))]
    return [(gone, come)] if whole else []


def _running(node: syntax.Node | None, items: Sequence[DeclaredItem]) -> syntax.Node | None:
    """The line itself, or for a `require` or an `end when`, the one whose block holds it."""
    if not isinstance(node, _DECLARED):
        return node if isinstance(node, _RUNNING) and not isinstance(node, syntax.Answer) else None
    around = (line.node for item in items for line in lines(item.node))
    return next((n for n in around if any(each is node for each in getattr(n, "body", ()))), None)


def _readers(name: str, matching: Matching) -> Iterator[_Found]:
    """The lines that read the name, and then those that read it through more and more values."""
    values = [new for _, new in matching.pairs if new and new.sort == "value"]
    alike = [
        (was.node, now.node)
        for old, new in matching.pairs
        if old and new and new.sort in _RUN_IN_PLAY
        for was, now in zip(lines(old.node), lines(new.node), strict=False)
        if _are_same(was, now, matching) and _running(now.node, ()) is now.node
    ]
    met, names = set[str](), {name}
    while names:
        yield from (each for each in alike if names & _names_in(each[1], False))
        met |= names
        names = {as_name(n.name) for n in values if names & _names_in(n.node, True)} - met


def _names_in(node: syntax.Node, nested: bool) -> set[str]:
    return {t.value for t in tokens(node, nested=nested) if t.sort == "name" and not t.is_wording}


def _are_same(old: TreeLine, new: TreeLine, matching: Matching) -> bool:
    return [each.renamed(matching.renames) for each in old.tokens] == new.tokens


def with_counts(matches: Sequence[Match], lines: Sequence[CountedLine]) -> list[Match]:
    """The old and the new match, counting those lines, unless one stands where no count can."""
    spans = [each.old for each in lines], [each.new for each in lines]
    counted = []
    for match, own in zip(matches, spans, strict=True):
        sites = tuple((line.name, span or NOWHERE) for line, span in zip(lines, own, strict=True))
        try:
            rules = counting(match.rulebook, sites)
            counted.append(Match(rules, match.settings, match.seats, backend=match.backend))
        except RulebookError:
            return list(matches)
    return counted


class CountingRulebook(Rulebook):
    """A rulebook with a measure for each of the sites, which bears its name."""

    def __init__(self, base: Rulebook, sites: Sites) -> None:
        self._base, self._sites = base, sites
        tree = base.document.tree
        tracks = {name: syntax.Name(f"runs#{n}") for n, (name, _) in enumerate(sites)}
        tree = _counting_tree(tree, {span: tracks[name] for name, span in sites if span.is_written})
        added: list[syntax.Declaration] = []
        for name, track in tracks.items():
            added.append(syntax.Track(track, None, syntax.Number(0), None, False, True, None))
            added.append(syntax.Measure(syntax.Text((name,)), track))
        tree = evolve(tree, declarations=(*tree.declarations, *added))
        self._adopt(evolve(base.document, tree=tree))

    def __reduce__(self) -> tuple[Callable[..., Rulebook], Any]:
        return counting, (self._base, self._sites)


@lru_cache(MAX_RECEIVED)
def counting(base: Rulebook, sites: Sites) -> Rulebook:
    return CountingRulebook(base, sites) if sites else base


def _counting_tree(tree: syntax.Rulebook, tracks: Mapping[Span, syntax.Name]) -> Any:
    def count(span: Span) -> syntax.Node:
        return syntax.Assign(tracks[span], "+=", syntax.Number(1))

    def with_count(node: syntax.Node) -> syntax.Node:
        blocks: dict[str, Any] = {}
        for name, block in nested_blocks(node).items():
            made = [count(node.span)] if name == "body" and node.span in tracks else []
            for each in block:
                is_simple = isinstance(each, syntax.Statement) and not hasattr(each, "body")
                made += [count(each.span)] if is_simple and each.span in tracks else []
                made.append(rewritten(each, with_count))
            blocks[name] = _requires_first(made)
        return evolve(node, **blocks) if blocks else node

    return rewritten(tree, with_count)


def _requires_first(block: list[syntax.Node]) -> tuple[syntax.Node, ...]:
    """No count may come before a `require`, which is read before anything has changed."""
    last = max((n for n, each in enumerate(block) if isinstance(each, syntax.Require)), default=-1)
    opening = sorted(block[: last + 1], key=lambda each: not each.span.is_written)
    return *opening, *block[last + 1 :]
