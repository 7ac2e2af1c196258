"""Runs the server's bots, and its other long work, in worker processes.

A worker keeps a copy of each game, so as to draw samples of it. A table goes back to the worker
that has most of its moves, which is sent only the moves since.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import partial
from typing import NamedTuple, Self, TypeVar

from dsl import Source
from dsl.languages import in_this_language
from dsl.limits import MAX_BOT_SECONDS
from interpreter.bots import Budget, Maker, UnknownBot, bot_named, budget_of
from interpreter.kernel.chance import BOT, Stream, derive
from interpreter.players.suggestions import SuggestedPick, decision_of, suggest_picks
from interpreter.players.web.refusals import Refused, over_limit
from interpreter.players.web.storage.rows import Setup, StoredMove
from interpreter.players.web.tables.game_record import GameRecord, shared_moves
from interpreter.players.web.tables.rulebooks import as_refusals, rulebook_of
from interpreter.players.web.tables.table import HostedTable
from interpreter.support.workers.pool import Worker, WorkersError, close_all, lower_priority

Result = TypeVar("Result")
GameKey = str
"""A table's id."""

MAX_WORKERS = 16
"""One is started whenever all the others are busy, so that no table waits for another's bot."""
MAX_CACHED_GAMES = 128
SECONDS_OF_GRACE = 30
"""For a worker to start, and to catch up with a game, before its bot's own time counts."""

_cached_games: dict[GameKey, GameRecord] = {}
"""In a worker: its copies of games, the latest used last."""


class Position(NamedTuple):
    """A table after `made` moves. It stays so while the table plays on and `moves` grows."""

    key: GameKey
    rules: Source
    setup: Setup
    moves: list[StoredMove]
    made: int

    @classmethod
    def of(cls, table: HostedTable) -> Self:
        moves = table.record.moves
        return cls(table.id, table.rules, table.setup, moves, len(moves))


class GameUpdate(NamedTuple):
    """What a worker lacks of a position: the moves from `first` on, and a new game's start."""

    key: GameKey
    first: int
    moves: list[StoredMove]
    start: tuple[Source, Setup] | None


class _CacheMiss(Exception):
    """The worker no longer has the game: it has had many others since, or has been replaced."""


class _BotWorker:
    def __init__(self) -> None:
        self.process = Worker(lower_priority)
        self._thread = ThreadPoolExecutor(1)
        self.known: dict[GameKey, Position] = {}
        """The position of each game that it should have."""

    async def run(self, work: Callable[[], Result]) -> Result:
        call = in_this_language(self.process.call)
        return await asyncio.wrap_future(self._thread.submit(call, work))

    async def ask(self, position: Position, question: Callable[[GameRecord], Result]) -> Result:
        key, rules, setup, moves, made = position
        known = self.known.pop(key, None)
        first = shared_moves(known.moves, moves, min(known.made, made)) if known else 0
        update = GameUpdate(key, first, moves[first:made], None if known else (rules, setup))
        try:
            answer = await self.run(partial(_answer, update, question))
        except _CacheMiss:
            return await self.ask(position, question)
        _cache(self.known, key, position)
        return answer


class BotPool:
    """The server's workers. A question that cannot be answered raises Refused."""

    def __init__(self) -> None:
        self._idle: list[_BotWorker] = []
        self._busy: set[_BotWorker] = set()
        self._slots = asyncio.Semaphore(MAX_WORKERS)
        self._slow_slots = asyncio.Semaphore(MAX_WORKERS // 2)
        """Bots that were given more than the usual budget leave the other half to the rest."""

    async def choose(self, position: Position, seat: int, kind: str) -> str:
        """The key of that bot's choice."""
        try:
            is_slow = budget_of(kind) not in (None, Budget())
        except UnknownBot as error:  # A stored table may name any.
            raise Refused("unknown-kind", reason=error) from None
        slot: AbstractAsyncContextManager[None] = self._slow_slots if is_slow else nullcontext()
        async with slot:
            return await self._ask(position, partial(_choose, bot_named(kind), seat))

    async def suggest_picks(self, position: Position, seat: int) -> tuple[SuggestedPick, ...]:
        return await self._ask(position, partial(_suggest, seat))

    async def run(self, work: Callable[[], Result]) -> Result:
        """Runs any long work that can be pickled. In a thread, it would slow every table down.

        Raises what the work does, or WorkersError if a process keeps dying of it.
        """
        async with self._worker(None) as worker:
            return await worker.run(work)

    def close(self) -> None:
        """Ends every worker, without waiting for its bot to choose."""
        close_all([each.process for each in (*self._idle, *self._busy)])

    async def _ask(self, position: Position, question: Callable[[GameRecord], Result]) -> Result:
        seconds = MAX_BOT_SECONDS + SECONDS_OF_GRACE
        try:
            with as_refusals():
                async with self._worker(position.key) as worker, asyncio.timeout(seconds):
                    return await worker.ask(position, question)
        except WorkersError:
            raise Refused("bot-died") from None
        except TimeoutError:
            raise over_limit("slow-bot", MAX_BOT_SECONDS) from None

    @asynccontextmanager
    async def _worker(self, key: GameKey | None) -> AsyncIterator[_BotWorker]:
        def moves_known(worker: _BotWorker) -> int:
            return worker.known[key].made if key and key in worker.known else -1

        async with self._slots:
            self._idle.sort(key=moves_known)
            self._busy.add(worker := self._idle.pop() if self._idle else _BotWorker())
            try:
                yield worker
            except (TimeoutError, asyncio.CancelledError):
                # It is still at work that nobody waits for. Closing it here would hold up the loop.
                threading.Thread(target=worker.process.close).start()
                self._busy.remove(worker)
                raise
            finally:
                if worker in self._busy:
                    self._busy.remove(worker)
                    self._idle.append(worker)


def _cache(latest_last: dict[GameKey, Result], key: GameKey, value: Result) -> None:
    latest_last[key] = value
    if len(latest_last) > MAX_CACHED_GAMES:
        del latest_last[next(iter(latest_last))]


def _answer(update: GameUpdate, question: Callable[[GameRecord], Result]) -> Result:
    record = _cached_games.pop(update.key, None)
    if update.start is not None:
        record = GameRecord(rulebook_of(update.start[0]), update.start[1])
    if record is None or len(record.moves) < update.first:
        raise _CacheMiss
    if len(record.moves) > update.first:
        record.rewind(update.first)
    for move in update.moves:
        record.make(move)
    _cache(_cached_games, update.key, record)
    return question(record)


def _choose(bot: Maker, seat: int, record: GameRecord) -> str:
    game = record.game
    decision = decision_of(game, seat)
    assert decision is not None and game.seed is not None
    # A bot draws once for each decision, so it does not matter which worker is asked.
    stream = Stream(derive(game.seed, BOT, seat))
    stream.drawn = record.made[seat]
    return decision.choices[bot(stream).choose(decision, partial(game.sample, seat))].key


def _suggest(seat: int, record: GameRecord) -> tuple[SuggestedPick, ...]:
    return suggest_picks(record.game, seat)
