"""Draws a view as Rich panels: one for the table and one for each player. Text is never markup."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from zlib import crc32

from attrs import frozen
from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text
from textual.color import Color, ColorParseError

from interpreter.catalogue import terminal as words
from interpreter.players.terminal.describing import (
    DOT,
    MAX_NAMED,
    Holder,
    card_facts,
    card_name,
    card_names,
    holders,
    named,
    needs_details,
    zone_name,
)
from interpreter.players.terminal.grids import drawn_grids
from interpreter.records.views import Json

CARD_WIDTH = 24
MAX_GRID_WIDTH = 76

_PLAIN_COLOUR = "#e6edf3"
_KIND_COLOURS = ("#ff7b72", "#ffa657", "#f2cc60", "#7ee787", "#79c0ff", "#d2a8ff", "#ff9bce")


def colour_of(card: Json) -> str:
    """The card's colour: its `look`, or with no look, one chosen by its first text column."""
    with suppress(KeyError, ColorParseError):
        # Lightened, since it is drawn on a dark background.
        return Color.parse(str(card["look"]["colour"])).blend(Color(255, 255, 255), 0.4).hex6
    kinds = [column["value"] for column in card["columns"] if isinstance(column["value"], str)]
    if card["look"] or not kinds:
        return _PLAIN_COLOUR
    return _KIND_COLOURS[crc32(kinds[0].encode()) % len(_KIND_COLOURS)]


def trait_texts(view: Json) -> list[str]:
    """The text of each trait in sight."""
    cards = [card for zone in view["zones"] for card in zone["cards"]]
    traits = [trait for bearer in (view, *view["players"], *cards) for trait in bearer["traits"]]
    return list({named(t["name"], t["description"]): None for t in traits if t["description"]})


@frozen
class PanelRenderer:
    """Draws the panels. A card takes a box if `as_boxes`, and otherwise a line.

    `offered` are the keys of the cards that can be picked, and `highlighted` is one of them.
    """

    _offered: Collection[str | None]
    _highlighted: str | None
    _as_boxes: bool

    def draw(self, view: Json) -> Group:
        return Group(*(panel for holder in holders(view) for panel in self._holder(holder, view)))

    def _holder(self, holder: Holder, view: Json) -> Iterator[Panel]:
        grids, holder = drawn_grids(holder, view, MAX_GRID_WIDTH, self._offered)
        facts = holder.summary()
        parts: list[RenderableType] = [Text(DOT.join(facts), "bold")] if facts else []
        parts += (Text(line, no_wrap=True) for line in grids)
        parts += (part for zone in holder.seen_zones for part in self._zone(zone))
        if parts or holder.seat is not None:
            has_turn = holder.seat is not None and holder.seat in view["deciding"]
            yield Panel(
                Group(*parts),
                box.HEAVY if has_turn else box.ROUNDED,
                title=Text(holder.title, "bold"),
                title_align="left",
                border_style="#56d4dd" if has_turn else "#8b949e",
            )

    def _zone(self, zone: Json) -> Iterator[RenderableType]:
        cards, label = zone["cards"], Text(named(zone_name(zone)), "italic")
        has_faces = needs_details(zone, self._offered) and any(map(self._details, cards))
        if has_faces and len(cards) <= MAX_NAMED:
            yield label
            if self._as_boxes:
                yield Columns([self._face(card) for card in cards], padding=0)
            else:
                yield from (Padding(self._words(card, " "), (0, 0, 0, 1)) for card in cards)
            return
        shown = len(cards)
        if not needs_details(zone, self._offered):
            shown = 1 if zone["stacked"] else MAX_NAMED
        if len(cards) > shown:
            label.append(words.MORE.format(count=len(cards) - shown) + " ")
        chips = list(self._chips(cards[-shown:]))
        yield from (label, Columns(chips)) if len(chips) > 1 else (label + chips[0],)

    def _chips(self, cards: list[Json]) -> Iterator[Text]:
        unseen = [card for card in cards if card["name"] is None]
        yield from (Text(name, "dim") for name in card_names(unseen))
        for card in cards:
            if card["name"] is not None:
                yield Text(f"[{_titled(card)}]", self._style(card))

    def _words(self, card: Json, gap: str) -> Text:
        details = self._details(card)
        return Text.assemble((_titled(card), self._style(card)), gap + details if details else "")

    def _face(self, card: Json) -> Panel:
        width = min(CARD_WIDTH, max(cell_len(_titled(card)), cell_len(self._details(card))) + 4)
        edge = box.DOUBLE if card["key"] == self._highlighted else box.ROUNDED
        return Panel(self._words(card, "\n"), edge, width=width, border_style=colour_of(card))

    def _style(self, card: Json) -> str:
        """A card's style. Offered cards are underlined, and the highlighted one is reversed."""
        if card["key"] == self._highlighted:
            return f"bold reverse {colour_of(card)}"
        return f"bold {'underline ' if card['key'] in self._offered else ''}{colour_of(card)}"

    @staticmethod
    def _details(card: Json) -> str:
        # A card whose look has a corner says all that it needs to by its name.
        plain = card | {"columns": []} if {"corner", "emoji"} <= set(card["look"]) else card
        facts = [*card_facts(plain, in_full=False), *(trait["name"] for trait in card["traits"])]
        return DOT.join(facts)


def _titled(card: Json) -> str:
    turned = "↷" if card["look"].get("turned") else ""
    return " ".join(filter(None, (card["look"].get("emoji"), card_name(card), turned)))
