"""An HTTP request in, its body as a checked shape out; and data in, a JSON response out."""

import json

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from dsl.limits import MAX_MESSAGE_BYTES, Limit
from interpreter.catalogue import server as words
from interpreter.players.web.messages import Shape, read_object, shaped
from interpreter.players.web.refusals import Refused, over_limit


class JsonReply(JSONResponse):
    def render(self, content: object) -> bytes:
        """In ASCII: a refusal may quote half a surrogate pair, which UTF-8 cannot hold."""
        return json.dumps(content, separators=(",", ":")).encode()


async def read_body(
    request: Request, shape: type[Shape], most_bytes: Limit = MAX_MESSAGE_BYTES
) -> Shape:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise over_limit("too-large", most_bytes)
    except ClientDisconnect:
        raise Refused("bad-message", why=words.NOT_JSON) from None
    return shaped(read_object(bytes(body)), shape)
