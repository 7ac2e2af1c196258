"""Prints a view of the table as compact lines of text."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

from attrs import define, field
from rich.cells import cell_len

from interpreter.catalogue import terminal as words
from interpreter.catalogue.formats import counted
from interpreter.players.terminal.describing import (
    DOT,
    MAX_NAMED,
    Holder,
    card_facts,
    card_name,
    card_names,
    has_visible_details,
    heading,
    holders,
    named,
    needs_details,
    zone_name,
)
from interpreter.players.terminal.grids import drawn_grids
from interpreter.players.terminal.screen import Screen, Style
from interpreter.publish.text.layout import GAP, flowed, in_columns, padded
from interpreter.records.story import Telling, told
from interpreter.records.views import Json

MAX_REPEATED = 4


def show_table(
    screen: Screen, view: Json, offered: Collection[str | None] = (), in_full: bool = False
) -> dict[str, str]:
    """Prints the table. Returns the text of each trait that it named, for `show_trait_texts`.

    `offered` has the keys of the cards on offer, which are described wherever they lie.
    """
    screen.heading(heading(view))
    printer = _TablePrinter(screen, offered, in_full)
    for holder in holders(view):
        grids, rest = drawn_grids(holder, view, screen.width - 2, offered)
        printer.show(holder if in_full else rest, grids)
    return printer.trait_texts


def show_trait_texts(screen: Screen, texts: dict[str, str], known: Collection[str] = ()) -> None:
    """Prints what the traits do. If there are many, those already `known` are left out."""
    shown = [name for name in texts if len(texts) <= MAX_REPEATED or name not in known]
    for name in shown:
        screen.paragraph(named(name, texts[name]), Style.FAINT)
    if len(shown) < len(texts):
        screen.paragraph(words.MORE_TRAITS, Style.FAINT)


@define
class _TablePrinter:
    _screen: Screen
    _offered: Collection[str | None]
    _in_full: bool
    trait_texts: dict[str, str] = field(factory=dict)

    def show(self, holder: Holder, grids: Sequence[str]) -> None:
        """Prints one holder. Its tracks and unseen piles share its first line."""
        summary, seen = holder.summary(), holder.seen_zones
        self._note_texts(holder.traits)
        if summary or seen or grids or holder.seat is not None:
            for line in flowed(holder.title + GAP, summary, DOT, self._screen.width):
                self._screen.line(line, Style.STRONG)
        for line in grids:
            self._screen.line(f"  {line}")
        for zone in seen:
            for line in self._zone(zone):
                self._screen.line(line)

    def _zone(self, zone: Json) -> list[str]:
        cards, opening, width = zone["cards"], f"  {named(zone_name(zone))}", self._screen.width
        if self._in_full or needs_details(zone, self._offered):
            described = list(self._described(cards))
            if any(details for _, details in described):
                return self._listed(opening, described)
        elif len(cards) > (shown := 1 if zone["stacked"] else MAX_NAMED):
            more = words.MORE.format(count=len(cards) - shown)
            return flowed(opening, [more, *card_names(cards[-shown:])], ", ", width)
        return flowed(opening, card_names(cards), ", ", width)

    def _listed(self, opening: str, described: list[tuple[str, list[str]]]) -> list[str]:
        margin, width = "    ", self._screen.width
        name_width = max(cell_len(name) for name, _ in described) + len(GAP)
        rows = [
            flowed(padded(name, name_width), details, DOT, width - len(margin))
            for name, details in described
        ]
        lines = [line for row in rows for line in row]
        if len(lines) == len(rows):
            lines = in_columns(lines, width - len(margin))
        return [opening.rstrip(), *(margin + line for line in lines)]

    def _described(self, cards: Sequence[Json]) -> Iterator[tuple[str, list[str]]]:
        for has_details, run in groupby(cards, has_visible_details):
            if has_details:
                yield from ((card_name(card), self._details(card)) for card in run)
            else:
                yield counted(len(list(run)), "unseen card"), []

    def _details(self, card: Json) -> list[str]:
        self._note_texts(card["traits"])
        return [*card_facts(card, self._in_full), *(trait["name"] for trait in card["traits"])]

    def _note_texts(self, traits: Sequence[Json]) -> None:
        """Collects the traits' texts, which are printed once, under the table."""
        self.trait_texts |= {t["name"]: t["description"] for t in traits if t["description"]}


def show_story(screen: Screen, story: list[Telling]) -> None:
    for _, text, title in told(story):
        if title:
            screen.paragraph(words.GROUP.format(heading=title), Style.FAINT)
        screen.paragraph(text)
