"""Builds the Starlette app, and runs it with uvicorn."""

import asyncio
import ctypes
import gc
import logging
import mimetypes
import socket
import sys
from collections.abc import AsyncIterator, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from dsl.limits import MAX_CONNECTIONS, MAX_MESSAGE_BYTES
from interpreter.players.web.http.bodies import JsonReply
from interpreter.players.web.http.languages import LanguageMiddleware
from interpreter.players.web.http.rate_limits import RateLimitMiddleware
from interpreter.players.web.http.routes import Website
from interpreter.players.web.http.security import SecurityMiddleware, allowed_host, is_loopback
from interpreter.players.web.refusals import Refused

THREAD_SWITCH_SECONDS = 0.001
"""How long a busy thread may keep the others waiting. A move changes thread a dozen times."""
COLLECTION_THRESHOLDS = (2_000, 2, 5_000)
"""A collection stops every table at once, so the young ones are small and the full ones rare."""
SHUTDOWN_SECONDS = 3
MAX_BYTES_READ = 16 * MAX_MESSAGE_BYTES
"""A message is read in order to be refused in words. Past this, its socket is just closed."""
MAX_THREADS = 256
"""A table uses one at a time, so this many could be stuck in a loop before another waited."""
STACK_BYTES = 8 * 2**20
"""The address space that Linux usually sets aside for a thread, used or not."""
_M_ARENA_MAX = -8


def listen(host: str, port: int) -> socket.socket:
    """Opens a listening socket. Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family)
    # Connections inherit this. Without it, a frame waits 40 ms for the one before to be answered.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """The URL at which a browser on this computer finds the server."""
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def make_app(
    site: Website,
    host: str,
    names: Collection[str] = (),
    more: Sequence[BaseRoute] = (),
    language: str | None = None,
) -> Starlette:
    """Builds the app. `more` routes get the same middleware, and may raise Refused too.

    `language` takes the place of each browser's own.
    """

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(allow_threads()))
        yield
        site.registry.close()

    # Windows may have these registered as plain text, which browsers then refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    is_open = not is_loopback(host)
    own_names = [host, socket.gethostname(), f"{socket.gethostname()}.local"] if is_open else []
    allowed = [allowed_host(name) for name in names]
    known = [*(each.name for each in allowed), *own_names]
    origins = [origin for each in allowed for origin in each.origins]
    address = public_address(names)
    # Or everybody behind the proxy would share one limit on requests.
    forwarded = Middleware(ProxyHeadersMiddleware, trusted_hosts=["127.0.0.1", "::1"])
    app = Starlette(
        routes=[*site.routes(), *more],
        middleware=[
            *([forwarded] if address else []),
            Middleware(LanguageMiddleware, language=language),
            Middleware(SecurityMiddleware, names=known, origins=origins, any_address=is_open),
            Middleware(RateLimitMiddleware),
        ],
        exception_handlers={Refused: _refuse},
        lifespan=lifespan,
    )
    app.state.address = address
    return app


def public_address(names: Collection[str]) -> str | None:
    """Where other people reach the server, if one of its allowed names says."""
    return next(filter(None, (allowed_host(name).address for name in names)), None)


def make_server(app: Starlette) -> uvicorn.Server:
    sys.setswitchinterval(THREAD_SWITCH_SECONDS)
    allow_open_files(2 * MAX_CONNECTIONS)
    gc.freeze()
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    config = uvicorn.Config(
        app,
        log_level="warning",
        ws_max_size=MAX_BYTES_READ,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        proxy_headers=False,
        server_header=False,
    )
    return _Server(config)


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stops without logging tracebacks: work that is cut short was never acknowledged."""
        logging.getLogger("uvicorn.error").disabled = True
        super().handle_exit(sig, frame)


async def _refuse(request: Request, refusal: Exception) -> Response:
    assert isinstance(refusal, Refused)
    return JsonReply(refusal.as_json(), refusal.status)


def allow_open_files(wanted: int) -> None:
    """Raises the limit on open files. Each connection is one, and the default may be 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if most != resource.RLIM_INFINITY:
            wanted = min(wanted, most)
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def allow_threads() -> int:
    """How many threads to use. Under a cap such as `ulimit -v`, they get a quarter of it."""
    if sys.platform == "linux":
        import resource

        cap, _ = resource.getrlimit(resource.RLIMIT_AS)
        if cap != resource.RLIM_INFINITY:
            with suppress(AttributeError):  # glibc would set aside a heap of 64 MiB for each, too.
                ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
            return max(1, min(MAX_THREADS, cap // 4 // STACK_BYTES))
    return MAX_THREADS
