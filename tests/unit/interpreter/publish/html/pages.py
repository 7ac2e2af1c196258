"""Reads the sections, charts and tables of a report page."""

from tests.support.invented_reports import read, text


def section(page, anchor):
    return read(page).find(f".//section[@id='{anchor}']")


def charted(part):
    return [text(each) for each in part.findall(".//span[@class='name']")]


def tabled(part, number=0):
    return [[text(cell) for cell in row] for row in part.findall(".//tbody")[number]]
