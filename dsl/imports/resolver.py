"""Resolves the `use`, `extends` and `from` lines of a rulebook into one syntax tree."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from dsl import syntax
from dsl.diagnostics.catalogue import linting as words
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.imports.attachments import Attachments
from dsl.limits import MAX_FILES
from dsl.parsing.parser import ParsedRows, parse_tree
from dsl.settings.variants import identity, nested_declarations
from dsl.syntax import Declaration
from dsl.text.span import BUNDLED, opening

_NEVER_IMPORTED = (syntax.Language, syntax.Example)
_IMPORTED_BY_EXTENDS_ONLY = (syntax.Game, syntax.Players, syntax.Preset)
_IMPORT_WORDS = ("use", "uses", "extends", "extend")


class Import(NamedTuple):
    """All that a file declares, replaced or not, and the rulebook's own `line` that led to it."""

    line: syntax.Node
    declarations: tuple[Declaration, ...]


def resolve_imports(
    tree: syntax.Rulebook, files: Attachments, report: FaultReport, rows: ParsedRows | None = None
) -> tuple[syntax.Rulebook, dict[str, Import]]:
    resolver = _ImportResolver(files, report, rows)
    declarations = resolver.with_card_lists(resolver.scope(tree.declarations, (), set()))
    declarations = tuple(map(resolver.with_deck_lists, declarations))
    return evolve(tree, declarations=declarations, broken=tuple(report.broken)), resolver.imports


class _ImportResolver:
    def __init__(self, files: Attachments, report: FaultReport, rows: ParsedRows | None) -> None:
        self.files = files
        self.earlier_rows = rows
        self.report = report
        self.file_count = 0
        self.imports: dict[str, Import] = {}

    def scope(
        self,
        declarations: Sequence[Declaration],
        chain: tuple[str, ...],
        seen: set[str],
        in_variant: bool = False,
    ) -> tuple[Declaration, ...]:
        """Expands imports. `chain` has the files that led here. A file in `seen` is skipped."""
        pieces: list[tuple[bool, Sequence[Declaration]]] = []
        for each in declarations:
            is_imported = isinstance(each, syntax.Use | syntax.Extends)
            try:
                if isinstance(each, syntax.Extends) and in_variant:
                    raise SourceFault("misplaced.in-variant", each.span, word="extends")
                pieces.append((is_imported, self._expanded(each, chain, seen)))
            except SourceFault as fault:
                self.report.add(fault)
                pieces.append((False, [self._unread(each)]))

        own = [each for imported, piece in pieces if not imported for each in piece]
        for warning in erased_rules([*(piece for imported, piece in pieces if imported), own]):
            if warning.diagnostic(self.report.file) not in self.report.diagnostics:
                self.report.add(warning)

        # The scope's own declarations replace those brought in, and later files earlier ones.
        taken = _identities(own)
        kept: list[Declaration] = []
        for is_imported, piece in reversed(pieces):
            kept += reversed([*_without(piece, taken)] if is_imported else piece)
            taken |= _identities(piece)
        return tuple(reversed(kept))

    def _expanded(
        self, declaration: Declaration, chain: tuple[str, ...], seen: set[str]
    ) -> Sequence[Declaration]:
        match declaration:
            case syntax.Use(target):
                imported = self._declarations(target, "part", chain, seen)
                return list(_dropping(imported, _NEVER_IMPORTED + _IMPORTED_BY_EXTENDS_ONLY))
            case syntax.Extends(target):
                imported = self._declarations(target, "rulebook", chain, seen)
                return list(_dropping(imported, _NEVER_IMPORTED))
            case syntax.Variant(declarations=inner):
                inner = self.scope(inner, chain, set(seen), in_variant=True)
                return [evolve(declaration, declarations=inner)]
            case syntax.Broken(keyword) if keyword in _IMPORT_WORDS:
                return [self._unread(declaration)]
        return [declaration]

    def _declarations(
        self, target: syntax.Name | syntax.Text, sort: str, chain: tuple[str, ...], seen: set[str]
    ) -> Sequence[Declaration]:
        self._count_file(target)
        if isinstance(target, syntax.Name):
            file = self.files.bundled(target, sort)
        else:
            file = self.files.rules_beside(target)
        if file in chain or self.files.is_the_rulebook(file):
            raise SourceFault("cannot-bring.circle", target.span, name=file)
        if file in seen:
            return ()
        seen.add(file)
        tree = parse_tree(self.files.texts[file], self.report, file)
        line = self.imports[chain[0]].line if chain else target
        self.imports.setdefault(file, Import(line, tree.declarations))
        return self.scope(tree.declarations, (*chain, file), seen)

    def with_card_lists(self, declarations: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
        """Reads the card lists. It comes last: headings are matched to all the rules' words."""
        nested = [each for each, _ in nested_declarations(declarations)]
        if not any(isinstance(each, syntax.Table) and each.file for each in nested):
            return declarations
        from dsl.imports.card_lists.doubtful_columns import doubtful_columns
        from dsl.imports.card_lists.reading import read_card_list
        from dsl.imports.card_lists.tidying import Vocabulary

        vocabulary = Vocabulary(self._all_text(), nested)

        def filled(each: Declaration) -> Declaration:
            if isinstance(each, syntax.Variant):
                return evolve(each, declarations=tuple(map(filled, each.declarations)))
            if not isinstance(each, syntax.Table) or each.file is None:
                return each
            try:
                self._count_file(each.file)
                return read_card_list(each, self.files, vocabulary, self.report, self.earlier_rows)
            except SourceFault as fault:
                self.report.add(fault)
                return self._unread(each)

        whole = tuple(map(filled, declarations))
        # Only now, since a heading may misspell one of another list.
        for fault in doubtful_columns(whole, of_files=True):
            self.report.doubt(fault)
        return whole

    def with_deck_lists(self, node: Declaration) -> Declaration:
        if isinstance(node, syntax.Variant):
            return evolve(node, declarations=tuple(map(self.with_deck_lists, node.declarations)))
        if not (isinstance(node, syntax.Decks) and (node.file or node.rows)):
            return node
        from dsl.imports.deck_lists import with_deck_lists

        try:
            self._count_file(node)
            return with_deck_lists(node, self.files)
        except SourceFault as fault:
            self.report.add(fault)
            return evolve(node, rows=())

    def _count_file(self, target: syntax.Node) -> None:
        self.file_count += 1
        if self.file_count > MAX_FILES:
            raise SourceFault("cannot-bring.many", target.span)

    def _unread(self, declaration: Declaration) -> syntax.Broken:
        """A Broken for a failed import, which might have declared any name that is used."""
        keyword = "cards" if isinstance(declaration, syntax.Table) else "use"
        return self.report.give_up(self._all_text(), declaration.span, keyword)

    def _all_text(self) -> str:
        return "\n".join([self.files.source.text, *self.files.texts.values()])


def _identities(declarations: Iterable[Declaration]) -> set[Hashable]:
    found: set[Hashable] = set()
    for each in declarations:
        if isinstance(each, syntax.Each):
            found.update((each.holder, identity(member)) for member in each.members)
        else:
            found.add(identity(each))
    return found


def _without(declarations: Iterable[Declaration], taken: set[Hashable]) -> Iterator[Declaration]:
    for each in declarations:
        if isinstance(each, syntax.Each):
            left = (one for one in each.members if (each.holder, identity(one)) not in taken)
            yield evolve(each, members=tuple(left))
        elif identity(each) not in taken:
            yield each


def _dropping(
    declarations: Iterable[Declaration], sorts: tuple[type, ...]
) -> Iterator[Declaration]:
    for each in declarations:
        if isinstance(each, syntax.Variant):
            yield evolve(each, declarations=tuple(_dropping(each.declarations, sorts)))
        elif not isinstance(each, sorts):
            yield each


def erased_rules(
    layers: Iterable[Sequence[Declaration]], outer: dict[Hashable, Declaration] | None = None
) -> Iterator[SourceFault]:
    """Warns of each declaration that is only a text, and replaces one that has rules.

    Each layer replaces the earlier ones, and a variant what stands around it.
    """
    standing = dict(outer or {})
    for layer in layers:
        for each in layer:
            old = standing.get(identity(each))
            if old is not None and _rules(old) and _is_only_a_text(each):
                yield _fault(each, old)
        standing |= {identity(each): each for each in layer}
    for each in standing.values():
        if isinstance(each, syntax.Variant) and each is not (outer or {}).get(identity(each)):
            yield from erased_rules([each.declarations], standing)


def _rules(declaration: Declaration) -> Sequence[syntax.Node] | None:
    """The rules of a declaration, or None for a kind that has no block of rules."""
    for field in ("rules", "body", "lines", "declarations", "settings", "rows"):
        if (rules := getattr(declaration, field, None)) is not None:
            more = [getattr(declaration, x, None) for x in ("product", "file")]
            return [x for x in (*rules, *more) if x and not isinstance(x, syntax.Nothing)]
    return None


def _is_only_a_text(declaration: Declaration) -> bool:
    """Whether it has a description and no rules. Such a value or ranking is an error already."""
    if declaration.span.file.startswith(BUNDLED) or not declaration.description:
        return False
    is_error = isinstance(declaration, syntax.Value | syntax.Ranking)
    says_nothing = getattr(declaration, "body", ()) or getattr(declaration, "does_nothing", False)
    return not (is_error or _rules(declaration) or says_nothing)


def _fault(new: Declaration, old: Declaration) -> SourceFault:
    word, name = type(new).__name__.lower(), getattr(new, "name", None)
    is_imported = old.span.file not in ("", new.span.file)
    return SourceFault(
        "erases-rules.brought" if is_imported else "erases-rules",
        name.span if name else opening(new.span, len(word)),
        name=name.text if name else word,
        file=old.span.file,
        line=old.span.line,
        instead=words.SWITCH_OFF["block" if hasattr(new, "body") else "other"],
    )
