"""What holds for every report page: text stays text, and links lead somewhere."""

import pytest

from interpreter.publish.html.comparison import comparison_page
from interpreter.publish.html.playtest import playtest_page
from tests.support.invented_reports import AWKWARD, diff, playtest, read, text


def both_pages(name):
    report = playtest(name=name)
    return playtest_page(report, name), comparison_page(*diff(name), (report, report), name)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_rulebooks_words_stay_text_wherever_they_go(name):
    for page, plain in zip(both_pages(name), both_pages("Duel"), strict=True):
        found, expected = (list(read(each).iter()) for each in (page, plain))
        assert [(each.tag, *each.attrib) for each in found] == [
            (each.tag, *each.attrib) for each in expected
        ]
        assert text(found[0]) == text(expected[0]).replace("Duel", name)


def test_control_characters_and_half_a_surrogate_pair_can_be_written():
    page = playtest_page(playtest(name="a\x00\x1b\ud800b"), "")
    assert not {0, 0x1B} & set(page.encode("utf-8"))


def test_every_link_leads_to_a_section_of_the_page_itself():
    for page in map(read, both_pages("Duel")):
        links = {each.get("href") for each in page.iter("a")}
        assert links and links <= {f"#{each.get('id')}" for each in page.iter("section")}
