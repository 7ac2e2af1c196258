"""Writes a saved game as YAML. The file is replaced atomically."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from dsl import Deck
from dsl.languages import ENGLISH, speaking
from dsl.limits import MAX_FILE_BYTES
from dsl.text.printable import printable
from dsl.text.reasons import os_reason
from dsl.text.source import clean
from interpreter.catalogue import files as file_words
from interpreter.catalogue import saves as words
from interpreter.records.conceding import Concession
from interpreter.records.saves.saved import FORMAT, VERSION, SavedGame, SavedMove, SaveError
from interpreter.support.files import replace_file


class SaveChanged(SaveError):
    """Another program has changed the file since this one wrote it."""


class SaveFile:
    """A save that grows. It keeps the text so far, so a move costs one new line of YAML."""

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
        """Replaces the file. If that fails, it raises SaveError and leaves the file as it was."""
        content = bytes(self._text) + _last_line(self.moves).encode()
        try:
            if self._was_changed():
                raise SaveChanged(words.UNWRITABLE.format(reason=file_words.SAVE_CHANGED))
            replace_file(self.path, content)
        except OSError as error:
            raise SaveError(words.UNWRITABLE.format(reason=os_reason(error))) from None
        self._written = content

    def _was_changed(self) -> bool:
        """Whether someone else wrote it, such as another computer, which no lock keeps out."""
        is_there = self._written is not None and self.path.is_file()
        return is_there and self.path.read_bytes() not in (self._written, b"")


def save_text(game: SavedGame) -> str:
    return "".join((_heading(game), *map(_move_line, game.moves), _last_line(len(game.moves))))


def _last_line(moves: int) -> str:
    """The count of moves. It comes last, so that a truncated file is always noticed."""
    return f"move_count: {moves}\n"


@speaking(ENGLISH.code)
def _heading(game: SavedGame) -> str:
    preset = "null" if game.preset is None else _quoted(game.preset)
    files, translations = game.rulebook.attachments or {}, _translations(game)
    is_later = game.decks or game.names or game.talk or game.notes or translations
    lines = [
        f"# {words.HEADING}",
        f"format: {FORMAT}",
        f"version: {VERSION if is_later else 1}",
        f"seats: [{', '.join(map(_quoted, game.seats))}]",
        f"seed: {game.seed}",
        f"preset: {preset}",
        "options:" if game.options else "options: {}",
        *(f"  {_quoted(name)}: {_quoted(value)}" for name, value in game.options.items()),
        *([f"example: {game.example}"] if game.example else []),
        *([f"finding: {_quoted(game.finding)}"] if game.finding else []),
        *_concession(game.concession),
        *_decks(game.decks),
        *_people(game),
        "rulebook:",
        f"  name: {_quoted(printable(game.rulebook.name))}",
        f"  text: {_block(game.rulebook.text)}",
        "files:" if files else "files: {}",
        *(f"  {_quoted(name)}: {_block(text)}" for name, text in files.items()),
        *translations,
        f"opening: {list(game.opening)}",
        "moves:",
    ]
    return "\n".join(lines) + "\n"


def _translations(game: SavedGame) -> list[str]:
    """A long one is left out, so that it never makes a save too large to open."""
    lines = []
    for code, text in (game.rulebook.translations or {}).items():
        quoted = _quoted(text)
        # Reading a save makes apostrophes and spaces plain, unless they are escaped.
        retyped = {ord(c): f"\\u{ord(c):04X}" for c in set(quoted) if clean(c) != c}
        line = f"  {_quoted(code)}: {quoted.translate(retyped)}"
        if len(line.encode()) <= MAX_FILE_BYTES:
            lines.append(line)
    return ["translations:", *lines] if lines else []


def _concession(concession: Concession | None) -> list[str]:
    lists = {"conceded": concession.seats, "winners": concession.winners} if concession else {}
    return [
        f"{name}: {[seat + 1 for seat in seats]}"
        for name, seats in lists.items()
        if seats is not None
    ]


def _decks(decks: tuple[Deck | None, ...]) -> Iterator[str]:
    if decks:
        yield "decks:"
    for deck in decks:
        yield "- null" if deck is None else f"- name: {_quoted(deck.name)}"
        if deck is not None and deck.text is not None:
            yield f"  text: {_block(clean(deck.text))}"


def _people(game: SavedGame) -> Iterator[str]:
    if game.names:
        yield f"names: [{', '.join(map(_quoted, game.names))}]"
    if game.talk:
        yield "talk:"
    for name, text in game.talk:
        yield f"- {{name: {_quoted(name)}, text: {_quoted(text)}}}"
    if game.notes:
        yield "notes:"
    for step, name, text, taken_back in game.notes:
        mark = ", taken_back: true" * taken_back
        yield f"- {{step: {step}, name: {_quoted(name)}, text: {_quoted(text)}{mark}}}"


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
    """The text as a YAML block scalar, or quoted if it has a character that needs an escape."""
    if not text or yaml.reader.Reader.NON_PRINTABLE.search(text):
        return _quoted(text)
    lines = text.removesuffix("\n").split("\n")
    chomping = "+" if text.endswith("\n") else "-"
    return f"|2{chomping}\n" + "\n".join(f"    {line}" if line else "" for line in lines)


def _quoted(text: str) -> str:
    """The text as a quoted YAML string: a JSON string, with unprintable characters escaped."""
    quoted = json.dumps(text, ensure_ascii=False)
    if quoted.isprintable():
        return quoted
    return "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in quoted)
