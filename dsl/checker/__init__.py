"""The checker: resolves names and types, reports errors, and builds the typed form."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from attrs import evolve

from dsl import syntax, typed
from dsl.checker.broken_examples import example_faults
from dsl.checker.context import CheckContext

# Importing these, and the statements below, registers their nodes with `dispatch`.
from dsl.checker.expressions import members, operators  # noqa: F401
from dsl.checker.lint import Checked, warnings
from dsl.checker.program import check_program
from dsl.checker.statements import choices, control, effects, history, lasting, swapping  # noqa: F401
from dsl.checker.variant_combinations import settings_to_check, variants_never_on
from dsl.diagnostics.catalogue.limits import stated
from dsl.diagnostics.diagnostic import Diagnostic, has_errors
from dsl.diagnostics.diagnostic import RulebookError as RulebookError
from dsl.diagnostics.examples import merged
from dsl.document import Document
from dsl.limits import MAX_CHECKED_NODES
from dsl.settings.values import Settings, SettingsError
from dsl.settings.variants import is_on, nested_declarations


def check(document: Document, *, lint: bool = True) -> list[Diagnostic]:
    """Every fault of the rulebook, in any variant or example, once each and in file order.

    A fault in an example is a warning, and a name that several of them miss is reported once.
    With `lint`, a rulebook that has no error is also warned of what its designer cannot have meant.
    """
    if any(fault.code == "too-large" and not fault.examples for fault in document.diagnostics):
        return list(document.diagnostics)
    tried = settings_to_check(document)

    # One mistake may be worded differently under different variants. The first wording stands.
    faults: dict[object, Diagnostic] = {}
    combinations: list[Checked] = []
    nodes_left = int(MAX_CHECKED_NODES)
    for settings, examples in runs_to_check(document, tried):
        context, program = check_program(document, settings, examples)
        if program:
            combinations.append((context, program))
        if (nodes_left := nodes_left - context.work()) < 0:
            context.report(syntax.Node(), "too-large", limit=stated(MAX_CHECKED_NODES))
        for fault in sorted([*context.diagnostics, *example_faults(context)]):
            faults.setdefault((fault.span, fault.code), fault)
        if program is None or nodes_left < 0:
            break
    if lint and not has_errors([*document.diagnostics, *faults.values()]):
        checked = [context.settings for context, _ in combinations]
        others = _other_settings(document, checked, nodes_left)
        for warning in warnings(document, combinations, others):
            faults.setdefault((warning.span, warning.code), warning)
    return merged([*document.diagnostics, *variants_never_on(document, tried), *faults.values()])


def runs_to_check(
    document: Document, tried: Iterable[Settings]
) -> Iterable[tuple[Settings, dict[int, int]]]:
    """Settings for each combination of variants, with its examples' player counts by line."""
    everything = nested_declarations(document.tree.declarations)
    variants = [each for each, _ in everything if isinstance(each, syntax.Variant)]

    def combination(settings: Settings) -> tuple[bool, ...]:
        return tuple(is_on(variant, settings) for variant in variants)

    # Types depend on the variants alone, so one check serves all examples with the same ones.
    runs: dict[tuple[bool, ...], tuple[Settings, dict[int, int]]] = {}
    for settings in tried:
        runs.setdefault(combination(settings), (settings, {}))
    for example in document.outline.examples:
        with suppress(SettingsError):  # Either expected by the example, or already reported.
            settings = document.outline.settle_example(example)
            _, seats = runs.setdefault(combination(settings), (settings, {}))
            seats[example.line] = settings.players

    return runs.values()


def _other_settings(
    document: Document, checked: list[Settings], nodes_left: int
) -> Iterator[Checked]:
    """Checks the largest player count and the presets, where they differ from those `checked`."""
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
        if (settings.players, settings.values) not in seen and nodes_left > 0:
            context, program = check_program(document, settings, {})
            if program and not context.diagnostics:
                yield context, program
            nodes_left -= context.work()


def build(document: Document, settings: Settings, examples: Iterable[int] = ()) -> typed.Program:
    """The rulebook under `settings`, with the examples that start on the given lines.

    Raises RulebookError if it, or one of those examples, has an error under these settings.
    """
    context, program = _checked(document, settings, examples)
    if broken := [evolve(fault, severity="error") for fault in example_faults(context)]:
        raise document.error(merged(broken))
    return program


def build_examples(
    document: Document, settings: Settings, examples: Collection[int]
) -> tuple[typed.Program, list[Diagnostic]]:
    """As `build`, but it leaves the broken examples out, and gives their faults."""
    context, program = _checked(document, settings, examples)
    if broken := list(example_faults(context)):
        # What they left among the texts and the faces may not compile.
        sound = [line for line in examples if not context.example_faults.get(line)]
        program, more = build_examples(document, settings, sound)
        broken += more
    return program, broken


def _checked(
    document: Document, settings: Settings, examples: Iterable[int]
) -> tuple[CheckContext, typed.Program]:
    context, program = check_program(document, settings, dict.fromkeys(examples, settings.players))
    faults = [*document.diagnostics, *context.diagnostics]
    if program is None or has_errors(faults):
        raise document.error(merged(faults))
    return context, program
