"""Lists the changes between two rulebooks in the game's terms, ignoring layout and comments."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, NamedTuple

from attrs import evolve, field, frozen

from dsl import Document, Span, syntax
from dsl.settings.questions import as_name, literal
from dsl.text.printable import printable
from interpreter.catalogue import changes as words
from interpreter.lab.diff.matching import DeclaredItem, Matching, heading
from interpreter.lab.diff.trees import TreeLine, TreeToken, lines, nested_blocks, tokens
from interpreter.support.json_output import NOT_IN_JSON

_NO_PART_IN_PLAY = frozenset({"example", "game", "look", "display", "measure", "always"})
_ORDER_MATTERS = frozenset({"card", "row", "rule", "forbid", "variant", "end when"})


class SourceLine(NamedTuple):
    """A line of one of the two versions, as it is written."""

    version: str
    file: str
    line: int
    text: str


class TreeEdit(NamedTuple):
    """The smallest edit of the syntax tree. An addition has no `old`, and a removal no `new`."""

    old: syntax.Node | None
    new: syntax.Node | None
    place: SourceLine


@frozen
class Change:
    """One change as the designer sees it.

    `kind` is `added`, `removed`, `changed`, `renamed`, `reworded` or `moved`. `old` and `new` are
    given for a cell, a default or a name. `lines` are those that a rule lost and gained. `edits`
    are the steps that could alter play.
    """

    kind: str
    sort: str
    name: str
    column: str | None
    old: str | None
    new: str | None
    text: str
    version: str
    file: str
    line: int
    lines: tuple[SourceLine, ...] = ()
    edits: tuple[TreeEdit, ...] = field(default=(), metadata=NOT_IN_JSON)


def _change_at(
    place: SourceLine, kind: str, sort: str, name: str, text: str, **rest: Any
) -> Change:
    where = place.version, place.file, place.line
    return evolve(Change(kind, sort, name, None, None, None, text, *where), **rest)


class ChangeLister:
    """Lists the changes in the order of the new version, and then the removals."""

    def __init__(self, old: Document, new: Document, matching: Matching) -> None:
        self.documents = {"old": old, "new": new}
        self.pairs, self.renames = matching.pairs, matching.renames

    def changes(self) -> Iterator[Change]:
        moved = self._moved()
        for old, new in self.pairs:
            if old and new:
                yield from self._between(old, new)
                if id(new) in moved:
                    yield self._change("moved", new)
            elif new:
                yield self._change("added", new)
            elif old:
                yield self._change("removed", old)

    def _moved(self) -> set[int]:
        moved: set[int] = set()
        groups: dict[object, list[tuple[DeclaredItem, DeclaredItem]]] = {}
        for old, new in self.pairs:
            if old and new and new.sort in _ORDER_MATTERS:
                key = new.sort, new.variants, new.holder, old.node.span.file
                groups.setdefault(key, []).append((old, new))
        for group in groups.values():
            before = [id(new) for _, new in sorted(group, key=lambda pair: pair[0].node.span)]
            after = [id(new) for _, new in group]
            for step, _, _, start, end in SequenceMatcher(None, before, after).get_opcodes():
                moved.update(after[start:end] if step != "equal" else ())
        return moved

    def _between(self, old: DeclaredItem, new: DeclaredItem) -> Iterator[Change]:
        if as_name(old.name) != as_name(new.name):
            text = words.RENAMED.format(subject=self._subject(old, "old"), new=_name(new))
            place = self._place("new", new.node.span)
            yield _change_at(place, "renamed", new.sort, new.name, text, old=old.name, new=new.name)
        if isinstance(new.node, syntax.Row):
            yield from self._cells(old, new)
            return
        if isinstance(old.node, syntax.Table) and isinstance(new.node, syntax.Table):
            yield from self._headings(old.node, new.node)
        if isinstance(old.node, syntax.Option) and isinstance(new.node, syntax.Option):
            yield from self._answers(old.node, new.node, new)
        before, after = heading(old.node), heading(new.node)
        if isinstance(before, syntax.Example) and isinstance(after, syntax.Example):
            before = evolve(before, name=after.name)
        if before != after and self._read(before) != self._read(after):
            yield self._rule(old, new, before, after)

    def _cells(self, old: DeclaredItem, new: DeclaredItem) -> Iterator[Change]:
        """The changed cells of a row. A column that one version lacks is a change of the table."""
        before = {self.renames.get(column, column): cell for column, cell in old.cells}
        for column, cell in new.cells:
            was = before.get(column) or before.get(self.renames.get(column, ""))
            if was is not None and self._read(was) != self._read(cell):
                if was.text == cell.text and _is_number(was) and _is_number(cell):
                    continue  # A `count` line has changed, which is a change of the table.
                shown = {"old": was.text or words.EMPTY, "new": cell.text or words.EMPTY}
                text = words.CELL.format(row=new.name, column=column, **shown)
                place = self._place("new", new.node.span)
                change = _change_at(place, "changed", "cell", new.name, _inside(text, new))
                edits = (TreeEdit(was, cell, place),)
                yield evolve(change, old=was.text, new=cell.text, column=column, edits=edits)

    def _headings(self, old: syntax.Table, new: syntax.Table) -> Iterator[Change]:
        before, after = ({name.text: name for name in each.headings} for each in (old, new))
        renamed = {was: now for was in before if (now := self.renames.get(was)) in after}
        for was, now in renamed.items():
            subject = words.COLUMN.format(name=was, table=new.name.text)
            yield self._renamed("column", subject, was, now, after[now].span)
        for kind, version, own, other in (
            ("added", "new", after, {*before, *renamed.values()}),
            ("removed", "old", before, {*after, *renamed}),
        ):
            for name in (name for name in own if name not in other):
                subject = words.COLUMN.format(name=name, table=new.name.text)
                place = self._place(version, own[name].span)
                text = words.CHANGES[kind].format(subject=subject)
                edits = (TreeEdit(None, None, place),)
                yield _change_at(place, kind, "column", name, text, edits=edits)

    def _answers(
        self, old: syntax.Option, new: syntax.Option, entry: DeclaredItem
    ) -> Iterator[Change]:
        before, after = ([str(literal(n)) for n in option.answers] for option in (old, new))
        for was, now in zip(before, after, strict=False):
            if self.renames.get(was) == now:
                subject = words.ANSWER.format(name=was, setting=entry.name)
                yield self._renamed("answer", subject, was, now, new.span)

    def _renamed(self, sort: str, subject: str, was: str, now: str, span: Span) -> Change:
        text = words.RENAMED.format(subject=subject, new=now)
        return _change_at(self._place("new", span), "renamed", sort, now, text, old=was, new=now)

    def _rule(
        self, old: DeclaredItem, new: DeclaredItem, before: syntax.Node, after: syntax.Node
    ) -> Change:
        shown: list[SourceLine] = []
        edits: list[TreeEdit] = []
        for gone, come in self._hunks(list(lines(before)), list(lines(after))):
            went, came = self._written("old", gone), self._written("new", come)
            # A line of the file may hold several of the tree, and the other way round.
            kept = {each.text for each in went} & {each.text for each in came}
            hunk = [each for each in (*went, *came) if each.text not in kept] or [*went, *came]
            shown += hunk
            edits += self._edits(gone, come)
        # A table's or a variant's edit is made on the node that holds its contents.
        whole = {id(before): old.node, id(after): new.node}
        edits = [TreeEdit(whole.get(id(a), a), whole.get(id(b), b), place) for a, b, place in edits]
        change = evolve(
            self._change("changed" if edits else "reworded", new),
            lines=tuple(dict.fromkeys(shown)),
            edits=() if new.sort in _NO_PART_IN_PLAY else tuple(edits),
        )
        was, now = _start(before), _start(after)
        if was and now and self.renames.get(was, was) != now:
            text = words.VALUE.format(subject=self._subject(new, "new"), old=was, new=now)
            return evolve(change, text=_inside(text, new), old=was, new=now)
        return change

    def _hunks(
        self, old: list[TreeLine], new: list[TreeLine]
    ) -> Iterator[tuple[list[TreeLine], list[TreeLine]]]:
        before, after = (
            [(line.place, *(t.renamed(self.renames) for t in line.tokens)) for line in each]
            for each in (old, new)
        )
        for step, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            if step != "equal":
                yield old[a:b], new[c:d]

    def _edits(self, gone: Sequence[TreeLine], come: Sequence[TreeLine]) -> Iterator[TreeEdit]:
        gone, come = ([x for x in n if not isinstance(x.node, syntax.Say)] for n in (gone, come))
        replacing = None
        for was, now in zip_longest(gone, come):
            if was and now and was.place == now.place and _are_alike(was.node, now.node):
                if self._meaning(was) != self._meaning(now):
                    yield TreeEdit(was.node, now.node, self._place("new", now.node.span))
                continue
            if now:
                place = self._place("new", now.node.span)
                replacing = replacing or place
                yield TreeEdit(None, now.node, place)
            if was:  # A line that was replaced is best shown by what replaced it.
                yield TreeEdit(was.node, None, replacing or self._place("old", was.node.span))

    def _read(self, node: syntax.Node) -> list[TreeToken]:
        return [token.renamed(self.renames) for token in tokens(node)]

    def _meaning(self, line: TreeLine) -> list[TreeToken]:
        return [token.renamed(self.renames) for token in line.tokens if not token.is_wording]

    def _change(self, kind: str, entry: DeclaredItem) -> Change:
        version = "old" if kind == "removed" else "new"
        place = self._place(version, entry.node.span)
        text = _inside(words.CHANGES[kind].format(subject=self._subject(entry, version)), entry)
        gone, come = (entry.node if kind == each else None for each in ("removed", "added"))
        edits = () if entry.sort in _NO_PART_IN_PLAY else (TreeEdit(gone, come, place),)
        return _change_at(place, kind, entry.sort, entry.name, text, edits=edits)

    def _subject(self, entry: DeclaredItem, version: str) -> str:
        if not entry.name and entry.sort not in ("game", "players", "setup", "play", "scoring"):
            return words.UNNAMED.format(line=self._place(version, entry.node.span).text.strip())
        sort = words.SORTS.get(entry.sort, entry.sort)
        return words.NAMED.format(sort=sort, name=_name(entry)).strip()

    def _written(self, version: str, some: Sequence[TreeLine]) -> list[SourceLine]:
        return [
            self._place(version, evolve(line.node.span, line=number))
            for line in some
            for number in line.numbers
        ]

    def _place(self, version: str, span: Span) -> SourceLine:
        document = self.documents[version]
        text = document.line_at(span)
        return SourceLine(version, document.file_of(span), span.line, printable(text.rstrip()))


def _name(entry: DeclaredItem) -> str:
    is_text = entry.sort in ("example", "measure", "display")
    return words.QUOTED.format(name=entry.name) if is_text else entry.name


def _inside(text: str, entry: DeclaredItem) -> str:
    if not entry.variants:
        return text
    return words.IN_VARIANT.format(text=text, variant=entry.variants[-1])


def _start(node: syntax.Node) -> str | None:
    """The default of a setting, or the plain start of a track or a value."""
    match node:
        case (
            syntax.Option(answers=(first, *_))
            | syntax.Track(start=syntax.Expression() as first)
            | syntax.Value(body=(syntax.Answer(first, None),))
        ) if literal(first) is not None:
            return str(literal(first))
    return None


def _are_alike(old: syntax.Node, new: syntax.Node) -> bool:
    """Whether one could stand in the place of the other, over the same blocks."""
    return type(old) is type(new) or not (nested_blocks(old) or nested_blocks(new))


def _is_number(cell: syntax.Cell) -> bool:
    return [type(item) for item in cell.items] == [syntax.Number]
