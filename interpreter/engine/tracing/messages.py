"""What the game has to say, before it is put into words.

A message keeps who could see each card when it was made, so that `records` can word it for each
reader later. It holds faces and never card ids.
"""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple, TypeAlias

from attrs import field, frozen

from dsl.typed import Holder


class Phrase(Enum):
    """The engine's own messages, each with its arguments."""

    CREATED = "created"  # cards, zone
    MOVED = "moved"  # cards, origin, destination, whether face down
    SHUFFLED = "shuffled"  # zone
    TURNED = "turned"  # the card as it was, and as it is
    REVEALED = "revealed"  # cards, their owner or None
    SHOWN = "shown"  # cards, players
    TRACK_CHANGED = "track-changed"  # holder or None, track's name, old value, new value
    TRACK_REVEALED = "track-revealed"  # holder or None, track's name, value
    TOOK = "took"  # player, action's name, list of picks
    CHOSE = "chose"  # player, list of the label and picks
    PASSED = "passed"  # player
    USED = "used"  # card, player or None for the table; trait
    GIVEN = "given"  # card, player or None; trait
    LAPSED = "lapsed"  # card, player or None; trait
    FORBIDDEN = "forbidden"  # routine's name, list of its arguments, reason or None
    NO_TARGET = "no-target"  # card, player or None; trait
    ELIMINATED = "eliminated"  # player
    OUT_UNTIL = "out-until"  # player, phase's name
    BACK_IN = "back-in"  # player
    PHASE_ENDED = "phase-ended"  # phase's name, reason
    GAME_ENDED = "game-ended"  # list of winners, reason or None
    UNWORDED = "unworded"  # a text that could not be worked out: see Trace.text_faults
    CUT = "cut"  # stands for the rest of a text that is too long

    PICK = "pick"  # prompt: name of the parameter, name of the action or None
    PICK_SEVERAL = "pick-several"  # prompt: its own prompt, picked so far, least, most or None
    MENU = "menu"  # prompt
    READING = "reading"  # prompt: the cards
    MAY = "may"  # prompt: card, player or None; trait or None; the rule's own prompt or None
    ANSWER = "answer"  # prompt: name of the routine to answer, list of its arguments
    STANDS_FOR = "stands-for"  # label: pattern's name, list of the faces that wild cards stand for
    USE = "use"  # label: card, player or None; trait; the rule's own text or None
    DONE = "done"  # label
    PASS = "pass"  # label
    NOT_ALLOWED = "not-allowed"  # reason, where the rule gives none
    NOTHING_TO_PICK = "nothing-to-pick"  # reason: name of the parameter
    NO_FIT = "no-fit"  # reason: list of the patterns' names


@frozen
class Message:
    """`template` is a Phrase, or the index of one of the rulebook's texts."""

    template: Phrase | int
    arguments: tuple[Part, ...] = ()


@frozen
class Seat:
    seat: int


@frozen
class Team:
    team: int


@frozen
class CardSeen:
    """`readers` is a mask of those who knew the face: a bit a seat, then the spectator's."""

    face: int
    readers: int
    face_down: bool


@frozen
class ZoneSeen:
    """`holder` is None for the table's. `cards` and `pattern` are given for a group only."""

    name: str
    sort: Holder
    holder: Seat | Team | CardSeen | None
    pattern: str | None
    cards: tuple[CardSeen, ...] | None


@frozen
class TraitSeen:
    name: str
    arguments: tuple[Part, ...]


class ActionName(str):
    """The label of an action, which a translation tells from a card or an answer of that name."""

    __slots__ = ()


Part: TypeAlias = (
    "int | str | Message | Seat | Team | CardSeen | ZoneSeen | TraitSeen | tuple[Part, ...] | None"
)
"""A number, a truth (`bool`), a name from the rulebook, a thing on the table, a list, or none."""


PhaseRun: TypeAlias = tuple[int, int | None]
"""A phase's routine and its `me`. Each run has a tuple of its own."""


HOLE = "…"
"""Stands for each value in a question, which only the player who was asked may read."""


class Question(NamedTuple):
    """The prompt of a pick as written, without its values, and the name that the pick is given."""

    pieces: tuple[str, ...] = ()
    name: str = ""

    @property
    def text(self) -> str:
        return HOLE.join(self.pieces)


@frozen
class LogLine:
    """`audience` is a mask like `CardSeen.readers`. `number` counts every line, from 0.

    The rest is for the story: the running phases that no secret decided, how many lines were
    closed, and for a choice, the question that its label and each of its picks answer. A
    move has the question too, if it stands for a choice that had no line.
    """

    message: Message
    audience: int
    number: int
    phases: tuple[PhaseRun, ...] = field(default=(), eq=False)
    closed: int = 0
    questions: tuple[Question, ...] = ()
