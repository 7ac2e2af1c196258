"""Warns of a trait that does less than its text says, or more than its designer can have meant."""

from collections.abc import Iterator

from dsl import syntax, typed
from dsl.checker.context import CheckContext
from dsl.checker.lint.walks import locals_read
from dsl.checker.program_checks import needed_players
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.document import Document
from dsl.languages import ENGLISH, speaking
from dsl.settings.variants import nested_declarations
from dsl.text.joining import joined
from dsl.text.spelling import closest, spelling

MIN_SIBLINGS = 2
"""So many traits of a category must agree before that counts as the category's norm."""


def traits_as_written(document: Document) -> Iterator[Diagnostic]:
    """Warns of a text with no rule behind it, and of a misspelt category where none is declared."""
    everything = [each for each, _ in nested_declarations(document.tree.declarations)]
    traits = [each for each in everything if isinstance(each, syntax.Trait)]
    read = set(_names_read(everything)) if traits else set()
    with_rules = {name.text for trait in traits if trait.rules for name in trait.categories}
    is_declared = any(isinstance(each, syntax.Category) for each in everything)
    filed = [name.text for trait in traits for name in trait.categories]
    file = document.source.name
    for trait in (each for each in traits if not each.span.file):
        # Where no trait of a category has rules, the rules that read the category are theirs.
        names = {trait.name.text, *({name.text for name in trait.categories} - with_rules)}
        if trait.description and not (trait.rules or trait.does_nothing or names & read):
            yield diagnose(file, trait.name.span, "trait-without-rules", name=name_of(trait))
        for name in () if is_declared else trait.categories:
            is_stray = name.text not in read and filed.count(name.text) == 1
            if is_stray and (meant := closest(name.text, read.intersection(filed))):
                key = "unknown-category.unread"
                yield diagnose(file, name.span, key, name=name.text, suggestion=meant)


def name_of(trait: syntax.Trait) -> str:
    return trait.shown if trait.card else trait.name.text


def _names_read(declarations: list[syntax.Declaration]) -> Iterator[str]:
    """The names that rules read. To declare a trait, print it on a card or give it is not to."""
    waiting: list[syntax.Node] = [x for x in declarations if not isinstance(x, syntax.Variant)]
    while waiting:
        match node := waiting.pop():
            case syntax.Name() | syntax.Text(plain=str()):
                yield spelling(node.shown)
            case syntax.Trait():
                waiting += node.rules
            case syntax.Give(holder, syntax.Name()):
                waiting.append(holder)
            case syntax.Give(holder, syntax.Call(_, arguments)):
                waiting += holder, *arguments
            case syntax.Example() | syntax.Row() | syntax.Category():
                pass
            case _:
                waiting += syntax.children(node)


def traits_always_on(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    """Warns of a trait that only alters, and always, in a category whose traits wait to be used."""
    traits = list(context.traits.values())
    on_use = typed.walk(*(x for x in program.hooks if x.routine == typed.USE and x.trait is None))
    counted = {node.traits for node in on_use if isinstance(node, typed.IsTrait)}
    for trait in traits:
        rules = [rule for rule in trait.node.rules if isinstance(rule, syntax.Modifier)]
        if trait.node.span.file or len(rules) < len(trait.node.rules):
            continue
        modifiers = [each for each in program.modifiers if each.trait == trait.index]
        if not modifiers or any(map(_may_be_switched_off, modifiers)):
            continue
        for category in trait.node.categories:
            members = context.categories[category.text]
            others = [traits[x].node for x in members if x != trait.index and traits[x].node.rules]
            chosen = [each for each in others if any(map(_is_chosen, each.rules))]
            is_the_norm = len(chosen) == len(others) >= MIN_SIBLINGS
            if is_the_norm or (chosen and tuple(sorted(set(members))) in counted):
                details = {"category": category.text, "other": chosen[0].name.text}
                details["column"] = rules[0].name.text
                place = context.first_line(rules[0].span)
                yield context.warning(place, "always-on", name=name_of(trait.node), **details)
                break


def _is_chosen(rule: syntax.Declaration) -> bool:
    return isinstance(rule, syntax.Action) or (isinstance(rule, syntax.Hook) and rule.may)


def _may_be_switched_off(modifier: typed.Modifier) -> bool:
    """Whether it reads a track, a value or a given trait, which another rule may set."""
    return any(
        isinstance(node, typed.ReadTrack | typed.CallValue | typed.IsTrait | typed.Working)
        or (isinstance(node, typed.Operation) and node.op is typed.Op.TRAITS)
        for node in typed.walk(modifier.condition, modifier.value)
    )


def hooks_for_anyone(context: CheckContext, program: typed.Program) -> Iterator[Diagnostic]:
    """Warns of a trait that serves its holder when a player acts, and never asks which player."""
    if context.document.outline.most_players == 1:
        return
    written = {x.span: x for trait in context.each(syntax.Trait) for x in trait.rules}
    hooks = [x for x in program.hooks if x.trait is not None and not x.span.file]
    acting = needed_players(context) if hooks else set()
    printed = {x[0] for face in program.faces for x in face.traits if isinstance(x, tuple)}
    for hook in hooks:
        node, routine = written.get(hook.span), context.routines[hook.routine]
        if not isinstance(node, syntax.Hook) or hook.trait not in printed or hook.trait is None:
            continue  # A given trait often lasts for its holder's turn only.
        if node.trigger and (node.trigger.doer or node.trigger.whose or node.trigger.causes):
            continue
        trait, read = program.traits[hook.trait], locals_read(*hook.body)
        telling = {x for x in hook.parameters if (x.type.item or x.type) != typed.NUMBER}
        is_done_by_one = routine.role is typed.Role.ACTION or routine.source[0] in acting
        asks = (read | locals_read(hook.condition)) & telling
        asks |= locals_read(hook.condition) & {trait.me, trait.this}
        if is_done_by_one and read & {trait.me, trait.this} and not asks:
            moment = "instead of" if node.moment == "instead" else node.moment
            with speaking(ENGLISH.code):  # It goes into a line to copy.
                names = joined([name.text for name in node.routines], "or")
            place = context.first_line(node.span)
            yield context.warning(place, "whose-event", moment=moment, name=names)
