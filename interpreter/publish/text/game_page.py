"""Writes a game's page of the manual, in Markdown, from the rulebook's own texts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial, reduce

from dsl import Document, Question, Settings, syntax
from dsl.checker.variant_combinations import settings_with
from dsl.describing import Describer
from dsl.languages import in_every_language
from dsl.settings.values import written
from dsl.settings.variants import nested_declarations
from interpreter.catalogue import game_page as words
from interpreter.catalogue.formats import counted_players, from_to
from interpreter.publish.text.components import (
    card_passages,
    deck_passages,
    kind_passages,
    trait_passages,
)
from interpreter.publish.text.how_to_play import questions_in_force, rule_passages, rules_in_force
from interpreter.publish.text.markdown import bullets, code, escaped, table
from interpreter.publish.text.passages import Passage, shown_title
from interpreter.support.shell import as_typed

Blocks = Iterator[str]


def page(document: Document, name: str, settings: Settings | None = None) -> str:
    """Returns the Markdown page of one set-up, or else of the default one and its variants.

    `name` is what a reader types to play the game. Raises RulebookError.
    """
    game = Describer(document, settings)
    outline, is_whole = game.outline, settings is None
    typed = " ".join(map(as_typed, [name, *([] if is_whole else _flags(game))]))
    counts = (
        (outline.least_players, outline.most_players) if is_whole else [game.settings.players] * 2
    )
    blocks = [f"# {escaped(outline.title)}", escaped(outline.description)]
    if game.settings.preset is not None:
        blocks.append(escaped(outline.preset(game.settings.preset).description))
    blocks.append(
        (words.TO_PLAY if is_whole else words.SET_FOR).format(
            players=counted_players(*counts), command=code(f"cardwright play {typed}")
        )
    )
    rulings = outline.rulings if is_whole else [x for x in questions_in_force(game) if x.is_ruling]
    for heading, content in (
        (words.HOW_TO_PLAY, _rules(rules_in_force(game))),
        (words.CARDS, _tables([*card_passages(game, game.in_force), *deck_passages(game)])),
        (words.TABLES, _tables(kind_passages(game, game.in_force))),
        (words.TRAITS, _tables(trait_passages(game, game.applying))),
        (words.PRESETS, _presets(game) if is_whole else ()),
        (words.OPTIONS, _options(game, is_whole)),
        (words.OTHER_WAYS, (*_other_variants(game), *_other_rules(game)) if is_whole else ()),
        (words.QUESTIONS, _rulings(game, rulings, is_whole)),
    ):
        if section := list(content):
            blocks += f"## {heading}", *section
    blocks.append(words.MADE_BY.format(command=code(f"cardwright page {typed}")))
    return "\n\n".join(filter(None, blocks)) + "\n"


def is_page(text: str) -> bool:
    """Whether `page` made this text, in any language, going by its last line."""
    openings = in_every_language(lambda: words.MADE_BY.partition("{")[0])
    return text.rstrip().rpartition("\n")[2].startswith(openings)


def _flags(game: Describer) -> Iterator[str]:
    """The flags that give these settings."""
    outline, settings = game.outline, game.settings
    if outline.least_players < outline.most_players:
        yield from ("--players", str(settings.players))
    if settings.preset is not None:
        yield from ("--preset", settings.preset)
    preset = outline.preset(settings.preset).options if settings.preset else {}
    for question in outline.questions:
        if (answer := settings[question.name]) != preset.get(question.name, question.default):
            yield from ("--set", f"{question.name}={written(answer)}")


def _other_variants(game: Describer) -> Blocks:
    """Describes each variant that is off, under settings that switch it on."""
    document, on = game.document, game.variants
    under = cache(partial(Describer, document))
    for variant, around in nested_declarations(document.tree.declarations):
        if not isinstance(variant, syntax.Variant) or variant in on:
            continue
        other = under(settings_with(document.outline, (*around, variant)))
        own = [each for each in variant.declarations if not isinstance(each, syntax.Variant)]
        listed = (
            passages(other, own) for passages in (card_passages, kind_passages, trait_passages)
        )
        blocks = [
            escaped(other.description(variant)),
            *_rules(rule_passages(other, own)),
            *(block for passages in listed for block in _tables(passages)),
        ]
        if any(blocks):
            tests = (_as_code(document, each.condition) for each in (*around, variant))
            yield f"### {escaped(shown_title(game, variant.name, 'variant'))}"
            both = reduce(lambda one, other: words.BOTH.format(one=one, other=other), tests)
            yield words.WHEN.format(conditions=both)
            yield from blocks


def _other_rules(game: Describer) -> Blocks:
    """Describes the rules and traits that stand outside variants, yet need other settings."""
    shown = {each.span for each in game.applying}
    rest = [each for each in game.in_force if each.span not in shown]
    if blocks := [*_rules(rule_passages(game, rest)), *_tables(trait_passages(game, rest))]:
        yield f"### {words.WITH_OTHER_SETTINGS}"
        yield from blocks


def _paragraph(passage: Passage) -> str:
    title = f"**{escaped(passage.title)}.** " if passage.title else ""
    return f"{title}{escaped(passage.text)}".rstrip()


def _rules(rules: Sequence[Passage]) -> Blocks:
    if rules:
        yield bullets(map(_paragraph, rules))


def _tables(passages: Iterable[Passage]) -> Blocks:
    for passage in passages:
        yield _paragraph(passage)
        if passage.rows:
            headings, *rows = (list(map(escaped, x)) for x in (passage.headings, *passage.rows))
            yield table(headings, rows)


def _presets(game: Describer) -> Blocks:
    rows = []
    for preset in game.outline.presets:
        settings = dict(preset.options) | ({"players": preset.players} if preset.players else {})
        shown = ", ".join(code(f"{name}={written(value)}") for name, value in settings.items())
        rows.append((code(preset.name), escaped(preset.description), shown))
    if rows:
        yield words.ABOUT_PRESETS
        yield table(words.PRESET_HEADINGS, rows)


def _options(game: Describer, is_whole: bool) -> Blocks:
    if options := game.outline.options:
        yield words.ABOUT_OPTIONS
        yield _questions(game, words.OPTION_HEADINGS, options, is_whole)
    nested = nested_declarations(game.document.tree.declarations)
    rules = (each for each, _ in nested if isinstance(each, syntax.Require))
    reasons = [escaped(game.text(rule.reason, rule)) for rule in rules if rule.reason]
    if reasons and is_whole:
        yield words.ABOUT_LIMITS
        yield bullets(dict.fromkeys(reasons))


def _rulings(game: Describer, rulings: Sequence[Question], is_whole: bool) -> Blocks:
    if rulings:
        yield words.ABOUT_QUESTIONS
        yield _questions(game, words.RULING_HEADINGS, rulings, is_whole)


def _questions(
    game: Describer, headings: Sequence[str], questions: Iterable[Question], is_whole: bool
) -> str:
    rows = []
    for question in questions:
        answer = game.settings[question.name]
        others = ", ".join(code(written(each)) for each in question.answers if each != answer)
        if question.range:
            others = from_to(*question.range)
        about = escaped(question.description)
        rows.append((code(question.name), about, code(written(answer)), others))
    return table(headings if is_whole else [*headings[:2], words.HERE, *headings[3:]], rows)


def _as_code(document: Document, node: syntax.Node) -> str:
    span = node.span
    lines = document.text_of(span).split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    return code(" ".join(lines)[span.column - 1 :])
