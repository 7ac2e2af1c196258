"""Each fault that fuzzing has led to, as a plain test."""

import io
import zipfile

import pytest
import yaml

import dsl
from interpreter import PlayFault, Rulebook
from interpreter.lab.examples.verdicts import run_examples
from interpreter.records.saves import SaveError
from interpreter.records.saves.yaml_nodes import parse_yaml
from tests.support.card_list_files import as_ods, as_xlsx
from tests.support.commands import cardwright
from tests.support.small_rulebooks import rulebook, start

ROWS = [["name", "life"], ["Ant", 7]]
ANT = '<table:table-row><table:table-cell office:value-type="string"><text:p>Ant'


@pytest.fixture
def listed(tmp_path):
    def parsed(suffix, data):
        (tmp_path / f"list.{suffix}").write_bytes(data)
        text = f'game "G"\nplayers 2\ncards Piece from "list.{suffix}"\nplay: nothing\n'
        return dsl.parse(dsl.Source("g.rules", text, folder=tmp_path))

    return parsed


def edited(suffix, *edits):
    sound, file = as_ods(ROWS) if suffix == "ods" else as_xlsx(Sheet=ROWS), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(sound)) as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for old, new in edits:
            assert any(old in text for text in texts.values())
            texts = {name: text.replace(old, new) for name, text in texts.items()}
        for name, text in texts.items():
            archive.writestr(name, text)
    return suffix, file.getvalue()


def repeated(rows, columns):
    row = ANT.replace("row>", f'row table:number-rows-repeated="{rows}">')
    return row.replace("-cell", f'-cell table:number-columns-repeated="{columns}"')


def cells(document):
    [table] = [each for each in document.tree.declarations if isinstance(each, dsl.syntax.Table)]
    return [cell.text for row in table.rows for cell in row.cells]


@pytest.mark.parametrize(
    ("suffix", "edits", "words"),
    [
        ("xlsx", [('r="B2"', 'r="XFD5000"')], "too many cells"),
        (
            "xlsx",
            [(' r="B2"', ""), ('<row r="2"', '<row r="900000"'), (' r="A2"', "")],
            "many cells",
        ),
        ("ods", [(ANT, repeated(5000, 16000))], "too many cells"),
        ("ods", [(ANT, repeated(10_000, 1) + "x" * 30_000)], "unpacked size"),
        ("ods", [(ANT, ANT + '<text:s text:c="2000000000"/>')], "unpacked size"),
        (
            "xlsx",
            [
                ("Ant", "x" * 10**6),
                ("</sheetData>", '<row><c t="s"><v>2</v></c></row>' * 999 + "</sheetData>"),
            ],
            "unpacked size",
        ),
        (
            "ods",
            [
                (
                    "<office:document-content",
                    '<!DOCTYPE a [<!ENTITY a "a">]><office:document-content',
                )
            ],
            "cannot be opened",
        ),
        (
            "ods",
            [("</office:spreadsheet></office:body></office:document-content>", "")],
            "cannot be opened",
        ),
        ("xlsx", [("<v>2</v>", "<v>99</v>")], "cannot be opened"),
    ],
    ids=[
        "far cell",
        "far row",
        "repeats",
        "repeated text",
        "spaces",
        "shared text",
        "entity",
        "cut",
        "no text",
    ],
)
def test_a_small_spreadsheet_that_claims_gigabytes_or_is_damaged_is_refused(
    suffix, edits, words, listed
):
    [fault] = listed(*edited(suffix, *edits)).diagnostics
    assert words in fault.message


def test_the_empty_rows_with_which_libreoffice_ends_a_sheet_are_not_counted(listed):
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    row = f'<table:table-row table:number-rows-repeated="1048000">{empty}</table:table-row>'
    assert cells(listed(*edited("ods", ("</table:table>", f"{row}</table:table>")))) == ["Ant", "7"]


def test_a_formula_that_gives_an_empty_text_has_been_worked_out(listed):
    formula = '<c r="B2" t="str"><f>IF(1,"",2)</f><v></v></c>'
    assert listed(*edited("xlsx", ('<c r="B2"><v>7</v></c>', formula))).diagnostics == ()


def test_a_damaged_stream_in_an_archive_is_refused(listed):
    suffix, data = edited("ods")
    start = data.index(b"content.xml") + len("content.xml")
    [fault] = listed(suffix, data[:start] + b"\xff" * 4 + data[start + 4 :]).diagnostics
    assert "cannot be opened" in fault.message


@pytest.mark.parametrize("number", ["1e400", "NaN"])
def test_a_number_without_a_value_does_not_stop_the_list(number, listed):
    assert cells(listed(*edited("xlsx", ("<v>7</v>", f"<v>{number}</v>"))))[0] == "Ant"


@pytest.mark.parametrize("escape", [r"\U00110000", r"\UFFFFFFFF"])
def test_an_escape_past_unicode_is_refused(escape, listed, monkeypatch):
    [fault] = listed("yaml", f'- name: Ant\n- name: "{escape}"'.encode()).diagnostics
    assert (fault.code, fault.span.line) == ("bad-list", 2)
    monkeypatch.delattr(yaml, "CSafeLoader", raising=False)
    with pytest.raises(SaveError, match="damaged"):
        parse_yaml(f'seed: "{escape}"')


def test_half_a_surrogate_pair_never_gets_into_a_text(listed):
    assert cells(listed("yaml", rb'- name: "A\ud800"')) == ["A\ufffd"]
    assert dsl.Source("g.rules", 'game "\udc00"').text == 'game "\ufffd"'


def test_an_endless_loop_in_a_branch_runs_out_of_steps():
    """Each change once copied the list of all before it, which took hours."""
    with pytest.raises(PlayFault, match="limit on steps"):
        start("play\n  together for each player\n    repeat: end\n")


@pytest.mark.parametrize("ending", ["", "  end when pot > 0\n"])
def test_a_phase_that_calls_itself_before_it_asks_is_stopped(ending):
    """An example plays the traced build, where each call copied the list of all before it."""
    text = (
        'game "G"\nplayers 2\ntrack pot = 0\nplay\n  as p1: round\n'
        f"phase round\n{ending}  for each player\n    round\n"
        "    choose bet from 1 to 2\n    pot += bet\n"
        'example "Round and round"\n  run round as p1\n  expect pot > 0\n'
    )
    [result] = run_examples(rulebook(text, ""))
    assert not result.passed and "limit on the depth of calls" in repr(result)


@pytest.mark.parametrize("answers", ["6 or many", "many or 6", "-1 or yes"])
def test_an_option_that_mixes_numbers_and_words_can_still_be_read(answers):
    text = f'game "G"\nplayers 2\nruling size = {answers}\nplay: say "{{size}}"\n'
    assert [each.code for each in dsl.check(dsl.parse(dsl.Source("g.rules", text)))] == [
        "bad-option"
    ]


def test_a_label_in_place_of_a_key_is_refused_at_its_move(tmp_path):
    """Plain `replay` took it, and `--why` then met a move that it could not find."""
    rules, save = tmp_path / "g.rules", tmp_path / "game.yaml"
    rules.write_text(
        'game "G"\nplayers 1\ncards Beast\n  | name |\n  | Ant  |\nzone pile public\n'
        "zone out public\nplay\n  create every Beast in pile\n"
        "  for each player\n    choose card from pile\n    move card to out\n",
        "utf-8",
    )
    assert cardwright("play", rules, "--seats", "random", "--save", save).status == 0
    save.write_text(save.read_text("utf-8").replace('key: "pile[1]"', 'key: "Ant"'), "utf-8")
    ran = cardwright("replay", save, "--why")
    assert ran.status == 1 and 'by its key, which here is "pile[1]"' in ran.err


@pytest.mark.parametrize(
    "line",
    [
        "zones lanes: 3",
        "zones lanes: 3, named lane",
        "direction counterclockwise",
        "option wild: Suit = Hearts",
        'look flavour = "a", "b"',
        "teams 2",
        "clock 5 seconds a turn",
        "change power by 1",
        "ignore Swift of players",
        "hint 1",
    ],
)
def test_a_declaration_takes_a_description(line):
    document = dsl.parse(dsl.Source("g.rules", f'game "G"\nplayers 2\n{line}\n  "Said."\n'))
    assert [text.shown for text in document.tree.declarations[-1].description] == ["Said."]


@pytest.mark.parametrize("rules", ["setup: setup\nplay: nothing", "play: play"])
def test_a_setup_or_play_that_runs_itself_meets_the_limit_on_depth(rules):
    with pytest.raises(PlayFault, match="limit on"):
        Rulebook(dsl.Source("g.rules", f'game "G"\nplayers 2\n{rules}\n')).start(seed=1)
