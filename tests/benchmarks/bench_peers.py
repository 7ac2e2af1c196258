"""Random games beside the same games in OpenSpiel and RLCard, both driven from Python."""

import random
from functools import partial
from itertools import count

import pyspiel
from rlcard.games.gin_rummy.game import GinRummyGame

from interpreter import load
from interpreter.lab.matches import Match
from interpreter.lab.series import Series
from tests.benchmarks.timing import Benchmark, compare

ROUNDS = 61
DEALS = 30
GIN_GAMES = 4
COPIES = 1000
NO_PASSING = {"passing": False}


def spiel_hearts():
    return pyspiel.load_game("hearts", {"pass_cards": False})


def usual_loop(game, chance):
    """As OpenSpiel's own examples ask for moves. Every outcome here is as likely as the next."""
    for _ in range(DEALS):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choice(state.chance_outcomes())[0])
            else:
                state.apply_action(chance.choice(state.legal_actions()))


def lean_loop(game, chance):
    """The least that plays this game: it never asks whose turn it is, nor for probabilities."""
    for _ in range(DEALS):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))


def by_simulate(name, options, games):
    """Work that plays new games at each call, and gives the number of decisions in them."""
    rulebook, seeds = load(name), count()
    match = Match(rulebook, rulebook.outline.settle(None, None, options))
    return lambda: sum(Series(match, next(seeds)).play(range(games)).decisions)


def by_api(name, options, games):
    rulebook, seeds, chance = load(name), count(), random.Random(1)

    def play():
        decisions = 0
        for _ in range(games):
            game = rulebook.start(options=options, seed=next(seeds))
            while game.result is None:
                game.choose(chance.randrange(len(game.decision.choices)))
                decisions += 1
        return decisions

    return play


def hearts(our_loop, their_loop):
    theirs = partial(their_loop, spiel_hearts(), random.Random(1))
    return compare(our_loop("hearts", NO_PASSING, DEALS), theirs, DEALS, rounds=ROUNDS)


def cloning():
    """Half way through the deal."""
    game, state = (
        load("hearts").start(options=NO_PASSING, seed=1),
        spiel_hearts().new_initial_state(),
    )
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    for _ in range(26):
        game.choose(0)
        state.apply_action(state.legal_actions()[0])

    def copy(original):
        for _ in range(COPIES):
            original.clone()

    return compare(partial(copy, game), partial(copy, state), COPIES, rounds=ROUNDS)


def gin_rummy(our_loop):
    """RLCard's bare game, without the environment that encodes each position for learning."""
    game, chance = GinRummyGame(), random.Random(1)
    game.np_random.seed(1)

    def theirs():
        decisions = 0
        for _ in range(GIN_GAMES):
            game.init_game()
            while not game.is_over():
                game.step(chance.choice(game.judge.get_legal_actions()))
                decisions += 1
        return decisions

    return compare(our_loop("gin-rummy", {}, GIN_GAMES), theirs, items=None, rounds=ROUNDS)


def as_fast(name, target, measure, *loops):
    return Benchmark(name, target, partial(measure, *loops), speed=True)


BENCHMARKS = [
    as_fast("Hearts: API / OpenSpiel, usual loop", 0.4, hearts, by_api, usual_loop),
    as_fast("Hearts: API / OpenSpiel, lean loop", 0.4, hearts, by_api, lean_loop),
    Benchmark("Hearts: clone() / OpenSpiel's", 5, cloning),
    as_fast("Gin Rummy, a decision: simulate / RLCard", 1, gin_rummy, by_simulate),
    as_fast("Gin Rummy, a decision: API / RLCard", 1, gin_rummy, by_api),
]
