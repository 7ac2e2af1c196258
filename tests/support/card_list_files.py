"""A small invented card list, and writers that save rows as CSV, XLSX or ODS."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

CLEAN = [
    ["name", "life", "naval", "traits"],
    ["Élan", 8, True, "Armour(1), Swift"],
    ["No", -2, False, ""],
    ["007", 1200, False, "Swift"],
]
UNTIDY = [
    ["My cards, third draft"],
    [],
    ["", "Notes", "TRAITS", " Naval", "Nom", "Life "],
    ["", "too strong?\nask; 1,5", "Armour(1), Swift", "VRAI", "Élan", "8,0"],
    ["", "", "", "", "", ""],
    ["", "Swift", "", "non", " No ", "−2"],
    ["", "Notes", "TRAITS", " Naval", "Nom", "Life "],
    ["", "", "Swift", "FAUX", "007", "1\xa0200"],
]


def as_text(rows, delimiter=",", encoding="utf-8"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().replace("−", "-" if encoding == "cp1252" else "−").encode(encoding)


def as_xlsx(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    if isinstance(cell, tuple):
                        sheet.write_formula(number, column, cell[0], None, cell[1])
                    else:
                        sheet.write(number, column, cell)
    return file.getvalue()


def as_ods(rows):
    def cell(value):
        if isinstance(value, bool):
            kind = f'office:value-type="boolean" office:boolean-value="{str(value).lower()}"'
        elif isinstance(value, int):
            kind = f'office:value-type="float" office:value="{value}"'
        else:
            kind = 'office:value-type="string"'
        return f"<table:table-cell {kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"

    body = "".join(
        f"<table:table-row>{''.join(map(cell, r or ['']))}</table:table-row>" for r in rows
    )
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Feuille1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()
