"""Works out descriptions under one set of settings: which lines hold, and what each `{…}` says."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.declarations.folding import ConstantFolder, NotFoldedError, fold
from dsl.checker.dispatch import infer
from dsl.checker.scope import CheckScope, idle_variant_declaring
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.settings.expressions import NotASetting, fill, holds
from dsl.settings.variants import variants_on


def described_in_force(context: CheckContext) -> Iterator[syntax.Declaration]:
    """Each declaration in force that has a description, with the variants that are on."""

    def with_inner(declaration: syntax.Declaration) -> Iterator[syntax.Declaration]:
        yield declaration
        for inner in (*getattr(declaration, "members", ()), *getattr(declaration, "rules", ())):
            yield from with_inner(inner)

    variants = variants_on(context.document.tree, context.settings)
    inner = (each for declaration in context.declarations for each in with_inner(declaration))
    return (each for each in (*inner, *variants) if each.description)


def check_conditions(context: CheckContext) -> None:
    """Reports each `if` of a description that cannot be answered before play."""
    for declaration in () if context.setting_tracks else described_in_force(context):
        is_example = isinstance(declaration, syntax.Example)
        if is_example and declaration.span.line not in context.example_faults:
            continue  # It is not being checked, and must not stop a game.
        for line in declaration.description:
            applies(line, context)


def applies(line: syntax.Text, context: CheckContext) -> bool:
    """Whether a line of a description holds under the settings."""
    if not isinstance(line, syntax.ConditionalText):
        return True
    with suppress(NotASetting):
        return holds(line.condition, context.settings)
    with faults_set_aside(context) as faults:
        result = fold(line.condition, CheckScope(context), typed.TRUTH)
    context.diagnostics |= faults
    return bool(result)


def hole_text(hole: syntax.Expression, context: CheckContext) -> str | None:
    """What a `{…}` says, or after a fault, None."""
    with suppress(NotASetting):
        return fill(syntax.Text((hole,)), context.settings)
    folder, result = ConstantFolder(context), infer(hole, CheckScope(context))
    with suppress(NotFoldedError):
        return folder.wording(result).words(folder.value(result, {}), result.type)
    return None


def reads_parameter(hole: syntax.Expression, declaration: syntax.Declaration) -> bool:
    """Whether a `{…}` names a parameter or a pick, and so stands for whatever that will be."""
    declared = getattr(declaration, "picks", None) or getattr(declaration, "parameters", ())
    return any(each.name in syntax.walk(hole) for each in declared)


@contextmanager
def faults_set_aside(context: CheckContext) -> Iterator[set[Diagnostic]]:
    """Collects the faults that are reported meanwhile, and keeps them out of `context`.

    A name that only an idle variant declares is no fault: a description may speak of that variant.
    """
    kept, faults = context.diagnostics, set[Diagnostic]()
    context.diagnostics = faults
    try:
        yield faults
    finally:
        context.diagnostics = kept
        unknown = (fault for fault in faults if fault.code == "unknown-name")
        faults -= {x for x in unknown if idle_variant_declaring(context.written(x.span), context)}
