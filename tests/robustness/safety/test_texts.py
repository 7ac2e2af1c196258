"""The hostile rulebook through every command: its words come out as words, and steer nothing."""

import csv
import io
import json
import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
from markdown_it import MarkdownIt

import dsl
from dsl import queries
from interpreter import Rulebook, load
from interpreter.editor.messages import Translator
from tests.robustness.safety import hostile
from tests.robustness.safety.hostile import (
    FILE_NAME,
    LOOKALIKES,
    assert_inert,
    assert_verbatim,
    write,
)
from tests.support.commands import cardwright
from tests.support.fullscreen import sit

FEW = ("--games", "6", "--seed", "1", "--jobs", "1")
TYPED = ("why", "rules", "table", "log", "help", "raise", hostile.TEXT, *["1"] * 8)


def run(*arguments, status=0, typed=()):
    ran = cardwright(*arguments, typed=typed)
    assert ran.status == status, ran.err
    assert_inert(ran.out + ran.err)
    return ran.out + ran.err


@pytest.fixture(autouse=True)
def _written(_in_a_folder_of_its_own):
    write(".")
    write(".", hostile.RULES + hostile.FAILING, "failing.rules")
    write(".", hostile.RULES + hostile.FAULTY, f"faulty{FILE_NAME}")
    write(".", hostile.FAULTING, "faulting.rules")
    write(".", hostile.CHANGED, "changed.rules")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("check", "--deep", "--games", "3", "--keep", ".", "faulting.rules"), 1),
        (("test", "failing.rules"), 1),
        (("play", FILE_NAME, "--seats", "random", "--seed", "1"), 0),
        (("play", FILE_NAME, "--set", "__class__=1"), 2),
        (("rulings", FILE_NAME), 0),
    ],
    ids=lambda each: each[0] if isinstance(each, tuple) else "",
)
def test_a_command_prints_the_texts_as_they_were_written(arguments, status):
    assert_verbatim(run(*arguments, status=status))


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("check", FILE_NAME), 0),
        (("check", f"faulty{FILE_NAME}"), 1),
        (("check", f"absent{FILE_NAME}"), 1),
        (("test", FILE_NAME, "--coverage"), 0),
        (("fmt", FILE_NAME), 0),
        (("new", f"copy{FILE_NAME}", "--from", FILE_NAME), 0),
        (("rulings", FILE_NAME, "--impact", *FEW), 0),
    ],
    ids=lambda each: each[0] if isinstance(each, tuple) else "",
)
def test_a_file_name_or_an_excerpt_steers_nothing(arguments, status):
    assert run(*arguments, status=status)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (("test", "failing.rules"), 1),
        (("rulings", FILE_NAME), 0),
        (("simulate", FILE_NAME, *FEW, "--skill-games", "0"), 0),
    ],
)
def test_json_holds_the_texts_in_ascii(arguments, status):
    printed = run(*arguments, "--json", status=status)
    assert printed.isascii()
    assert json.dumps(LOOKALIKES["html"])[1:-1] in json.dumps(json.loads(printed))


def test_a_person_plays_saves_replays_and_resumes():
    flags = ("--seats", "human,random", "--seed", "1", "--save", "s.yaml")
    assert_verbatim(run("play", FILE_NAME, *flags, typed=TYPED[:-7]))
    assert_inert(Path("s.yaml").read_text("utf-8").replace("#", ""))
    assert_verbatim(run("play", "--resume", "s.yaml", typed=["1"] * 8))
    assert_verbatim(run("replay", "s.yaml"))
    assert_verbatim(run("replay", "s.yaml", "--why"))


def test_the_full_screen_shows_markup_as_text():
    shown = []

    async def script(press):
        for keys in ([], ["w"], ["escape", "r"], ["escape", "1"], ["1"]):
            shown.append(await press(*keys))

    sit(load(FILE_NAME).start(seed=1, names=[hostile.PLAYER]), ["human", "random"], script)
    assert_inert("\n".join(shown))
    assert_verbatim("\n".join(shown), ("rich", "format"))


@pytest.mark.parametrize("arguments", [("check", f"faulty{FILE_NAME}"), ("test", "failing.rules")])
def test_a_ci_job_hears_only_our_own_annotations(arguments):
    lines = cardwright(*arguments, "--format", "github").out.split("\n")
    ours = [line for line in lines if re.match(r"::error file=[^:,]+(,\w+=[\w-]+)+::", line)]
    faults = cardwright(*arguments, "--json").json
    assert len(ours) == len(faults["diagnostics"]) + faults.get("failed", 0) > 0
    assert_inert("\n".join(line[2:] if line in ours else line for line in lines))
    report = ElementTree.fromstring(run(*arguments, "--format", "junit", status=1))
    assert {each.tag for each in report.iter()} == {
        "testsuites",
        "testsuite",
        "testcase",
        "failure",
    }


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def assert_only_text(html, kinds=LOOKALIKES):
    page = Page(html)
    assert not page.tags & {"img", "script", "iframe"} and "onerror" not in page.attributes
    assert 'href="javascript' not in html
    assert_inert(page.text)
    assert_verbatim(page.text, kinds)


def test_the_page_holds_no_markup_of_the_rulebooks():
    assert_only_text(MarkdownIt().enable("table").render(run("page", FILE_NAME)))


def test_a_hover_holds_no_markup_of_the_rulebooks():
    document = dsl.parse(dsl.Source("a.rules", hostile.RULES))
    line = hostile.RULES.split("\n").index("  create every class in __slots__") + 1
    hover = Translator("", hostile.RULES, document, len).hover(queries.hover(document, line, 17))
    page = Page(MarkdownIt().render(hover.contents.value))
    assert page.tags <= {"pre", "code", "p"}
    assert_verbatim(page.text)


def assert_no_formula(path):
    text = Path(path).read_text("utf-8-sig")
    assert "1+1" in text
    for delimiter in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=@]|[-+](?![\d.])", cell)]


VARIED = ("--vary", f"{LOOKALIKES['typst']}.__len__=1,2", "--vary", "__import__")
SHEET = ("--csv", "out.csv")


@pytest.mark.parametrize(
    "arguments",
    [
        ("simulate", FILE_NAME, "--all", "--skill-games", "0", *SHEET),
        ("sweep", FILE_NAME, *VARIED, "--all", *SHEET),
        ("tune", FILE_NAME, *VARIED, "--aim", "length=5", "--trials", "2", "--confirm", "4"),
        ("diff", FILE_NAME, "changed.rules"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_report_holds_only_text_in_each_of_its_forms(arguments):
    assert_verbatim(run(*arguments, *FEW, "--html", "out.html"), ("formula", "typst"))
    assert_only_text(Path("out.html").read_text("utf-8"))
    if "--csv" in arguments:
        assert_no_formula("out.csv")


@pytest.mark.parametrize("file", ["list.csv", "list.xlsx"])
def test_an_exported_list_holds_no_formula_and_reads_back_the_same(file):
    run("export", FILE_NAME, "-o", file)
    if file.endswith(".csv"):
        assert_no_formula(file)
    else:
        with zipfile.ZipFile(file) as archive:
            sheet = archive.read("xl/worksheets/sheet1.xml")
        assert b"<f>" not in sheet and b"hyperlink" not in sheet
    rules = (
        f'game "G"\nplayers 2\ncards Card from "{file}"\nplay: nothing\ntrait __call__(n: number)'
    )
    listed = Rulebook(dsl.read(write(".", rules, "listed.rules")))
    faces = listed.machine(listed.outline.settle()).program.faces
    names = list(LOOKALIKES.values())
    assert [face.name for face in faces[: len(names)]] == names


def test_the_pdf_prints_typst_code_and_does_not_run_it():
    run("print", FILE_NAME, "-o", "out.pdf")
    pages = pypdf.PdfReader("out.pdf").pages
    assert_verbatim("".join(page.extract_text() for page in pages), ("typst", "format", "formula"))
    assert not any("/Annots" in page for page in pages)
