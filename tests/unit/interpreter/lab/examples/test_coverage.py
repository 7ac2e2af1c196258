"""Coverage lists exactly the rules that no example reaches. Each is marked `# missed` here."""

from interpreter.compiler import Build
from interpreter.engine.machine import Machine
from interpreter.lab.examples.coverage.collection import collect_coverage
from interpreter.lab.examples.report import measure_coverage
from interpreter.lab.examples.verdicts import run_examples
from tests.support.small_rulebooks import line_of, rulebook

RULES = """
option mode = short or long
ruling bonus = no or yes
  "Is there a bonus?"
require mode == short or players == 2 "A long game is a duel."
require not bonus or players == 2 "The bonus is for a duel."  # missed
display "Stock": count(stock)
display "Full": yes if count(stock) > 3  # missed
pattern Twins
  exactly 2
  same it.power if bonus  # missed
play
  as p1: turn  # missed
phase turn
  take lay or rest
  if bonus
    me.points += 10  # missed
  otherwise
    me.points += (1 if any(me.hand) otherwise 2)  # missed
action lay(card from me.hand)
  require card.power > 1 "Too weak."
  require card.power < 9 "Too strong."  # missed
  move card to me.field
  me.points += worth(card)
action rest  # missed
  nothing
value worth(card)
  9 if me.field forms Twins  # missed
  card.power
after lay if card == "Bee"
  me.points += 1
after lay if card == "Dog"  # missed
  me.points += 4  # missed
forbid lay if card == "Cat" "Asleep."
end when any(players where it.points > 50)  # missed
variant long_game if mode == long
  phase turn
    me.points += 3  # missed
example "A Bee scores 4"
  given p1.hand holds "Ant", "Bee", "Cat"
  run turn as p1
  p1 sees "Stock: 0"
  p1 chooses lay, "Bee"
  expect p1.points == 4
example "No long game for three"
  with mode = long, players = 3
  refused because "duel"
"""


def missed_lines(rules):
    coverage = measure_coverage(rules.document, collect_coverage(rules))
    return {rule.span.line for rule in coverage.missed}


def test_the_missed_rules_are_those_that_no_example_reaches():
    rules = rulebook(RULES)
    assert all(result.passed for result in run_examples(rules))
    lines = enumerate(rules.source.text.split("\n"), 1)
    assert missed_lines(rules) == {number for number, line in lines if "# missed" in line}


def test_an_example_under_other_settings_covers_a_variant():
    rules = rulebook(RULES + 'example "Long"\n  with mode = long\n  run turn as p1\n')
    assert line_of(rules, "me.points += 3") not in missed_lines(rules)


def test_an_example_that_fails_covers_nothing():
    rules = rulebook(RULES.replace("p1.points == 4", "p1.points == 5"))
    assert line_of(rules, "move card to me.field") in missed_lines(rules)


def test_only_the_unoptimised_traced_build_notes_what_it_reaches():
    rules = rulebook(RULES)
    program = rules.machine(rules.outline.settle()).program
    noting = {
        (optimise, build)
        for optimise in (True, False)
        for build in Build
        if "reach(" in Machine(program, optimise).compiled.module(build).source()
    }
    assert noting == {(False, Build.TRACED)}


def test_an_example_sees_a_display_only_with_its_value_and_while_it_applies():
    claims = {
        'sees "Stock"': True,
        'sees "Stock: 1"': False,
        'sees "Full"': False,
        'does not see "Full"': True,
        'does not see "Stock: 0"': False,
    }
    examples = "".join(f'example "{n}"\n  p1 {claim}\n' for n, claim in enumerate(claims))
    results = run_examples(rulebook(RULES + examples))
    assert [result.passed for result in results[2:]] == list(claims.values())
