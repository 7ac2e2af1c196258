"""Decides whether a column of `oui` and `non`, or `true` and `false`, holds truths or texts.

Its cells can be either, so the rules decide: it is text unless they need a truth of it.
"""

from collections.abc import Callable

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.parsing.cells import TRUTH_WORDS
from dsl.settings.values import TRUTHS

_OTHER_WORDS = TRUTH_WORDS.keys() - TRUTHS.keys()
_MAX_TRIED = 12
"""Each column that is tried by itself costs a whole check."""


def truth_columns(
    context: CheckContext, check: Callable[[CheckContext, dict[int, int]], object]
) -> frozenset[str]:
    """The headings of the columns to read as truths. `check` runs the checker on a draft."""
    doubtful = _doubtful(context)
    if not doubtful:
        return frozenset()
    # Every example counts, so that a column is of one sort in all of them and in play.
    examples = {each.line: context.settings.players for each in context.document.outline.examples}

    def tried(truths: frozenset[str]) -> tuple[tuple[int, int], frozenset[str]]:
        draft = context.draft()
        draft.truth_columns = truths
        check(draft, examples)
        errors = sum(fault.severity == "error" for fault in draft.diagnostics)
        return (errors, sum(map(len, draft.example_faults.values()))), truths

    fewest, best = tried(frozenset())
    for toggled in [doubtful, *([name] for name in doubtful[:_MAX_TRIED] if len(doubtful) > 1)]:
        if not any(fewest) and not best:
            break
        errors, truths = tried(best.symmetric_difference(toggled))
        if (errors, len(truths)) < (fewest, len(best)):
            fewest, best = errors, truths
    return best


def _doubtful(context: CheckContext) -> list[str]:
    headings = (
        heading.text
        for table in context.each(syntax.Table)
        for row in table.rows
        for heading, cell in zip(table.headings, row.cells, strict=False)
        if heading.text != "name" and heading.text not in table.notes
        if any(isinstance(x, syntax.Name) and x.text.lower() in _OTHER_WORDS for x in cell.items)
    )
    return list(dict.fromkeys(headings))
