"""Plays `search` against the weaker bots, prints how it did, and fails if a target is missed.

    python -m tests.benchmarks.strength [GAME...] [--against BOT] [--bot BOT] [--games N] [--seed N]

Each deal is played twice, with the seats swapped. The figures so far are printed as it goes, so a
run that is stopped is not lost. For ten times the budget, pass `--bot search:1000`.
"""

import sys
import time
from collections import Counter

import click
from scipy.stats import binomtest

from interpreter import load
from interpreter.bots import Bots

GAMES = {
    "substances": ("substances", None),
    "chroniques": ("chroniques", None),
    "athanor": ("athanor", "quick"),
    "combat-simple": ("maudit-halloween", "combat_simple"),
}
TARGETS = {
    "random": ("at least 80%", lambda share, low: share >= 0.8),
    "greedy": ("an interval above 50%", lambda share, low: low > 0.5),
}
FIRST_SEED = 1_000_000
"""The bots were tuned on seeds below 10,000."""
REPORT_EVERY = 20


def play(game, seats, tally, seat):
    bots = Bots(seats, game.seed)
    while (decision := game.decision) is not None:
        started = time.process_time()
        choice = bots.choose(game, decision)
        if len(decision.choices) > 1:
            whose = "own" if decision.player == seat else "rival"
            tally[f"{whose} seconds"] += time.process_time() - started
            tally[f"{whose} decisions"] += 1
        game.choose(choice)
    winners = game.result.winners
    tally["drawn" if len(winners) != 1 else "won" if winners == (seat,) else "lost"] += 1


def share_won(tally):
    """Of the decided games, with Wilson's 95% interval."""
    if not (decided := tally["won"] + tally["lost"]):
        return 0, 0, 1
    return tally["won"] / decided, *binomtest(tally["won"], decided).proportion_ci(method="wilson")


def summary(tally):
    share, low, high = share_won(tally)
    own, rival = (1e3 * tally[f"{n} seconds"] / tally[f"{n} decisions"] for n in ("own", "rival"))
    return (
        f"won {tally['won']}, lost {tally['lost']}, drew {tally['drawn']}: {share:.1%} "
        f"({low:.1%} to {high:.1%}); {own:.1f} ms a decision against {rival:.1f}"
    )


def match(name, bot, rival, games, first_seed):
    """Whether the target is met."""
    path, preset = GAMES[name]
    rulebook, tally, title = load(path), Counter(), f"{name}, {bot} against {rival}"
    for number in range(games):
        deal, seat = divmod(number, 2)
        game = rulebook.start(players=2, preset=preset, seed=first_seed + deal)
        play(game, (rival, bot) if seat else (bot, rival), tally, seat)
        if (number + 1) % REPORT_EVERY == 0 and number + 1 < games:
            print(f"  {title}, {number + 1} of {games}: {summary(tally)}", flush=True)
    target, is_met = TARGETS[rival]
    met = is_met(*share_won(tally)[:2])
    print(f"{title}: {summary(tally)}. Target {target}: {'met' if met else 'MISSED'}", flush=True)
    return met


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--against", "rivals", multiple=True, type=click.Choice(list(TARGETS)))
@click.option("--bot", default="search")
@click.option("--games", default=200, type=click.IntRange(2))
@click.option("--seed", default=FIRST_SEED)
def main(names, rivals, bot, games, seed):
    met = [match(n, bot, rival, games, seed) for n in names or GAMES for rival in rivals or TARGETS]
    sys.exit(int(not all(met)))


if __name__ == "__main__":
    main()
