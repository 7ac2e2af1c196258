"""Short text for the cards, zones and tracks of a view, shared by both terminal players."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dsl.imports.translations import Translation
from interpreter.api.decisions import Decision
from interpreter.catalogue import game_page, play
from interpreter.catalogue import terminal as words
from interpreter.catalogue.formats import counted
from interpreter.lab.reasons import StepReason
from interpreter.players.suggestions import SuggestedPick
from interpreter.publish.text.passages import Passage
from interpreter.records.views import Json

DOT = " · "
MAX_NAMED = 12
"""Of a longer pile that is not in play, only this many are named, from the top."""


class Holder(NamedTuple):
    """The table, a team or a player, with its zones that are not empty."""

    title: str
    seat: int | None
    tracks: list[Json]
    traits: Sequence[Json]
    zones: list[Json]
    team: int | None

    @property
    def seen_zones(self) -> list[Json]:
        return [zone for zone in self.zones if any(map(has_visible_details, zone["cards"]))]

    def summary(self) -> list[str]:
        """Its tracks, its traits, and the size of each pile that cannot be seen."""
        seen = self.seen_zones
        piles = (_counted_pile(zone) for zone in self.zones if zone not in seen)
        return [*_facts(self.tracks), *(trait["name"] for trait in self.traits), *piles]


def with_shown_names(view: Json, translation: Translation) -> Json:
    """Translates, in place, the names that a view keeps as the rulebook writes them."""
    view["phase"] = [play.BUILT_IN.get(n) or translation.name(n, "phase") for n in view["phase"]]

    def rename(entries: Iterable[Json], *sorts: str) -> None:
        for entry in entries:
            entry["name"] = translation.name(entry["name"], *sorts)

    def rename_tracks(tracks: Sequence[Json]) -> None:
        for track in tracks:
            name = track["name"]
            track["name"] = (
                translation.plain(name) if track["display"] else translation.name(name, "track")
            )

    rename_tracks(view["tracks"])
    rename(view["zones"], "zone")
    for zone in view["zones"]:
        zone["pattern"] = zone["pattern"] and translation.name(zone["pattern"], "pattern")
        if grid := zone["grid"]:
            zone["grid"] = grid | {"name": translation.name(grid["name"], "zone")}
        for card in zone["cards"]:
            rename(card["columns"], "column")
            rename_tracks(card["tracks"])
    return view


def heading(view: Json) -> str:
    parts = [view["title"], *view["phase"][-2:]]
    if view["clock"] is not None:
        parts.append(words.CLOCK.format(minutes=view["clock"] // 60, seconds=view["clock"] % 60))
    return DOT.join(parts)


def holders(view: Json) -> Iterator[Holder]:
    """The table, the teams and the players. The reader comes last, nearest to the question."""

    def holder(title: str, seat: int | None, team: int | None, traits: Sequence[Json]) -> Holder:
        tracks, zones = (
            [each for each in view[part] if (each["owner"], each["team"]) == (seat, team)]
            for part in ("tracks", "zones")
        )
        return Holder(title, seat, tracks, traits, [zone for zone in zones if zone["cards"]], team)

    yield holder(words.THE_TABLE, None, None, view["traits"])
    for team in sorted({player["team"] for player in view["players"]} - {None}):
        yield holder(words.TEAM.format(number=team + 1), None, team, ())
    for player in sorted(view["players"], key=lambda each: each["seat"] == view["reader"]):
        yield holder(_title(player, view["reader"]), player["seat"], None, player["traits"])


def _title(player: Json, reader: object) -> str:
    notes = [words.YOU] if player["seat"] == reader else []
    if player["team"] is not None:
        notes.append(words.TEAM.format(number=player["team"] + 1))
    if player["side"] is not None:
        notes.append(words.SIDE.format(number=player["side"] + 1))
    if player["eliminated"]:
        notes.append(words.OUT)
    return f"{player['name']} ({', '.join(notes)})" if notes else str(player["name"])


def needs_details(zone: Json, offered: Collection[str | None]) -> bool:
    """Whether its cards are described, and not just named: those in hand, in play or on offer."""
    is_offered = any(card["key"] in offered for card in zone["cards"])
    return is_offered or zone["sight"] != "public" or zone["active"]


def _counted_pile(zone: Json) -> str:
    return named(zone_name(zone), counted(len(zone["cards"]), "card"))


def named(name: str, text: str = "") -> str:
    return words.NAMED.format(name=name, text=text)


def card_facts(card: Json, in_full: bool) -> list[str]:
    name = card_name(card).casefold()
    columns = [
        column | {"text": words.PRINTED.format(**column)}
        if column["value"] != column["printed"]
        else column
        for column in card["columns"]
        if in_full or _adds_to(name, column)
    ]
    return [*_facts(columns), *_facts(card["tracks"])]


def _facts(entries: Sequence[Json]) -> Iterator[str]:
    """Text for each column or track. A true value shows its name; false and empty are skipped."""
    for entry in entries:
        value = entry["value"]
        if value is True:
            yield entry["name"]
        elif entry.get("hidden") or not (value is False or value in (None, [], "")):
            name, text = entry["name"], entry["text"]
            yield f"{name} {text}" if isinstance(value, int) else named(name, text)


def _adds_to(name: str, column: Json) -> bool:
    """Whether a column says something that the card's name does not."""
    if column["value"] != column["printed"]:
        return True
    if isinstance(column["value"], int):
        return column["text"] not in name.split()
    return column["text"].casefold() not in name


def has_visible_details(card: Json) -> bool:
    """Whether there is more to say of it than that it is there."""
    marks = (track["value"] for track in card["tracks"])
    return card["name"] is not None or bool(card["traits"]) or any(marks)


def card_name(card: Json) -> str:
    name: str = card["name"] or counted(1, "unseen card")
    if card["stands_for"]:
        name = words.STANDS_FOR.format(name=name, face=card["stands_for"])
    return words.FACE_DOWN.format(name=name) if card["face_down"] else name


def card_names(cards: Sequence[Json]) -> Iterator[str]:
    for is_known, run in groupby(cards, lambda card: card["name"] is not None):
        names = [card_name(card) for card in run]
        yield from names if is_known else [counted(len(names), "unseen card")]


def zone_name(zone: Json) -> str:
    name: str = zone["title"] if zone["host"] else zone["name"]
    if zone["group"]:
        name += " " + zone["key"].rpartition("[")[2].rstrip("]")
    return f"{name} ({zone['pattern']})" if zone["pattern"] else name


def rule_lines(rules: Sequence[Passage]) -> list[str]:
    lines = []
    for rule in rules:
        lines.append(named(rule.title, rule.text).rstrip() if rule.title else rule.text)
        lines += (_row_line(rule.headings, row) for row in rule.rows)
    return lines


def _row_line(headings: Sequence[str], row: Sequence[str]) -> str:
    """A row as one line, since a terminal may be narrower than its table."""
    pairs = [(name, cell) for name, cell in zip(headings[1:], row[1:], strict=True) if cell]
    facts = (
        cell if name == game_page.TRAIT_HEADINGS[-1] else f"{name.lower()} {cell}"
        for name, cell in pairs
    )
    return f"- {DOT.join([row[0], *facts])}"


def refusal_lines(decision: Decision | None) -> list[str]:
    refusals = decision.refusals if decision else ()
    lines = [words.REFUSED.format(label=each.label, reason=each.reason) for each in refusals]
    return lines or [words.NOTHING_REFUSED]


def suggestion(first: str, picks: Sequence[SuggestedPick]) -> str:
    """The text of a suggestion. `first` is its first pick, as the menu names it."""
    text = words.SUGGESTED.format(picks=words.THEN.join([first, *(p.label for p in picks[1:])]))
    wins = next((pick.wins for pick in reversed(picks) if pick.wins is not None), None)
    return text if wins is None else f"{text} {words.OUTLOOK.format(wins=wins)}"


def cause_lines(cause: StepReason) -> list[str]:
    """A rule's text, then indented, its line and the values that it read."""
    rule = [words.CAUSE.format(line=cause.line, rule=cause.rule)] if cause.rule else []
    inner = [*rule, *(line for each in cause.because for line in cause_lines(each))]
    return [cause.text] * bool(cause.text) + [f"  {line}" for line in inner]
