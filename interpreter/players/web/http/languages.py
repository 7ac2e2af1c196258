"""Gives each request and socket its language, and serves the pages and their words in it."""

import json
import re
from html import escape
from pathlib import Path
from string import Template
from types import ModuleType

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dsl.languages import (
    best_language,
    current_language,
    installed_languages,
    language_named,
    speaking,
)
from interpreter.catalogue.pages import grid, my_games, printing, questions, studio, table

COOKIE = "cardwright-language"
"""Set by static/language.js."""
CATALOGUES = (table, my_games, printing, studio, questions, grid)


class LanguageMiddleware:
    """Speaks the language that the visitor has picked, or else `language`, or the browser's."""

    def __init__(self, app: ASGIApp, language: str | None) -> None:
        self._app = app
        self._language = language

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_vary(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if not headers.get("content-type", "").startswith("image/"):
                    headers.add_vary_header("Accept-Language, Cookie")
            await send(message)

        request = HTTPConnection(scope)
        accepted = _by_preference(request.headers.get("accept-language", ""))
        with speaking(
            best_language([request.cookies.get(COOKIE, ""), self._language or "", *accepted])
        ):
            await self._app(scope, receive, send_with_vary)


def _by_preference(header: str) -> list[str]:
    """The languages of an Accept-Language header, such as `en;q=0.5, fr`, the most wanted first."""
    found = re.findall(r"([\w-]+)\s*(?:;\s*q=(\d(?:\.\d+)?))?", header)
    weights = {tag: float(weight or 1) for tag, weight in found}
    return sorted((tag for tag in weights if weights[tag]), key=weights.__getitem__, reverse=True)


def html_page(file: Path, request: Request) -> Response:
    """An HTML file, with the few words that show before its script runs."""
    words = {"needs_script": table.NEEDS_SCRIPT, "lobby": table.LOBBY, "studio": studio.STUDIO}
    fields = {name: escape(text) for name, text in words.items()}
    template = Template(file.read_text("utf-8"))
    return HTMLResponse(template.substitute(fields, language=current_language().code))


def catalogues_script(request: Request) -> Response:
    """A module for static/words.js. A plural is the list of its forms."""
    sent = {
        "language": current_language()._asdict(),
        "languages": {code: language_named(code).name for code in installed_languages()},
        "catalogues": {each.__name__.rpartition(".")[2]: _texts(each) for each in CATALOGUES},
    }
    text = json.dumps(sent, default=lambda plural: plural.forms, ensure_ascii=False)
    return Response(f"export default {text};", media_type="text/javascript")


def _texts(catalogue: ModuleType) -> dict[str, object]:
    return {name: getattr(catalogue, name) for name in vars(catalogue) if name.isupper()}
