"""A game and its moves in, a YAML file out, replaced whole or not at all."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

import yaml

from dsl.text.printable import printable
from interpreter.catalogue import saves as words
from interpreter.catalogue.files import SAVE_CHANGED
from interpreter.records.conceding import Concession
from interpreter.records.saves.saved import FORMAT, VERSION, SavedGame, SavedMove, SaveError
from interpreter.support.files import replace_file


class SaveChanged(SaveError):
    """The file holds another program's work now."""


class SaveFile:
    """Keeps the text written so far, so that a move costs one new line of YAML."""

    def __init__(self, path: str | os.PathLike[str], game: SavedGame) -> None:
        self.path = Path(os.path.realpath(path))  # A link stays a link.
        self.moves = 0
        self._written: bytes | None = None
        self._text = bytearray(_heading(game).encode())
        self.add(game.moves)

    def add(self, moves: Iterable[SavedMove]) -> None:
        for move in moves:
            self._text += _move_line(move).encode()
            self.moves += 1

    def write(self) -> None:
        """Raises SaveError, leaving the file as it was, if the new one cannot be written."""
        content = bytes(self._text) + _last_line(self.moves).encode()
        try:
            if self._was_changed():
                raise SaveChanged(words.UNWRITABLE.format(reason=SAVE_CHANGED))
            replace_file(self.path, content)
        except OSError as error:
            raise SaveError(words.UNWRITABLE.format(reason=error.strerror)) from None
        self._written = content

    def _was_changed(self) -> bool:
        """As by another computer that shares the folder, which no lock here can keep out."""
        is_there = self._written is not None and self.path.is_file()
        return is_there and self.path.read_bytes() not in (self._written, b"")


def save_text(game: SavedGame) -> str:
    return "".join((_heading(game), *map(_move_line, game.moves), _last_line(len(game.moves))))


def _last_line(moves: int) -> str:
    """It comes last, so that a file cut short anywhere is known to be."""
    return f"move_count: {moves}\n"


def _heading(game: SavedGame) -> str:
    preset = "null" if game.preset is None else _quoted(game.preset)
    files = game.rulebook.attachments or {}
    lines = [
        f"# {words.HEADING}",
        f"format: {FORMAT}",
        f"version: {VERSION}",
        f"seats: [{', '.join(map(_quoted, game.seats))}]",
        f"seed: {game.seed}",
        f"preset: {preset}",
        "options:" if game.options else "options: {}",
        *(f"  {_quoted(name)}: {_quoted(value)}" for name, value in game.options.items()),
        *([f"example: {game.example}"] if game.example else []),
        *([f"finding: {_quoted(game.finding)}"] if game.finding else []),
        *_concession(game.concession),
        "rulebook:",
        f"  name: {_quoted(printable(game.rulebook.name))}",
        f"  text: {_block(game.rulebook.text)}",
        "files:" if files else "files: {}",
        *(f"  {_quoted(name)}: {_block(text)}" for name, text in files.items()),
        f"opening: {list(game.opening)}",
        "moves:",
    ]
    return "\n".join(lines) + "\n"


def _concession(concession: Concession | None) -> list[str]:
    lists = {"conceded": concession.seats, "winners": concession.winners} if concession else {}
    return [
        f"{name}: {[seat + 1 for seat in seats]}"
        for name, seats in lists.items()
        if seats is not None
    ]


def _move_line(move: SavedMove) -> str:
    fields = [f"player: {move.seat + 1}"]
    if move.key is None:
        fields.append("undo: true")
    else:
        fields += [f"label: {_quoted(move.label)}", f"key: {_quoted(move.key)}"]
    if move.clock is not None:
        fields.append(f"clock: {move.clock}")
    if move.chances:
        fields.append(f"chance: {list(move.chances)}")
    return f"- {{{', '.join(fields)}}}\n"


def _block(text: str) -> str:
    """Line for line, unless the text holds a character that YAML allows only as an escape."""
    if not text or yaml.reader.Reader.NON_PRINTABLE.search(text):
        return _quoted(text)
    lines = text.removesuffix("\n").split("\n")
    chomping = "+" if text.endswith("\n") else "-"
    return f"|2{chomping}\n" + "\n".join(f"    {line}" if line else "" for line in lines)


def _quoted(text: str) -> str:
    """A JSON string is a YAML one, once the characters that YAML refuses are escaped."""
    quoted = json.dumps(text, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in quoted)
