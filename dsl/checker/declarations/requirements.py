"""Works out the top-level `require` lines that read tables or values, and not only settings."""

from collections.abc import Iterator
from contextlib import suppress

from dsl import syntax, typed
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.declarations.collect import declare
from dsl.checker.declarations.descriptions import hole_text
from dsl.checker.declarations.folding import fold
from dsl.checker.declarations.tables import make_faces
from dsl.checker.scope import CheckScope
from dsl.diagnostics.faults import SourceFault
from dsl.settings.expressions import reads_more
from dsl.settings.outline import Refusal


def table_refusals(context: CheckContext) -> Iterator[SourceFault]:
    """Of those in force, the lines that refuse the settings. It reports the errors of each."""
    for node in context.each(syntax.Require):
        if reads_more(node, context.settings):
            holds = fold(node.condition, CheckScope(context), typed.TRUTH)
            holes = node.reason.holes if node.reason else ()
            values = [hole_text(hole, context) or "" for hole in holes]
            if holds is False:
                yield Refusal(node, values)


def first_table_refusal(context: CheckContext) -> SourceFault | None:
    """Reads no more of the rulebook than those lines need. Its errors are left to `check`."""
    with suppress(TooLargeError, RecursionError):
        declare(context)
        make_faces(context)
        return next(table_refusals(context), None)
    return None
