"""Plays games of a rulebook between bots, under one set of settings."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import cycle, islice
from typing import NamedTuple

from dsl import Settings, typed
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.bots import RANDOM, Bots
from interpreter.bots.seating import strategy_of
from interpreter.compiler.passes.rounds import Round, round_of
from interpreter.engine.aims import is_co_operative
from interpreter.engine.backends import Backend
from interpreter.engine.machine import Machine
from interpreter.engine.measures import Measured
from interpreter.kernel.batches import Request
from interpreter.kernel.entries import Contests, Entries
from interpreter.lab.invariants import check_invariants
from interpreter.records.faults import PlayFault

MAX_DECISIONS = 1_000_000
ONE_LOSER_GAMES, ONE_LOSER_DECISIONS = 12, 500
_DERIVED = "sides", "shares_wins", "round"
SMALL_JOB = 5_000
"""Decisions that Python makes in less time than it takes to compile a module."""
SHORT_JOB = 2.0
"""Seconds, too few to spend on compiling modules."""


class GameOutcome(NamedTuple):
    """How one game ended. `winners` is None if a `fault` or the cap on decisions stopped it."""

    seed: int
    decisions: int
    winners: tuple[int, ...] | None = None
    scores: tuple[int, ...] = ()
    fault: PlayFault | None = None
    measures: tuple[Measured, ...] = ()


def rotated(seats: Sequence[str], game: int) -> tuple[str, ...]:
    """The bots of the game of that number, by seat. Each game moves every bot on by one seat."""
    return tuple(seats[(seat - game) % len(seats)] for seat in range(len(seats)))


def distinct_bots(seats: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(seats or [RANDOM]))


def sides_of(machine: Machine) -> tuple[int, ...]:
    """The side of each seat. In a co-operative game, all seats are on side 0."""
    seats = machine.layout.seats
    if is_co_operative(machine.program):
        return (0,) * len(seats)
    return tuple(map(machine.layout.team_of, seats))


def names_several_winners(program: typed.Program) -> bool:
    """Whether a rule picks out several winners, as where one player loses, and they are no tie."""
    if program.sides is not None:
        return True
    for node in typed.walk(*program.routines, *program.hooks):
        match node.winners if isinstance(node, typed.EndGame) else None:
            case typed.Query(over=typed.Over.WHERE) | typed.Operation(op=typed.Op.WITHOUT):
                return True
            case typed.Operation(op=typed.Op.RIVALS) if not program.teams:
                return True
            case typed.Read() | typed.ReadTrack() | typed.CallValue():
                return True
    return False


def is_draw(winners: Sequence[int], sides: Sequence[int], shares_wins: bool) -> bool:
    won = len({sides[seat] for seat in winners})
    return won > 1 and (not shares_wins or won == len(set(sides)))


class Match:
    """A rulebook under one set of settings, with a bot named for each seat.

    Fewer `seats` than players are repeated, and none are random. With no `backend`, the usual one
    plays. With a `cut`, a game ends after so many of its `round`, or with none, so many decisions.
    Raises RulebookError if the rules have an error under those settings.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        settings: Settings,
        seats: Sequence[str] = (),
        max_decisions: int = MAX_DECISIONS,
        backend: Backend | None = None,
        cut: int = 0,
    ) -> None:
        self.cut = cut
        self.rulebook = rulebook
        self.settings = settings
        self.seats = tuple(islice(cycle(seats or [RANDOM]), settings.players))
        self.is_random = set(self.seats) == {RANDOM}
        self.max_decisions = max_decisions
        self.backend = backend
        self.machine = rulebook.machine(settings)

    def __reduce__(self) -> tuple[type["Match"], tuple[object, ...]]:
        limits = self.max_decisions, self.backend, self.cut
        return Match, (self.rulebook, self.settings, self.seats, *limits)

    @cached_property
    def sides(self) -> tuple[int, ...]:
        return sides_of(self.machine)

    @cached_property
    def shares_wins(self) -> bool:
        """Whether several rivals win together, as where one player loses, and that is no draw."""
        if len(set(self.sides)) < 3:
            return False
        return names_several_winners(self.machine.program) or self._has_one_loser()

    @property
    def most_winners(self) -> int:
        """The most teams, or seats with none, that can win together with no draw."""
        sides = len(set(self.sides))
        return len(self.seats) if sides == 1 else sides - 1 if self.shares_wins else 1

    def _has_one_loser(self) -> bool:
        """Whether all sides but one tie for first in each of a few random games."""
        for number in range(ONE_LOSER_GAMES):
            request = Request(0, number, number + 1, ONE_LOSER_DECISIONS)
            batch = self.machine.kernel.call(self.backend, Entries.play_batch, request)
            won = {self.sides[seat] for winners in batch.winners for seat in winners}
            if len(won) != len(set(self.sides)) - 1:
                return False
        return True

    @cached_property
    def round(self) -> Round | None:
        return round_of(self.machine.program)

    def rotations(self) -> list["Match"]:
        """One match for each rotation of the bots. Game `n` uses match `n` modulo their number."""
        turns = range(len(self.seats) if len(set(self.seats)) > 1 else 1)
        return [self.varied(rotated(self.seats, turn)) for turn in turns]

    def varied(
        self, seats: Sequence[str] = (), cap: int | None = None, backend: Backend | None = None
    ) -> "Match":
        """The same match, but for what is given. `cap` can only lower the most decisions."""
        cap = self.max_decisions if cap is None else min(cap, self.max_decisions)
        seats, backend = seats or self.seats, backend or self.backend
        other = Match(self.rulebook, self.settings, seats, cap, backend, self.cut)
        # Finding these walks the whole rulebook, or plays games.
        vars(other).update({key: vars(self)[key] for key in _DERIVED if key in vars(self)})
        return other

    def cut_after(self, rounds: int) -> "Match":
        """The same match with that cut. With 0, its games are whole."""
        other = self.varied()
        other.cut = rounds
        return other

    def sized_for(self, games: int | None, seconds: float = 0) -> "Match":
        """The same match, in Python if it has no back end and the job is too small for a module.

        The job is so many `games`, or else lasts so many `seconds`.
        """
        if self.backend is not None:
            return self
        if games is None:
            return self.varied(backend=Backend.PYTHON) if seconds < SHORT_JOB else self
        if not self.is_random or (cap := SMALL_JOB // games) < 2:
            return self
        trial = self.machine.kernel.call(Backend.PYTHON, Entries.play_batch, Request(0, 0, 1, cap))
        is_small = trial.decisions[0] < cap or self.max_decisions <= cap
        return self.varied(backend=Backend.PYTHON) if is_small else self

    @cached_property
    def entries(self) -> type[Entries]:
        """What plays its batches. If that is Entries and bots think, they do so with a trace."""
        needs_trace = self.machine.compiled.needs_trace or None in map(strategy_of, self.seats)
        return Entries if self.is_random or needs_trace else Contests

    @property
    def frees_gil(self) -> bool:
        """Whether its games are played whole in a module, which is compiled to find that out."""
        is_whole = self.is_random or self.entries is Contests
        return is_whole and self.machine.kernel.backend(self.backend, self.entries) is Backend.WASM

    def is_cut(self, game: Game, decisions: int) -> bool:
        """Whether that game, after so many decisions, has reached the cut."""
        if not self.cut:
            return False
        return self.cut <= (game._session.state.rounds - 1 if self.round else decisions)

    def play_move_by_move(
        self, seed: int, on_choice: Callable[[int], None] | None = None
    ) -> GameOutcome:
        """Plays one game through the public API, and checks the invariants after each move.

        `on_choice` gets the index of each choice before it is made, and may raise.
        """
        settings, bots, decisions = self.settings, Bots(self.seats, seed, self.backend), 0
        try:
            setup = settings.players, settings.preset, settings.options
            game = self.rulebook.start(*setup, seed, decks=settings.decks)
            check_invariants(game)
            while (decision := game.decision) and decisions < self.max_decisions:
                index = bots.choose(game, decision)
                if on_choice is not None:
                    on_choice(index)
                game.choose(index)
                decisions += 1
                check_invariants(game)
                if self.is_cut(game, decisions):
                    break
        except PlayFault as fault:
            return GameOutcome(seed, decisions, fault=fault.with_traceback(None))
        if (result := game.result) is None:
            return GameOutcome(seed, decisions)
        return GameOutcome(seed, decisions, result.winners, result.scores, None, result.measures)
