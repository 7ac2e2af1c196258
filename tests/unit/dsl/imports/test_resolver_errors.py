"""A `use` or `extends` line that cannot be read is one error, whatever it would have brought."""

import pytest

import dsl

HOUSE_RULES = """
game "House rules"
preset quick: confrontation = classique
variant extra if mode == bataille
  after lay_cards
    for each player: me.points += count(me.hand where it is Monstre)
example "It starts"
  with players = 3
  given p1.hand holds "Rat vert"
  expect p3.points == 0
"""


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("extends maudit-halloween", '"maudit_halloween"'),
        ("extends maudit halloween", '"maudit_halloween"'),
        ("extend maudit_halloween", '"extends"'),
    ],
)
def test_a_misspelt_line_is_the_only_error(line, advice):
    [fault] = dsl.check(dsl.parse(dsl.Source("house.rules", line + HOUSE_RULES)))
    assert fault.span.line == 1
    assert advice in fault.hint
