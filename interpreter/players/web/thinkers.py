"""A table's moves and a bot's seat in, the key of the bot's choice out, from a worker process.

A worker follows the game so as to draw samples of it. The bot is given those and its decision.
"""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeVar

from dsl import Source
from interpreter.bots import Bot
from interpreter.model.chance import BOT, Stream, derive
from interpreter.players.web.course import Course, decision_of
from interpreter.players.web.library import rulebook_of
from interpreter.players.web.store import Setup, StoredMove

Outcome = TypeVar("Outcome")

MOST_WORKERS = 16
"""One is started whenever all the others are busy, so that no table waits for another's bot."""
MOST_FOLLOWED = 128

_followed: dict[str, Course] = {}
"""In a worker: the games that it has thought about, by table, the latest last."""


class Problem(NamedTuple):
    table: str
    rules: Source
    setup: Setup
    moves: list[StoredMove]
    seat: int
    bot: Callable[[Stream], Bot]


class Thinkers:
    def __init__(self) -> None:
        self._context = multiprocessing.get_context("spawn")
        self._lifeline, self._held = self._context.Pipe(duplex=False)
        self._pool: ProcessPoolExecutor | None = None

    async def choose(self, problem: Problem) -> str:
        """Raises PlayFault, or BrokenProcessPool if a worker dies over it twice."""
        return await self.run(partial(_think, problem))

    async def run(self, work: Callable[[], Outcome]) -> Outcome:
        """Any long work that can be pickled. In a thread, it would slow every table down."""
        with suppress(BrokenProcessPool):
            return await self._ask(work)
        return await self._ask(work)

    def close(self) -> None:
        """Does not wait for a bot to finish its thought."""
        self._held.close()
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
        self._lifeline.close()

    async def _ask(self, work: Callable[[], Outcome]) -> Outcome:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                MOST_WORKERS, self._context, _start_worker, (self._lifeline,)
            )
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(work))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise


def _start_worker(lifeline: Connection) -> None:
    """A worker ends when the server does, even if that is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # People's moves come before bots' thoughts.
    threading.Thread(target=watch, daemon=True).start()


def _think(problem: Problem) -> str:
    game, seat = _follow(problem).game, problem.seat
    decision = decision_of(game, seat)
    assert decision is not None
    # A stream for each decision, so that it does not matter which worker is asked.
    turn = sum(move.seat == seat for move in problem.moves)
    bot = problem.bot(Stream(derive(derive(problem.setup.seed, BOT, seat), BOT, turn)))
    return decision.choices[bot.choose(decision, partial(game.sample, seat))].key


def _follow(problem: Problem) -> Course:
    course = _followed.pop(problem.table, None)
    if course is None or course.moves != problem.moves[: len(course.moves)]:
        course = Course(rulebook_of(problem.rules), problem.setup)
    for move in problem.moves[len(course.moves) :]:
        course.make(move)
    _followed[problem.table] = course
    if len(_followed) > MOST_FOLLOWED:
        del _followed[next(iter(_followed))]
    return course
