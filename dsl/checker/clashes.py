"""Reports two files that use one name for different things as one error, and not as its effects.

Restating what a file brings in is usual, so it is a clash only once that file's rules fail on it.
"""

import re
from collections.abc import Iterable, Iterator

from dsl import syntax
from dsl.checker.context import CheckContext
from dsl.diagnostics.catalogue import checking as words
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.settings.variants import nested_declarations
from dsl.text.span import Span

_REPLACED_BY_NAME = (
    syntax.Table
    | syntax.Zone
    | syntax.Track
    | syntax.Value
    | syntax.Pattern
    | syntax.Ranking
    | syntax.Trait
    | syntax.Phase
    | syntax.Event
    | syntax.Action
)


def report_clashes(context: CheckContext) -> None:
    """Replaces each error about a name whose declaration gave way to a different sort of thing."""
    document = context.document
    if not (document.imports and context.diagnostics):
        return
    in_force = list(_named(context.declarations))
    spans = {each.span for _, each in in_force}
    imported = (each for file in document.imports.values() for each in file.declarations)
    everything = nested_declarations([*document.tree.declarations, *imported])
    replaced = {
        (each.span.file, name.text): each
        for name, each in _named(each for each, _ in everything)
        if each.span not in spans
    }
    clashes: dict[tuple[syntax.Declaration, syntax.Declaration], list[Diagnostic]] = {}
    for fault in (each for each in context.diagnostics if each.severity == "error"):
        for word in re.findall(r"\w+", context.document.written(fault.span)):
            lost = replaced.get((fault.span.file, word))
            namesakes = [each for name, each in in_force if name.text == word]
            if lost and namesakes and all(_clash(lost, each) for each in namesakes):
                clashes.setdefault((lost, namesakes[0]), []).append(fault)
    for (lost, kept), faults in clashes.items():
        context.diagnostics -= set(faults)
        names = {id(each): name for name, each in _named([lost, kept])}
        report_clash(context, names[id(lost)], names[id(kept)], (_form(lost), _form(kept)))


def report_clash(
    context: CheckContext,
    one: syntax.Name,
    other: syntax.Name,
    forms: tuple[str, str] | None = None,
) -> None:
    """Reports the clash in the rulebook itself: at its own name, or else at its `use` line."""
    document = context.document
    order = ["", *reversed(list(document.imports))]
    sides = zip((one, other), forms or (one.text, other.text), strict=True)
    (near, near_form), (far, far_form) = sorted(sides, key=lambda x: order.index(x[0].span.file))
    context.report(
        document.imports[near.span.file].line if near.span.file else near,
        "name-clash",
        name=one.text,
        near=near_form,
        near_place=_place(near.span),
        far=far_form,
        far_place=_place(far.span),
    )


def _place(span: Span) -> str:
    return (words.IN_FILE if span.file else words.ON_LINE).format(file=span.file, line=span.line)


def _named(
    declarations: Iterable[syntax.Declaration],
) -> Iterator[tuple[syntax.Name, syntax.Declaration]]:
    for each in declarations:
        if isinstance(each, syntax.Each):
            yield from _named(each.members)
        elif isinstance(each, _REPLACED_BY_NAME):
            yield each.name, each


def _clash(lost: syntax.Declaration, kept: syntax.Declaration) -> bool:
    is_alike = type(lost) is type(kept) and len(_parameters(lost)) == len(_parameters(kept))
    return lost.span.file != kept.span.file and not is_alike


def _parameters(declaration: syntax.Declaration) -> list[str]:
    return [each.name.text for each in syntax.parameters_or_picks(declaration)]


def _form(declaration: syntax.Declaration) -> str:
    """How a declaration opens: `value strength(player)`."""
    [(name, _)] = _named([declaration])
    parameters = f"({', '.join(listed)})" if (listed := _parameters(declaration)) else ""
    return f"{type(declaration).__name__.lower()} {name.text}{parameters}"
