"""A real server on loopback, and clients that speak to it as a browser does."""

import gc
import json
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from typing import NamedTuple

from websockets.sync.client import connect

from interpreter.players.web.http.routes import Website
from interpreter.players.web.http.server import listen, make_app, make_server
from interpreter.players.web.storage.store import Store
from interpreter.players.web.tables.lobby import Lobby
from interpreter.players.web.tables.registry import TableRegistry
from interpreter.studio.home.routes import Home
from interpreter.studio.routes import Studio

PATIENCE = 60


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def code(self):
        return self.json["code"]


class Server:
    """`registry` is there only if it runs in this process, and `process` only if it does not."""

    def __init__(self, port, owner, registry=None, process=None):
        self.port, self.owner, self.registry, self.process = port, owner, registry, process
        self.store = registry and registry.store
        self._sockets = ExitStack()

    def request(self, path, body=None, token=None, **headers):
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as http:
            http.request("GET" if body is None else "POST", path, data, headers)
            response = http.getresponse()
            return Reply(response.status, response.headers, response.read())

    def open(self, rulebook, kinds=("human", "human"), seed=1, **more):
        seats = [{"kind": kind} for kind in kinds]
        asked = {"rulebook": rulebook, "seats": seats, "pace": 0, "seed": seed, **more}
        reply = self.request("/api/tables", asked, self.owner)
        assert reply.status == 200, reply.body
        return reply.json

    def socket_address(self, table):
        return f"ws://127.0.0.1:{self.port}/api/tables/{table['id']}/socket"

    def connect(self, table, **options):
        address = self.socket_address(table)
        connection = connect(address, proxy=None, max_queue=None, max_size=None, **options)
        return Client(self._sockets.enter_context(connection))

    def join(self, table, role, host=False, language="en"):
        """`role` is a seat's number, or the name of another token."""
        tokens = table["tokens"]
        token = tokens["seats"][role] if isinstance(role, int) else tokens[role]
        client = self.connect(table, additional_headers={"Accept-Language": language})
        client.send("hello", token=token, host=tokens["host"] if host else None)
        client.until(lambda: client.latest("talk"))
        return client

    def seat_all(self, table):
        return [self.join(table, seat) for seat in range(len(table["tokens"]["seats"]))]

    def hang_up(self):
        self._sockets.close()


class Client:
    """Keeps every frame, and the log as the manual says to."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self._lines = {}
        self._refs = count()

    def latest(self, kind):
        return next((frame for frame in reversed(self.frames) if frame["type"] == kind), None)

    @property
    def view(self):
        return self.latest("view")["view"]

    @property
    def decision(self):
        return self.latest("view")["decision"]

    @property
    def table(self):
        return self.latest("table")

    @property
    def log(self):
        return list(self._lines.values())

    def send(self, type, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))

    def receive(self):
        frame = json.loads(self.socket.recv(PATIENCE))
        self.frames.append(frame)
        if frame["type"] == "view":
            start = frame["view"]["log_start"]
            self._lines = {n: self._lines[n] for n in range(frame["log_first"], start)}
            self._lines.update(enumerate(frame["view"]["log"], start))
        return frame

    def until(self, condition):
        while not condition():
            self.receive()

    def ask(self, type, **fields):
        """The code of the refusal, or "done"."""
        ref = next(self._refs)
        self.send(type, ref=ref, **fields)
        while (frame := self.receive()).get("ref") != ref:
            pass
        return frame.get("code", "done")

    def do(self, type, **fields):
        assert self.ask(type, **fields) == "done", self.frames[-1]

    def catch_up(self):
        """A refusal changes nothing, and comes after all that was sent before it."""
        self.ask("reasons", line=-1)
        self.frames.pop()
        return self

    def choose(self, *labels):
        for label in labels:
            decision = self.catch_up().decision
            [key] = [choice["key"] for choice in decision["choices"] if choice["label"] == label]
            self.do("choose", decision=decision["id"], key=key)

    def choose_any(self, chance):
        key = chance.choice(self.decision["choices"])["key"]
        self.do("choose", decision=self.decision["id"], key=key)
        return key


@contextmanager
def in_this_process(data, *places, host="127.0.0.1", names=(), language=None, port=0):
    """Whatever `host` the app is told of, it listens on loopback."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    with closing(Store(data)) as store, listen("127.0.0.1", port) as listener:
        site = Website(TableRegistry(store, Lobby(places, data.parent / "my-games")))
        more = [*Studio(site).routes(), *Home(site).routes()]
        running = make_server(make_app(site, host, names, more, language))
        server = Server(listener.getsockname()[1], site.owner_token, site.registry)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            yield server
        finally:
            server.hang_up()
            running.should_exit = True
            thread.join()
            # A server's settings would slow down every later test of this process.
            sys.setswitchinterval(interval)
            gc.set_threshold(*thresholds)


@contextmanager
def as_a_command(data, *arguments, **options):
    command = [sys.executable, "-m", "interpreter.cli", "serve", "--port", "0", "--data", data]
    if "env" not in options:
        command += ["--games", Path(data).parent / "my-games"]
    with subprocess.Popen(
        [*command, *arguments], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            address, _, owner = process.stdout.readline().split()[-1].partition("/#owner=")
            assert address.startswith("http://127.0.0.1:")
            server = Server(int(address.rpartition(":")[2]), owner, process=process)
            yield server
            server.hang_up()
        finally:
            process.terminate()
