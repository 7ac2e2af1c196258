"""Plays `search` and OpenSpiel's ISMCTSBot against random play at Leduc poker, and compares chips.

    python -m tests.benchmarks.leduc [--deals N] [--iterations N] [--seed N] [--uct C]

Each bot plays in its own engine. For a deal, both get the same seat and cards, and a rival who
rolls the same dice. It fails if the 95% interval of the difference reaches below the target.
"""

import sys
from random import Random
from statistics import NormalDist, fmean, stdev

import click
import pyspiel

from interpreter import load
from interpreter.bots import Bots
from tests.benchmarks.strength import FIRST_SEED
from tests.support.peer_lockstep import stack
from tests.support.small_pokers import LEDUC_DECK, leduc_move

TARGET = -0.35
UCT = 32.0
"""The peer's exploration constant. Of 1, 2, 4 … 256, it wins most with 32 to 128."""
REPORT_EVERY = 500


def at_random(moves, dice):
    return dice.choice(sorted(moves))


def our_chips(rulebook, bot, seed, seat, cards):
    game = rulebook.start(seed=seed, script=stack(list(LEDUC_DECK), cards))
    bots, dice = Bots([bot, bot], seed), Random(f"rival {seed}")
    while (decision := game.decision) is not None:
        if decision.player == seat:
            game.choose(bots.choose(game, decision))
        else:
            game.choose(decision.find(at_random([each.label for each in decision.choices], dice)))
    return game.result.scores[seat]


def peer_chips(game, bot, seed, seat, cards):
    state, cards, dice = game.new_initial_state(), iter(cards), Random(f"rival {seed}")
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(next(cards))
        elif state.current_player() == seat:
            state.apply_action(bot.step(state))
        else:
            actions = {leduc_move(state, action): action for action in state.legal_actions()}
            state.apply_action(actions[at_random(actions, dice)])
    return state.returns()[seat]


def peer_bot(seed, iterations, uct):
    """It takes its most visited move, which is stronger here than its default, a weighted draw."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    final = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, evaluator, uct, iterations, final_policy_type=final)


def interval(chips):
    mean, margin = fmean(chips), NormalDist().inv_cdf(0.975) * stdev(chips) / len(chips) ** 0.5
    return mean, mean - margin, mean + margin


def summary(ours, theirs, gaps):
    figures = (("search", ours), ("OpenSpiel", theirs), ("difference", gaps))
    worded = ("{} {:+.2f} ({:+.2f} to {:+.2f})".format(n, *interval(chips)) for n, chips in figures)
    return f"Chips a deal over {len(gaps):,}: {', '.join(worded)}"


@click.command(help=__doc__)
@click.option("--deals", default=5_000, type=click.IntRange(2))
@click.option("--iterations", default=100, type=click.IntRange(1))
@click.option("--seed", "first_seed", default=FIRST_SEED)
@click.option("--uct", default=UCT)
def main(deals, iterations, first_seed, uct):
    rulebook, peer = load("leduc-poker"), pyspiel.load_game("leduc_poker")
    bot, ours, theirs, gaps = peer_bot(first_seed, iterations, uct), [], [], []
    for seed in range(first_seed, first_seed + deals):
        deal = seed, seed % 2, Random(seed).sample(LEDUC_DECK, 3)
        ours.append(our_chips(rulebook, f"search:{iterations}", *deal))
        theirs.append(peer_chips(peer, bot, *deal))
        gaps.append(ours[-1] - theirs[-1])
        if len(gaps) % REPORT_EVERY == 0 and len(gaps) < deals:
            print(f"  {summary(ours, theirs, gaps)}", flush=True)
    met = interval(gaps)[1] >= TARGET
    print(f"{summary(ours, theirs, gaps)}. Target {TARGET}: {'met' if met else 'MISSED'}")
    sys.exit(int(not met))


if __name__ == "__main__":
    main()
