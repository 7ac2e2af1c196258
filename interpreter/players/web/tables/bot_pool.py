"""A table's moves and a question about a seat in, a bot's answer out, from a worker process.

A worker follows the game so as to draw samples of it. A table goes back to the worker that knows
most of it, which is sent only the moves since.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from functools import partial
from typing import NamedTuple, Self, TypeVar

from dsl import Source
from dsl.limits import MAX_BOT_SECONDS
from interpreter.bots import Budget, Maker, UnknownBot, bot_named, budget_of
from interpreter.model.chance import BOT, Stream, derive
from interpreter.players.suggestions import SuggestedPick, decision_of, suggest_picks
from interpreter.players.web.refusals import Refused, over_limit
from interpreter.players.web.storage.store import Setup, StoredMove
from interpreter.players.web.tables.game_record import GameRecord
from interpreter.players.web.tables.rulebooks import as_refusals, rulebook_of
from interpreter.players.web.tables.table import HostedTable
from interpreter.support.workers import WorkersError
from interpreter.support.workers.processes import Processes

Outcome = TypeVar("Outcome")
Line = tuple[str, int]
"""A table and its count of take-backs. Along one line, moves are only ever added."""

MAX_WORKERS = 16
"""One is started whenever all the others are busy, so that no table waits for another's bot."""
MAX_FOLLOWED = 128
NICENESS = 5
"""People's moves come before bots' thoughts."""
SECONDS_OF_GRACE = 30
"""For a worker to start, and to catch up with a game, before its bot's own time counts."""

_followed: dict[Line, GameRecord] = {}
"""In a worker: the games that it has thought about, the latest last."""


class Position(NamedTuple):
    """A table after `made` moves. It stays so while the table plays on and `moves` grows."""

    line: Line
    rules: Source
    setup: Setup
    moves: list[StoredMove]
    made: int

    @classmethod
    def of(cls, table: HostedTable) -> Self:
        line, moves = (table.id, table.seating.take_backs), table.record.moves
        return cls(line, table.rules, table.setup, moves, len(moves))


class News(NamedTuple):
    """What a worker lacks of a position: the moves from `first` on, and a new game's start."""

    line: Line
    first: int
    moves: list[StoredMove]
    start: tuple[Source, Setup] | None


class _Forgotten(Exception):
    """The worker no longer has the game: it has had many others since, or has been replaced."""


class _Worker:
    def __init__(self) -> None:
        self.process = Processes(1, NICENESS)
        self.known: dict[Line, int] = {}
        """How many moves of each game it should have."""

    async def run(self, work: Callable[[], Outcome]) -> Outcome:
        return await asyncio.wrap_future(self.process.submit(work))

    async def ask(self, position: Position, question: Callable[[GameRecord], Outcome]) -> Outcome:
        line, rules, setup, moves, made = position
        known = self.known.pop(line, None)
        if known is None or known > made:
            news = News(line, 0, moves[:made], (rules, setup))
        else:
            news = News(line, known, moves[known:made], None)
        try:
            answer = await self.run(partial(_answer, news, question))
        except _Forgotten:
            return await self.ask(position, question)
        _remember(self.known, line, made)
        return answer


class BotPool:
    """A question that cannot be answered raises Refused."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._places = asyncio.Semaphore(MAX_WORKERS)
        self._slow_places = asyncio.Semaphore(MAX_WORKERS // 2)
        """Bots that were given more than the usual budget leave the other half to the rest."""

    async def choose(self, position: Position, seat: int, kind: str) -> str:
        """The key of that bot's choice."""
        try:
            is_slow = budget_of(kind) not in (None, Budget())
        except UnknownBot as error:  # A stored table may name any.
            raise Refused("unknown-kind", reason=error) from None
        place: AbstractAsyncContextManager[None] = self._slow_places if is_slow else nullcontext()
        async with place:
            return await self._ask(position, partial(_choose, bot_named(kind), seat))

    async def suggest_picks(self, position: Position, seat: int) -> tuple[SuggestedPick, ...]:
        return await self._ask(position, partial(_advise, seat))

    async def run(self, work: Callable[[], Outcome]) -> Outcome:
        """Any long work that can be pickled. In a thread, it would slow every table down.

        Raises what the work does, or WorkersError if a process keeps dying of it.
        """
        async with self._worker(None) as worker:
            return await worker.run(work)

    def close(self) -> None:
        """Does not wait for a bot to finish its thought."""
        for worker in (*self._idle, *self._busy):
            worker.process.close()

    async def _ask(self, position: Position, question: Callable[[GameRecord], Outcome]) -> Outcome:
        seconds = MAX_BOT_SECONDS + SECONDS_OF_GRACE
        try:
            with as_refusals():
                async with self._worker(position.line) as worker, asyncio.timeout(seconds):
                    return await worker.ask(position, question)
        except WorkersError:
            raise Refused("bot-died") from None
        except TimeoutError:
            raise over_limit("slow-bot", MAX_BOT_SECONDS) from None

    @asynccontextmanager
    async def _worker(self, line: Line | None) -> AsyncIterator[_Worker]:
        def knowledge(worker: _Worker) -> int:
            return worker.known.get(line, -1) if line else 0

        async with self._places:
            self._idle.sort(key=knowledge)
            self._busy.add(worker := self._idle.pop() if self._idle else _Worker())
            try:
                yield worker
            except (TimeoutError, asyncio.CancelledError):
                worker.process.close()  # It is still at work that nobody waits for.
                self._busy.remove(worker)
                raise
            finally:
                if worker in self._busy:
                    self._busy.remove(worker)
                    self._idle.append(worker)


def _remember(latest_last: dict[Line, Outcome], line: Line, value: Outcome) -> None:
    latest_last[line] = value
    if len(latest_last) > MAX_FOLLOWED:
        del latest_last[next(iter(latest_last))]


def _answer(news: News, question: Callable[[GameRecord], Outcome]) -> Outcome:
    record = _followed.pop(news.line, None)
    if news.start is not None:
        record = GameRecord(rulebook_of(news.start[0]), news.start[1])
    if record is None or len(record.moves) != news.first:
        raise _Forgotten
    for move in news.moves:
        record.make(move)
    _remember(_followed, news.line, record)
    return question(record)


def _choose(bot: Maker, seat: int, record: GameRecord) -> str:
    game = record.game
    decision = decision_of(game, seat)
    assert decision is not None and game.seed is not None
    # A bot draws once for each decision, so it does not matter which worker is asked.
    stream = Stream(derive(game.seed, BOT, seat))
    stream.drawn = record.made[seat]
    return decision.choices[bot(stream).choose(decision, partial(game.sample, seat))].key


def _advise(seat: int, record: GameRecord) -> tuple[SuggestedPick, ...]:
    return suggest_picks(record.game, seat)
