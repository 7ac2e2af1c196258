"""Reads decks from lists as people type them, and from the rows of a sheet.

A typed line is kept whole, since only the cards' names can tell "2 Imp" from "2 of Clubs".
"""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from dsl import syntax
from dsl.diagnostics.diagnostic import RulebookError
from dsl.diagnostics.faults import SourceFault
from dsl.diagnostics.phrases import in_quotes
from dsl.imports.attachments import Attachments
from dsl.imports.card_lists.delimited import as_standard_csv, read_delimited
from dsl.imports.card_lists.raw_cells import Cells, RawCell, Rows, filled, unfenced
from dsl.imports.text_files import read
from dsl.limits import MAX_DECK_LINES, MAX_DECKS
from dsl.settings.values import Deck
from dsl.text.source import clean
from dsl.text.span import NOWHERE, Span, split_sheet
from dsl.text.spelling import letters, plain_name

TEXT_ENDINGS, WORKBOOK_ENDINGS = (".txt", ".csv", ".tsv"), (".xlsx", ".ods")

_HEADINGS = {
    "deck": ("deck", "decks", "deck_name", "paquet"),
    "card": ("card", "card_name", "carte", "name", "nom", "cards", "cartes"),
    "count": ("count", "copies", "qty", "quantity", "quantite", "number", "nombre", "amount"),
}
_MAX_LINE = 2_000
"""Characters. No longer line names a card, and a longer one would be slow to search."""
_COUNT = re.compile(r"[x×]? ?([0-9]{1,9})(?:[.,]00?)? ?[x×]?", re.IGNORECASE)
COMMENT = re.compile(r"(?:^|\s)(?:#(?![0-9])|//).*")


def with_deck_lists(node: syntax.Decks, files: Attachments) -> syntax.Decks:
    """Fills `node` from its own rows, or its file or folder. Raises SourceFault."""
    if node.rows:
        rows = [[RawCell(cell.text, cell.span) for cell in row.cells] for row in node.rows]
        lists = _of_rows(rows, "")
        if not all(each.name for each in lists):
            raise SourceFault("bad-deck.headings", node.rows[0].span)
    else:
        lists = [] if node.file is None else list(_of_path(node.file, files))
    if len(lists) > MAX_DECKS:
        raise SourceFault("bad-deck.many", lists[MAX_DECKS].span)
    return evolve(node, rows=(), lists=tuple(lists))


def read_deck(path: str | os.PathLike[str]) -> Deck:
    """Reads the file of a deck that a player brings. Raises RulebookError."""
    file, text = os.fspath(path), ""
    try:
        if file.lower().endswith(WORKBOOK_ENDINGS):
            from dsl.imports.card_lists.workbooks import read_workbook

            sheets = read_workbook(Path(file), file, NOWHERE)
            text = sheets[_sheet_of_decks(sheets, file, NOWHERE)]
        else:
            text = read(file).text
    except SourceFault as fault:
        raise RulebookError([fault.diagnostic(file)], text) from None
    return Deck(Path(file).stem, text, file)


def brought_list(deck: Deck) -> syntax.DeckList:
    """The lines of a deck that a player brings. Raises SourceFault."""
    lists = _of_text(_standard(clean(deck.text or ""), ""), "", deck.name)
    if len(lists) > 1:
        names = ", ".join(in_quotes(each.name) for each in lists)
        raise SourceFault("bad-deck.several", lists[1].span, names=names)
    return lists[0]


def _of_path(path: syntax.Text, files: Attachments) -> Iterator[syntax.DeckList]:
    ending = posixpath.splitext(path.shown.lower())[1]
    if ending in WORKBOOK_ENDINGS:
        from dsl.imports.card_lists.workbooks import read_workbook

        sheets = files.sheets(path, read_workbook)
        found = [_sheet_of_decks(sheets, path.shown, path.span)]
        files.texts[found[0]] = sheets[found[0]]
    elif ending in TEXT_ENDINGS:
        found = [files.beside(path, _standard, "deck")]
    else:
        found = files.in_folder(path, TEXT_ENDINGS, _standard)
        if not found:
            raise SourceFault("bad-deck.no-lists", path.span, name=path.shown)
    for file in found:
        yield from _of_text(files.texts[file], file, Path(split_sheet(file)[0]).stem)


def _sheet_of_decks(sheets: dict[str, str], file: str, span: Span) -> str:
    """The one sheet with a column of decks, or else the one with a column of counts."""
    grids = {key: read_delimited(text, key, is_deck_headings) for key, text in sheets.items()}
    listing = [key for key, rows in grids.items() if rows]
    keys = (
        [key for key in listing if "deck" in deck_columns(grids[key][0])] or listing or list(sheets)
    )
    if len(keys) != 1:
        raise SourceFault("bad-deck.sheets", span, name=file)
    return keys[0]


def _standard(text: str, file: str) -> str:
    """Only a sheet is requoted. In a typed list, a quote or a comma is part of a line."""
    return as_standard_csv(text, file, is_deck_headings) if is_sheet(clean(text)) else text


def is_sheet(text: str) -> bool:
    lines = text.replace('"', "").split("\n", MAX_DECK_LINES)[:MAX_DECK_LINES]
    rows = (re.split(r"[,;\t|]", line[:_MAX_LINE]) for line in lines)
    return any(is_deck_headings([RawCell(x.strip(), NOWHERE) for x in row]) for row in rows)


def _of_text(text: str, file: str, name: str) -> list[syntax.DeckList]:
    if is_sheet(text) and (rows := read_delimited(text, file, is_deck_headings)):
        return _of_rows(rows, name)
    lines = []
    for number, line in enumerate(unfenced(text).split("\n"), 1):
        words = COMMENT.sub("", line[:_MAX_LINE]).rstrip(" \t,;|")
        if start := re.search(r"[^\s,;|]", words):
            span = Span(number, start.start() + 1, number, len(words) + 1, file)
            lines.append(syntax.DeckLine(words[start.start() :], None, span=span))
        if len(lines) > MAX_DECK_LINES:
            raise SourceFault("bad-deck.lines", lines[-1].span)
    cells = (
        [RawCell(x.strip(), NOWHERE) for x in re.split(r"[,;\t|]", lines[0].words)] if lines else []
    )
    if len(cells) > 1 and deck_columns(cells):
        raise SourceFault("bad-deck.headings", lines[0].span)
    span = lines[0].span if lines else Span(1, 1, 1, 1, file)
    return [syntax.DeckList(name, tuple(lines), span=span)]


def deck_columns(row: Cells) -> dict[str, int]:
    headings = [letters(cell.text).strip("_.:*") for cell in row]
    found = {
        role: next((headings.index(word) for word in words if word in headings), None)
        for role, words in _HEADINGS.items()
    }
    return {role: at for role, at in found.items() if at is not None}


def is_deck_headings(row: Cells) -> bool:
    columns = deck_columns(row)
    return "card" in columns and len(columns) > 1


def _of_rows(rows: Rows, name: str) -> list[syntax.DeckList]:
    """An empty cell in the column of decks means the deck above it."""
    headings, columns = rows[0], deck_columns(rows[0])
    if not is_deck_headings(headings):
        raise SourceFault("bad-deck.headings", headings[0].span)
    body = [row for row in rows[1:] if filled(row) and deck_columns(row) != columns]
    body = [row for row in body if not all(re.fullmatch("[-: ]*", cell.text) for cell in row)]
    for at, heading in enumerate(headings if "count" not in columns else ()):
        cells = [row[at].text for row in body if at < len(row) and row[at].text]
        if at not in columns.values() and cells and all(map(_COUNT.fullmatch, cells)):
            raise SourceFault("bad-deck.count-heading", heading.span, heading=heading.text)
    decks: dict[str, tuple[RawCell, list[syntax.DeckLine]]] = {}
    deck = RawCell(name, headings[0].span)
    for row in body:
        if filled(row[len(headings) :]):
            raise SourceFault("bad-deck.long-row", row[len(headings)].span)
        blank = RawCell("", row[-1].span)
        cell = {role: row[at] if at < len(row) else blank for role, at in columns.items()}
        deck = cell["deck"] if cell.get("deck", blank).text else deck
        if cell["card"].text or cell.get("count", blank).text:
            _, lines = decks.setdefault(plain_name(deck.text).rstrip("."), (deck, []))
            lines.append(_line(cell["card"], cell.get("count")))
            if len(lines) > MAX_DECK_LINES:
                raise SourceFault("bad-deck.lines", lines[-1].span)
    found = list(decks.values()) or [(deck, [])]
    return [syntax.DeckList(cell.text, tuple(lines), span=cell.span) for cell, lines in found]


def _line(card: RawCell, count: RawCell | None) -> syntax.DeckLine:
    if count is None:
        return syntax.DeckLine(card.text, None, span=card.span)
    if not card.text:
        raise SourceFault("bad-deck.no-card", count.span)
    if not (number := _COUNT.fullmatch(plain_name(count.text).replace("_", " "))):
        raise SourceFault("bad-deck.count", count.span, card=card.text, cell=count.text)
    return syntax.DeckLine(card.text, int(number[1]), span=card.span)
