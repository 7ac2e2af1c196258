"""Renames a declared thing everywhere, or says why it cannot be renamed.

The edits are tried first: they must add no error, and leave every name with the meaning it had.
"""

from collections import Counter
from collections.abc import Iterable

from attrs import evolve

from dsl import syntax
from dsl.checker.broken_examples import example_faults
from dsl.checker.types import NAMED_SORTS
from dsl.diagnostics.catalogue import editing as words
from dsl.diagnostics.diagnostic import Diagnostic
from dsl.document import Document, parse
from dsl.queries.edits import TextEdit, apply, is_word, respelt
from dsl.queries.index import Index, Mention, full_index
from dsl.queries.symbols import Declared, Space, Symbol
from dsl.text.source import clean
from dsl.text.span import Span
from dsl.text.spelling import spelling

_SPECIAL_COLUMNS = ("name", "copies", "traits")
_NEVER_IN_A_ROW = frozenset('"“”„«»{}\n')


class RenameError(Exception):
    """A rename is refused. Its message is the reason, for the designer."""


def renamable(document: Document, line: int, column: int) -> Span:
    """The name at the cursor. Raises RenameError if no new name would do."""
    return _target(document, line, column)[0].span


def rename(document: Document, line: int, column: int, new_name: str) -> list[TextEdit]:
    """The edits that rename the thing at the cursor. Raises RenameError."""
    mention, symbols = _target(document, line, column)
    index, name = full_index(document), clean(new_name).strip().strip('"')
    if spelling(name) == mention.name:
        return []
    is_row = all(symbol.space is Space.ROW for symbol in symbols)
    if not is_word(spelling(name)) and not (is_row and name and _NEVER_IN_A_ROW.isdisjoint(name)):
        raise RenameError(words.NOT_A_NAME.format(name=name))
    declarations = index.declarations(symbols)
    _refuse_fixed(declarations, spelling(name))
    for taken in index.declarations(each._replace(name=spelling(name)) for each in symbols):
        raise RenameError(words.TAKEN.format(name=name, line=taken.name.line))
    edits = {each.span: respelt(document, each.span, name) for each in index.mentions_of(symbols)}
    for span, sort in _lost_sorts(document, mention.name, declarations):
        written = spelling(name) if span in edits else mention.name
        edits[span] = TextEdit(span, f"{written}: {sort}")
    _try_out(document, edits.values(), name)
    return sorted(edits.values())


def _target(document: Document, line: int, column: int) -> tuple[Mention, set[Symbol]]:
    """The name at the cursor, and all the things that must be renamed with it."""
    index = full_index(document)
    mention = index.at(line, column)
    if mention is None or not index.declarations(mention.symbols):
        raise RenameError(words.NOT_RENAMABLE)
    name, symbols = mention.name, set(mention.symbols)
    while more := {s for each in index.mentions_of(symbols) for s in each.symbols} - symbols:
        symbols |= more
    _refuse_fixed(index.declarations(symbols), name)
    for each in index.mentions_of(symbols):
        if each.span.file:
            raise RenameError(words.IN_OTHER_FILE.format(name=name, file=each.span.file))
    for broken in (*document.tree.broken, *document.tree.broken_examples):
        if name in broken.words or set(name.split("_")) <= broken.words:
            raise RenameError(words.HAS_BROKEN_LINE.format(name=name, line=broken.span.line))
    return mention, symbols


def _refuse_fixed(declarations: Iterable[Declared], name: str) -> None:
    for each in declarations:
        space = each.symbol.space
        if space is Space.ROW and isinstance(each.node, syntax.Table):
            raise RenameError(words.MADE_NAME.format(name=name.replace("_", " ")))
        sets_me = isinstance(each.node, syntax.ForEach) and name == "player"
        if sets_me or (space is Space.COLUMN and name in _SPECIAL_COLUMNS):
            raise RenameError(words.FIXED_NAME.format(name=name))


def _lost_sorts(
    document: Document, name: str, renamed: Iterable[Declared]
) -> list[tuple[Span, str]]:
    """The parameters whose sort follows from `name` today, and must be written out afterwards."""
    index = full_index(document)
    namesakes = index.declarations(each for each in index.declared if each.name == name)
    sorts = {
        each.name: each.node.sort
        for each in namesakes
        if isinstance(each.node, syntax.Parameter) and not each.name.file
    }
    leaving = {each.name for each in renamed}
    needy = [span for span in sorts if span in leaving and sorts[span] is None]
    if implied := _implied_sort(name, index):
        return [(span, implied) for span in needy]
    stated = document.parameter_sorts.get(("", name))
    if stated is None:
        return []
    staying = [span for span in sorts if span not in leaving]
    if not any(sorts[span] for span in staying):
        needy += staying[:1]
    return [(span, stated.written) for span in needy]


def _implied_sort(name: str, index: Index) -> str | None:
    """The sort of a parameter that is named after one."""
    own = (each.name for each in index.declared if each.space in (Space.TABLE, Space.RANKING))
    sorts = {sort.casefold(): sort for sort in (*NAMED_SORTS, *own)}
    if sort := sorts.get(name.casefold()):
        return sort
    sort = sorts.get(name.casefold().removesuffix("s"))
    return sort and f"list of {sort}"


def _try_out(document: Document, edits: Iterable[TextEdit], name: str) -> None:
    before = full_index(document)
    renamed = parse(evolve(document.source, text=apply(document.source.text, edits)))
    after = full_index(renamed)
    known = Counter((fault.span.line, fault.code) for fault in _errors(document, before))
    for fault in _errors(renamed, after):
        known[fault.span.line, fault.code] -= 1
        if known[fault.span.line, fault.code] < 0:
            line, message = fault.span.line, fault.message
            raise RenameError(words.WOULD_BREAK.format(name=name, line=line, message=message))
    old, new = _meanings(before), _meanings(after)
    if changed := (old - new) + (new - old):
        raise RenameError(words.WOULD_CHANGE.format(name=name, line=min(changed)[0]))


def _errors(document: Document, index: Index) -> list[Diagnostic]:
    checked = (x for each in index.contexts for x in (*each.diagnostics, *example_faults(each)))
    faults = (x for x in (*document.diagnostics, *checked) if x.severity == "error" or x.examples)
    places = {(each.span, each.code): each for each in faults}
    return sorted(places.values())


def _meanings(index: Index) -> Counter[tuple[int, int]]:
    """Each name's line, with the rank of what it stands for among all that is declared."""
    ranks = {symbol: rank for rank, symbol in enumerate(index.declared)}
    sorts = {
        each.node.sort.name.span
        for each in index.declarations(ranks)
        if isinstance(each.node, syntax.Parameter) and each.node.sort
    }
    return Counter(
        (span.line, ranks.get(symbol, -1))
        for span, mention in index.mentions.items()
        for symbol in mention.symbols
        if span not in sorts  # Renaming may have added it.
    )
