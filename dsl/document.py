"""A source in, a Document out: its tree, its outline, and every fault found without types."""

from attrs import field, frozen

from dsl import syntax
from dsl.diagnostics import Diagnostic
from dsl.outline import Outline
from dsl.outlining import read_outline
from dsl.parser import parse_tree
from dsl.parsing.faults import Report
from dsl.source import Source


@frozen
class Document:
    """However broken its text, it has a tree and an outline. All else follows from `source`."""

    source: Source
    tree: syntax.Rulebook = field(eq=False, repr=False)
    diagnostics: tuple[Diagnostic, ...] = field(eq=False, repr=False)
    outline: Outline = field(eq=False, repr=False)


def parse(source: Source) -> Document:
    report = Report(source.name)
    tree = parse_tree(source.text, report)
    summary = read_outline(tree, report)
    return Document(source, tree, tuple(sorted(set(report.diagnostics))), summary)


def outline(document: Document) -> Outline:
    return document.outline
