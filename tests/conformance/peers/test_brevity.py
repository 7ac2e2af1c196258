"""Well-known games stay short, counted without comments, texts, examples or shared parts."""

import re

import pytest

from interpreter import bundled

TEXT_OR_COMMENT = re.compile(r'"[^"\n]*"|#.*')
EXAMPLE = re.compile(r"^example .*\n(?:(?: .*)?\n)*", re.MULTILINE)
TOKEN = re.compile(r"\w+|[^\w\s]")


def size(text):
    """Lines and tokens. A token is a word, a number or a single punctuation mark."""
    rules = TEXT_OR_COMMENT.sub("", EXAMPLE.sub("", text))
    return sum(bool(line.strip()) for line in rules.splitlines()), len(TOKEN.findall(rules))


def test_only_rules_are_counted():
    text = 'game "A # B"\n  "Told."\n\nexample "E"\n  run play\n\nvalue a_b = 10 >= c.d  # why\n'
    assert size(text) == (2, 10)


@pytest.mark.parametrize(
    ("name", "most_lines", "most_tokens"), [("hearts", 60, 450), ("crazy-eights", 50, 400)]
)
def test_the_rulebook_is_short(name, most_lines, most_tokens):
    lines, tokens = size(bundled()[name].read_text("utf-8"))
    assert lines <= most_lines
    assert tokens <= most_tokens
