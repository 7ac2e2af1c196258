"""Lists all that players and designers read of a rulebook, as the entries of a `.po` file."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from dsl import syntax, typed
from dsl.checker import symbols
from dsl.checker.context import CheckContext, TooLargeError
from dsl.checker.declarations.collect import declare
from dsl.checker.declarations.columns import column_type
from dsl.checker.declarations.tables import make_faces
from dsl.checker.scope import CheckScope
from dsl.checker.variant_combinations import settings_to_check
from dsl.diagnostics.catalogue import translations as words
from dsl.document import Document
from dsl.imports.translations.messages import (
    Field,
    Key,
    comparable,
    form_context,
    interleaved,
    key_of,
    name_key,
    spelt,
)
from dsl.settings.questions import literal
from dsl.settings.values import TRUTHS, SettingsError
from dsl.settings.variants import active_declarations, nested_declarations
from dsl.text.pictures import PICTURE_ENDINGS
from dsl.text.printable import printable
from dsl.text.span import Span

FORMS = {
    ("zone", "the"): "the {name}",
    ("zone", "their"): "their {name}",
    ("track", "the"): "the {name}",
    ("track", "amount"): "{fields} {name}",
    ("track", "holds"): "{fields} is {name}",
    ("track", "ceases"): "{fields} is no longer {name}",
    ("pattern", "the"): "the {name}",
    ("pattern", "their"): "their {name}",
    ("phase", "the"): "the {name}",
    ("action", "does"): "{fields}: {name} {more}",
    ("prompt", "does"): "{fields}: {more}",
}
"""The original of each form, by sort and form. `fields` is its first field, and `more` the rest."""

MAX_LABEL_LENGTH = 40
"""A longer `{…}` goes by its number."""

_NAMED = {
    syntax.Option: "option",
    syntax.Preset: "preset",
    syntax.Variant: "variant",
    syntax.Table: "table",
    syntax.Column: "column",
    syntax.Axis: "column",
    syntax.Zone: "zone",
    syntax.Track: "track",
    syntax.Phase: "phase",
    syntax.Event: "event",
    syntax.Action: "action",
    syntax.Value: "value",
    syntax.Comparison: "comparison",
    syntax.Pattern: "pattern",
    syntax.TermLine: "pattern",
    syntax.Ranking: "ranking",
    syntax.Category: "category",
    syntax.Pick: "parameter",
    syntax.Aim: "parameter",
}
_NOT_WORDS = ("colour", "color", "emoji", "picture", "order", "turned")
"""The looks whose texts nobody reads."""
_COLOUR = re.compile("#[0-9a-f]{3,8}")
_LETTER = re.compile(r"[^\W\d_]")


class Entry(NamedTuple):
    """`file` is that of the rules that it belongs to. `optional` fields may be left out."""

    context: str | None
    original: str
    span: Span
    file: str
    comment: str = ""
    optional: frozenset[int] = frozenset()


def entries_of(document: Document) -> dict[Key, Entry]:
    """In the order of the rules, under any settings. Those of imported files come last."""
    finder = _EntryFinder(document)
    found: dict[Key, Entry] = {}
    for entry in sorted(finder.entries(), key=lambda x: (bool(x.file), x.span.file, x.span.line)):
        if (key := key_of(entry.context, entry.original)) is not None:
            found.setdefault(key, entry)
    # A card's name in quotes is translated as that card, unless it is the title, as Hearts is.
    title = key_of(None, document.outline.title)
    return {
        key: entry
        for key, entry in found.items()
        if entry.context or len(key) > 2 or key == title or name_key("card", key[1]) not in found
    }


class _EntryFinder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._file, self._heading = "", ""

    def entries(self) -> Iterator[Entry]:
        declarations = [each for each, _ in nested_declarations(self._document.tree.declarations)]
        rows = self._rows(declarations)
        for each in declarations:
            name = getattr(each, "name", None)
            self._file, self._heading = each.span.file, self._first_words(each, name)
            yield from self._under(each, "table")
            yield from rows.get(each.span, ())

    def _first_words(self, declaration: syntax.Declaration, name: syntax.Name | None) -> str:
        """Such as `action attack`, which tells a translator where a text is read."""
        written = self._document.written(declaration.span).partition('"')[0]
        return " ".join(written.split()[: 2 if name else 4]).partition("(")[0].rstrip(":")

    def _under(self, root: syntax.Declaration, holder: str) -> Iterator[Entry]:
        waiting: list[tuple[syntax.Node, str]] = [(root, holder)]
        while waiting:
            node, holder = waiting.pop()
            yield from self._of_node(node, holder)
            if isinstance(node, syntax.Each | syntax.Table):
                holder = node.holder if isinstance(node, syntax.Each) else "card"
            waiting += [(child, holder) for child in reversed(_read_under(node))]

    def _of_node(self, node: syntax.Node, holder: str) -> Iterator[Entry]:
        name = getattr(node, "name", None)
        if type(node) in _NAMED and name is not None:
            yield from self._name(_NAMED[type(node)], name.shown, name.span)
        match node:
            case syntax.Text():
                yield from self._text(node)
            case syntax.Option():
                for answer in node.answers:
                    if isinstance(word := literal(answer), str):
                        yield from self._name("answer", word.replace("_", " "), answer.span)
            case syntax.Table():
                for heading in node.headings:
                    if heading.text != "name":
                        yield from self._name("column", heading.shown, heading.span)
            case syntax.Zone():
                if node.named:
                    yield from self._name("zone", node.named.replace("_", " "), node.span)
                forms = ("the", "their") if holder == "player" else ("the",)
                for form in () if node.size else forms:
                    yield self._form("zone", form, node.name.shown, node.span)
            case syntax.Track() if not node.quiet:
                yield from self._track(node, holder)
            case syntax.Pattern():
                for form in ("the", "their"):
                    yield self._form("pattern", form, node.name.shown, node.span)
            case syntax.Phase():
                yield self._form("phase", "the", node.name.shown, node.span)
            case syntax.Action():
                picks = (pick.name.text for pick in node.picks)
                yield self._form("action", "does", node.name.shown, node.span, "player", *picks)
            case syntax.Trait():
                yield from self._trait(node)
            case syntax.Decks():
                for deck in node.lists:
                    yield from self._name("deck", deck.name, node.span)
            case syntax.Aim(prompt=prompt) | syntax.Choose(picks=[syntax.Pick(prompt=prompt)]):
                yield from self._answer(prompt)
            case syntax.Menu() if any(map(_is_a_thing, node.offers)):
                yield from self._answer(node.prompt)

    def _answer(self, prompt: syntax.Text | None) -> Iterator[Entry]:
        if prompt is not None:
            asked = comparable("…".join(prompt.pieces))
            yield self._form("prompt", "does", asked, prompt.span, "player", "answer")

    def _track(self, node: syntax.Track, holder: str) -> Iterator[Entry]:
        name, start = node.name.shown, node.start
        yield self._form("track", "the", name, node.span)
        is_word = isinstance(start, syntax.Name) and start.text in (*TRUTHS, "none")
        if node.sort is not None:
            sort = "list" if node.sort.lists else node.sort.name.text
        elif start and (is_word or isinstance(start, syntax.Text | syntax.ListOf)):
            sort = "truth" if literal(start) in TRUTHS else "other"
        else:
            sort = "number"
        if sort == "number":
            yield self._form("track", "amount", name, node.span, "count")
        for form in ("holds", "ceases") if sort == "truth" else ():
            yield self._form("track", form, name, node.span, *["holder"] * (holder != "table"))

    def _trait(self, node: syntax.Trait) -> Iterator[Entry]:
        if node.card is None:
            yield from self._name("trait", node.name.shown, node.name.span)
        for name in node.categories:
            yield from self._name("category", name.shown, name.span)
        for each in node.parameters:
            yield from self._name("parameter", each.name.shown, each.span)

    def _name(self, sort: str, name: str, span: Span) -> Iterator[Entry]:
        if _LETTER.search(name):
            comment = self._heading if sort in ("answer", "parameter", "column", "card") else ""
            yield Entry(sort, spelt([comparable(name)], ()), span, self._file, comment)

    def _form(self, sort: str, form: str, name: str, span: Span, *labels: str) -> Entry:
        # A pick may itself be called "player".
        fields = [f"{{{x}}}" if x not in labels[:n] else f"{{{n}}}" for n, x in enumerate(labels)]
        details = {"fields": "".join(fields[:1]), "more": ", ".join(fields[1:])}
        original = FORMS[sort, form].format(name=spelt([name], ()), **details).strip()
        original = re.sub("^(the|their) the ", r"\1 ", original, flags=re.IGNORECASE)
        context, comment = form_context(sort, form, name), words.FORMS[f"{sort}.{form}"]
        return Entry(context, original, span, self._file, comment, frozenset(range(len(labels))))

    def _text(self, node: syntax.Text) -> Iterator[Entry]:
        pieces = [printable(piece) for piece in node.pieces]
        if not _has_words(pieces):
            return
        holes = node.holes
        labels, notes, optional = [], [self._heading], set()
        for position, hole in enumerate(holes):
            written = comparable(self._document.written(hole.span))
            is_plain = re.fullmatch(r"[^\W\d][\w .,()+*/'-]*", written)
            if not is_plain or len(written) > MAX_LABEL_LENGTH:
                notes.append(f"{{{position + 1}}} = {written}")
                written = str(position + 1)
            labels.append(written)
            if any(isinstance(each, syntax.Text) for each in syntax.walk(hole)):
                optional.add(position)  # It may only serve the original's grammar.
        original = spelt(interleaved(pieces, map(Field, range(len(holes)))), labels)
        yield Entry(None, original, node.span, self._file, "\n".join(notes), frozenset(optional))

    def _rows(self, declarations: Sequence[syntax.Declaration]) -> dict[Span, list[Entry]]:
        """The names and text cells of each table, which only the checker can tell."""
        looks = (x for x in syntax.walk_rules(declarations) if isinstance(x, syntax.Look))
        drawn = (look.value for look in looks if look.aspect.text in _NOT_WORDS)
        columns = (x.name if isinstance(x, syntax.Member) else x for x in drawn)
        unread = {x.text for x in columns if isinstance(x, syntax.Name)}
        found: dict[Span, list[Entry]] = {}
        for context in _with_tables(self._document):
            for table in context.tables.values():
                self._heading = self._first_words(table.node, table.node.name)
                entries = found.setdefault(table.node.span, [])
                with suppress(RecursionError, TooLargeError):
                    entries += self._of_table(table, context, unread)
        return found

    def _of_table(
        self, table: symbols.Table, context: CheckContext, unread: set[str]
    ) -> Iterator[Entry]:
        node, scope = table.node, CheckScope(context)
        texts = {
            column.name.text
            for column in table.columns
            if column.name.text not in unread
            and isinstance(column.sources.get(table), syntax.Name)
            and column_type(column, column.name, scope) in (typed.TEXT, typed.UNKNOWN)
        }.union(node.notes)
        # The cards that a part makes of a game's own kind are the game's to translate.
        axes = node.product.axes if node.product else ()
        kinds = (context.tables.get(axis.kind.text) for axis in axes if axis.kind)
        self._file = min([node.span.file, *(kind.node.span.file for kind in kinds if kind)])
        rows = {row.cells[0].text: row for row in node.rows} if node.notes else {}
        for face in table.faces:
            yield from self._name("card", face.name, face.node.span)
            cells = dict(face.written)
            if rows and "name" in cells:
                notes = rows[cells["name"].text].cells[-len(node.notes) :]
                cells |= zip(node.notes, notes, strict=True)
            for heading, cell in cells.items():
                if heading in texts and _has_words([cell.text]):
                    text = "\n".join(map(printable, (cell.lines or cell.text).split("\n")))
                    comment = f"{face.name}: {heading}"
                    yield Entry(None, spelt([text], ()), cell.span, self._file, comment)


def _has_words(pieces: Sequence[str]) -> bool:
    """Some languages also have their own way to write `{name}: {number}`."""
    has_signs = len(pieces) > 1 and re.search("[:;?!]", "".join(pieces))
    last = pieces[-1].lower()
    is_drawn = _COLOUR.fullmatch(last) or last.endswith(PICTURE_ENDINGS)
    return bool(has_signs or _LETTER.search("".join(pieces))) and not is_drawn


def _is_a_thing(offer: syntax.Offer) -> bool:
    """Whether a line of a menu is answered with a card or a player, and not with words."""
    if offer.label is None:
        return len(offer.picks) == 1 and offer.picks[0].prompt is None
    return not offer.picks and list(offer.label.pieces) == ["", ""]


def _read_under(node: syntax.Node) -> Sequence[syntax.Node]:
    """The children that may hold words for a reader: no examples, file names or ids."""
    match node:
        case syntax.Example() | syntax.Use() | syntax.Extends():
            return ()
        case syntax.Variant() | syntax.Option() | syntax.Preset():
            return node.description
        case syntax.Table():
            axes = node.product.axes if node.product else ()
            return (*node.description, *axes, *node.members)
        case syntax.Decks() | syntax.Trait():
            return (*node.description, *node.rules)
        case syntax.Look() if node.aspect.text in _NOT_WORDS:
            return node.description
    return list(syntax.children(node))


def _with_tables(document: Document) -> Iterator[CheckContext]:
    """A context with its rows made, for each preset and each different set of tables."""
    outline, seen = document.outline, set[object]()
    wanted = settings_to_check(document)
    for preset in outline.presets:
        with suppress(SettingsError):
            wanted.append(outline.settle(None, preset.name))
    for settings in wanted:
        declarations = active_declarations(document.tree, settings)
        tables = [each for each in declarations if isinstance(each, syntax.Table)]
        read = {x for table in tables for x in syntax.walk(table.product) if type(x) is syntax.Name}
        answers = tuple(x for x in settings.known.items() if syntax.Name(x[0]) in read)
        if tables and (key := (*map(id, tables), answers)) not in seen:
            seen.add(key)
            context = CheckContext(document, settings, declarations)
            with suppress(RecursionError, TooLargeError):
                declare(context)
                make_faces(context)
                yield context
