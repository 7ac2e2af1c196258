"""Hover: shows the declaration and the type of the name under the cursor."""

import textwrap
from typing import NamedTuple

from dsl import syntax
from dsl.checker import builtins
from dsl.checker.context import CheckContext, ExpressionInfo
from dsl.describing import Describer
from dsl.diagnostics.catalogue import editing as words
from dsl.document import Document
from dsl.queries import meanings
from dsl.queries.index import index_near
from dsl.queries.symbols import Declared
from dsl.settings.questions import described
from dsl.settings.variants import nested_declarations
from dsl.text.span import Span, is_on_lines_of

MAX_LINES = 20


class Hover(NamedTuple):
    """What to show: rulebook text in `code`, and plain words in `note`. Either may be empty."""

    span: Span
    code: str
    note: str


def hover(document: Document, line: int, column: int) -> Hover | None:
    index = index_near(document, line)
    mention = index.at(line, column)
    if mention is None:
        return None
    code, notes = "", []
    if declarations := index.declarations(mention.symbols):
        in_force = [each.span for each in index.contexts[0].declarations]
        active = (d for d in declarations if any(is_on_lines_of(d.name, span) for span in in_force))
        own = (each for each in declarations if each.name == mention.span)
        declared = next(own, None) or next(active, declarations[0])
        code = _written(document, declared)
        notes.append(_worked_out(declared.node, index.contexts[0]))
    if info := mention.info:
        if not declarations:
            code, meaning = built_in_help(mention.name, info.node, _subject(info))
            notes.append(meaning)
        notes.append(words.IS_OF_TYPE.format(type=info.context.describe(info.result.type)))
    note = " ".join(filter(None, notes))
    return Hover(mention.span, code, note) if code or note else None


def built_in_help(
    name: str, node: syntax.Node, subject: ExpressionInfo | None = None
) -> tuple[str, str]:
    """How a built-in is written and what it means, where it is the name of `node`."""
    if isinstance(node, syntax.Call):
        forms = builtins.FUNCTIONS_BY_NAME.get(name, [])
        said = dict.fromkeys(meanings.MEANINGS[form.meaning] for form in forms)
        return "\n".join(form.usage for form in forms), " ".join(said)
    if isinstance(node, syntax.Member):
        types = (subject.result.type.item, subject.result.type) if subject else ()
        tables = [builtins.MEMBERS.get(type_.sort, {}) for type_ in types if type_]
        members = (each[name] for each in (*tables, *builtins.MEMBERS.values()) if name in each)
        return "", next((meanings.MEANINGS[member.meaning] for member in members), "")
    return "", meanings.MEANINGS[builtins.NAMES[name].meaning] if name in builtins.NAMES else ""


def _worked_out(node: syntax.Node, context: CheckContext) -> str:
    """How a description reads under the settings, if its own text does not show that."""
    if not isinstance(node, syntax.Declaration):
        return ""
    text = Describer(context.document, context.settings).description(node)
    return "" if text in ("", described(node)) else words.READS_AS.format(text=text)


def _subject(info: ExpressionInfo) -> ExpressionInfo | None:
    subject = getattr(info.node, "subject", None)
    return next((each for each in info.context.infos or () if each.node is subject), None)


def _written(document: Document, declared: Declared) -> str:
    node, span = declared.node, declared.node.span
    rows = document.text_of(span).split("\n")
    end = span.end_line if isinstance(node, syntax.Declaration) else span.line
    lines = rows[span.line - 1 : end]
    for table, _ in nested_declarations(document.tree.declarations):
        if isinstance(table, syntax.Table) and any(row is node for row in table.rows):
            headings = table.headings[0].span.line
            lines = [rows[headings - 1], *lines] if headings != span.line else lines
    cut = ["…"] if len(lines) > MAX_LINES else []
    return "\n".join([textwrap.dedent("\n".join(lines[:MAX_LINES])), *cut])
