"""The incremental parse and the quick check give the same results as the full ones."""

import random

import dsl
from dsl import queries, syntax
from tests.support.cursors import RULES, parsed, typed


def test_a_parse_that_reuses_declarations_equals_a_fresh_one():
    chance, kept, text = random.Random(1), {}, RULES
    for step in range(150):
        text = text if step % 5 else RULES
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", "\n", " ", "\n  ", "(", '"', "x"]) + text[at + 1 :]
        reused, fresh = dsl.parse(dsl.Source("potions.rules", text), kept), parsed(text)
        assert (reused.tree, reused.diagnostics) == (fresh.tree, fresh.diagnostics)
        assert [n.span for n in syntax.walk(reused.tree)] == [
            n.span for n in syntax.walk(fresh.tree)
        ]


def test_only_the_edited_declaration_is_parsed_again():
    kept = {}
    texts = RULES, RULES.replace("dose = 2", "dose = 3")
    old, new = (dsl.parse(dsl.Source("a", text), kept).tree.declarations for text in texts)
    pairs = zip(old, new, strict=True)
    again = [b for a, b in pairs if a is not b and not isinstance(b, syntax.Variant)]
    assert [each.name.text for each in again] == ["dose"]


def test_the_variant_or_example_that_holds_the_line_is_checked():
    for old, new in [("+= pot", "+= ‸pott"), ("expect p2.health", "expect p2.‸helth")]:
        document, line, column = typed(old, new)
        [fault] = queries.check_near(document, line).faults
        assert (fault.span.line, fault.span.column) == (line, column)
        assert queries.check_near(document, 1).faults == []
