"""What is kept for `during` and `did` shows nowhere, and gives no secret away."""

import json

import pytest

import dsl
from dsl.checker import build
from interpreter.lab.reasons import why
from tests.support.engine_games import answer, log, rulebook, samples, track

GAME = """
    each player
      track bid = 0 from 0 to 9 private
      track coins = 0
    action lurk
    action prowl
    action offer(amount from 1 to 3): my bid = amount
    action high: my bid = 9
    action low: my bid = 0
    phase round
      end when p2.coins == 9
      as p1: {question}
      as p2: take pass
      p1.coins = {reading}
    play: round
"""


def played(question, reading, *answers):
    book = rulebook(GAME.format(question=question, reading=reading))
    return answer(book.start(players=2, seed=1), 0, *answers)


def coins_in_samples(game, seat):
    return {track(answer(each, 1, "Pass"), "coins", 0) for each in samples(game, seat)}


@pytest.mark.parametrize(
    ("question", "reading", "answers"),
    [
        ("take secretly lurk or prowl", "times(p1 did prowl this round)", ["prowl"]),
        ("take high or low", "times(high)", ["high"]),
        ("take offer", "times(p1 did offer(2) this game)", ["2"]),
    ],
)
def test_a_secret_action_is_as_secret_in_what_has_happened(question, reading, answers):
    game = played(question, reading, *answers)
    assert log(game, 1) == log(played(question, "0", *answers), 1)
    assert coins_in_samples(game, 0) == {1}
    assert coins_in_samples(game, 1) == {0, 1}


def test_an_open_action_is_known_to_have_happened():
    game = played("take lurk or prowl", "times(p1 did prowl this round)", "prowl")
    assert coins_in_samples(game, 1) == {1}


def test_views_and_reasons_are_those_of_a_game_that_keeps_nothing():
    kept = (
        "times(p1 did offer(2) since round) if during round and p1 did offer this round otherwise 0"
    )
    games = [answer(played("take offer", each, "2"), 1, "Pass") for each in (kept, "1")]
    with_history, without = ([json.dumps(g.view(seat)) for seat in (0, 1, "all")] for g in games)
    assert with_history == without

    def lines_explained(game):
        steps = [why(game, step) for step in range(len(game.history) + 1)]
        return {(reason.line, reason.kind) for step in steps for reason in step.reasons}

    own_line = GAME.lstrip("\n").splitlines().index("      p1.coins = {reading}") + 1
    assert lines_explained(games[0]) - lines_explained(games[1]) == {(own_line, "value")}


def test_a_rulebook_that_asks_nothing_keeps_nothing():
    document = rulebook(GAME.format(question="take offer", reading="1")).document
    program = build(document, document.outline.settle())
    assert [each.name for each in program.tracks] == ["bid", "coins"]
    assert not program.hooks


def test_a_short_form_is_the_same_rule_as_the_long_one():
    def rules(text):
        document = rulebook(f"zone pile active\nevent hit(card)\ntrait Keen\n{text}").document
        assert dsl.check(document, lint=False) == []
        program = build(document, document.outline.settle())
        return program.hooks, program.modifiers

    short = "  after I hit this if pile is empty: sort pile by rank\n"
    long = "  after hit if source.player == me and card == this and empty(pile)\n"
    assert rules(short) == rules(f"{long}    sort pile by it.rank\n")
