"""Decides what becomes of whole declarations: variants, presets, examples and rulings."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence

from attrs import Factory, define

from dsl import syntax
from dsl.document import Document
from dsl.settings.outline import ExampleOutline, Outline
from dsl.settings.values import Answer, SettingsError
from dsl.settings.variants import identity, nested_declarations
from dsl.settling.knowledge import Knowledge
from dsl.text.span import Span

Declarations = Sequence[syntax.Declaration]


@define
class Plan:
    """Each set holds the spans of nodes."""

    going: set[Span]
    unwrapped: set[Span] = Factory(set)
    """Variants whose heading goes."""
    needed: set[Span] = Factory(set)
    """Lines that stay even if they never apply, since they replace another or have a name."""
    plain_hooks: set[Span] = Factory(set)
    """Hooks that only run their lines, so that one with no lines does nothing."""


def dead_settings(document: Document, answers: Mapping[str, Answer]) -> set[Span]:
    """The examples of other answers, and the presets that are left empty or start no game."""
    outline, going = document.outline, set()
    refused = {x.name for x in outline.presets if not _starts(outline, x.name, answers)}
    for node in outline.declarations:
        if isinstance(node, syntax.Preset) and not node.span.file:
            names = {each.name.text for each in node.settings}
            if node.name.text in refused or (names and names <= set(answers)):
                going.add(node.span)
    for example in outline.all_examples:
        if example.preset in refused or _sets_another_answer(outline, example, answers):
            going.add(example.node.span)
    return going


def _starts(outline: Outline, preset: str, answers: Mapping[str, Answer]) -> bool:
    try:
        outline.settle(None, preset, answers)
    except SettingsError:
        return False
    return True


def _sets_another_answer(
    outline: Outline, example: ExampleOutline, answers: Mapping[str, Answer]
) -> bool:
    given = {
        **(outline.preset(example.preset).options if example.preset else {}),
        **example.options,
    }
    try:
        return any(
            outline.question(name).accept(given[name]) != answer
            for name, answer in answers.items()
            if name in given
        )
    except SettingsError:  # It expects the refusal of something that is no answer.
        return True


def make_plan(document: Document, known: Knowledge, going: Collection[Span]) -> Plan:
    plan, declarations = Plan(set(going)), document.tree.declarations
    _plan_variants(declarations, known, plan)
    everything = [each for each, _ in nested_declarations(declarations)]
    displays = [each for each in syntax.walk(*declarations) if isinstance(each, syntax.Display)]
    labels = Counter(each.label for each in displays)
    plan.needed.update(each.span for each in displays if labels[each.label] > 1)
    for node in everything:
        if isinstance(node, syntax.Ranking):
            for line in node.lines:
                if line.name and any(map(known.uses, known.symbols(line.name))):
                    plan.needed.add(line.span)
        elif isinstance(node, syntax.Hook) and node.moment != "instead" and not node.may:
            plan.plain_hooks.add(node.span)
    known.mark(*plan.going, *plan.unwrapped)
    return plan


def _plan_variants(scope: Declarations, known: Knowledge, plan: Plan) -> None:
    for at, variant in enumerate(scope):
        if not isinstance(variant, syntax.Variant) or variant.span.file:
            continue
        truth = known.truth(variant.condition)
        if truth is False:
            _switch_off(variant, known, plan)
            continue
        _plan_variants(variant.declarations, known, plan)
        if truth and not any(each.span.file for each in variant.declarations):
            _switch_on(variant, scope[:at], scope[at + 1 :], plan)


def _switch_off(variant: syntax.Variant, known: Knowledge, plan: Plan) -> None:
    """All that it holds goes, but for the rulings that something may still name."""
    plan.unwrapped.add(variant.span)
    staying = False
    for node in variant.declarations:
        if isinstance(node, syntax.Variant) and not node.span.file:
            _switch_off(node, known, plan)
        elif not (
            isinstance(node, syntax.Option) and any(map(known.uses, known.symbols(node.name)))
        ):
            plan.going.add(node.span)
        staying = staying or not (node.span in plan.going or node.span.file)
    if not staying:
        plan.going.add(variant.span)


def _switch_on(
    variant: syntax.Variant, above: Declarations, below: Declarations, plan: Plan
) -> None:
    """Its declarations move out, and those that they replaced go."""
    own = {key for key, _ in _keyed(_in_force(variant, plan))}
    earlier = [x for x, around in nested_declarations(above) if around]
    if any(key in own and node.span.file for key, node in _keyed(earlier)):
        return  # Outside a variant, it would lose to that of another file.
    plan.unwrapped.add(variant.span)
    plan.going.update(x.span for key, x in _keyed([*above, *earlier, *below]) if key in own)


def _in_force(variant: syntax.Variant, plan: Plan) -> Iterator[syntax.Declaration]:
    for node in variant.declarations:
        if isinstance(node, syntax.Variant) and node.span in plan.unwrapped:
            yield from _in_force(node, plan)
        elif node.span not in plan.going:
            yield node


def _keyed(
    declarations: Declarations | Iterator[syntax.Declaration],
) -> Iterator[tuple[Hashable, syntax.Declaration]]:
    for node in declarations:
        if isinstance(node, syntax.Each):
            yield from (((node.holder, identity(each)), each) for each in node.members)
        else:
            yield identity(node), node
