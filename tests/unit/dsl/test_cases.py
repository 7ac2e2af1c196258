"""Each case in `cases/` gets the diagnostics that it marks, and no other. See `case_files`."""

import pytest

import dsl
from tests.support.case_files import CASES, make_case, read_cases


@pytest.mark.parametrize("case", read_cases(CASES / "reading"), ids=lambda case: case.name)
def test_reading(case):
    mismatches = case.mismatches(dsl.parse(case.source).diagnostics)
    assert not mismatches, "\n".join(mismatches)


@pytest.mark.parametrize("case", read_cases(CASES), ids=lambda case: case.name)
def test_checking(case):
    mismatches = case.mismatches(dsl.check(dsl.parse(case.source), lint=False))
    assert not mismatches, "\n".join(mismatches)


@pytest.mark.parametrize("case", read_cases(CASES / "lint"), ids=lambda case: case.name)
def test_warning(case):
    mismatches = case.mismatches(dsl.check(dsl.parse(case.source)))
    assert not mismatches, "\n".join(mismatches)


@pytest.mark.parametrize(
    "text",
    [
        "value half = 0.5",
        "value one = 1\n# error bad-number",
        "value half = 0.5\n#           ^^^ error bad-number",
        "value half = 0.5\n# warning bad-number",
        "value half = 0.5\n# error bad-number: other words",
    ],
)
def test_a_wrong_mark_fails_its_case(text):
    case = make_case("wrong", "wrong.rules", text)
    assert case.mismatches(dsl.parse(case.source).diagnostics)
