"""Makes the moves of a save again, and checks that the game goes as it did."""

from collections.abc import Callable, Sequence

from interpreter.api.decisions import Decision, RefusedChoice
from interpreter.api.game import Game
from interpreter.catalogue import saves as words
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame, SavedMove, SaveError


def replay_moves(saved: SavedGame, game: Game, before_choice: Callable[[Decision], None]) -> None:
    """Makes the saved moves in a newly started game. Raises SaveError at the first difference."""
    for index, move in enumerate(saved.moves):
        try:
            _make(move, game, before_choice)
        except (RefusedChoice, PlayFault) as error:
            _compare_chances(saved, game)  # An earlier difference would be the true cause.
            raise _at_move(words.MOVE_DOES_NOT_FIT, saved, index, reason=error) from None
    _compare_chances(saved, game)


def _make(move: SavedMove, game: Game, before_choice: Callable[[Decision], None]) -> None:
    decision = next((each for each in game.decisions if each.player == move.seat), None)
    if decision is None:
        raise RefusedChoice(words.ALREADY_OVER if game.result else words.NOT_ASKED)
    if move.key is None:
        game.undo(move.seat)
        return
    choice = decision.find(move.key)
    if choice.key != move.key:  # `find` takes a label too, but wording may change.
        raise RefusedChoice(words.LABEL_FOR_KEY.format(key=choice.key))
    before_choice(decision)
    game.choose(choice, move.clock)


def _compare_chances(saved: SavedGame, game: Game) -> None:
    if difference := _difference(saved.opening, game.opening):
        problem = words.OPENING_DIFFERS.format(difference=difference)
        raise SaveError(problem, saved.lines.get("opening"))
    for index, (move, played) in enumerate(zip(saved.moves, game.history, strict=False)):
        if difference := _difference(move.chances, played.chances):
            raise _at_move(words.MOVE_DIFFERS, saved, index, difference=difference)


def _difference(saved: Sequence[int], drawn: Sequence[int]) -> str | None:
    for number, (was, now) in enumerate(zip(saved, drawn, strict=False), 1):
        if was != now:
            return words.OUTCOME_DIFFERS.format(number=number, saved=was, drawn=now)
    if len(saved) != len(drawn):
        return words.OUTCOME_COUNT.format(saved=len(saved), drawn=len(drawn))
    return None


def _at_move(wording: str, saved: SavedGame, index: int, **details: object) -> SaveError:
    move = saved.moves[index]
    named = words.MOVE.format(player=move.seat + 1, label=move.label or move.key or words.UNDO)
    return SaveError(wording.format(number=index + 1, move=named, **details), move.line)
