"""Matches the endings of two versions by their words and by the rule that holds them."""

from collections import Counter
from collections.abc import Hashable, Sequence

from attrs import evolve

from dsl import Document, syntax
from interpreter.lab.diff.matching import DeclaredItem, Matching, heading
from interpreter.lab.playtest.report import EndingShare, PlaytestReport


def with_endings_matched(
    old: PlaytestReport, new: PlaytestReport, matching: Matching, *documents: Document
) -> tuple[PlaytestReport, PlaytestReport]:
    """Gives each old ending the place of the same one in the new version, or else no place."""
    olds, news = zip(*matching.pairs, strict=True)
    before, after = _keyed(old.endings, olds, documents[0]), _keyed(new.endings, news, documents[1])
    endings = tuple(
        evolve(each, file=after[key].file, line=after[key].line)
        if key in after
        else evolve(each, file=None, line=None)
        for key, each in before.items()
    )
    return evolve(old, endings=endings), new


def _keyed(
    endings: Sequence[EndingShare], items: Sequence[DeclaredItem | None], document: Document
) -> dict[Hashable, EndingShare]:
    """Those with the same words in one rule are told apart by their order, and their number."""
    rules = {
        (document.file_of(node.span) if node.span.file else None, node.span.line): number
        for number, item in enumerate(items)
        for node in syntax.walk(item and heading(item.node))
    }
    kinds = {each: (each.key, rules.get((each.file, each.line or 0))) for each in endings}
    in_order, counts = sorted(endings, key=lambda each: each.line or 0), Counter(kinds.values())

    def key(ending: EndingShare) -> Hashable:
        alike = [each for each in in_order if kinds[each] == kinds[ending]]
        return kinds[ending], alike.index(ending), counts[kinds[ending]]

    return {key(each): each for each in endings}
