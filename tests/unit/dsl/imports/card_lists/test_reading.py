"""A card list as people really save it gives the game that a table in the rulebook gives."""

import csv
import io
import zipfile

import pytest
from python_calamine import CalamineWorkbook

import dsl
from interpreter import load
from interpreter.cli import main
from tests.support.card_list_files import CLEAN, UNTIDY, as_ods, as_text, as_xlsx

RULES = """game "Listed"
  "Its notes are no rules."
players 2
{table}
zone stock public
trait Armour(points: number)
  change life by points
trait Swift
  change life by 1 if card.naval
play
  create every Piece in stock
  for each player
    choose card from stock
    say "{{card.life}}"
"""
INLINE = """cards Piece
  | name | life | naval | traits           |
  | Élan | 8    | yes   | Armour(1), Swift |
  | No   | -2   | no    |                  |
  | 007  | 1200 | no    | Swift            |"""
YAML_LIST = """cards:
  - {name: Élan, life: 8.0, naval: oui, traits: [Armour(1), Swift], notes: strong}
  - &plain
    Name: No
    life: -2
    naval: no
    traits: ~
  - <<: *plain
    name: 007
    life: 1200
    traits: Swift
"""
YAML_BY_NAME = """Élan: {life: 8, naval: true, traits: "Armour(1), Swift"}
No: {life: -2, naval: false}
007: {life: 1200, naval: false, traits: [Swift]}
"""


@pytest.fixture
def rulebook(tmp_path):
    def write(file=None, saved=b"", table=INLINE):
        if file:
            (tmp_path / file).write_bytes(saved)
            table = f'cards Piece from "{file}"\n  skip column notes'
        (tmp_path / "game.rules").write_text(RULES.format(table=table), "utf-8")
        return tmp_path / "game.rules"

    return write


def cards(path):
    (stock,) = load(path).start(seed=1).view(0)["zones"]
    return [
        (
            card["name"],
            {column["name"]: column["printed"] for column in card["columns"]},
            [trait["name"] for trait in card["traits"]],
        )
        for card in stock["cards"]
    ]


SAVED = {
    "clean.csv": as_text(CLEAN),
    "pasted.csv": b"```csv\n"
    + as_text(CLEAN).replace(b"1200,False,Swift", b"1.2E+03,no,SWIFT")
    + b"```",
    "pasted.yaml": f"```\n{YAML_LIST.replace('  ', chr(9))}```".encode(),
    "french.csv": b"sep=;\r\n" + as_text(UNTIDY, ";", "cp1252"),
    "marked.CSV": as_text(UNTIDY, ",", "utf-8-sig"),
    "unicode.tsv": as_text(UNTIDY, "\t", "utf-16"),
    "clean.xlsx": as_xlsx(Sheet1=CLEAN),
    "untidy.xlsx": as_xlsx(Ideas=[["Some day"]], Cartes=UNTIDY),
    "named.xlsx": as_xlsx(Old=CLEAN[:2], piece=CLEAN),
    "formula.xlsx": as_xlsx(S=[CLEAN[0], ["Élan", ("=4*2", 8), *CLEAN[1][2:]], *CLEAN[2:]]),
    "clean.ods": as_ods(CLEAN),
    "untidy.ods": as_ods(UNTIDY),
    "list.yaml": YAML_LIST.encode(),
    "by-name.yml": YAML_BY_NAME.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("file", SAVED)
def test_every_way_of_saving_gives_the_same_cards(file, rulebook):
    assert cards(rulebook(file, SAVED[file])) == [
        ("Élan", {"life": 8, "naval": True}, ["Armour (1)", "Swift"]),
        ("No", {"life": -2, "naval": False}, []),
        ("007", {"life": 1200, "naval": False}, ["Swift"]),
    ]


def changed(row, column, value):
    rows = [list(each) for each in CLEAN]
    rows[row][column] = value
    return rows


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", bytes(101_000_000))
    return file.getvalue()


FAULTY = [
    (
        "a.xlsx",
        lambda: as_xlsx(Cartes=[["Title"], *changed(2, 1, 2.5)]),
        '"Cartes", row 4, column B',
    ),
    ("a.xlsx", lambda: as_xlsx(S=changed(1, 3, "Armor(1)")), '"S", row 2, column D'),
    ("a.ods", lambda: as_ods(changed(3, 1, "many")), '"Feuille1", row 4, column B'),
    ("a.xlsx", lambda: as_xlsx(S=changed(1, 1, ("=1/0", "#DIV/0!"))), "row 2, column B"),
    ("a.xlsx", lambda: as_xlsx(S=changed(1, 1, ("=4*2", ""))), "row 2, column B"),
    ("a.xlsx", lambda: as_xlsx(One=CLEAN, Two=CLEAN), 'mean "Piece"'),
    ("a.xlsx", lambda: as_text(CLEAN), "cannot be opened as a spreadsheet"),
    ("a.xlsx", zip_bomb, "100 MB"),
    ("a.csv", lambda: as_text(changed(3, 1, "1,200")), 'Row 4, column B: "1,200"'),
    ("a.csv", lambda: as_text([*CLEAN, ["Total", 1206]]), "row of totals"),
    ("a.csv", lambda: as_text([*CLEAN, ["Fox", 1, "no", "Swift", "Swift"]]), "more cells"),
    ("a.csv", lambda: as_text(CLEAN) + b'"Fox,1,no,\n', "never closed"),
    ("a.csv", lambda: as_text(CLEAN[1:]), "no row of headings"),
    ("a.yaml", lambda: b"- name: A\n  life: 1\n  Life: 2\n", '"Life" twice'),
    ("a.yaml", lambda: b"- name: A: B\n", "cannot be read as YAML"),
    ("a.yaml", lambda: b"- &a {name: A}\n" + b"- *a\n" * 1001, "aliases is 1,000"),
    ("a.yaml", lambda: b"[" * 5000, "A card needs lines"),
]


@pytest.mark.parametrize(("file", "saved", "words"), FAULTY, ids=[each[2] for each in FAULTY])
def test_a_doubtful_list_gets_one_message_that_names_the_cause(file, saved, words, rulebook):
    found = dsl.check(dsl.parse(dsl.read(rulebook(file, saved()))))
    (fault,) = [each for each in found if each.severity == "error"]
    assert words in f"{fault.message} {fault.hint}"


def test_a_saved_game_opens_without_its_spreadsheet(rulebook, tmp_path):
    path, save = rulebook("a.xlsx", SAVED["untidy.xlsx"]), tmp_path / "save.yaml"
    assert main(["play", str(path), "--seats", "random", "--save", str(save)]) == 0
    (tmp_path / "a.xlsx").unlink()
    assert "Some day" not in save.read_text("utf-8")
    assert main(["replay", str(save)]) == 0


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
@pytest.mark.parametrize(
    "table",
    [
        INLINE + "\n  | =1+1 | 0 | no | |\n  | @x | 0 | no | |",
        'cards Piece: every life from 1 to 2, named "No. {life}"\n'
        "  column naval = life > 1\n  column traits = [Armour(life)]",
    ],
    ids=["written", "made"],
)
def test_an_exported_table_reads_back_the_same_and_holds_no_formula(
    file, table, rulebook, tmp_path
):
    path, output = rulebook(table=table), tmp_path / file
    before = cards(path)
    assert main(["export", str(path), "-o", str(output)]) == 0
    assert main(["export", str(path), "-o", str(output)]) == 1
    if file.endswith("csv"):
        names = [row[0] for row in csv.reader(output.read_text("utf-8-sig").splitlines())]
        assert not any(name.startswith(("=", "@")) for name in names)
    else:
        assert b"<f>" not in zipfile.ZipFile(output).read("xl/worksheets/sheet1.xml")
        assert CalamineWorkbook.from_path(output).sheet_names == ["Piece"]
    assert cards(rulebook(file, output.read_bytes())) == before


@pytest.mark.parametrize(
    ("file", "attachment", "place"),
    [
        ("deck#2.csv", "deck#2.csv", "Row 2, column B:"),
        ("deck.xlsx", "deck.xlsx#Set #2", 'Sheet "Set #2", row 2, column B:'),
    ],
)
def test_a_number_sign_in_a_name_starts_no_sheet(file, attachment, place):
    text = f'game "Listed"\nplayers 2\ncards Piece from "{file}"\nvalue life = 1'
    [fault] = dsl.parse(dsl.Source("a.rules", text, {attachment: "name;life\nFox;2,5"})).diagnostics
    assert fault.message.startswith(place)
