"""Warns of descriptions that would tell players something other than the rules do."""

from collections.abc import Iterator

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.checker.declarations import descriptions
from dsl.diagnostics.diagnostic import Diagnostic


def unfilled_braces(context: CheckContext) -> Iterator[Diagnostic]:
    """Warns of each `{…}` that has no value before play, and so is printed as it stands."""
    for declaration in descriptions.described_in_force(context):
        if isinstance(declaration, syntax.Trait):
            continue  # Its text is checked with its rules.
        for hole in (x for line in declaration.description for x in line.parts):
            if isinstance(hole, str) or descriptions.reads_parameter(hole, declaration):
                continue
            with descriptions.faults_set_aside(context) as faults:
                descriptions.hole_text(hole, context)
            if (fault := min(faults, default=None)) and not hole.span.file:
                is_unknown = fault.code == "unknown-name"
                yield context.warning(
                    fault.span if is_unknown and not fault.span.file else hole.span,
                    "description-braces",
                    braces=f"{{{context.written(hole.span)}}}",
                    suggestion=fault.suggestion if is_unknown else None,
                )
