"""The PettingZoo environment: its interface, its actions, its secrecy and its rewards."""

import pickle
import random
import subprocess
import sys
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

import interpreter
from interpreter import PlayFault, RefusedChoice, environment
from interpreter.learning.aec_env import Environment
from tests.support import twins
from tests.support.deck_games import skirmish, unseen_deck
from tests.support.game_setups import SECRETIVE, tables_of
from tests.support.long_run import sampled
from tests.support.manual_pages import DOCS, ROOT, snippets
from tests.support.observer import Observer
from tests.support.small_rulebooks import COMPONENTS, rulebook
from tests.support.translations import market, translate

load = cache(interpreter.load)

DEALT = """
setup
  create every Beast in stock
  shuffle stock
  deal 2 from stock to players.hand
"""


def started(rules, components=COMPONENTS, **arguments):
    env = environment(rulebook(rules, components), **arguments)
    env.reset(seed=1)
    return env


def offered(env):
    return [env.action_names[n] for n in np.flatnonzero(env.last()[0]["action_mask"])]


def act(env, *names):
    for name in names:
        env.step(env.action_names.index(name))


def seen(env, agent):
    vector = env.observe(agent)["observation"]
    return {env.observation_names[n]: vector[n] for n in np.flatnonzero(vector)}


def paid(env):
    rewards = {}
    for agent in env.agent_iter():
        rewards[agent] = env.last()[1]
        env.step(None)
    return [rewards[agent] for agent in env.possible_agents]


# PettingZoo warns of any observation that is a dict, but for those of its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize("name", sampled(interpreter.bundled(), 8))
def test_pettingzoos_own_tests_pass(name):
    api_test(environment(load(name), max_decisions=40), num_cycles=60)
    seed_test(lambda: environment(load(name)), num_cycles=5)


@pytest.mark.parametrize("name", ["athanor", "chroniques", "maudit-halloween", "gin-rummy"])
def test_each_choice_has_one_action_and_a_card_action_takes_that_card(name):
    env, chance, spare, total = environment(load(name), max_decisions=150), random.Random(1), 0, 0
    env.reset(seed=3)
    while not any(env.truncations.values()) and (choices := env.choices()):
        assert sorted(c.index for c in choices.values()) == [*range(len(env.game.decision.choices))]
        for action, choice in choices.items():
            sort, _, thing = env.action_names[action].partition(":")
            assert sort not in ("card", "other's card", "action") or thing in choice.label
            spare, total = spare + (sort == "spare"), total + 1
        env.step(chance.choice(list(choices)))
    assert spare < total / 5


def test_players_are_counted_from_the_one_who_acts():
    rules = "play\n  for each player\n    choose victim from rivals\n    victim.points += 1\n  end"
    env = started(rules, players=3)
    for _ in range(2):
        assert offered(env) == ["player+1", "player+2"]
        act(env, "player+1")
    tracks = {name: n for name, n in seen(env, "player_2").items() if name.startswith("track")}
    assert tracks == {"track:player+0.points": 1, "track:player+2.points": 1}


def test_like_cards_take_a_spare_action_and_a_rivals_card_has_its_own():
    env = started("""
        play
          create "Ant" in p1.field
          create "Ant" in p1.field
          create "Ant" in p2.field
          create every Beast in stock
          shuffle stock
          move 1 from stock to p2.hand
          as p1
            choose card from p1.field + p2.field + p2.hand
        """)
    assert offered(env) == ["card:Ant", "other's card:Ant", "unseen:player+1.hand[1]", "spare:1"]
    assert seen(env, "player_0")["spare:1:like"] == env.action_names.index("card:Ant") + 1
    assert env.choices()[env.action_names.index("spare:1")].key == "p1.field[2]"


def test_every_number_of_a_long_list_can_be_reached():
    rules = "play\n  as p1\n    choose bid from 1 to 12\n    me.points = bid\n  end"
    env, pages = started(rules, numbers=range(5), spare_actions=3), []
    for _ in range(4):
        pages.append([int(choice.label) for choice in env.choices().values() if choice])
        act(env, "more")
    assert pages == [[1, 2, 3, 4, *rest] for rest in ([5, 6, 7], [8, 9, 10], [11, 12], [5, 6, 7])]
    assert seen(env, "player_0")["spare:2:detail"] == 9
    act(env, "spare:2")
    assert seen(env, "player_0")["track:player+0.points"] == 9


def test_an_observation_holds_the_question_and_the_picks_so_far():
    env = started("""
        play
          create every Beast in p1.hand
          as p1
            take trade or rest
        action trade(partner from rivals, 2 cards from me.hand)
          move cards to partner.hand
        action rest
          me.points += 1
        """)
    act(env, "action:trade", "player+1", "card:Cat")
    mine, theirs = seen(env, "player_0"), seen(env, "player_1")
    picked = {name for name in mine if name.startswith("picked:")}
    assert picked == {"picked:action:trade", "picked:player+1", "picked:card:Cat"}
    assert any(name.startswith("asked:") for name in mine)
    assert not any(name.startswith(("asked", "pick", "about")) for name in theirs)
    assert (mine["cards:player+0.hand:Cat"], theirs["size:player+1.hand"]) == (1, 4)


def compare_twins(table, monkeypatch):
    env = environment(table.rulebook, table.settings.players, table.settings.preset)

    def observed(game, seat):
        env.reset(options={"game": game})
        agent = env.possible_agents[seat]
        return {"seen": seen(env, agent), "mask": list(env.observe(agent)["action_mask"])}

    monkeypatch.setattr(twins, "all_that_is_given", observed)
    observer, compared = Observer(table.program), 0
    for seed in range(2):
        pair = twins.Twins(table, observer, seed, most_decisions=25)
        for _ in range(8):
            pair.vary_an_answer()
            pair.vary_chance()
        compared += pair.compared
    return compared


@pytest.mark.parametrize("name", ["cheat", "goofspiel", "lighthouse", "substances", *SECRETIVE])
def test_what_a_seat_has_not_seen_changes_nothing_that_it_observes(name, monkeypatch):
    table = tables_of(name, SECRETIVE.get(name, name))[0]
    assert compare_twins(table, monkeypatch) >= 5


def test_those_twins_catch_an_observation_that_peeks(monkeypatch):
    monkeypatch.setattr(Environment, "_view", lambda env, n: {**env.game.view("all"), "reader": n})
    with pytest.raises(twins.Leak):
        compare_twins(tables_of("cheat", "cheat")[0], monkeypatch)


def test_in_a_together_the_second_seat_does_not_observe_the_first_ones_answer():
    rules = DEALT + "play\n  together for each player\n    choose card from me.hand\n"
    rules += "    move card to me.field\n  end"
    observations = []
    for index in range(2):
        env = started(rules)
        assert not env.observe("player_1")["action_mask"].any()
        act(env, offered(env)[index])
        assert env.agent_selection == "player_1"
        observations.append(seen(env, "player_1"))
    assert observations[0] == observations[1]


OWN = 'scoring\n  "Points": me.points\n'
SHARED = 'scoring\n  "Points": p1.points\n'


@pytest.mark.parametrize(
    ("players", "rules", "ending", "reward", "expected"),
    [
        (3, OWN, "p2 wins", "win", [-1, 1, -1]),
        (3, OWN, "p3.points = -1", "win", [0, 0, -1]),
        (2, OWN, "nobody wins", "win", [0, 0]),
        (4, "teams 2\n" + OWN, "p2 wins", "win", [-1, 1, -1, 1]),
        (1, OWN, "p1 wins", "win", [1]),
        (1, OWN, "nobody wins", "win", [-1]),
        (2, SHARED, "everyone wins", "win", [1, 1]),
        (2, SHARED, "nobody wins", "win", [-1, -1]),
        (2, OWN, "p2.points = 7", "score", [0, 7]),
        (2, OWN.replace("scoring", "scoring lowest wins"), "p2.points = 7", "score", [0, -7]),
    ],
)
def test_rewards_follow_the_ending(players, rules, ending, reward, expected):
    components = COMPONENTS.replace("players 2 to 3", f"players {players}")
    rules += f"play\n  as p1\n    choose n from 1 to 2\n  {ending}\n"
    env = started(rules, components, reward=reward)
    act(env, "number:1")
    assert all(env.terminations.values())
    assert paid(env) == expected


def test_an_eliminated_player_is_not_asked_and_wins_with_their_team():
    components = COMPONENTS.replace("players 2 to 3", "players 4\nteams 2")
    rules = "play\n  eliminate p1\n  for each player\n    choose n from 1 to 2\n  p3 wins"
    env, asked = started(rules, components), []
    assert seen(env, "player_0")["out:player+0"] == 1
    while env.choices():
        asked.append(env.agent_selection)
        act(env, "number:1")
    assert asked == ["player_1", "player_2", "player_3"]
    assert paid(env) == [1, -1, 1, -1]


def test_a_game_that_goes_on_is_truncated():
    env = started("play\n  turns from p1\n    choose n from 1 to 2", max_decisions=3)
    act(env, *["number:1"] * 3)
    assert env.last()[2:4] == (False, True)
    assert paid(env) == [0, 0]
    with pytest.raises(RuntimeError, match="reset"):
        env.step(0)


def test_the_last_observation_of_a_truncated_game_is_that_of_one_that_goes_on():
    rules = "play\n  turns from p1\n    choose n from 1 to 2"
    cut, whole = started(rules, max_decisions=3), started(rules)
    for env in cut, whole:
        act(env, *["number:1"] * 3)
    assert cut.agent_selection == whole.agent_selection == "player_1"
    assert cut.last()[0]["action_mask"].sum() == 2
    assert cut.last()[0]["observation"].tolist() == whole.last()[0]["observation"].tolist()


def test_a_masked_action_or_a_fault_changes_nothing():
    env = started("play\n  as p1\n    choose n from 0 to 1\n    me.points = 1 / n\n  end")
    for action in (env.action_names.index("number:2"), -1, 10**6, None, "1", 1.0):
        with pytest.raises(RefusedChoice, match="allows 0 or 1"):
            env.step(action)
    with pytest.raises(PlayFault):
        act(env, "number:0")
    act(env, "number:1")
    assert env.terminations["player_0"]

    wrapped = TerminateIllegalWrapper(environment("kuhn-poker"), illegal_reward=-5)
    wrapped.reset(seed=1)
    wrapped.last()
    wrapped.step(wrapped.unwrapped.action_names.index("action:fold"))
    assert paid(wrapped) == [-5, 0]


@pytest.mark.parametrize(
    "wrong",
    [{"reward": "points"}, {"render_mode": "rgb_array"}, {"spare_actions": 0}, {"numbers": 9}],
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises((TypeError, ValueError), match=next(iter(wrong))):
        environment("kuhn-poker", **wrong)


def test_a_seed_deals_its_own_game_and_fixes_those_that_follow():
    def deals(env):
        return [env.reset(seed=seed) or env.game.view("all") for seed in (5, None, None)]

    env = environment(load("hearts"))
    first, second, third = series = deals(env)
    assert first == load("hearts").start(seed=5).view("all")
    assert first != second != third
    assert deals(pickle.loads(pickle.dumps(env))) == series
    with pytest.raises(ValueError, match="same rulebook"):
        env.reset(options={"game": load("kuhn-poker").start()})


def test_rendering_shows_what_a_spectator_sees(capsys):
    rules = DEALT + 'play\n  create "Dog" in p1.field\n  as p1\n    choose n from 1 to 2\n  p2 wins'
    env = started(rules, render_mode="ansi")
    text = env.render()
    log, _, table = text.partition("──")
    assert "shuffled" in log
    assert [name for name in ("Ant", "Bee", "Cat", "Dog") if name in table] == ["Dog"]
    assert capsys.readouterr().out == ""
    act(started(rules, render_mode="human"), "number:1")
    assert "Player 2 wins" in capsys.readouterr().out


def test_a_table_of_averages_learns_kuhn_poker():
    """Against a coin, the second seat should call with the King and fold the Jack.

    Random play is worth -1/8 of a chip to that seat, and the best reply 5/12.
    """
    env, chance = environment("kuhn-poker", reward="score"), random.Random(0)
    totals, visits = defaultdict(float), defaultdict(int)

    def play(explore):
        env.reset()
        taken = None
        for agent in env.agent_iter():
            observation, reward, over, _, _ = env.last(observe=agent == "player_1")
            legal = list(env.choices())
            if over and agent == "player_1":
                totals[taken], visits[taken] = totals[taken] + reward, visits[taken] + 1
                return reward
            action = None if over else chance.choice(legal)
            if agent == "player_1":
                state = observation["observation"].tobytes()
                if not explore:
                    action = max(legal, key=lambda a: totals[state, a] / (visits[state, a] or 1))
                taken = state, action
            env.step(action)
        return None

    env.reset(seed=0)
    for _ in range(300):
        play(explore=True)
    assert len({state for state, _ in visits}) == 6  # three cards, after a check or a bet
    assert sum(play(explore=False) for _ in range(300)) / 300 > 0.2


def test_the_manuals_example_plays_a_game():
    [block], names = snippets(DOCS / "dev" / "learning.md", "python"), {}
    exec(block.text, names)
    assert sorted(names["paid"].values()) in ([-1, 1], [-2, 2])


def test_without_the_extra_only_an_environment_is_refused():
    script = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
from interpreter import *
load("kuhn-poker").start().view(0)
environment("kuhn-poker")
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT)
    assert 'ImportError: An environment needs the "rl" extra' in ran.stderr


def test_making_an_environment_leaves_the_function_in_place():
    """A submodule of the same name would take its place as soon as it was imported."""
    environment("kuhn-poker")
    assert interpreter.environment is sys.modules["interpreter.learning"].environment is environment


def test_the_seats_bring_the_decks_that_are_given():
    env = environment(skirmish(), decks=["ogres"])
    env.reset(seed=1)
    assert unseen_deck(env.game, 0) == unseen_deck(env.game, 1) == ["Ogre"] * 4


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_translation_changes_no_observation(tmp_path, language):
    def first_observation():
        env = environment(tmp_path / "market.rules")
        env.reset(seed=1)
        seen = env.observe("player_0")["observation"]
        return {name: n for name, n in zip(env.observation_names, seen, strict=True) if n}

    rules = market(tmp_path)
    untranslated = first_observation()
    assert any(name.startswith("cards:player+0.hand:") for name in untranslated)
    translate(rules, {("card", "Apple"): "Pomme", ("card", "Pear"): "Poire"}, language)
    with interpreter.speaking(language):
        assert first_observation() == untranslated
