"""`simulate`: which games it plays, and how it counts them."""

import shlex

import pytest

from interpreter.bots import BOTS, Bots
from interpreter.kernel.chance import BOT, SERIES, Stream, derive
from interpreter.lab.matches import Match
from interpreter.lab.series import Series
from tests.support.commands import DUEL, cardwright, line_in, write_rules
from tests.support.small_rulebooks import rulebook


def simulate(folder, rules, *flags, components=""):
    path = write_rules(folder, rules, components or 'game "T"\nplayers 2 to 4\n')
    return cardwright(
        "simulate", path, "--seats=random", "--games=20", "--seed=1", "--jobs=1", "--json", *flags
    )


def test_each_game_and_each_bot_draws_from_a_stream_of_its_own():
    book = rulebook(
        """
        play
          for each player
            choose number from 0 to 49
            me.points = number
        scoring
          "Points": me.points
        """
    )
    seeds = [derive(9, SERIES, game) for game in range(10)]
    drawn = [tuple(Stream(derive(s, BOT, seat)).randrange(50) for seat in (0, 1)) for s in seeds]
    played = Series(Match(book, book.outline.settle()), 9).play(range(10))
    assert list(zip(*played.scores, strict=True)) == drawn


def test_a_bot_is_given_samples_for_its_own_seat_and_never_the_game(monkeypatch):
    samples = []

    class Curious:
        def __init__(self, stream):
            pass

        def choose(self, decision, sample, backend):
            samples.extend(sample(seed) for seed in range(12))
            return 0

    monkeypatch.setitem(BOTS, "curious", Curious)
    game = rulebook(DUEL).start(players=3, seed=1)
    Bots(["curious", "human", "human"], 1).choose(game, game.decision)
    assert all(each.is_sample and each.view(0) == game.view(0) for each in samples)
    assert len({str(each.view("all")["zones"]) for each in samples}) > 1


def test_the_same_seed_gives_the_same_figures(tmp_path):
    def figures(seed):
        flags = "--seats=random", "--games=200", "--skill-games=6", "--json", "--seed", seed
        ran = cardwright("simulate", write_rules(tmp_path), *flags)
        return ran.json | {"seconds": 0, "seed": 0}

    first = figures(4)
    assert first == figures(4) != figures(5)
    # Each player lays one of the powers 1 to 4, and no two are alike.
    assert first["mean_scores"] == pytest.approx([2.5, 2.5], abs=0.3)
    assert (sum(first["wins"]), first["mean_decisions"]) == (200, 4)


@pytest.mark.parametrize(
    ("rules", "wins", "draws", "no_winner"),
    [
        ("play\n  p2 wins\n", [0, 20, 0, 0], 0, 0),
        ("play\n  [p1, p3] wins\n", [0, 0, 0, 0], 20, 0),
        ("teams 2\nplay\n  p1 wins\n", [20, 0, 20, 0], 0, 0),
        ("teams 2\nplay\n  everyone wins\n", [0, 0, 0, 0], 20, 0),
        ('play\n  everyone wins\nscoring\n  "Ours": 1\n', [20, 20, 20, 20], 0, 0),
        ("play\n  nobody wins\n", [0, 0, 0, 0], 0, 20),
    ],
)
def test_only_opponents_who_tie_for_first_draw(tmp_path, rules, wins, draws, no_winner):
    figures = simulate(tmp_path, rules, "--players=4").json
    assert (figures["wins"], figures["draws"], figures["no_winner"]) == (wins, draws, no_winner)


@pytest.mark.parametrize(("cap", "finished"), [(9, 0), (10, 20)])
def test_a_game_stopped_by_the_cap_is_unfinished_and_no_draw(tmp_path, cap, finished):
    rules = "play\n  repeat 10 times\n    as p1: take pass\n"
    ran = simulate(tmp_path, rules, "--max-decisions", cap)
    counts = [ran.json[key] for key in ("finished", "draws", "unfinished")]
    assert (ran.status, counts) == (0, [finished, finished, 20 - finished])


def test_a_fault_is_reported_once_with_a_command_that_brings_it_back(tmp_path):
    rules = """
        option top = 1 from 1 to 9
        track pot = 0
        play
          as p1
            choose parts from 0 to top
            pot = 6 / parts
        """
    ran = simulate(tmp_path, rules, "--set=top=2")
    (fault,) = ran.json["faults"]
    line = line_in(tmp_path / "game.rules", "6 / parts")
    zeros = [
        s for g in range(20) if not Stream(derive(s := derive(1, SERIES, g), BOT, 0)).randrange(3)
    ]
    assert (ran.status, ran.json["finished"]) == (1, 20 - len(zeros))
    assert (fault["lines"][0], fault["count"], fault["seed"]) == (line, len(zeros), zeros[0])
    again = cardwright(*shlex.split(fault["command"].replace("\\", "/"))[1:])
    assert again.status == 1
    assert f"game.rules:{line}:" in again.err
