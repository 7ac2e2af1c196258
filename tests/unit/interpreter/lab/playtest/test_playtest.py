"""Tests of a playtest's figures: wins, length, endings and skill, with any number of workers."""

import gc
import sys

import pytest
from attrs import evolve

from interpreter import bundled, load
from interpreter.lab.matches import Match
from interpreter.lab.playtest import playtest
from interpreter.lab.playtest.report import SkillVerdict, Tone
from interpreter.support.workers import Workers
from tests.support.long_run import sampled
from tests.support.playtest_games import (
    blanks,
    crown,
    head_start,
    report_of,
    table,
    told,
)
from tests.support.small_rulebooks import line_of, rulebook

WISE = """
    play
      for each player
        choose number from 1 to 6
        me.points = number
    scoring
      "Points": me.points
    """


def game(rules, players="2"):
    return rulebook(rules, table(blanks(1), players))


def test_the_first_player_is_whoever_moves_first_and_not_the_first_seat():
    report = report_of(head_start(10), 200)
    first = report.headline.first_player
    assert (first.share.value, first.fair, first.seat) == (1, 0.5, None)
    assert not report.headline.seats[0].share.excludes(0.5)
    assert (
        report.findings[0].text == "The first player wins 100% of games, where 50% would be fair."
    )


def test_neither_the_set_up_nor_naming_who_starts_is_the_first_move():
    rules = """
        setup
          as p1
            choose number from 1 to 2
            me.points = number
        play
          as p1
            choose starter from players where it != me
            as starter
              take pass
              me wins
        """
    assert report_of(game(rules), 10).headline.first_player.seat == 1


def test_a_simultaneous_game_has_no_first_player_though_its_winner_is_asked_alone():
    rules = """
        play
          together for each player
            choose number from 1 to 9
            me.points = number
          as first(best(players by it.points))
            take pass
            me wins
        """
    report = report_of(game(rules), 50)
    assert report.headline.first_player is None
    assert told(report, "first_player").startswith("There is no first player")


def test_few_games_are_said_to_be_too_few():
    report = report_of(head_start(10), 5)
    assert told(report, "first_player").startswith("Too few games to tell")
    assert report.headline.length.mean.low is None
    assert Tone.PROBLEM not in {finding.tone for finding in report.findings}


def test_bots_take_turns_in_every_seat_and_are_counted_in_the_order_given():
    figures = report_of(
        game("play\n  p1 wins\n", 3), 7, seats=("greedy", "random", "random")
    ).headline
    # Game 0 seats them as given, game 1 puts the last bot in the first seat, and so on.
    assert ([seat.count for seat in figures.seats], figures.bot_wins) == ([7, 0, 0], (3, 2, 2))
    assert [(bot.name, bot.share.value) for bot in figures.bots] == [
        ("greedy", pytest.approx(3 / 7)),
        ("random", pytest.approx(2 / 7)),
    ]


def test_mixed_seats_tell_of_skill_with_no_extra_games():
    report = report_of(game(WISE), 120, seats=("random", "greedy"), skill_games=None)
    skill = report.skill
    assert (skill.bot, skill.against, skill.extra) == ("greedy", "random", False)
    # It always picks 6, and so draws 1 time in 6 and wins the rest.
    assert (report.headline.bot_wins[0], skill.verdict) == (0, SkillVerdict.MATTERS)
    assert not skill.share.excludes(5 / 6)
    assert skill.baseline.value == pytest.approx(skill.share.value / 2)
    assert [bot.score.value for bot in report.headline.bots] == [pytest.approx(3.5, abs=0.5), 6]


def test_teams_win_as_one_and_a_bot_plays_a_whole_team_for_skill():
    report = report_of(game("\n    teams 2" + WISE, 4), 60, skill_bot="greedy", skill_games=60)
    figures = report.headline
    assert [team.seats for team in figures.teams] == [(0, 2), (1, 3)]
    assert sum(team.count for team in figures.teams) + figures.draws == 60
    # Two random players both miss the 6 in 25 games of 36.
    assert not report.skill.share.excludes(25 / 36)
    assert report.skill.baseline.value == pytest.approx(report.skill.share.value / 2)


@pytest.mark.parametrize("seats", [("random",), ("random", "random"), ("greedy", "random")])
def test_solo_and_co_operative_games_are_won_against_the_game(seats):
    rules = """
        track pot = 0
        play
          as p1
            choose number from 1 to 4
            pot = number
          if pot == 4: everyone wins
          nobody wins
        scoring
          "Pot": pot
        """
    report = report_of(game(rules, "1 to 2"), 100, seats=seats, skill_bot="greedy", skill_games=100)
    figures, skill = report.headline, report.skill
    assert (figures.sides, figures.draws, figures.first_player, report.lead) == (1, 0, None, None)
    assert figures.seats[0].count + figures.no_winner == 100
    assert (skill.share.value, skill.verdict) == (1, SkillVerdict.MATTERS)
    assert skill.baseline.value == pytest.approx(0.25, abs=0.13)


def test_one_lucky_win_against_the_game_is_not_called_skill():
    rules = game("play\n  as p1: take pass\n  if random(1 to 12) == 1: p1 wins\n  nobody wins\n", 1)
    skills = [report_of(rules, 100, seed, skill_games=1, watch=0).skill for seed in range(30)]
    assert {skill.verdict for skill in skills if skill.share.value} == {SkillVerdict.TOO_FEW}


def test_at_the_same_number_of_games_kuhn_poker_shows_skill_and_blind_avancee_none():
    kuhn, maudit = load("kuhn-poker"), load("maudit-halloween")
    skilled = playtest(kuhn, kuhn.outline.settle(), ["random"], 300, 1, watch=20, skill_games=1000)
    blind = playtest(
        maudit,
        maudit.outline.settle(preset="avancee"),
        ["random"],
        games=300,
        seed=1,
        watch=20,
        skill_games=1000,
    )
    assert skilled.skill.share.games == blind.skill.share.games == 1000
    # Poker is played for chips, and a good player folds hands that a bluff might have won.
    assert skilled.skill.scores[0].low > 0
    assert told(skilled, "skill").startswith("Skill matters")
    assert (blind.skill.verdict, blind.skill.gain.excludes(0)) == (SkillVerdict.NO_CHOICES, False)


def test_the_extra_games_are_bounded_by_work_and_change_no_other_figure():
    rules = game(WISE)
    plain, measured = (report_of(rules, 300, skill_games=games) for games in (0, None))
    assert plain.skill is None
    assert 20 <= measured.skill.share.games <= 300
    assert (
        measured.headline
        == plain.headline
        == playtest(
            rules, rules.outline.settle(), ["random"], 300, 1, watch=0, skill_games=0
        ).headline
    )


def test_games_too_long_to_finish_tell_of_skill_by_who_is_ahead():
    rules = """
        play
          repeat 10000 times
            for each player
              choose number from 0 to 1
              me.points += number
        scoring
          "Points": me.points
        """
    report = report_of(game(rules), 20, watch=0, skill_games=None)
    assert (report.skill.share.value, report.skill.horizon < 20_000) == (1, True)
    assert told(report, "skill").startswith("Skill tells early: after")
    assert not any("--" in finding.text for finding in report.findings)  # The studio has no flags.


RACE = """
    each player
      track pace = 0
    play
      repeat 20 times
        as p1: take pass
        p1.pace += 1
        p2.pace = 0 if p1.pace < 15 otherwise 99
      p2 wins
    scoring {}
      "Points": {}
    {}
    """


@pytest.mark.parametrize(
    ("parts", "by", "changes", "comebacks"),
    [
        (("", "me.pace", ""), "scoring", 1, 1),
        (("", "me.pace", "hint -me.pace"), "scoring", 1, 1),
        (("", "me.points", "hint me.pace"), "hint", 1, 1),
        (("lowest wins", "me.pace", ""), "scoring", 2, 0),
    ],
)
def test_the_lead_goes_by_the_scoring_or_by_the_hint_where_that_is_flat(
    parts, by, changes, comebacks
):
    rules = RACE.format(*parts).replace(
        "0 if p1.pace < 15 otherwise 99", "(0 if p1.pace < 15 otherwise 99)"
    )
    lead = report_of(game(rules), 3).lead
    assert (lead.by, lead.changes.value, lead.comebacks.value) == (by, changes, comebacks)
    assert [part for part, _ in lead.leader_wins] == [part / 20 for part in range(1, 20)]


def test_length_choices_and_endings():
    rules = head_start(7)
    report = report_of(rules, 1000)
    length = report.headline.length
    assert (length.least, length.short, length.median, length.long, length.most) == (1, 1, 3, 5, 5)
    assert [(each.low, each.high) for each in length.bins] == [(n, n) for n in range(1, 6)]
    assert sum(each.low * each.games for each in length.bins) == round(1000 * length.mean.value)
    assert (report.choices.mean.value, report.choices.forced.value, report.choices.most) == (
        3,
        0,
        3,
    )
    won = round(1000 * report.headline.first_player.share.value)
    assert [(each.text, each.line, each.count) for each in report.endings] == [
        ("The head start told.", line_of(rules, "head start"), won),
        ("rival wins", line_of(rules, "rival wins"), 1000 - won),
    ]


def test_endings_that_are_tested_or_never_met_and_measures():
    rules = """
        play
          p1.points = random(1 to 2)
          as p1: take pass
        end when p1.points == 2 "Two."
        end when p1.points == 3
        measure "Points": me.points
        measure "Two": p1.points == 2
        """
    report = report_of(game(rules), 100)
    endings = {each.text: each.count for each in report.endings}
    twos = endings["Two."]
    assert endings == {
        "Two.": twos,
        "play ran to its end": 100 - twos,
        "end when p1.points == 3": 0,
    }
    assert [(n.name, n.seat, n.is_rate, n.figure.value) for n in report.headline.measures] == [
        ("Points", 0, False, pytest.approx(1 + twos / 100)),
        ("Points", 1, False, 0),
        ("Two", None, True, twos / 100),
    ]


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ('"{rival} has {rival.points} points."', "A player has N points."),
        ('"The losers: {rivals}."', "The losers: [rivals]."),
        ("“Beaten by {me}.”", "Beaten by a player."),
        ('"A {{plain}} win."', "A {plain} win."),
    ],
)
def test_an_ending_shows_no_hole_of_its_text(reason, words):
    report = report_of(game(f"play\n  as p1: me wins {reason}\n"), 2)
    assert [each.text for each in report.endings] == [words]
    assert told(report, "endings").endswith(words)


def test_each_figure_says_how_many_games_it_rests_on():
    report = report_of(crown(), 90, watch=30)
    assert (report.headline.seats[0].share.games, report.watched) == (90, 30)
    assert {card.used.games for card in report.cards} == {30}
    assert report_of(crown(), 90, watch=0).cards == ()


def test_very_long_games_are_fewer_unless_a_number_is_given(monkeypatch):
    monkeypatch.setattr("interpreter.lab.playtest.running.USUAL_DECISIONS", 600)
    monkeypatch.setattr("interpreter.lab.playtest.running.WATCHED_DECISIONS", 200)
    rules = game("play\n  repeat 10 times\n    as p1: take pass\n")
    reports = [report_of(rules, games) for games in (None, 70)]
    assert [(n.games_asked, n.headline.games, n.watched) for n in reports] == [
        (60, 60, 20),
        (70, 70, 20),
    ]


def test_games_that_take_seconds_each_are_very_few_unless_a_number_is_given(monkeypatch):
    monkeypatch.setattr("interpreter.lab.playtest.running.VERY_LONG", 9)
    rules = game("play\n  repeat 10 times\n    as p1: take pass\n")
    reports = [report_of(rules, None), report_of(rules, 12), report_of(rules, None, watch=5)]
    assert [(n.games_asked, n.headline.games, n.watched) for n in reports] == [
        (3, 3, 3),
        (12, 12, 3),
        (3, 3, 3),
    ]


def test_a_fault_names_the_seats_and_the_seed_that_bring_it_back():
    rules = game("play\n  as p1: take pass\n  p1.points = 6 / random(0 to 9)\n")
    report = report_of(rules, 60, 3, ("greedy", "random"))
    (stop,) = report.headline.stops
    match = Match(rules, rules.outline.settle(), stop.seats)
    assert match.play_move_by_move(stop.seed).fault is not None
    assert (report.findings[0].topic, stop.count) == ("faults", 60 - report.headline.finished)


@pytest.mark.parametrize("seats", [(), ("greedy", "random")])
def test_workers_change_nothing(seats):
    rules = load("kuhn-poker")
    with Workers(2) as workers:
        spread = report_of(rules, 60, 5, seats, workers=workers, skill_games=None)
    assert evolve(spread, seconds=0) == evolve(
        report_of(rules, 60, 5, seats, skill_games=None), seconds=0
    )


@pytest.mark.parametrize(("calls", "games"), [(1, 1), (4, 6), (25, 40)])
def test_an_interrupt_gives_the_report_of_the_games_so_far(calls, games):
    def progress(done, left=list(range(calls))):  # noqa: B006
        left.pop()
        if not left:
            raise KeyboardInterrupt

    rules = game(WISE)
    report = report_of(rules, 40, progress=progress, skill_games=40)
    assert (report.interrupted, report.findings[0].topic) == (True, "interrupted")
    assert report.headline == report_of(rules, games).headline


def test_more_games_take_no_more_memory():
    held = []
    gc.collect()
    gc.freeze()  # Or each collection below would go through all that earlier tests have left.

    def progress(done):
        if done > 0.3:
            gc.collect()
            held.append(sys.getallocatedblocks())

    report_of(crown(), 3000, watch=3000, progress=progress)
    assert len(held) > 2
    assert held[-1] - held[0] < 2000, "one block for each further game would pass this"


@pytest.mark.parametrize("name", sampled(bundled(), 8))
def test_a_bundled_game_is_watched_as_it_was_played(name):
    rules = load(name)
    for preset in (None, *(each.name for each in rules.outline.presets)):
        settings = rules.outline.settle(preset=preset)
        report = playtest(rules, settings, ["random"], 1, 1, max_decisions=1000, skill_games=0)
        assert report.watched == report.headline.finished, preset
        assert sum(ending.count for ending in report.endings) == report.watched
        assert report.findings
