"""How a count, a list and a share are spelt."""

import pytest

from dsl.languages import speaking
from dsl.text.joining import joined
from interpreter.catalogue.formats import counted, exact_percent, listed, percent


def test_only_a_count_of_one_is_singular():
    assert [counted(count, "game") for count in (0, 1, 2000)] == [
        "0 games",
        "1 game",
        "2,000 games",
    ]


@pytest.mark.parametrize(
    ("words", "spelt"), [("", "nothing"), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c")]
)
def test_the_conjunction_stands_before_the_last_word(words, spelt):
    assert joined(words, "or") == spelt


def test_a_long_list_counts_the_names_that_it_leaves_out():
    assert listed("abc", most=3) == "a, b and c"
    assert listed("abcd", most=3) == "a, b and 2 more"


def test_a_sentence_never_rounds_a_share_to_never_or_always():
    spelt = [percent(share) for share in (0, 0.0002, 0.004, 0.614, 0.996, 0.9999, 1)]
    assert spelt == ["0%", "under 0.1%", "0.4%", "61%", "99.6%", "over 99.9%", "100%"]


def test_a_share_that_rounds_to_zero_has_no_minus_sign():
    assert exact_percent(-0.0001, "+") == "+0.0%"


def test_french_counts_zero_as_singular_and_has_its_own_marks():
    with speaking("fr"):
        assert [counted(count, "game") for count in (0, 1, 2000)] == [
            "0 partie",
            "1 partie",
            "2\u202f000 parties",
        ]
        assert listed("abcd", most=3) == "a, b et 2 autres"
        assert [percent(0.0002), percent(0.614)] == ["moins de 0,1\u202f%", "61\u202f%"]
