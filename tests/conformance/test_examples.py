"""Every example passes: in the bundled rulebooks, in the test rulebooks and in the manual."""

import pytest

import dsl
from interpreter import Rulebook, bundled
from interpreter.lab.examples.verdicts import run_examples
from tests.support.manual_pages import PAGES, ROOT, TUTORIALS, snippets


def sources():
    for name, path in bundled().items():
        yield pytest.param(dsl.read(path), True, True, id=name)
    for folder in ("hard_cases", "meaning"):
        for path in sorted((ROOT / "tests" / "conformance" / folder).glob("*.rules")):
            yield pytest.param(dsl.read(path), False, True, id=f"{folder}/{path.stem}")
    for page in PAGES:
        # The tutorial's snippets add up to one rulebook, which its own test follows.
        for snippet in snippets(page, "rules") if page not in TUTORIALS.values() else ():
            yield pytest.param(snippet.source, False, False, id=snippet.name)


@pytest.mark.parametrize(("source", "is_bundled", "needs_examples"), list(sources()))
def test_the_rulebook_checks_and_its_examples_pass(source, is_bundled, needs_examples):
    """A bundled rulebook has no warning either."""
    rulebook = Rulebook(source)
    faults = [f for f in dsl.check(rulebook.document) if is_bundled or f.severity == "error"]
    assert not faults, "\n".join(map(rulebook.document.render, faults))

    results = run_examples(rulebook)
    failures = [
        f"{source.name}:{failure.span.line}: {result.name}\n  {failure.expected}\n"
        f"  {failure.fault or failure.happened} {dict(failure.values) or ''}"
        for result in results
        if (failure := result.failure)
    ]
    assert not failures, "\n".join(failures)
    assert results or not needs_examples
