"""Counts the tokens of a rulebook's rules: each word, number and sign.

Texts, descriptions, the rows of tables, comments and examples are left out.

    python -m tests.support.rule_tokens [FILE…]
"""

import sys
from pathlib import Path
from typing import NamedTuple

from dsl import syntax
from dsl.diagnostics.faults import FaultReport
from dsl.parsing.indentation import lay_out
from dsl.parsing.parser import parse_tree
from dsl.parsing.tokens import Hole

RULEBOOKS = Path(__file__).parents[2] / "rulebooks"

RELEASE_0_1 = {"athanor": 2176, "chroniques": 3285, "maudit-halloween": 3986, "substances": 860}
"""The tokens of rules in the four source games, as release 0.1 had them."""


class Count(NamedTuple):
    """`in_texts` are the tokens between the braces of texts, which `rules` leaves out."""

    rules: int
    in_texts: int


def count_tokens(text):
    left_out = set()
    for node in syntax.walk(parse_tree(text, FaultReport("counted.rules"))):
        spans = [line.span for line in getattr(node, "description", ())]
        for span in [node.span] if isinstance(node, syntax.Example) else spans:
            left_out.update(range(span.line, span.end_line + 1))
    lines = (line for top in lay_out(text, "")[0] for line in top.subtree())
    tokens = [each for line in lines if line.span.line not in left_out for each in line.tokens]
    return Count(sum(map(_is_code, tokens)), sum(map(_in_braces, tokens)))


def rule_tokens(name):
    """The tokens of rules in the bundled rulebook of that name."""
    return count_tokens((RULEBOOKS / f"{name}.rules").read_text("utf-8")).rules


def _is_code(token):
    return not token.is_text and "ROW" not in token.terminals


def _in_braces(token):
    inner = [each for part in token.parts if isinstance(part, Hole) for each in part.tokens]
    return sum(_is_code(each) + _in_braces(each) for each in inner)


def main(arguments):
    for path in map(Path, arguments or [RULEBOOKS / f"{name}.rules" for name in RELEASE_0_1]):
        count = count_tokens(path.read_text("utf-8"))
        line = f"{path.name}: {count.rules} tokens of rules, and {count.in_texts} in texts"
        if before := RELEASE_0_1.get(path.stem):
            line += f"; {1 - count.rules / before:.1%} fewer than the {before} of release 0.1"
        print(line)


if __name__ == "__main__":
    main(sys.argv[1:])
