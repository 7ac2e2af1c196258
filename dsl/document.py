"""Parses a rulebook, with the files that it imports, and finds the errors that need no types."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial

from attrs import evolve, field, frozen

from dsl import syntax
from dsl.diagnostics.diagnostic import Diagnostic, RulebookError, file_of, file_on_disk, lines_of
from dsl.diagnostics.faults import FaultReport, SourceFault
from dsl.imports.attachments import Attachments, FileKind
from dsl.imports.resolver import Import, resolve_imports
from dsl.imports.translations import Translation, TranslationFiles
from dsl.languages import current_language
from dsl.parsing.parser import Parsed, ParsedRows, parse_tree
from dsl.settings.outline import Outline, TableRefusal
from dsl.settings.outline_reader import read_outline
from dsl.settings.values import Settings
from dsl.settings.variants import nested_declarations
from dsl.text.source import Source
from dsl.text.span import Span

_NO_LINE = Span(0, 0, 0, 0)


@frozen
class Document:
    """A parsed rulebook. However broken its text, it has a tree and an outline.

    The tree holds what the rulebook brings in, and `attachments` has the text of those files.
    """

    source: Source
    tree: syntax.Rulebook = field(eq=False, repr=False)
    diagnostics: tuple[Diagnostic, ...] = field(eq=False, repr=False)
    outline: Outline = field(eq=False, repr=False)
    attachments: Mapping[str, str] = field(hash=False, repr=False)
    parameter_sorts: Mapping[tuple[str, str], syntax.SortName] = field(eq=False, repr=False)
    """By file and name, the sort of a parameter, where all that state one agree."""
    imports: Mapping[str, Import] = field(eq=False, repr=False)
    """Each rulebook or part that is brought in, by its file."""
    named: Mapping[str, FileKind] = field(factory=dict, eq=False, repr=False)
    """The files and folders that it asked for in its own folder, even those that are missing."""
    translations: TranslationFiles = field(kw_only=True, eq=False, repr=False)

    @translations.default
    def _translation_files(self) -> TranslationFiles:
        return TranslationFiles(self.source, self.imports)

    @property
    def translation(self) -> Translation:
        """Its texts and names in the current language."""
        return self.translations.in_language(current_language())

    def self_contained(self) -> Source:
        """Its source with the texts of all that it brings in, and of its translations."""
        texts, translations = dict(self.attachments), self.translations.carried
        return evolve(self.source, attachments=texts, translations=translations, unsaved={})

    def text_of(self, span: Span) -> str:
        """The whole text of the file that holds `span`."""
        return self.attachments[span.file] if span.file else self.source.text

    def line_at(self, span: Span) -> str:
        """The whole line on which `span` starts."""
        return lines_of(self.text_of(span))[span.line - 1]

    def written(self, span: Span) -> str:
        """The text of `span`, as far as the end of its first line."""
        end = span.end_column - 1 if span.end_line == span.line else None
        return self.line_at(span)[span.column - 1 : end]

    def file_of(self, span: Span) -> str:
        return file_of(span, self.source.name)

    def file_on_disk(self, span: Span) -> str:
        return file_on_disk(span, self.source.name)

    def render(self, diagnostic: Diagnostic) -> str:
        return diagnostic.render(self.text_of(diagnostic.span))

    def error(self, diagnostics: Iterable[Diagnostic]) -> RulebookError:
        """The exception for these faults, which can quote their lines."""
        return RulebookError(diagnostics, self.source.text, self.attachments)


def parse(
    source: Source,
    earlier: Parsed | None = None,
    *,
    rows: ParsedRows | None = None,
    as_part: bool = False,
) -> Document:
    """Parses a rulebook. An editor passes the same `earlier` and `rows`, to reuse what is intact.

    Read `as_part`, it needs no title, and any name that it lacks is taken to be its game's.
    """
    report = FaultReport(source.name, is_stored=source.attachments is not None)
    files = Attachments(source)
    own = parse_tree(source.text, report, earlier=earlier)
    tree, imports = resolve_imports(own, files, report, rows)
    if as_part:
        game = report.give_up("\n".join([source.text, *files.texts.values()]), _NO_LINE, "cards")
        tree = evolve(tree, declarations=(*tree.declarations, game), broken=tuple(report.broken))
    unread, sorts = Outline("", "", 2, 2, (), (), (), ()), _parameter_sorts(tree, imports)
    document = outlined(Document(source, tree, (), unread, files.texts, sorts, imports), report)
    diagnostics = tuple(sorted({*report.diagnostics, *report.of_examples, *files.warnings}))
    return evolve(document, diagnostics=diagnostics, named=files.named)


TABLE_REFUSALS: list[Callable[[Document, Settings], SourceFault | None]] = []
"""Only the checker can read a table, so it adds the test of the `require` lines that do."""


def outlined(document: Document, report: FaultReport) -> Document:
    """The document with the outline of its tree."""

    def test_tables(outline: Outline) -> TableRefusal:
        [test] = TABLE_REFUSALS
        return lru_cache(partial(test, evolve(document, outline=outline)))

    outline = read_outline(document.tree, report, test_tables)
    return evolve(document, outline=evolve(outline, translate=document.translations.worded))


def _parameter_sorts(
    tree: syntax.Rulebook, imports: Mapping[str, Import]
) -> dict[tuple[str, str], syntax.SortName]:
    # A declaration that has been replaced still states its sorts for the rest of its file.
    imported = (each for file in imports.values() for each in file.declarations)
    stated: dict[tuple[str, str], list[syntax.SortName]] = {}
    for declaration, _ in nested_declarations((*tree.declarations, *imported)):
        for each in getattr(declaration, "parameters", ()):
            if each.sort is not None:
                stated.setdefault((each.span.file, each.name.text), []).append(each.sort)
    return {key: sorts[0] for key, sorts in stated.items() if len(set(sorts)) == 1}
