"""Builds a view: all that one reader knows of a game, as dicts that are ready for JSON.

Everything is listed by place, so neither a card's id nor the order in which cards were made shows.
"""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any, TypeAlias

from attrs import asdict, evolve

from dsl import typed
from dsl.imports.translations import UNTRANSLATED, Translation
from dsl.text.printable import printable
from dsl.typed import PLACES, Aspect, Holder
from interpreter.catalogue import play as words
from interpreter.engine.branches import phases_known
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.messages import Part, Seat
from interpreter.engine.tracing.places import zone_key
from interpreter.engine.tracing.sight import trace_of
from interpreter.kernel.driver import open_asks, own_state
from interpreter.kernel.knowing.unseen import cards_by_place
from interpreter.kernel.state import PLAYER, State, Values
from interpreter.records.face_layout import Applied, copy_of_face
from interpreter.records.faces import Drawn, LookLine, Printed, face_cache
from interpreter.records.log import ReaderLog
from interpreter.records.reader_state import ReaderState
from interpreter.records.wording import MessageFormatter, capitalised

Json: TypeAlias = dict[str, Any]


def view(machine: Machine, state: State, reader_log: ReaderLog, log_from: int = 0) -> Json:
    """The view of the log's reader, with their log from line `log_from` on."""
    built = shared_view(machine, state, reader_log, log_from)
    for zone in built["zones"]:
        zone["cards"] = [_copy_of_card(card) for card in zone["cards"]]
    return built


def shared_view(machine: Machine, state: State, reader_log: ReaderLog, log_from: int = 0) -> Json:
    """As `view`, but its cards share their parts with other views, so none may be changed.

    That makes it quicker to build, to compare and to keep.
    """
    formatter, program = reader_log.formatter, machine.program
    builder = ViewBuilder(machine, state, reader_log)
    phases = phases_known(own_state(state, formatter.reader), formatter.reader)
    first, lines = reader_log.since(state, log_from)
    return {
        "title": printable(formatter.translation.plain(program.title)),
        "phase": [printable(program.routines[routine].name) for routine, _ in phases],
        "turn": next((me for _, me in reversed(phases) if me is not None), None),
        "deciding": [ask[PLAYER] for _, ask in open_asks(state)],
        "clock": state.clock if program.clock or state.timed else None,
        "players": [builder.player(seat) for seat in machine.layout.seats],
        "traits": builder.given_traits(None, None),
        "tracks": builder.tracks(),
        "zones": builder.zones(),
        "log": lines,
        "log_start": first,
        "log_end": first + len(lines),
        "pending": reader_log.pending(state),
        "result": _result(program, state, formatter),
    }


def score_sheet(
    program: typed.Program, state: State, translation: Translation
) -> list[tuple[str, Values, bool]]:
    """Each line that applied to anybody: label, values by seat, and whether it only breaks ties."""
    assert state.result is not None
    lines = program.scoring.lines if program.scoring else ()
    rows = zip(lines, zip(*state.result.sheet, strict=True), strict=True)
    return [
        (printable(translation.plain(line.label)), values, line.tie_break)
        for line, values in rows
        if any(value is not None for value in values)
    ]


def ending(state: State, formatter: MessageFormatter) -> str | None:
    """The reason that the rulebook gave for the end of the game."""
    reason = trace_of(state).ending
    return None if reason is None else formatter.sentence(reason)


def _result(program: typed.Program, state: State, formatter: MessageFormatter) -> Json | None:
    if state.result is None:
        return None
    return {
        "winners": list(state.result.winners),
        "scores": list(state.result.scores),
        "reason": ending(state, formatter),
        "sheet": [
            {"label": label, "values": list(values), "tie_break": tie_break}
            for label, values, tie_break in score_sheet(program, state, formatter.translation)
        ],
    }


def unseen_card(key: str, face_down: bool = False) -> Json:
    return {
        "key": key,
        "name": None,
        "face_down": face_down,
        "stands_for": None,
        "columns": [],
        "tracks": [],
        "traits": [],
        "look": {},
        "face": None,
    }


def _copy_of_card(card: Json) -> Json:
    if card["name"] is None and not (card["tracks"] or card["traits"] or card["look"]):
        return unseen_card(card["key"], card["face_down"])
    return card | {
        "columns": [
            deepcopy(each) if type(each["printed"]) is list else each.copy()
            for each in card["columns"]
        ],
        "traits": [each.copy() for each in card["traits"]],
        "look": card["look"].copy(),
        "face": card["face"] and copy_of_face(card["face"]),
    }


def _plain_looks(looks: dict[Aspect, Applied]) -> Json:
    return {aspect.value: each.value for aspect, each in looks.items() if aspect not in PLACES}


class ViewBuilder:
    """Builds the parts of a view. It evaluates on copies, since a formula changes a state."""

    _reader_state_class = ReaderState

    def __init__(self, machine: Machine, state: State, reader_log: ReaderLog) -> None:
        formatter, self._headings = reader_log.formatter, reader_log.zone_headings
        self._machine = machine
        self._program, self._layout = machine.program, machine.layout
        self._visibility = machine.visibility
        self._runtime = machine.traced.runtime
        self._formatter = formatter
        self._untranslated = formatter
        """For what programs read: a `value`, a colour, or a picture's name."""
        if formatter.translation is not UNTRANSLATED:
            self._untranslated = evolve(formatter, translation=UNTRANSLATED)
        self._reader_state = self._reader_state_class(machine, state, formatter)
        self._state = self._reader_state.own
        self._copy: State | None = None
        self._faces = face_cache(machine, formatter.translation)
        self._knowledge = trace_of(self._state).knowledge
        self._given = {grant.card for grant in self._state.grants}
        self._card_tracks = self._faces.tracks[Holder.CARD]
        self._card_displays = self._faces.displays[Holder.CARD]

    def player(self, seat: int) -> Json:
        sides = () if self._layout.sides is None else self._state.tracks[self._layout.sides]
        return {
            "seat": seat,
            "name": self._formatter.part(Seat(seat)),
            "team": self._layout.team_of(seat) if self._program.teams else None,
            "side": sides[seat] if sides else None,
            "eliminated": seat not in self._state.alive,
            "traits": self.given_traits(None, seat),
        }

    def given_traits(self, card: int | None, player: int | None) -> list[Json]:
        return [
            self._trait(grant.trait, given=True)
            for grant in self._state.grants
            if (grant.card, grant.player) == (card, player) and not grant.term.waiting
        ]

    def tracks(self) -> list[Json]:
        """The tracks of the table, the players and the teams. A card's are listed with it."""
        listed: list[Json] = []
        for sort in (Holder.TABLE, Holder.PLAYER, Holder.TEAM):
            tracks, displays = self._faces.tracks[sort], self._faces.displays[sort]
            for holder in self._layout.holders_of(sort) if tracks or displays else ():
                ownership = self._ownership(sort, holder)
                for entry in self._tracks(tracks, holder) + self._displays(displays, holder):
                    listed.append(entry | ownership)
        return listed

    def zones(self) -> list[Json]:
        """Every zone. A card's zones come last, if they hold something and can be seen."""
        return [self._zone(zone) for zone in self._faces.zone_order or self._zone_order()]

    def _zone_order(self) -> list[int]:
        state, layout, listed = self._state, self._layout, []
        for sort in Holder:
            kinds = [kind for kind, zone in enumerate(self._program.zones) if zone.holder is sort]
            holders = layout.holders_of(sort)
            if kinds and sort is Holder.CARD:
                as_listed = self._reader_state.listed
                cards = cards_by_place(self._machine.visibility, as_listed, as_listed.zones)
                holders = tuple(card for card in cards if self._reader_state.follows(card))
            listed += [
                zone
                for holder in holders
                for kind in kinds
                if self._program.zones[kind].span.is_written
                for zone in state.zones_of(layout, kind, holder)
                if sort is not Holder.CARD or state.zones[zone]
            ]
        if not any(zone.groups or zone.holder is Holder.CARD for zone in self._program.zones):
            self._faces.zone_order = listed
        return listed

    def _ownership(self, sort: Holder, holder: int | None) -> Json:
        owner = holder if sort is Holder.PLAYER else None
        if sort is Holder.CARD and holder is not None:
            owner = self._state.owner[holder]
        return {"owner": owner, "team": holder if sort is Holder.TEAM else None}

    def _zone(self, zone: int) -> Json:
        state, headings = self._reader_state.listed, self._headings
        # Groups and the zones of cards, which are made in play, change their names as cards move.
        if zone >= len(self._layout.kinds):
            heading, in_sight = self._heading(zone)
        else:
            heading, in_sight = headings.get(zone) or headings.setdefault(zone, self._heading(zone))
        key = heading["key"]
        if not (in_sight or self._reader_state.knows_any(state.zones[zone])):
            return heading | {"cards": self._backs(key, len(state.zones[zone]))}
        cards = enumerate(state.zones[zone], 1)
        return heading | {"cards": [self._card(card, f"{key}[{n}]", in_sight) for n, card in cards]}

    def _backs(self, key: str, count: int) -> list[Json]:
        backs = self._faces.backs.get(key, [])
        if len(backs) < count:  # A new list, since another thread may be reading the old one.
            more = (unseen_card(f"{key}[{n + 1}]") for n in range(len(backs), count))
            backs = self._faces.backs[key] = [*backs, *more]
        return backs[:count]

    def _heading(self, zone: int) -> tuple[Json, bool]:
        """All of a zone's entry but its cards, and whether the reader sees into it."""
        state = self._state
        declared, seen = self._program.zones[state.kinds[zone]], self._visibility.zone(state, zone)
        key = printable(zone_key(self._layout, self._reader_state.listed, zone))
        heading = {
            "key": key,
            "name": printable(declared.name),
            "title": capitalised(self._formatter.place(seen)),
            **self._ownership(declared.holder, state.holders[zone]),
            "host": key.rpartition(".")[0] if declared.holder is Holder.CARD else None,
            "sight": declared.sight.value,
            "stacked": declared.stacked,
            "active": declared.active,
            "group": declared.groups,
            "grid": declared.cell
            and asdict(declared.cell) | {"name": printable(declared.cell.name)},
            "pattern": seen.pattern and printable(seen.pattern),
        }
        return heading, self._formatter.is_among(self._visibility.zone_readers(state, zone))

    def _card(self, card: int, key: str, zone_in_sight: bool) -> Json:
        is_seen, known = self._reader_state.sees(card), self._knowledge
        # In a pile that the reader cannot see, `face_down` would mark a card through a shuffle.
        entry = unseen_card(key, zone_in_sight and card in known.face_down)
        if not (is_seen or zone_in_sight):
            return entry
        faces = self._state.face[card], self._state.acts[card]
        if is_seen:
            printed = self._faces.printed.get(faces) or self._printed(*faces)
            entry["name"], entry["stands_for"] = printed.name, printed.stands_for
            entry["columns"] = self._columns(card, faces[1], printed)
            entry["traits"] = printed.traits
            self._draw(entry, card, faces)
        else:
            is_known = self._formatter.is_among(known.seen[card])
            entry["look"] = _plain_looks(self._looks(card, faces if is_known else None))
        if self._card_tracks:
            entry["tracks"] = self._tracks(self._card_tracks, card)
        if card in self._given:
            entry["traits"] = entry["traits"] + self.given_traits(card, None)
        if is_seen and self._card_displays:
            entry["tracks"] += self._displays(self._card_displays, card)
        return entry

    def _draw(self, entry: Json, card: int, faces: tuple[int, int]) -> None:
        """Adds the `look` and the `face` of a card that the reader sees."""
        cache = self._faces
        drawn = cache.drawn.get(faces)
        if drawn is None or drawn.inputs is not None:
            looks, columns = self._looks(card, faces), entry["columns"]
            inputs = [x["text"] for x in columns], [(x.id, value) for x, value in looks.values()]
            if drawn is None or drawn.inputs != inputs:
                own, look = faces[0], _plain_looks(looks)
                if entry["stands_for"]:  # A wild card keeps its own face.
                    columns = (cache.printed.get((own, own)) or self._printed(own, own)).columns
                if "picture" not in look and (picture := cache.layout.picture(own, columns)):
                    look["picture"] = picture
                face = cache.layout.describe(own, columns, entry["traits"], looks)
                may_change = cache.printed[faces].altered or any(x[1] for x in cache.looks[faces])
                drawn = cache.drawn[faces] = Drawn(look, face, inputs if may_change else None)
        entry["look"], entry["face"] = drawn.look, drawn.face

    def _printed(self, face: int, acts: int) -> Printed:
        names = [
            self._formatter.name(self._program.faces[each].name, "card") for each in (face, acts)
        ]
        columns = list(self._printed_columns(acts))
        self._faces.printed[face, acts] = printed = Printed(
            names[0],
            None if acts == face else names[1],
            self._printed_traits(face),
            [entry for _, _, entry in columns],
            [(n, column, function) for n, (column, function, _) in enumerate(columns) if function],
        )
        return printed

    def _printed_traits(self, face: int) -> list[Json]:
        """The rules of a `card` block are listed only if they have a text of their own."""
        traits, printed = self._program.traits, self._runtime.bearers.printed[face]
        listed = (t for t in printed if traits[t[0]].description or not traits[t[0]].of_card)
        return [self._trait(trait, False) for trait in listed]

    def _columns(self, card: int, face: int, printed: Printed) -> list[Json]:
        """A card's columns as the rules read them now, or as printed if that is a secret."""
        entries = printed.columns
        for position, column, function in printed.altered:
            result = self._reader_state.evaluate(function, card)
            if not (result.withheld or result.fault or result.value == column.cells[face]):
                altered = entries[position] | self._named(column.name, result.value, column.type)
                entries = [*entries[:position], altered, *entries[position + 1 :]]
        return entries

    def _printed_columns(self, face: int) -> Iterator[tuple[typed.Column, str | None, Json]]:
        """Each column, the function that reads it if a rule alters it, and its entry."""
        program, layout = self._program, self._faces.layout
        for number in layout.usual_places(program.faces[face].table):
            column, function = program.columns[number], f"column{number}"
            entry = self._named(column.name, column.cells[face], column.type)
            entry["printed"] = deepcopy(entry["value"])
            if column.type != typed.TEXT and (label := layout.labels[number].get(face)):
                label = printable(self._formatter.translation.plain(label))
                entry |= {"label": label, "text": label}
            yield column, function if function in self._runtime.names else None, entry

    def _looks(self, card: int, faces: tuple[int, int] | None) -> dict[Aspect, Applied]:
        """For each aspect, the first line that applies, if the reader can tell which that is."""
        if faces not in self._faces.looks:
            self._faces.looks[faces] = list(self._look_lines(card))
        found = dict[Aspect, Applied]()
        for line, formula, value in self._faces.looks[faces]:
            if line.aspect not in found:
                for each in (value,) if formula is None else self._looked(card, formula, line):
                    found[line.aspect] = Applied(line, each)
        return {aspect: each for aspect, each in found.items() if each.value is not None}

    def _look_lines(self, card: int) -> Iterator[LookLine]:
        """Those that may apply to any card of its face."""
        tables = self._machine.compiled.tables
        lines = zip(self._program.looks, tables.looks, self._faces.fixed_looks, strict=True)
        for look, number, is_fixed in lines:
            formula = tables.formulas[number]
            if is_fixed:
                yield from ((look, None, value) for value in self._looked(card, formula, look))
            else:
                yield look, formula, None

    def _looked(self, card: int, formula: str, look: typed.Look) -> list[Any]:
        """Nothing if the line does not apply, or else its value, which is None if it is secret."""
        result = self._reader_state.evaluate(formula, (card,))
        values = [None] if result.withheld else result.value or ()
        is_code = look.aspect in (Aspect.COLOUR, Aspect.PICTURE)
        formatter = self._untranslated if is_code else self._formatter
        return [
            _plain(self._visibility.part(self._state, x, look.value.type), formatter)
            for x in values
        ]

    def _tracks(self, tracks: list[tuple[int, typed.Track]], holder: int | None) -> list[Json]:
        state, listed = self._state, []
        for number, track in tracks:
            if track.while_in and state.kinds[state.place[holder or 0]] not in track.while_in:
                continue
            value = state.track(self._layout, number, holder)
            if self._formatter.is_among(self._visibility.track_readers(state, number, holder)):
                named = self._named(track.name, value, track.type)
                listed.append(named | {"hidden": False, "display": False})
            else:
                named = {"name": printable(track.name), "value": None, "hidden": True}
                listed.append(named | {"display": False, "text": words.WORDS["hidden"]})
        return listed

    def _displays(
        self, displays: list[tuple[int, typed.Display]], holder: int | None
    ) -> list[Json]:
        formulas, listed = self._machine.compiled.tables.displays, []
        for number, display in displays:
            if display.private and not self._formatter.is_among(
                self._visibility.holders(self._state, display.holder, holder)
            ):
                continue
            for value in self._displayed(formulas[number], holder) or ():
                named = self._named(display.name, value, display.value.type)
                listed.append(named | {"hidden": False, "display": True})
        return listed

    def _displayed(self, formula: int, holder: int | None) -> Any:
        """The values of a display. A public one is shown whatever secrets it reads."""
        return self._runtime.attempt(self._own_copy(), formula, (holder,))

    def _own_copy(self) -> State:
        if self._copy is None:
            self._copy = self._state.clone()
        return self._copy

    def _trait(self, trait: Values, given: bool) -> Json:
        formula = self._machine.compiled.tables.descriptions[trait[0]]
        description = self._runtime.narrator.text(self._own_copy(), (formula, trait[1:]))
        return {
            "name": self._formatter.part(self._visibility.part(self._state, trait, typed.TRAIT)),
            "description": "" if description is None else self._formatter.sentence(description),
            "given": given,
        }

    def _named(self, name: str, value: Any, type: typed.Type) -> Json:
        if type.sort is typed.Sort.NUMBER and value.__class__ is int:  # Most of what a view holds.
            return {"name": printable(name), "value": value, "text": self._formatter.part(value)}
        part = self._visibility.kept(self._state, value, type)
        return {
            "name": printable(name),
            "value": _plain(part, self._untranslated),
            "text": self._formatter.part(part),
        }


def _plain(part: Part, formatter: MessageFormatter) -> Any:
    """A JSON value: numbers, truths, lists and none as they are, anything else as text."""
    if isinstance(part, tuple):
        return [_plain(item, formatter) for item in part]
    return part if part is None or isinstance(part, int) else formatter.part(part)
