"""Collects the descriptions of a rulebook's rules, as the plain text of "how to play"."""

from collections.abc import Iterable
from typing import NamedTuple

from dsl import Document, Settings, syntax
from dsl.settings.questions import described
from dsl.settings.variants import active_declarations
from interpreter.catalogue import game_page as words


class RuleDescription(NamedTuple):
    """The description of one rule. `title` is empty for a rule that has no name."""

    title: str
    text: str


def how_to_play(document: Document, settings: Settings) -> list[RuleDescription]:
    """Describes the game and its preset, and then each rule in force."""
    about = [document.outline.description]
    if settings.preset is not None:
        about.append(document.outline.preset(settings.preset).description)
    in_force = active_declarations(document.tree, settings)
    return [RuleDescription("", " ".join(about).strip()), *rule_descriptions(in_force)]


def rule_descriptions(declarations: Iterable[syntax.Declaration]) -> list[RuleDescription]:
    """Describes each rule that has a description, in the rulebook's order."""
    declarations = list(declarations)
    shared = {
        each.name.text for each in declarations if isinstance(each, syntax.Zone | syntax.Track)
    }
    return [rule for each in declarations if (rule := _describe(each, shared)).text]


def trait_rows(declarations: Iterable[syntax.Declaration]) -> list[tuple[str, str, str]]:
    """Returns a row for each trait: its name with its parameters, its categories and its text."""
    rows = []
    for trait in declarations:
        if isinstance(trait, syntax.Trait):
            parameters = ", ".join(each.name.shown for each in trait.parameters)
            name = f"{trait.name.shown}({parameters})" if parameters else trait.name.shown
            categories = ", ".join(category.shown for category in trait.categories)
            rows.append((name, categories, described(trait)))
    return rows


def titled(name: syntax.Name) -> str:
    return name.shown[:1].upper() + name.shown[1:]


def _describe(declaration: syntax.Declaration, shared: set[str]) -> RuleDescription:
    about = described(declaration)
    match declaration:
        case syntax.Setup():
            return RuleDescription(words.SETUP, about)
        case syntax.Play():
            return RuleDescription(words.PLAY, about)
        case syntax.Scoring():
            return RuleDescription(words.SCORING, about or _scoring(declaration, shared))
        case syntax.Ranking(name=name, lines=lines):
            hands = ", ".join(titled(line.name) for line in lines if line.name)
            return RuleDescription(
                titled(name), f"{about} {words.HANDS.format(hands=hands)}".lstrip()
            )
        case syntax.EndWhen(reason=reason):
            return RuleDescription(words.ENDING, about or (reason.shown if reason else ""))
        case (
            syntax.Phase(name)
            | syntax.Action(name)
            | syntax.Event(name)
            | syntax.Value(name)
            | syntax.Comparison(name)
            | syntax.Pattern(name)
        ):
            return RuleDescription(titled(name), about)
        case syntax.Hook() | syntax.Forbid() | syntax.Modifier() | syntax.Ignore():
            return RuleDescription("", about)
    return RuleDescription("", "")


def _scoring(scoring: syntax.Scoring, shared: set[str]) -> str:
    """Describes a scoring. One that reads only `shared` zones and tracks ranks no player."""
    counted = ", ".join(line.label.shown for line in scoring.lines if not line.tie_break)
    names = {node.text for node in syntax.walk(scoring) if isinstance(node, syntax.Name)}
    if names <= shared | {"count", "cards", "sum", "min", "max"}:
        return words.SHARED_SCORE.format(lines=counted)
    tie_breaks = ", ".join(line.label.shown for line in scoring.lines if line.tie_break)
    total = (words.LOWEST_WINS if scoring.lowest_wins else words.HIGHEST_WINS).format(lines=counted)
    return f"{total} {words.TIE_BREAKS.format(lines=tie_breaks)}" if tie_breaks else total
