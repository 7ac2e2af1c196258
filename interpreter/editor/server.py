"""The language server that `cardwright lsp` runs.

An edit is answered at once, under the variants that hold it. The full check follows on a pause,
and the examples on a save, in a thread so that requests do not wait for them.
"""

import asyncio
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

import dsl
from dsl import queries
from interpreter.catalogue import editor as words
from interpreter.catalogue.settling import EDITED_MEANWHILE
from interpreter.editor.draft import Draft, all_faults
from interpreter.editor.messages import LANGUAGE, Translator
from interpreter.editor.settling import SETTLE_COMMAND, settled_text, settling_actions

PAUSE_SECONDS = 0.5


class RulesServer(LanguageServer):
    """Keeps a draft of each open rulebook, and publishes its diagnostics."""

    def __init__(self) -> None:
        # Whole texts, since pygls counts lines differently from editors when it applies edits.
        super().__init__(
            LANGUAGE, version("cardwright"), text_document_sync_kind=types.TextDocumentSyncKind.Full
        )
        self.drafts: dict[str, Draft] = {}
        self._checks: dict[str, asyncio.Task[None]] = {}

    def text(self, uri: str) -> str:
        return self.workspace.get_text_document(uri).source

    def translator(self, file: types.TextDocumentIdentifier) -> Translator:
        if file.uri not in self.drafts:
            raise _request_failed(words.NOT_OPEN)
        units = self.workspace.position_codec.client_num_units
        return Translator(file.uri, self.text(file.uri), self.drafts[file.uri].document, units)

    def publish(self, uri: str) -> None:
        translator = self.translator(types.TextDocumentIdentifier(uri))
        faults = [translator.diagnostic(each) for each in self.drafts[uri].faults]
        number = self.workspace.get_text_document(uri).version
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, faults, number))

    def check_fully(self, uri: str, delay: float = 0, with_examples: bool = False) -> None:
        async def check(draft: Draft) -> None:
            await asyncio.sleep(delay)
            draft.faults = await asyncio.to_thread(all_faults, draft.document, with_examples)
            self.publish(uri)

        self.cancel_check(uri)
        self._checks[uri] = asyncio.create_task(check(self.drafts[uri]))

    def cancel_check(self, uri: str) -> None:
        if task := self._checks.pop(uri, None):
            task.cancel()


def _request_failed(reason: str) -> JsonRpcException:
    return JsonRpcException(reason, code=types.LSPErrorCodes.RequestFailed.value)


def _opened(ls: RulesServer, params: types.DidOpenTextDocumentParams) -> None:
    uri = params.text_document.uri
    path = to_fs_path(uri)
    source = dsl.Source(path or uri, ls.text(uri), folder=Path(path).parent if path else None)
    ls.drafts[uri] = Draft(source)
    ls.check_fully(uri)


def _changed(ls: RulesServer, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.drafts[uri].edit(ls.text(uri))
    ls.publish(uri)
    ls.check_fully(uri, PAUSE_SECONDS)


def _saved(ls: RulesServer, params: types.DidSaveTextDocumentParams) -> None:
    """Other open rulebooks may import the one that was saved."""
    for uri, draft in ls.drafts.items():
        is_saved = uri == params.text_document.uri
        if is_saved or draft.document.attachments or draft.document.diagnostics:
            draft.edit(ls.text(uri))
            ls.check_fully(uri, with_examples=is_saved)


def _closed(ls: RulesServer, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.cancel_check(uri)
    ls.drafts.pop(uri, None)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


def _complete(ls: RulesServer, params: types.CompletionParams) -> list[types.CompletionItem]:
    file = ls.translator(params.text_document)
    completions = queries.complete(*file.cursor(params.position), ls.drafts[file.uri].parsed)
    return [file.completion(rank, each) for rank, each in enumerate(completions)]


def _hover(ls: RulesServer, params: types.HoverParams) -> types.Hover | None:
    file = ls.translator(params.text_document)
    found = queries.hover(*file.cursor(params.position))
    return file.hover(found) if found else None


def _definition(ls: RulesServer, params: types.DefinitionParams) -> list[types.Location]:
    file = ls.translator(params.text_document)
    return [file.location(span) for span in queries.definitions(*file.cursor(params.position))]


def _references(ls: RulesServer, params: types.ReferenceParams) -> list[types.Location]:
    file = ls.translator(params.text_document)
    spans = queries.references(*file.cursor(params.position), params.context.include_declaration)
    return [file.location(span) for span in spans]


def _prepare_rename(ls: RulesServer, params: types.PrepareRenameParams) -> types.Range:
    file = ls.translator(params.text_document)
    try:
        return file.range(queries.renamable(*file.cursor(params.position)))
    except queries.RenameError as error:
        raise _request_failed(str(error)) from None


def _rename(ls: RulesServer, params: types.RenameParams) -> types.WorkspaceEdit:
    file = ls.translator(params.text_document)
    try:
        return file.changes(queries.rename(*file.cursor(params.position), params.new_name))
    except queries.RenameError as error:
        raise _request_failed(str(error)) from None


def _outline(ls: RulesServer, params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    file = ls.translator(params.text_document)
    return [file.symbol(heading) for heading in queries.contents(file.document)]


def _format(ls: RulesServer, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    file = ls.translator(params.text_document)
    try:
        return file.replacement(dsl.format_text(file.document.source))
    except dsl.RulebookError as error:
        reason = words.NOT_FORMATTED.format(line=error.diagnostics[0].span.line)
        ls.window_show_message(types.ShowMessageParams(types.MessageType.Info, reason))
        return []


def _fixes(
    ls: RulesServer, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command]:
    file = ls.translator(params.text_document)
    first, last = (file.cursor(end)[1] for end in (params.range.start, params.range.end))
    near = (each for each in ls.drafts[file.uri].faults if first <= each.span.line <= last)
    fixes = ((fault, queries.quick_fix(file.document, fault)) for fault in near)
    actions = [file.fix(fault, edit) for fault, edit in fixes if edit]
    return [*actions, *settling_actions(file.uri, file.document, first, last)]


async def _settle(ls: RulesServer, uri: str, ruling: str, answer: str, keep: bool) -> None:
    """Runs as a command, since it takes too long to work out for each action that is offered."""
    file, text = ls.translator(types.TextDocumentIdentifier(uri)), ls.text(uri)
    settled, message = await asyncio.to_thread(settled_text, file.document, ruling, answer, keep)
    if uri not in ls.drafts or ls.text(uri) != text:
        settled, message = None, EDITED_MEANWHILE
    if settled is not None:
        edit = types.WorkspaceEdit(changes={uri: file.replacement(settled)})
        reply = await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
        if not reply.applied:
            return
    kind = types.MessageType.Warning if settled is None else types.MessageType.Info
    ls.window_show_message(types.ShowMessageParams(kind, message))


def create_server() -> RulesServer:
    """It has no transport yet: call `start_io`, or another of pygls's ways to start."""
    server = RulesServer()
    completion = types.CompletionOptions(trigger_characters=[".", '"'])
    fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(_saved)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, completion)(_complete)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_outline)
    server.feature(types.TEXT_DOCUMENT_FORMATTING)(_format)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, fixes)(_fixes)
    server.command(SETTLE_COMMAND)(_settle)
    return server
