"""Keeps a value a list of cards when the only lines that it has left name zones."""

from dsl import syntax, typed
from dsl.checker.program import check_program
from dsl.checker.types import CARDS, core
from dsl.checker.variant_combinations import settings_to_check
from dsl.document import Document
from dsl.settings.variants import nested_declarations
from dsl.settling.buffer import Buffer


def restate_cards(earlier: Document, document: Document) -> str:
    """Writes `cards(…)` round those lines, since a zone is shown by its name and keeps changing."""
    before = _values(earlier)
    zones = {x.name.text for x in syntax.walk(document.tree) if isinstance(x, syntax.Zone)}
    suspects = [
        value
        for value in _values(document)
        if value not in before
        and any(isinstance(x, syntax.Name) and x.text in zones for x in syntax.walk(value))
    ]
    new = _results(document) if suspects else {}
    giving_zones = [
        value
        for value in suspects
        if any(core(x).sort is typed.Sort.ZONE for x in new.get(value.name.shown, ()))
    ]
    if not giving_zones:
        return document.source.typed
    buffer, old = Buffer(document.source), _results(earlier)
    for value in giving_zones:
        if old.get(value.name.shown) == {CARDS}:
            for line in (x for x in value.body if isinstance(x, syntax.Answer)):
                start, end = buffer.range(line.value)
                buffer.insert(start, "cards(")
                buffer.insert(end, ")")
    return buffer.result()


def _values(document: Document) -> list[syntax.Value]:
    nested = nested_declarations(document.tree.declarations)
    return [x for x, _ in nested if isinstance(x, syntax.Value) and not x.span.file]


def _results(document: Document) -> dict[str, set[typed.Type]]:
    """The types of each value, under any variants."""
    found: dict[str, set[typed.Type]] = {}
    for settings in settings_to_check(document):
        _, program = check_program(document, settings, {})
        for function in program.functions if program else ():
            found.setdefault(function.name, set()).add(function.result)
    return found
