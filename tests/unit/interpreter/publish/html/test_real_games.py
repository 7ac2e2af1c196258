"""The pages of real runs, at the edges: no game that ends, a run cut short, values not played."""

import pytest

import dsl
from interpreter.api.rulebook import Rulebook
from interpreter.lab.diff import Comparison, RequestedSettings
from interpreter.lab.playtest import playtest
from interpreter.publish.html.comparison import comparison_page
from interpreter.publish.html.playtest import playtest_page
from tests.support.invented_reports import read, text
from tests.support.played_reports import RULES, page_of

LONGER = RULES.replace("laps = 2", "laps = 3")


def sections(page):
    page = page if isinstance(page, str) else page.read_text("utf-8")
    return {each.get("id"): each for each in read(page).iter("section")}


def test_with_no_finished_game_the_page_says_why_and_charts_nothing_else(tmp_path):
    found = sections(page_of(tmp_path, "simulate", "--max-decisions", "1"))
    assert list(found) == ["findings", "stops", "again"]
    assert "40 games had still not ended after 1 decision." in text(found["stops"])


@pytest.mark.parametrize("batches", [1, 2])
def test_an_interrupted_playtest_says_how_far_it_came(batches):
    rulebook, calls = Rulebook(dsl.Source("race.rules", RULES)), iter(range(1, 100))

    def progress(share):
        if next(calls) == batches:
            raise KeyboardInterrupt

    report = playtest(
        rulebook, rulebook.outline.settle(6, None, {}), ["random"], 900, 1, None, progress
    )
    found = sections(playtest_page(report, ""))
    games = report.headline.games
    assert 0 < games < 900
    assert f"{games} of 900 games" in text(found["findings"])
    assert "Player 6" in text(found["seats"])


def test_a_comparison_opens_with_what_shifted(tmp_path):
    found = sections(page_of(tmp_path, "diff", "--players", "2", rules=LONGER))
    assert "decisions in a game rose from 4 to 6" in text(found["findings"])
    assert list(found).index("length") < list(found).index("choices")


def test_a_comparison_with_no_playtests_still_charts_its_own_figures():
    comparison = Comparison(*(dsl.Source("race.rules", each) for each in (RULES, LONGER)))
    play = comparison.play(0, 20, RequestedSettings(players=2, seats=["random"]), 1)
    assert "Length in decisions ▲ higher" in text(
        sections(comparison_page(comparison.edit_report(), play, None, ""))["figures"]
    )


def test_a_sweep_plots_each_value_that_was_played_and_rings_the_present_one(tmp_path):
    found = sections(page_of(tmp_path, "sweep", "--players", "2", "--vary", "laps=5,1,2,4"))
    [plot] = [each.find(".//svg") for each in found.values() if "Length" in text(each[0])]
    told = [each.split(",")[0] for each in plot.get("aria-label").split("; ")]
    assert told == ["1: 2", "2: 4", "4: no figure", "5: 10"]
    rings, dots = (plot.findall(f"circle[@class='{kind}']") for kind in ("ring", "new"))
    assert [ring.get("cx") for ring in rings] == [dots[1].get("cx")]


def test_the_fair_line_of_a_sweep_follows_the_number_of_players(tmp_path):
    page = read(page_of(tmp_path, "sweep", "--vary", "players=2,4,6").read_text("utf-8"))
    plot = next(each for each in page.iter("figure") if "First player" in text(each[0]))
    heights = [float(each.get("y1")[:-1]) for each in plot.findall(".//line[@class='reference']")]
    assert len(heights) == 3 and heights == sorted(heights)


def test_a_sweep_of_many_mixes_stays_small(tmp_path):
    flags = "--players", "2", "--vary", "laps=5..19", "--vary", "head_start"
    assert 10_000 < page_of(tmp_path, "sweep", *flags, games=10).stat().st_size < 300_000


def test_a_search_shows_the_present_and_the_best_values_against_the_aim(tmp_path):
    flags = "--players", "2", "--vary", "laps=1..6", "--aim", "length=9..11"
    found = sections(page_of(tmp_path, "tune", *flags))
    assert "--set laps=5" in text(found["change"])
    rows = found["aim-0"].findall(".//li")
    assert [(text(row[0]), text(row[-1])) for row in rows] == [
        ("Now: laps=2", "4"),
        ("Best: laps=5", "10"),
    ]
    assert all(row.find(".//rect[@class='band']") is not None for row in rows)
