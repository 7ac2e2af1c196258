"""The server's network layer: routes, sockets, security headers and rate limits."""
