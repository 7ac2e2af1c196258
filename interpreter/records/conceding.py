"""A view and who gave up in, the result that stands out. The rules know nothing of conceding."""

from typing import NamedTuple

from dsl.text.joining import joined
from interpreter.catalogue import saves as words
from interpreter.records.views import Json


class Concession(NamedTuple):
    """`winners` is None unless it ended the game. Otherwise bots played those `seats` on."""

    seats: tuple[int, ...]
    winners: tuple[int, ...] | None


def conceded_result(view: Json, concession: Concession | None) -> Json | None:
    """A seat that has conceded does not win, however well its bot played."""
    result: Json | None = view["result"]
    if concession is None:
        return result
    seats, winners = concession
    if winners is not None:
        names = joined([view["players"][seat]["name"] for seat in seats])
        reason = words.CONCEDED.format(players=names)
        return {"winners": list(winners), "scores": [], "reason": reason, "sheet": []}
    return result and result | {"winners": [s for s in result["winners"] if s not in seats]}
