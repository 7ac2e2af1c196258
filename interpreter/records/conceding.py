"""Adjusts a game's result for the seats that conceded, which the rules know nothing of."""

from typing import NamedTuple

from dsl.text.joining import joined
from interpreter.catalogue import saves as words
from interpreter.records.views import Json


class Concession(NamedTuple):
    """The seats that conceded. `winners` is None unless that ended the game: bots play on."""

    seats: tuple[int, ...]
    winners: tuple[int, ...] | None


def conceded_result(view: Json, concession: Concession | None) -> Json | None:
    """The view's result, in which a seat that conceded never wins, however well its bot played."""
    result: Json | None = view["result"]
    if concession is None:
        return result
    seats, winners = concession
    if winners is not None:
        names = joined([view["players"][seat]["name"] for seat in seats])
        reason = words.CONCEDED.format(players=names)
        return {"winners": list(winners), "scores": [], "reason": reason, "sheet": []}
    return result and result | {"winners": [s for s in result["winners"] if s not in seats]}
