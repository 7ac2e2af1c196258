"""A cursor in; out, what may be written there, with what suits the place best first.

The checker tries each name in the cursor's own scope, so what is offered is what it accepts.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from attrs import evolve, fields

from dsl import syntax, typed
from dsl.checker import builtins
from dsl.checker.context import CheckContext
from dsl.checker.dispatch import infer
from dsl.checker.expression_info import Reading
from dsl.checker.types import NAMED_SORTS, akin, core, is_unknown
from dsl.diagnostics.catalogue import editing as words
from dsl.document import Document
from dsl.parsing.parser import Parsed
from dsl.queries.edits import is_word
from dsl.queries.probing import PROBE, Cursor
from dsl.queries.quick_check import book_near, holds_line
from dsl.queries.symbols import MEMBER_SPACES, SLOTS, Slot, Space, declared_in
from dsl.settings.values import written
from dsl.text.span import Span

_FIXED_AT_THE_START = (syntax.Variant, syntax.Preset, syntax.With, syntax.Require)


class Completion(NamedTuple):
    """`label` replaces `span`. `kind` is a noun of the language, such as "zone" or "keyword"."""

    label: str
    kind: str
    detail: str
    span: Span


class _Offer(NamedTuple):
    label: str
    kind: str
    detail: str = ""
    suits: bool = True


class _Place(NamedTuple):
    """The probe, as a `field` of the last of the nodes `around` it."""

    probe: syntax.Name | syntax.Text
    field: str
    around: tuple[syntax.Node, ...]


def complete(
    document: Document, line: int, column: int, parsed: Parsed | None = None
) -> list[Completion]:
    """Whatever has been typed of the word: narrowing the list down is the editor's part.

    `parsed` is what was passed to `parse`, if anything. It only saves time.
    """
    cursor = Cursor(document, line, column, dict(parsed or {}))
    if cursor.in_comment:
        return []
    if cursor.in_row:
        offers = list(_in_cell(cursor))
    else:
        offers = sorted(_names(cursor), key=lambda offer: not offer.suits)
        if not cursor.in_quotes:
            offers += [_Offer(word, words.KEYWORD) for word in cursor.next_keywords()]
    found: dict[str, Completion] = {}
    for label, kind, detail, _ in offers:
        if PROBE not in label:
            found.setdefault(label, Completion(label, kind, detail, cursor.word))
    return list(found.values())


def _names(cursor: Cursor) -> Iterator[_Offer]:
    for document in cursor.probed():
        if place := _find_probe((document.tree,), cursor.line):
            book = book_near(document, cursor.line)
            yield from _quoted(place, book) if cursor.in_quotes else _bare(place, book)
            if not isinstance(place.around[-1], syntax.Perform):
                return


def _find_probe(around: tuple[syntax.Node, ...], line: int) -> _Place | None:
    for attribute in fields(type(around[-1]))[1:]:
        held = getattr(around[-1], attribute.name)
        for part in held if isinstance(held, tuple) else (held,):
            if not (isinstance(part, syntax.Node) and holds_line(part.span, line)):
                continue
            if isinstance(part, syntax.Name | syntax.Text) and part.shown.startswith(PROBE):
                return _Place(part, attribute.name, around)
            if place := _find_probe((*around, part), line):
                return place
    return None


def _reading(node: syntax.Node, book: CheckContext) -> Reading | None:
    return next((each for each in book.readings or () if each.node is node), None)


def _quoted(place: _Place, book: CheckContext) -> Iterator[_Offer]:
    reading = _reading(place.probe, book)
    is_prose = reading.hint == typed.TEXT if reading else place.field != "labels"
    if not is_prose:
        family = core(reading.hint).of if reading and reading.hint else None
        for face in book.faces:
            if face.table.family == family:
                yield _Offer(face.name, Space.ROW, face.table.node.name.shown)


def _bare(place: _Place, book: CheckContext) -> Iterable[_Offer]:
    probe, parent = place.probe, place.around[-1]
    if isinstance(parent, syntax.Setting) and place.field == "name":
        return _settable(place.around[-2], book)
    if isinstance(parent, syntax.Chooses | syntax.Observe):
        seats = range(book.document.outline.most_players)
        players = [_Offer(f"p{seat + 1}", words.BUILT_IN) for seat in seats]
        actions = _in_slot(Slot((Space.ROUTINE,), ("action",), ("pass", "done", "yes", "no")), book)
        return players if place.field == "player" else [*actions, *players]
    if slot := SLOTS.get((type(parent), place.field)):
        sorts = NAMED_SORTS if isinstance(parent, syntax.SortName) else ()
        return [*_in_slot(slot, book), *(_Offer(sort, words.BUILT_IN) for sort in sorts)]
    if answers := _answers(place, book):
        return answers
    if isinstance(parent, syntax.Member) and place.field == "name":
        reading = _reading(parent, book)
        return _members(parent, reading) if reading else ()
    is_called = isinstance(parent, syntax.Call) and place.field == "name"
    if reading := _reading(parent if is_called else probe, book):
        return _in_scope(reading, parent)
    owner = next((n for n in reversed(place.around) if not isinstance(n, syntax.Expression)), None)
    if isinstance(owner, _FIXED_AT_THE_START) and place.field != "name":
        return [*_in_slot(Slot((Space.SETTING,)), book), _Offer("players", words.BUILT_IN)]
    return ()


def _in_slot(slot: Slot, book: CheckContext) -> Iterator[_Offer]:
    for each in declared_in(book.document.tree):
        is_wanted = each.symbol.space in slot.spaces and each.noun in (slot.nouns or [each.noun])
        if is_wanted and is_word(each.symbol.name):
            description = getattr(each.node, "description", ())
            yield _Offer(each.symbol.name, each.noun, " ".join(text.shown for text in description))
    if slot == Slot((Space.ROUTINE,)):
        yield from (_Offer(each.name, each.role.value) for each in book.routines)
    yield from (_Offer(word, words.BUILT_IN) for word in slot.words)


def _settable(line: syntax.Node, book: CheckContext) -> Iterable[_Offer]:
    if isinstance(line, syntax.Holds):
        tracks = (each for each in book.tracks if each.holder is typed.Holder.CARD)
        return [_Offer(track.node.name.text, "track") for track in tracks]
    own = ("players", "seed") if isinstance(line, syntax.With) else ("players",)
    return _in_slot(Slot((Space.SETTING,), words=own), book)


def _answers(place: _Place, book: CheckContext) -> list[_Offer]:
    """Those of the option that the probe is given to, or compared with."""
    parent = place.around[-1]
    parent = place.around[-2] if isinstance(parent, syntax.ListOf) else parent
    option: syntax.Expression | None = None
    if isinstance(parent, syntax.Setting):
        option = parent.name
    elif isinstance(parent, syntax.Binary) and parent.operator in ("==", "!=", "is", "in"):
        option = parent.left
    return [
        _Offer(written(answer), Space.ANSWER, question.name)
        for question in book.document.outline.questions
        if option == syntax.Name(question.name) and type(question.default) is not int
        for answer in question.answers
    ]


def _tried(node: syntax.Expression, name: str, kind: str, reading: Reading) -> Iterator[_Offer]:
    """`name`, if `node` means something in the place of the reading."""
    type_ = infer(node, reading.scope, reading.hint).type
    if not is_unknown(type_):
        suits = reading.hint is None or akin(type_, reading.hint)
        yield _Offer(name, kind, reading.scope.book.describe(type_), suits)


def _members(member: syntax.Member, reading: Reading) -> Iterator[_Offer]:
    declared = declared_in(reading.scope.book.document.tree)
    names = {each.symbol.name: each.noun for each in declared if each.symbol.space in MEMBER_SPACES}
    for name in chain(*builtins.MEMBERS.values(), builtins.SOURCE):
        names.setdefault(name, words.BUILT_IN)
    for name, kind in names.items():
        node = evolve(member, name=syntax.Name(name, span=member.name.span))
        yield from _tried(node, name, kind, reading)


def _in_scope(reading: Reading, parent: syntax.Node) -> Iterator[_Offer]:
    scope, book = reading.scope, reading.scope.book
    nouns = {each.symbol.name: each.noun for each in declared_in(book.document.tree)}
    kinds = dict.fromkeys(reversed(scope.names), Space.LOCAL.value)
    kinds |= {name: nouns.get(name, Space.ROW) for name in book.meanings if name not in kinds}
    seats = (f"p{seat + 1}" for seat in range(scope.seats or 0))
    kinds |= {name: words.BUILT_IN for name in (*seats, *builtins.NAMES) if name not in kinds}
    for name, kind in kinds.items():
        if is_word(name) and (kind != Space.ANSWER or reading.hint == typed.WORD):
            yield from _tried(syntax.Name(name, span=reading.node.span), name, kind, reading)
    if isinstance(parent, syntax.Binary) and parent.operator in ("is", "is not", "has"):
        yield from _in_slot(Slot((Space.CATEGORY, Space.TABLE)), book)
    if isinstance(parent, syntax.Call) and parent.by is reading.node:
        yield from _in_slot(Slot((Space.COMPARISON,)), book)
    yield from (_Offer(name, "ranking", suits=False) for name in book.rankings)
    for form in (*builtins.FUNCTIONS, builtins.LEFTOVER):
        yield _Offer(form.name, "function", f"{form.usage}: {form.meaning}", suits=False)


def _in_cell(cursor: Cursor) -> Iterator[_Offer]:
    """What the other cells of the column hold: rows of a table, traits, or `yes` and `no`."""
    book, position = book_near(cursor.document, cursor.line), cursor.before.count("|") - 1
    for table in book.tables.values():
        headings = table.node.headings[position : position + 1]
        column = book.columns.get((table.family, headings[0].text)) if headings else None
        if not (holds_line(table.node.span, cursor.line) and column and column.type.known):
            continue
        item = core(column.type.known)
        if item == typed.TRAIT:
            yield from _in_slot(Slot((Space.TRAIT,)), book)
        elif item == typed.TRUTH:
            yield from (_Offer(word, words.BUILT_IN) for word in ("yes", "no"))
        elif item.sort is typed.Sort.FACE:
            faces = (face for face in book.faces if face.table.family == item.of)
            yield from (_Offer(face.name, Space.ROW) for face in faces)
