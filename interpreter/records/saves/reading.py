"""Reads a save file. A damaged one raises a SaveError that gives the line."""

import os
import re

import dsl
from dsl.limits import MAX_NUMBER, MAX_PLAYERS, MAX_SAVE_BYTES
from dsl.text.printable import printable
from interpreter.catalogue import saves as words
from interpreter.kernel.chance import MASK
from interpreter.records.conceding import Concession
from interpreter.records.saves.saved import (
    FORMAT,
    VERSION,
    Remark,
    SavedGame,
    SavedMove,
    SavedNote,
    SaveError,
)
from interpreter.records.saves.yaml_nodes import YamlNode, parse_yaml

_FORMAT_LINE = re.compile(f"""^ *["']?format["']? *: *["']?{FORMAT}""", re.MULTILINE)
_PARTS = ("seats", "seed", "preset", "options", "rulebook", "files", "opening", "moves")
_OPTIONAL = (
    *("example", "finding", "conceded", "winners"),
    *("decks", "names", "talk", "notes", "translations"),
)


def read_save(path: str | os.PathLike[str]) -> SavedGame:
    try:
        text = dsl.read(path, MAX_SAVE_BYTES).text
    except dsl.RulebookError as error:
        (fault,) = error.diagnostics
        raise SaveError(fault.message, None if fault.span.line == 1 else fault.span.line) from None
    if not _FORMAT_LINE.search(text):
        raise SaveError(words.NOT_A_SAVE.format(format=FORMAT))
    root = parse_yaml(text)
    _check_version(root)
    if "move_count" not in root.pairs():
        raise SaveError(words.CUT_SHORT, text.rstrip().count("\n") + 1)
    return _saved_game(root.fields(("format", "version", *_PARTS, "move_count"), _OPTIONAL))


def _check_version(root: YamlNode) -> None:
    """Refuses a newer format. It comes first, since another version may have other keys."""
    node = root.pairs().get("version")
    if node is not None and (version := node.number(1, MAX_NUMBER)) > VERSION:
        raise node.fault(words.NEWER_VERSION, version=version, known=VERSION)


def _saved_game(parts: dict[str, YamlNode]) -> SavedGame:
    seats = tuple(seat.text() for seat in parts["seats"].items())
    if not 1 <= len(seats) <= MAX_PLAYERS:
        raise parts["seats"].fault(words.BAD_SEATS, most=MAX_PLAYERS)
    moves = tuple(_move(node, len(seats)) for node in parts["moves"].items())
    if (stated := parts["move_count"].number(0, MAX_NUMBER)) != len(moves):
        raise parts["move_count"].fault(words.WRONG_COUNT, stated=stated, found=len(moves))
    names, talk, notes = (
        parts[k].items() if k in parts else () for k in ("names", "talk", "notes")
    )
    rulebook = parts["rulebook"].fields(("name", "text"))
    return SavedGame(
        rulebook=dsl.Source(
            rulebook["name"].text(),
            rulebook["text"].text(),
            _texts(parts["files"]),
            translations=_texts(parts["translations"]) if "translations" in parts else None,
        ),
        preset=None if parts["preset"].value is None else parts["preset"].text(),
        options=_texts(parts["options"]),
        seed=parts["seed"].number(0, MASK),
        seats=seats,
        opening=_outcomes(parts["opening"]),
        moves=moves,
        example=parts["example"].number(1, MAX_NUMBER) if "example" in parts else None,
        finding=parts["finding"].text() if "finding" in parts else None,
        concession=_concession(parts, len(seats)),
        decks=tuple(map(_deck, parts["decks"].items())) if "decks" in parts else (),
        names=tuple(printable(name.text()) for name in names),
        talk=tuple(map(_remark, talk)),
        notes=tuple(_note(node, len(moves)) for node in notes),
        lines={name: node.line for name, node in parts.items()},
    )


def _concession(parts: dict[str, YamlNode], players: int) -> Concession | None:
    def seats(name: str) -> tuple[int, ...]:
        return tuple(sorted({each.number(1, players) - 1 for each in parts[name].items()}))

    if "conceded" in parts and seats("conceded"):
        return Concession(seats("conceded"), seats("winners") if "winners" in parts else None)
    if "winners" in parts:
        raise parts["winners"].fault(words.UNKNOWN_KEY)
    return None


def _deck(node: YamlNode) -> dsl.Deck | None:
    if node.value is None:
        return None
    fields = node.fields(("name",), ("text",))
    return dsl.Deck(fields["name"].text(), fields["text"].text() if "text" in fields else None)


def _remark(node: YamlNode) -> Remark:
    fields = node.fields(("name", "text"))
    return Remark(fields["name"].text(), fields["text"].text())


def _note(node: YamlNode, moves: int) -> SavedNote:
    fields = node.fields(("step", "name", "text"), ("taken_back",))
    if (taken_back := "taken_back" in fields) and fields["taken_back"].text() != "true":
        raise fields["taken_back"].fault(words.NOT_TRUE)
    step = fields["step"].number(0, moves)
    return SavedNote(step, fields["name"].text(), fields["text"].text(), taken_back)


def _move(node: YamlNode, seats: int) -> SavedMove:
    is_undo = "undo" in node.pairs()
    fields = node.fields(("player", "undo" if is_undo else "key"), ("label", "clock", "chance"))
    if is_undo and fields["undo"].text() != "true":
        raise fields["undo"].fault(words.NOT_TRUE)
    return SavedMove(
        seat=fields["player"].number(1, seats) - 1,
        key=None if is_undo else fields["key"].text(),
        label=fields["label"].text() if "label" in fields else "",
        clock=fields["clock"].number(0, MAX_NUMBER) if "clock" in fields else None,
        chances=_outcomes(fields["chance"]) if "chance" in fields else (),
        line=node.line,
    )


def _texts(node: YamlNode) -> dict[str, str]:
    return {name: child.text() for name, child in node.pairs().items()}


def _outcomes(node: YamlNode) -> tuple[int, ...]:
    return tuple(outcome.number(0, MASK) for outcome in node.items())
