"""A rulebook as people really save it reads like a clean one."""

import codecs
import re
import unicodedata

import pytest

import dsl

CLEAN = """\
game "L'Été"
players 2
cards Bête
  | name      | life |
  | Élan doré | -2   |
play
  if me.santé > -1
    say "{me} joue l'Élan doré"
    repeat 2 times
      repeat 3 times
        me.santé -= 1
    me.santé += 1
  nothing
# The end
"""


def quoted(opening, closing):
    return re.sub(r'"(.*)"', rf"{opening}\1{closing}", CLEAN)


def tabbed(width):
    return re.sub(rf"(?m)^(?: {{{width}}})+", lambda run: "\t" * (len(run[0]) // width), CLEAN)


SAVED = {
    "mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-16 big unmarked": CLEAN.encode("utf-16-be"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows": quoted("“", "”").replace("\n", "\r\n").encode("cp1252"),
    "windows guillemets": quoted("«\xa0", "\xa0»").encode("cp1252"),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "tabs": tabbed(2).encode(),
    "tabs for four spaces": tabbed(4).encode(),
    "tabs for eight spaces": tabbed(8).encode(),
    "one line with tabs": CLEAN.replace("    say", "\t\tsay").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "narrow guillemets": quoted("«\u202f", "\u202f»").encode(),
    "german quotes": quoted("„", "“").encode(),
    "apostrophes": CLEAN.replace("'", "’").encode(),
    "minus": CLEAN.replace("-", "−").encode(),
    "decomposed": unicodedata.normalize("NFD", CLEAN).encode(),
    "zero-width spaces": CLEAN.replace("me", "m\u200be").encode(),
    "trailing spaces": CLEAN.replace("\n", " \t\n").encode(),
    "all indented": re.sub(r"(?m)^", "    ", CLEAN).encode(),
    "no last newline": CLEAN.rstrip().encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_like_the_clean_file(how, tmp_path):
    path = tmp_path / "saved.rules"
    path.write_bytes(SAVED[how])
    document = dsl.parse(dsl.read(path))
    warnings = [("warning", "unreadable-file")] if how.startswith("windows") else []
    assert [(each.severity, each.code) for each in document.diagnostics] == warnings
    assert document.outline.title == "L'Été"
    assert document.tree == dsl.parse(dsl.Source("clean", CLEAN)).tree


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (bytes(range(256)) * 4, 1, "not text"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", 1, "not text"),
        (CLEAN.encode("utf-16")[:-1], 1, "damaged"),
        (b"PK\x03\x04word/document.xml", 1, "formatted document"),
        (b"{\\rtf1 game}", 1, "formatted document"),
        ('game "Ђурђевак, Ѓорѓи и Ќиро"'.encode("cp1251"), 1, "Save it again as UTF-8"),
        (b"#" * 2_000_001, 1, "is 2 MB"),
    ],
    ids=["bytes", "image", "cut short", "docx", "rtf", "other encoding", "huge"],
)
def test_what_is_not_text_is_refused(data, line, words, tmp_path):
    path = tmp_path / "saved.rules"
    path.write_bytes(data)
    with pytest.raises(dsl.RulebookError, match=words) as refusal:
        dsl.read(path)
    (fault,) = refusal.value.diagnostics
    assert (fault.file, fault.span.line, fault.code) == (str(path), line, "unreadable-file")


def test_a_folder_and_a_missing_file_are_told_apart(tmp_path):
    with pytest.raises(dsl.RulebookError, match="This is a folder"):
        dsl.read(tmp_path)
    with pytest.raises(dsl.RulebookError, match="no such file"):
        dsl.read(tmp_path / "absent.rules")


@pytest.mark.parametrize("file", ["game.rules", "part.rules", "list.csv", "list.yaml"])
def test_a_file_that_is_not_unicode_is_named_with_how_it_was_read(file, tmp_path):
    texts = {
        "game.rules": 'players 2\ngame "Лес"\nuse "part.rules"\ncards A from "list.csv"',
        "part.rules": 'cards B from "list.yaml"\n# Лес',
        "list.csv": "name\nЛес",
        "list.yaml": "- name: Oak\n- name: Лес",
    }
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode("cp1251" if name == file else "utf-8"))
    (warning,) = dsl.parse(dsl.read(tmp_path / "game.rules")).diagnostics
    assert (warning.file, warning.span.line) == (str(tmp_path / file), 2)
    assert warning.severity == "warning"
    assert 'read as Windows-1252, which gives "Ëåñ"' in warning.message
    assert "UTF-8" in warning.hint
