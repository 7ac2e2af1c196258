"""The records that the studio's routes send to its page as JSON.

`from_` and `to` are offsets into a file's text, in UTF-16 units.
"""

from attrs import field, frozen

from interpreter.api.game_files import GameFile
from interpreter.records.views import Json
from interpreter.studio.file_store import FileText
from interpreter.studio.versions import Version
from interpreter.support.json_output import ONLY_IF_SET


@frozen
class Place:
    """Where a rulebook is: its whole path, and the name of its file."""

    file: str
    main: str
    bundled: bool


@frozen
class OpenReply:
    """`pictures` is the start of the address of each of the game's pictures."""

    place: Place
    text: str
    version: str
    is_part: bool
    pictures: str
    highlighting: Json
    has_bundle: bool


@frozen
class ReadReply:
    """`listing` changes when a file joins or leaves one of the game's folders."""

    files: dict[str, FileText]
    listing: str


@frozen
class SaveReply:
    """The `files` as they now are, and the lobby's name for any new `copy`."""

    saved: bool
    place: Place
    files: dict[str, FileText]
    copy: str | None = None
    warning: str | None = None


@frozen
class VersionsReply:
    versions: list[Version]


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
    """In a list, `cell` is the row and the column. Only a rulebook or a part has offsets."""

    file: str
    sheet: str | None
    cell: tuple[int, int] | None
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
    names: Json


@frozen
class CheckReply:
    """Only a thorough check looks for `pictures`. `folders` are those of decks."""

    faults: list[FaultEntry]
    outline: OutlineEntry
    files: list[GameFile]
    folders: list[str]
    pictures: list[GameFile] | None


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
    is_same_deal: bool
