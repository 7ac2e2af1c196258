"""Estimates how far each side is ahead, by the `hint` or else the scoring."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress

from dsl import typed
from dsl.limits import MAX_STEPS
from interpreter.compiler.facts import is_switched_off
from interpreter.engine.machine import Machine
from interpreter.engine.session import Session
from interpreter.kernel.chance import Stream
from interpreter.kernel.driver import open_asks
from interpreter.kernel.faults import PLAY_ERRORS, Fault
from interpreter.kernel.state import OPTIONS, State

TIE_BREAK_WEIGHT = 1 / 1024
"""What a point of a tie-break is worth, against a point of the line before it."""


TRIAL_GAMES, MAX_TRIAL_LENGTH = 12, 300
"""The random games, of so many decisions at most, that tell whether a game is for stakes."""


class Standings:
    """Higher is better for everyone, also where the lowest score wins."""

    def __init__(self, machine: Machine) -> None:
        compiled, runtime = machine.compiled, machine.fast.runtime
        layout, scoring, hint = compiled.layout, compiled.program.scoring, compiled.program.hint
        self._runtime = runtime
        self._seats = layout.seats
        self.sides = tuple(map(layout.team_of, layout.seats))
        self._side_count = len(set(self.sides))
        self.is_shared = self._side_count == 1 or _is_alike_for_all(compiled.program)
        """Whether all play for the same figure, as in a solo or co-operative game."""
        self.has_hint = hint is not None
        self.is_for_stakes = hint is None and _is_for_stakes(machine)
        """Whether what one wins the others lose, as with chips."""
        # With stakes the score is the aim. So it is where all share it and nobody can lose.
        self._winning_counts = not self.is_for_stakes and (
            not self.is_shared or _names_winners(compiled.program)
        )
        self._sign = -1 if scoring and scoring.lowest_wins else 1
        self._added = [not line.tie_break for line in (scoring.lines if scoring else ())]
        self._worth: Callable[[State, int], float] = self._score
        if all(self._added):
            score, sign = runtime.names["score"], self._sign
            self._worth = lambda state, seat: sign * score(state, seat)
        if compiled.tables.hint is not None:
            formula = runtime.formulas[compiled.tables.hint]
            self._worth = lambda state, seat: formula(state, (seat,)) or 0

    def leads(self, state: State) -> Sequence[float] | None:
        """By seat. None where the rulebook's figure cannot be worked out yet."""
        state.steps = MAX_STEPS
        try:
            worths = [self._worth(state, seat) for seat in self._seats]
        except PLAY_ERRORS as error:
            self._runtime.excuse(error)
            return None
        if self.is_shared:
            return worths
        if len(worths) == 2:
            leads = [worths[0] - worths[1], worths[1] - worths[0]]
        else:
            leads = self._leads_of_sides(worths, state.alive)
        if state.result is None and len(state.alive) == len(leads):
            return leads
        # Whatever the points say, one who has lost is not ahead, nor one who has won behind.
        return [0 if lead * self.fate(state, seat) < 0 else lead for seat, lead in enumerate(leads)]

    def fate(self, state: State, seat: int) -> float:
        """1 for a win, -1 for a loss or for being out, 0 for an even draw or a game still open."""
        sides, result = self.sides, state.result
        if not self._winning_counts:
            return 0
        if result is None:
            is_out = seat not in state.alive and sides[seat] not in (sides[n] for n in state.alive)
            return -1 if is_out else 0
        if self.is_shared:
            return 1 if seat in result.winners else -1
        if not result.winners:
            return 2 / self._side_count - 1
        return 2 / len({sides[n] for n in result.winners}) - 1 if seat in result.winners else -1

    def _leads_of_sides(self, worths: Sequence[float], alive: Sequence[int]) -> list[float]:
        """A side has the best figure of its players who are still in, as in the scoring.

        It is measured against a rival halfway between the best and the average: the best is the
        one to beat, but may not stay so.
        """
        playing = {self.sides[seat] for seat in alive}
        best: dict[int, float] = {}
        for seat, side in enumerate(self.sides):
            if seat in alive or side not in playing:
                best[side] = max(worths[seat], best.get(side, worths[seat]))
        leads = {}
        for side, own in best.items():
            others = [other for other in best if other != side]
            rivals = [best[other] for other in [n for n in others if n in playing] or others]
            leads[side] = own - (max(rivals) + sum(rivals) / len(rivals)) / 2
        return [leads[side] for side in self.sides]

    def _score(self, state: State, seat: int) -> float:
        cells = self._runtime.names["sheet"](state, seat)
        score: float = sum(filter(None, compress(cells, self._added)))
        weight = 1.0
        for cell, is_added in zip(cells, self._added, strict=True):
            if not is_added:
                weight *= TIE_BREAK_WEIGHT
                score += weight * (cell or 0)
        return self._sign * score


def _is_alike_for_all(program: typed.Program) -> bool:
    """Whether the scoring, or for want of one the hint, gives every player the same figure."""
    scoring, hint = program.scoring, program.hint
    if scoring and (lines := [line for line in scoring.lines if not is_switched_off(line)]):
        return not _reads_me(program, scoring.me, lines)
    return hint is not None and not _reads_me(program, hint.me, [hint.value])


def _reads_me(program: typed.Program, me: typed.Local | None, roots: Iterable[typed.Node]) -> bool:
    """Every value is handed `me`, so what counts is whether its own lines read that."""
    waiting, met = [(me, root) for root in roots], set[int]()
    while waiting:
        me, node = waiting.pop()
        parts: Iterable[typed.Node] = typed.children(node)
        match node:
            case typed.Read() if node.local == me:
                return True
            case typed.CallValue(arguments=(typed.Read(local=given), *others)) if given == me:
                parts = others
                if node.function not in met:
                    met.add(node.function)
                    waiting += [(n.parameters[0], n) for n in _rules_of(program, node.function)]
        waiting += [(me, part) for part in parts]
    return False


def _rules_of(program: typed.Program, value: int) -> list[typed.Function | typed.Modifier]:
    return [program.functions[value], *(n for n in program.modifiers if n.function == value)]


def _names_winners(program: typed.Program) -> bool:
    nodes = typed.walk(*program.routines, *program.hooks)
    return any(isinstance(node, typed.EndGame) and node.winners is not None for node in nodes)


def _is_for_stakes(machine: Machine) -> bool:
    any_won = False
    for seed in range(TRIAL_GAMES):
        dice = Stream(seed)
        try:
            state = Session.start(machine, seed).state
            for _ in range(MAX_TRIAL_LENGTH):
                if state.result is None:
                    branch, ask = open_asks(state)[0]
                    machine.fast.answer(state, branch, dice.below(len(ask[OPTIONS])))
        except Fault:
            return False
        if state.result is None or sum(state.result.scores) != 0:
            return False
        any_won = any_won or any(state.result.scores)
    return any_won
