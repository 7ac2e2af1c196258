"""Limits how many connections are open, and how fast one address may send requests."""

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

MAX_ADDRESSES = 10_000


class TokenBucket:
    """Allows so many events a minute. A minute's worth may be saved up and spent at once."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._left = float(per_minute)
        self._counted = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        earned = (now - self._counted) * self._per_minute / 60
        self._left, self._counted = min(self._left + earned, self._per_minute), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class RateLimitMiddleware:
    """Limits requests under /api/. Pages are exempt, since it takes one to show a refusal."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open_connections = 0
        self._bucket_of = lru_cache(MAX_ADDRESSES)(lambda address: TokenBucket(MAX_MESSAGES))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not scope.get("path", "").startswith("/api/"):
            await self._app(scope, receive, send)
        elif (refusal := self._refusal(scope)) is None:
            self._open_connections += 1
            try:
                await self._app(scope, receive, send)
            finally:
                self._open_connections -= 1
        elif scope["type"] == "http":
            await JsonReply(refusal.as_json(), refusal.status)(scope, receive, send)
        else:
            socket = WebSocket(scope, receive, send)
            await socket.accept()  # A page cannot read why a socket did not open.
            await reject_socket(socket, refusal)

    def _refusal(self, scope: Scope) -> Refused | None:
        if self._open_connections >= MAX_CONNECTIONS:
            return over_limit("server-busy", MAX_CONNECTIONS)
        address, _ = scope.get("client") or ("", 0)
        return None if self._bucket_of(address).spend() else over_limit("too-fast", MAX_MESSAGES)


async def reject_socket(socket: WebSocket, refusal: Refused) -> None:
    # The server raises RuntimeError for a frame that crosses the close of its socket.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.send_text(json.dumps({"type": "refused", "ref": None, **refusal.as_json()}))
        await socket.close(status.WS_1008_POLICY_VIOLATION)
