"""A game in, what a save holds of it out; and a save in, the same game played again out."""

import os
from collections.abc import Sequence

from attrs import evolve

from dsl import RulebookError, SettingsError, Source
from dsl.settings.values import written
from interpreter.api.decisions import RefusedChoice
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.bots import HUMAN, Bots, UnknownBot, bot_named
from interpreter.catalogue import saves as words
from interpreter.lab.examples.positions import Origin, PositionError, find_example
from interpreter.records.faults import PlayFault
from interpreter.records.saves import SavedGame, SavedMove, SaveError, SaveFile

ALWAYS_WRITTEN = 1000
"""Past this many moves, a run of bots' moves is written each time that it has grown the save by a
twentieth. Writing a whole file for each would take time in the square of the game's length."""


def saved_game(game: Game, seats: Sequence[str]) -> SavedGame:
    unplayed = saved_origin(Origin.of(game), seats)
    return evolve(unplayed, opening=game.opening, moves=_moves(game, 0))


def saved_origin(origin: Origin, seats: Sequence[str]) -> SavedGame:
    """A save in which nothing has been drawn or chosen."""
    source, attachments = origin.rulebook.source, origin.rulebook.document.attachments
    return SavedGame(
        rulebook=Source(os.path.basename(source.name), source.text, attachments),
        preset=origin.settings.preset,
        options={name: written(value) for name, value in origin.settings.values},
        seed=origin.seed,
        seats=tuple(seats),
        example=origin.example,
    )


class Autosave:
    """Keeps a file up to date with a game. Each method raises SaveError if it cannot."""

    def __init__(self, path: str | os.PathLike[str], game: Game, seats: Sequence[str]) -> None:
        self._game = game
        self._file = SaveFile(path, saved_game(game, seats))
        self._unwritten = 0
        self._file.write()

    @property
    def is_up_to_date(self) -> bool:
        return not self._unwritten

    def moved(self, by_person: bool) -> None:
        self._unwritten += 1
        written = self._file.moves
        if by_person or written < ALWAYS_WRITTEN or self._unwritten * 20 >= written:
            self.catch_up()

    def catch_up(self) -> None:
        if self._unwritten:
            self._file.add(_moves(self._game, self._file.moves))
            self._file.write()
            self._unwritten = 0


def replay(saved: SavedGame, seats: Sequence[str] = ()) -> tuple[Game, Bots]:
    """The game, and the bots of the saved seats or of `seats`, ready to go on as they would have.

    Raises SaveError at the first thing that differs.
    """
    game = _start(saved)
    bots = Bots(seats or saved.seats, saved.seed)
    for index, move in enumerate(saved.moves):
        try:
            _make(move, game, bots)
        except (RefusedChoice, PlayFault) as error:
            _compare_chances(saved, game)  # An earlier difference would be the true cause.
            raise _at_move(words.MOVE_DOES_NOT_FIT, saved, index, reason=error) from None
    _compare_chances(saved, game)
    return game, bots


def _moves(game: Game, start: int) -> tuple[SavedMove, ...]:
    return tuple(
        SavedMove(move.seat, move.key, move.label, move.clock, move.chances)
        for move in game.moves(start)
    )


def _start(saved: SavedGame) -> Game:
    for seat in saved.seats:
        try:
            if seat != HUMAN:
                bot_named(seat)
        except UnknownBot:
            problem = words.UNKNOWN_SEAT.format(name=seat)
            raise SaveError(problem, saved.lines.get("seats")) from None
    try:
        rulebook = Rulebook(saved.rulebook)
        settings = rulebook.outline.settle(len(saved.seats), saved.preset, saved.options)
        example = None if saved.example is None else find_example(rulebook, saved.example).line
        return Origin(rulebook, settings, saved.seed, example).start()
    except PositionError as error:
        problem, part = str(error), "example"
    except RulebookError as error:
        problem, part = words.BAD_RULEBOOK.format(errors=error), "rulebook"
    except SettingsError as error:
        problem, part = words.BAD_SETTINGS.format(reason=error), "options"
    except PlayFault as fault:
        problem, part = words.OPENING_FAULT.format(fault=fault), "rulebook"
    raise SaveError(problem, saved.lines.get(part))


def _make(move: SavedMove, game: Game, bots: Bots) -> None:
    decision = next((each for each in game.decisions if each.player == move.seat), None)
    if decision is None:
        raise RefusedChoice(words.ALREADY_OVER if game.result else words.NOT_ASKED)
    if move.key is None:
        game.undo(move.seat)
        return
    choice = decision.find(move.key)
    if choice.key != move.key:  # `find` takes a label too, but wording may change.
        raise RefusedChoice(words.LABEL_FOR_KEY.format(key=choice.key))
    bots.recall(decision)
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
