"""The pages of `--html`, opened as files in Chromium: on a narrow phone, and on paper."""

import pytest

from interpreter.publish.html.comparison import comparison_page
from interpreter.publish.html.playtest import playtest_page
from tests.support.browser import Visitor
from tests.support.invented_reports import AWKWARD, diff, playtest
from tests.support.played_reports import page_of

NAME = " ".join(AWKWARD)


def written(folder, text):
    (folder / "page.html").write_text(text, encoding="utf-8")
    return folder / "page.html"


PAGES = {
    "playtest": lambda folder: written(folder, playtest_page(playtest(name=NAME), NAME)),
    "comparison": lambda folder: written(
        folder, comparison_page(*diff(NAME), (playtest((0.2, 0.7)), playtest(name=NAME)), NAME)
    ),
    "search": lambda folder: page_of(
        folder, "tune", "--players", "2", "--vary", "laps=1..5", "--aim", "length>7"
    ),
}


@pytest.mark.parametrize(
    ("kind", "media"), [("playtest", "print"), ("comparison", "screen"), ("search", "screen")]
)
def test_a_report_needs_no_other_file_fits_a_phone_and_has_no_serious_finding(
    chromium, tmp_path, kind, media
):
    address = PAGES[kind](tmp_path).as_uri()
    with chromium.new_context(viewport={"width": 320, "height": 640}) as context:
        reader = Visitor(context, address)
        page = reader.page
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
        page.emulate_media(media=media)
        assert page.evaluate("document.styleSheets.length") == 1
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        assert reader.complaints == []
        assert reader.serious_findings() == []
