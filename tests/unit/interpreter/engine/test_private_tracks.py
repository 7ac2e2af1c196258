"""A private track shows nothing to others, and neither does an answer that only fills one."""

import pytest

from interpreter import environment
from interpreter.lab.reasons import why
from tests.support.engine_games import answer, log, rulebook, samples, track

TABLE = """
    track pot = 0
    track memo = 0 quiet
    value twice = 2 * memo
    event wager(sum: number)
      pot += 1
    forbid wager
    track code = 0 from 0 to 9 private
    each player
      track bid = 0 from 0 to 9 private
      track wishes: list of face private
      track wish: face private
    phase wait
      as p2
        choose "Go on?"
          "Go on": nothing
    phase ask
      choose amount from 7 to 8
      return amount
    phase whisper
      choose secretly amount from 7 to 8
      return amount
    event store(sum: number)
      me.bid = sum
    after store
      pot += 1
    action offer(amount from 7 to 8)
      me.bid = amount
      pot += 1
    action high
      me.bid = 8
    action low
      me.bid = 7
"""
PICK = "choose amount from 7 to 8"


def played(lines, *answers):
    body = "".join(f"        {line}\n" for line in lines)
    game = rulebook(f"{TABLE}    play\n      as p1\n{body}      wait\n").start(3, seed=0)
    return answer(game, 0, *answers)


def given_to_others(game):
    steps = range(len(game.history) + 1)
    return [(game.view(seat), [why(game, n, seat).reasons for n in steps]) for seat in (1, 2, None)]


@pytest.mark.parametrize(
    ("lines", "one", "other"),
    [
        ([PICK, "me.bid = amount"], ["7"], ["8"]),
        ([PICK, "p1.bid = amount + 1"], ["7"], ["8"]),
        ([PICK, "code = amount"], ["7"], ["8"]),
        ([PICK, "let sum = amount", "me.bid = sum", 'tell me "You bid {sum}."'], ["7"], ["8"]),
        ([PICK, "store(amount)"], ["7"], ["8"]),
        (["let sum = ask", "me.bid = sum"], ["7"], ["8"]),
        (["take offer or pass"], ["offer", "7"], ["offer", "8"]),
        (["take high or low"], ["high"], ["low"]),
        (['choose "Bid?"', '  "High": me.bid = 8', '  "Low": me.bid = 7'], ["High"], ["Low"]),
        (
            ["choose fee from 1 to 2, amount from 7 to 8", "pot += fee", "me.bid = amount"],
            ["1", "7"],
            ["1", "8"],
        ),
        (
            ["choose some faces from every Number", "me.wishes = faces"],
            ["No. 1", "done"],
            ["No. 2", "No. 3", "done"],
        ),
    ],
)
def test_an_answer_that_only_fills_a_private_track_is_read_by_its_owner_alone(lines, one, other):
    games = played(lines, *one), played(lines, *other)
    for seat in 1, 2, None:
        assert games[0].view(seat) == games[1].view(seat)
    if len(one) == len(other):
        assert given_to_others(games[0]) == given_to_others(games[1])
    assert log(games[0], 0) != log(games[1], 0)


@pytest.mark.parametrize(
    "use",
    [
        ["me.bid += amount"],
        ["p3.bid = amount"],
        ["me.bid = amount", "pot = amount - amount"],
        ["me.bid = amount", 'say "A bid of {amount}."'],
    ],
)
def test_any_other_answer_is_made_in_the_open(use):
    assert "Player 1 chooses 7." in log(played([PICK, *use], "7"), 1)


def test_the_open_part_of_an_answer_is_still_logged():
    assert 'Player 1 chooses "offer".' in log(played(["take offer or pass"], "offer", "7"), 1)
    both = ["choose fee from 1 to 2, amount from 7 to 8", "pot += fee", "me.bid = amount"]
    game = played(both, "2", "7")
    assert game.view(1)["log"][0] == "Player 1 chooses 2."
    assert game.view(0)["log"][0] == "Player 1 chooses 2, 7."


def test_a_sealed_answer_is_drawn_afresh_before_it_is_stored():
    game = played([PICK, "wait", "me.bid = amount"], "7")
    assert {track(answer(each, 1, "Go on"), "bid", 0) for each in samples(game, 1)} == {7, 8}


def test_a_private_track_shows_neither_its_length_nor_whether_it_is_none():
    empty = played(["nothing"])
    full = played(['me.wishes = ["No. 1", "No. 2"]', 'me.wish = "No. 3"'])
    for seat in 1, None:
        assert empty.view(seat) == full.view(seat)


@pytest.mark.parametrize("use", [["memo = sum", "let doubled = twice"], ["wager(sum)"]])
def test_no_reason_or_explanation_gives_a_secret_away(use):
    games = [played(["let sum = whisper", *use], amount) for amount in "78"]
    assert given_to_others(games[0]) == given_to_others(games[1])
    assert games[0].explain(1, "twice") == games[1].explain(1, "twice")


def test_an_observation_does_not_give_the_length_of_a_private_list():
    def observed(wishes):
        play = f"    play\n      p1.wishes = {wishes}\n      wait\n"
        table = environment(rulebook(TABLE + play))
        table.reset(seed=0)
        return table.last()[0]["observation"].tolist()

    assert observed('["No. 1"]') == observed('["No. 1", "No. 2"]')
