"""The error with which the server refuses a request: a code, a reason and an HTTP status."""

from http import HTTPStatus

from dsl.diagnostics.catalogue.limits import stated
from dsl.limits import Limit
from interpreter.catalogue import server as words

_STATUSES = {
    "foreign-host": HTTPStatus.FORBIDDEN,
    "foreign-origin": HTTPStatus.FORBIDDEN,
    "wrong-token": HTTPStatus.FORBIDDEN,
    "owner-only": HTTPStatus.FORBIDDEN,
    "not-over": HTTPStatus.FORBIDDEN,
    "not-found": HTTPStatus.NOT_FOUND,
    "unknown-rulebook": HTTPStatus.NOT_FOUND,
    "too-large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "too-fast": HTTPStatus.TOO_MANY_REQUESTS,
    "put-away": HTTPStatus.GONE,
    "server-busy": HTTPStatus.SERVICE_UNAVAILABLE,
    "server-full": HTTPStatus.SERVICE_UNAVAILABLE,
    "not-read": HTTPStatus.SERVICE_UNAVAILABLE,
    "not-stored": HTTPStatus.SERVICE_UNAVAILABLE,
}


class Refused(Exception):
    """A request was refused, and has changed nothing."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self._details = details
        self.code = code
        self.status = _STATUSES.get(code, HTTPStatus.BAD_REQUEST)

    def __str__(self) -> str:
        """Worded when it is read, since each seat at a table may be told of it."""
        return words.REFUSALS[self.code].format(**self._details)

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "reason": str(self)}


def over_limit(code: str, limit: Limit) -> Refused:
    """A refusal that names the limit."""
    return Refused(code, limit=stated(limit))
