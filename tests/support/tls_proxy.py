"""A proxy on loopback that speaks HTTPS to a browser, and plain HTTP to a server."""

import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress
from select import select
from socketserver import BaseRequestHandler, ThreadingTCPServer

NAME = "cards.localhost"
"""Chromium finds every name under `localhost` on loopback, and asks no name server."""


class _Forwarding(BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", self.server.target)) as server,
        ):
            while True:
                [source, *_] = (
                    [browser] if browser.pending() else select([browser, server], [], [])[0]
                )
                if not (data := source.recv(65536)):
                    return
                (server if source is browser else browser).sendall(data)


@contextmanager
def tls_proxy(folder):
    """Its pages are at `address`. Set `target` to the server's port."""
    pem = folder / "proxy.pem"
    command = f"openssl req -x509 -nodes -newkey rsa:2048 -subj /CN={NAME}".split()
    subprocess.run([*command, "-keyout", pem, "-out", pem], check=True, capture_output=True)
    with ThreadingTCPServer(("127.0.0.1", 0), _Forwarding) as proxy:
        proxy.daemon_threads, proxy.address = True, f"https://{NAME}:{proxy.server_address[1]}"
        proxy.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        proxy.tls.load_cert_chain(pem)
        threading.Thread(target=proxy.serve_forever, args=(0.05,)).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
