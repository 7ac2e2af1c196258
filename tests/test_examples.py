"""Every example passes: in the bundled rulebooks, in the test rulebooks and in the manual."""

import re
from pathlib import Path

import pytest

import dsl
from interpreter import Rulebook, bundled
from interpreter.lab.examples import run_examples

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```rules\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def sources():
    for name, path in bundled().items():
        yield pytest.param(dsl.read(path), True, id=name)
    for folder in ("hard_cases", "meaning"):
        for path in sorted((ROOT / "tests" / folder).glob("*.rules")):
            yield pytest.param(dsl.read(path), True, id=f"{folder}/{path.stem}")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        for number, block in enumerate(BLOCK.finditer(text), 1):
            # Blank lines in front make a failure's line the page's own.
            source = dsl.Source(page.name, "\n" * text.count("\n", 0, block.start(1)) + block[1])
            yield pytest.param(source, False, id=f"{page.name}/{number}")


@pytest.mark.parametrize(("source", "needs_examples"), list(sources()))
def test_the_rulebook_checks_and_its_examples_pass(source, needs_examples):
    rulebook = Rulebook(source)
    errors = [each for each in dsl.check(rulebook.document) if each.severity == "error"]
    assert not errors, "\n".join(map(rulebook.document.render, errors))

    results = run_examples(rulebook)
    failures = [
        f"{source.name}:{failure.span.line}: {result.name}\n  {failure.expected}\n"
        f"  {failure.fault or failure.happened} {dict(failure.values) or ''}"
        for result in results
        if (failure := result.failure)
    ]
    assert not failures, "\n".join(failures)
    assert results or not needs_examples
