"""Collects the rules of a game as it is set up, as plain text for pages, booklets and tables."""

from collections.abc import Iterable

from attrs import evolve

from dsl import Question, syntax
from dsl.describing import Describer
from dsl.text.span import BUNDLED
from interpreter.catalogue import game_page as words
from interpreter.publish.text.components import (
    card_passages,
    deck_passages,
    kind_passages,
    trait_passages,
)
from interpreter.publish.text.passages import Passage, shown_title


def how_to_play(game: Describer) -> tuple[Passage, ...]:
    """Describes the game and its preset, then each rule in force, the cards and the traits."""
    about = [game.outline.description]
    if game.settings.preset is not None:
        about.append(game.outline.preset(game.settings.preset).description)
    return (
        Passage("", " ".join(about).strip()),
        *rules_in_force(game),
        *card_passages(game, game.in_force),
        *deck_passages(game),
        *kind_passages(game, game.in_force),
        *trait_passages(game, game.applying, untitled=words.TRAITS),
    )


def rules_in_force(game: Describer) -> list[Passage]:
    """Describes the variants that are on, then the rules in force, and last those of parts."""
    rules = sorted(game.applying, key=lambda each: each.span.file.startswith(f"{BUNDLED}/parts/"))
    return rule_passages(game, [*game.variants, *rules])


def questions_in_force(game: Describer) -> list[Question]:
    """The options and open rulings, without the rulings of variants that are off."""
    names = {each.name.text for each in game.in_force if isinstance(each, syntax.Option)}
    return [each for each in game.outline.questions if each.name in names and not each.is_decided]


def rule_passages(game: Describer, declarations: Iterable[syntax.Declaration]) -> list[Passage]:
    """Describes each rule that has a description, in the rulebook's order."""
    held = (each for each in game.in_force if isinstance(each, syntax.Zone | syntax.Track))
    shared = {each.name.text for each in held}
    return [rule for each in declarations if (rule := _describe(game, each, shared)).text]


def _describe(game: Describer, declaration: syntax.Declaration, shared: set[str]) -> Passage:
    def about() -> str:
        return game.description(declaration)

    match declaration:
        case syntax.Setup():
            return Passage(words.SETUP, about())
        case syntax.Decks():
            return Passage(words.DECKS, about())
        case syntax.Play():
            return Passage(words.PLAY, about())
        case syntax.Scoring():
            counted = tuple(line for line in declaration.lines if game.may_hold(line.condition))
            scoring = evolve(declaration, lines=counted)
            return Passage(
                words.SCORING, about() or (_scoring(game, scoring, shared) if counted else "")
            )
        case syntax.Ranking(name=name, lines=lines):
            hands = ", ".join(
                shown_title(game, x.name, "pattern")
                for x in lines
                if x.name and game.may_hold(x.condition)
            )
            title = shown_title(game, name, "ranking")
            return Passage(title, f"{about()} {words.HANDS.format(hands=hands)}".lstrip())
        case syntax.EndWhen(reason=reason):
            why = game.text(reason, declaration) if reason else ""
            return Passage(words.ENDING, about() or why)
        case (
            syntax.Variant(name)
            | syntax.Phase(name)
            | syntax.Action(name)
            | syntax.Event(name)
            | syntax.Value(name)
            | syntax.Comparison(name)
            | syntax.Pattern(name)
        ):
            return Passage(shown_title(game, name, type(declaration).__name__.lower()), about())
        case syntax.Hook() | syntax.Forbid() | syntax.Modifier() | syntax.Ignore():
            return Passage("", about())
    return Passage()


def _scoring(game: Describer, scoring: syntax.Scoring, shared: set[str]) -> str:
    """Describes a scoring. One that reads only `shared` zones and tracks ranks no player."""
    labels = [(game.words.plain(line.label.shown), line.tie_break) for line in scoring.lines]
    counted = ", ".join(label for label, is_tie_break in labels if not is_tie_break)
    names = {node.text for node in syntax.walk(scoring) if isinstance(node, syntax.Name)}
    if names <= shared | {"count", "cards", "sum", "min", "max"}:
        return words.SHARED_SCORE.format(lines=counted)
    tie_breaks = ", ".join(label for label, is_tie_break in labels if is_tie_break)
    total = (words.LOWEST_WINS if scoring.lowest_wins else words.HIGHEST_WINS).format(lines=counted)
    return f"{total} {words.TIE_BREAKS.format(lines=tie_breaks)}" if tie_breaks else total
