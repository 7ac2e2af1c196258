"""Converts the results of `dsl.queries` to the types of the Language Server Protocol."""

import re
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

from lsprotocol import types

import dsl
from dsl import queries
from dsl.text.span import BUNDLED, NOWHERE, Span, split_sheet
from interpreter.catalogue import editor as words
from interpreter.editor.positions import Positions

LANGUAGE = "cardwright"

_Item, _Symbol = types.CompletionItemKind, types.SymbolKind
_KINDS = {
    **dict.fromkeys(("zone", "track", "column"), (_Item.Field, _Symbol.Field)),
    **dict.fromkeys(("option", "ruling", "preset"), (_Item.Constant, _Symbol.Constant)),
    **dict.fromkeys(("value", "function", "comparison"), (_Item.Function, _Symbol.Function)),
    **dict.fromkeys(("phase", "action", "setup", "play"), (_Item.Method, _Symbol.Method)),
    **dict.fromkeys(("event", "hook", "forbid"), (_Item.Event, _Symbol.Event)),
    **dict.fromkeys(("table", "pattern", "ranking"), (_Item.Struct, _Symbol.Struct)),
    **dict.fromkeys(("trait", "category"), (_Item.Class, _Symbol.Class)),
    **dict.fromkeys(("row", "answer", "hand"), (_Item.EnumMember, _Symbol.EnumMember)),
    **dict.fromkeys(("game", "variant", "each"), (_Item.Module, _Symbol.Namespace)),
    "keyword": (_Item.Keyword, _Symbol.Key),
}
_OTHER_KIND = _Item.Variable, _Symbol.Object
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Translator:
    """Converts for one version of one file. `text` is the editor's own, not cleaned."""

    def __init__(
        self, uri: str, text: str, document: dsl.Document, units: Callable[[str], int]
    ) -> None:
        self.uri = uri
        self.document = document
        self._text = text
        self._units = units
        self._positions = Positions(text, units)

    def cursor(self, position: types.Position) -> tuple[dsl.Document, int, int]:
        return self.document, *self._positions.place(position.line, position.character)

    def range(self, span: Span) -> types.Range:
        own = self._positions
        positions = Positions(self.document.text_of(span), self._units) if span.file else own
        return types.Range(
            types.Position(*positions.position(span.line, span.column)),
            types.Position(*positions.position(span.end_line, span.end_column)),
        )

    def location(self, span: Span) -> types.Location:
        folder, name = self.document.source.folder, span.file
        name, sheet = split_sheet(name)
        if sheet is not None:  # An editor has no lines to show in a workbook.
            span = NOWHERE
        if name.startswith(BUNDLED):
            folder, name = Path(str(files("rulebooks"))), name.partition("/")[2]
        uri = (folder / name).as_uri() if folder and name else self.uri
        return types.Location(uri, self.range(span))

    def edit(self, edit: queries.TextEdit) -> types.TextEdit:
        return types.TextEdit(self.range(edit.span), edit.text)

    def changes(self, edits: list[queries.TextEdit]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit(changes={self.uri: [self.edit(each) for each in edits]})

    def replacement(self, text: str) -> list[types.TextEdit]:
        """The edit that replaces the whole file, and keeps its line ends."""
        text = text.replace("\n", "\r\n") if "\r\n" in self._text else text
        whole = types.Range(types.Position(0, 0), types.Position(*self._positions.end))
        return [] if text == self._text else [types.TextEdit(whole, text)]

    def diagnostic(self, fault: dsl.Diagnostic) -> types.Diagnostic:
        """A fault in an imported file shows on the first line, with a link to it."""
        span, message, related = fault.span, f"{fault.message}\n{fault.hint}".rstrip(), None
        if span.file:
            related = [types.DiagnosticRelatedInformation(self.location(span), fault.message)]
            file, _ = split_sheet(span.file)
            message = words.IN_OTHER_FILE.format(file=file, line=span.line, message=message)
            span = Span(1, 1, 1, len(self.document.line_at(NOWHERE)) + 1)
        return types.Diagnostic(
            self.range(span),
            message,
            severity=_SEVERITIES[fault.severity],
            code=fault.code,
            source=LANGUAGE,
            related_information=related,
        )

    def fix(self, fault: dsl.Diagnostic, edit: queries.TextEdit) -> types.CodeAction:
        return types.CodeAction(
            words.CHANGE_TO.format(name=fault.suggestion),
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[self.diagnostic(fault)],
            is_preferred=True,
            edit=self.changes([edit]),
        )

    def completion(self, rank: int, completion: queries.Completion) -> types.CompletionItem:
        return types.CompletionItem(
            completion.label,
            kind=_KINDS.get(completion.kind, _OTHER_KIND)[0],
            detail=completion.note,
            sort_text=f"{rank:05}",
            text_edit=types.TextEdit(self.range(completion.span), completion.label),
        )

    def hover(self, found: queries.Hover) -> types.Hover:
        """The rulebook's words stay text: none can end the fence, or make a link or a tag."""
        fence = "`" * max([2, *map(len, re.findall("`+", found.code))]) + "`"
        code = found.code and f"{fence}{LANGUAGE}\n{found.code}\n{fence}"
        note = re.sub(r"[\\`*_\[\]<>&]", r"\\\g<0>", found.note)
        content = types.MarkupContent(types.MarkupKind.Markdown, f"{code}\n\n{note}".strip())
        return types.Hover(content, self.range(found.span))

    def symbol(self, heading: queries.Heading) -> types.DocumentSymbol:
        return types.DocumentSymbol(
            heading.name,
            _KINDS.get(heading.noun, _OTHER_KIND)[1],
            self.range(heading.span),
            self.range(heading.name_span),
            children=[self.symbol(each) for each in heading.children],
        )
