"""Requests and sockets in; the same passed on, or past a limit on how many or how fast, refused."""

import json
from contextlib import suppress
from functools import lru_cache
from time import monotonic

from starlette import status
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from dsl.limits import MAX_CONNECTIONS, MAX_MESSAGES
from interpreter.players.web.http.bodies import JsonReply
from interpreter.players.web.refusals import Refused, over_limit

ADDRESSES_REMEMBERED = 10_000


class TokenBucket:
    """So many a minute. A minute's worth may be saved up and spent at once."""

    def __init__(self, a_minute: int) -> None:
        self._a_minute = a_minute
        self._left = float(a_minute)
        self._counted = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        earned = (now - self._counted) * self._a_minute / 60
        self._left, self._counted = min(self._left + earned, self._a_minute), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Turnstile:
    """Counts what is under /api/ alone, since it takes a page and its files to show a refusal."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._inside = 0
        self._allowance = lru_cache(ADDRESSES_REMEMBERED)(lambda address: TokenBucket(MAX_MESSAGES))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").startswith("/api/"):
            await self._app(scope, receive, send)
        elif (refusal := self._refusal(scope)) is None:
            self._inside += 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._inside -= 1
        elif scope["type"] == "http":
            await JsonReply(refusal.as_json(), refusal.status)(scope, receive, send)
        else:
            socket = WebSocket(scope, receive, send)
            await socket.accept()  # A page cannot read why a socket did not open.
            await turn_away(socket, refusal)

    def _refusal(self, scope: Scope) -> Refused | None:
        if self._inside >= MAX_CONNECTIONS:
            return over_limit("server-busy", MAX_CONNECTIONS)
        address, _ = scope.get("client") or ("", 0)
        return None if self._allowance(address).spend() else over_limit("too-fast", MAX_MESSAGES)


async def turn_away(socket: WebSocket, refusal: Refused) -> None:
    # The server raises RuntimeError for a frame that crosses the close of its socket.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(json.dumps({"type": "refused", "ref": None, **refusal.as_json()}))
        await socket.close(status.WS_1008_POLICY_VIOLATION)
