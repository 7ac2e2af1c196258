"""Warns of a `where` or a `by` that never reads its item, because a bare name means something else.

In `sort my hand by rank`, a parameter called `rank` is read in place of each card's rank.
"""

from collections.abc import Iterator
from typing import cast

from dsl import typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.walks import locals_read
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.syntax.walking import held_by


def unread_items(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if not context.shadowed:
        return
    for node in typed.walk(*held_by(cast(typed.Node, program), typed.Node)):
        if isinstance(node, typed.Query) and node.item in context.shadowed:
            name = context.shadowed[node.item]
            if not name.span.file and node.item not in locals_read(node.body):
                yield context.warning(name.span, "unread-item", name=name.text)
