"""Completion: lists what may be written at the cursor, the most suitable first.

The checker tries each name in the cursor's own scope, so what is offered is what it accepts.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from attrs import evolve, fields

from dsl import syntax, typed
from dsl.checker import builtins
from dsl.checker.context import CheckContext, ExpressionInfo
from dsl.checker.declarations.stand_ins import table_of
from dsl.checker.types import NAMED_SORTS, akin, core, is_unknown
from dsl.diagnostics.catalogue import editing as words
from dsl.document import Document
from dsl.parsing.parser import Parsed
from dsl.queries import meanings
from dsl.queries.cursor import PROBE, CompletionCursor
from dsl.queries.edits import is_word
from dsl.queries.quick_check import context_near, holds_line
from dsl.queries.symbols import MEMBER_SPACES, SLOTS, Slot, Space, declared_in
from dsl.settings.questions import described
from dsl.settings.values import written
from dsl.text.span import Span
from dsl.text.spelling import spelling

KEYWORD, BUILT_IN = "keyword", "built in"

_FIXED_AT_THE_START = (syntax.Variant, syntax.Preset, syntax.With, syntax.Require)


class Completion(NamedTuple):
    """One suggestion: `label` replaces `span`. `kind` is a noun such as "zone" or "keyword"."""

    label: str
    kind: str
    detail: str
    span: Span

    @property
    def note(self) -> str:
        """What to show beside the label."""
        return self.detail or words.KINDS.get(self.kind, self.kind)


class _Candidate(NamedTuple):
    label: str
    kind: str
    detail: str = ""
    suits: bool = True


class _ProbeSite(NamedTuple):
    """Where the probe is in the tree: a `field` of the last of the nodes `around` it."""

    probe: syntax.Name | syntax.Text
    field: str
    around: tuple[syntax.Node, ...]


def complete(
    document: Document, line: int, column: int, parsed: Parsed | None = None
) -> list[Completion]:
    """All completions at a cursor. The editor filters them by what has been typed of the word.

    `parsed` is what was passed to `parse`, if anything. It only saves time.
    """
    cursor = CompletionCursor(document, line, column, dict(parsed or {}))
    if cursor.in_comment:
        return []
    if cursor.in_row:
        candidates = list(_in_cell(cursor))
    else:
        candidates = sorted(_names(cursor), key=lambda candidate: not candidate.suits)
        if not cursor.in_quotes:
            candidates += [_Candidate(word, KEYWORD) for word in cursor.next_keywords()]
    found: dict[str, Completion] = {}
    for label, kind, detail, _ in candidates:
        if PROBE not in label:
            found.setdefault(label, Completion(label, kind, detail, cursor.word))
    return list(found.values())


def _names(cursor: CompletionCursor) -> Iterator[_Candidate]:
    for document in cursor.probed():
        if site := _find_probe((document.tree,), cursor.line):
            context = context_near(document, cursor.line)
            yield from _quoted(site, context) if cursor.in_quotes else _bare(site, context)
            if not isinstance(site.around[-1], syntax.Perform):
                return


def _find_probe(around: tuple[syntax.Node, ...], line: int) -> _ProbeSite | None:
    for attribute in fields(type(around[-1]))[1:]:
        held = getattr(around[-1], attribute.name)
        for part in held if isinstance(held, tuple) else (held,):
            if not (isinstance(part, syntax.Node) and holds_line(part.span, line)):
                continue
            if isinstance(part, syntax.Name | syntax.Text) and part.shown.startswith(PROBE):
                return _ProbeSite(part, attribute.name, around)
            if site := _find_probe((*around, part), line):
                return site
    return None


def _info_of(node: syntax.Node, context: CheckContext) -> ExpressionInfo | None:
    return next((each for each in context.infos or () if each.node is node), None)


def _quoted(site: _ProbeSite, context: CheckContext) -> Iterator[_Candidate]:
    info = _info_of(site.probe, context)
    is_prose = info.hint == typed.TEXT if info else site.field != "labels"
    if not is_prose:
        family = core(info.hint).of if info and info.hint else None
        for face in context.faces:
            if face.table.family == family and face is not face.table.blank:
                yield _Candidate(face.name, Space.ROW, face.table.node.name.shown)


def _bare(site: _ProbeSite, context: CheckContext) -> Iterable[_Candidate]:
    probe, parent = site.probe, site.around[-1]
    if isinstance(parent, syntax.Setting) and site.field == "name":
        return _settable(site.around[-2], context)
    if isinstance(parent, syntax.Option) and parent.table and site.field == "answers":
        table = context.tables.get(parent.table.text)
        rows = (spelling(face.name) for face in (table.faces if table else ()))
        return [_Candidate(row, Space.ROW) for row in rows if is_word(row)]
    if isinstance(parent, syntax.Chooses | syntax.Observe):
        seats = range(context.document.outline.most_players)
        players = [_Candidate(f"p{seat + 1}", BUILT_IN) for seat in seats]
        actions = _in_slot(
            Slot((Space.ROUTINE,), ("action",), ("pass", "done", "yes", "no")), context
        )
        return players if site.field == "player" else [*actions, *players]
    if slot := SLOTS.get((type(parent), site.field)):
        sorts = NAMED_SORTS if isinstance(parent, syntax.SortName) else ()
        return [*_in_slot(slot, context), *(_Candidate(sort, BUILT_IN) for sort in sorts)]
    if isinstance(parent, syntax.Call) and parent.name.text == "times" and site.field != "name":
        doers = (_Candidate(word, BUILT_IN) for word in ("me", "anyone"))
        return [*_in_slot(Slot((Space.ROUTINE,)), context), *doers]
    if answers := _answers(site, context):
        return answers
    if isinstance(parent, syntax.Member) and site.field == "name":
        info = _info_of(parent, context)
        return _members(parent, info) if info else ()
    is_called = isinstance(parent, syntax.Call) and site.field == "name"
    if info := _info_of(parent if is_called else probe, context):
        return _in_scope(info, parent)
    owner = next((n for n in reversed(site.around) if not isinstance(n, syntax.Expression)), None)
    if isinstance(owner, _FIXED_AT_THE_START) and site.field != "name":
        return [*_in_slot(Slot((Space.SETTING,)), context), _Candidate("players", BUILT_IN)]
    return ()


def _in_slot(slot: Slot, context: CheckContext) -> Iterator[_Candidate]:
    for each in declared_in(context.document.tree):
        is_wanted = each.symbol.space in slot.spaces and each.noun in (slot.nouns or [each.noun])
        if is_wanted and is_word(each.symbol.name):
            about = described(each.node) if isinstance(each.node, syntax.Declaration) else ""
            yield _Candidate(each.symbol.name, each.noun, about)
    if slot == Slot((Space.ROUTINE,)):
        yield from (_Candidate(each.name, each.role.value) for each in context.routines)
    yield from (_Candidate(word, BUILT_IN) for word in slot.words)


def _settable(line: syntax.Node, context: CheckContext) -> Iterable[_Candidate]:
    of_cards = (each for each in context.tracks if each.holder is typed.Holder.CARD)
    tracks = [_Candidate(track.node.name.text, "track") for track in of_cards]
    if isinstance(line, syntax.Holds):
        return tracks
    if isinstance(line, syntax.StandIn):
        if (table := table_of(line, context)) is None:
            return ()
        columns = [_Candidate(column.name.text, "column") for column in table.columns]
        return [*columns, *tracks] if table.node.of_cards else columns
    own = ("players", "seed") if isinstance(line, syntax.With) else ("players",)
    return _in_slot(Slot((Space.SETTING,), words=own), context)


def _answers(site: _ProbeSite, context: CheckContext) -> list[_Candidate]:
    """The answers of the option that the probe is given to, or compared with."""
    parent = site.around[-1]
    parent = site.around[-2] if isinstance(parent, syntax.ListOf) else parent
    option: syntax.Expression | None = None
    if isinstance(parent, syntax.Setting):
        option = parent.name
    elif isinstance(parent, syntax.Binary) and parent.operator in ("==", "!=", "is", "in"):
        option = parent.left
    return [
        _Candidate(written(answer), Space.ANSWER, question.name)
        for question in context.document.outline.questions
        if option == syntax.Name(question.name) and type(question.default) is not int
        for answer in question.answers
    ]


def _tried(
    node: syntax.Expression, name: str, kind: str, info: ExpressionInfo
) -> Iterator[_Candidate]:
    """Offers `name`, if `node` has a type in the place that `info` describes."""
    type_ = info.infer_here(node).type
    if not is_unknown(type_):
        suits = info.hint is None or akin(type_, info.hint)
        yield _Candidate(name, kind, info.context.describe(type_), suits)


def _members(member: syntax.Member, info: ExpressionInfo) -> Iterator[_Candidate]:
    declared = declared_in(info.context.document.tree)
    names = {each.symbol.name: each.noun for each in declared if each.symbol.space in MEMBER_SPACES}
    for name in chain(*builtins.MEMBERS.values(), builtins.SOURCE):
        names.setdefault(name, BUILT_IN)
    for name, kind in names.items():
        node = evolve(member, name=syntax.Name(name, span=member.name.span))
        yield from _tried(node, name, kind, info)


def _in_scope(info: ExpressionInfo, parent: syntax.Node) -> Iterator[_Candidate]:
    context = info.context
    nouns = {each.symbol.name: each.noun for each in declared_in(context.document.tree)}
    kinds = dict.fromkeys(reversed([*info.names]), Space.LOCAL.value)
    kinds |= {name: nouns.get(name, Space.ROW) for name in context.meanings if name not in kinds}
    members = (x for x in declared_in(context.document.tree) if x.symbol.space in MEMBER_SPACES)
    kinds = {x.symbol.name: x.noun for x in members if "it" in info.names} | kinds
    seats = (f"p{seat + 1}" for seat in range(info.seats or 0))
    kinds |= {name: BUILT_IN for name in (*seats, *builtins.NAMES) if name not in kinds}
    for name, kind in kinds.items():
        if is_word(name) and (kind != Space.ANSWER or info.hint == typed.WORD):
            yield from _tried(syntax.Name(name, span=info.node.span), name, kind, info)
    if isinstance(parent, syntax.Binary) and parent.operator in ("is", "is not", "has"):
        yield from _in_slot(Slot((Space.CATEGORY, Space.TABLE)), context)
    if isinstance(parent, syntax.Call) and parent.by is info.node:
        yield from _in_slot(Slot((Space.COMPARISON,)), context)
    yield from (_Candidate(name, "ranking", suits=False) for name in context.rankings)
    for form in (*builtins.FUNCTIONS, builtins.LEFTOVER):
        about = meanings.OF_FUNCTION.format(
            usage=form.usage, meaning=meanings.MEANINGS[form.meaning]
        )
        yield _Candidate(form.name, "function", about, suits=False)


def _in_cell(cursor: CompletionCursor) -> Iterator[_Candidate]:
    """Offers what the column's other cells hold: rows of a table, traits, or `yes` and `no`."""
    context, position = context_near(cursor.document, cursor.line), cursor.before.count("|") - 1
    for table in context.tables.values():
        headings = table.node.headings[position : position + 1]
        column = context.columns.get((table.family, headings[0].text)) if headings else None
        if not (holds_line(table.node.span, cursor.line) and column and column.type.known):
            continue
        item = core(column.type.known)
        if item == typed.TRAIT:
            yield from _in_slot(Slot((Space.TRAIT,)), context)
        elif item == typed.TRUTH:
            yield from (_Candidate(word, BUILT_IN) for word in ("yes", "no"))
        elif item.sort is typed.Sort.FACE:
            faces = (face for face in context.faces if face.table.family == item.of)
            yield from (_Candidate(face.name, Space.ROW) for face in faces)
