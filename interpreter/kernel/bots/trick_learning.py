"""Learns the odds of `Tricks` by policy gradient, from games in which every seat plays by them."""

from collections.abc import Sequence
from math import sqrt
from typing import Final

from attrs import define

from interpreter.kernel.bots.playouts import PLAYOUT_ARENA, Playout, Playouts, Problem
from interpreter.kernel.bots.tricks import drawn_by
from interpreter.kernel.layout import Layout
from interpreter.kernel.state import OPTIONS, PLAYER
from interpreter.wasm.intrinsics import check_interrupt, reset_arena, use_arena

MAX_WORK: Final = 100_000_000
MAX_GAMES, MAX_LENGTH = 2_000, 200

RATE: Final = 0.4
"""AdaGrad's learning rate. A step multiplies or divides a weight by at most 1 + RATE."""
DAMPING: Final = 10
"""Steps start as if a weight had already had so many, each the size of a typical return."""
FADE: Final = 0.8
"""What a change in the lead counts for, for each change that came between it and the move."""
MAX_WEIGHT: Final = 100.0


@define
class _Move:
    """How the log of its odds grows with each of `cells`, and the leads before it."""

    seat: int
    leads: list[float]
    cells: list[int]
    slopes: list[float]


@define
class _Fit:
    weights: list[float]
    squares: list[float]
    """By feature, the sum of the squares of its gradients."""
    odds: list[float]
    returns: int = 0
    mean_square: float = 0.0


class TrickLearning:
    def __init__(self, layout: Layout, playouts: Playouts) -> None:
        self._layout, self._playouts, self._tricks = layout, playouts, playouts.tricks
        self._seats = len(layout.seats)

    def learn(self, problem: Problem) -> None:
        """Sets the `pile` and the `odds` of the problem's priors."""
        count, priors = self._tricks.feature_count, problem.priors
        fit = _Fit([1.0] * count, [0.0] * count, [1.0] * self._tricks.size)
        priors.odds, problem.work = fit.odds, 0
        outer = use_arena(PLAYOUT_ARENA)
        for _ in range(MAX_GAMES):
            if problem.work > MAX_WORK:
                break
            reset_arena(PLAYOUT_ARENA)
            check_interrupt()
            playout = self._playouts.new_game(self._layout, problem)
            self._step(fit, self._gradient(fit, playout, self._play(playout)))
        use_arena(outer)

    def _play(self, playout: Playout) -> list[_Move]:
        playouts, problem, state = self._playouts, playout.problem, playout.state
        moves: list[_Move] = []
        leads = [0.0] * self._seats
        for _ in range(MAX_LENGTH):
            if (ask := playout.ask) is None or problem.work > 2 * MAX_WORK:
                break
            if len(ask[OPTIONS]) == 1 or not playouts.is_ordering(playout):
                playouts.answer(playout, problem.stream.randrange(len(ask[OPTIONS])))
                continue
            pile = playouts.pile(playout)
            cells = self._tricks.cells(state, ask, pile)
            odds = playouts.odds(playout, cells)
            index = drawn_by(odds, problem.roll())
            if not pile or not moves:
                leads = playouts.leads(playout, problem, leads)
            moves.append(move := _Move(ask[PLAYER], leads, [], []))
            for option, cell in enumerate(cells):
                if cell >= 0:
                    move.cells.append(cell)
                    move.cells += [self._tricks.beside(state, cell, card) for card in pile]
                    move.slopes += [int(option == index) - odds[option]] * (1 + len(pile))
            card = playouts.card_of(playout, index)
            playouts.answer(playout, index)
            if problem.priors.pile < 0 and card is not None:
                problem.priors.pile = min(state.place[card], len(self._layout.kinds) - 1)
        return moves

    def _gradient(self, fit: _Fit, playout: Playout, moves: Sequence[_Move]) -> list[float]:
        """The policy gradient of one game, by feature."""
        playouts, problem = self._playouts, playout.problem
        gradient = [0.0] * len(fit.weights)
        after = playouts.leads(playout, problem, moves[-1].leads if moves else [0.0])
        prize = problem.priors.prize or 1.0
        ends = [0.0] * self._seats
        for seat in range(self._seats):
            ends[seat] = playouts.outcome(playout, problem, seat) * prize
        for move in reversed(moves):
            if any(lead != after[seat] for seat, lead in enumerate(move.leads)):
                for seat in range(self._seats):
                    ends[seat] = FADE * ends[seat] + after[seat] - move.leads[seat]
            after, gain = move.leads, ends[move.seat]
            fit.returns += 1
            fit.mean_square += (gain * gain - fit.mean_square) / fit.returns
            for index, cell in enumerate(move.cells):
                for feature in self._tricks.features[cell]:
                    gradient[feature] += gain * move.slopes[index]
        return gradient

    def _step(self, fit: _Fit, gradient: Sequence[float]) -> None:
        for feature, slope in enumerate(gradient):
            if slope != 0:
                fit.squares[feature] += slope * slope
                step = RATE * slope / sqrt(fit.squares[feature] + DAMPING * fit.mean_square)
                weight = fit.weights[feature] * (1 + step if step > 0 else 1 / (1 - step))
                fit.weights[feature] = min(max(weight, 1 / MAX_WEIGHT), MAX_WEIGHT)
        for cell, features in enumerate(self._tricks.features):
            fit.odds[cell] = 1.0
            for feature in features:
                fit.odds[cell] *= fit.weights[feature]
