"""Prints a game for the lobby and the studio. The work is done in a worker process."""

from pathlib import Path
from typing import Literal

from attrs import field, frozen

import dsl
from interpreter.api.rulebook import Rulebook
from interpreter.players.web.tables.rulebooks import names_json
from interpreter.publish.print.options import PrintOptions
from interpreter.records.views import Json
from interpreter.studio.requests import DraftRequest


@frozen
class PrintRequest:
    """The studio sends its unsaved `text` and `files`. `bleed` is in millimetres."""

    name: str
    text: str | None = None
    files: dict[str, str] = field(factory=dict)
    players: int | None = None
    preset: str | None = None
    deck: str | None = None
    format: Literal["pdf", "png", "tts"] = "pdf"
    paper: Literal["a4", "letter", "card"] = "a4"
    only: Literal["cards", "rules"] | None = None
    bleed: int = 0
    backs: bool = False

    def source(self, path: Path) -> dsl.Source:
        if self.text is None:
            return DraftRequest(dsl.read(path).typed).source(path)
        return DraftRequest(self.text, files=self.files).source(path)


def print_choices(path: Path, request: PrintRequest) -> Json:
    """What the form offers, under the preset and the number of players that it has so far."""
    rulebook = Rulebook(request.source(path))
    outline = rulebook.outline
    settings = outline.settle(request.players, request.preset, {})
    return {
        "presets": [preset.name for preset in outline.presets],
        "players": [outline.least_players, settings.players, outline.most_players],
        "decks": outline.deck_names(settings) or (),
        "names": names_json(rulebook.document),
    }


def print_into(file: Path, path: Path, request: PrintRequest) -> tuple[str, list[str]]:
    """Returns the name to give the file, and the warnings."""
    from interpreter.publish.print.downloads import write_download

    rulebook = Rulebook(request.source(path))
    options = PrintOptions(
        format=request.format,
        deck=None if request.deck is None else dsl.Deck(request.deck),
        bleed=request.bleed,
        paper=request.paper,
        backs=request.backs,
        only=request.only,
    )
    settings = rulebook.outline.settle(request.players, request.preset)
    return write_download(file, rulebook, options, settings)
