"""The studio's HTTP routes. Only the server's owner may use its API.

Keystrokes are answered in a thread. Examples go to a worker process, and the games of a playtest
or a comparison to a run, which the page follows.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

import dsl
from dsl.languages.caching import cached_by_language
from dsl.limits import MAX_DRAFT_BYTES, MAX_FILE_BYTES
from dsl.text.printable import printable
from interpreter.api.readers import is_part
from interpreter.bots import UnknownBot, bot_named
from interpreter.catalogue import server as words
from interpreter.lab.examples.writing import write_example
from interpreter.players.web.http.bodies import JsonReply, read_body
from interpreter.players.web.http.languages import html_page
from interpreter.players.web.http.routes import PICTURE_POLICY, Website, report_response
from interpreter.players.web.messages import one_line
from interpreter.players.web.refusals import Refused, over_limit
from interpreter.players.web.tables.pictures import MEDIA_TYPES
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.players.web.tables.table import HostedTable
from interpreter.players.web.tables.tokens import matches
from interpreter.publish.pictures import find_picture
from interpreter.studio import BUNDLE, STATIC, requests
from interpreter.studio.baselines import baseline
from interpreter.studio.cards import handlers as cards
from interpreter.studio.cards.faces import card_views
from interpreter.studio.editing import EditorService, highlighting
from interpreter.studio.file_store import SaveError, path_of, read_file
from interpreter.studio.questions import ImpactRequest, describe_answers, start_measuring
from interpreter.studio.replies import (
    CheckReply,
    CompleteReply,
    FollowReply,
    HoverReply,
    OpenReply,
    PlayReply,
)
from interpreter.studio.reports import (
    changes_report,
    comparison_report,
    examples_report,
    playtest_report,
    settling_report,
)
from interpreter.studio.runs import BackgroundRun, RunRegistry
from interpreter.studio.saving import GameSaver, place_of
from interpreter.studio.tables import open_playtest, replay_playtest
from interpreter.support.json_output import to_json
from interpreter.support.workers import WorkersError

MAX_OPEN_FILES = 8
MAX_SECONDS = 120
MAX_GAMES = 1_000_000
FOLLOW_SECONDS = 0.5
"""How long a `follow` request waits for its run to end."""
MAX_EXAMPLE_NAME_LENGTH = 200


class _Endpoint(NamedTuple):
    shape: type
    handler: Callable[[Path, Any], Awaitable[object]]


class Studio:
    """The handlers of the routes."""

    def __init__(self, site: Website) -> None:
        self._site = site
        self._paths: dict[str, Path] = {}
        self._runs = RunRegistry()
        self._editor_service = cached_by_language(MAX_OPEN_FILES)(
            lambda path: EditorService(requests.DraftRequest("").source(path))
        )
        self._saver = GameSaver(site.lobby, self._editor_service)

    def routes(self) -> list[BaseRoute]:
        threaded = partial(partial, asyncio.to_thread)
        endpoints = {
            "open": _Endpoint(requests.EmptyRequest, threaded(self._open)),
            "read": _Endpoint(requests.ReadRequest, threaded(self._saver.read)),
            "versions": _Endpoint(requests.VersionsRequest, threaded(self._saver.versions)),
            "version": _Endpoint(requests.VersionRequest, threaded(self._saver.version_texts)),
            "keep": _Endpoint(requests.KeepRequest, threaded(self._saver.keep)),
            "picture": _Endpoint(requests.PictureRequest, threaded(self._saver.add_picture)),
            "check": _Endpoint(requests.CheckRequest, threaded(self._check)),
            "complete": _Endpoint(requests.CursorRequest, threaded(self._complete)),
            "hover": _Endpoint(requests.CursorRequest, threaded(self._hover)),
            "format": _Endpoint(requests.DraftRequest, threaded(self._format)),
            "save": _Endpoint(requests.SaveRequest, threaded(self._saver.save)),
            "play": _Endpoint(requests.PlayRequest, threaded(self._play)),
            "examples": _Endpoint(requests.DraftRequest, self._examples),
            "answers": _Endpoint(requests.DraftRequest, threaded(describe_answers)),
            "impact": _Endpoint(ImpactRequest, threaded(partial(start_measuring, self._runs))),
            "settle": _Endpoint(requests.SettleRequest, self._settle),
            "changes": _Endpoint(requests.ChangesRequest, self._changes),
            "compare": _Endpoint(requests.CompareRequest, threaded(self._compare)),
            "playtest": _Endpoint(requests.PlaytestRequest, threaded(self._playtest)),
            "follow": _Endpoint(requests.FollowRequest, threaded(self._follow)),
            "replay": _Endpoint(requests.ReplayRequest, self._replay),
            "cards": _Endpoint(cards.CardsRequest, threaded(self._cards)),
            "faces": _Endpoint(cards.CardsRequest, self._faces),
            "cells": _Endpoint(cards.EditRequest, threaded(lambda _, body: cards.edit_cards(body))),
            "deck": _Endpoint(cards.DeckRequest, threaded(lambda _, body: cards.edit_deck(body))),
            "moment": _Endpoint(requests.MomentRequest, self._moment),
        }
        return [
            Mount("/studio/static", StaticFiles(directory=STATIC)),
            Route("/studio/{name}", partial(html_page, STATIC / "studio.html")),
            Route("/studio/reports/{run}", self._report),
            Route("/studio/pictures/{key}/{name}/{picture:path}", self._picture),
            *(
                Route(
                    f"/api/studio/{{name}}/{verb}",
                    partial(self._handle, endpoint),
                    methods=["POST"],
                )
                for verb, endpoint in endpoints.items()
            ),
        ]

    async def _handle(self, endpoint: _Endpoint, request: Request) -> Response:
        self._site.require_owner(request)
        body: object = await read_body(request, endpoint.shape, MAX_DRAFT_BYTES)
        if isinstance(body, requests.DraftRequest) and body.longest > MAX_FILE_BYTES:
            raise over_limit("too-large", MAX_FILE_BYTES)
        path = await asyncio.to_thread(self._find, request.path_params["name"])
        try:
            with as_refusals():
                return JsonReply(to_json(await endpoint.handler(path, body)))
        except SaveError as error:
            raise Refused("not-saved", reason=error) from None
        except UnknownBot as error:
            raise Refused("unknown-kind", reason=error) from None
        except WorkersError:
            raise Refused("worker-died") from None

    def _find(self, name: str) -> Path:
        """The path of a rulebook. A deleted file keeps its name, so that it can be saved again."""
        self._paths |= self._site.lobby.paths()
        if name not in self._paths:
            raise Refused("unknown-rulebook", name=printable(name))
        return self._paths[name]

    def _open(self, path: Path, body: requests.EmptyRequest) -> OpenReply:
        text, version = read_file(path)
        if text is None:
            dsl.read(path)  # It raises, with the reason.
        pictures = f"/studio/pictures/{self._pictures_key}"
        editor = highlighting(), BUNDLE.is_file()
        return OpenReply(place_of(path), text or "", version, is_part(path), pictures, *editor)

    def _check(self, path: Path, body: requests.CheckRequest) -> CheckReply:
        return self._editor_service(path).check(body.source(path), body.thorough)

    def _complete(self, path: Path, body: requests.CursorRequest) -> CompleteReply:
        return self._service_at(path, body).complete(body.text, body.at)

    def _hover(self, path: Path, body: requests.CursorRequest) -> HoverReply | None:
        return self._service_at(path, body).hover(body.text, body.at)

    def _service_at(self, path: Path, body: requests.CursorRequest) -> EditorService:
        return self._editor_service(path_of(path, body.part or "") or path)

    def _cards(self, path: Path, body: cards.CardsRequest) -> object:
        return cards.read_cards(self._editor_service(path).checked(body.source(path)), body.table)

    async def _faces(self, path: Path, body: cards.CardsRequest) -> object:
        work = partial(card_views, body.source(path), body.table or "")
        return {"cards": await self._site.registry.bot_pool.run(work)}

    def _format(self, path: Path, body: requests.DraftRequest) -> dict[str, str]:
        return {"text": dsl.format_text(body.source(path))}

    def _play(self, path: Path, body: requests.PlayRequest) -> PlayReply:
        return open_playtest(self._site.registry.store, body.source(path), body)

    async def _examples(self, path: Path, body: requests.DraftRequest) -> object:
        work = partial(examples_report, body.source(path))
        return {"examples": await self._site.registry.bot_pool.run(work)}

    async def _settle(self, path: Path, body: requests.SettleRequest) -> object:
        work = partial(settling_report, body.source(path), body.answers, body.keep)
        return await self._site.registry.bot_pool.run(work)

    async def _changes(self, path: Path, body: requests.ChangesRequest) -> object:
        old = await asyncio.to_thread(baseline, path, body)
        work = partial(changes_report, old, body.source(path))
        return await self._site.registry.bot_pool.run(work)

    def _compare(self, path: Path, body: requests.CompareRequest) -> dict[str, str]:
        if not 0 <= body.seconds <= MAX_SECONDS:
            raise Refused("bad-number", name=words.TIME, most=MAX_SECONDS)
        if body.bot:
            bot_named(body.bot)
        work = partial(comparison_report, path, baseline(path, body), body)
        return {"run": self._runs.start((path, requests.CompareRequest), work).id}

    def _playtest(self, path: Path, body: requests.PlaytestRequest) -> dict[str, str]:
        if not 0 <= (body.games or 0) <= MAX_GAMES:
            raise Refused("bad-number", name=words.GAMES, most=MAX_GAMES)
        if body.bot is not None:
            bot_named(body.bot)
        work = partial(playtest_report, path, body)
        return {"run": self._runs.start((path, requests.PlaytestRequest), work).id}

    def _follow(self, path: Path, body: requests.FollowRequest) -> FollowReply:
        run = self._run(body.run)
        if body.stop:
            run.stop()
        is_done = run.wait(FOLLOW_SECONDS)
        data, page = run.result or (None, None)
        address = f"/studio/reports/{run.id}" if page and is_done else None
        return FollowReply(run.share, is_done, data, address)

    async def _report(self, request: Request) -> Response:
        """A run's report. A frame or a link sends no token, so the run's secret id acts as one."""
        result = self._run(request.path_params["run"]).result
        if result is None or result.page is None:
            raise Refused("not-found")
        return report_response(result.page)

    @property
    def _pictures_key(self) -> str:
        """An image sends no token, so its address holds this, from which none can be worked out."""
        return sha256(f"pictures {self._site.owner_token}".encode()).hexdigest()

    def _picture(self, request: Request) -> Response:
        key, name, picture = (request.path_params[part] for part in ("key", "name", "picture"))
        if not matches(key, self._pictures_key):
            raise Refused("not-found")
        if (path := find_picture(self._find(name).parent, picture, MEDIA_TYPES)) is None:
            raise Refused("not-found")
        headers = {"Content-Security-Policy": PICTURE_POLICY}
        return FileResponse(path, headers=headers, media_type=MEDIA_TYPES[path.suffix.lower()])

    def _run(self, id: str) -> BackgroundRun:
        if (run := self._runs.find(id)) is None:
            raise Refused("not-found")
        return run

    async def _replay(self, path: Path, body: requests.ReplayRequest) -> object:
        replay = partial(replay_playtest, self._site.registry.store, body.source(path))
        return await self._read_table(body.table, replay)

    async def _moment(self, path: Path, body: requests.MomentRequest) -> object:
        name = one_line(body.name, MAX_EXAMPLE_NAME_LENGTH)
        text = await self._read_table(body.table, lambda table: write_example(table.game, name))
        return {"text": text}

    async def _read_table(self, id: str, reader: Callable[[HostedTable], object]) -> object:
        """Reads a studio table. At any other, the owner may be a player with no right to look."""
        registry = self._site.registry
        if (await registry.find(printable(id))).setup.playtest is None:
            raise Refused("not-a-playtest")
        async with registry.visit(id) as room:
            return await room.read(reader)
