"""The HTTP routes of My games. Only the server's owner may use them."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from attrs import frozen
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from dsl.limits import MAX_DRAFT_BYTES, MAX_ZIP_BYTES
from dsl.text.printable import printable
from dsl.text.source import clean
from interpreter.catalogue import commands as command_words
from interpreter.catalogue import home as words
from interpreter.catalogue import printing
from interpreter.players.web.http.bodies import JsonReply, read_body
from interpreter.players.web.http.routes import Website
from interpreter.players.web.messages import one_line
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.rulebooks import as_refusals
from interpreter.publish.print.options import PrintError, can_print
from interpreter.records.views import Json
from interpreter.studio.home.downloads import Downloads
from interpreter.studio.home.my_games import MyGames
from interpreter.studio.home.printing import PrintRequest, print_choices, print_into
from interpreter.studio.home.titles import MAX_TITLE_LENGTH
from interpreter.studio.home.zips import too_large
from interpreter.support.shell import install_line
from interpreter.support.workers.pool import Worker, WorkersError, lower_priority


@frozen
class NewRequest:
    title: str
    kind: str


@frozen
class GameRequest:
    """`name` is a game's in the lobby, or a removed game's."""

    name: str


@frozen
class RenameRequest:
    name: str
    title: str


class Home:
    """The handlers of the routes."""

    def __init__(self, site: Website) -> None:
        self._site = site
        self._games = MyGames(site.lobby)
        self._downloads = Downloads()

    def routes(self) -> list[BaseRoute]:
        threaded = partial(partial, asyncio.to_thread)
        endpoints: dict[str, tuple[type, Callable[[Any], Awaitable[Json]]]] = {
            "new": (NewRequest, threaded(self._new)),
            "copy": (GameRequest, threaded(self._copy)),
            "rename": (RenameRequest, threaded(self._rename)),
            "remove": (GameRequest, threaded(self._remove)),
            "restore": (GameRequest, threaded(self._restore)),
            "export": (GameRequest, threaded(self._export)),
            "print-choices": (PrintRequest, threaded(self._print_choices)),
            "print": (PrintRequest, self._print),
        }
        return [
            Route("/api/home", self._describe),
            Route("/api/home/import", self._import, methods=["POST"]),
            Route("/downloads/{id}", self._download),
            *(
                Route(f"/api/home/{verb}", partial(self._handle, *endpoint), methods=["POST"])
                for verb, endpoint in endpoints.items()
            ),
        ]

    async def _handle(
        self, shape: type, handler: Callable[[Any], Awaitable[Json]], request: Request
    ) -> Response:
        self._site.require_owner(request)
        return JsonReply(await handler(await read_body(request, shape, MAX_DRAFT_BYTES)))

    async def _describe(self, request: Request) -> Response:
        self._site.require_owner(request)
        removed = await asyncio.to_thread(self._games.removed)
        return JsonReply(
            {"folder": str(self._games.folder), "kinds": command_words.KINDS, "removed": removed}
        )

    def _new(self, body: NewRequest) -> Json:
        if body.kind not in command_words.KINDS:
            reason = command_words.UNKNOWN_KIND.format(
                kind=printable(body.kind), kinds=", ".join(command_words.KINDS)
            )
            raise Refused("unknown-kind", reason=reason)
        return self._named(self._games.create(_title(body.title), body.kind))

    def _copy(self, body: GameRequest) -> Json:
        return self._named(self._games.copy(self._site.lobby.find(body.name)))

    def _rename(self, body: RenameRequest) -> Json:
        before = self._site.lobby.find(body.name)
        after = self._games.rename(before, _title(body.title))
        return self._named(after) | {"moved": [str(before), str(after)]}

    def _remove(self, body: GameRequest) -> Json:
        return {"removed": self._games.remove(self._site.lobby.find(body.name))}

    def _restore(self, body: GameRequest) -> Json:
        return self._named(self._games.restore(body.name))

    def _export(self, body: GameRequest) -> Json:
        with self._downloads.new_file() as file:
            name = self._games.export(self._site.lobby.find(body.name), file)
            return {"file": name, "address": self._downloads.offer(file, name), "notes": []}

    def _print_choices(self, body: PrintRequest) -> Json:
        _require_print_extra()
        with as_refusals():
            return print_choices(self._site.lobby.find(body.name), body)

    async def _print(self, body: PrintRequest) -> Json:
        _require_print_extra()
        path = await asyncio.to_thread(self._site.lobby.find, body.name)
        # A process of its own, since typesetting keeps much memory, and bots should not wait.
        with self._downloads.new_file() as file, closing(Worker(lower_priority)) as worker:
            try:
                with as_refusals():
                    work = partial(print_into, file, path, body)
                    name, notes = await asyncio.to_thread(worker.call, work, attempts=1)
            except PrintError as error:
                raise Refused("not-done", reason=error) from None
            except WorkersError:
                raise Refused("worker-died") from None
            return {"file": name, "address": self._downloads.offer(file, name), "notes": notes}

    async def _import(self, request: Request) -> Response:
        """The body is the zip file itself."""
        self._site.require_owner(request)
        if int(request.headers.get("content-length", 0)) > MAX_ZIP_BYTES:
            raise too_large()
        with self._downloads.new_file() as file:
            await _receive(request, file)
            path, notes = await asyncio.to_thread(self._games.import_zip, file)
        return JsonReply(await asyncio.to_thread(self._named, path) | {"notes": notes})

    async def _download(self, request: Request) -> Response:
        return self._downloads.response(request.path_params["id"])

    def _named(self, path: Path) -> Json:
        return {"name": self._site.lobby.name_of(path)}


def _require_print_extra() -> None:
    if not can_print():
        raise Refused("not-done", reason=printing.NEEDS_EXTRA.format(command=install_line("print")))


def _title(typed: str) -> str:
    return one_line(clean(typed), MAX_TITLE_LENGTH)


async def _receive(request: Request, file: Path) -> None:
    with file.open("xb") as stream:
        try:
            async for chunk in request.stream():
                if stream.tell() + len(chunk) > MAX_ZIP_BYTES:
                    raise too_large()
                stream.write(chunk)
        except ClientDisconnect:
            raise Refused("bad-zip", reason=words.NOT_A_ZIP) from None
