"""The files, folders and modules that the manual names exist, and its map has every package."""

import re

import pytest

from tests.support.manual_pages import DOCS, PAGES, ROOT

TOP_FOLDERS = ("dsl/", "interpreter/", "rulebooks/", "tests/", "docs/", ".ci/")
SOURCE = re.compile(r"[\w./-]+(?:/|\.(?:py|js|css|typ|lark))")
MADE_BY_THE_READER = re.compile(r"NAME|/dist/")
NOT_OURS = {"random.py"}


def missing_paths(text):
    """A short path may lie anywhere, unless its table row starts with a folder."""
    for line in text.splitlines():
        row = re.match(r"\| `((?:dsl|interpreter|tests)/\S*/)` \|", line)
        for path in re.findall(r"(?<![\w/.(-])(?:{})[\w./-]*".format("|".join(TOP_FOLDERS)), line):
            if not MADE_BY_THE_READER.search(path) and not (ROOT / path.rstrip(".")).exists():
                yield path
        for path in re.findall(r"`([^`]+)`", line):
            if SOURCE.fullmatch(path) and not path.startswith((*TOP_FOLDERS, "/")):
                folders = [row[1]] if row else TOP_FOLDERS
                found = (file for folder in folders for file in (ROOT / folder).rglob(path))
                if path not in NOT_OURS and not any(found):
                    yield path
        for module in re.findall(r"python -m ((?:tests|interpreter)[\w.]*)", line):
            path = ROOT / module.replace(".", "/")
            if not (path.with_suffix(".py").exists() or (path / "__main__.py").exists()):
                yield module


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_each_source_path_exists(page):
    assert list(missing_paths(page.read_text("utf-8"))) == []


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("`dsl/limits.py` and `dsl/absent.py`", ["dsl/absent.py"]),
        ("`limits.py` and `absent/`", ["absent/"]),
        ("| `dsl/checker/` | `lint/`, `grammar.lark` |", ["grammar.lark"]),
        ("python -m tests.benchmarks, python -m tests.absent", ["tests.absent"]),
    ],
)
def test_a_wrong_path_is_found(text, missing):
    assert list(missing_paths(text)) == missing


def test_the_map_names_each_package():
    text = (DOCS / "dev" / "source-map.md").read_text("utf-8")
    found = (*ROOT.glob("dsl/*/__init__.py"), *ROOT.glob("interpreter/*/__init__.py"))
    packages = (file.parent.relative_to(ROOT).as_posix() for file in found)
    assert [package for package in packages if f"| `{package}/` |" not in text] == []
