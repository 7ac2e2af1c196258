"""A view in, the table as its reader sees it out, in as few lines as will say it all."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from rich.cells import cell_len

from interpreter.players.terminal.layout import GAP, flowed, in_columns, padded
from interpreter.players.terminal.screen import Screen, Style
from interpreter.records.catalogue import terminal as words
from interpreter.records.catalogue.commands import counted

Json: TypeAlias = dict[str, Any]

MOST_NAMED = 12
"""Of a longer pile that is not in play, only this many are named, from the top."""
MOST_REPEATED = 4
DOT = " · "


def show_table(
    screen: Screen, view: Json, offered: Collection[str | None] = (), in_full: bool = False
) -> dict[str, str]:
    """Gives the text of each trait that it named, for `show_trait_texts`.

    `offered` has the keys of the cards on offer, which are described wherever they lie.
    """
    heading = [view["title"], *view["phase"][-2:]]
    if view["clock"] is not None:
        heading.append(words.CLOCK.format(minutes=view["clock"] // 60, seconds=view["clock"] % 60))
    screen.heading(DOT.join(heading))
    table = _Table(screen, view, offered, in_full)
    table.show()
    return table.trait_texts


def show_trait_texts(screen: Screen, texts: dict[str, str], known: Collection[str] = ()) -> None:
    """A few are always given. Of many, those that the reader has been shown are left out."""
    shown = [name for name in texts if len(texts) <= MOST_REPEATED or name not in known]
    for name in shown:
        screen.paragraph(f"{name}: {texts[name]}", Style.FAINT)
    if len(shown) < len(texts):
        screen.paragraph(words.MORE_TRAITS, Style.FAINT)


class _Table:
    def __init__(
        self, screen: Screen, view: Json, offered: Collection[str | None], in_full: bool
    ) -> None:
        self._screen = screen
        self._view = view
        self._offered = offered
        self._in_full = in_full
        self.trait_texts: dict[str, str] = {}

    def show(self) -> None:
        view = self._view
        self._holder(words.THE_TABLE, None, None, view["traits"])
        for team in sorted({player["team"] for player in view["players"]} - {None}):
            self._holder(words.TEAM.format(number=team + 1), None, team, ())
        # The reader comes last, nearest to the question.
        for player in sorted(view["players"], key=lambda each: each["seat"] == view["reader"]):
            self._holder(self._title(player), player["seat"], None, player["traits"])

    def _title(self, player: Json) -> str:
        notes = [words.YOU] if player["seat"] == self._view["reader"] else []
        if player["team"] is not None:
            notes.append(words.TEAM.format(number=player["team"] + 1))
        if player["eliminated"]:
            notes.append(words.OUT)
        return f"{player['name']} ({', '.join(notes)})" if notes else str(player["name"])

    def _holder(
        self, title: str, seat: int | None, team: int | None, traits: Sequence[Json]
    ) -> None:
        """Tracks and unseen piles share the holder's own line. Empty zones are left out."""

        def held(entries: list[Json]) -> list[Json]:
            return [each for each in entries if (each["owner"], each["team"]) == (seat, team)]

        zones = [zone for zone in held(self._view["zones"]) if zone["cards"]]
        seen = [zone for zone in zones if any(map(_is_telling, zone["cards"]))]
        facts = [*_facts(held(self._view["tracks"])), *self._traits(traits)]
        facts += (
            f"{_zone_name(zone)}: {counted(words.CARDS, len(zone['cards']))}"
            for zone in zones
            if zone not in seen
        )
        if facts or seen or seat is not None:
            for line in flowed(title + GAP, facts, DOT, self._screen.width):
                self._screen.line(line, Style.STRONG)
        for zone in seen:
            for line in self._zone(zone):
                self._screen.line(line)

    def _zone(self, zone: Json) -> list[str]:
        cards, opening, width = zone["cards"], f"  {_zone_name(zone)}: ", self._screen.width
        if self._in_full or self._matters(zone):
            described = list(self._described(cards))
            if any(details for _, details in described):
                return self._listed(opening, described)
        elif len(cards) > (named := 1 if zone["stacked"] else MOST_NAMED):
            more = words.MORE.format(count=len(cards) - named)
            return flowed(opening, [more, *_names(cards[-named:])], ", ", width)
        return flowed(opening, _names(cards), ", ", width)

    def _matters(self, zone: Json) -> bool:
        """Cards in hand, in play or on offer. Others are only named."""
        is_offered = any(card["key"] in self._offered for card in zone["cards"])
        return is_offered or zone["sight"] != "public" or zone["active"]

    def _listed(self, opening: str, described: list[tuple[str, list[str]]]) -> list[str]:
        margin, width = "    ", self._screen.width
        room = max(cell_len(name) for name, _ in described) + len(GAP)
        rows = [
            flowed(padded(name, room), details, DOT, width - len(margin))
            for name, details in described
        ]
        lines = [line for row in rows for line in row]
        if len(lines) == len(rows):
            lines = in_columns(lines, width - len(margin))
        return [opening.rstrip(), *(margin + line for line in lines)]

    def _described(self, cards: Sequence[Json]) -> Iterator[tuple[str, list[str]]]:
        for is_telling, run in groupby(cards, _is_telling):
            if is_telling:
                yield from ((_name(card), self._details(card)) for card in run)
            else:
                yield counted(words.UNSEEN, len(list(run))), []

    def _details(self, card: Json) -> list[str]:
        name = _name(card).casefold()
        columns = [
            column | {"text": words.PRINTED.format(**column)}
            if column["value"] != column["printed"]
            else column
            for column in card["columns"]
            if self._in_full or _adds_to(name, column)
        ]
        return [*_facts(columns), *_facts(card["tracks"]), *self._traits(card["traits"])]

    def _traits(self, traits: Sequence[Json]) -> list[str]:
        """Their names. Each text is given once, under the table."""
        self.trait_texts |= {t["name"]: t["description"] for t in traits if t["description"]}
        return [trait["name"] for trait in traits]


def _facts(entries: Sequence[Json]) -> Iterator[str]:
    """A truth shows as its name or not at all, and so does nothing that is empty."""
    for entry in entries:
        value = entry["value"]
        if value is True:
            yield entry["name"]
        elif entry.get("hidden") or not (value is False or value in (None, [], "")):
            joint = " " if isinstance(value, int) else ": "
            yield f"{entry['name']}{joint}{entry['text']}"


def _adds_to(name: str, column: Json) -> bool:
    """Whether a column says something that the card's name does not."""
    if column["value"] != column["printed"]:
        return True
    if isinstance(column["value"], int):
        return column["text"] not in name.split()
    return column["text"].casefold() not in name


def _is_telling(card: Json) -> bool:
    """Whether there is more to say of it than that it is there."""
    marks = (track["value"] for track in card["tracks"])
    return card["name"] is not None or bool(card["traits"]) or any(marks)


def _name(card: Json) -> str:
    name: str = card["name"] or counted(words.UNSEEN, 1)
    if card["stands_for"]:
        name = words.STANDS_FOR.format(name=name, face=card["stands_for"])
    return words.FACE_DOWN.format(name=name) if card["face_down"] else name


def _names(cards: Sequence[Json]) -> Iterator[str]:
    for is_known, run in groupby(cards, lambda card: card["name"] is not None):
        names = [_name(card) for card in run]
        yield from names if is_known else [counted(words.UNSEEN, len(names))]


def _zone_name(zone: Json) -> str:
    name: str = zone["title"] if zone["host"] else zone["name"]
    if zone["group"]:
        name += " " + zone["key"].rpartition("[")[2].rstrip("]")
    return f"{name} ({zone['pattern']})" if zone["pattern"] else name
