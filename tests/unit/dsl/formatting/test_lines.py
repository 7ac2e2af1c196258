"""`fmt` gives one layout, and changes neither the rules nor the comments."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dsl
import rulebooks
from interpreter.cli import main

BUNDLED = sorted(Path(rulebooks.__file__).parent.rglob("*.rules"))
SHORT = [path for path in BUNDLED if path.stat().st_size < 8_000]


def formatted(text):
    return dsl.format_text(dsl.Source("test.rules", text))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("phase turn:\n\tme . health-=f( 1,2 )", "phase turn\n  me.health -= f(1, 2)\n"),
        ("value x = - 1+a -1 * ( -b )", "value x = -1 + a - 1 * (-b)\n"),
        ("change atk by -1 if a≥2", "change atk by -1 if a >= 2\n"),
        ("game « Été »\n    “Deux.”", 'game "Été"\n  "Deux."\n'),
        ('game “A "real" one”', 'game “A "real" one”\n'),
        ("\n\nplay\n\n\n\n    turn\n\n\n\n\nzone a\n\n", "play\n\n  turn\n\n\nzone a\n"),
        ("phase p(\n card)\n  a", "phase p(\n    card)\n  a\n"),
        ("value x = [1,\n         2]", "value x = [1,\n  2]\n"),
        (
            "play#go\n# first\n    a\n    # last\n# next\nzone z",
            "play  #go\n  # first\n  a\n  # last\n# next\nzone z\n",
        ),
        (
            "kind K\n |name|sign\n |--|--|\n |Opioïde|🎃|# note\n | 龍 | a, b |",
            "kind K\n  | name    | sign |\n  |---------|------|\n"
            "  | Opioïde | 🎃   |  # note\n  | 龍      | a, b |\n",
        ),
    ],
)
def test_the_layout(typed, expected):
    assert formatted(typed) == expected
    assert formatted(expected) == expected


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_bundled_rulebooks_are_formatted(path):
    source = dsl.read(path)
    assert dsl.format_text(source) == source.text, "run: cardwright fmt FILE"


def untidy(line, step, chance):
    code = line.lstrip(" ")
    margin = step * ((len(line) - len(code)) // 2)
    if code.startswith("|") and "#" not in code:
        code = re.sub(r" *\| *", lambda _: chance.choice(["|", " |", "|   "]), code).lstrip()
    elif not re.search('["#“«]', code):
        code = re.sub(r" (==|=|\+|\*) ", lambda found: chance.choice([found[1], found[0]]), code)
        code = re.sub(" ", lambda _: " " * chance.randint(1, 3), code)
    return margin + code + " " * chance.randint(0, 2)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.sampled_from(SHORT), st.sampled_from(["\t", "   ", "    "]), st.integers())
def test_any_spacing_of_a_rulebook_comes_back_to_the_same_text(path, step, seed):
    text, chance = dsl.read(path).text, random.Random(seed)
    assert formatted("\n".join(untidy(line, step, chance) for line in text.split("\n"))) == text


def test_the_command_checks_then_writes_and_keeps_windows_line_ends(tmp_path, capsys):
    file = tmp_path / "game.rules"
    file.write_bytes("game «Été»\r\nplayers   2".encode("cp1252"))
    assert main(["fmt", "--check", str(file)]) == 1
    assert b"players   2" in file.read_bytes()
    assert main(["fmt", str(file)]) == 0
    assert file.read_bytes() == 'game "Été"\r\nplayers 2\r\n'.encode("cp1252")
    assert main(["fmt", "--check", str(file)]) == 0


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "cp1251"),
        ("", "koi8-r"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
        ("\ufeff", "utf-32-be"),
        ("", "utf-16-be"),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_keeps_its_encoding_and_line_ends(mark, encoding, end, tmp_path):
    file = tmp_path / "game.rules"
    file.write_bytes(f'{mark}game   "Чёрный волк"{end}players   2 # двое{end}'.encode(encoding))
    assert main(["fmt", str(file)]) == 0
    laid_out = f'{mark}game "Чёрный волк"{end}players 2  # двое{end}'
    assert file.read_bytes() == laid_out.encode(encoding)


@pytest.mark.parametrize(
    "words",
    ["Vite\xa0!", "1\u202f000", "\u200fשלום\u200e", "l’e\u0301te\u0301", "−2 a\xadb", "a\u200bb"],
    ids=ascii,
)
def test_texts_cells_and_comments_keep_every_character(words):
    typed = (
        f'game\xa0 “{words}”  #  {words}\ncards A\n\u200b    |name|text|\n    |{words}|"{words}|"|'
        f" # {words}\nplay\n\xa0\xa0\xa0say\u200b  «\xa0{words} {{ me }}\xa0»\n"
    )
    once = formatted(typed)
    assert re.sub(r"(?<=\S) +\|", " |", once) == (
        f'game "{words}"  #  {words}\ncards A\n  | name | text |\n  | {words} | "{words}|" |'
        f'  # {words}\nplay\n  say "{words} {{ me }}"\n'
    )
    assert formatted(once) == once


def test_a_file_with_a_mistake_is_left_alone_and_the_others_are_done(tmp_path, capsys):
    broken, sound = tmp_path / "broken.rules", tmp_path / "sound.rules"
    broken.write_text('zone   a\ngame "Open\n')
    sound.write_text("zone   a\n")
    assert main(["fmt", str(broken), str(sound)]) == 1
    assert "broken.rules:2:6" in capsys.readouterr().err
    assert (broken.read_text(), sound.read_text()) == ('zone   a\ngame "Open\n', "zone a\n")


def test_the_words_of_a_hook_and_of_a_did_are_spaced():
    typed = "after  I hit this during a:change x . y by - times( me did b(1) since c ) this  d"
    tidy = "after I hit this during a: change x.y by -times(me did b(1) since c) this d"
    assert formatted(f"trait T\n {typed}\n") == f"trait T\n  {tidy}\n"
