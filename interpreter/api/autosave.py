"""Makes a save of a game, and keeps a save file up to date as the game goes on.

A save is the same in whichever language it is made.
"""

import os
from collections.abc import Sequence

from attrs import evolve

from dsl import Settings, Source
from dsl.languages import ENGLISH, speaking
from dsl.settings.values import written
from interpreter.api.game import Game
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import exploring as words
from interpreter.records.saves import SavedGame, SavedMove, SaveFile
from interpreter.records.wording import player_name

ALWAYS_WRITTEN = 1000
"""Past this many moves, a run of bots' moves is written each time that it has grown the save by a
twentieth. Writing a whole file for each would take time in the square of the game's length."""


def saved_game(game: Game, seats: Sequence[str]) -> SavedGame:
    if game.seed is None:
        raise ValueError(words.OF_A_SAMPLE)
    empty = empty_save(game.rulebook, game.settings, game.seed, seats)
    with speaking(ENGLISH.code):
        names = () if game.names == tuple(map(player_name, range(len(game.names)))) else game.names
    moves = _moves(game, 0)
    return evolve(empty, example=game.example, opening=game.opening, moves=moves, names=names)


def empty_save(
    rulebook: Rulebook, settings: Settings, seed: int, seats: Sequence[str]
) -> SavedGame:
    """A save in which nothing has been drawn or chosen."""
    source = rulebook.document.self_contained()
    name, translations = os.path.basename(source.name), source.translations or None
    return SavedGame(
        rulebook=Source(name, source.text, source.attachments, translations=translations),
        preset=settings.preset,
        options={name: written(value) for name, value in settings.values},
        seed=seed,
        seats=tuple(seats),
        decks=settings.decks,
    )


class Autosave:
    """Keeps a file up to date with a game. Each method raises SaveError if it cannot."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        game: Game,
        seats: Sequence[str],
        resumed: SavedGame | None = None,
    ) -> None:
        """The talk and the notes of a `resumed` save are kept."""
        self._game, saved = game, saved_game(game, seats)
        if resumed is not None:
            saved = evolve(saved, talk=resumed.talk, notes=resumed.notes)
        self._file = SaveFile(path, saved)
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


@speaking(ENGLISH.code)
def _moves(game: Game, start: int) -> tuple[SavedMove, ...]:
    return tuple(
        SavedMove(move.seat, move.key, move.label, move.clock, move.chances)
        for move in game.moves(start)
    )
