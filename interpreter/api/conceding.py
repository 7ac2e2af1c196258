"""Corrects the end of a game for the seats that conceded: they never win."""

from dsl.text.joining import joined
from interpreter.api.game import Game
from interpreter.catalogue import saves as words
from interpreter.kernel.outcome import GameOver
from interpreter.records.conceding import Concession
from interpreter.records.story import Telling
from interpreter.records.views import Json
from interpreter.records.wording import game_over


def winners_of(game: Game, concession: Concession | None) -> tuple[int, ...] | None:
    """None while play goes on. If only conceded seats won, the best of the others does."""
    if concession is not None and concession.winners is not None:
        return concession.winners
    if game.result is None:
        return None
    winners, conceded = game.result.winners, concession.seats if concession else ()
    if winners and set(winners) <= set(conceded):
        state, scorer = game._session.state.clone(), game._session.machine.fast.runtime.scorer
        others = tuple(seat for seat in range(game.settings.players) if seat not in conceded)
        state.alive = tuple(seat for seat in others if seat in state.alive) or others
        scorer.finish(state, GameOver(None, None, state.ending))
        assert state.result is not None
        winners = state.result.winners
    return tuple(seat for seat in winners if seat not in conceded)


def conceded_view(game: Game, view: Json, concession: Concession | None) -> Json:
    """A view of the game, with the true winners in its result and in the last line of its log."""
    result, winners = view["result"], winners_of(game, concession)
    if concession is None or winners is None or (result and result["winners"] == list(winners)):
        return view
    names = joined(game.names[seat] for seat in concession.seats)
    reason = words.CONCEDED.format(count=len(concession.seats), names=names)
    corrected = {"winners": list(winners), "reason": reason}
    if result is None:
        return view | {"result": {"scores": [], "sheet": [], **corrected}}
    last = game_over([game.names[seat] for seat in winners], reason)
    return view | {"result": result | corrected, "log": view["log"] and [*view["log"][:-1], last]}


def conceded_story(story: list[Telling], plain: Json, corrected: Json) -> list[Telling]:
    """The story of a `plain` view, with the last line that `conceded_view` gave it."""
    if corrected["log"][-1:] == plain["log"][-1:]:
        return story
    return [*story[:-1], story[-1]._replace(text=corrected["log"][-1])]
