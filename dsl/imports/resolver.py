"""A rulebook's own tree in; out, the same with what its `use`, `extends` and `from` lines bring."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from attrs import evolve

from dsl import syntax
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.imports.attachments import Attachments
from dsl.limits import MAX_FILES
from dsl.parsing.parser import parse_tree
from dsl.settings.restating import erased_rules
from dsl.settings.variants import identity, nested_declarations
from dsl.syntax import Declaration
from dsl.text.spelling import letters

_NEVER_BROUGHT = (syntax.Language, syntax.Example)
_BROUGHT_BY_EXTENDS_ONLY = (syntax.Game, syntax.Players, syntax.Preset)
_BRINGING_WORDS = ("use", "uses", "extends", "extend")


def bring_in(tree: syntax.Rulebook, files: Attachments, report: FaultReport) -> syntax.Rulebook:
    bringer = _Bringer(files, report)
    declarations = bringer.with_card_lists(bringer.scope(tree.declarations, (), set()))
    return evolve(tree, declarations=declarations, broken=tuple(report.broken))


class _Bringer:
    def __init__(self, files: Attachments, report: FaultReport) -> None:
        self.files = files
        self.report = report
        self.count = 0

    def scope(
        self,
        declarations: Sequence[Declaration],
        chain: tuple[str, ...],
        seen: set[str],
        in_variant: bool = False,
    ) -> tuple[Declaration, ...]:
        """`chain` has the files that led here. One that is already `seen` is not brought again."""
        pieces: list[tuple[bool, Sequence[Declaration]]] = []
        for each in declarations:
            is_brought = isinstance(each, syntax.Use | syntax.Extends)
            try:
                if isinstance(each, syntax.Extends) and in_variant:
                    raise SourceFault("misplaced.in-variant", each.span, word="extends")
                pieces.append((is_brought, self._expanded(each, chain, seen)))
            except SourceFault as fault:
                self.report.add(fault)
                pieces.append((False, [self._unread(each)]))

        own = [each for brought, piece in pieces if not brought for each in piece]
        for warning in erased_rules([*(piece for brought, piece in pieces if brought), own]):
            if warning.diagnostic(self.report.file) not in self.report.diagnostics:
                self.report.add(warning)

        # The scope's own declarations replace those brought in, and later files earlier ones.
        taken = _identities(own)
        kept: list[Declaration] = []
        for is_brought, piece in reversed(pieces):
            kept += reversed([*_without(piece, taken)] if is_brought else piece)
            taken |= _identities(piece)
        return tuple(reversed(kept))

    def _expanded(
        self, declaration: Declaration, chain: tuple[str, ...], seen: set[str]
    ) -> Sequence[Declaration]:
        match declaration:
            case syntax.Use(target):
                brought = self._declarations(target, "part", chain, seen)
                return list(_dropping(brought, _NEVER_BROUGHT + _BROUGHT_BY_EXTENDS_ONLY))
            case syntax.Extends(target):
                brought = self._declarations(target, "rulebook", chain, seen)
                return list(_dropping(brought, _NEVER_BROUGHT))
            case syntax.Variant(declarations=inner):
                inner = self.scope(inner, chain, set(seen), in_variant=True)
                return [evolve(declaration, declarations=inner)]
            case syntax.Broken(keyword) if keyword in _BRINGING_WORDS:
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
        return self.scope(tree.declarations, (*chain, file), seen)

    def with_card_lists(self, declarations: tuple[Declaration, ...]) -> tuple[Declaration, ...]:
        """Comes last, since a list's headings are matched to the words of all the rules."""
        nested = [each for each, _ in nested_declarations(declarations)]
        if not any(isinstance(each, syntax.Table) and each.file for each in nested):
            return declarations
        from dsl.imports import card_lists

        words = card_lists.words_of([self.files.source.text, *self.files.texts.values()])
        spelt = [each.name.shown for each in nested if isinstance(each, syntax.Trait)]
        tables = (each for each in nested if isinstance(each, syntax.Table))
        spelt += (row.cells[0].text for table in tables for row in table.rows)
        # Two names that differ only by a capital or an accent must each be written exactly.
        alike = Counter(map(letters, set(spelt)))
        names = {letters(name): name for name in spelt if alike[letters(name)] == 1}
        vocabulary = card_lists.Vocabulary(words, names)

        def filled(each: Declaration) -> Declaration:
            if isinstance(each, syntax.Variant):
                return evolve(each, declarations=tuple(map(filled, each.declarations)))
            if not isinstance(each, syntax.Table) or each.file is None:
                return each
            try:
                self._count_file(each.file)
                return card_lists.read_card_list(each, self.files, vocabulary, self.report)
            except SourceFault as fault:
                self.report.add(fault)
                return self._unread(each)

        whole = tuple(map(filled, declarations))
        nested = [each for each, _ in nested_declarations(whole)]
        card_lists.report_doubtful_columns(nested, self.files, self.report)
        return whole

    def _count_file(self, target: syntax.Node) -> None:
        self.count += 1
        if self.count > MAX_FILES:
            raise SourceFault("cannot-bring.many", target.span)

    def _unread(self, declaration: Declaration) -> syntax.Broken:
        """The file might have declared any name that the rulebook uses."""
        text = "\n".join([self.files.source.text, *self.files.texts.values()])
        keyword = "cards" if isinstance(declaration, syntax.Table) else "use"
        return self.report.give_up(text, declaration.span, keyword)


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
