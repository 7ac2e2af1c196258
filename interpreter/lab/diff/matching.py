"""Pairs the declarations and rows of two rulebooks, and detects what was renamed."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from attrs import evolve

from dsl import Document, syntax
from dsl.settings.questions import as_name
from dsl.settings.values import TRUTHS
from interpreter.lab.diff.trees import nested_blocks, tokens


class DeclaredItem(NamedTuple):
    """One thing that a rulebook declares. `sort` is its keyword, or `card` or `row`.

    `variants` are around it, and `holder` is its table, or whom an `each` stands for. A table or
    a variant leaves its contents to entries of their own. `cells` are a row's, by heading.
    """

    sort: str
    name: str
    node: syntax.Node
    variants: tuple[str, ...] = ()
    holder: str = ""
    cells: tuple[tuple[str, syntax.Cell], ...] = ()


MIN_LIKENESS = 0.7
"""A rule that was both renamed and edited still shares this much of its names with its old self."""

_SORTS = {"EndWhen": "end when", "Hook": "rule", "Modifier": "rule", "Ignore": "rule"}


def _entries(
    declarations: Iterable[syntax.Declaration], variants: tuple[str, ...] = (), holder: str = ""
) -> Iterator[DeclaredItem]:
    for each in declarations:
        match each:
            case syntax.Language():
                pass
            case syntax.Each():
                yield from _entries(each.members, variants, each.holder)
            case syntax.Variant(name):
                yield DeclaredItem("variant", name.text, each, variants)
                yield from _entries(each.declarations, (*variants, name.text))
            case syntax.Table():
                sort = "cards" if each.of_cards else "kind"
                yield DeclaredItem(sort, each.name.text, each, variants)
                yield from _rows(each, variants)
                yield from _entries(each.members, variants, each.name.text)
            case _:
                yield DeclaredItem(*_sort_and_name(each), each, variants, holder)


def _rows(table: syntax.Table, variants: tuple[str, ...]) -> Iterator[DeclaredItem]:
    headings = [heading.text for heading in table.headings]
    for row in table.rows:
        cells = dict(zip(headings, row.cells, strict=True))
        name = cells.pop("name" if "name" in cells else headings[0]).text
        sort = "card" if table.of_cards else "row"
        yield DeclaredItem(sort, name, row, variants, table.name.text, tuple(cells.items()))


def _sort_and_name(node: syntax.Declaration) -> tuple[str, str]:
    """The name is empty for a hook or a modifier."""
    sort = _SORTS.get(type(node).__name__, type(node).__name__.lower())
    sort = "ruling" if isinstance(node, syntax.Option) and node.is_ruling else sort
    name = None if isinstance(node, syntax.Modifier) else getattr(node, "name", None)
    if (name := name or getattr(node, "label", None)) is None:
        return sort, ""
    return sort, name.text if isinstance(name, syntax.Name) else name.shown


def heading(node: syntax.Node) -> syntax.Node:
    """A table or a variant without its contents, and anything else whole."""
    if isinstance(node, syntax.Table):
        return evolve(node, headings=(), rows=(), members=(), file=None)
    return evolve(node, declarations=()) if isinstance(node, syntax.Variant) else node


class Matching:
    """The `pairs` of items in the new order, with None beside an added or a removed one."""

    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = (list(_entries(each.tree.declarations)) for each in (old, new))
        self.partners: dict[int, int] = {}  # The old entry of each new one.
        self.renames: dict[str, str] = {}
        # The new name of a variant or a table is known before its contents are looked for.
        deepest = max((len(each.variants) for each in (*self.old, *self.new)), default=0)
        for depth in range(deepest + 1):
            for sorts in ({"variant"}, {"cards", "kind"}):
                self._pair_named(lambda e, d=depth, s=sorts: e.sort in s and len(e.variants) == d)
        self._pair_named(lambda entry: bool(entry.name))
        for now, was in self.partners.items():
            self._note_inner_renames(self.old[was].node, self.new[now].node)
        self._pair_similar()
        for key in (self._content, self._subject, self._place):
            self._pair(lambda entry: not entry.name, key)
        taken = set(self.partners.values())
        self.pairs: list[tuple[DeclaredItem | None, DeclaredItem | None]] = [
            (self.old[self.partners[at]] if at in self.partners else None, entry)
            for at, entry in enumerate(self.new)
        ]
        self.pairs += [(entry, None) for at, entry in enumerate(self.old) if at not in taken]

    def _pair_named(self, wanted: Callable[..., bool]) -> None:
        self._pair(wanted, lambda entry: (self._place(entry), as_name(entry.name)))
        for old, new in self._pair(wanted, self._shape):
            if old.sort != "example":
                self.renames.setdefault(as_name(old.name), as_name(new.name))

    def _pair_similar(self) -> None:
        def alone(entries: list[DeclaredItem], taken: Iterable[int]) -> dict[int, list[str]]:
            rest = {at: entries[at] for at in sorted(set(range(len(entries))) - set(taken))}
            return {at: self._names_in(each) for at, each in rest.items() if _is_named_rule(each)}

        gone = alone(self.old, self.partners.values())
        for new, names in alone(self.new, self.partners).items():
            likeness = {
                old: SequenceMatcher(None, theirs, names).ratio()
                for old, theirs in gone.items()
                if names and self._place(self.old[old]) == self._place(self.new[new])
            }
            if max(likeness.values(), default=0) >= MIN_LIKENESS:
                self.partners[new] = old = max(likeness, key=likeness.__getitem__)
                self.renames.setdefault(self.old[old].name, self.new[new].name)
                del gone[old]

    def _names_in(self, entry: DeclaredItem) -> list[str]:
        own = (t for t in tokens(entry.node) if t.sort == "name" and t.value != entry.name)
        return [token.renamed(self.renames).value for token in own]

    def _pair(
        self, wanted: Callable[[DeclaredItem], bool], key: Callable[[DeclaredItem], Hashable]
    ) -> list[tuple[DeclaredItem, DeclaredItem]]:
        """Pairs, in order, the unpaired items that have the same key."""
        taken, paired = set(self.partners.values()), []
        waiting: dict[Hashable, list[int]] = {}
        for at, entry in enumerate(self.old):
            if at not in taken and wanted(entry):
                waiting.setdefault(key(entry), []).append(at)
        for at, entry in enumerate(self.new):
            if at not in self.partners and wanted(entry) and (same := waiting.get(key(entry))):
                self.partners[at] = same.pop(0)
                paired.append((self.old[self.partners[at]], entry))
        return paired

    def _place(self, entry: DeclaredItem) -> Hashable:
        around = (self.renames.get(name, name) for name in (*entry.variants, entry.holder))
        return "option" if entry.sort == "ruling" else entry.sort, *around

    def _shape(self, entry: DeclaredItem) -> Hashable:
        """A key that ignores names and texts, since others may have been renamed with the item."""
        held = tuple(cell for _, cell in entry.cells) or heading(entry.node)
        marks = (t.value for t in tokens(held) if t.sort == "mark" and not t.is_wording)
        return self._place(entry), *marks

    def _content(self, entry: DeclaredItem) -> Hashable:
        return self._place(entry), *(token.renamed(self.renames) for token in tokens(entry.node))

    def _subject(self, entry: DeclaredItem) -> Hashable:
        """A key for what a rule is about, which is the first name in it."""
        names = (t.renamed(self.renames) for t in tokens(entry.node) if not t.is_wording)
        return self._place(entry), next((t for t in names if t.sort == "name"), None)

    def _note_inner_renames(self, old: syntax.Node, new: syntax.Node) -> None:
        """Records a column or an answer as renamed if a new word has taken its place."""
        before, after = _inner_names(old), _inner_names(new)
        if len(before) == len(after):
            for was, now in zip(before, after, strict=True):
                if was not in after and now not in before and not {was, now} & TRUTHS.keys():
                    self.renames.setdefault(was, now)


def _is_named_rule(entry: DeclaredItem) -> bool:
    return bool(entry.name and nested_blocks(heading(entry.node))) and entry.sort != "example"


def _inner_names(node: syntax.Node) -> Sequence[str]:
    if isinstance(node, syntax.Table):
        return [name.text for name in node.headings]
    answers = node.answers if isinstance(node, syntax.Option) else ()
    return [answer.text for answer in answers if isinstance(answer, syntax.Name)]
