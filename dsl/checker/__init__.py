"""The checker: a parsed rulebook in; its faults, or its typed form under some settings, out."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from dsl import syntax, typed
from dsl.checker.context import CheckContext

# Importing these, and the statements below, registers their nodes with `infer` and `lower`.
from dsl.checker.expressions import members, operators  # noqa: F401
from dsl.checker.lint import Checked, warnings
from dsl.checker.program import check_book
from dsl.checker.statements import choices, control, effects  # noqa: F401
from dsl.checker.variant_combinations import settings_to_check, variants_never_on
from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.diagnostic import Diagnostic, RulebookError, has_errors
from dsl.document import Document
from dsl.limits import MAX_CHECKED_NODES
from dsl.settings.values import Settings, SettingsError
from dsl.settings.variants import active_declarations, is_on, nested_declarations


def check(document: Document, *, lint: bool = True) -> list[Diagnostic]:
    """Every fault of the rulebook, in any variant or example, once each and in file order.

    With `lint`, a rulebook that has no error is also warned of what its designer cannot have meant.
    """
    if any(fault.code == "too-large" for fault in document.diagnostics):
        return list(document.diagnostics)
    tried = settings_to_check(document)

    # One slip may be worded differently under different variants. The first wording stands.
    faults: dict[object, Diagnostic] = {}
    mixes: list[Checked] = []
    room = int(MAX_CHECKED_NODES)
    for settings, examples in runs_to_check(document, tried):
        book = CheckContext(document, settings, active_declarations(document, settings))
        if program := check_book(book, examples):
            mixes.append((book, program))
        if (room := room - book.work()) < 0:
            book.report(syntax.Node(), "too-large", limit=stated(MAX_CHECKED_NODES))
        for fault in sorted(book.diagnostics):
            faults.setdefault((fault.span, fault.code), fault)
        if program is None or room < 0:
            break
    if lint and not has_errors([*document.diagnostics, *faults.values()]):
        others = _other_settings(document, [book.settings for book, _ in mixes], room)
        for warning in warnings(document, mixes, others):
            faults.setdefault((warning.span, warning.code), warning)
    return sorted([*document.diagnostics, *variants_never_on(document, tried), *faults.values()])


def runs_to_check(
    document: Document, tried: Iterable[Settings]
) -> Iterable[tuple[Settings, dict[int, int]]]:
    """Settings for each mix of variants, and the number of players of its examples, by line."""
    everything = nested_declarations(document.tree.declarations)
    variants = [each for each, _ in everything if isinstance(each, syntax.Variant)]

    def mix(settings: Settings) -> tuple[bool, ...]:
        return tuple(is_on(variant, settings) for variant in variants)

    # Types depend on the variants alone, so one check serves every example that has the same mix.
    runs: dict[tuple[bool, ...], tuple[Settings, dict[int, int]]] = {}
    for settings in tried:
        runs.setdefault(mix(settings), (settings, {}))
    for example in document.outline.examples:
        with suppress(SettingsError):  # Either expected by the example, or already reported.
            settings = document.outline.settle_example(example)
            runs.setdefault(mix(settings), (settings, {}))[1][example.line] = settings.players

    return runs.values()


def _other_settings(document: Document, checked: list[Settings], room: int) -> Iterator[Checked]:
    """The fullest table and the presets, where their numbers differ from all those `checked`."""
    outline, seen = document.outline, {(each.players, each.values) for each in checked}
    wanted: list[Settings] = []
    for players in range(outline.most_players, outline.least_players, -1):
        with suppress(SettingsError):
            wanted.append(outline.settle(players))
            break
    for preset in outline.presets:
        with suppress(SettingsError):
            wanted.append(outline.settle(None, preset.name))
    for settings in wanted:
        if (settings.players, settings.values) not in seen and room > 0:
            book = CheckContext(document, settings, active_declarations(document, settings))
            if (program := check_book(book, {})) and not book.diagnostics:
                yield book, program
            room -= book.work()


def build(document: Document, settings: Settings, examples: Iterable[int] = ()) -> typed.Program:
    """The rulebook under `settings`, with the examples that start on the given lines.

    Raises RulebookError if it has an error under these settings.
    """
    book = CheckContext(document, settings, active_declarations(document, settings))
    program = check_book(book, dict.fromkeys(examples, settings.players))
    faults = sorted([*document.diagnostics, *book.diagnostics])
    if program is None or has_errors(faults):
        raise RulebookError(faults, document.source.text, document.attachments)
    return program
