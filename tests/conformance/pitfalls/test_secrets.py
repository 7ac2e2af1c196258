"""Ways in which other card game engines have given a secret away, or lost a secret answer."""

import json
import re
from textwrap import dedent

import pytest

from interpreter import RefusedChoice
from interpreter.lab.reasons import why
from tests.support.engine_games import (
    HEADING,
    answer,
    decision,
    labels,
    log,
    names,
    rulebook,
    track,
)
from tests.support.web_clients import in_this_process

TABLE = """
    zone stock hidden quiet
    zone pile public
    each player
      zone hand private
      zone laid public
      track bid = 0 from 0 to 9000 private
    phase wait
      as p2
        choose "Go on?"
          "Go on": nothing
"""

BIDDING = f"""{TABLE}
    setup
      create every Number in stock
      shuffle stock
      deal 2 from stock to players.hand
    play
      as p1
        choose secretly amount from [4321, 8765]
        me.bid = amount
      for each player
        choose card from me.hand
        move card to pile
"""
SHOWDOWN = """
    each player
      track call = 0
    play
      repeat 2 times
        together for each player
          choose number from 1 to 3
          me.call += number
"""
SEED = 987_654_321_987


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    for name, rules in {"bidding": BIDDING, "showdown": SHOWDOWN}.items():
        (folder / f"{name}.rules").write_text(dedent(rules) + HEADING, encoding="utf-8")
    with in_this_process(folder / "tables.sqlite", folder) as running:
        yield running


def test_a_secret_does_not_leak_through_history(server):
    table = server.open("bidding", seed=SEED)
    route, tokens = f"/api/tables/{table['id']}", table["tokens"]
    bidder, rival = server.seat_all(table)
    played, unplayed = names(rulebook(BIDDING).start(seed=SEED), "p1.hand")
    bidder.choose("8765", played)

    reloaded, spectator = server.join(table, 1), server.join(table, "spectator")
    bidder.do("take_back")
    reloaded.do("consent", agree=True)
    bidder.choose(played)
    for prying in reloaded, spectator:
        prying.catch_up().do("reasons", line=prying.view["log_end"] - 1)
        assert prying.ask("review", step=1) == "not-over"
    downloads = [
        server.request(f"{route}/save", token=token)
        for token in (*tokens["seats"], tokens["spectator"], tokens["host"])
    ]
    assert {(each.status, each.code) for each in downloads} == {(403, "not-over")}

    sent = json.dumps([each.catch_up().frames for each in (rival, reloaded, spectator)])
    sent += "".join(each.body.decode() for each in downloads)
    sent = re.sub(r'"rows": \[\[.*?]]', "", sent)  # The rules list every card of the game.
    assert played in sent
    assert [each for each in (str(SEED), f"{SEED:x}", "8765", unplayed) if each in sent] == []
    assert str(SEED) not in json.dumps(bidder.catch_up().frames)

    reloaded.choose(reloaded.decision["choices"][0]["label"])
    save = server.request(f"{route}/save", token=tokens["seats"][1]).body.decode()
    assert f"seed: {SEED}" in save and 'key: "8765"' in save


def test_a_secret_does_not_leak_through_history_in_python():
    game = rulebook(BIDDING).start(seed=SEED)
    played, unplayed = names(game, "p1.hand")
    answer(game, 0, "8765", played)
    with pytest.raises(RefusedChoice) as refused:
        game.undo(1)
    asked = decision(game, 1)
    given = json.dumps([game.view(1), game.view(None), repr([game, asked, asked.choices, refused])])
    assert played in given
    assert [each for each in (str(SEED), "8765", unplayed) if each in given] == []


def test_a_hidden_card_is_not_named_in_the_log():
    game = rulebook(f"""{TABLE}
    setup
      create ["No. 5", "No. 6"] in p1.hand
      shuffle p1.hand
      move p1.hand to p1.laid face down
    play
      as p2: take strike
      wait
    action strike
      aim at target from p1.laid
      say "{{target}} is hit."
      choose "Again?"
        "Spare {{target}}": nothing
        "Finish {{target}}"
          require target.rank > 9 "{{target}} is too weak to matter."
    forbid aim if target == bottom(p1.laid) "{{target}} is out of reach."
    """).start(players=3, seed=0)
    hidden = names(game, "p1.laid")[-1]

    answer(game, 1, "strike")
    aiming = decision(game, 1)
    (target,), (unreachable,) = aiming.choices, aiming.refusals
    assert "face-down card" in target.label and "face-down card" in unreachable.label
    assert unreachable.reason == "A face-down card is out of reach."

    game.choose(target)
    assert f"{hidden} is hit." in game.view(0)["log"]
    assert labels(game, 1) == ["Spare a face-down card"]
    assert [(each.label, each.reason) for each in decision(game, 1).refusals] == [
        ("Finish a face-down card", "A face-down card is too weak to matter.")
    ]
    assert "No." not in repr([aiming, target, unreachable])
    for reader in 1, 2, None:
        assert "A face-down card is hit." in game.view(reader)["log"]
        assert "No." not in log(game, reader).partition("shuffled")[2]
        assert "No." not in repr(why(game, len(game.history), reader))


@pytest.mark.parametrize("block", ["as p1", "together for each player in [p1]"])
def test_a_known_card_does_not_stay_traceable(block):
    game = rulebook(f"""{TABLE}
    cards Honour: Ace
    setup
      create every Number in stock
      shuffle stock
      move 1 from stock to p1.hand
      create "Ace" in pile
    play
      move pile to p1.hand
      {block}
        choose card from me.hand
        say "{{me}} lays {{card}}."
        move card to me.laid face down
      wait
    """).start(players=3, seed=0)
    assert names(game, "p1.hand", reader=1) == [None, "Ace"]

    seen = []
    for card in names(game, "p1.hand"):
        run = answer(game.clone(), 0, card)
        assert names(run, "p1.laid", reader=0) == [card]
        seen.append([run.view(reader) for reader in (1, 2, None)])
    assert seen[0] == seen[1]


def test_a_simultaneous_move_is_not_called_stale():
    endings = []
    for order in (0, 1), (1, 0):
        game = rulebook(SHOWDOWN).start(seed=0)
        choices = [decision(game, 0).find("2"), decision(game, 1).find("3")]
        for seat in order:
            game.choose(choices[seat])
            with pytest.raises(RefusedChoice):
                game.choose(choices[seat])
        for copy in choices:  # The next round asks the same question.
            with pytest.raises(RefusedChoice):
                game.choose(copy)
        assert [track(game, "call", seat) for seat in (0, 1)] == [2, 3]
        endings.append(game.view("all"))
        assert track(answer(answer(game, 0, "1"), 1, "1"), "call", 1) == 4
    assert endings[0] == endings[1]


def test_a_simultaneous_move_is_not_called_stale_by_the_server(server):
    endings = []
    for order in (0, 1), (1, 0):
        players = server.seat_all(server.open("showdown"))
        moves = [
            {"decision": player.decision["id"], "key": key}
            for player, key in zip(players, "23", strict=True)
        ]
        for expected in "done", "closed":
            assert [players[seat].ask("choose", **moves[seat]) for seat in order] == [expected] * 2
        tracks = players[0].catch_up().view["tracks"]
        assert [each["value"] for each in tracks] == [2, 3]
        endings.append((tracks, players[0].log))
    assert endings[0] == endings[1]
