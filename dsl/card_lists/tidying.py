"""Rows as they were typed in; the same out as a rulebook's own table would have them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from difflib import get_close_matches

from dsl.card_lists.entries import Entry, Rows, name_column
from dsl.faults import Report
from dsl.parsing.tokens import Hole, Token, scan
from dsl.spelling import letters

_ALWAYS_READ = ("name", "copies", "trait", "traits")
_TOTALS = ("total", "totals", "totaux", "sum", "somme", "grand_total", "total_general")
_TRUTHS = {
    **dict.fromkeys(("yes", "oui", "true", "vrai"), "yes"),
    **dict.fromkeys(("no", "non", "false", "faux"), "no"),
}
_WHOLE = re.compile(r"([-+]?)([0-9]{1,3}(?: [0-9]{3})+|[0-9]+)(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]+)?[eE][-+]?0?[0-9]")
_DOUBTFUL = re.compile(r"[-+]?[0-9 ]*(?:[.,][0-9]+)+")
# What `export` puts before a would-be formula.
_KEPT_AS_TEXT = re.compile(r"(?<![^;])'(?=[=+\-@'])")


def words_of(texts: Iterable[str]) -> set[str]:
    """The names that rules use, leaving out their texts and comments."""

    def words(tokens: list[Token]) -> Iterator[str]:
        for token in tokens:
            if token.is_word:
                yield token.text
            for part in token.parts:
                yield from words(part.tokens) if isinstance(part, Hole) else ()

    return {w for text in texts for line in text.split("\n") for w in words(scan(line, 1).tokens)}


def tidied(rows: Rows, words: Set[str], known: Mapping[str, str], report: Report) -> Rows:
    """`words` are those of the rules, and `known` has their traits and rows by their letters."""
    headings, names = rows[0], name_column(rows[0]) or 0
    body = [_fitted(row, headings, report) for row in rows[1:] if _is_a_card(row, headings)]
    spellings = {letters(word): word for word in sorted(words)}  # Lower case sorts last, and wins.
    columns = []
    for at, heading in enumerate(headings):
        cells = [row[at] for row in body]
        if at == names:
            columns.append([heading._replace(text="name"), *map(_unguarded, cells)])
        elif _is_read(heading.text, cells, spellings.keys(), known):
            key = letters(heading.text)
            spelt = key if key in _ALWAYS_READ else spellings.get(key, heading.text.lower())
            columns.append([heading._replace(text=spelt), *_values(cells, known, report)])
    table = [list(row) for row in zip(*columns, strict=True)]
    first = next(at for at, heading in enumerate(table[0]) if heading.text == "name")
    table = [[row[first], *row[:first], *row[first + 1 :]] for row in table]
    kept = [row for row in table if any(entry.text for entry in row)]
    if len(kept) > 2 and letters(kept[-1][0].text.rstrip(": ")) in _TOTALS:
        report.note("bad-list.total", kept.pop()[0].span)
    return kept


def _is_a_card(row: list[Entry], headings: list[Entry]) -> bool:
    """Not an empty row, nor the headings again at the top of a new page."""
    typed = [entry.text for entry in row]
    return any(typed) and typed != [heading.text for heading in headings]


def _fitted(row: list[Entry], headings: list[Entry], report: Report) -> list[Entry]:
    """Some programs leave out the empty cells at the end of a row."""
    extra = [entry for entry in row[len(headings) :] if entry.text]
    if extra:
        report.note("bad-list.long", extra[0].span, columns=len(headings))
    return [*row, *[Entry("", row[-1].span)] * len(headings)][: len(headings)]


def _is_read(heading: str, cells: list[Entry], words: Set[str], known: Mapping[str, str]) -> bool:
    """Words that no rule names are notes. A near miss is kept, for `check` to point out."""
    key = letters(heading)
    if not key or key in _ALWAYS_READ or key in words:
        return bool(key)
    items = (item for cell in cells for item in re.sub(r"\(.*?\)", "", cell.text).split(", "))
    typed = [item.strip() for item in items if item.strip()]
    are_values = all(_WHOLE.fullmatch(item) or item.casefold() in _TRUTHS for item in typed)
    if typed and (are_values or 2 * sum(letters(item) in known for item in typed) > len(typed)):
        return True
    return any(get_close_matches(key, words, cutoff=0.85))


def _values(cells: list[Entry], known: Mapping[str, str], report: Report) -> Iterator[Entry]:
    typed = [cell.text.casefold() for cell in cells if cell.text]
    are_truths = 2 * sum(text in _TRUTHS for text in typed) > len(typed)
    firsts = (re.split("[(,]", text)[0] for text in typed)
    are_known = 2 * sum(letters(first) in known for first in firsts) > len(typed)
    for cell in cells:
        if are_truths and cell.text.casefold() in _TRUTHS:
            yield cell._replace(text=_TRUTHS[cell.text.casefold()])
        elif whole := _WHOLE.fullmatch(cell.text):
            yield cell._replace(text=whole[1] + whole[2].replace(" ", ""))
        elif (
            _SCIENTIFIC.fullmatch(cell.text)
            and (number := float(cell.text.replace(",", "."))) % 1 == 0
        ):
            yield cell._replace(text=str(int(number)))
        elif _DOUBTFUL.fullmatch(cell.text):
            report.note("bad-list.number", cell.span, cell=cell.text)
            yield cell._replace(text="")
        else:
            spelt = known.get(letters(cell.text), cell.text) if are_known else cell.text
            yield _unguarded(cell._replace(text=spelt))


def _unguarded(cell: Entry) -> Entry:
    return cell._replace(text=_KEPT_AS_TEXT.sub("", cell.text))
