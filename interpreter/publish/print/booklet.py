"""Collects the rules in force as plain text, which booklet.typ lays out."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from dsl import Document, Question, Settings, syntax, typed
from dsl.settings.questions import described
from dsl.settings.values import Answer, written
from dsl.settings.variants import active_declarations
from interpreter.catalogue import game_page
from interpreter.catalogue import printing as words
from interpreter.catalogue.formats import counted, from_to
from interpreter.publish.card_lists import computed_grid
from interpreter.publish.print.deck import Deck
from interpreter.publish.text.how_to_play import rule_descriptions, titled, trait_rows


@frozen
class BookletEntry:
    """A paragraph that opens with its `title`, then a table if there are `rows`."""

    title: str = ""
    text: str = ""
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()


@frozen
class Booklet:
    subtitle: str
    opening: list[str]
    sections: dict[str, list[BookletEntry]]


def booklet(document: Document, settings: Settings, program: typed.Program, deck: Deck) -> Booklet:
    outline, in_force = document.outline, active_declarations(document.tree, settings)
    tables = [each for each in in_force if isinstance(each, syntax.Table)]
    options = [_question_row(each, settings) for each in outline.options]
    rulings = [_question_row(each, settings) for each in outline.rulings]
    sections = {
        game_page.HOW_TO_PLAY: [BookletEntry(*rule) for rule in rule_descriptions(in_force)],
        game_page.CARDS: [_card_table(table, program, deck) for table in tables],
    }
    for heading, text, headings, rows in (
        (game_page.TRAITS, "", game_page.TRAIT_HEADINGS, trait_rows(in_force)),
        (game_page.OPTIONS, "", words.OPTION_HEADINGS, options),
        (words.RULINGS, words.ABOUT_RULINGS, words.RULING_HEADINGS, rulings),
    ):
        sections[heading] = [_entry("", text, headings, rows)] if rows else []
    players = game_page.players(outline.least_players, outline.most_players)
    return Booklet(
        subtitle=words.SUBTITLE.format(players=players, cards=counted(deck.size, "card")),
        opening=[text for text in _opening(document, settings) if text],
        sections={heading: entries for heading, entries in sections.items() if entries},
    )


def _opening(document: Document, settings: Settings) -> Iterator[str]:
    outline, players = document.outline, game_page.players(settings.players, settings.players)
    yield outline.description
    if settings.preset is not None:
        about = outline.preset(settings.preset).description
        yield words.SET_FOR_PRESET.format(
            players=players, preset=_in_words(settings.preset), about=about
        )
    elif outline.least_players < outline.most_players:
        yield words.SET_FOR.format(players=players)


def _entry(
    title: str, text: str, headings: Iterable[str], rows: Sequence[Sequence[str]]
) -> BookletEntry:
    """Makes an entry without its empty columns. A table of names alone becomes a sentence."""
    columns = [column for column in zip(headings, *rows, strict=True) if any(column[1:])]
    if len(columns) < 2:
        return BookletEntry(title, f"{text} {', '.join(row[0] for row in rows)}.".lstrip())
    kept_headings, *kept_rows = zip(*columns, strict=True)
    return BookletEntry(title, text, kept_headings, kept_rows)


def _card_table(table: syntax.Table, program: typed.Program, deck: Deck) -> BookletEntry:
    headings, *rows = computed_grid(program, table)
    if table.of_cards:
        faces = next(made.faces for made in program.tables if made.name == table.name.shown)
        counts = [deck.counts.get(face, 0) for face in faces]
        rows = [row for row, count in zip(rows, counts, strict=True) if count]
        if max(counts, default=0) > 1:
            headings.append(words.COPIES)
            rows = [[*row, str(n)] for row, n in zip(rows, filter(None, counts), strict=True)]
    return _entry(titled(table.name), described(table), map(_heading, headings), rows)


def _question_row(question: Question, settings: Settings) -> tuple[str, ...]:
    answer = dict(settings.values)[question.name]
    others = ", ".join(_in_words(other) for other in question.answers if other != answer)
    if question.range:
        others = from_to(*question.range)
    return _heading(question.name), question.description, _in_words(answer), others


def _heading(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def _in_words(answer: Answer) -> str:
    return written(answer).replace("_", " ")
