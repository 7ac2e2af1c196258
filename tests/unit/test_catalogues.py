"""Every text of the product has its translations, and is read when its reader is known."""

import ast
from functools import cache
from importlib import import_module
from string import Formatter

import polib
import pytest

from dsl.languages import installed_languages
from dsl.languages.catalogues import file_of
from tests.catalogues import catalogues, sources, texts_of, updated

CATALOGUES = {catalogue.__name__: catalogue for catalogue in catalogues()}


def fields(template):
    found = set()
    for _, name, spec, _ in Formatter().parse(template):
        if name is not None:
            found |= {name} | fields(spec)
    return found


@pytest.mark.parametrize("code", installed_languages()[1:])
@pytest.mark.parametrize("name", CATALOGUES)
def test_each_text_has_a_translation_with_its_fields(name, code):
    stored = polib.pofile(file_of(CATALOGUES[name], code))
    wanted = updated(CATALOGUES[name], code)
    assert [entry.msgctxt for entry in wanted if not entry.translated()] == []
    assert [(e.msgctxt, e.msgid) for e in stored] == [(e.msgctxt, e.msgid) for e in wanted]
    for entry in stored:
        if entry.msgid_plural:
            for form in entry.msgstr_plural.values():
                assert fields(form) | {"count"} == fields(entry.msgid_plural) | {"count"}, form
        else:
            assert fields(entry.msgstr) == fields(entry.msgid), entry.msgctxt


def test_each_module_of_a_catalogue_is_translatable_or_holds_no_text():
    others = [name for name in sources() if ".catalogue." in name and name not in CATALOGUES]
    assert {name: texts for name in others if (texts := texts_of(import_module(name)))} == {}


@cache
def constants_with_texts(name):
    return {context.partition(".")[0] for context in texts_of(CATALOGUES[name])}


def read_on_import(node):
    """The nodes that run when their module is imported."""
    yield node
    children = ast.iter_child_nodes(node)
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
        children = [node.args, *getattr(node, "decorator_list", [])]
    for child in children:
        yield from read_on_import(child)


def early_reads(source):
    """The texts that a module would keep in the language of the moment of its import."""
    tree, aliases = ast.parse(source), {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if f"{node.module}.{alias.name}" in CATALOGUES:
                    aliases[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                elif node.module in CATALOGUES and alias.name in constants_with_texts(node.module):
                    yield alias.name
    for node in read_on_import(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            name = aliases.get(node.value.id)
            if name and node.attr in constants_with_texts(name):
                yield node.attr


def test_no_text_is_read_before_its_reader_is_known():
    texts = {name: path.read_text("utf-8") for name, path in sources().items()}
    found = {
        name: reads
        for name, text in texts.items()
        if ("catalogue" in text or "languages" in text) and (reads := list(early_reads(text)))
    }
    assert found == {}


@pytest.mark.parametrize("name", CATALOGUES)
def test_no_function_reads_its_own_catalogue_in_english(name):
    tree = ast.parse(sources()[name].read_text("utf-8"))
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda))
    read = {n.id for function in functions for n in ast.walk(function) if isinstance(n, ast.Name)}
    assert read & constants_with_texts(name) == set()
