"""Finds the sites at which a seat only picks the order of its moves, as when it plays to tricks.

Each move there is made once, sooner or later, so what a move gains on average says little about
when to make it. A playout that went by it would put off all that costs anything.
"""

from typing import Final

from interpreter.kernel.bots.option_keys import mixed
from interpreter.kernel.bots.playouts import PLAYOUT_ARENA, Playouts, Problem
from interpreter.kernel.driver import MAIN
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import OPTIONS, PLAYER, SITE
from interpreter.wasm.intrinsics import check_interrupt, reset_arena, use_arena

GAMES, MAX_LENGTH = 6, 200
MIN_MOVES: Final = 3
"""Of one seat at a site, before it is said to have run out of them."""


def ordering_sites(playouts: Playouts, layout: Layout, problem: Problem) -> list[bool]:
    """By site, whether in a few random games most seats that were asked used up their moves."""
    votes = [0] * playouts.sites
    outer = use_arena(PLAYOUT_ARENA)
    for _ in range(GAMES):
        reset_arena(PLAYOUT_ARENA)
        check_interrupt()
        _vote(playouts, layout, problem, votes)
    use_arena(outer)
    return [each > 0 for each in votes]


def _vote(playouts: Playouts, layout: Layout, problem: Problem, votes: list[int]) -> None:
    """A seat adds 1 if it comes to have made each move on offer just once, and else takes 1 off."""
    playout, seats = playouts.new_game(layout, problem), playouts.standings.seats
    sites = playouts.sites
    made, waiting = [0] * (sites * seats), [0] * (sites * seats)
    is_open = [True] * (sites * seats)
    was_made: dict[int, bool] = {}
    for _ in range(MAX_LENGTH):
        if (ask := playout.ask) is None:
            break
        asked, index = ask[SITE] * seats + ask[PLAYER], problem.stream.randrange(len(ask[OPTIONS]))
        if is_open[asked] and playout.branch == MAIN:
            moves = [mixed(asked, key) for key in playouts.keys(playout, problem)]
            for move in moves:
                if move not in was_made:
                    was_made[move] = False
                    waiting[asked] += 1
                elif was_made[move]:
                    is_open[asked] = False
            was_made[moves[index]] = True
            votes[ask[SITE]] -= int(made[asked] == 0)
            made[asked] += 1
            waiting[asked] -= 1
            if is_open[asked] and waiting[asked] == 0 and made[asked] >= MIN_MOVES:
                is_open[asked] = False
                votes[ask[SITE]] += 2
        playouts.answer(playout, index)
