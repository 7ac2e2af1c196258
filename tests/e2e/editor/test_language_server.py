"""A real client drives `cardwright lsp`. Positions are worked out here, in UTF-16."""

import asyncio
import re
import sys
import unicodedata

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.support.cursors import RULES

pytestmark = pytest.mark.asyncio(loop_scope="module")

# As a Mac may type it and Windows save it: accents apart from their letters, and CR LF.
TEXT = unicodedata.normalize("NFD", RULES).replace("\n", "\r\n")
COMMAND = [sys.executable, "-m", "interpreter.cli", "lsp"]


@pytest_lsp.fixture(
    scope="module", loop_scope="module", config=pytest_lsp.ClientServerConfig(COMMAND)
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    yield
    await lsp_client.shutdown_session()
    assert lsp_client._server.returncode == 0


class Editor:
    def __init__(self, client, path, text=TEXT):
        self.client, self.text, self.version = client, text, 1
        self.file = types.TextDocumentIdentifier(path.as_uri())
        item = types.TextDocumentItem(self.file.uri, "cardwright", 1, text)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, old, new):
        assert old in self.text
        self.text, self.version = self.text.replace(old, new, 1), self.version + 1
        file = types.VersionedTextDocumentIdentifier(self.version, self.file.uri)
        change = types.TextDocumentContentChangeWholeDocument(self.text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    def after(self, words):
        lines = self.text[: self.text.index(words) + len(words)].split("\r\n")
        position = types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        return {"text_document": self.file, "position": position}

    def offset(self, position):
        lines = self.text.split("\r\n")
        start = lines[position.line].encode("utf-16-le")[: 2 * position.character]
        return sum(len(each) + 2 for each in lines[: position.line]) + len(
            start.decode("utf-16-le")
        )

    def words(self, range_):
        return self.text[self.offset(range_.start) : self.offset(range_.end)]

    def edited(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda each: -self.offset(each.range.start)):
            start, end = self.offset(edit.range.start), self.offset(edit.range.end)
            text = text[:start] + edit.new_text + text[end:]
        return text

    async def errors(self, *wanted):
        """Waits until the errors mark exactly the `wanted` words."""
        async with asyncio.timeout(60):
            while True:
                await asyncio.sleep(0.02)
                shown = self.client.diagnostics.get(self.file.uri)
                errors = [each for each in shown or () if each.severity == 1]
                if shown is not None and tuple(self.words(e.range) for e in errors) == wanted:
                    return errors


async def test_a_slip_is_marked_as_it_is_typed_and_fixed(client, tmp_path):
    editor = Editor(client, tmp_path / "é 🍷.rules")
    await editor.errors()
    editor.type("{me.health}", "{me.helth}")
    [fault] = await editor.errors("helth")
    context = types.CodeActionContext([fault])
    [fix] = await client.text_document_code_action_async(
        types.CodeActionParams(editor.file, fault.range, context)
    )
    assert editor.edited(fix.edit.changes[editor.file.uri]) == TEXT


async def test_a_half_written_line_hides_no_other_fault(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules", TEXT.replace("+= pot", "+= pott"))
    await editor.errors("pott")
    editor.type("take drink or pass", "hit(")
    await editor.errors("(", "pott")


async def test_a_failing_example_is_marked_on_save(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules", TEXT.replace("== 7", "== 8"))
    await editor.errors()
    client.text_document_did_save(types.DidSaveTextDocumentParams(editor.file))
    [fault] = await editor.errors("p2.health == 8")
    assert "p2.health is 7" in fault.message


async def test_a_fault_in_another_file_links_to_it(client, tmp_path):
    (tmp_path / "part.rules").write_text("value broken = nowhere\n")
    editor = Editor(client, tmp_path / "a.rules", TEXT + 'use "part.rules"\r\n')
    [fault] = await editor.errors('game "Potions"')
    assert fault.related_information[0].location.uri == (tmp_path / "part.rules").as_uri()


async def test_a_part_is_checked_in_its_game_and_the_game_reads_its_buffer(client, tmp_path):
    rules = "value doubled = pot * 2\r\n"
    (tmp_path / "part.rules").write_text(rules, newline="")
    game = Editor(client, tmp_path / "a.rules", TEXT + 'use "part.rules"\r\n')
    part = Editor(client, tmp_path / "part.rules", rules)
    await part.errors()
    part.type("pot", "pott")
    await part.errors("pott")
    await game.errors('game "Potions"')
    client.text_document_did_close(types.DidCloseTextDocumentParams(part.file))
    await game.errors()


async def test_a_list_is_watched_on_disk_from_before_it_exists(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules", TEXT + 'cards Gem from "lists/gems.csv"\r\n')
    await editor.errors('"lists/gems.csv"')
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/gems.csv").write_text("name,worth\nRuby,3\n")
    await editor.errors()


async def test_completion_after_an_emoji_and_an_accent(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules", TEXT.replace("{me.health}", "{me.he}"))
    items = await client.text_document_completion_async(
        types.CompletionParams(**editor.after("{me.he"))
    )
    [health] = [each for each in items if each.label == "health"]
    assert health.detail == "a number"
    assert editor.edited([health.text_edit]) == TEXT


async def test_hover_definition_and_references(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules")
    cursor = editor.after("{bo")
    hover = await client.text_document_hover_async(types.HoverParams(**cursor))
    assert hover.contents.value == "```cardwright\nlet bonus = 1\n```\n\nHere it is a number."
    assert editor.words(hover.range) == "bonus"
    [place] = await client.text_document_definition_async(types.DefinitionParams(**cursor))
    assert place.range.start == editor.after("  let ")["position"]
    places = await client.text_document_references_async(
        types.ReferenceParams(context=types.ReferenceContext(True), **cursor)
    )
    assert [editor.words(each.range) for each in places] == ["bonus"] * 3


async def test_rename_and_its_refusal(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules")
    cursor = editor.after("{me.he")
    range_ = await client.text_document_prepare_rename_async(types.PrepareRenameParams(**cursor))
    assert editor.words(range_) == "health"
    edit = await client.text_document_rename_async(types.RenameParams(new_name="santé", **cursor))
    assert editor.edited(edit.changes[editor.file.uri]) == re.sub('health(?!")', "santé", TEXT)
    with pytest.raises(JsonRpcException, match="already declared"):
        await client.text_document_rename_async(types.RenameParams(new_name="hand", **cursor))


async def test_outline_and_formatting(client, tmp_path):
    editor = Editor(client, tmp_path / "a.rules", TEXT.replace("pot = 0", "pot=0"))
    symbols = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(editor.file)
    )
    assert "Drinking hurts" in [each.name for each in symbols]
    edits = await client.text_document_formatting_async(
        types.DocumentFormattingParams(editor.file, types.FormattingOptions(2, True))
    )
    edited = editor.edited(edits)
    assert unicodedata.normalize("NFC", edited) == RULES.replace("\n", "\r\n")
    assert "| The\u0301 vert " in edited


async def test_a_ruling_is_settled_by_a_code_action(client, tmp_path):
    head = 'game "E\u0301te\u0301"\r\nplayers 2\r\ntrack pot = 0\r\n'
    rules = "ruling prize = small or large\r\nplay\r\n  pot = 1 if prize == small otherwise 9\r\n"
    editor = Editor(client, tmp_path / "prize.rules", head + rules)
    await editor.errors()
    edits = []

    @client.feature(types.WORKSPACE_APPLY_EDIT)
    def apply(params):
        edits.extend(params.edit.changes[editor.file.uri])
        return types.ApplyWorkspaceEditResult(applied=True)

    here = editor.after("ruling pr")["position"]
    actions = await client.text_document_code_action_async(
        types.CodeActionParams(editor.file, types.Range(here, here), types.CodeActionContext([]))
    )
    assert [each.title.partition(",")[0] for each in actions] == [
        "Mark prize = small as decided",
        "Mark prize = large as decided",
        "Settle prize = small",
        "Settle prize = large",
    ]
    command = actions[3]
    await client.workspace_execute_command_async(
        types.ExecuteCommandParams(command.command, command.arguments)
    )
    assert editor.edited(edits) == head + "play\r\n  pot = 9\r\n"
    assert "Settled: prize = large." in client.messages[-1].message


@pytest_lsp.fixture(
    scope="module", loop_scope="module", config=pytest_lsp.ClientServerConfig(COMMAND)
)
async def french_client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(types.InitializeParams(capabilities, locale="fr-CA"))
    yield
    await lsp_client.shutdown_session()


async def test_the_server_speaks_the_language_of_the_editor(french_client, tmp_path):
    editor = Editor(french_client, tmp_path / "a.rules", TEXT.replace("+= pot", "+= pott"))
    [fault] = await editor.errors("pott")  # From the full check, which runs on a thread.
    assert fault.message.startswith("Rien ici ne s’appelle «\xa0pott\xa0».")
    [fix] = await french_client.text_document_code_action_async(
        types.CodeActionParams(editor.file, fault.range, types.CodeActionContext([fault]))
    )
    assert fix.title == "Remplacer par «\xa0pot\xa0»"
    assert editor.edited(fix.edit.changes[editor.file.uri]) == TEXT
