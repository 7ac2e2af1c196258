"""The rulebooks that a server offers, read afresh from their files and folders."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from attrs import evolve

import dsl
import rulebooks
from dsl.describing import Describer
from dsl.languages.caching import cached_by_language
from dsl.text.printable import printable
from interpreter.api.bundled_rulebooks import bundled
from interpreter.api.documents import skim_bundled
from interpreter.api.readers import games_reading, is_part
from interpreter.players.web.refusals import Refused
from interpreter.players.web.tables.rulebooks import MAX_CACHED, as_refusals, names_json
from interpreter.records.versions import version_of
from interpreter.records.views import Json
from interpreter.support.json_output import to_json

FOLDER, REMOVED_FOLDER = "Cardwright", "Removed games"
"""The same in every language, or games would be lost from sight when that changed."""
_PRESET_FIELDS = ("name", "description", "players", "options")
_QUESTION_FIELDS = ("name", "description", "default", "answers", "range")


class Lobby:
    """Guests are offered the rulebooks in `places`, which are files and folders, or with none, the
    bundled ones. The owner always has the bundled ones too, and My games, which are in `home`.
    """

    def __init__(self, places: Sequence[Path] = (), home: Path | None = None) -> None:
        self.places = tuple(places)
        self.home = (home or usual_home()).absolute()
        self._my_names: dict[Path, str] = {}

    def name_of(self, path: Path) -> str:
        return next(name for name, each in self.paths().items() if each == path)

    def paths(self, is_owner: bool = True) -> dict[str, Path]:
        """Each rulebook's path, by name. Two files of one name are told apart by a number."""
        found: dict[str, Path] = {}

        def include(paths: Iterable[Path]) -> None:
            for path in paths:
                if path not in found.values():
                    stem = printable(path.stem)
                    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
                    found[next(name for name in names if name not in found)] = path

        include(self._offered())
        if is_owner:
            include(bundled().values())
            mine = self.my_rulebooks()
            # A game keeps its name when a namesake comes or goes, since a studio may be open on it.
            for path, name in self._my_names.items():
                if path in mine and path not in found.values():
                    found.setdefault(name, path)
            include(mine)
            self._my_names = {path: name for name, path in found.items() if path in mine}
        return found

    def my_rulebooks(self) -> list[Path]:
        """Those in the folders of `home`, and any that were put in `home` itself."""
        folders = [x for x in sorted(self.home.glob("[!.]*")) if x.name != REMOVED_FOLDER]
        return [path for folder in (*folders, self.home) for path in rulebooks_in(folder)]

    def _offered(self) -> Iterator[Path]:
        if not self.places:
            yield from bundled().values()
        for place in self.places:
            if place == self.home:
                yield from self.my_rulebooks()
            else:
                yield from rulebooks_in(place) if place.is_dir() else [place]

    def find(self, name: str, is_owner: bool = True) -> Path:
        path = self.paths(is_owner).get(name)
        if path is None:
            raise Refused("unknown-rulebook", name=printable(name))
        return path

    def read(self, name: str, is_owner: bool = True) -> dsl.Source:
        with as_refusals():
            return _read(self.find(name, is_owner))

    def relocated(self, stored: dsl.Source) -> dsl.Source:
        """Points stored rules whose file has gone at the folder of a served file of that name."""
        if stored.folder is None or os.path.isfile(stored.folder / stored.name):
            return stored
        namesakes = (x for x in (*self._offered(), *self.my_rulebooks()) if x.name == stored.name)
        return next((evolve(stored, folder=path.absolute().parent) for path in namesakes), stored)

    def current(self, stored: dsl.Source) -> dsl.Source | None:
        """The served file that stored rules came from, as it is now."""
        folder = self.relocated(stored).folder
        for name, path in self.paths().items():
            if folder is not None and path.resolve() == (folder / stored.name).resolve():
                return self.read(name)
        return None

    def listing(self, is_owner: bool = True, only_mine: bool = False) -> list[Json]:
        paths, mine = self.paths(is_owner), self.my_rulebooks() if is_owner else []
        # A bundled rulebook that is named may be one that is being worked on.
        stock = set(bundled().values()).difference(self._offered() if self.places else ())
        return [
            {
                "name": name,
                "file": printable(path.name),
                "origin": "mine" if path in mine else _origin(path),
                "folder": _folder(path, self.home) if path in mine else None,
                **_entry(path, paths, path in stock),
            }
            for name, path in paths.items()
            if path in mine or not only_mine
        ]


def usual_home() -> Path:
    """The folder of My games. Nothing is created."""
    from platformdirs import user_documents_path

    return Path(os.environ.get("CARDWRIGHT_GAMES") or user_documents_path() / FOLDER).expanduser()


def _folder(path: Path, home: Path) -> str:
    return "" if path.parent == home else printable(path.parent.name)


def _entry(path: Path, served: Mapping[str, Path], is_stock: bool) -> Json:
    """For a part, `part_of` names the served games that bring it in."""
    if is_stock:
        return _bundled_entry(path)
    unread = _described(dsl.parse(dsl.Source(path.name, "")))
    if is_part(path):
        games = {game.resolve() for game in games_reading(path)}
        return unread | {"part_of": [name for name, x in served.items() if x.resolve() in games]}
    try:
        document = dsl.parse(_read(path))
    except dsl.RulebookError as error:
        return unread | {"errors": [str(error)]}
    return _described(document) | {"errors": _errors(document)}


def rulebooks_in(folder: Path) -> list[Path]:
    """A folder's rulebooks, without links to other files, whose lines errors would quote."""
    files = (path for path in folder.glob("[!.]*.rules") if os.path.isfile(path))
    return sorted(path for path in files if path.resolve().suffix == ".rules")


def _origin(path: Path) -> str:
    """`own`, or for a bundled rulebook, `original` or the name of its folder, as `classics`."""
    root = Path(rulebooks.__file__).parent
    if not path.is_relative_to(root):
        return "own"
    return "original" if path.parent == root else path.parent.name


def _read(path: Path) -> dsl.Source:
    try:
        return evolve(dsl.read(path), name=path.name)
    except dsl.RulebookError as error:
        raise dsl.RulebookError(evolve(d, file=path.name) for d in error.diagnostics) from None


@cached_by_language(MAX_CACHED)
def _bundled_entry(path: Path) -> Json:
    """Describes a bundled rulebook without checking it, which would take seconds for all."""
    return _described(skim_bundled(path))


@cached_by_language(MAX_CACHED)
def _errors(document: dsl.Document) -> list[str]:
    return [document.render(each) for each in dsl.check(document) if each.severity == "error"]


def _described(document: dsl.Document) -> Json:
    outline = Describer(document).outline
    return {
        "title": printable(outline.title or Path(document.source.name).stem),
        "version": version_of(document.source.text, document.attachments),
        "description": outline.description,
        "players": [outline.least_players, outline.most_players],
        "presets": [_fields(preset, _PRESET_FIELDS) for preset in outline.presets],
        "options": [_fields(option, _QUESTION_FIELDS) for option in outline.options],
        "rulings": [_fields(ruling, _QUESTION_FIELDS) for ruling in outline.rulings],
        "names": names_json(document) | {"title": {document.outline.title: outline.title}},
        "errors": [],
        "part_of": None,
    }


def _fields(record: object, names: Sequence[str]) -> Json:
    return {name: to_json(getattr(record, name)) for name in names}
