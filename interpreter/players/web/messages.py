"""The requests and socket messages that a browser may send, and their strict parsing."""

import json
from typing import Any, TypeVar

import cattrs
from attrs import evolve, field, frozen

from dsl import Deck, Settings
from dsl.text.printable import printable
from interpreter.catalogue import server as words
from interpreter.players.web.refusals import Refused
from interpreter.records.views import Json

Body = TypeVar("Body")


@frozen
class SettingsRequest:
    rulebook: str
    players: int | None = None
    preset: str | None = None
    options: dict[str, bool | int | str] = field(factory=dict)


@frozen
class SeatRequest:
    """`deck` names one of the rulebook's decks, and `decklist` is the text of the seat's own."""

    kind: str
    name: str = ""
    deck: str | None = None
    decklist: str | None = None

    def chosen_deck(self, seat: int) -> Deck | None:
        if self.decklist is None:
            return Deck(self.deck) if self.deck else None
        return Deck(words.SEAT_DECK.format(seat=seat + 1), self.decklist)

    def with_deck(self, deck: Deck | None) -> "SeatRequest":
        return self if deck is None else evolve(self, deck=deck.name, decklist=deck.text)


@frozen
class TableRequest:
    """A request to open a table. `pace` is the bots' pause before a move, in milliseconds."""

    rulebook: str
    seats: list[SeatRequest]
    preset: str | None = None
    options: dict[str, bool | int | str] = field(factory=dict)
    pace: int = 600
    seed: int | None = None
    one_screen: bool | None = None


@frozen
class VisitedRequest:
    """A token for each table that a browser has been at, by the table's id."""

    tokens: dict[str, str]


@frozen
class ReportRequest:
    """`rulebook` is a file's name, and `group` the key of some of its games."""

    rulebook: str
    group: str | None = None


@frozen
class Hello:
    token: str
    host: str | None = None


@frozen
class Choose:
    decision: str
    key: str


@frozen
class Undo:
    decision: str


@frozen
class Suggest:
    decision: str


@frozen
class Lift:
    seat: int | None


@frozen
class Say:
    text: str


@frozen
class Rename:
    name: str


@frozen
class TakeBack:
    pass


@frozen
class Consent:
    agree: bool


@frozen
class Concede:
    pass


@frozen
class GiveSeat:
    seat: int
    kind: str


@frozen
class Rematch:
    same_rules: bool = False


@frozen
class Mark:
    pass


@frozen
class AddNote:
    text: str
    step: int | None = None


@frozen
class Review:
    step: int


@frozen
class Reasons:
    line: int
    in_review: bool = False


@frozen
class Explain:
    name: str
    subjects: list[int | str] = field(factory=list)


MESSAGES: dict[str, type] = {
    "hello": Hello,
    "choose": Choose,
    "undo": Undo,
    "suggest": Suggest,
    "lift": Lift,
    "say": Say,
    "rename": Rename,
    "take_back": TakeBack,
    "consent": Consent,
    "concede": Concede,
    "seat": GiveSeat,
    "rematch": Rematch,
    "mark": Mark,
    "note": AddNote,
    "review": Review,
    "reasons": Reasons,
    "explain": Explain,
}


def read_object(text: str | bytes) -> Json:
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise Refused("bad-message", why=words.NOT_JSON)
    return fields


def read_message(fields: Json) -> object:
    kind = fields.get("type")
    if not isinstance(kind, str) or kind not in MESSAGES:
        raise Refused("bad-message", why=words.UNKNOWN_TYPE)
    payload = {name: value for name, value in fields.items() if name not in ("type", "ref")}
    return structure(payload, MESSAGES[kind])


def structure(fields: Json, body_type: type[Body]) -> Body:
    try:
        return _STRICT.structure(fields, body_type)
    except cattrs.BaseValidationError as error:
        raise Refused("bad-message", why=printable(cattrs.transform_error(error)[0])) from None


def settings_json(settings: Settings) -> Json:
    return {"players": settings.players, "preset": settings.preset, "options": settings.options}


def one_line(typed: str, most: int) -> str:
    """Cleans a name or a chat message: one line, with no control characters."""
    text = printable(" ".join(typed.split()))
    if not 1 <= len(text) <= most:
        raise Refused("bad-text", most=most)
    return text


def _strict_converter() -> cattrs.Converter:
    """A converter that never coerces. By default cattrs reads 1.9 as 1 and "false" as True."""

    def exactly(value: object, expected: Any) -> object:
        if type(value) not in getattr(expected, "__args__", (expected,)):
            raise TypeError
        return value

    converter = cattrs.Converter(forbid_extra_keys=True)
    for expected in (bool, int, str, int | str, bool | int | str):
        converter.register_structure_hook(expected, exactly)
    return converter


_STRICT = _strict_converter()
