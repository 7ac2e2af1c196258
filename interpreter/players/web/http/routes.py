"""The server's HTTP routes and their handlers."""

import asyncio
import secrets
from contextlib import AbstractAsyncContextManager
from functools import partial
from pathlib import Path
from urllib.parse import quote

from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from interpreter.bots import BOTS
from interpreter.players.suggestions import DEFAULT_BOT
from interpreter.players.web.http.bodies import JsonReply, read_body
from interpreter.players.web.http.sockets import handle_socket
from interpreter.players.web.messages import SettingsRequest, TableRequest, settings_json
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.pictures import MEDIA_TYPES, Pictures
from interpreter.players.web.tables.registry import TableRegistry
from interpreter.players.web.tables.room import Room
from interpreter.players.web.tables.rulebooks import as_refusals, load_with_attachments, rules_json
from interpreter.players.web.tables.seat_payload import faces
from interpreter.players.web.tables.tokens import Tokens, matches
from interpreter.records.saves.writing import save_text
from interpreter.records.views import Json

STATIC = Path(__file__).parents[1] / "static"
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
"""An SVG may hold a script, which would run as this site if it were opened by itself."""


class Website:
    """The routes. `owner_token` is for whoever started the server, and lasts until it stops."""

    def __init__(self, registry: TableRegistry) -> None:
        self.lobby = registry.lobby
        self.registry = registry
        self.owner_token = secrets.token_urlsafe(24)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", partial(_page, "index.html")),
            Route("/table/{id}", partial(_page, "table.html")),
            Route("/api/lobby", self._lobby),
            Route("/api/settings", self._settings, methods=["POST"]),
            Route("/api/rules", self._rules_as_set_up, methods=["POST"]),
            Route("/api/tables", self._open_table, methods=["POST"]),
            Route("/api/tables", self._tables),
            Route("/api/tables/{id}/rules", self._rules),
            Route("/api/tables/{id}/save", self._save),
            WebSocketRoute("/api/tables/{id}/socket", partial(handle_socket, self.registry)),
            Route("/pictures/{id}/{signature}/{name:path}", self._picture),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]

    def require_owner(self, request: HTTPConnection) -> None:
        if not self._is_owner(request):
            raise Refused("owner-only")

    def _is_owner(self, request: HTTPConnection) -> bool:
        return matches(_token_of(request), self.owner_token)

    async def _lobby(self, request: Request) -> Response:
        rulebooks = await asyncio.to_thread(self.lobby.listing)
        return JsonReply({"bots": list(BOTS), "rival": DEFAULT_BOT, "rulebooks": rulebooks})

    async def _settings(self, request: Request) -> Response:
        body = await read_body(request, SettingsRequest)

        def settle() -> Json:
            with as_refusals():
                outline = load_with_attachments(self.lobby.read(body.rulebook)).outline
                return settings_json(outline.settle(body.players, body.preset, body.options))

        return JsonReply(await asyncio.to_thread(settle))

    async def _rules_as_set_up(self, request: Request) -> Response:
        body = await read_body(request, SettingsRequest)

        def describe() -> Json:
            with as_refusals():
                document = load_with_attachments(self.lobby.read(body.rulebook)).document
                settings = document.outline.settle(body.players, body.preset, body.options)
                return rules_json(document, settings)

        return JsonReply(await asyncio.to_thread(describe))

    async def _open_table(self, request: Request) -> Response:
        body = await read_body(request, TableRequest)
        if body.seed is not None:
            self.require_owner(request)
        source = await asyncio.to_thread(self.lobby.read, body.rulebook)
        table = await self.registry.open(source, body, self._is_owner(request))
        return JsonReply({"id": table.id, "tokens": table.tokens.as_json()})

    async def _tables(self, request: Request) -> Response:
        self.require_owner(request)
        listings, damaged = await asyncio.to_thread(self.registry.store.listings)
        tables = [
            {
                "id": each.id,
                "title": each.setup.title,
                "created": each.created,
                "over": each.over,
                "names": each.seating.names,
                "one_screen": each.setup.one_screen,
                "tokens": Tokens(each.setup).as_json(),
            }
            for each in listings
            if each.setup.playtest is None
        ]
        return JsonReply({"tables": tables, "damaged": damaged})

    async def _rules(self, request: Request) -> Response:
        async with await self._visit(request) as room:
            return JsonReply({"text": room.table.rules.text, "faces": await room.read(faces)})

    async def _save(self, request: Request) -> Response:
        async with await self._visit(request) as room:
            text = await room.read(lambda table: save_text(table.saved()))
            name = quote(f"{Path(room.table.rules.name).stem}-{room.table.id}.yaml", safe="")
        disposition = {"Content-Disposition": f"attachment; filename*=utf-8''{name}"}
        return Response(text, media_type="application/yaml", headers=disposition)

    async def _picture(self, request: Request) -> Response:
        id, signature, name = (request.path_params[part] for part in ("id", "signature", "name"))
        tokens = Tokens((await self.registry.find(id)).setup)
        rules = await asyncio.to_thread(self.registry.rules, id)
        path = Pictures(id, rules.folder, tokens, lambda notice: None).file(signature, name)
        policy = {"Content-Security-Policy": PICTURE_POLICY}
        return FileResponse(path, media_type=MEDIA_TYPES[path.suffix.lower()], headers=policy)

    async def _visit(self, request: Request) -> AbstractAsyncContextManager[Room]:
        listing = await self.registry.find(request.path_params["id"])
        Tokens(listing.setup).role_of(_token_of(request))
        return self.registry.visit(listing.id)


async def _page(name: str, request: Request) -> Response:
    return FileResponse(STATIC / name)


def _token_of(request: HTTPConnection) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")
