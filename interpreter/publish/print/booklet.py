"""Collects the rules in force as plain text, which booklet.typ lays out."""

from collections.abc import Iterator

from attrs import evolve, frozen

from dsl import Document, Question, Settings
from dsl.describing import Describer
from dsl.settings.values import Answer, written
from interpreter.catalogue import game_page
from interpreter.catalogue import printing as words
from interpreter.catalogue.formats import counted, counted_players, from_to
from interpreter.publish.print.deck import Deck
from interpreter.publish.text.components import (
    card_passages,
    deck_passages,
    kind_passages,
    trait_passages,
)
from interpreter.publish.text.how_to_play import questions_in_force, rules_in_force
from interpreter.publish.text.passages import Passage, shown_title, tabled

MAX_CELLS = 1500
"""Typst holds all of a document in memory, so a longer booklet is set in parts."""


@frozen
class Booklet:
    """A part that is not the first has no `subtitle`. A section that goes on has no heading."""

    title: str
    language: str | None
    subtitle: str
    opening: list[str]
    sections: dict[str, list[Passage]]


def booklet(document: Document, settings: Settings, deck: Deck, language: str | None) -> Booklet:
    game = Describer(document, settings)
    questions = questions_in_force(game)
    options = [_question_row(game, each) for each in questions if not each.is_ruling]
    rulings = [_question_row(game, each) for each in questions if each.is_ruling]
    sections = {
        game_page.HOW_TO_PLAY: rules_in_force(game),
        game_page.CARDS: [*card_passages(game, game.in_force, deck.counts), *deck_passages(game)],
        game_page.TABLES: list(kind_passages(game, game.in_force)),
        game_page.TRAITS: list(trait_passages(game, game.applying)),
    }
    for heading, text, headings, rows in (
        (game_page.OPTIONS, "", words.OPTION_HEADINGS, options),
        (words.RULINGS, words.ABOUT_RULINGS, words.RULING_HEADINGS, rulings),
    ):
        sections[heading] = [tabled("", text, headings, rows)] if rows else []
    players = counted_players(game.outline.least_players, game.outline.most_players)
    return Booklet(
        title=game.outline.title,
        language=language,
        subtitle=words.SUBTITLE.format(players=players, cards=counted(deck.size, "card")),
        opening=[text for text in _opening(game) if text],
        sections={heading: passages for heading, passages in sections.items() if passages},
    )


def booklet_parts(whole: Booklet) -> Iterator[Booklet]:
    part, cells = evolve(whole, sections={}), 0
    for name, passages in whole.sections.items():
        heading = name
        for piece in (piece for passage in passages for piece in _pieces(passage)):
            size = 1 + len(piece.rows) * len(piece.headings)
            if cells + size > 1.5 * MAX_CELLS and part.sections:
                yield part
                heading = "" if heading in part.sections else heading
                part, cells = evolve(whole, subtitle="", opening=[], sections={}), 0
            part.sections.setdefault(heading, []).append(piece)
            cells += size
    yield part


def _pieces(passage: Passage) -> Iterator[Passage]:
    step = max(1, MAX_CELLS // max(1, len(passage.headings)))
    yield evolve(passage, rows=passage.rows[:step])
    for start in range(step, len(passage.rows), step):
        yield Passage("", "", passage.headings, passage.rows[start : start + step])


def _opening(game: Describer) -> Iterator[str]:
    outline, settings = game.outline, game.settings
    players = counted_players(settings.players, settings.players)
    yield outline.description
    if settings.preset is not None:
        about = outline.preset(settings.preset).description
        preset = game.words.name(settings.preset.replace("_", " "), "preset")
        yield words.SET_FOR_PRESET.format(players=players, preset=preset, about=about)
    elif outline.least_players < outline.most_players:
        yield words.SET_FOR.format(players=players)


def _question_row(game: Describer, question: Question) -> tuple[str, ...]:
    answer = game.settings[question.name]
    others = ", ".join(_in_words(game, other) for other in question.answers if other != answer)
    if question.range:
        others = from_to(*question.range)
    title = shown_title(game, question.name, "option")
    return title, question.description, _in_words(game, answer), others


def _in_words(game: Describer, answer: Answer) -> str:
    if isinstance(answer, bool):
        return game_page.YES if answer else game_page.NO
    return game.words.name(written(answer).replace("_", " "), "answer")
