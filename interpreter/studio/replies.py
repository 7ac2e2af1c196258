"""The records that the studio's routes send to its page as JSON.

`from_` and `to` are offsets into the editor's text, in UTF-16 units.
"""

from attrs import field, frozen

from interpreter.records.views import Json
from interpreter.support.json_output import ONLY_IF_SET


@frozen
class FileReply:
    text: str
    version: str
    file: str
    bundled: bool


@frozen
class OpenReply(FileReply):
    highlighting: Json
    has_bundle: bool


@frozen
class SaveReply:
    """Whether the text was saved, the lobby's name for any new `copy`, and the file as it is."""

    saved: bool
    copy: str | None
    text: str
    version: str
    file: str
    bundled: bool


@frozen
class OffsetRange:
    from_: int
    to: int


@frozen
class FixEntry(OffsetRange):
    label: str
    text: str


@frozen
class FaultEntry(OffsetRange):
    line: int
    severity: str
    message: str
    hint: str
    fix: FixEntry | None


@frozen
class OutlineEntry:
    title: str
    players: tuple[int, int]
    presets: list[Json]
    contents: list[Json]
    rulings: list[Json]


@frozen
class CheckReply:
    faults: list[FaultEntry]
    outline: OutlineEntry


@frozen
class CompleteReply:
    word: OffsetRange | None
    offers: list[dict[str, str]]


@frozen
class HoverReply(OffsetRange):
    code: str
    note: str


@frozen
class ExampleEntry:
    name: str
    line: int
    playable: bool
    failure: Json | None
    assumes: str | None = field(default=None, metadata=ONLY_IF_SET)


@frozen
class SettleReply:
    """The new text, or None if settling was refused, and the `lines` that say what happened."""

    text: str | None
    lines: list[str]


@frozen
class FollowReply:
    """The state of a run. `page` is the address of its report, once it is done."""

    share: float
    done: bool
    data: Json | None
    page: str | None


@frozen
class PlayReply:
    """A new table, and the token of its screen."""

    id: str
    token: str


@frozen
class RefusedMove:
    player: str
    label: str
    reason: str


@frozen
class ReplayReply(PlayReply):
    """A new table at which `made` of the old one's `moves` have been made again."""

    made: int
    moves: int
    stopped: RefusedMove | None
