"""Encodes one seat's view and its open question as a vector of fixed length.

Each entry has a name. The table's entries are read from the view alone, as any front end would.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dsl import typed
from dsl.limits import MAX_NUMBER
from dsl.text.printable import printable
from dsl.typed import Holder, Sight, Sort
from interpreter.engine.machine import Machine
from interpreter.engine.tracing.messages import CardSeen, Message, Part, Seat, Team, TraitSeen
from interpreter.learning.actions import ActionSpace, Meaning, RelativeNames, face_names, site_line
from interpreter.records.views import Json
from interpreter.records.wording import MessageFormatter

Entries: TypeAlias = Iterator[tuple[str, float]]
"""Names, each with what to add to its entry."""

BOUND = float(MAX_NUMBER)
UNSEEN = "(unseen)"
PROMPT_NUMBERS = 4
"""How many of the numbers in a prompt are given."""


class OpenQuestion(NamedTuple):
    """A seat's open question. `assigned` is as `ActionSpace.assign` gives it."""

    site: int
    prompt: Message
    offered: Sequence[Meaning]
    picked: Sequence[Meaning]
    assigned: Mapping[int, int | None]


class ObservationEncoder:
    """Lists the entries of a game's observations, and fills them in."""

    def __init__(self, machine: Machine, actions: ActionSpace) -> None:
        self._program = program = machine.program
        self._sites = machine.compiled.tables.sites
        self._actions = actions
        self._faces = face_names(program)
        self._traits = [printable(trait.name) for trait in program.traits]
        names = (*self._game_names(), *self._card_names(), *self._question_names())
        self._indexes = {name: index for index, name in enumerate(dict.fromkeys(names))}
        self.names = tuple(self._indexes)

    def encode(self, view: Json, asked: OpenQuestion | None) -> NDArray[np.float32]:
        relative, vector = (
            RelativeNames(self._program, view["reader"]),
            np.zeros(len(self.names), np.float32),
        )
        words = self._words_for_players(relative)
        entries = [*self._game(view, relative, words), *self._cards(view, relative)]
        if asked is not None:
            entries += self._question(asked, relative)
        for name, amount in entries:
            # Some of a view has no entry, such as the wording of a text.
            if (index := self._indexes.get(name)) is not None:
                vector[index] += amount
        return vector.clip(-BOUND, BOUND)

    # ---- The names of the entries

    def _game_names(self) -> Iterator[str]:
        program, relative = self._program, RelativeNames(self._program)
        players = relative.holders(Holder.PLAYER)
        yield from (f"seat:{seat}" for seat in range(program.players))
        yield from (f"{fact}:{who}" for fact in ("turn", "deciding", "out") for who in players)
        phases = (each for each in program.routines if each.role is typed.Role.PHASE)
        yield from (f"phase:{printable(phase.name)}" for phase in phases)
        if program.clock:
            yield "clock"
        for sort, name, type in self._shown():
            if sort is not Holder.CARD:
                for holder in relative.holders(sort):
                    yield from self._value_names(f"track:{holder}.{name}", type)
        yield from (f"given:{who}:{trait}" for who in ("table", *players) for trait in self._traits)

    def _card_names(self) -> Iterator[str]:
        program, relative, faces = (
            self._program,
            RelativeNames(self._program),
            [*self._faces, UNSEEN],
        )
        for zone in program.zones:
            for holder in relative.holders(zone.holder):
                where = f"{holder}.{printable(zone.name)}"
                yield f"size:{where}"
                yield from (f"cards:{where}:{face}" for face in faces)
                if zone.groups:
                    yield from (f"group:{where}:{face}" for face in self._faces)
                elif zone.sight is not Sight.PRIVATE:
                    yield from (f"depth:{where}:{face}" for face in self._faces)
        carried = [name for sort, name, _ in self._shown() if sort is Holder.CARD]
        changed = [program.columns[n.column] for n in program.modifiers if n.column is not None]
        for owner in relative.holders(Holder.CARD):
            for name in carried:
                yield from (f"carries:{owner}.{name}:{face}" for face in faces)
            for name in (printable(each.name) for each in changed if each.type == typed.NUMBER):
                yield from (f"changed:{owner}.{name}:{face}" for face in self._faces)
            if self._traits:
                yield from (f"traits given:{owner}:{face}" for face in faces)
                yield from (f"cards given:{owner}:{trait}" for trait in self._traits)

    def _question_names(self) -> Iterator[str]:
        actions, relative = self._actions, RelativeNames(self._program)
        yield from (f"asked:{site_line(site)}" for site in self._sites)
        yield from (f"about:card:{face}" for face in self._faces)
        yield from (f"about:trait:{trait}" for trait in self._traits)
        yield from (f"about:{who}" for who in relative.holders(Holder.PLAYER))
        yield from (f"about:number {n + 1}" for n in range(PROMPT_NUMBERS))
        yield from ("picks", "last pick")
        yield from (f"picked:{name}" for name in actions.meanings)
        for spare in actions.spares:
            yield from (f"{actions.names[spare]}:{part}" for part in ("like", "detail"))

    def _shown(self) -> Iterator[tuple[Holder, str, typed.Type]]:
        """The tracks and displays that views list."""
        for track in self._program.tracks:
            if not track.quiet:
                yield track.holder, printable(track.name), track.type
        for display in self._program.displays:
            yield display.holder, printable(display.name), display.value.type

    def _value_names(self, name: str, type: typed.Type) -> Iterator[str]:
        yield from (name, f"{name}:(hidden)", f"{name}:(none)")
        program, item = self._program, type.item or type
        answers: Iterable[str] = ()
        if item.sort in (Sort.CARD, Sort.FACE):
            answers = face_names(program, item.of)
        elif item.sort in (Sort.PLAYER, Sort.TEAM):
            answers = RelativeNames(program).holders(Holder(item.sort.value))
        elif item.sort is Sort.WORD:
            answers = map(printable, program.words)
        elif item.sort is Sort.PATTERN:
            answers = (printable(pattern.shape.name) for pattern in program.patterns)
        elif item.sort is Sort.HAND:
            answers = (printable(line.name) for line in program.rankings[item.of or 0].lines)
        yield from (f"{name}:{answer}" for answer in answers)

    # ---- Their values

    def _words_for_players(self, relative: RelativeNames) -> dict[str, str]:
        """The relative name of each player and team, by the text that a view has for them."""
        program, formatter = self._program, MessageFormatter(self._program, relative.seat)
        players = {
            formatter.part(Seat(seat)): relative.player(seat) for seat in range(program.players)
        }
        return players | {formatter.part(Team(n)): relative.team(n) for n in range(program.teams)}

    def _game(self, view: Json, relative: RelativeNames, words: Mapping[str, str]) -> Entries:
        yield f"seat:{relative.seat}", 1
        yield "clock", view["clock"] or 0
        if view["turn"] is not None:
            yield f"turn:{relative.player(view['turn'])}", 1
        yield from ((f"deciding:{relative.player(seat)}", 1) for seat in view["deciding"])
        yield from ((f"phase:{phase}", 1) for phase in view["phase"])
        yield from ((f"given:table:{_trait_name(trait)}", 1) for trait in view["traits"])
        for player in view["players"]:
            who = relative.player(player["seat"])
            yield f"out:{who}", player["eliminated"]
            yield from ((f"given:{who}:{_trait_name(trait)}", 1) for trait in player["traits"])
        for track in view["tracks"]:
            name = f"track:{_holder(track, relative)}.{track['name']}"
            if track["hidden"]:
                yield f"{name}:(hidden)", 1
            else:
                yield from _value_entries(name, track["value"], words)

    def _cards(self, view: Json, relative: RelativeNames) -> Entries:
        groups: dict[str, int] = {}
        for zone in view["zones"]:
            holder = _holder(zone, relative)
            where, cards = f"{holder}.{zone['name']}", zone["cards"]
            groups[where] = groups.get(where, 0) + 1
            yield f"size:{where}", len(cards)
            owner = relative.holder(Holder.PLAYER, zone["owner"])
            depths: dict[str, int] = {}
            for depth, card in enumerate(reversed(cards), 1):
                face = card["name"] or UNSEEN
                depths.setdefault(face, depth)
                yield f"cards:{where}:{face}", 1
                yield f"group:{where}:{face}", groups[where]
                yield from _card_entries(card, owner, face)
            yield from ((f"depth:{where}:{face}", depth) for face, depth in depths.items())

    def _question(self, asked: OpenQuestion, relative: RelativeNames) -> Entries:
        actions, formatter = self._actions, MessageFormatter(self._program, relative.seat)
        yield f"asked:{site_line(self._sites[asked.site])}", 1
        numbers = []
        for part in _leaves(asked.prompt):
            match part:
                case CardSeen():
                    yield f"about:card:{formatter.face(part)}", 1
                case TraitSeen(name):
                    yield f"about:trait:{printable(name)}", 1
                case Seat(seat):
                    yield f"about:{relative.player(seat)}", 1
                case int():
                    numbers.append(part)
        yield from ((f"about:number {n}", number) for n, number in enumerate(numbers, 1))
        yield "picks", len(asked.picked)
        yield from ((f"picked:{meaning.name}", 1) for meaning in asked.picked)
        yield from (("last pick", meaning.detail) for meaning in asked.picked[-1:])
        for spare in actions.spares:
            if (index := asked.assigned.get(spare)) is not None:
                meaning = asked.offered[index]
                yield f"{actions.names[spare]}:like", actions.meanings.get(meaning.name, -1) + 1
                yield f"{actions.names[spare]}:detail", meaning.detail


def _holder(entry: Json, relative: RelativeNames) -> str:
    if entry["team"] is not None:
        return relative.team(entry["team"])
    return relative.holder(Holder.PLAYER, entry["owner"])


def _trait_name(trait: Json) -> str:
    """A trait's name without its arguments."""
    return str(trait["name"]).partition(" (")[0]


def _amount(value: Any) -> int:
    """A number itself, a list's length, and 1 for any other thing."""
    if isinstance(value, list):
        return len(value)
    return value if isinstance(value, int) else int(value is not None)


def _value_entries(name: str, value: Any, words: Mapping[str, str]) -> Entries:
    yield name, _amount(value)
    yield f"{name}:(none)", value is None
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, str):
            yield f"{name}:{words.get(item, item)}", 1


def _card_entries(card: Json, owner: str, face: str) -> Entries:
    for track in card["tracks"]:
        yield f"carries:{owner}.{track['name']}:{face}", _amount(track["value"])
    for column in card["columns"]:
        if column["value"] != column["printed"]:
            change = _amount(column["value"]) - _amount(column["printed"])
            yield f"changed:{owner}.{column['name']}:{face}", change
    for trait in card["traits"]:
        if trait["given"]:
            yield f"traits given:{owner}:{face}", 1
            yield f"cards given:{owner}:{_trait_name(trait)}", 1


def _leaves(part: Part) -> Iterator[Part]:
    if isinstance(part, Message | tuple):
        for inner in part.arguments if isinstance(part, Message) else part:
            yield from _leaves(inner)
    else:
        yield part
