"""Warns of a change to `best(…)` or `worst(…)`, which reads as one but reaches all who are tied."""

from collections.abc import Iterator

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.diagnostics.diagnostic import Diagnostic


def changes_to_ties(context: CheckContext) -> Iterator[Diagnostic]:
    own = (x for x in context.declarations if not (x.span.file or isinstance(x, syntax.Example)))
    for node in syntax.walk(*own):
        match node:
            case syntax.Assign(syntax.Member(syntax.Call(name) as call)) if name.text in (
                "best",
                "worst",
            ) and (call.by or name.text not in context.values):
                yield context.warning(call.span, "tied-best", name=name.text)
