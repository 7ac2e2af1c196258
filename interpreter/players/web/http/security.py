"""Refuses requests from foreign hosts and origins, and adds security headers to responses.

Any page that the user has open can send requests to this computer. The Origin gives such a page
away, and the Host does where it has pointed a name of its own at this address.
"""

from collections.abc import Collection
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from dsl.text.printable import printable
from interpreter.players.web.refusals import Refused

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; frame-src 'self'; frame-ancestors 'self'; "
        "form-action 'self'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
"""A response that sets one of these keeps its own."""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class SecurityMiddleware:
    """Accepts loopback and `names` as the Host; with `any_address`, every numeric address too."""

    def __init__(self, app: ASGIApp, names: Collection[str], any_address: bool) -> None:
        self._app = app
        self._names = {name.lower() for name in names}
        self._any_address = any_address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (refusal := self._refusal(Headers(scope=scope))):
            is_socket = scope["type"] == "websocket"
            app = WebSocketClose() if is_socket else JSONResponse(refusal.as_json(), refusal.status)
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> Refused | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        name = _name_in(f"//{host}")
        if not (is_loopback(name) or name in self._names or self._is_open_address(name)):
            return Refused("foreign-host", name=printable(name))
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return Refused("foreign-origin")
        return None

    def _is_open_address(self, name: str) -> bool:
        try:
            ip_address(name)
        except ValueError:
            return False
        return self._any_address


def _name_in(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
