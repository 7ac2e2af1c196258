"""The page of a playtest, from invented results."""

import pytest
from attrs import evolve

from interpreter.lab.metrics.headline import Wins
from interpreter.lab.playtest.report import Basis, Skill, SkillVerdict
from interpreter.publish.html.comparison import comparison_page
from interpreter.publish.html.playtest import playtest_page
from tests.support.invented_reports import diff, figure, playtest, text, usage
from tests.unit.interpreter.publish.html.pages import charted, section, tabled


@pytest.mark.parametrize(
    ("shares", "fair"), [((0.6, 0.3), "fair: 45%"), ((0.15,) * 6, "fair: 15%"), ((0.9,), None)]
)
def test_a_fair_share_allows_for_draws_and_a_lone_player_has_none(shares, fair):
    seats = section(playtest_page(playtest(shares), ""), "seats")
    assert seats.findtext(".//text[@class='reference']") == fair


def test_partners_share_one_bar():
    report = playtest((0.5, 0.4, 0.5, 0.4))
    teams = tuple(
        Wins(f"Team {n}", (n - 1, n + 1), 0, figure(0.45), figure(1), n - 1) for n in (1, 2)
    )
    page = playtest_page(evolve(report, headline=evolve(report.headline, teams=teams)), "")
    assert charted(section(page, "seats")) == ["Team 1", "Team 2", "Drawn"]


def test_of_300_cards_the_ends_and_those_that_stand_out_are_drawn_and_all_are_tabled():
    cards = tuple(usage(f"Card {n}", 0.15 - n / 1000, n == 40) for n in range(300))
    report = playtest(cards=cards)
    page = playtest_page(report, "")
    drawn = charted(section(page, "cards"))
    assert len(drawn) == 20
    assert (drawn[0], drawn[10], drawn[-1]) == ("Card 0", "Card 40 ▲ helps", "Card 299")
    assert len(tabled(section(page, "cards"))) == 300
    assert len(page) < len(comparison_page(*diff(), (report, report), "")) < 200_000


@pytest.mark.parametrize("basis", Basis)
def test_every_effect_is_tabled_but_only_that_of_a_fair_trial_is_drawn(basis):
    cards = section(
        playtest_page(playtest(cards=(evolve(usage("Axe", 0.2), basis=basis),)), ""), "cards"
    )
    assert tabled(cards) == [["Axe", "+20.0", "+17.0 to +23.0", "1,000"]]
    assert charted(cards) == ([] if basis is Basis.USE else ["Axe"])


@pytest.mark.parametrize(
    ("horizon", "said"), [(None, "Games won"), (60, "after about 60 decisions")]
)
def test_the_chart_of_skill_says_whether_it_counts_wins_or_leads(horizon, said):
    figures = figure(0.8), figure(0.5, 0), figure(0.3)
    skill = Skill("greedy", "random", True, *figures, SkillVerdict.MATTERS, horizon=horizon)
    found = section(playtest_page(playtest(skill=skill), ""), "skill")
    assert said in text(found.find(".//figcaption"))


def test_a_question_with_no_figures_is_left_out():
    assert section(playtest_page(playtest(cards=()), ""), "cards") is None
