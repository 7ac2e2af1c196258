"""How the time of `check` grows with a rulebook, and with a card list; and that of `test`."""

import csv
import io
import re
from functools import partial
from itertools import combinations, islice
from pathlib import Path

import dsl
import rulebooks
from dsl import syntax
from dsl.diagnostics.diagnostic import has_errors
from dsl.settings.variants import nested_declarations
from interpreter import Rulebook
from interpreter.lab.examples.verdicts import run_examples
from tests.benchmarks.timing import Benchmark, compare

TIMES = 10
BUNDLED = sorted(Path(rulebooks.__file__).parent.glob("*.rules"), key=lambda p: p.stat().st_size)

_NAMED = (syntax.Phase, syntax.Event, syntax.Action, syntax.Value, syntax.Comparison)
_REPEATED = (*_NAMED, syntax.Hook, syntax.Example)


def declarations(source):
    return [each for each, _ in nested_declarations(dsl.parse(source).tree.declarations)]


def enlarged(source):
    """Its rules and examples are repeated under new names, until it is TIMES as long."""
    repeated = [n for n in declarations(source) if isinstance(n, _REPEATED) and not n.span.file]
    names = {each.name.text for each in repeated if isinstance(each, _NAMED)}
    named = re.compile(rf"\b({'|'.join(names)})\b")
    lines = source.text.splitlines(keepends=True)
    texts = {n.span.end_line: "".join(lines[n.span.line - 1 : n.span.end_line]) for n in repeated}
    copy = 0
    while sum(map(len, lines)) < TIMES * len(source.text):
        copy += 1
        for last_line, text in texts.items():
            lines[last_line - 1] += named.sub(rf"\1_{copy}", text)
    return dsl.Source(source.name, "".join(lines), folder=source.folder)


def with_list(table, times):
    """A rulebook that only deals a list: the table's rows, so many times under new names."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(heading.text.replace("trait", "power") for heading in table.headings)
    for copy in range(times):
        for name, *cells in (row.cells for row in table.rows):
            plain = (re.sub(r"\(.*?\)", "", cell.text) for cell in cells)
            writer.writerow([f"{name.text} {copy}", *plain])
    rules = (
        'game "List"\nplayers 2\ncards Row from "rows.csv"\n'
        "zone stock\nplay: create every Row in stock"
    )
    return dsl.Source("list.rules", rules, {"rows.csv": text.getvalue()})


def check(source):
    faults = dsl.check(dsl.parse(source))
    assert not has_errors(faults), faults[:3]


def larger_rulebook():
    largest = dsl.read(BUNDLED[-1])
    return compare(partial(check, enlarged(largest)), partial(check, largest), rounds=3)


def examples_with_own_settings():
    """200 examples, each with its own mix of answers, against as many that all have the same."""
    source = dsl.read(Path(rulebooks.__file__).parent / "chroniques.rules")
    outline = dsl.parse(source).outline
    rulings = [x for x in outline.rulings if x.answers[1:] and isinstance(x.default, str)]
    mixes = [
        ", ".join(f"{each.name} = {each.answers[1]}" for each in mix)
        for mix in islice(combinations(rulings, 3), 200)
    ]

    def run(lines):
        text = "".join(f'\nexample "It"\n  with {line}\n  run setup' for line in lines)
        rulebook = Rulebook(dsl.Source(source.name, source.text + text, folder=source.folder))
        added = {each.line for each in rulebook.outline.examples[len(outline.examples) :]}
        assert len(added) == 200
        return partial(run_examples, rulebook, added)

    return compare(run(mixes), run(mixes[:1] * 200), rounds=3)


def longer_list():
    everything = (each for path in BUNDLED for each in declarations(dsl.read(path)))
    tables = (each for each in everything if isinstance(each, syntax.Table))
    largest = max(tables, key=lambda table: len(table.rows) * len(table.headings))
    return compare(partial(check, with_list(largest, TIMES)), partial(check, with_list(largest, 1)))


BENCHMARKS = [
    Benchmark("Checking: ten times the largest rulebook", 12, larger_rulebook),
    Benchmark("Checking: ten times the largest card list", 12, longer_list),
    Benchmark("Examples: 200 with their own settings", 5, examples_with_own_settings),
]
