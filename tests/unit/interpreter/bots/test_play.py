"""Small games whose right move can be worked out by hand."""

from collections import Counter
from functools import partial

import pytest

import dsl
from interpreter import Bots, Budget, Rulebook, load, suggest
from interpreter.bots import thinking
from interpreter.engine.backends import Backend
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.bots.playouts import Problem
from interpreter.kernel.bots.thinking import PATIENCE, PATIENCE_WHEN_STUCK, Thinking
from interpreter.kernel.bots.tree import TreeSearch
from interpreter.kernel.chance import Stream
from tests.support.engine_games import answer, rulebook

both_bots = pytest.mark.parametrize("bot", ["greedy", "search"])

POINTS = """
each player
  track points = 0
"""


def start(text, players=2):
    return rulebook(text + POINTS).start(players=players, seed=1)


def seated(bot, game, seed=0):
    return Bots([bot] * game.settings.players, seed)


def tired(bot, game, decisions):
    """Bots whose first has made so many decisions already."""
    bots = seated(bot, game)
    for _ in range(decisions):
        bots.recall(game.decision)
    return bots


def moves(bot, game, seeds=6):
    """The labels that the bot picks with different streams."""
    decision = game.decision
    picks = (seated(bot, game, seed).choose(game, decision) for seed in range(seeds))
    return {decision.choices[pick].label for pick in picks}


def playouts_of(game, seeds):
    """The kernel's playouts, and the first seat's problem with those samples."""
    kernel = game._session.machine.kernel
    playouts = kernel.interpreted(Thinking).playouts
    samples = [game.sample(0, seed)._session for seed in seeds]
    face_down = sorted(trace_of(samples[0].traced()).knowledge.face_down)
    states, count = [each.state for each in samples], len(game.decision.choices)
    return playouts, Problem(0, count, kernel.priors(None), face_down, states, None, Stream(1))


def keys_of(game, seed=1):
    playouts, problem = playouts_of(game, [seed])
    return playouts.keys(playouts.deal(problem), problem)


def play_out(game, bots, most=1000):
    keys = []
    while game.result is None and len(keys) < most:
        choice = game.decision.choices[bots.choose(game, game.decision)]
        keys.append(choice.key)
        game.choose(choice)
    return keys


PICK_A_NUMBER = """
play
  as p1
    choose number from 1 to 5
    me.points = number
"""


@both_bots
@pytest.mark.parametrize(
    ("aim", "best"),
    [
        ('scoring\n  "Points": me.points', "5"),
        ('scoring lowest wins\n  "Points": me.points', "1"),
        ('scoring\n  "Lead": gap\nvalue gap = 9 - spare\nvalue spare = me.points', "1"),
        ('scoring\n  "Level": 0 * me.points\n  then "Middle": -abs(me.points - 3)', "3"),
        ("hint -abs(me.points - 2)", "2"),
    ],
)
def test_it_aims_where_the_rulebook_says(bot, aim, best):
    assert moves(bot, start(PICK_A_NUMBER + aim)) == {best}


@both_bots
def test_a_win_beats_any_number_of_points(bot):
    game = start("""
play
  turns from p1
    choose
      "Score": me.points += 1000
      "Win": me wins
      "Resign": rival wins
scoring
  "Points": me.points
""")
    assert moves(bot, game) == {"Win"}


@both_bots
def test_it_helps_a_partner_and_not_a_rival(bot):
    text = """
game "Partners"
players 4
teams 2
play
  as p1
    choose lucky from [p2, p3, p4]
    lucky.points += 1
scoring
  "Points": me.points
"""
    game = Rulebook(dsl.Source("partners.rules", text + POINTS)).start(seed=1)
    assert moves(bot, game) == {"Player 3"}


@both_bots
def test_the_points_of_a_partner_who_is_out_do_not_count(bot):
    text = """
game "Partners"
players 4
teams 2
play
  p3.points = 100
  eliminate p3
  p2.points = 9
  as p1
    choose number from 1 to 5
    me.points = number
scoring
  "Points": me.points
"""
    game = Rulebook(dsl.Source("partners.rules", text + POINTS)).start(seed=1)
    assert moves(bot, game) == {"5"}
    playouts, problem = playouts_of(game, [1])
    assert playouts.leads(playouts.deal(problem), problem, []) == [-9, 9, -9, 9]


@both_bots
@pytest.mark.parametrize(
    "aim",
    [
        'scoring\n  "Saved": saved',
        'scoring\n  "Saved": doubled\nvalue doubled = 2 * rescued\nvalue rescued = saved',
        'option alone = no\nscoring\n  "Saved": saved\n  "Own": me.points if alone',
        "hint saved",
    ],
)
def test_a_shared_score_is_raised_though_nobody_leads(bot, aim):
    game = start(f"""
track saved = 0
play
  as p1
    choose number from 1 to 5
    saved = number
  nobody wins
{aim}
""")
    assert moves(bot, game) == {"5"}


@both_bots
def test_a_shared_game_that_cannot_be_lost_is_not_ended_early(bot):
    game = start("""
track saved = 0
play
  turns from p1
    choose
      "Save": saved += 1
      "Stop": end
scoring
  "Saved": saved
""")
    assert moves(bot, game) == {"Save"}


@both_bots
def test_it_does_not_take_points_that_put_it_out(bot):
    text = """
play
  turns from p1
    choose
      "Grab"
        me.points += 50
        eliminate me
      "Wait": nothing
end when count(players) == 1
scoring
  "Points": me.points
"""
    assert moves(bot, start(text, players=3)) == {"Wait"}


@pytest.mark.parametrize("bot", ["greedy", "search:1000"])
def test_it_sees_a_pick_of_several_steps_and_its_follow_up_through(bot):
    """Finished at random, gathering would bring only 3.5, and mostly lose."""
    game = start("""
zone row public
setup
  create every Number in row
  p2.points = 8
play
  as p1: take gather or rest
action rest
  me.points += 4
action gather(2 cards from row)
  choose
    "Add": me.points += sum(cards by it.rank)
    "Waste": nothing
scoring
  "Points": me.points
""")
    play_out(game, seated(bot, game))
    assert game.result.scores[0] == 5 + 6


TRAP = """
play
  as p1
    choose
      "Bait": me.points += 2
      "Safe": me.points += 1
  as p2
    choose number from 1 to 6
    if number == 4 and p1.points == 2: me.points += 3
scoring
  "Points": me.points
"""


def test_search_expects_the_best_reply_where_greedy_takes_the_bait():
    assert moves("greedy", start(TRAP)) == {"Bait"}
    assert moves("search", start(TRAP)) == {"Safe"}


def test_search_plays_on_to_a_score_that_comes_late():
    game = start("""
play
  as p1
    choose number from 1 to 6
    repeat 20 times
      for each player
        choose idle from 1 to 2
    me.points = number
scoring
  "Points": me.points
""")
    assert moves("search", game) == {"6"}


HIDING = {
    "together": """
  together for each player
    choose spot from 1 to 4
    me.hidden = spot
""",
    "secretly": """
  for each player
    choose secretly spot from 1 to 4
    me.hidden = spot
""",
    "openly": """
  for each player
    choose spot from 1 to 4
    me.hidden = spot
    say "{me} hides in {spot}."
""",
}


@pytest.mark.parametrize(("how", "found"), [("together", 0), ("secretly", 0), ("openly", 1)])
def test_no_rival_in_a_playout_replies_to_a_secret_choice(how, found):
    """A seeker finds one hiding place of four in the open, but no single one suits all four."""
    game = start(f"""
each player
  track hidden = 0 from 0 to 4 private
play{HIDING[how]}
  if p1.hidden == p2.hidden: p2 wins
  p1 wins
""")
    playouts, problem = playouts_of(game, range(50))
    search, wins = TreeSearch(playouts), []
    tree = search.new_tree(12, 1.0, is_quick=False)
    for _ in range(600):
        first, rolls = problem.stream.randrange(4), [problem.roll(), problem.roll()]
        wins.append(search.try_out(problem, tree, playouts.deal(problem), first, rolls).won)
    assert sum(wins[200:]) / 400 == pytest.approx(0.075 if found else 0.75, abs=0.08)


def test_with_stakes_it_plays_for_chips_and_not_to_win():
    """The gamble wins 2 times in 3, and loses 6 chips on average."""
    game = start("""
play
  as p1
    choose
      "Gamble": me.points = (1 if random(1 to 3) > 1 otherwise -20)
      "Fold": me.points = -1
  p2.points = -p1.points
scoring
  "Chips": me.points
""")
    assert moves("search:400", game) == {"Fold"}


def test_at_kuhn_poker_search_calls_with_the_king_and_folds_the_jack():
    book, replies = load("kuhn-poker"), {}
    for seed in range(12):
        game = answer(book.start(seed=seed), 0, "bet")
        (hand,) = (zone for zone in game.view(1)["zones"] if zone["key"] == "p2.hand")
        replies.setdefault(hand["cards"][0]["name"].split()[0], set()).update(moves("search", game))
    assert (replies["King"], replies["Jack"]) == ({"call"}, {"fold"})


@both_bots
@pytest.mark.parametrize("fault", ["me.points = 1 / me.points", "repeat: me.points = 0"])
def test_a_fault_in_a_playout_does_not_stop_the_game(bot, fault):
    game = start(f"""
play
  as p1
    choose
      "Break"
        {fault}
      "Score": me.points += 1
scoring
  "Points": me.points
""")
    assert moves(bot, game, seeds=1) == {"Score"}


@both_bots
def test_a_hint_that_cannot_be_worked_out_is_passed_over(bot):
    game = start(PICK_A_NUMBER + "  if p1.points == 2: p1 wins\n  p2 wins\nhint 1 / me.points")
    assert moves(bot, game) == {"2"}


@pytest.mark.parametrize("bot", ["greedy", "search:8"])
def test_a_game_that_nobody_wants_to_end_ends(bot):
    text = 'play\n  turns from p1\n    choose\n      "Wait": nothing\n      "Resign": rival wins\n'
    game = start(text)
    assert len(play_out(game, seated("greedy", game), most=100)) == 100
    play_out(game, tired(bot, game, 2 * PATIENCE), most=100)
    assert game.result is not None


@pytest.mark.parametrize("bot", ["greedy", "search:8"])
def test_with_no_rival_it_gives_up_once_nothing_is_left_to_gain(bot):
    game = start("""
track saved = 0
play
  turns from p1
    choose
      "Work": saved = min(saved + 1, 40)
      "Give up": nobody wins
scoring
  "Saved": saved
""")
    play_out(game, tired(bot, game, PATIENCE_WHEN_STUCK), most=200)
    assert game.result.scores == (40, 40)


@both_bots
def test_a_forced_move_draws_no_sample(bot, monkeypatch):
    game = start("play\n  as p1\n    choose number from [3]\n")
    monkeypatch.setattr(thinking, "_Caller", lambda *_: pytest.fail("it thought"))
    assert moves(bot, game) == {"3"}


def ratings(budget, backend=None):
    game = load("goofspiel").start(seed=1)
    return thinking.rate(game.decision, partial(game.sample, 0), 1, budget, backend)


@pytest.mark.parametrize("iterations", [1, 5, 13, 100])
def test_search_keeps_to_its_iterations(iterations):
    tried = [each.playouts for each in ratings(Budget(iterations)) if each.playouts]
    assert iterations / 2 <= sum(tried) <= iterations
    assert len(tried) == min(iterations, 13)


def test_search_keeps_to_its_time(monkeypatch):
    """By this clock, an iteration takes a hundredth of a second."""
    tried, try_out = [], TreeSearch.try_out
    monkeypatch.setattr(TreeSearch, "try_out", lambda *given: tried.append(1) or try_out(*given))
    monkeypatch.setattr(thinking, "perf_counter", lambda: len(tried) / 100)
    last = sum(each.playouts for each in ratings(Budget(seconds=2), Backend.PYTHON))
    assert 100 <= last <= len(tried) <= 200


@pytest.mark.parametrize("bot", ["greedy", "search:10"])
def test_a_bot_that_recalls_a_game_goes_on_as_it_would_have(bot):
    book = load("spell-duel")
    whole = play_out(book.start(seed=2), Bots([bot, bot], 2), most=30)
    game, bots = book.start(seed=2), Bots([bot, bot], 2)
    for key in whole[:15]:
        bots.recall(game.decision)
        game.choose(game.decision.find(key))
    assert play_out(game, bots, most=15) == whole[15:]


def test_a_key_names_a_face_only_if_the_chooser_sees_it():
    game = start("""
zone stock hidden
each player
  zone hand private
setup
  create every Number in stock
  shuffle stock
  deal 2 from stock to players.hand
play
  as p1
    choose card from me.hand + rival.hand + stock
""")
    keys = [keys_of(game, seed) for seed in range(5)]
    assert all(each == keys[0] for each in keys)
    assert sorted(Counter(keys[0]).values()) == [1, 1, 2, 2]


@pytest.mark.parametrize(("sight", "alike"), [("private", [1, 1, 4]), ("others", [1, 1, 1, 1, 2])])
def test_a_key_tells_a_team_from_its_rivals(sight, alike):
    game = start(f"""
teams 2
zone stock hidden
each team
  zone kitty {sight}
setup
  create every Number in stock
  shuffle stock
  move 2 from stock to p1.team.kitty
  move 4 from stock to p2.team.kitty
play
  as p1
    choose card from p1.team.kitty + p2.team.kitty
""")
    assert sorted(Counter(keys_of(game)).values()) == alike


def test_a_suggestion_ranks_every_choice_with_its_chance_to_win():
    game = start("""
play
  as p1
    choose odds from [2, 8, 5]
    if random(1 to 10) <= odds: me wins
  p2 wins
""")
    ranked = suggest(game.decision, partial(game.sample, 0), budget=Budget(1500))
    assert [each.choice.label for each in ranked] == ["8", "5", "2"]
    assert [each.wins for each in ranked] == pytest.approx([0.8, 0.5, 0.2], abs=0.08)
    assert ranked[0].estimate == "looks best: wins about 8 in 10"
    assert ranked[2].estimate.startswith("looks worse")


def test_a_suggestion_changes_neither_the_game_nor_its_bots():
    book, games = load("spell-duel"), []
    for asks in False, True:
        game, bots = book.start(seed=4), Bots(["greedy", "random"], 4)
        for _ in range(12):
            if asks:
                suggest(game.decision, partial(game.sample, game.decision.player), 0, Budget(5))
            game.choose(bots.choose(game, game.decision))
        games.append(game.history)
    assert games[0] == games[1]
