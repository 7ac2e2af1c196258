"""Whole games between bots, with no log: a batch of a series at a time."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from attrs import define

from interpreter.kernel.bots.priors import Priors
from interpreter.kernel.bots.thinkers import GAME_ARENA, Thinkers
from interpreter.kernel.bots.thinking import Method, Strategy
from interpreter.kernel.chance import BOT, GAME, SERIES, Stream, derive
from interpreter.kernel.counting.bans import Ban, Bans
from interpreter.kernel.counting.counts import BATCH_ARENA, CUT_SHORT, Counts, Unplayed, new_counts
from interpreter.kernel.counting.leads import STAGES, Leaders
from interpreter.kernel.counting.subjects import Subjects
from interpreter.kernel.counting.watching import Watcher, new_watcher
from interpreter.kernel.driver import MAIN, Driver, ask_of, first_open, seen_from
from interpreter.kernel.faults import Cause, Fault
from interpreter.kernel.knowing.knowledge import new_knowledge
from interpreter.kernel.layout import Layout
from interpreter.kernel.outcome import GameOver, Scorer
from interpreter.kernel.state import (
    OPTIONS,
    PLAYER,
    SITE,
    Ask,
    Outcome,
    State,
    Values,
    starting_state,
)
from interpreter.wasm.intrinsics import (
    arena_size,
    check_interrupt,
    compacted,
    reset_arena,
    use_arena,
)

MAX_GARBAGE = 1 << 22
"""In bytes. A game that has used more is compacted, so that a long one fits in a module."""
_ANY_OPTION: Final[Sequence[int]] = ()
MAX_DELAY: Final = 5
"""A game that a ban makes so many times as long is given up."""

# In place of a verdict: the game reached the most decisions allowed, or had a fault.
CAPPED: Final = -1
FAULTED: Final = -2
UNDECIDED: Final = -3
"""A bot had to decide without a secret value, so the game must be played with a trace."""


class Recording(NamedTuple):
    """What a game that people played has beside its answers. A clock is -1 where none was read."""

    seed: int
    branches: Sequence[int]
    clocks: Sequence[int]


class Request(NamedTuple):
    """The games from `start` up to `stop` of the series of that `seed`."""

    seed: int
    start: int
    stop: int
    max_decisions: int
    watched: int = 0
    """The games whose numbers are below this are watched."""
    parts: int = 0
    tried: tuple[int, ...] = ()
    """Faces. A watched game is played again with each banned to the first seat that used it."""
    keeps_holdings: bool = False
    most_winners: int = 1
    """More sides than this share one win between them."""
    strategies: tuple[Strategy, ...] = ()
    """The bots of game 0, which each game moves on by one seat. With none, all are random."""
    priors: Priors | None = None
    moves: Sequence[Sequence[int]] = ()
    """For the first games, the answers that their bots are known to give, or none."""
    cut: int = 0
    """Unless 0, the side that is ahead wins after so many rounds, or with none, decisions."""
    starts: Values = ()
    """As `starting_state` takes them."""
    recording: Recording | None = None
    """Of the one game that is asked for, whose `moves` are all given."""


@define(eq=False)
class Batch:
    """How the games ended, in columns: `scores` has one for each seat."""

    decisions: list[int]
    verdicts: list[int]
    """A place in `winners`, or else CAPPED, FAULTED or UNDECIDED."""
    winners: dict[tuple[int, ...], int]
    firsts: list[int | None]
    """The first seat that was asked alone, once the set-up was over."""
    scores: list[list[int]]
    measures: list[list[int | None]]
    alone: int
    """How many more of the moves were made alone than inside a `together`."""
    counts: Counts
    moves: list[list[int]]
    """The answers of each game, if its bots think."""
    work: list[int]
    """What their thinking cost in each, in about microseconds of a module."""


@define(eq=False)
class Playing:
    """A game under way."""

    state: State
    rngs: list[Stream]
    strategies: Sequence[Strategy]
    """By seat. Empty if all are random."""
    moves: list[int]
    """Those made or still to make, if any bot thinks. After them, the bots choose."""
    work: int = 0
    is_undecided: bool = False
    decisions: int = 0
    first: int | None = None
    alone: int = 0
    has_fault: bool = False
    ban: Ban | None = None


class Matches:
    def __init__(
        self,
        layout: Layout,
        driver: Driver,
        scorer: Scorer,
        leaders: Leaders,
        subjects: Subjects,
        bans: Bans,
        has_rounds: bool,
        thinkers: Thinkers | None,
    ) -> None:
        self._thinkers = thinkers
        self._layout, self._driver, self._scorer = layout, driver, scorer
        self._leaders, self._subjects, self._has_rounds = leaders, subjects, has_rounds
        self._bans = bans
        self._has_places = len(set(scorer.sides)) == len(layout.seats) > 2 and layout.sides is None
        self._has_invariants = bool(layout.program.invariants)

    def play_batch(self, request: Request) -> Batch:
        scores: list[list[int]] = [[] for _ in self._layout.seats]
        measures: list[list[int | None]] = [[] for _ in range(self._scorer.measure_count)]
        counts = new_counts(self._subjects.count if request.watched else 0, request.parts)
        counts.keeps_holdings = request.keeps_holdings
        batch = Batch([], [], {}, [], scores, measures, 0, counts, [], [])
        is_undecided = False  # The caller will then ask again, so nothing need be watched.
        for number in range(request.start, request.stop):
            use_arena(GAME_ARENA)
            reset_arena(GAME_ARENA)
            index = number - request.start
            moves = request.moves[index] if index < len(request.moves) else ()
            game = self._played(request, number, moves, None)
            self._add(batch, game)
            is_undecided = is_undecided or game.is_undecided
            # Its length and its winners are known now, so the second time it can be cut in stages.
            is_over = game.state.result is not None and not game.has_fault
            if number < request.watched and is_over and not is_undecided:
                moves = batch.moves[index] if request.strategies else ()
                self._watch(request, number, moves, game.decisions, counts)
        return batch

    def _begin(self, request: Request, seed: int, number: int, moves: Sequence[int]) -> Playing:
        bots = request.strategies
        if request.recording is not None:
            seed = request.recording.seed
        rngs = [Stream(derive(seed, BOT, seat)) for seat in self._layout.seats]
        state = starting_state(self._layout, derive(seed, GAME), request.starts)
        strategies = [bots[(seat - number) % len(bots)] for seat in range(len(bots))]
        return Playing(state, rngs, strategies, list(moves))

    def _played(
        self, request: Request, number: int, moves: Sequence[int], ban: Ban | None
    ) -> Playing:
        game = self._begin(request, derive(request.seed, SERIES, number), number, moves)
        game.ban = ban
        if self._thinkers is not None and game.strategies and (ban is not None or not moves):
            game.state.knowledge = new_knowledge(len(self._layout.seats))
        try:
            self._driver.start(game.state)
            is_scripted = len(moves) > 0 or request.recording is not None or ban is not None
            if not is_scripted and not game.strategies and not request.cut:
                game = self._at_random(game, request.max_decisions)
            while self._goes_on(game, request.max_decisions):
                game = self._answer(game, request)
                if request.cut:
                    self._judge(game, request)
        except Fault:
            game.has_fault = True
        return game

    def _at_random(self, game: Playing, max_decisions: int) -> Playing:
        """The commonest games, in a faster loop of their own. It leaves a long one to `_answer`."""
        state, rngs = game.state, game.rngs
        while self._goes_on(game, max_decisions) and arena_size() <= MAX_GARBAGE:
            ask = ask_of(state, branch := first_open(state) if self._driver.has_forks else MAIN)
            self._note_mover(game, branch, ask)
            self._driver.answer(state, branch, rngs[ask[PLAYER]].randrange(len(ask[OPTIONS])))
            game.decisions += 1
            check_interrupt()
        return game

    def _note_mover(self, game: Playing, branch: int, ask: Ask) -> None:
        if self._subjects.is_move[ask[SITE]]:
            game.alone += 1 if branch == MAIN else -1
            if branch == MAIN and game.first is None:
                game.first = ask[PLAYER]

    def _judge(self, game: Playing, request: Request) -> None:
        """Ends a game that is to be cut short here. Raises Fault if it cannot be scored yet."""
        state = game.state
        done = state.rounds - 1 if self._has_rounds else game.decisions
        if 0 < request.cut <= done and state.result is None:
            self._scorer.finish(
                state, GameOver(self._ahead(state) or state.contenders(), None, CUT_SHORT)
            )

    def _goes_on(self, game: Playing, max_decisions: int) -> bool:
        if self._has_invariants and not self._scorer.invariants_hold(game.state):
            raise Fault(Cause.BROKEN_ALWAYS, ("",))
        return (
            game.state.result is None and game.decisions < max_decisions and not game.is_undecided
        )

    def _answer(self, game: Playing, request: Request) -> Playing:
        """Makes the next move. Only the result may be used: the game may have been compacted."""
        state = game.state
        branch, recording = first_open(state), request.recording
        if recording is not None:  # People answer a `together` in any order, and take real time.
            branch = recording.branches[game.decisions]
            if recording.clocks[game.decisions] >= 0:
                state.clock, state.timed = recording.clocks[game.decisions], True
        ask = ask_of(state, branch)
        seat = ask[PLAYER]
        ban, allowed = game.ban, _ANY_OPTION
        if ban is not None and ban.seat == seat and game.decisions >= ban.decision:
            allowed = self._bans.allowed(seen_from(state, branch), ask, ban.face)
        if game.decisions < len(game.moves):
            index = game.moves[game.decisions]
            if ban is not None:  # With the same draws, the two games differ by the ban alone.
                game.rngs[seat].bits()
        elif self._thinkers is not None and state.knowledge is not None:
            assert request.priors is not None
            strategy, stream = game.strategies[seat], game.rngs[seat]
            move = self._thinkers.choose(state, ask, strategy, request.priors, stream, allowed)
            if move is None:
                game.is_undecided = True
                return game
            index = move.option
            game.moves.append(index)
            game.work += move.work
        else:
            index = game.rngs[seat].randrange(len(ask[OPTIONS]))
        if allowed and index not in allowed:
            index = allowed[game.rngs[seat].randrange(len(allowed))]
        self._note_mover(game, branch, ask)
        watcher: Watcher | None = state.watcher
        if watcher is not None:
            is_random = not game.strategies or game.strategies[seat].method is Method.RANDOM
            watcher.decide(seen_from(state, branch), ask, index, is_random)
            if watcher.untried:
                watcher.note_use(self._bans, seen_from(state, branch), ask, index)
        self._driver.answer(state, branch, index)
        game.decisions += 1
        check_interrupt()
        return compacted(game) if arena_size() > MAX_GARBAGE else game

    def _add(self, batch: Batch, game: Playing) -> None:
        result = None if game.has_fault else game.state.result
        verdict = FAULTED if game.has_fault else UNDECIDED if game.is_undecided else CAPPED
        measures: list[int | None] = []
        if result is not None:
            verdict = _verdict(batch, result.winners)
            measures = self._scorer.measures(game.state)
        batch.decisions.append(game.decisions)
        batch.verdicts.append(verdict)
        batch.firsts.append(game.first)
        if game.strategies:
            batch.work.append(game.work)
            use_arena(BATCH_ARENA)
            batch.moves.append(game.moves.copy())
            use_arena(GAME_ARENA)
        batch.alone += game.alone
        for seat, scores in enumerate(batch.scores):
            scores.append(0 if result is None else result.scores[seat])
        for number, values in enumerate(batch.measures):
            values.append(measures[number] if measures else None)

    def _ahead(self, state: State) -> tuple[int, ...]:
        """The seats of the side that is ahead by the scoring, or else by the hint."""
        leader: int | None = None
        for way in self._leaders.ways:
            if leader is None:
                leader = self._leaders.leader(state, way)
        return tuple(
            [seat for seat, side in enumerate(self._scorer.sides_in(state)) if side == leader]
        )

    def _watch(
        self, request: Request, number: int, moves: Sequence[int], length: int, counts: Counts
    ) -> None:
        """Plays a game that finished once more, and adds what happens in it to `counts`."""
        reset_arena(GAME_ARENA)
        game = self._begin(request, derive(request.seed, SERIES, number), number, moves)
        seats = len(self._layout.seats)
        game.state.watcher = new_watcher(
            self._subjects.plan, counts, game.state, seats, request.tried
        )
        self._driver.start(game.state)
        stage = 1
        while True:
            watcher: Watcher = game.state.watcher
            watcher.follow_traits(game.state)
            watcher.dealing.pause(game.state)
            passed = stage
            while stage < STAGES and length * stage // STAGES == game.decisions:
                stage += 1
            for way in self._leaders.ways:
                if stage > passed:
                    leader = self._leaders.leader(game.state, way)
                    watcher.leaders[way].extend([leader] * (stage - passed))
            if game.state.result is not None:
                self._count(game.state, game.state.result, number, request)
                self._try_bans(request, number, moves, game)
                return
            game = self._answer(game, request)
            self._judge(game, request)

    def _count(self, state: State, result: Outcome, number: int, request: Request) -> None:
        watcher: Watcher = state.watcher
        sides = self._winning_sides(state, result)
        for way in self._leaders.ways:
            watcher.counts.leads[way].add(watcher.leaders[way], sides)
        if self._has_places:
            watcher.counts.add_places(self._scorer.ranks(state, result))
        watcher.finish(state, number, self._wins(state, result, request))

    def _winning_sides(self, state: State, result: Outcome) -> list[int]:
        sides = self._scorer.sides_in(state)
        return list(dict.fromkeys([sides[seat] for seat in result.winners]))

    def _wins(self, state: State, result: Outcome, request: Request) -> list[float]:
        """Each seat's share of the win."""
        sides = len(self._winning_sides(state, result))
        share = 1 / sides if sides > request.most_winners else 1.0
        return [share if seat in result.winners else 0.0 for seat in self._layout.seats]

    def _try_bans(self, request: Request, number: int, moves: Sequence[int], game: Playing) -> None:
        """Plays a watched game again under each of its bans, and counts what the seat lost."""
        watcher: Watcher = game.state.watcher
        counts, result = watcher.counts, game.state.result
        if result is None or not watcher.bans:
            return
        use_arena(BATCH_ARENA)
        bans = [Ban(n.face, n.seat, n.decision) for n in watcher.bans]
        wins = self._wins(game.state, result, request)
        longest = min(request.max_decisions, MAX_DELAY * (game.decisions + 10))
        again = request._replace(max_decisions=longest)
        use_arena(GAME_ARENA)
        for ban in bans:
            reset_arena(GAME_ARENA)
            if self._thinkers is not None or not request.strategies:
                other = self._played(again, number, moves[: ban.decision], ban)
                counts.ban_work += other.work
                counts.ban_decisions += other.decisions
                if other.state.result is not None and not other.has_fault:
                    won = self._wins(other.state, other.state.result, request)[ban.seat]
                    counts.add_ban(number, ban.face, wins[ban.seat] - won)
                if not other.is_undecided:
                    continue
            use_arena(BATCH_ARENA)
            counts.unplayed.append(Unplayed(number, ban, wins[ban.seat], longest))
            use_arena(GAME_ARENA)


def _verdict(batch: Batch, winners: tuple[int, ...]) -> int:
    verdict = batch.winners.get(winners, len(batch.winners))
    if verdict == len(batch.winners):
        previous = use_arena(BATCH_ARENA)
        batch.winners[(*winners,)] = verdict
        use_arena(previous)
    return verdict
