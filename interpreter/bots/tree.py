"""Information-set Monte Carlo tree search.

Each seat has a tree of its own, which branches on another's answer only if that answer was open.
So no seat in a playout can reply to a secret choice.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from interpreter.api.playouts import Playout
from interpreter.bots.policy import Habits, Node, Tally, by_bound, by_habit
from interpreter.bots.thinking import Problem
from interpreter.kernel.state import OPTIONS, PATH, PLAYER, SITE

HORIZON = 6
"""A playout is cut after so many answers for each seat. It goes on while the scoring has not moved,
since some games score only at the end, and likewise until a hint has first been seen to move."""
LONGEST = 120
ROLLS = 24

# A lead counts for less the more moves it took to come about, since those moves were guesses. A
# node takes the far view. A habit, which is used in other positions, takes mostly the near one.
FAR, NEAR, FATE_FADE = 0.9, 0.6, 0.97
FAR_SHARE_OF_HABITS = 0.25

BLIND_SHARE = 0.9
"""How often a rival moves at random in a game for stakes. The seat's own cards are the same in
every deal, so a rival who learnt from the playouts would bet as if they lay face up."""

Leads = Sequence[float]


class Ending(NamedTuple):
    """For the searching seat. `won` is None for a playout that was cut. It `wins_at_once` if no
    other seat had a say."""

    gain: float
    fate: float
    won: bool | None
    wins_at_once: bool


class _Step:
    """An answer in a playout. `after` stays None in the middle of a pick of several steps."""

    __slots__ = ("after", "before", "habits", "key", "node", "seat")

    def __init__(self, seat: int, habits: Habits, key: object, before: Leads) -> None:
        self.seat = seat
        self.habits = habits
        self.key = key
        self.before = before
        self.after: Leads | None = None
        self.node: Node | None = None


class Tree:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._roots: defaultdict[int, Node] = defaultdict(Node)
        self._habits: defaultdict[tuple[int, int], Habits] = defaultdict(dict)
        self._typical = Tally()
        self._swing = 0.0
        """The largest change in the seat's lead so far. A win is worth as much again."""

    def worth(self, ending: Ending) -> float:
        return ending.gain + ending.fate * (self._swing or 1)

    def try_out(self, deal: Playout, index: int, rolls: Sequence[float]) -> Ending:
        """One iteration. The same rolls make the same whims, whichever choice comes first."""
        playout, standings = deal.copy(), deal.standings
        seats = range(len(standings.sides))
        nodes = {seat: self._roots[seat] for seat in seats}
        leads = start = deal.leads() or [0] * len(seats)
        horizon = LONGEST if standings.is_for_stakes else HORIZON * max(2, len(seats))
        steps, dice = list[_Step](), cycle(rolls)
        for count in range(LONGEST):
            if (ask := playout.ask) is None:
                break
            if steps and len(ask[OPTIONS]) == 1:
                playout.answer(0)
                continue
            if steps and not ask[PATH]:
                leads = steps[-1].after = playout.leads() or leads
                if count >= horizon and (leads != start or (standings.has_hint and self._swing)):
                    break
            steps.append(self._step(playout, nodes, leads, None if steps else index, next(dice)))
        if steps[-1].after is None:
            leads = steps[-1].after = playout.leads() or leads

        own = self._problem.seat
        self._swing = max(self._swing, abs(leads[own] - start[own]))
        others = {step.seat for step in steps} - {own}
        for seat in others:
            self._credit(playout, steps, seat, leads[seat])
        gain, fate = self._credit(playout, steps, own, leads[own])
        won = None if playout.winners is None else own in playout.winners
        ending = Ending(gain, fate, won, not others and playout.fate(own) == 1)
        self._typical.add(abs(self.worth(ending)))
        return ending

    def _step(
        self, playout: Playout, nodes: dict[int, Node], leads: Leads, index: int | None, roll: float
    ) -> _Step:
        """Answers, and moves each seat down its tree. One that adds a node then leaves `nodes`."""
        assert playout.ask is not None
        site, seat = playout.ask[SITE], playout.ask[PLAYER]
        keys, habits, typical = playout.keys(), self._habits[seat, site], self._typical.mean or 1
        if index is None and seat != self._problem.seat and playout.standings.is_for_stakes:
            index, roll = _blindly(len(keys), roll)
        if index is None and seat in nodes:
            index = by_bound(nodes[seat], (seat, site), habits, keys, roll, typical)
        elif index is None:
            index = by_habit(habits, keys, roll, typical)
        step = _Step(seat, habits, keys[index], leads)
        if not nodes:
            playout.answer(index)
            return step
        is_open = playout.answer_openly(index)
        for observer, node in list(nodes.items()):
            heard = seat, site, step.key if is_open or observer == seat else ...
            if (child := node.children.get(heard)) is None:
                child = node.children[heard] = Node()
                del nodes[observer]
            else:
                nodes[observer] = child
            if observer == seat:
                step.node = child
        return step

    def _credit(
        self, playout: Playout, steps: Sequence[_Step], seat: int, lead: float
    ) -> tuple[float, float]:
        """Tallies what followed each answer of a seat. Gives its gain and fate from the start."""
        # A stake that is on the table is not yet lost, so with stakes only the end counts.
        far_fade, near_fade = (1, 1) if playout.standings.is_for_stakes else (FAR, NEAR)
        far, near, prize = lead, lead, self._swing or 1
        far_fate = near_fate = playout.fate(seat)
        for step in reversed(steps):
            if step.after is not None:
                now = step.after[seat]
                if step.after != step.before:
                    far = now + far_fade * (far - now)
                near = now + near_fade * (near - now)
                far_fate, near_fate = far_fate * FATE_FADE, near_fate * near_fade
            if step.seat == seat:
                far_gain = far + far_fate * prize - step.before[seat]
                near_gain = near + near_fate * prize - step.before[seat]
                if step.node is not None:
                    step.node.add(far_gain)
                if (habit := step.habits.get(step.key)) is None:
                    habit = step.habits[step.key] = Tally()
                habit.add(near_gain + FAR_SHARE_OF_HABITS * (far_gain - near_gain))
        return far - steps[0].before[seat], far_fate


def _blindly(count: int, roll: float) -> tuple[int | None, float]:
    """A random option, or else None and what is left of the roll."""
    if roll < BLIND_SHARE:
        return int(roll / BLIND_SHARE * count), roll
    return None, (roll - BLIND_SHARE) / (1 - BLIND_SHARE)
