"""Writes card sheets and a saved object for Tabletop Simulator.

Its Knowledge Base (Custom Deck, Asset Creation, Save File Format) gives the rules kept here. A
sheet is an RGB picture of at most 4096 pixels each way, whose last place is the face of a hidden
card. A card's id is a hundred times the key of its sheet, plus its place on it.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from math import ceil
from pathlib import Path

from PIL import Image

from interpreter.catalogue import printing as words
from interpreter.publish.print.images import PPI, as_png, back, file_stem, fronts
from interpreter.publish.print.job import Job
from interpreter.publish.print.options import MARK
from interpreter.publish.print.typesetting import CARD_HEIGHT, CARD_WIDTH, Typesetter
from interpreter.records.views import Json

MAX_ACROSS, MAX_DOWN = 10, 7
MAX_PIXELS = 4090
"""Short of 4096 by what rounding the size of each card can add."""
PILE_SPACING = 3


def tts_names(job: Job) -> list[str]:
    """In the order of `tts_files`: the sheets, the back and the saved object."""
    stem, (across, down) = file_stem(job.title), _grid(len(job.faces))
    sheets = range(1, ceil(len(job.faces) / (across * down - 1)) + 1)
    return [*(f"{stem} sheet {n}.png" for n in sheets), f"{stem} back.png", f"{stem}.json"]


def tts_files(job: Job, setter: Typesetter, folder: Path | None) -> Iterator[bytes]:
    """The saved object finds its pictures in `folder`, or without one, by their names alone."""
    across, down = _grid(len(job.faces))
    ppi = _ppi(across, down)
    cards, hidden = fronts(setter, list(job.faces.values()), 0, ppi), back(setter, 0, ppi)
    *sheet_names, back_name, _ = tts_names(job)
    for _ in sheet_names:
        sheet = Image.new("RGB", (across * hidden.width, down * hidden.height), "white")
        last = across * down - 1
        for place, card in chain(enumerate(islice(cards, last)), [(last, hidden)]):
            sheet.paste(card, (place % across * hidden.width, place // across * hidden.height))
        yield as_png(sheet, ppi)
    yield as_png(hidden, ppi)

    def address(name: str) -> str:
        return name if folder is None else f"file:///{(folder / name).as_posix().lstrip('/')}"

    shared = {"BackURL": address(back_name), "NumWidth": across, "NumHeight": down}
    shared |= {"BackIsHidden": True, "UniqueBack": False, "Type": 0}
    sheets = [{"FaceURL": address(name), **shared} for name in sheet_names]
    yield json.dumps(_saved_object(job, sheets, across * down - 1), indent=1).encode()


def _grid(cards: int) -> tuple[int, int]:
    """The columns and rows of a sheet that give its cards the most pixels, and waste the fewest."""
    needed = min(cards + 1, MAX_ACROSS * MAX_DOWN)
    grids = product(range(2, MAX_ACROSS + 1), range(2, MAX_DOWN + 1))
    roomy = (grid for grid in grids if grid[0] * grid[1] >= needed)
    return max(roomy, key=lambda grid: (_ppi(*grid), -grid[0] * grid[1]))


def _ppi(across: int, down: int) -> int:
    return min(PPI, int(25.4 * MAX_PIXELS / max(across * CARD_WIDTH, down * CARD_HEIGHT)))


def _saved_object(job: Job, sheets: Sequence[Json], per_sheet: int) -> Json:
    """One pile for each declared deck, and one for the other cards."""
    cards = {}
    for position, (number, face) in enumerate(job.faces.items()):
        sheet, place = divmod(position, per_sheet)
        rules = (" ".join(filter(None, (each["name"], each["text"]))) for each in face["text"])
        cards[number] = {
            "Name": "Card",
            "Nickname": face["name"],
            "Description": "\n".join(rules),
            "CardID": 100 * (sheet + 1) + place,
            "CustomDeck": {str(sheet + 1): sheets[sheet]},
        }
    piles = [(job.translation.name(name, "deck"), faces) for name, faces in job.deck.piles.items()]
    others = Counter(job.deck.counts) - Counter(chain(*job.deck.piles.values()))
    piles.append((words.OTHER_CARDS if piles else job.title, tuple(others.elements())))
    objects = [
        _pile(name, [cards[face] for face in faces], PILE_SPACING * position)
        for position, (name, faces) in enumerate(piles)
        if faces
    ]
    return {"SaveName": job.title, "GameMode": "", "Note": MARK, "ObjectStates": objects}


def _pile(name: str, cards: Sequence[Json], x: float) -> Json:
    """Face down. A deck needs two cards, so one card stands for itself."""
    transform = {"posX": x, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    lying = {"Transform": transform | {"scaleX": 1, "scaleY": 1, "scaleZ": 1}}
    contained = [card | lying | {"Hands": True} for card in cards]
    if len(contained) == 1:
        return contained[0]
    return {
        "Name": "DeckCustom",
        "Nickname": name,
        **lying,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": contained,
    }
