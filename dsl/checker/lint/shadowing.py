"""Warns of a bare name that looks as if it were read of an item, but means something else.

In `sort my hand by rank`, a parameter called `rank` is read in place of each card's rank.
"""

from collections.abc import Iterator

from dsl import typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext
from dsl.checker.lint.walks import locals_read
from dsl.diagnostics.diagnostic import Diagnostic


def unread_items(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    if not context.shadowed:
        return
    nodes = typed.walk(*typed.roots(program))
    queries = (node for node in nodes if isinstance(node, typed.Query))
    unread = {query.item for query in queries if query.item not in locals_read(query.body)}
    for item, name in context.shadowed:
        if name.span.file or (item, name.text) in context.dotted:
            continue  # In `it.suit == suit`, the two are told apart.
        if item in unread or (item in context.implied and _is_the_tables(name.text, item, context)):
            yield context.warning(name.span, "unread-item", name=name.text, subject=item.name)


def _is_the_tables(name: str, item: typed.Local, context: CheckContext) -> bool:
    """Whether the name is declared for the whole table, out of sight of the rule that reads it."""
    held = (symbols.Zone, symbols.Track, symbols.Setting)
    # Every value with no parameter can be read of a player, and is mostly meant as it stands.
    kinds = held if item.type == typed.PLAYER else (*held, symbols.Value)
    meanings = (each for each in context.meanings.get(name, ()) if isinstance(each, kinds))
    return any(not getattr(each, "parameters", ()) for each in meanings)
