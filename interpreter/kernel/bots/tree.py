"""Information-set Monte Carlo tree search.

Each seat has a tree of its own, which branches on another's answer only if that answer was open.
So no seat in a playout can reply to a secret choice.
"""

from collections.abc import Sequence
from typing import Final

from attrs import define

from interpreter.kernel.bots.evaluation import Term
from interpreter.kernel.bots.option_keys import mixed
from interpreter.kernel.bots.playouts import SEARCH_ARENA, Playout, Playouts, Problem
from interpreter.kernel.bots.policy import MAX_NODES, Tally, Tree
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE
from interpreter.wasm.intrinsics import use_arena

LONGEST: Final = 120
"""A playout goes on past its horizon while the scoring has not moved, since some games score only
at the end, and likewise until a hint has first been seen to move. It is always cut here."""

# A lead counts for less the more moves it took to come about, since those moves were guesses. A
# node takes the far view. A move value, which is used in other positions, takes mostly the near.
FAR, NEAR, OUTCOME_FADE = 0.9, 0.6, 0.97
FAR_SHARE_OF_MOVE_VALUES: Final = 0.25

RANDOM_SHARE: Final = 0.3
"""How often a rival moves at random in a game for stakes. Otherwise it plays its holding as was
learnt in self-play. The seat's own cards are the same in every deal, so a rival who learnt from the
playouts would bet as if they lay face up."""

_UNSEEN: Final = -2
"""The key of an answer that a seat could not see."""
_OTHERS: Final = -1
"""In place of a seat, for a run of moves at ordering sites, from which nothing is learnt."""


@define
class Ending:
    """For the searching seat. `won` is None for a playout that was cut.

    `growth` is what the evaluation expects to follow. It `wins_at_once` if no other seat had a say,
    and `loses_at_once` if the first answer lost.
    """

    gain: float
    growth: float
    outcome: float
    won: bool | None
    wins_at_once: bool = False
    loses_at_once: bool = False


@define
class _Step:
    """An answer in a playout. `after` stays None in the middle of a pick of several steps."""

    seat: int
    move: int
    before: list[float]
    after: list[float] | None = None
    node: Tally | None = None


class TreeSearch:
    def __init__(self, playouts: Playouts) -> None:
        self._playouts = playouts
        self._seats, self._has_hint = playouts.standings.seats, playouts.standings.has_hint

    def new_tree(self, horizon: int, prize: float, is_quick: bool) -> Tree:
        roots = [Tally(seat) for seat in range(self._seats)]
        return Tree(roots, Tally(0), horizon, prize, is_quick)

    def try_out(
        self, problem: Problem, tree: Tree, deal: Playout, index: int, rolls: Sequence[float]
    ) -> Ending:
        """Runs one playout, whose ending lasts until the next.

        Every first choice gets the same random numbers, so that luck cancels out.
        """
        playouts, own = self._playouts, problem.seat
        playout = playouts.begin(deal)
        nodes: list[Tally | None] = list(tree.roots)
        outside: list[Tally | None] = [None] * self._seats
        leads = start = playouts.leads(playout, problem, [0.0] * self._seats)
        horizon = LONGEST if problem.priors.for_stakes else tree.horizon
        steps: list[_Step] = []
        count = 0
        while count < LONGEST and (ask := playout.ask) is not None:
            if steps and len(ask[OPTIONS]) == 1:
                playouts.answer(playout, 0)
                count += 1
                continue
            is_ordering = len(steps) > 0 and not tree.is_quick and playouts.is_ordering(playout)
            if steps and not ask[PATH] and (count >= horizon or not is_ordering):
                leads = steps[-1].after = playouts.leads(playout, problem, leads)
                if count >= horizon and (_differ(leads, start) or (self._has_hint and tree.swing)):
                    break
            if is_ordering:
                steps.append(_Step(_OTHERS, 0, leads))
                count += playouts.play_orderings(playout, rolls, LONGEST - count)
                nodes = outside
            else:
                roll, first = rolls[len(steps) % len(rolls)], -1 if steps else index
                steps.append(self._step(problem, tree, playout, nodes, leads, first, roll))
                count += 1
        if steps and steps[-1].after is None:
            leads = steps[-1].after = playouts.leads(playout, problem, leads)
        tree.swing = max(tree.swing, abs(leads[own] - start[own]))
        terms = playouts.terms(playout)
        for seat in range(self._seats):
            if seat != own and any(n.seat == seat for n in steps):
                self._credit(problem, tree, playout, steps, seat, leads[seat], terms)
        ending = self._credit(problem, tree, playout, steps, own, leads[own], terms)
        ending.gain -= start[own]
        if (result := playout.state.result) is not None:
            ending.won = own in result.winners
            is_alone = all(step.seat == own for step in steps)
            outcome = playouts.outcome(playout, problem, own)
            ending.wins_at_once = is_alone and outcome == 1
            ending.loses_at_once = len(steps) == 1 and outcome == -1
        tree.typical.add(abs(ending.gain + ending.growth + ending.outcome * tree.prize()))
        playouts.end()
        return ending

    def _step(
        self,
        problem: Problem,
        tree: Tree,
        playout: Playout,
        nodes: list[Tally | None],
        leads: list[float],
        index: int,
        roll: float,
    ) -> _Step:
        """Answers, by the policy if `index` is negative, and moves each seat down its tree.

        A seat that adds a node then leaves its tree.
        """
        assert playout.ask is not None
        seat = playout.ask[PLAYER]
        asked, own = mixed(seat, playout.ask[SITE]), nodes[seat]
        keys = self._playouts.keys(playout, problem)
        moves = [mixed(asked, key) for key in keys]
        if index < 0:
            priors = [problem.priors.advantages[n] for n in self._playouts.slots(playout, keys)]
            if seat != problem.seat and self._playouts.is_bluffing_game(problem):
                index = _by_priors(priors, roll)
            elif own is None:
                index = tree.by_value(moves, priors, roll)
            else:
                index = tree.by_bound(own, moves, priors, roll)
        step = _Step(seat, moves[min(index, len(moves) - 1)], leads)
        is_open = self._playouts.answer_openly(playout, min(index, len(moves) - 1))
        for observer, node in enumerate(nodes):
            if node is None:
                continue
            observed = step.move if is_open or observer == seat else mixed(asked, _UNSEEN)
            child = nodes[observer] = tree.nodes.get(key := mixed(node.number, observed))
            if child is None and len(tree.nodes) < MAX_NODES:
                child = tree.nodes[key] = _lasting_tally(self._seats + len(tree.nodes))
                node.children += 1
            if observer == seat:
                step.node = child
        return step

    def _credit(
        self,
        problem: Problem,
        tree: Tree,
        playout: Playout,
        steps: Sequence[_Step],
        seat: int,
        lead: float,
        terms: Sequence[Term],
    ) -> Ending:
        """Tallies what followed each answer of a seat. Gives its far lead and outcome."""
        # A stake that is on the table is not yet lost, so with stakes only the end counts.
        far_fade, near_fade = (1.0, 1.0) if problem.priors.for_stakes else (FAR, NEAR)
        far, near, prize = lead, lead, tree.prize()
        growth = self._playouts.evaluation.growth(terms, problem.priors.weights, seat)
        far_outcome = near_outcome = self._playouts.outcome(playout, problem, seat)
        for step in reversed(steps):
            if step.after is not None:
                now = step.after[seat]
                if _differ(step.after, step.before):
                    far = now + far_fade * (far - now)
                near = now + near_fade * (near - now)
                far_outcome, near_outcome = far_outcome * OUTCOME_FADE, near_outcome * near_fade
            if step.seat == seat:
                far_gain = far + growth + far_outcome * prize - step.before[seat]
                near_gain = near + near_outcome * prize - step.before[seat]
                if step.node is not None:
                    step.node.add(far_gain)
                if (known := tree.move_values.get(step.move)) is None:
                    known = tree.move_values[step.move] = _lasting_tally(0)
                known.add(near_gain + FAR_SHARE_OF_MOVE_VALUES * (far_gain - near_gain))
        return Ending(far, growth, far_outcome, None)


def _by_priors(priors: Sequence[float], roll: float) -> int:
    if roll < RANDOM_SHARE:
        return int(roll / RANDOM_SHARE * len(priors))
    best = 0
    for index, prior in enumerate(priors):
        if prior > priors[best]:
            best = index
    return best


def _lasting_tally(number: int) -> Tally:
    """One that outlasts the playout."""
    outer = use_arena(SEARCH_ARENA)
    tally = Tally(number)
    use_arena(outer)
    return tally


def _differ(leads: Sequence[float], others: Sequence[float]) -> bool:
    return any(lead != others[seat] for seat, lead in enumerate(leads))
