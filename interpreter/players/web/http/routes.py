"""The server's HTTP routes and their handlers."""

import asyncio
from contextlib import AbstractAsyncContextManager, suppress
from functools import cached_property, partial
from pathlib import Path
from urllib.parse import quote

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from dsl import Source
from interpreter.bots import BOTS
from interpreter.players.suggestions import DEFAULT_BOT
from interpreter.players.web.http.bodies import JsonReply, read_body
from interpreter.players.web.http.languages import catalogues_script, html_page
from interpreter.players.web.http.sockets import handle_socket
from interpreter.players.web.messages import (
    ReportRequest,
    SettingsRequest,
    TableRequest,
    VisitedRequest,
    settings_json,
)
from interpreter.players.web.refusals import Refused
from interpreter.players.web.storage.rows import Listing
from interpreter.players.web.tables.pictures import Pictures
from interpreter.players.web.tables.playtests import Playtests
from interpreter.players.web.tables.registry import TableRegistry
from interpreter.players.web.tables.room import Room
from interpreter.players.web.tables.rulebooks import as_refusals, load_with_attachments, rules_json
from interpreter.players.web.tables.seat_payload import faces
from interpreter.players.web.tables.talk import shown_name
from interpreter.players.web.tables.tokens import Tokens, matches
from interpreter.publish.html.document import content_policy
from interpreter.records.saves.writing import save_text
from interpreter.records.views import Json

STATIC = Path(__file__).parents[1] / "static"
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"
"""An SVG may hold a script, which would run as this site if it were opened by itself."""


class Website:
    """The routes. `owner_token` is for whoever started the server."""

    def __init__(self, registry: TableRegistry) -> None:
        self.lobby = registry.lobby
        self.registry = registry
        self._playtests = Playtests(registry)

    @cached_property
    def owner_token(self) -> str:
        return self.registry.store.owner_token()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", partial(html_page, STATIC / "index.html")),
            Route("/table/{id}", partial(html_page, STATIC / "table.html")),
            Route("/catalogues.js", catalogues_script),
            Route("/api/lobby", self._lobby),
            Route("/api/settings", self._settings, methods=["POST"]),
            Route("/api/rules", self._rules_as_set_up, methods=["POST"]),
            Route("/api/tables", self._open_table, methods=["POST"]),
            Route("/api/tables", self._tables),
            Route("/api/visited", self._visited, methods=["POST"]),
            Route("/api/playtests", self._games_and_notes, methods=["POST"]),
            Route("/api/report", self._report, methods=["POST"]),
            Route("/reports/{id}", self._report_page),
            Route("/api/tables/{id}/remove", self._remove, methods=["POST"]),
            Route("/api/tables/{id}/notes/{number:int}", self._note),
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

    def _read(self, request: Request, rulebook: str) -> Source:
        return self.lobby.read(rulebook, self._is_owner(request))

    async def _lobby(self, request: Request) -> Response:
        is_owner, only_mine = self._is_owner(request), "mine" in request.query_params
        rulebooks = await asyncio.to_thread(self.lobby.listing, is_owner, only_mine)
        return JsonReply({"bots": list(BOTS), "rival": DEFAULT_BOT, "rulebooks": rulebooks})

    async def _settings(self, request: Request) -> Response:
        body = await read_body(request, SettingsRequest)

        def settle() -> Json:
            with as_refusals():
                outline = load_with_attachments(self._read(request, body.rulebook)).outline
                return settings_json(outline.settle(body.players, body.preset, body.options))

        return JsonReply(await asyncio.to_thread(settle))

    async def _rules_as_set_up(self, request: Request) -> Response:
        body = await read_body(request, SettingsRequest)

        def describe() -> Json:
            with as_refusals():
                document = load_with_attachments(self._read(request, body.rulebook)).document
                settings = document.outline.settle(body.players, body.preset, body.options)
                return rules_json(document, settings)

        return JsonReply(await asyncio.to_thread(describe))

    async def _open_table(self, request: Request) -> Response:
        body = await read_body(request, TableRequest)
        if body.seed is not None:
            self.require_owner(request)
        source = await asyncio.to_thread(self._read, request, body.rulebook)
        table = await self.registry.open(source, body, self._is_owner(request))
        return JsonReply({"id": table.id, "tokens": table.tokens.as_json()})

    async def _tables(self, request: Request) -> Response:
        self.require_owner(request)
        listings, damaged = await asyncio.to_thread(self.registry.store.listings)
        tables = [
            _listed(each) | {"notes": each.notes, "tokens": Tokens(each.setup).as_json()}
            for each in listings
            if each.setup.playtest is None
        ]
        return JsonReply({"tables": tables, "damaged": damaged})

    async def _visited(self, request: Request) -> Response:
        """A guest's tables. One that is gone is left out, as is one with a wrong token."""
        body = await read_body(request, VisitedRequest)

        def find() -> list[Json]:
            found = []
            for id, token in body.tokens.items():
                with suppress(Refused):
                    listing = self.registry.store.listing(id) if id.isascii() else None
                    if listing and listing.setup.playtest is None:
                        Tokens(listing.setup).role_of(token)
                        found.append(_listed(listing))
            return found

        return JsonReply({"tables": await asyncio.to_thread(find)})

    async def _remove(self, request: Request) -> Response:
        self.require_owner(request)
        await self.registry.remove(request.path_params["id"])
        return JsonReply({"archive": str(self.registry.store.archive)})

    async def _games_and_notes(self, request: Request) -> Response:
        self.require_owner(request)
        body = await read_body(request, ReportRequest)
        return JsonReply(await asyncio.to_thread(self._playtests.listing, body.rulebook))

    async def _report(self, request: Request) -> Response:
        self.require_owner(request)
        body = await read_body(request, ReportRequest)
        return JsonReply(await self._playtests.report(body.rulebook, body.group))

    async def _report_page(self, request: Request) -> Response:
        """A link sends no token, so the report's secret id acts as one."""
        return report_response(self._playtests.page(request.path_params["id"]))

    async def _note(self, request: Request) -> Response:
        self.require_owner(request)
        id, number = request.path_params["id"], request.path_params["number"]
        async with self.registry.visit(id) as room:
            return JsonReply(await room.noted(number))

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
        setup = (await self.registry.find(id)).setup
        rules = await asyncio.to_thread(self.registry.rules, id)
        pictures = Pictures(self.registry.store, id, setup, rules.folder, lambda notice: None)
        media_type, content = await asyncio.to_thread(pictures.content, signature, name)
        headers = {"Content-Security-Policy": PICTURE_POLICY}
        if setup.playtest is None:
            headers["Cache-Control"] = "private, max-age=86400"
        return Response(content, media_type=media_type, headers=headers)

    async def _visit(self, request: Request) -> AbstractAsyncContextManager[Room]:
        listing = await self.registry.find(request.path_params["id"])
        Tokens(listing.setup).role_of(_token_of(request))
        return self.registry.visit(listing.id)


def report_response(page: str) -> Response:
    """A report's HTML, under the reports' own policy. Only this site may frame it."""
    policy = f"{content_policy()}; frame-ancestors 'self'"
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


def _listed(table: Listing) -> Json:
    return {
        "id": table.id,
        "title": table.setup.title,
        "rulebook": table.rulebook,
        "version": table.version,
        "created": table.created,
        "played": table.played,
        "over": table.over,
        "winners": table.winners,
        "conceded": [n for n, seat in enumerate(table.seating.seats) if seat.conceded],
        "names": list(map(shown_name, table.seating.names)),
        "one_screen": table.setup.one_screen,
    }


def _token_of(request: HTTPConnection) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")
