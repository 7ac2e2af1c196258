"""All the tables of a server: an id in, its room out, brought back from the store if need be."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dsl import Source
from interpreter.players.web.messages import TableAsked
from interpreter.players.web.refusals import Refused
from interpreter.players.web.room import Room
from interpreter.players.web.store import Listing, Store
from interpreter.players.web.table import Table
from interpreter.players.web.thinkers import Thinkers

MOST_EMPTY_ROOMS = 32
"""Kept in memory, so that a reload does not play the whole game again."""


class Hall:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.thinkers = Thinkers()
        self._rooms: dict[str, asyncio.Task[Room]] = {}
        self._visitors: Counter[str] = Counter()

    async def open(self, source: Source, asked: TableAsked) -> Table:
        """Stores a new table, which comes to life when somebody visits it."""
        return await asyncio.to_thread(Table.open, self.store, source, asked)

    async def find(self, id: str) -> Listing:
        """An unknown table is refused as a wrong token is, so that ids cannot be tried out."""
        listing = await asyncio.to_thread(self.store.listing, id)
        if listing is None:
            raise Refused("wrong-token")
        return listing

    @asynccontextmanager
    async def visit(self, id: str) -> AsyncIterator[Room]:
        """The caller has checked a token. A table has one room for as long as it has a visitor."""
        loading = self._rooms.pop(id, None) or asyncio.create_task(self._load(id))
        self._rooms[id] = loading
        self._visitors[id] += 1
        try:
            yield await asyncio.shield(loading)
        finally:
            self._visitors -= Counter([id])
            empty = [each for each in self._rooms if each not in self._visitors]
            for each in empty[:-MOST_EMPTY_ROOMS]:
                self._close_room(each)

    def close(self) -> None:
        for id in list(self._rooms):
            self._close_room(id)
        self.thinkers.close()

    async def _load(self, id: str) -> Room:
        table = await asyncio.to_thread(Table.resume, self.store, await self.find(id))
        return Room(table, self.store, self.thinkers)

    def _close_room(self, id: str) -> None:
        loading = self._rooms.pop(id)
        if not loading.done():
            loading.cancel()
        elif not loading.cancelled() and loading.exception() is None:
            loading.result().close()
