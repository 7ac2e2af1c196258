"""Collects the rules in force as plain text, which booklet.typ lays out."""

from collections.abc import Iterator

from attrs import frozen

from dsl import Document, Question, Settings
from dsl.describing import Describer
from dsl.settings.values import Answer, written
from interpreter.catalogue import game_page
from interpreter.catalogue import printing as words
from interpreter.catalogue.formats import counted, from_to
from interpreter.publish.print.deck import Deck
from interpreter.publish.text.components import card_passages, kind_passages, trait_passages
from interpreter.publish.text.how_to_play import questions_in_force, rules_in_force
from interpreter.publish.text.passages import Passage, tabled, titled


@frozen
class Booklet:
    subtitle: str
    opening: list[str]
    sections: dict[str, list[Passage]]


def booklet(document: Document, settings: Settings, deck: Deck) -> Booklet:
    game = Describer(document, settings)
    questions = questions_in_force(game)
    options = [_question_row(each, settings) for each in questions if not each.is_ruling]
    rulings = [_question_row(each, settings) for each in questions if each.is_ruling]
    sections = {
        game_page.HOW_TO_PLAY: rules_in_force(game),
        game_page.CARDS: list(card_passages(game, game.in_force, deck.counts)),
        game_page.TABLES: list(kind_passages(game, game.in_force)),
        game_page.TRAITS: list(trait_passages(game, game.applying)),
    }
    for heading, text, headings, rows in (
        (game_page.OPTIONS, "", words.OPTION_HEADINGS, options),
        (words.RULINGS, words.ABOUT_RULINGS, words.RULING_HEADINGS, rulings),
    ):
        sections[heading] = [tabled("", text, headings, rows)] if rows else []
    players = game_page.players(game.outline.least_players, game.outline.most_players)
    return Booklet(
        subtitle=words.SUBTITLE.format(players=players, cards=counted(deck.size, "card")),
        opening=[text for text in _opening(game) if text],
        sections={heading: passages for heading, passages in sections.items() if passages},
    )


def _opening(game: Describer) -> Iterator[str]:
    outline, settings = game.outline, game.settings
    players = game_page.players(settings.players, settings.players)
    yield outline.description
    if settings.preset is not None:
        about = outline.preset(settings.preset).description
        yield words.SET_FOR_PRESET.format(
            players=players, preset=_in_words(settings.preset), about=about
        )
    elif outline.least_players < outline.most_players:
        yield words.SET_FOR.format(players=players)


def _question_row(question: Question, settings: Settings) -> tuple[str, ...]:
    answer = settings[question.name]
    others = ", ".join(_in_words(other) for other in question.answers if other != answer)
    if question.range:
        others = from_to(*question.range)
    return titled(question.name), question.description, _in_words(answer), others


def _in_words(answer: Answer) -> str:
    return written(answer).replace("_", " ")
