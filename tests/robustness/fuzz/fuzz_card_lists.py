"""Card lists in every format, with odd cells or damaged, through a rulebook that reads them."""

import io
import json
import random
import re
import zipfile
import zlib
from functools import cache

import dsl
from dsl.diagnostics.diagnostic import has_errors
from interpreter import Rulebook
from interpreter.publish.card_lists import as_csv, grid_of, tables_of
from tests.robustness.fuzz.fuzz_rulebooks import play
from tests.robustness.fuzz.mutations import (
    NUMBERS,
    ODDITIES,
    chances,
    spoil_bytes,
    spoil_word,
    spoilt,
)
from tests.robustness.fuzz.target import Target
from tests.support.card_list_files import CLEAN, UNTIDY, as_ods, as_text, as_xlsx

STAGES = ("refused", "parsed", "checked", "played")
RULES = """game "G"
players 2
cards Piece from "list.{}"
zone stock
trait Armour(points: number): change life by points
trait Swift
play
  create every Piece in stock
  as p1: choose card from stock "{{stock.life}} {{stock.naval}}"
"""
CELLS = (
    *NUMBERS,
    *ODDITIES,
    *(
        "",
        "name",
        "copies",
        "traits",
        "life",
        "Total",
        "yes",
        "none",
        "Piece",
        "Élan",
        "=A1",
        "'=1",
    ),
    *("Armour", "Armour()", "Armour(1, 2)", "Armour(life)", "Armour(Swift)", "Swift(", 'a, "b"'),
)
YAML_WORDS = (
    "&a ",
    "*a",
    "<<: ",
    "? ",
    "- ",
    "!!set ",
    "!x ",
    "|",
    ">",
    "~",
    "[]",
    "{}",
    "%YAML 9",
)
YAML_ESCAPES = (r'"\0"', r'"\ud800"', r'"\U00110000"', r'"\UFFFFFFFF"', r'"\e[2J"', r'"a\nb"')
XML_ATTRIBUTES = (
    *(f' t="{sort}"' for sort in ("s", "b", "e", "d", "n", "str", "inlineStr")),
    *(f' r="{cell}"' for cell in ("A0", "A1", "XFD1", "A1048576", "XFD1048576", "ZZZZZZZZ9")),
    *(f' table:number-{way}-repeated="{n}"' for way in ("rows", "columns") for n in NUMBERS[:8]),
    *(f' office:value-type="{sort}"' for sort in ("date", "time", "float", "error")),
    *(' office:date-value="0000-13-01"', ' office:time-value="PT9999999999999H"', ' s="1"'),
)
XML_ELEMENTS = ('<text:s text:c="2000000000"/>', "&#0;", "&#xD800;", "&x;", "<![CDATA[", "<f>1</f>")
_XML_VALUE = re.compile(r'(?<=<v>)[^<]*|(?<=value=")[^"]*|(?<=ount=")[^"]*|(?<=ref=")[^"]*')


def _rows(chance):
    rows = [list(row) for row in chance.choice((CLEAN, CLEAN, UNTIDY))]
    for _ in range(chance.choice((0, 1, 1, 2, 5))):
        row = chance.choice([row for row in rows if row])
        at = chance.randrange(len(row) + 1)
        row[at : at + 1] = [chance.choice(CELLS)]
    return rows


def delimited(chance):
    data = as_text(_rows(chance), chance.choice(",;\t|"))
    suffix = chance.choice(("csv", "tsv"))
    return suffix, spoilt(data.decode(), chance, CELLS) if chance.random() < 0.6 else data


def yaml(chance):
    def written(cell):
        odds = chance.random()
        return (
            chance.choice(YAML_ESCAPES) if odds < 0.01 else json.dumps(cell) if odds < 0.5 else cell
        )

    headings, *rows = (
        [cell if chance.random() < 0.96 else chance.choice(CELLS) for cell in row] for row in CLEAN
    )
    cards = [
        [f"{key}: {written(cell)}" for key, cell in zip(headings, row, strict=True)] for row in rows
    ]
    text = chance.choice(
        (
            "".join("- " + "\n  ".join(card) + "\n" for card in cards),
            "cards:\n" + "".join(f"  - {{{', '.join(card)}}}\n" for card in cards),
            "".join(
                f"{row[0]}: &a{n}\n  " + "\n  ".join(cards[n][1:]) + "\n"
                for n, row in enumerate(rows)
            )
            + "Last:\n  <<: *a0\n",
        )
    )
    return "yaml", spoilt(text, chance, YAML_WORDS) if chance.random() < 0.7 else text.encode()


@cache
def _members(suffix):
    data = as_xlsx(Piece=CLEAN, Notes=[["x"]]) if suffix == "xlsx" else as_ods(CLEAN)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = (name for name in archive.namelist() if not re.search("theme|docProps", name))
        return {name: archive.read(name) for name in names}


def _spoil_xml(text, chance):
    tags = [found.end() for found in re.finditer(r"<[\w:-]+", text)]
    ends = [found.end() for found in re.finditer(">", text)]
    values = [found.span() for found in _XML_VALUE.finditer(text)]
    match chance.choice(("attribute", "value", "value", "element", "word")):
        case "attribute" if tags:
            start = end = chance.choice(tags)
            new = chance.choice(XML_ATTRIBUTES)
        case "element" if ends:
            start = end = chance.choice(ends)
            new = chance.choice((*XML_ELEMENTS, *CELLS))
        case "value" if values:
            (start, end), new = chance.choice(values), chance.choice(NUMBERS)
        case _:
            return spoil_word(text, chance)
    return text[:start] + new + text[end:]


def workbook(chance):
    suffix = chance.choice(("xlsx", "ods"))
    members, way = dict(_members(suffix)), chance.choices(("xml", "archive", "gap"), (14, 5, 1))[0]
    name = chance.choices(
        list(members), [9 if re.search("sheet1|content", n) else 1 for n in members]
    )[0]
    if way == "xml":
        members[name] = _spoil_xml(members[name].decode(), chance).encode()
    elif way == "gap":
        del members[name]
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        packing = chance.choice((zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_DEFLATED))
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, packing)
    return suffix, spoil_bytes(file.getvalue(), chance) if way == "archive" else file.getvalue()


_earlier = {}
"""The rulebook's own declarations, so that the time goes to the list."""


def attempt(given, folder):
    suffix, data = given
    (folder / f"list.{suffix}").write_bytes(data)
    source = dsl.Source("listed.rules", RULES.format(suffix), folder=folder)
    document = dsl.parse(source, _earlier)
    faults = document.diagnostics if has_errors(document.diagnostics) else dsl.check(document)
    assert all(document.render(fault).encode() for fault in faults)
    if has_errors(faults):
        return "refused" if has_errors(document.diagnostics) else "parsed"
    assert as_csv(grid_of(document, tables_of(document)["Piece"]))
    # Most lists that check are alike but for a name, and playing costs several times as much.
    chance = random.Random(zlib.crc32(data))
    if chance.random() < 0.75:
        return "checked"
    carried = Rulebook(dsl.Source(source.name, source.text, document.attachments))
    assert carried.document.tree == document.tree, "a save's copy of a list reads as the list did"
    return play(carried, chance)


TARGETS = [
    Target("card lists: CSV, TSV", chances.map(delimited), attempt, STAGES, 9),
    Target("card lists: YAML", chances.map(yaml), attempt, STAGES, 7),
    Target("card lists: XLSX, ODS", chances.map(workbook), attempt, STAGES, 11),
]
