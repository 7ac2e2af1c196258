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
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import RPCMessage
from pygls.uris import to_fs_path

import dsl
from dsl import queries
from dsl.languages import best_language, current_language, speaking
from interpreter.api.readers import DATA_ENDINGS, files_that_matter, named_paths, texts_under
from interpreter.catalogue import editor as words
from interpreter.catalogue import settling as settling_words
from interpreter.editor.draft import Draft, all_faults, parse_draft
from interpreter.editor.messages import LANGUAGE, Translator
from interpreter.editor.settling import SETTLE_COMMAND, settled_text, settling_actions
from interpreter.support.stamps import stamps

PAUSE_SECONDS = 0.5
POLL_SECONDS = 0.5


class _Protocol(LanguageServerProtocol):
    _server: "RulesServer"

    def handle_message(self, message: RPCMessage) -> None:
        """The tasks and threads that a handler starts inherit the language."""
        with speaking(self._server.language):
            super().handle_message(message)


class RulesServer(LanguageServer):
    """Keeps a draft of each open rulebook, and publishes its diagnostics."""

    def __init__(self, language: str | None) -> None:
        # Whole texts, since pygls counts lines differently from editors when it applies edits.
        super().__init__(
            LANGUAGE,
            version("cardwright"),
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
        )
        self.language = language or current_language().code
        self.follows_editor = language is None
        self.drafts: dict[str, Draft] = {}
        self.saved: set[str] = set()
        """The drafts that have not been edited since a save, whose examples are run too."""
        self._files: dict[str, set[Path]] = {}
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

    def buffers(self) -> dict[Path, str]:
        paths = {uri: to_fs_path(uri) for uri in self.workspace.text_documents}
        return {Path(path): self.text(uri) for uri, path in paths.items() if path}

    def check(self, uri: str, delay: float = 0) -> None:
        """Checks a draft quickly now and fully after `delay`, and again if a file of it changes."""
        draft = self.drafts[uri]
        draft.edit(self.text(uri), texts_under(draft.document.source.folder, self.buffers()))
        self.cancel_check(uri)
        self._checks[uri] = asyncio.create_task(self._check_and_watch(uri, delay))

    def check_readers(self, changed: str) -> None:
        """Checks the other drafts that depend on a text which was opened, edited or closed."""
        path = Path(to_fs_path(changed) or changed)
        for uri, draft in self.drafts.items():
            if uri != changed and path in named_paths(draft.document) | self._files.get(uri, set()):
                self.saved.discard(uri)
                self.cancel_check(uri)
                self._checks[uri] = asyncio.create_task(self._check_after_pause(uri))

    async def _check_after_pause(self, uri: str) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        self.check(uri)

    async def _check_and_watch(self, uri: str, delay: float) -> None:
        draft, buffers = self.drafts[uri], self.buffers()
        document = draft.document
        await asyncio.sleep(delay)
        files = self._files[uri] = await asyncio.to_thread(files_that_matter, document, buffers)
        # Not every editor watches files for its server. The open ones report their own changes.
        on_disk = files - buffers.keys()
        seen = stamps(on_disk)
        if on_disk:  # They may have changed since they were read.
            document = await asyncio.to_thread(parse_draft, document.source)
        draft.faults = await asyncio.to_thread(all_faults, document, uri in self.saved, buffers)
        draft.document = document
        self.publish(uri)
        while on_disk:
            await asyncio.sleep(POLL_SECONDS)
            if stamps(on_disk) != seen:
                self.check(uri)
                return

    def cancel_check(self, uri: str) -> None:
        if task := self._checks.pop(uri, None):
            task.cancel()

    def forget(self, uri: str) -> None:
        self.cancel_check(uri)
        self.drafts.pop(uri, None)
        self._files.pop(uri, None)
        self.saved.discard(uri)


def _request_failed(reason: str) -> JsonRpcException:
    return JsonRpcException(reason, code=types.LSPErrorCodes.RequestFailed.value)


def _initialize(ls: RulesServer, params: types.InitializeParams) -> None:
    if ls.follows_editor and params.locale:
        ls.language = best_language([params.locale])


def _opened(ls: RulesServer, params: types.DidOpenTextDocumentParams) -> None:
    uri = params.text_document.uri
    path = to_fs_path(uri)
    # An editor may send its open card lists too. They count only in the rulebooks that read them.
    if params.text_document.language_id == LANGUAGE or not uri.lower().endswith(DATA_ENDINGS):
        source = dsl.Source(path or uri, ls.text(uri), folder=Path(path).parent if path else None)
        ls.drafts[uri] = Draft(source)
        ls.check(uri)
    ls.check_readers(uri)


def _changed(ls: RulesServer, params: types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    if uri in ls.drafts:
        ls.saved.discard(uri)
        ls.check(uri, PAUSE_SECONDS)
        ls.publish(uri)
    ls.check_readers(uri)


def _saved(ls: RulesServer, params: types.DidSaveTextDocumentParams) -> None:
    """Runs the examples of the rulebook, and of the open ones that read the file."""
    saved = params.text_document.uri
    for uri, draft in ls.drafts.items():
        if uri == saved or Path(to_fs_path(saved) or saved) in named_paths(draft.document):
            ls.saved.add(uri)
            ls.check(uri)


def _closed(ls: RulesServer, params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    ls.forget(uri)
    ls.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
    ls.check_readers(uri)


def _shut_down(ls: RulesServer, params: None) -> None:
    for uri in list(ls.drafts):
        ls.forget(uri)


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
        settled, message = None, settling_words.EDITED_MEANWHILE
    if settled is not None:
        edit = types.WorkspaceEdit(changes={uri: file.replacement(settled)})
        reply = await ls.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit))
        if not reply.applied:
            return
    kind = types.MessageType.Warning if settled is None else types.MessageType.Info
    ls.window_show_message(types.ShowMessageParams(kind, message))


def create_server(language: str | None = None) -> RulesServer:
    """It has no transport yet: call `start_io`, or another of pygls's ways to start.

    With no `language`, it speaks the editor's, or the current one if the editor names none.
    """
    server = RulesServer(language)
    completion = types.CompletionOptions(trigger_characters=[".", '"'])
    fixes = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    server.feature(types.INITIALIZE)(_initialize)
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
    server.feature(types.SHUTDOWN)(_shut_down)
    server.command(SETTLE_COMMAND)(_settle)
    return server
