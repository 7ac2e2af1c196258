"""Reads the JSON body of a request, and writes a JSON response."""

import json

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from dsl.limits import MAX_MESSAGE_BYTES, Limit
from interpreter.catalogue import server as words
from interpreter.players.web.messages import Body, read_object, structure
from interpreter.players.web.refusals import Refused, over_limit


class JsonReply(JSONResponse):
    def render(self, content: object) -> bytes:
        """Writes ASCII: a refusal may quote half a surrogate pair, which UTF-8 cannot hold."""
        return json.dumps(content, separators=(",", ":")).encode()


async def read_body(
    request: Request, body_type: type[Body], max_bytes: Limit = MAX_MESSAGE_BYTES
) -> Body:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > max_bytes:
                raise over_limit("too-large", max_bytes)
    except ClientDisconnect:
        raise Refused("bad-message", why=words.NOT_JSON) from None
    return structure(read_object(bytes(body)), body_type)
