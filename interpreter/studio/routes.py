"""The routes of the studio: the owner's request, with their unsaved text, in; a response out.

Keystrokes are answered in a thread. Examples go to a worker process, and the games of a playtest
or a comparison to a run, which the page follows.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

import dsl
from dsl.limits import MAX_FILE_BYTES
from dsl.text.printable import printable
from interpreter.bots import RANDOM, UnknownBot, bot_named
from interpreter.lab.diff import compare_edits
from interpreter.lab.examples.writing import write_example
from interpreter.players.web.http.bodies import JsonReply, read_body
from interpreter.players.web.http.routes import Website
from interpreter.players.web.messages import one_line
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.players.web.tables.table import HostedTable
from interpreter.publish.html import content_policy
from interpreter.records.views import Json
from interpreter.studio import BUNDLE, STATIC
from interpreter.studio.editing import Assistant, highlighting
from interpreter.studio.file_store import (
    ChangedOnDisk,
    FileStore,
    SaveError,
    is_bundled,
    read_sheet,
)
from interpreter.studio.reports import comparison_report, examples_report, playtest_report
from interpreter.studio.runs import Run, Runs
from interpreter.studio.tables import PlayAsked, open_playtest, replay_playtest
from interpreter.support.json_output import to_json
from interpreter.support.workers import WorkersError

MAX_OPEN_FILES = 8
MAX_SECONDS = 120
MAX_GAMES = 1_000_000
FOLLOW_SECONDS = 0.5
"""How long a question about a run waits for it to end."""
MAX_EXAMPLE_NAME_LENGTH = 200


@frozen
class Nothing:
    pass


@frozen
class Text:
    text: str


@frozen
class Check:
    text: str
    thorough: bool


@frozen
class Cursor:
    text: str
    at: int


@frozen
class Compare:
    text: str
    seconds: int
    bot: str = RANDOM


@frozen
class Simulate:
    """With no number of `games`, their length decides, as it does for the command."""

    text: str
    games: int | None = None
    bot: str = RANDOM
    players: int | None = None
    preset: str | None = None


@frozen
class Follow:
    run: str
    stop: bool = False


@frozen
class Replay:
    text: str
    table: str


@frozen
class Moment:
    table: str
    name: str


@frozen
class Save:
    """`version` is that of the file which the text was made from."""

    text: str
    version: str
    as_copy: bool = False


class _Verb(NamedTuple):
    shape: type
    answer: Callable[[Path, Any], Awaitable[object]]


class Studio:
    """`home` takes the copies of bundled rulebooks, unless a folder or a file is served too."""

    def __init__(self, site: Website, home: Path) -> None:
        self._site = site
        self._desk = FileStore(site.lobby.places, home)
        self._seen: dict[str, Path] = {}
        self._runs = Runs()
        self._assistant = lru_cache(MAX_OPEN_FILES)(lambda path: Assistant(_draft(path, "")))

    def routes(self) -> list[BaseRoute]:
        threaded = partial(partial, asyncio.to_thread)
        verbs = {
            "open": _Verb(Nothing, threaded(self._open)),
            "read": _Verb(Nothing, threaded(self._read)),
            "check": _Verb(Check, threaded(self._check)),
            "complete": _Verb(Cursor, threaded(self._complete)),
            "hover": _Verb(Cursor, threaded(self._hover)),
            "format": _Verb(Text, threaded(self._format)),
            "save": _Verb(Save, threaded(self._save)),
            "play": _Verb(PlayAsked, threaded(self._play)),
            "examples": _Verb(Text, self._examples),
            "changes": _Verb(Text, self._changes),
            "compare": _Verb(Compare, threaded(self._compare)),
            "playtest": _Verb(Simulate, threaded(self._playtest)),
            "follow": _Verb(Follow, threaded(self._follow)),
            "replay": _Verb(Replay, self._replay),
            "moment": _Verb(Moment, self._moment),
        }
        return [
            Mount("/studio/static", StaticFiles(directory=STATIC)),
            Route("/studio/{name}", _page),
            Route("/studio/reports/{run}", self._report),
            *(
                Route(f"/api/studio/{{name}}/{word}", partial(self._serve, verb), methods=["POST"])
                for word, verb in verbs.items()
            ),
        ]

    async def _serve(self, verb: _Verb, request: Request) -> Response:
        self._site.require_owner(request)
        asked: object = await read_body(request, verb.shape, MAX_FILE_BYTES)
        path = await asyncio.to_thread(self._find, request.path_params["name"])
        try:
            with as_refusals():
                return JsonReply(await verb.answer(path, asked))
        except SaveError as error:
            raise Refused("not-saved", reason=error) from None
        except UnknownBot as error:
            raise Refused("unknown-kind", reason=error) from None
        except WorkersError:
            raise Refused("worker-died") from None

    def _find(self, name: str) -> Path:
        """A file that is deleted while it is open keeps its name, so that it can be saved again."""
        self._seen |= self._site.lobby.paths()
        if name not in self._seen:
            raise Refused("unknown-rulebook", name=printable(name))
        return self._seen[name]

    def _open(self, path: Path, asked: Nothing) -> Json:
        return self._read(path, asked) | {
            "highlighting": highlighting(),
            "has_bundle": BUNDLE.is_file(),
        }

    def _read(self, path: Path, asked: Nothing) -> Json:
        text, version = read_sheet(path)
        return {"text": text, "version": version, "file": str(path), "bundled": is_bundled(path)}

    def _check(self, path: Path, asked: Check) -> Json:
        return self._assistant(path).check(asked.text, asked.thorough)

    def _complete(self, path: Path, asked: Cursor) -> Json:
        return self._assistant(path).complete(asked.text, asked.at)

    def _hover(self, path: Path, asked: Cursor) -> Json | None:
        return self._assistant(path).hover(asked.text, asked.at)

    def _format(self, path: Path, asked: Text) -> Json:
        return {"text": dsl.format_text(_draft(path, asked.text))}

    def _save(self, path: Path, asked: Save) -> Json:
        try:
            if asked.as_copy:
                written = self._desk.save_copy(path, asked.text)
            else:
                written = self._desk.save(path, asked.text, asked.version)
        except ChangedOnDisk:
            return {"saved": False, "copy": None} | self._read(path, Nothing())
        copy = None if written == path else self._site.lobby.add(written)
        return {"saved": True, "copy": copy} | self._read(written, Nothing())

    def _play(self, path: Path, asked: PlayAsked) -> Json:
        return open_playtest(self._site.registry.store, _draft(path, asked.text), asked)

    async def _examples(self, path: Path, asked: Text) -> object:
        work = partial(examples_report, _draft(path, asked.text))
        return {"examples": await self._site.registry.bot_pool.run(work)}

    async def _changes(self, path: Path, asked: Text) -> object:
        versions = await asyncio.to_thread(_versions, path, asked.text)
        return to_json(await self._site.registry.bot_pool.run(partial(compare_edits, *versions)))

    def _compare(self, path: Path, asked: Compare) -> Json:
        if not 0 <= asked.seconds <= MAX_SECONDS:
            raise Refused("bad-number", name="time", most=MAX_SECONDS)
        bot_named(asked.bot)
        work = partial(comparison_report, *_versions(path, asked.text), asked.bot, asked.seconds)
        return {"run": self._runs.start((path, Compare), work).id}

    def _playtest(self, path: Path, asked: Simulate) -> Json:
        if not 0 <= (asked.games or 0) <= MAX_GAMES:
            raise Refused("bad-number", name="number of games", most=MAX_GAMES)
        bot_named(asked.bot)
        table = asked.players, asked.preset, asked.bot
        work = partial(playtest_report, _draft(path, asked.text), *table, asked.games)
        return {"run": self._runs.start((path, Simulate), work).id}

    def _follow(self, path: Path, asked: Follow) -> Json:
        run = self._run(asked.run)
        if asked.stop:
            run.stop()
        is_done = run.wait(FOLLOW_SECONDS)
        data, page = run.outcome or (None, None)
        address = f"/studio/reports/{run.id}" if page and is_done else None
        return {"share": run.share, "done": is_done, "data": data, "page": address}

    async def _report(self, request: Request) -> Response:
        """A frame or a link sends no token. The run's id, which only the owner is told, is one."""
        outcome = self._run(request.path_params["run"]).outcome
        if outcome is None or outcome.page is None:
            raise Refused("not-found")
        policy = f"{content_policy()}; frame-ancestors 'self'"
        return HTMLResponse(outcome.page, headers={"Content-Security-Policy": policy})

    def _run(self, id: str) -> Run:
        if (run := self._runs.find(id)) is None:
            raise Refused("not-found")
        return run

    async def _replay(self, path: Path, asked: Replay) -> object:
        replay = partial(replay_playtest, self._site.registry.store, _draft(path, asked.text))
        return await self._at_table(asked.table, replay)

    async def _moment(self, path: Path, asked: Moment) -> object:
        name = one_line(asked.name, MAX_EXAMPLE_NAME_LENGTH)
        text = await self._at_table(asked.table, lambda table: write_example(table.game, name))
        return {"text": text}

    async def _at_table(self, id: str, reader: Callable[[HostedTable], object]) -> object:
        """Only at a playtest: at another table, the owner may be a player like any other."""
        registry = self._site.registry
        if (await registry.find(printable(id))).setup.playtest is None:
            raise Refused("not-a-playtest")
        async with registry.visit(id) as room:
            return await room.read(reader)


async def _page(request: Request) -> Response:
    return FileResponse(STATIC / "studio.html")


def _draft(path: Path, text: str) -> dsl.Source:
    return dsl.Source(printable(path.name), text, folder=path.parent)


def _versions(path: Path, text: str) -> tuple[dsl.Source, dsl.Source]:
    return _draft(path, read_sheet(path).text), _draft(path, text)
