"""Saves a game somewhere else when its own file cannot be written."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from dsl.text.reasons import os_reason
from interpreter.api.autosave import saved_game
from interpreter.api.game import Game
from interpreter.catalogue import commands as command_words
from interpreter.catalogue import saves as words
from interpreter.cli.output import CommandError, warn
from interpreter.players.terminal.answers import PROMPT, QUIT, command_in
from interpreter.players.terminal.screen import Screen
from interpreter.records.saves import SaveError
from interpreter.records.saves.writing import SaveChanged, save_text
from interpreter.support.files import create_file, create_private, replace_file


@contextmanager
def save_errors(file: str) -> Iterator[None]:
    try:
        yield
    except SaveError as error:
        raise CommandError(error.in_file(file)) from None


def rescue(screen: Screen, game: Game, seats: Sequence[str], file: str, why: SaveError) -> str:
    """Saves in one of the user's folders, or else asks where, and returns the file.

    Raises CommandError if the latest moves are lost.
    """
    warn(why.in_file(file))
    content = save_text(saved_game(game, seats)).encode()
    for folder in (_data_folder, tempfile.gettempdir):
        with suppress(OSError):
            spare = create_private(folder(), Path(file), content)
            warn(words.SAVED_ELSEWHERE.format(file=spare))
            return spare
    if screen.is_interactive and (chosen := _ask_where(screen, file, content, why)):
        return chosen
    raise CommandError(words.LAST_MOVES_LOST.format(file=file))


def _data_folder() -> str:
    return str(user_data_path("cardwright", appauthor=False, ensure_exists=True))


def _ask_where(screen: Screen, file: str, content: bytes, why: SaveError) -> str | None:
    while True:
        screen.paragraph(words.WHERE_TO_SAVE)
        if (typed := screen.read(PROMPT)) is None or command_in(typed) == QUIT:
            return None
        chosen = os.path.expanduser(typed) or file
        is_own = chosen == file and not isinstance(why, SaveChanged)
        try:
            (replace_file if is_own else create_file)(Path(chosen), content)
        except OSError as error:
            warn(command_words.UNWRITABLE.format(file=chosen, reason=os_reason(error)))
        else:
            return chosen
