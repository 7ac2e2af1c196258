"""The pages of a playtest and of a comparison, from invented figures."""

import pytest
from attrs import evolve

from interpreter.lab.metrics.headline import Bin, Wins
from interpreter.lab.metrics.paired_statistics import ShiftVerdict
from interpreter.lab.metrics.shifts import MetricShift
from interpreter.lab.playtest.report import Basis, Skill, SkillVerdict
from interpreter.publish.html import comparison_page, playtest_page
from tests.support.invented_reports import (
    AWKWARD,
    diff,
    figure,
    playtest,
    read,
    text,
    usage,
)


def section(page, anchor):
    return read(page).find(f".//section[@id='{anchor}']")


def charted(part):
    return [text(each) for each in part.findall(".//span[@class='name']")]


def tabled(part, number=0):
    return [[text(cell) for cell in row] for row in part.findall(".//tbody")[number]]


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


@pytest.mark.parametrize(
    ("shares", "fair"), [((0.6, 0.3), "fair: 45%"), ((0.15,) * 6, "fair: 15%"), ((0.9,), None)]
)
def test_a_fair_share_allows_for_draws_and_a_lone_player_has_none(shares, fair):
    seats = section(playtest_page(playtest(shares), ""), "seats")
    assert seats.findtext(".//text[@class='reference']") == fair


def test_partners_share_one_bar():
    report = playtest((0.5, 0.4, 0.5, 0.4))
    teams = tuple(Wins(f"Team {n}", (n - 1, n + 1), 0, figure(0.45), figure(1)) for n in (1, 2))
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


@pytest.mark.parametrize(("horizon", "said"), [(None, "Games won"), (60, "after 60 decisions")])
def test_the_chart_of_skill_says_whether_it_counts_wins_or_leads(horizon, said):
    figures = figure(0.8), figure(0.5, 0), figure(0.3)
    skill = Skill("greedy", "random", True, *figures, SkillVerdict.MATTERS, horizon=horizon)
    found = section(playtest_page(playtest(skill=skill), ""), "skill")
    assert said in text(found.find(".//figcaption"))


def test_a_question_with_no_figures_is_left_out():
    assert section(playtest_page(playtest(cards=()), ""), "cards") is None


def test_a_comparison_marks_what_luck_cannot_explain_and_nothing_else():
    # With margins of 3 points each, a gap of 5 would pass alone (3√2 = 4.2) but not among many.
    old = playtest(cards=(usage("Axe", 0), usage("Bow", 0), usage("Club", 0)))
    new = playtest(cards=(usage("Axe", -0.2), usage("Bow", 0.05), usage("Dart", 0.3)))
    page = comparison_page(*diff(), (old, new), "")
    assert charted(section(page, "cards")) == ["Dart", "Bow", "Axe ▼ lower", "Club"]
    assert "Axe" in text(section(page, "findings"))
    assert "▲" not in text(section(page, "seats"))


def test_a_card_that_was_edited_comes_first_and_needs_less_proof_than_any_of_a_crowd():
    old, new = (
        playtest(cards=tuple(usage(f"Card {n}", gain * (n < 2) + n / 1000) for n in range(200)))
        for gain in (0, 0.06)  # 2.8 errors: the bound is 2.5 among 2 figures, and 4 among 400
    )
    drawn = charted(section(comparison_page(*diff(edited="Card 1"), (old, new), ""), "cards"))
    assert [name for name in drawn if "▲" in name] == drawn[:1] == ["Card 1 ▲ higher"]


@pytest.mark.parametrize(("shifts", "flag"), [((0.01, 0.03), " ▲ higher"), ((-0.2, 0.24), "")])
def test_an_effect_is_compared_within_the_parts_that_share_their_seeds(shifts, flag):
    """It gains 2 points, well within its margins of 3: in every part, or only by chance."""
    luck = (0.3, 0.3, -0.3, -0.3) * 10
    moved = tuple(each + shift for each, shift in zip(luck, shifts * 20, strict=True))
    reports = [
        playtest(cards=(evolve(usage("Axe", effect), parts={Basis.DEAL: parts}),))
        for effect, parts in ((0, luck), (0.02, moved))
    ]
    assert charted(section(comparison_page(*diff(), reports, ""), "cards")) == ["Axe" + flag]


def test_two_versions_that_favour_different_trials_are_compared_on_one():
    effects = {Basis.DEAL: figure(0.01), Basis.PLAY: figure(0.02)}
    old = playtest(cards=(evolve(usage("Axe", 0.01), effects=effects),))
    new = playtest(cards=(evolve(usage("Axe", 0.3, True), basis=Basis.PLAY),))
    assert charted(section(comparison_page(*diff(), (old, new), ""), "cards")) == ["Axe ▲ higher"]
    assert charted(section(comparison_page(*diff(), (new, old), ""), "cards")) == ["Axe ▼ lower"]


def test_a_comparison_marks_draws_that_never_happened_before():
    new = playtest()
    old = evolve(new, headline=evolve(new.headline, draw_share=figure(0, 0)))
    assert "Drawn" not in charted(section(playtest_page(old, ""), "seats"))
    found = section(comparison_page(*diff(), (old, new), ""), "findings")
    assert "drawn games rose from 0% to 10%" in text(found)


def test_a_comparison_keeps_the_verdicts_of_diff():
    verdicts = {"wins.p1": "higher", "wins.p2": "too-few"}
    metrics = [
        MetricShift(name, name, True, 0, 0, None, False, ShiftVerdict(verdict), 1000)
        for name, verdict in verdicts.items()
    ]
    reports = playtest((0.6, 0.3)), playtest((0.61, 0.1))
    page = comparison_page(*diff(metrics=metrics), reports, "")
    assert charted(section(page, "seats")) == ["Player 1 ▲ higher", "Player 2", "Drawn"]


def test_the_lengths_of_two_versions_share_their_columns():
    old = playtest()
    length = evolve(old.headline.length, least=20, most=59, bins=(Bin(20, 39, 1), Bin(40, 59, 3)))
    new = evolve(old, headline=evolve(old.headline, length=length))
    assert tabled(section(comparison_page(*diff(), (old, new), ""), "length"), -1) == [
        ["0–19", "10.0%", "0.0%"],
        ["20–39", "90.0%", "25.0%"],
        ["40–59", "0.0%", "75.0%"],
    ]
